//! Operands that a result overwrites.

use crate::ir::names::starts;
use crate::ir::{Format, Instr, Op, OpFlags};

/// For each of the first results, the operand whose register the encoding reuses for it. If that operand starts a
/// vector, the result takes the place of the whole vector.
pub fn tied_operands(instr: &Instr) -> &'static [usize] {
    let one_result = instr.definitions.len() == 1;
    let masks = || if instr.modifiers.has("disable_wqm") { 2 } else { 0 };
    match instr.op() {
        _ if instr.is(OpFlags::ACCUMULATES) => &[2],
        Op::V_DOT2C_F32_F16 => &[2],
        Op::S_ADDK_I32 | Op::S_MULK_I32 | Op::S_CMOVK_I32 => &[0],
        Op::S_BITSET0_B32 | Op::S_BITSET0_B64 | Op::S_BITSET1_B32 | Op::S_BITSET1_B64 => &[1],
        Op::IMAGE_BVH8_INTERSECT_RAY => &[7, 10],
        _ if instr.is_ds() && starts(instr.name(), "ds_bvh_stack_") => &[0],
        _ if one_result && instr.format() == Format::Mubuf && instr.operands.len() == 4 + masks() => &[3],
        _ if one_result && instr.format() == Format::Mimg => &[2],
        _ => &[],
    }
}
