//! How long an instruction is in the binary.

use super::piece::symbolic;
use super::statement::first_word;
use crate::ir::{Format, Instr, Op, Operand};
use crate::target::Generation;
use crate::text::words::Cut;

/// The bytes that an instruction takes, for text that shows no encodings.
pub(super) fn likely_size(instr: &Instr, text: &str, generation: Generation) -> u64 {
    if instr.is_vector_memory() {
        let listed = if text.holds(", [") || text.holds(",[") { instr.image_addresses().len() as u64 } else { 0 };
        return match listed {
            _ if generation >= Generation::Gfx12 => 12,
            0 | 1 => 8,
            // Each address after the first takes a byte.
            _ => 8 + (listed - 1).next_multiple_of(4),
        };
    }
    if generation >= Generation::Gfx12_5 && is_long_pair(instr) {
        return 12;
    }
    if instr.name().holds("_scale") && instr.name().holds("ma_") {
        return 16;
    }
    let is_vgpr = |operand: &Operand| operand.reg().is_some_and(|reg| reg.first.is_vector());
    let is_short = match instr.format() {
        Format::Vop1 | Format::Vop2 | Format::Vopc => {
            let masks = instr.definition_regs().chain(instr.operand_regs().skip(2));
            let names_mask = masks.filter(|_| instr.format() != Format::Vop1).any(|reg| reg.first.is_plain_sgpr());
            let is_long = first_word(text).0.ends_with("_e64")
                || instr.modifiers.iter().next().is_some()
                || instr.operands.iter().any(Operand::has_input_modifier)
                || (instr.format() != Format::Vop1 && instr.operands.get(1).is_some_and(|second| !is_vgpr(second)));
            !is_long && !names_mask
        }
        Format::Vintrp | Format::Ldsdir | Format::Unknown => true,
        _ => instr.is_salu(),
    };
    let is_literal =
        |operand: &Operand| operand.is_literal() && !is_inline_half(operand, instr) || symbolic(operand).is_some();
    let is_wide = |operand: &Operand| {
        generation >= Generation::Gfx12_5
            && operand.is_literal()
            && operand.integer().is_some_and(|bits| bits >> 32 != 0 && (bits as u32 != 0 || !instr.name().holds("f64")))
    };
    if text.holds("lit64(") || text.holds("@rel64") || instr.operands.iter().any(is_wide) {
        return 12;
    }
    let always_has_one =
        instr.op() == Op::S_SETREG_IMM32_B32 || instr.name().holds("ak_f") || instr.name().holds("mk_f");
    // The long encoding keeps DPP's controls in a word of their own.
    let has_long_dpp =
        instr.is_dpp() && (first_word(text).0.holds("_e64") || matches!(instr.format(), Format::Vop3 | Format::Vop3p));
    let has_literal = (instr.is_salu() || instr.is_valu())
        && (always_has_one || text.holds("lit(") || instr.operands.iter().any(is_literal));
    (if is_short { 4 } else { 8 }) + if has_literal || has_long_dpp { 4 } else { 0 }
}

/// 0.5, 1, 2 and 4 of either sign have short forms in 16 bits too.
fn is_inline_half(operand: &Operand, instr: &Instr) -> bool {
    let is_short = |bits: i64| matches!(bits & !0x8000, 0x3800 | 0x3c00 | 0x4000 | 0x4400);
    instr.name().ends_with("_f16") && operand.integer().is_some_and(is_short)
}

/// A dual-issue pair that breaks a rule of the short encoding has a longer one on gfx1250.
fn is_long_pair(instr: &Instr) -> bool {
    let Some(dual) = &instr.dual else { return false };
    let mut results = instr.definition_regs().map(|result| result.first.0 % 2);
    let (first, second) = instr.operands.split_at(dual.first_operands);
    let is_scalar =
        |half: &[Operand]| half.get(1).is_some_and(|source| source.reg().is_none_or(|reg| !reg.first.is_vector()));
    let is_new =
        |name: &str| ["f64", "fma_f32", "bitop", "_i32", "sub_nc", "lshrrev"].iter().any(|part| name.holds(part));
    results.next() == results.next()
        || [first, second].into_iter().any(is_scalar)
        || [instr.name(), dual.second.name()].into_iter().any(is_new)
        || ["add_nc", "lshlrev"].iter().any(|part| instr.name().holds(part))
        || instr.operands.iter().any(Operand::has_input_modifier)
}
