//! How LLVM sees an instruction. A line of inline assembly is of no class, but its registers count.

use smallvec::SmallVec;

use crate::ir::{Depctr, DepctrField, Format, Instr, Op, OpFlags, Reg, RegRange};
use crate::rules::hazards::cdna_classes::{FLAT_SCRATCH, is_plain_vgpr};
use crate::trace::llvm_hazards::Usage;

pub fn is_inline(instr: &Instr) -> bool {
    instr.inline_asm.is_some()
}

/// Any `v_…`, and a transfer between memory and LDS.
pub fn is_valu(instr: &Instr) -> bool {
    !is_inline(instr) && (instr.is_valu() || instr.format() == Format::Vintrp || is_lds_transfer(instr))
}

pub fn is_lds_transfer(instr: &Instr) -> bool {
    instr.is_vector_memory() && (instr.is_fill() || instr.op() == Op::BUFFER_STORE_LDS_DWORD)
}

pub fn is_salu(instr: &Instr) -> bool {
    !is_inline(instr) && instr.is_salu()
}

pub fn is_vmem(instr: &Instr) -> bool {
    !is_inline(instr) && instr.is_vector_memory()
}

pub fn is_memory(instr: &Instr) -> bool {
    !is_inline(instr) && (instr.is_vector_memory() || instr.is_ds())
}

pub fn is_mfma(instr: &Instr) -> bool {
    !is_inline(instr) && instr.is_mfma()
}

pub fn is_transcendental(instr: &Instr) -> bool {
    !is_inline(instr) && instr.is_transcendental()
}

pub fn has(instr: &Instr, flags: OpFlags) -> bool {
    !is_inline(instr) && instr.is(flags)
}

/// Whether the hardware holds it back until all VALUs are done.
pub fn is_drain(instr: &Instr) -> bool {
    is_memory(instr) || (!is_inline(instr) && instr.is_export())
}

pub fn waits_for(instr: &Instr, field: DepctrField) -> bool {
    !is_inline(instr) && Depctr::of(instr).is_some_and(|wait| wait.drains(field))
}

/// The halves of a register do not overlap.
pub fn overlap(one: RegRange, other: RegRange) -> bool {
    let is_shared = || one.bytes().start < other.bytes().end && other.bytes().start < one.bytes().end;
    one.overlaps(other) && is_shared()
}

pub fn writes(instr: &Instr, regs: RegRange) -> bool {
    instr.definition_regs().any(|result| overlap(result, regs))
}

pub fn reads(instr: &Instr, regs: RegRange) -> bool {
    operands(instr).iter().any(|&(operand, _)| overlap(operand, regs))
}

/// The registers that it reads, in order. Some instructions leave part of their result as it was, and so read that too.
pub fn operands(instr: &Instr) -> SmallVec<[(RegRange, Usage); 6]> {
    let mut operands: SmallVec<[(RegRange, Usage); 6]> =
        instr.operand_regs().map(|regs| (regs, Usage::Reads)).collect();
    if let Some(m0) = operands.last_mut().filter(|(regs, _)| regs.first == Reg::M0 && is_lds_transfer(instr)) {
        m0.1 = Usage::Implies;
    }
    let keeps_a_part = match instr.op() {
        _ if instr.is(OpFlags::READS_RESULT) => false,
        Op::V_FMA_MIXLO_F16 | Op::V_FMA_MIXHI_F16 => true,
        _ if instr.is(OpFlags::PERMLANE) => instr.op() != Op::V_PERMLANE64_B32 && !instr.is(OpFlags::LANE_SWAP),
        _ if instr.is(OpFlags::FILLS_LOW_HALF | OpFlags::FILLS_HIGH_HALF) => !instr.name().contains("format"),
        _ => instr.is_dpp(),
    };
    let result = instr.definition_regs().next().filter(|result| keeps_a_part && result.first.is_vector());
    operands.extend(result.map(|result| (result, Usage::Tied)));
    operands
}

/// What vector memory reads without naming it.
pub fn implied_reads(instr: &Instr) -> impl Iterator<Item = RegRange> {
    let is_access = instr.is_vector_memory();
    let may_be_private = matches!(instr.format(), Format::Flat | Format::Scratch);
    is_access.then_some(RegRange::EXEC).into_iter().chain(may_be_private.then_some(FLAT_SCRATCH))
}

/// Whether it is a VGPR, as opposed to an accumulation register.
pub fn is_vgpr(regs: RegRange) -> bool {
    is_plain_vgpr(regs.first)
}
