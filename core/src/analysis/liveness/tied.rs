//! Operands that a result overwrites.

use crate::ir::{Format, Instr, Op, OpFlags};

/// The operand whose register the encoding reuses for the result.
pub fn tied_operand(instr: &Instr) -> Option<usize> {
    let one_result = instr.definitions.len() == 1;
    match instr.op() {
        _ if instr.is(OpFlags::ACCUMULATES) => Some(2),
        Op::S_ADDK_I32 | Op::S_MULK_I32 | Op::S_CMOVK_I32 => Some(0),
        _ if one_result && instr.format() == Format::Mubuf && instr.operands.len() == 4 => Some(3),
        _ if one_result && instr.format() == Format::Mimg => Some(2),
        _ => None,
    }
}
