//! The factors of a dot product, each of which is two 16-bit numbers in one operand.

use super::{Instr, Op};

/// How an operand's low and high number are made of its 32 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packing {
    /// Whether each is taken from the high bits.
    pub is_high: [bool; 2],
    pub is_negated: [bool; 2],
}

impl Packing {
    pub const PLAIN: Self = Self { is_high: [false, true], is_negated: [false; 2] };

    /// The modifiers of assembly that hold the four flags, each with a list that has an entry per operand.
    pub const MODIFIERS: [&str; 4] = ["op_sel", "op_sel_hi", "neg_lo", "neg_hi"];

    pub fn flags(self) -> [bool; 4] {
        [self.is_high[0], self.is_high[1], self.is_negated[0], self.is_negated[1]]
    }
}

impl Instr {
    /// Whether it adds two products of 16-bit floats to a 32-bit one.
    pub fn is_float_dot(&self) -> bool {
        self.has_bfloat_factors()
            || matches!(self.op(), Op::V_DOT2_F32_F16 | Op::V_DOT2C_F32_F16 | Op::V_DUAL_DOT2ACC_F32_F16)
    }

    pub fn has_bfloat_factors(&self) -> bool {
        matches!(self.op(), Op::V_DOT2_F32_BF16 | Op::V_DUAL_DOT2ACC_F32_BF16)
    }

    /// How a half of a pair reads a short constant: as both numbers.
    pub fn packing_in_pairs(&self) -> Packing {
        Packing { is_high: [self.has_bfloat_factors(); 2], ..Packing::PLAIN }
    }

    /// ACO writes it on the operand, as in `v1.yx*[1,-1]`, and assembly in modifiers.
    pub fn packing(&self, at: usize) -> Packing {
        let Some(operand) = self.operands.get(at) else { return Packing::PLAIN };
        let is_half = matches!(self.op(), Op::V_DUAL_DOT2ACC_F32_F16 | Op::V_DUAL_DOT2ACC_F32_BF16);
        if is_half && operand.is_constant() && !operand.is_literal() {
            return self.packing_in_pairs();
        }
        let has = |marks: [&str; 2]| marks.iter().any(|mark| operand.after().contains(mark));
        let is_minus = |mark| operand.has_input_modifier() || operand.after().contains(mark);
        let marked = [has([".yx", ".yy"]), !has([".xx", ".yx"]), is_minus("[-1,"), is_minus(",-1]")];
        let flag = |index: usize| self.modifiers.entry(Packing::MODIFIERS[index], at).unwrap_or(marked[index]);
        Packing { is_high: [flag(0), flag(1)], is_negated: [flag(2), flag(3)] }
    }

    /// Its modifiers, less those that are the packing of a dot product.
    pub fn other_modifiers(&self) -> impl Iterator<Item = &str> {
        let is_packing = |word: &str| word.split(':').next().is_some_and(|name| Packing::MODIFIERS.contains(&name));
        self.modifiers.iter().filter(move |word| !(self.is_float_dot() && is_packing(word)))
    }

    /// The two numbers of a constant factor, the low one in the low bits.
    pub fn packed_bits(&self, at: usize) -> Option<u32> {
        let (operand, packing) = (self.operands.get(at)?, self.packing(at));
        let is_wide = operand.is_literal() || self.has_bfloat_factors();
        let bits = if is_wide { operand.constant_bits(4)? as u32 } else { u32::from(operand.constant_bits(2)? as u16) };
        let number = |side: usize| {
            let number = if packing.is_high[side] { bits >> 16 } else { bits & 0xffff };
            number ^ (u32::from(packing.is_negated[side]) << 15)
        };
        Some(number(1) << 16 | number(0))
    }
}
