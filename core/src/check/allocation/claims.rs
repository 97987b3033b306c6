//! The claims that are still open at one point of a block.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::ir::{InstrId, Reg, Temp};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Byte {
    Of(Temp, u16),
    In(Reg, u8),
    Constant(u8),
    /// Undefined. Any register matches an undefined value, but an undefined register matches no value.
    Unknown,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// What the SSA reads.
    Value,
    /// What the allocated code reads.
    Register,
}

/// The claim that two bytes are equal, which must hold for `reader` to get the right value.
#[derive(Clone, Copy)]
pub struct Claim {
    /// By `Side`.
    pub sides: [Byte; 2],
    pub reader: InstrId,
}

impl Claim {
    pub fn new(value: Byte, register: Byte, reader: InstrId) -> Self {
        Self { sides: [value, register], reader }
    }

    fn is_evident(&self) -> bool {
        match self.sides {
            [Byte::Constant(a), Byte::Constant(b)] => a == b,
            [value, _] => value == Byte::Unknown,
        }
    }
}

/// A byte of an instruction's results: which result, and where in it.
pub type Output = (usize, usize);

#[derive(Default)]
pub struct Claims {
    /// Settled ones leave a gap.
    all: Vec<Option<Claim>>,
    /// For each side, the positions of the claims that have a byte there.
    about: [FxHashMap<Byte, SmallVec<[usize; 2]>>; 2],
}

impl Claims {
    pub fn add(&mut self, claim: Claim) {
        let mut others = self.about[0].get(&claim.sides[0]).into_iter().flatten().filter_map(|&at| self.all[at]);
        if !claim.is_evident() && others.all(|other| other.sides != claim.sides) {
            for (about, byte) in self.about.iter_mut().zip(claim.sides) {
                about.entry(byte).or_default().push(self.all.len());
            }
            self.all.push(Some(claim));
        }
    }

    fn take(&mut self, side: Side, byte: Byte) -> SmallVec<[Claim; 2]> {
        let positions = self.about[side as usize].remove(&byte).unwrap_or_default();
        let taken: SmallVec<[Claim; 2]> = positions.into_iter().filter_map(|at| self.all[at].take()).collect();
        let other = 1 - side as usize;
        for claim in &taken {
            if let Some(positions) = self.about[other].get_mut(&claim.sides[other]) {
                positions.retain(|at| self.all[*at].is_some());
            }
        }
        taken
    }

    /// Goes back across `copies`, each a destination and its source, which all happen at once.
    pub fn rename(&mut self, side: Side, copies: &[(Byte, Byte)]) {
        let mut renamed = Vec::new();
        for &(to, from) in copies {
            renamed.extend(self.take(side, to).into_iter().map(|mut claim| {
                claim.sides[side as usize] = from;
                claim
            }));
        }
        renamed.into_iter().for_each(|claim| self.add(claim));
    }

    /// Goes back across an instruction that defines `values` and writes `registers`. The error is a reader that
    /// would get a wrong value.
    pub fn settle(&mut self, values: &[(Byte, Output)], registers: &[(Byte, Output)]) -> Result<(), InstrId> {
        for &(value, output) in values {
            for claim in self.take(Side::Value, value) {
                let last_written =
                    registers.iter().rfind(|(register, _)| *register == claim.sides[Side::Register as usize]);
                if last_written.is_none_or(|&(_, written)| written != output) {
                    return Err(claim.reader);
                }
            }
        }
        let overwritten = registers.iter().find_map(|&(register, _)| self.take(Side::Register, register).pop());
        overwritten.map_or(Ok(()), |claim| Err(claim.reader))
    }

    pub fn into_open(self) -> Vec<Claim> {
        self.all.into_iter().flatten().collect()
    }
}
