//! The bits of a hardware register that `s_setreg…` writes or `s_getreg_b32` reads.

use super::modifiers::integer;
use super::{Instr, Op, OpFlags, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HardwareField {
    pub register: u16,
    lowest_bit: u16,
    width: u16,
}

impl HardwareField {
    pub const MODE: u16 = 1;
    /// From GFX12. It turns some interlocks off.
    pub const SCHEDULING_MODE: u16 = 26;

    fn of(instr: &Instr) -> Self {
        let bits = instr.immediate() as u16;
        Self { register: bits % 64, lowest_bit: (bits >> 6) % 32, width: (bits >> 11) + 1 }
    }

    pub fn read_by(instr: &Instr) -> Option<Self> {
        (instr.op() == Op::S_GETREG_B32).then(|| Self::of(instr))
    }

    /// The field, if `instr` writes one of `register`.
    pub fn written_by(instr: &Instr, register: u16) -> Option<Self> {
        instr.is(OpFlags::SETREG).then(|| Self::of(instr)).filter(|field| field.register == register)
    }

    /// Its bits, where they lie in the register.
    pub fn mask(self) -> u32 {
        self.placed(u32::MAX)
    }

    /// What writing `value` makes of those bits.
    pub fn placed(self, value: u32) -> u32 {
        (value & (u32::MAX >> (32 - self.width))) << self.lowest_bit
    }
}

impl Instr {
    /// The value that an `s_setreg_imm32_b32` writes, if the text gives it as a number.
    pub fn written_constant(&self) -> Option<u32> {
        let Value::Constant(text) = &self.operands.first()?.value else { return None };
        integer(text).map(|number| number as u32).or_else(|| text.parse().ok().map(f32::to_bits))
    }
}
