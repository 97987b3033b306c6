//! The immediate of `s_delay_alu`.

use std::fmt;

use compact_str::{ToCompactString, format_compact};
use serde::Serialize;

use super::{Instr, Modifiers, Op};

/// One condition of an `s_delay_alu`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Delay {
    /// For the VALU instruction this many back.
    Valu(u8),
    /// For the transcendental this many back.
    Trans(u8),
    FmaAccumulate,
    SaluCycles(u8),
}

impl Delay {
    /// In the order of their encodings, from 1. The encoding 0 is no delay.
    pub const ALL: [Self; 11] = {
        use Delay::*;
        let [salu_1, salu_2, salu_3] = [SaluCycles(1), SaluCycles(2), SaluCycles(3)];
        [Valu(1), Valu(2), Valu(3), Valu(4), Trans(1), Trans(2), Trans(3), FmaAccumulate, salu_1, salu_2, salu_3]
    };

    /// Accepts ACO's spelling and LLVM's, which is the same in capitals.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|delay| delay.to_compact_string().eq_ignore_ascii_case(name))
    }

    fn code(delay: Option<Self>) -> u16 {
        Self::ALL.iter().position(|&known| Some(known) == delay).map_or(0, |index| index as u16 + 1)
    }

    fn from_code(code: u16) -> Option<Self> {
        Self::ALL.get(usize::from(code).checked_sub(1)?).copied()
    }
}

impl fmt::Display for Delay {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Valu(age) => write!(out, "valu_dep_{age}"),
            Self::Trans(age) => write!(out, "trans32_dep_{age}"),
            Self::FmaAccumulate => out.write_str("fma_accum_cycle_1"),
            Self::SaluCycles(cycles) => write!(out, "salu_cycle_{cycles}"),
        }
    }
}

/// Keeps a lone second condition from being taken for the first. ACO never makes one, and has no word for it.
const NO_FIRST: &str = "no_dep";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct AluDelay {
    /// Applies to the next instruction.
    pub first: Option<Delay>,
    /// How many instructions after that one `second` applies: 0 is the same, 1 `next`, 2 `skip_1`.
    pub skip: u8,
    pub second: Option<Delay>,
}

impl AluDelay {
    /// The lowest bit and the width of `first`, `skip` and `second`.
    pub const FIELDS: [(u8, u8); 3] = [(0, 4), (4, 3), (7, 4)];

    pub fn from_bits(bits: u16) -> Self {
        let [first, skip, second] = Self::FIELDS.map(|(lowest, width)| (bits >> lowest) % (1 << width));
        Self { first: Delay::from_code(first), skip: skip as u8, second: Delay::from_code(second) }
    }

    pub fn bits(self) -> u16 {
        let values = [Delay::code(self.first), u16::from(self.skip), Delay::code(self.second)];
        values.into_iter().zip(Self::FIELDS).map(|(value, (lowest, width))| (value % (1 << width)) << lowest).sum()
    }

    pub fn of(instr: &Instr) -> Option<Self> {
        if instr.op() != Op::S_DELAY_ALU {
            return None;
        }
        let mut delay = Self::from_bits(instr.immediate() as u16);
        let lacks_first = instr.modifiers.has(NO_FIRST);
        for word in instr.modifiers.iter() {
            match (word, word.strip_prefix("skip_").and_then(|count| count.parse::<u8>().ok())) {
                ("next", _) => delay.skip = 1,
                (_, Some(skipped)) => delay.skip = skipped.saturating_add(1),
                _ if delay.first.is_none() && delay.skip == 0 && !lacks_first => delay.first = Delay::named(word),
                _ => delay.second = Delay::named(word).or(delay.second),
            }
        }
        Some(delay)
    }

    pub fn to_instr(self) -> Instr {
        let skip = match self.skip {
            0 => None,
            1 => Some("next".into()),
            distance => Some(format_compact!("skip_{}", distance - 1)),
        };
        let [first, second] = [self.first, self.second].map(|delay| delay.map(|delay| delay.to_compact_string()));
        let first = first.or_else(|| (second.is_some() && skip.is_none()).then(|| NO_FIRST.into()));
        Instr::bare(Op::S_DELAY_ALU, [first, skip, second].into_iter().flatten().collect::<Modifiers>())
    }
}
