//! Turns a finished listing back into what the scheduler saw, barriers apart.

use crate::analysis::mobility::is_added_later;
use crate::ir::{BlockKind, Instr, Program, WaitCounts};
use crate::target::Generation;

const LATE_MODIFIERS: [&str; 3] = ["wait_exp", "wait_vdst", "wait_vsrc"];

pub fn strip(program: &mut Program, generation: Generation) {
    for block in program.block_ids() {
        let keeps_waits = program[block].kind.contains(BlockKind::DISCARD_EARLY_EXIT);
        let stays =
            |instr: &Instr| !is_added_later(instr, generation) || (keeps_waits && WaitCounts::of(instr).is_some());
        let kept: Vec<_> = program.instrs_of(block).filter(|(_, instr)| stays(instr)).map(|(id, _)| id).collect();
        for (&id, name) in kept.iter().flat_map(|id| LATE_MODIFIERS.map(|name| (id, name))) {
            if program[id].modifiers.value(name).is_some() {
                program.instr_mut(id).modifiers.remove(name);
            }
        }
        program.blocks[block.index()].instrs = kept;
    }
}
