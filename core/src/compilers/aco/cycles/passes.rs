//! Whether an instruction goes through RDNA's 32 lanes once or twice.

use super::Lanes;
use crate::ir::{Class, Format, Instr, Operand, Unit};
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
    let Some(name) = instr.name().strip_prefix("v_") else { return false };
    let float_operation = name.strip_suffix("_f32").or_else(|| name.strip_suffix("_f16"));
    let adds_half = instr.operands.get(2).is_some_and(Operand::selects_half);
    match name {
        "fma_mix_f32" => !adds_half && reads_few_vgprs(instr),
        "fma_mixlo_f16" | "fma_mixhi_f16" => adds_half && reads_few_vgprs(instr),
        "mul_legacy_f32" | "fma_legacy_f32" | "fmac_legacy_f32" => true,
        "mov_b32" | "mov_b16" | "cndmask_b32" | "cndmask_b16" | "writelane_b32_e64" => true,
        "movreld_b32" | "movrels_b32" | "movrelsd_b32" | "movrelsd_2_b32" => true,
        "add_i16" | "sub_i16" | "mad_i16" | "mad_u16" | "not_b16" | "and_b16" | "or_b16" | "xor_b16" => true,
        "add_u16_e64" | "sub_u16_e64" | "mul_lo_u16_e64" => true,
        "min_i16_e64" | "min_u16_e64" | "max_i16_e64" | "max_u16_e64" => true,
        "lshlrev_b16_e64" | "lshrrev_b16_e64" | "ashrrev_i16_e64" => true,
        "dot2_f32_f16" | "dot2_f32_bf16" | "dot2_f16_f16" | "dot2_bf16_bf16" | "dot2c_f32_f16" => true,
        _ if instr.format() == Format::VinterpInreg => generation >= Generation::Gfx11_5,
        _ if name.starts_with("cmp") => generation == Generation::Gfx11_5 && instr.class() == Class::Valu32,
        _ => matches!(
            float_operation,
            Some("add" | "sub" | "subrev" | "mul" | "fma" | "fmac" | "fmaak" | "fmamk" | "min" | "max")
        ),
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
