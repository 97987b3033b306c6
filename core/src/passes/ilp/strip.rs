//! Turns a finished listing back into what the scheduler saw, barriers apart.

use crate::ir::{BlockKind, Instr, Program, Reg, WaitCounts};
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

fn is_added_later(instr: &Instr, generation: Generation) -> bool {
    let is_plain =
        || instr.modifiers.iter().next().is_none() && !instr.operands.iter().any(|op| op.has_input_modifier());
    match instr.name() {
        "s_delay_alu" | "s_clause" | "v_nop" => true,
        "s_nop" => generation < Generation::Gfx10 || instr.immediate() == 0,
        "s_setprio" => matches!(instr.immediate(), 0 | 2),
        "s_mov_b32" => instr.writes().eq([Reg::NULL]) && instr.operands.iter().all(|op| op.integer() == Some(0)),
        "v_mov_b32" => is_plain() && instr.definition_regs().eq(instr.operand_regs()),
        "v_xor3_b32" => instr.writes().eq([Reg::vgpr(0)]) && instr.reads().eq([Reg::vgpr(0), Reg(0), Reg(0)]),
        name => name.starts_with("s_waitcnt") || (name.starts_with("s_wait_") && name.ends_with("cnt")),
    }
}
