//! Whether an instruction goes through RDNA's 32 lanes once or twice.

use super::played::Lanes;
use crate::ir::{Class, Format, Instr, Op, OpFlags, Operand, Unit};
use crate::target::{Generation, Target};

pub(super) fn of(instr: &Instr, target: &Target) -> &'static [Lanes] {
    let generation = target.generation();
    let has_two_halves =
        generation >= Generation::Gfx10 && target.is_wave64() && target.workgroup_size.is_none_or(|size| size > 32);
    if !has_two_halves || !works_per_lane(instr) {
        &[Lanes::All]
    } else if generation >= Generation::Gfx11 && fits_second_alu(instr, generation) && !instr.is_dpp() {
        &[Lanes::DualIssued]
    } else {
        &[Lanes::LowHalf, Lanes::HighHalf]
    }
}

fn works_per_lane(instr: &Instr) -> bool {
    match instr.class() {
        Class::Wmma | Class::ValuPseudoScalarTrans => false,
        Class::Vmem | Class::Ds | Class::Exp => true,
        _ => instr.is_valu() || instr.unit() == Unit::Vector,
    }
}

fn fits_second_alu(instr: &Instr, generation: Generation) -> bool {
    let adds_half = instr.operands.get(2).is_some_and(Operand::selects_half);
    match instr.op() {
        Op::V_FMA_MIX_F32 => !adds_half && reads_few_vgprs(instr),
        Op::V_FMA_MIXLO_F16 | Op::V_FMA_MIXHI_F16 => adds_half && reads_few_vgprs(instr),
        _ if instr.format() == Format::VinterpInreg => generation >= Generation::Gfx11_5,
        _ if instr.is(OpFlags::COMPARE) => generation == Generation::Gfx11_5 && instr.class() == Class::Valu32,
        _ => instr.is(OpFlags::SECOND_ALU),
    }
}

/// Whether its three operands are not three different VGPRs.
fn reads_few_vgprs(instr: &Instr) -> bool {
    let vgpr = |index| instr.operand_reg(index).filter(|range| range.first.is_vector()).map(|range| range.first_byte());
    match [0, 1, 2].map(vgpr) {
        [Some(a), Some(b), Some(c)] => a == b || a == c || b == c,
        _ => true,
    }
}
