//! What an instruction adds to the memory counters, and what it asks of them.

use smallvec::{SmallVec, smallvec};

use super::played::Limit;
use crate::analysis::memory_events::largest_count;
use crate::compilers::Model;
use crate::compilers::aco::finishing::folded_count;
use crate::compilers::aco::timing::LatencyRow;
use crate::ir::{Counter, Format, Instr, WaitCounts};
use crate::target::Generation;

/// Each counter that gains an entry, with the cycles until that completes.
pub(super) fn requests(instr: &Instr, generation: Generation, model: &Model) -> SmallVec<[(Counter, u16); 2]> {
    let (latencies, is_store) = (&model.cycles.latencies, instr.definitions.is_empty());
    let Some(event) = model.load_paths.events(instr, generation).next() else {
        return SmallVec::new();
    };
    let time = match instr.format() {
        Format::Flat => {
            let counter = if is_store && generation >= Generation::Gfx10 { Counter::Vs } else { Counter::Vm };
            return smallvec![(counter, latencies.vmem), (Counter::Lgkm, latencies.lds)];
        }
        Format::Exp => Some(model.cycles.export_latency),
        Format::Smem if is_store => Some(latencies.smem),
        _ => latencies.get(LatencyRow::of(instr)),
    };
    time.map(|time| (event.counters(generation)[0], time)).into_iter().collect()
}

/// How many entries each counter may keep before `instr` issues.
pub(super) fn limits(
    instr: &Instr,
    requests: &[(Counter, u16)],
    generation: Generation,
) -> SmallVec<[(Counter, u8, Limit); Counter::ALL.len()]> {
    if instr.ends_program() {
        return Counter::ALL.into_iter().map(|counter| (counter, 0, Limit::Drain)).collect();
    }
    let folded = folded_count(instr, generation).map(|count| WaitCounts::single(Counter::Exp, count));
    let mut limits = SmallVec::new();
    if let Some(explicit) = folded.or_else(|| WaitCounts::of(instr)) {
        explicit.iter().for_each(|(counter, count)| limits.push((counter, count, Limit::Explicit(count))));
    }
    requests.iter().for_each(|&(counter, _)| limits.push((counter, largest_count(counter, generation), Limit::Full)));
    limits
}
