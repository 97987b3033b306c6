//! Physical registers and register classes.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::target::WaveSize;

/// One 32-bit register, in the hardware's operand numbering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Reg(pub u16);

impl Reg {
    pub const VCC_LO: Self = Self(106);
    pub const VCC_HI: Self = Self(107);
    pub const M0: Self = Self(124);
    pub const NULL: Self = Self(125);
    pub const EXEC_LO: Self = Self(126);
    pub const EXEC_HI: Self = Self(127);
    pub const POPS_EXITING_WAVE_ID: Self = Self(239);
    pub const SCC: Self = Self(253);
    pub const FIRST_VGPR: Self = Self(256);
    /// Leaves room for the 1,024 VGPRs of GFX12.5. The illustrative allocator too goes on past the usual 256.
    pub const FIRST_AGPR: Self = Self(1280);
    /// Every register's `index` is below this.
    pub const COUNT: usize = 1536;

    const NAMED: [(Self, &str); 7] = [
        (Self::VCC_LO, "vcc_lo"),
        (Self::VCC_HI, "vcc_hi"),
        (Self::M0, "m0"),
        (Self::NULL, "null"),
        (Self::EXEC_LO, "exec_lo"),
        (Self::EXEC_HI, "exec_hi"),
        (Self::SCC, "scc"),
    ];

    pub const fn vgpr(number: u16) -> Self {
        Self(Self::FIRST_VGPR.0 + number)
    }

    /// `byte` is counted through all registers.
    pub fn holding_byte(byte: u32) -> Self {
        Self((byte / 4) as u16)
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// Accumulation registers count as vector registers.
    pub fn is_vector(self) -> bool {
        self >= Self::FIRST_VGPR
    }

    /// `a0` and up, which CDNA has for matrix results.
    pub fn is_accumulator(self) -> bool {
        self >= Self::FIRST_AGPR
    }

    /// Includes the special registers.
    pub fn is_scalar(self) -> bool {
        !self.is_vector()
    }

    /// `s0` to `s105`.
    pub fn is_plain_sgpr(self) -> bool {
        self < Self::VCC_LO
    }

    pub fn is_vcc(self) -> bool {
        self == Self::VCC_LO || self == Self::VCC_HI
    }

    pub fn is_exec(self) -> bool {
        self == Self::EXEC_LO || self == Self::EXEC_HI
    }

    /// The letter of the register's file, and its number there.
    pub fn file_and_number(self) -> (char, u16) {
        if self >= Self::FIRST_AGPR {
            ('a', self.0 - Self::FIRST_AGPR.0)
        } else if self.is_vector() {
            ('v', self.0 - Self::FIRST_VGPR.0)
        } else {
            ('s', self.0)
        }
    }
}

impl fmt::Display for Reg {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        RegRange::single(*self).fmt(out)
    }
}

impl Serialize for Reg {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Consecutive registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RegRange {
    pub first: Reg,
    pub count: u16,
    /// The bits in use, end excluded, if not all. Dependencies go by whole registers regardless.
    pub bits: Option<(u16, u16)>,
}

/// Each register of some ranges. The passes spend much of their time here, and `flat_map` is slower.
#[derive(Clone)]
struct Each<Ranges> {
    current: std::ops::Range<u16>,
    rest: Ranges,
}

impl<Ranges: Iterator<Item = RegRange>> Iterator for Each<Ranges> {
    type Item = Reg;

    #[inline]
    fn next(&mut self) -> Option<Reg> {
        while self.current.is_empty() {
            let RegRange { first, count, .. } = self.rest.next()?;
            self.current = first.0..first.0 + count;
        }
        self.current.next().map(Reg)
    }
}

impl RegRange {
    pub const VCC: Self = Self::new(Reg::VCC_LO, 2);
    pub const EXEC: Self = Self::new(Reg::EXEC_LO, 2);

    pub const fn new(first: Reg, count: u16) -> Self {
        Self { first, count, bits: None }
    }

    pub const fn single(reg: Reg) -> Self {
        Self::new(reg, 1)
    }

    /// One bit per lane, starting in `first`.
    pub fn lane_mask(first: Reg, wave: WaveSize) -> Self {
        Self::new(first, (wave.lanes() / 32) as u16)
    }

    /// Registers `first` to `last` of the file `s`, `v` or `a`, if the model has them.
    pub fn in_file(file: char, first: u32, last: u32) -> Option<Self> {
        let (start, end) = match file {
            's' => (0, Reg::FIRST_VGPR.0),
            'v' => (Reg::FIRST_VGPR.0, Reg::FIRST_AGPR.0),
            'a' => (Reg::FIRST_AGPR.0, Reg::COUNT as u16),
            _ => return None,
        };
        (first <= last && last < u32::from(end - start))
            .then(|| Self::new(Reg(start + first as u16), (last - first + 1) as u16))
    }

    /// `vcc`, `exec_lo`, `m0` and the like.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "vcc" => Some(Self::VCC),
            "exec" => Some(Self::EXEC),
            _ => Reg::NAMED.iter().find(|(_, known)| *known == name).map(|&(reg, _)| Self::single(reg)),
        }
    }

    pub fn name(self) -> Option<&'static str> {
        match (self.first, self.count) {
            (Reg::VCC_LO, 2) => Some("vcc"),
            (Reg::EXEC_LO, 2) => Some("exec"),
            (Reg::NULL, _) => Some("null"),
            (first, 1) => Reg::NAMED.iter().find(|(reg, _)| *reg == first).map(|&(_, name)| name),
            _ => None,
        }
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Reg> + Clone {
        (self.first.0..self.first.0 + self.count).map(Reg)
    }

    pub fn each_of(ranges: impl Iterator<Item = Self> + Clone) -> impl Iterator<Item = Reg> + Clone {
        Each { current: 0..0, rest: ranges }
    }

    pub fn contains(self, reg: Reg) -> bool {
        self.overlaps(Self::single(reg))
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.first.0 < other.first.0 + other.count && other.first.0 < self.first.0 + self.count
    }

    /// The first byte in use, counted through all registers.
    pub fn first_byte(self) -> u32 {
        u32::from(self.first.0) * 4 + self.bits.map_or(0, |(start, _)| u32::from(start) / 8)
    }

    /// The bytes in use within these registers, counted as by `first_byte`. `bits` can reach into the next one.
    pub fn bytes(self) -> std::ops::Range<u32> {
        let whole = u32::from(self.count) * 4;
        let end = self.bits.map_or(whole, |(_, end)| whole.min(u32::from(end) / 8));
        self.first_byte()..u32::from(self.first.0) * 4 + end
    }

    pub fn class(self) -> RegClass {
        let bank = if self.first.is_vector() { Bank::Vector } else { Bank::Scalar };
        let bytes = self.bits.map_or(self.count * 4, |(start, end)| (end - start) / 8);
        RegClass { bank, bytes, sub_dword: self.bits.is_some() }
    }
}

/// As in ACO's final listing: `v3`, `s[4-7]`, `vcc`, `v3[16:32]`. With `{:#}`, `v3` is `v[3]`.
impl fmt::Display for RegRange {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (file, number) = self.first.file_and_number();
        match self.name() {
            Some(name) => out.write_str(name)?,
            None if self.count == 1 && !out.alternate() => write!(out, "{file}{number}")?,
            None if self.count == 1 => write!(out, "{file}[{number}]")?,
            None => write!(out, "{file}[{number}-{}]", number + self.count - 1)?,
        }
        self.bits.map_or(Ok(()), |(start, end)| write!(out, "[{start}:{end}]"))
    }
}

impl Serialize for RegRange {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bank {
    Scalar,
    Vector,
    /// A VGPR that ignores the exec mask.
    LinearVector,
}

/// Where a value can live, and how large it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RegClass {
    pub bank: Bank,
    pub bytes: u16,
    /// Whether the size is counted in bytes, as in `v2b`.
    pub sub_dword: bool,
}

impl RegClass {
    pub const fn new(bank: Bank, dwords: u16) -> Self {
        Self { bank, bytes: dwords * 4, sub_dword: false }
    }

    pub fn dwords(self) -> u16 {
        self.bytes.div_ceil(4)
    }

    pub fn is_scalar(self) -> bool {
        self.bank == Bank::Scalar
    }

    /// Whether the value follows the wave's control flow rather than a lane's.
    pub fn is_linear(self) -> bool {
        self.bank != Bank::Vector
    }
}

impl fmt::Display for RegClass {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bank = match self.bank {
            Bank::Scalar => "s",
            Bank::Vector => "v",
            Bank::LinearVector => "lv",
        };
        if self.sub_dword { write!(out, "{bank}{}b", self.bytes) } else { write!(out, "{bank}{}", self.dwords()) }
    }
}
