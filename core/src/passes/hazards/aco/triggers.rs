//! Which armed entries an instruction triggers.

use super::state::Entry;
use crate::ir::Instr;
use crate::rules::hazards::classes::{Access, any_reg, first_result, is_alu, pair_of};
use crate::rules::hazards::{Case, Regs, Side, Writer};
use crate::target::WaveSize;
use crate::trace::hazards::{Part, Watch};

/// Whether it is enough to remember that the first instruction has run, and not on which registers.
pub fn is_flag(case: &Case) -> bool {
    !case.second.names_registers() || matches!(case.first.1, [] | [Regs::Exec])
}

/// Those of `entries`, which share a watch, that `instr` triggers.
pub fn triggered<'a>(entries: &'a [Entry], instr: &Instr, wave: WaveSize) -> impl Iterator<Item = &'a Entry> + use<'a> {
    let side = entries.first().and_then(|entry| second_side(entry.watch)).filter(|side| side.accepts(instr));
    let (entries, ranges) = side.map(|side| (entries, side.ranges(instr, wave))).unwrap_or_default();
    entries.iter().filter(move |entry| entry.reg.is_none_or(|reg| ranges.iter().any(|range| range.contains(reg))))
}

/// The youngest of them.
pub fn youngest(entries: &[Entry], instr: &Instr, wave: WaveSize) -> Option<Entry> {
    if entries.is_empty() { None } else { triggered(entries, instr, wave).min_by_key(|entry| entry.age).copied() }
}

/// What triggers `watch`, or takes a staged hazard to its next stage.
fn second_side(watch: Watch) -> Option<Side> {
    Some(match watch.part {
        Part::Case(_) | Part::Queued(_) | Part::TranscendentalAge => watch.case()?.second,
        Part::Seen(Access::Lds) | Part::BehindBranch(Access::Lds) => {
            Side(|it| Access::of(it) == Some(Access::Vmem), &[])
        }
        Part::Seen(Access::Vmem) | Part::BehindBranch(Access::Vmem) => Side(Instr::is_ds, &[]),
        Part::Mask => Side(is_alu, &[Regs::Results(any_reg)]),
        Part::Exposed => Side(is_alu, &[Regs::Chosen(|it| Some(pair_of(first_result(it)?.first)))]),
        Part::ExposedWritten(Writer::Valu) => Side(Instr::is_valu, &[Regs::Operands(any_reg)]),
        Part::ExposedWritten(Writer::Salu) | Part::MaskOverwritten(_) => Side(is_alu, &[Regs::Operands(any_reg)]),
    })
}
