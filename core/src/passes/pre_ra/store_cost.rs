//! How many hardware instructions one SSA instruction will probably become.

use smallvec::SmallVec;

use crate::ir::{Instr, Op, RegClass, Temp};

/// Splitting or joining vectors takes a move per register, unless a dying value can stay where it is.
pub fn of(instr: &Instr, kills: &[Temp]) -> u32 {
    match instr.op() {
        Op::P_SPLIT_VECTOR | Op::P_EXTRACT_VECTOR => split(instr, kills),
        Op::P_CREATE_VECTOR => join(instr, kills),
        _ => 1,
    }
}

fn split(instr: &Instr, kills: &[Temp]) -> u32 {
    let source = instr.operands.first().and_then(|source| source.place());
    let reused = source.filter(|source| source.temp.is_some_and(|temp| kills.contains(&temp)));
    let is_free = |class: &RegClass| reused.is_some_and(|source| source.class.is_scalar() == class.is_scalar());
    let parts = instr.definitions.iter().map(|part| part.place.class);
    parts.filter(|class| !is_free(class)).map(|class| u32::from(class.dwords())).sum()
}

fn join(instr: &Instr, kills: &[Temp]) -> u32 {
    let Some(result) = instr.definitions.first().map(|result| result.place.class) else { return 1 };
    let mut reusable = SmallVec::<[Temp; 8]>::from_slice(kills);
    let (mut moves, mut constants, mut bytes_left) = (0, 0, u32::from(result.bytes));
    for operand in &instr.operands {
        let Some(class) = operand.class() else {
            constants += 1;
            continue;
        };
        bytes_left = bytes_left.saturating_sub(class.bytes.into());
        match reusable.iter().position(|&temp| Some(temp) == operand.temp()) {
            Some(index) if class.is_scalar() == result.is_scalar() => _ = reusable.swap_remove(index),
            _ => moves += u32::from(class.dwords()),
        }
    }
    // The text does not show a constant's width, but between them the constants fill the rest of the result.
    moves + if constants > 0 { bytes_left.div_ceil(4).max(constants) } else { 0 }
}
