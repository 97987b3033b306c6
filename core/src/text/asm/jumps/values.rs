//! What scalar registers may hold on the way from `s_getpc_b64` to a jump.

use super::places::Places;
use crate::ir::{Instr, Op, OpFlags, Reg};

/// A register that may hold more values than this counts as unknown.
const MOST_VALUES: usize = 64;

/// A constant of the text that went into a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Term {
    pub item: usize,
    pub operand: u8,
    pub is_subtracted: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Number,
    /// A number that has lost its sign. Code subtracts it to go back by as much.
    Magnitude,
    /// The low half of an address, counted from the end of this item.
    Low(usize),
    /// The high half of any address in the code. Carries are taken to be right.
    High,
    /// The low half of the way back from the subroutine that starts at this item.
    Return(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Value {
    pub sort: Sort,
    pub number: i32,
    /// There is room for only a few, so a sum that grows in a loop soon becomes unknown.
    pub terms: [Option<Term>; 3],
}

impl Value {
    pub fn of(sort: Sort) -> Self {
        Self { sort, number: 0, terms: [None; 3] }
    }

    pub fn plus(mut self, other: Self, subtracts: bool) -> Option<Self> {
        let negates = match (self.sort, other.sort) {
            (Sort::High, Sort::Number) => return Some(self),
            (Sort::Number | Sort::Low(_), Sort::Number) => subtracts,
            (Sort::Low(_), Sort::Magnitude) => !subtracts && other.number < 0,
            (Sort::Number | Sort::Magnitude, Sort::Low(_)) if !subtracts => return other.plus(self, false),
            _ => return None,
        };
        self.number = self.number.wrapping_add(if negates { other.number.wrapping_neg() } else { other.number });
        for term in other.terms.into_iter().flatten() {
            let free = self.terms.iter_mut().find(|slot| slot.is_none())?;
            *free = Some(Term { is_subtracted: term.is_subtracted != negates, ..term });
        }
        Some(self)
    }
}

/// Every value that each known register may hold. A register that is absent may hold anything.
#[derive(Clone, Default)]
pub struct Registers(Vec<(Reg, Value)>);

impl Registers {
    pub fn size(&self) -> usize {
        self.0.len()
    }

    pub fn get(&self, reg: Reg) -> Vec<Value> {
        self.0.iter().filter(|held| held.0 == reg).map(|held| held.1).collect()
    }

    fn set(&mut self, reg: Reg, values: &[Value]) {
        self.0.retain(|held| held.0 != reg);
        let before = self.0.len();
        for &value in values {
            if !self.0[before..].contains(&(reg, value)) {
                self.0.push((reg, value));
            }
            if self.0.len() > before + MOST_VALUES {
                return self.0.truncate(before);
            }
        }
    }

    /// Makes the pair that `instr` writes an address.
    pub fn set_address(&mut self, instr: &Instr, low: Sort) {
        instr.writes().zip([low, Sort::High]).for_each(|(reg, sort)| self.set(reg, &[Value::of(sort)]));
    }

    /// Adds what another path brings, and returns whether that is news.
    pub fn join(&mut self, other: &Self) -> bool {
        let (mut changed, ours) = (false, self.clone());
        for held in ours.0.chunk_by(|a, b| a.0 == b.0) {
            let (reg, theirs) = (held[0].0, other.get(held[0].0));
            if theirs.is_empty() || theirs.iter().any(|&value| !held.contains(&(reg, value))) {
                self.set(reg, &if theirs.is_empty() { theirs } else { [ours.get(reg), theirs].concat() });
                changed = true;
            }
        }
        changed
    }

    /// The values of an operand's low or high `half`.
    pub fn read(&self, places: &Places, item: usize, operand: u8, half: u16) -> Vec<Value> {
        let Some(source) = places.instr(item).operands.get(usize::from(operand)) else { return Vec::new() };
        if let Some(range) = source.reg() {
            return range.iter().nth(half.into()).map(|reg| self.get(reg)).unwrap_or_default();
        }
        let terms = [Some(Term { item, operand, is_subtracted: false }), None, None];
        let number = places.constant(item, source).filter(|_| half == 0);
        number.map(|number| Value { sort: Sort::Number, number, terms }).into_iter().collect()
    }

    /// Steps over an instruction that is no jump. Only the registers that `matter` are followed. Returns a measure of
    /// the values that it worked out.
    pub fn pass(&mut self, places: &Places, item: usize, matter: &[Reg]) -> usize {
        let instr = places.instr(item);
        if instr.is_opaque() || instr.is(OpFlags::CALL) || instr.is(OpFlags::MOVREL) && instr.is_salu() {
            self.0.clear();
            return 0;
        }
        if instr.reads_program_counter() {
            self.set_address(instr, Sort::Low(item));
            return 0;
        }
        let result = instr.definition_regs().next().filter(|_| instr.is_salu());
        let halves =
            result.into_iter().flat_map(|range| range.iter().zip(0..2)).filter(|(reg, _)| matter.contains(reg));
        let results: Vec<_> =
            halves.map(|(reg, half)| (reg, self.result(places, item, half).unwrap_or_default())).collect();
        for range in instr.definition_regs().filter(|range| !range.first.is_vector()) {
            self.0.retain(|held| !range.contains(held.0));
        }
        results.iter().for_each(|(reg, values)| self.set(*reg, values));
        results.iter().map(|(_, values)| 1 + values.len()).sum()
    }

    fn result(&self, places: &Places, item: usize, half: u16) -> Option<Vec<Value>> {
        use Op::*;
        let instr = places.instr(item);
        let source = |operand| Some(self.read(places, item, operand, half)).filter(|values| !values.is_empty());
        let high = |operand| source(operand).filter(|values| values[..] == [Value::of(Sort::High)]);
        match instr.op() {
            S_MOV_B32 | S_MOV_B64 => source(0),
            S_CSELECT_B32 | S_CSELECT_B64 | S_CMOV_B32 | S_CMOV_B64 => Some([source(0)?, source(1)?].concat()),
            S_SEXT_I32_I16 => high(0),
            S_ADDC_U32 | S_SUBB_U32 => high(0).or_else(|| high(1)),
            S_ADD_U64 | S_SUB_U64 if half == 1 => high(0).or_else(|| high(1)),
            S_ABS_I32 => {
                let unsigned =
                    |value: Value| (value.sort == Sort::Number).then_some(Value { sort: Sort::Magnitude, ..value });
                source(0)?.into_iter().map(unsigned).collect()
            }
            op @ (S_ADD_U32 | S_ADD_I32 | S_ADD_U64 | S_SUB_U32 | S_SUB_I32 | S_SUB_U64) => {
                let (subtracts, seconds) = (matches!(op, S_SUB_U32 | S_SUB_I32 | S_SUB_U64), source(1)?);
                let sums = |first: Value| seconds.iter().map(move |&second| first.plus(second, subtracts));
                source(0)
                    .filter(|firsts| firsts.len() * seconds.len() <= MOST_VALUES)?
                    .into_iter()
                    .flat_map(sums)
                    .collect()
            }
            _ => None,
        }
    }
}
