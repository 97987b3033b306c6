//! Turns copies that happen all at once into moves that happen one by one.
//!
//! A move is made once no other move still reads its target. If only cycles are left, one register is saved in a spare.

use std::collections::VecDeque;

use compact_str::format_compact;
use rustc_hash::FxHashMap;

use super::assign::Registers;
use crate::ir::{Definition, Instr, Modifiers, Op, Operand, Reg, RegRange, Value};
use crate::trace::GaveUp;

const INLINE_INTEGERS: std::ops::RangeInclusive<i64> = -16..=64;

#[derive(Default)]
pub struct Moves {
    /// Whole registers, from a register or a constant.
    whole: Vec<(Reg, Operand)>,
    /// For bytes that change their place within a register. They come last, and read nothing that `whole` writes.
    shifts: Vec<Instr>,
}

/// A register of each bank for breaking cycles, taken when first needed.
#[derive(Default)]
pub struct Scratch([Option<Reg>; 2]);

fn register(reg: Reg) -> Operand {
    Operand::reading(RegRange::single(reg))
}

fn instr(op: Op, result: RegRange, operands: Vec<Operand>) -> Instr {
    Instr::new(op, vec![Definition::new(result)], operands, Modifiers::default())
}

impl Moves {
    /// Copies all of `from`, which has its registers, to `to`.
    pub fn add_value(&mut self, to: RegRange, from: &Operand) {
        let width = from.class().map_or(to.class().bytes, |class| class.bytes);
        self.add(to.first_byte(), from, 0, width.min(to.class().bytes), width);
    }

    /// Copies `bytes` bytes to the byte numbered `to`, from `offset` on in an operand that is `width` bytes wide.
    pub fn add(&mut self, to: u32, from: &Operand, offset: u16, bytes: u16, width: u16) {
        let mut done = 0;
        while done < u32::from(bytes) {
            let (target, kept) = (Reg::holding_byte(to + done), (to + done) % 4);
            let at = u32::from(offset) + done;
            let (source, skipped) = match from.reg() {
                Some(reg) => (register(Reg::holding_byte(reg.first_byte() + at)), (reg.first_byte() + at) % 4),
                None if from.is_constant() => (constant_part(from, at, width), 0),
                None => return,
            };
            let (result, number) = (RegRange::single(target), |number: u32| Operand::constant(number.into()));
            match (kept, skipped) {
                (0, 0) => self.whole.push((target, source)),
                (0, _) => self.shifts.push(instr(Op::V_LSHRREV_B32, result, vec![number(8 * skipped), source])),
                // The bytes so far go to the top, and come back down with the new ones behind them.
                _ => self.shifts.extend([
                    instr(Op::V_LSHLREV_B32, result, vec![number(8 * (4 - kept)), register(target)]),
                    instr(Op::V_ALIGNBYTE_B32, result, vec![source, register(target), number(4 - kept)]),
                ]),
            }
            done += 4 - kept.max(skipped);
        }
    }

    pub fn into_instrs(mut self, registers: &mut Registers, scratch: &mut Scratch) -> Result<Vec<Instr>, GaveUp> {
        self.whole.retain(|(to, from)| source(from) != Some(*to));
        let ordered = in_safe_order(self.whole, registers, scratch)?;
        let mut instrs = Vec::new();
        let mut rest = &ordered[..];
        while let [first, others @ ..] = rest {
            let pair = others.first().and_then(|second| paired(first, second));
            rest = &rest[1 + usize::from(pair.is_some())..];
            instrs.push(pair.unwrap_or_else(|| single(first.0, first.1.clone())));
        }
        instrs.append(&mut self.shifts);
        Ok(instrs)
    }
}

fn source(operand: &Operand) -> Option<Reg> {
    operand.reg().map(|reg| reg.first)
}

/// The 32 bits of a constant from byte `at` on.
fn constant_part(constant: &Operand, at: u32, width: u16) -> Operand {
    match constant.constant_bits(width).filter(|_| width != 4 || at != 0) {
        None => Operand::new(constant.value.clone()),
        Some(bits) => match bits.unbounded_shr(8 * at) as i32 {
            small if INLINE_INTEGERS.contains(&small.into()) => Operand::constant(small.into()),
            large => Operand::new(Value::Constant(format_compact!("{large:#x}"))),
        },
    }
}

/// No move overwrites what a later one reads. A cycle is broken by saving one of its registers.
fn in_safe_order(
    mut moves: Vec<(Reg, Operand)>,
    registers: &mut Registers,
    scratch: &mut Scratch,
) -> Result<Vec<(Reg, Operand)>, GaveUp> {
    if moves.len() < 2 {
        return Ok(moves);
    }
    let mut readers = FxHashMap::<Reg, usize>::default();
    moves.iter().filter_map(|(_, from)| source(from)).for_each(|reg| *readers.entry(reg).or_default() += 1);
    // Only faulty text writes a register twice.
    let mut writer = FxHashMap::default();
    let mut ready = VecDeque::new();
    for (index, &(to, _)) in moves.iter().enumerate() {
        if readers.contains_key(&to) {
            writer.insert(to, index);
        } else {
            ready.push_back(index);
        }
    }
    let mut ordered = Vec::with_capacity(moves.len());
    loop {
        while let Some(index) = ready.pop_front() {
            ordered.push(moves[index].clone());
            if let Some((from, left)) = source(&moves[index].1).and_then(|from| Some((from, readers.get_mut(&from)?))) {
                *left -= 1;
                ready.extend((*left == 0).then(|| writer.remove(&from)).flatten());
            }
        }
        let Some(&blocked) = writer.keys().min() else { return Ok(ordered) };
        let spare = match &mut scratch.0[usize::from(blocked.is_vector())] {
            Some(spare) => *spare,
            none => *none.insert(registers.take_spare(RegRange::single(blocked).class())?.first),
        };
        ordered.push((spare, register(blocked)));
        moves
            .iter_mut()
            .filter(|(_, from)| source(from) == Some(blocked))
            .for_each(|(_, from)| *from = register(spare));
        // In faulty text, a move may read the spare register already.
        *readers.entry(spare).or_default() += readers.remove(&blocked).unwrap_or(0);
        ready.extend(writer.remove(&blocked));
    }
}

fn single(to: Reg, from: Operand) -> Instr {
    let result = RegRange::single(to);
    match source(&from) {
        _ if to.is_vector() => instr(Op::V_MOV_B32, result, vec![from]),
        _ if to == Reg::SCC => instr(Op::S_CMP_LG_U32, result, vec![from, Operand::constant(0)]),
        Some(reg) if reg.is_vector() => instr(Op::V_READFIRSTLANE_B32, result, vec![from]),
        _ => instr(Op::S_MOV_B32, result, vec![from]),
    }
}

/// One `s_mov_b64` that does both.
fn paired((low, low_from): &(Reg, Operand), (high, high_from): &(Reg, Operand)) -> Option<Instr> {
    let is_pair = |low: Reg, high: Reg| high <= Reg::EXEC_HI && low.0.is_multiple_of(2) && high.0 == low.0 + 1;
    let from = match (source(low_from).zip(source(high_from)), low_from.integer()) {
        (Some((low, high)), _) if is_pair(low, high) => Operand::reading(RegRange::new(low, 2)),
        (_, Some(small)) if INLINE_INTEGERS.contains(&small) && high_from.integer() == Some(small >> 32) => {
            low_from.clone()
        }
        _ => return None,
    };
    is_pair(*low, *high).then(|| instr(Op::S_MOV_B64, RegRange::new(*low, 2), vec![from]))
}
