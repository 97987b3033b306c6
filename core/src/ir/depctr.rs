//! The immediate of `s_waitcnt_depctr`, which GFX12 calls `s_wait_alu`.

use serde::Serialize;

use super::{Instr, Modifiers, Op};

/// A counter of unfinished work inside the shader core.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum DepctrField {
    VaVdst,
    VaSdst,
    VaSsrc,
    HoldCnt,
    VmVsrc,
    VaVcc,
    SaSdst,
}

impl DepctrField {
    /// From the highest bits to the lowest, which is also ACO's print order.
    pub const ALL: [Self; 7] =
        [Self::VaVdst, Self::VaSdst, Self::VaSsrc, Self::HoldCnt, Self::VmVsrc, Self::VaVcc, Self::SaSdst];

    pub fn name(self) -> &'static str {
        ["va_vdst", "va_sdst", "va_ssrc", "hold_cnt", "vm_vsrc", "va_vcc", "sa_sdst"][self as usize]
    }

    /// ACO misspells one of them.
    fn aco_name(self) -> &'static str {
        if self == Self::HoldCnt { "holt_cnt" } else { self.name() }
    }

    pub fn lowest_bit(self) -> u8 {
        [12, 9, 8, 7, 2, 1, 0][self as usize]
    }

    pub fn width(self) -> u8 {
        [4, 3, 1, 1, 3, 1, 1][self as usize]
    }

    /// The bound that waits for nothing: all ones.
    pub fn no_wait(self) -> u8 {
        (1 << self.width()) - 1
    }
}

/// An upper bound for each counter. The unused bits are always set, as ACO leaves them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Depctr(u16);

impl Depctr {
    pub const NO_WAIT: Self = Self(u16::MAX);

    pub fn from_bits(bits: u16) -> Self {
        DepctrField::ALL.into_iter().fold(Self::NO_WAIT, |wait, field| wait.with(field, Self(bits).bound(field)))
    }

    pub fn bits(self) -> u16 {
        self.0
    }

    /// Waits until each of `fields` is 0.
    pub fn draining(fields: impl IntoIterator<Item = DepctrField>) -> Self {
        fields.into_iter().fold(Self::NO_WAIT, |wait, field| wait.with(field, 0))
    }

    pub fn bound(self, field: DepctrField) -> u8 {
        (self.0 >> field.lowest_bit()) as u8 & field.no_wait()
    }

    pub fn with(self, field: DepctrField, bound: u8) -> Self {
        let others = self.0 & !(u16::from(field.no_wait()) << field.lowest_bit());
        Self(others | u16::from(bound.min(field.no_wait())) << field.lowest_bit())
    }

    pub fn drains(self, field: DepctrField) -> bool {
        self.bound(field) == 0
    }

    /// The fields that wait, with their bounds.
    pub fn waits(self) -> impl Iterator<Item = (DepctrField, u8)> {
        let bounds = DepctrField::ALL.into_iter().map(move |field| (field, self.bound(field)));
        bounds.filter(|&(field, bound)| bound != field.no_wait())
    }

    /// What `instr` waits for, if it is an `s_waitcnt_depctr`.
    pub fn of(instr: &Instr) -> Option<Self> {
        if instr.op() != Op::S_WAITCNT_DEPCTR {
            return None;
        }
        let raw = instr.modifiers.number("imm").map_or(Self::NO_WAIT, |bits| Self::from_bits(bits as u16));
        Some(DepctrField::ALL.into_iter().fold(raw, |wait, field| {
            let bound = instr.modifiers.number(field.aco_name()).or_else(|| instr.modifiers.number(field.name()));
            bound.map_or(wait, |bound| wait.with(field, u8::try_from(bound).unwrap_or(u8::MAX)))
        }))
    }

    pub fn to_instr(self) -> Instr {
        let words = self.waits().map(|(field, bound)| compact_str::format_compact!("{}({bound})", field.aco_name()));
        Instr::bare(Op::S_WAITCNT_DEPCTR, words.collect::<Modifiers>())
    }
}
