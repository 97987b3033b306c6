//! How long an instruction is in the binary.

use super::constant::symbolic;
use super::statement::first_word;
use crate::ir::{Format, Instr, Op, Operand};
use crate::target::Generation;
use crate::text::words::Cut;

/// The bytes that an instruction takes, for text that shows no encodings.
pub(super) fn likely_size(instr: &Instr, text: &str, generation: Generation) -> u64 {
    let own = match instr.format() {
        _ if instr.is_vector_memory() && generation >= Generation::Gfx12 => return 12,
        // In a list of addresses, each after the first takes a byte.
        Format::Mimg if text.holds(", [") || text.holds(",[") => {
            return 8 + (instr.image_addresses().len() as u64).saturating_sub(1).next_multiple_of(4);
        }
        Format::Vopd if generation >= Generation::Gfx12_5 && is_long_pair(instr, text) => return 12,
        Format::Vop3p if instr.name().holds("ma_scale") => return 16,
        // The long encoding keeps DPP's controls in a word of their own.
        _ if instr.is_dpp() => {
            let is_long = first_word(text).0.holds("_e64") || matches!(instr.format(), Format::Vop3 | Format::Vop3p);
            return if is_long { 12 } else { 8 };
        }
        Format::Vop1 | Format::Vop2 | Format::Vopc if !needs_long_encoding(instr, text) => 4,
        Format::Vintrp | Format::Ldsdir | Format::Unknown => return 4,
        _ if instr.is_salu() => 4,
        _ if instr.is_valu() => 8,
        _ => return 8,
    };
    let constants = instr.operands.iter().filter(|operand| operand.is_constant());
    own + constants.map(|constant| literal_size(constant, instr, text, generation)).max().unwrap_or(0)
}

fn needs_long_encoding(instr: &Instr, text: &str) -> bool {
    let masks = instr.definition_regs().chain(instr.operand_regs().skip(2));
    let is_binary = instr.format() != Format::Vop1;
    first_word(text).0.ends_with("_e64")
        || instr.modifiers.iter().next().is_some()
        || instr.operands.iter().any(Operand::has_input_modifier)
        || is_binary && (has_scalar_second(&instr.operands) || { masks }.any(|reg| reg.first.is_plain_sgpr()))
}

/// The short encodings take only a VGPR there.
fn has_scalar_second(sources: &[Operand]) -> bool {
    sources.get(1).is_some_and(|source| source.reg().is_none_or(|reg| !reg.first.is_vector()))
}

fn literal_size(constant: &Operand, instr: &Instr, text: &str, generation: Generation) -> u64 {
    // Of a 64-bit float, a literal gives the high half.
    let is_wide = |bits: i64| bits >> 32 != 0 && (bits as u32 != 0 || !instr.name().holds("f64"));
    if generation >= Generation::Gfx12_5
        && (text.holds("lit64(")
            || text.holds("@rel64")
            || constant.is_literal() && constant.integer().is_some_and(is_wide))
    {
        return 8;
    }
    let is_always_one = instr.op() == Op::S_SETREG_IMM32_B32
        || ["ak_f", "mk_f"].iter().any(|part| instr.name().holds(part))
        || text.holds("lit(");
    let is_one = if constant.is_literal() { !is_inline_half(constant, instr) } else { symbolic(constant).is_some() };
    if is_one || is_always_one { 4 } else { 0 }
}

/// 0.5, 1, 2 and 4 of either sign have short forms in 16 bits too.
fn is_inline_half(operand: &Operand, instr: &Instr) -> bool {
    let is_short = |bits: i64| matches!(bits & !0x8000, 0x3800 | 0x3c00 | 0x4000 | 0x4400);
    instr.name().ends_with("_f16") && operand.integer().is_some_and(is_short)
}

/// A dual-issue pair that breaks a rule of the short encoding has a longer one on gfx1250.
fn is_long_pair(instr: &Instr, text: &str) -> bool {
    let Some(dual) = &instr.dual else { return false };
    let mut results = instr.definition_regs().map(|result| result.first.0 % 2);
    let (first, second) = instr.operands.split_at(dual.first_operands);
    let is_new =
        |name: &str| ["f64", "fma_f32", "bitop", "_i32", "sub_nc", "lshrrev"].iter().any(|part| name.holds(part));
    results.next() == results.next()
        || [first, second].into_iter().any(has_scalar_second)
        || text.split("::").any(|half| half.holds("cndmask") && half.matches(',').count() == 3)
        || [instr.name(), dual.second.name()].into_iter().any(is_new)
        || ["add_nc", "lshlrev"].iter().any(|part| instr.name().holds(part))
        || instr.operands.iter().any(Operand::has_input_modifier)
}
