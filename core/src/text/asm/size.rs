//! How long an instruction is in the binary.

use super::piece::symbolic;
use super::statement::first_word;
use crate::ir::{Format, Instr, Op, Operand};
use crate::text::words::Cut;

/// The bytes that an instruction takes, for text that shows no encodings.
pub(super) fn likely_size(instr: &Instr, text: &str) -> u64 {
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
    let is_literal = |operand: &Operand| operand.is_literal() || symbolic(operand).is_some();
    if text.holds("lit64(") || text.holds("@rel64") {
        return 12;
    }
    let always_has_one =
        instr.op() == Op::S_SETREG_IMM32_B32 || instr.name().holds("ak_f") || instr.name().holds("mk_f");
    let has_literal = (instr.is_salu() || instr.is_valu())
        && (always_has_one || text.holds("lit(") || instr.operands.iter().any(is_literal));
    (if is_short { 4 } else { 8 }) + if has_literal { 4 } else { 0 }
}
