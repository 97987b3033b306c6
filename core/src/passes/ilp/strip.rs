//! Takes the memory waits out of a listing, since the scheduler saw none of them.

use rustc_hash::FxHashMap;

use crate::analysis::memory_events::MemoryEvent;
use crate::compilers::Model;
use crate::compilers::aco::finishing::{WAIT_EXP, has_fixed_waits};
use crate::ir::{Counter, Depctr, DepctrField, Instr, InstrId, Program, WaitCounts};
use crate::target::Generation;

/// For a listing whose barriers are known. What the passes after `waits` added must have been taken out before.
pub fn strip(program: &mut Program, model: &Model) {
    for block in program.block_ids() {
        let keeps_waits = has_fixed_waits(&program[block]);
        let kept = program.instrs_of(block).filter(|(_, instr)| keeps_waits || !is_added_by_waits(instr, model));
        let kept: Vec<_> = kept.map(|(id, _)| id).collect();
        for &id in &kept {
            if program[id].modifiers.value(WAIT_EXP).is_some() {
                program.instr_mut(id).modifiers.remove(WAIT_EXP);
            }
        }
        program.blocks[block.index()].instrs = kept;
    }
}

pub fn is_added_by_waits(instr: &Instr, model: &Model) -> bool {
    let is_for_barrier = || Depctr::of(instr).is_some_and(|wait| wait.waits().eq([(DepctrField::VmVsrc, 0)]));
    WaitCounts::of(instr).is_some()
        || (model.waits.deallocates_above_share.is_some() && instr.message() == Some("dealloc_vgprs"))
        || (model.waits.writes_alu_waits() && is_for_barrier())
}

/// A wait that a register needs may also finish a store before an `s_barrier`, and in a new order it might not. So where
/// `stripped` has lost such a wait of `listing`, the barrier gets one of its own.
pub fn keep_barrier_waits(listing: &Program, stripped: &mut Program, generation: Generation) {
    let (before, after) = (unfinished_stores(listing, generation), unfinished_stores(stripped, generation));
    for block in stripped.block_ids() {
        let mut ids = Vec::new();
        for id in std::mem::take(&mut stripped.blocks[block.index()].instrs) {
            if let Some((before, after)) = before.get(&id).zip(after.get(&id)) {
                let mut counts = WaitCounts::default();
                let exposed = after.iter().filter(|counter| !before.contains(counter));
                exposed.for_each(|&counter| counts.tighten(counter, 0));
                let waits = counts.to_instrs(generation).into_iter();
                ids.extend(waits.map(|wait| stripped.add(Instr { recovered: true, ..wait })));
            }
            ids.push(id);
        }
        stripped.blocks[block.index()].instrs = ids;
    }
}

/// For each `s_barrier`, the counters that a store above it has raised and no wait has drained since.
fn unfinished_stores(program: &Program, generation: Generation) -> FxHashMap<InstrId, Vec<Counter>> {
    let (mut busy, mut at_barriers) = (Vec::new(), FxHashMap::default());
    for (id, instr) in program.instrs() {
        if let Some(counts) = WaitCounts::of(instr) {
            busy.retain(|&counter| counts.get(counter) != Some(0));
        } else if instr.arrives_at_barrier() {
            at_barriers.insert(id, busy.clone());
        } else if (instr.is_ds() || instr.is_vector_memory()) && instr.definitions.is_empty() {
            for counter in MemoryEvent::of(instr, generation).flat_map(|event| event.counters(generation)) {
                busy.extend((!busy.contains(counter)).then_some(*counter));
            }
        }
    }
    at_barriers
}
