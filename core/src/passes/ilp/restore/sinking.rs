//! Where VOPD pairing left a scalar instruction that the listing has lost.
//!
//! Pairing rebuilds a block from the bottom up, and places whatever cannot pair as soon as it comes into view. So such
//! an instruction lies lower than the dump has it.

use crate::compilers::aco::mobility::{self, Kind};
use crate::ir::{Instr, Op, Reg};

/// How many instructions the pairing pass has in view.
const VIEW: usize = 16;

/// Its position in `listed`, where the dump alone would put it at `voted`. `later` counts, for each of `listed`, the
/// halves that follow it in the dump.
pub(super) fn sunk_place(listed: &[&Instr], later: &[usize], voted: usize) -> usize {
    let pinned = listed.iter().skip(voted).position(|instr| mobility::kind(instr) != Kind::Free);
    let mut at = pinned.map_or(listed.len(), |pinned| voted + pinned);
    let mut unplaced: usize = later[..at].iter().sum();
    while let Some(above) = at.checked_sub(1) {
        let goes_first = later[above] > 0 && !can_pair(listed[above]);
        if unplaced < VIEW && !goes_first {
            break;
        }
        (at, unplaced) = (above, unplaced - later[above]);
    }
    at
}

/// Whether it is a pair, or could have been half of one.
fn can_pair(instr: &Instr) -> bool {
    let is_vgpr = |index| instr.operand_reg(index).is_some_and(|range| range.first.is_vector());
    let has_sgpr = instr.operand_regs().any(|range| !range.first.is_vector());
    let has_literal = instr.operands.iter().any(|operand| operand.is_literal());
    let is_plain = instr.modifiers.iter().next().is_none() && !instr.operands.iter().any(|it| it.has_input_modifier());
    let suits = match instr.op() {
        Op::V_MOV_B32 => true,
        Op::V_BFREV_B32 => !is_vgpr(0) && !has_sgpr,
        Op::V_FMA_F32 => !has_sgpr && !has_literal && (1..3).contains(&instr.operand_regs().count()),
        Op::V_CNDMASK_B32 => {
            is_vgpr(1) && instr.operand_regs().filter(|it| !it.first.is_vector()).map(|it| it.first).eq([Reg::VCC_LO])
        }
        Op::V_ADD_F32
        | Op::V_SUB_F32
        | Op::V_SUBREV_F32
        | Op::V_MUL_F32
        | Op::V_MUL_LEGACY_F32
        | Op::V_MIN_F32
        | Op::V_MAX_F32
        | Op::V_FMAC_F32
        | Op::V_FMAAK_F32
        | Op::V_FMAMK_F32
        | Op::V_DOT2C_F32_F16
        | Op::V_ADD_U32
        | Op::V_LSHLREV_B32
        | Op::V_AND_B32 => is_vgpr(1),
        _ => false,
    };
    instr.dual.is_some() || (suits && is_plain && !(has_sgpr && has_literal))
}
