//! Operands that a result overwrites.

use crate::ir::{Format, Instr, Op};

/// The operand whose register the encoding reuses for the result.
pub fn tied_operand(instr: &Instr) -> Option<usize> {
    let one_result = instr.definitions.len() == 1;
    match instr.op() {
        Op::V_INTERP_P2_F32
        | Op::V_MAC_F32
        | Op::V_MAC_F16
        | Op::V_MAC_LEGACY_F32
        | Op::V_FMAC_F32
        | Op::V_FMAC_F16
        | Op::V_FMAC_LEGACY_F32
        | Op::V_PK_FMAC_F16
        | Op::V_DOT4C_I32_I8
        | Op::V_WRITELANE_B32
        | Op::V_WRITELANE_B32_E64
        | Op::S_FMAC_F32
        | Op::S_FMAC_F16 => Some(2),
        Op::S_ADDK_I32 | Op::S_MULK_I32 | Op::S_CMOVK_I32 => Some(0),
        _ if one_result && instr.format() == Format::Mubuf && instr.operands.len() == 4 => Some(3),
        _ if one_result && instr.format() == Format::Mimg => Some(2),
        _ => None,
    }
}
