//! How freely the ILP scheduler may move an instruction, and what it reads without naming it.

use serde::Serialize;

use crate::ir::{Class, Format, Instr, Reg, RegRange, Semantics};
use crate::target::Generation;

const FLAT_SCRATCH: RegRange = RegRange::new(Reg(102), 2);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Free,
    Load,
    Fence,
}

pub fn kind(instr: &Instr) -> Kind {
    let is_arithmetic = match instr.format() {
        Format::Sop1 | Format::Sop2 | Format::Sopc | Format::Sopk => !touches_hardware_state(instr),
        format => format == Format::Vintrp || instr.is_valu(),
    };
    // In assembly, distances from the program counter are spelt out.
    let is_anchored = instr.counts_from_program_counter() || (instr.written.is_some() && instr.reads_program_counter());
    let must_stay = is_anchored || instr.is_kept_mitigation();
    if is_arithmetic && !must_stay && !instr.reads().any(|reg| reg == Reg::POPS_EXITING_WAVE_ID) {
        Kind::Free
    } else if is_memory(instr) && !instr.definitions.is_empty() && !instr.sync.semantics.contains(Semantics::VOLATILE) {
        Kind::Load
    } else {
        Kind::Fence
    }
}

pub fn is_memory(instr: &Instr) -> bool {
    instr.is_vector_memory()
        || instr.is_smem()
        || instr.is_lds_direct()
        || instr.is_export()
        || (instr.is_ds() && !instr.is_gds())
}

fn touches_hardware_state(scalar: &Instr) -> bool {
    const FAMILIES: [&str; 5] = ["s_getreg", "s_setreg", "s_setvskip", "s_set_gpr_idx", "s_sendmsg_rtn"];
    matches!(scalar.class(), Class::Branch | Class::Barrier | Class::Waitcnt)
        || FAMILIES.iter().any(|family| scalar.name().starts_with(family))
}

pub fn implied_reads(instr: &Instr, generation: Generation) -> impl Iterator<Item = Reg> + use<> {
    let exec = instr.needs_exec().then_some(RegRange::EXEC);
    let scratch = (instr.format() == Format::Scratch && generation < Generation::Gfx10).then_some(FLAT_SCRATCH);
    exec.into_iter().chain(scratch).flat_map(RegRange::iter)
}

/// Whether a pass after the scheduler put it there.
pub fn is_added_later(instr: &Instr, generation: Generation) -> bool {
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
