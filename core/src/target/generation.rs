//! GPU generations, and sets of them.

use std::fmt;

/// A family of encodings, oldest first. What only some chips of one have is a [`Features`](super::Features) flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Generation {
    Gfx8,
    Gfx9,
    Gfx10,
    Gfx10_3,
    Gfx11,
    Gfx11_5,
    Gfx12,
    /// gfx1250 and gfx1251, which are for compute only.
    Gfx12_5,
}

impl Generation {
    pub const ALL: [Self; 8] =
        [Self::Gfx8, Self::Gfx9, Self::Gfx10, Self::Gfx10_3, Self::Gfx11, Self::Gfx11_5, Self::Gfx12, Self::Gfx12_5];

    /// The name without "GFX", as the opcode table spells it.
    pub fn number(self) -> &'static str {
        const NUMBERS: [&str; Generation::ALL.len()] = ["8", "9", "10", "10.3", "11", "11.5", "12", "12.5"];
        NUMBERS[self as usize]
    }
}

impl fmt::Display for Generation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "GFX{}", self.number())
    }
}

/// A set of generations, with room for 16.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Generations(u16);

impl Generations {
    pub const ALL: Self = Self::since(Generation::Gfx8);

    pub const fn only(generation: Generation) -> Self {
        Self(1 << generation as u8)
    }

    pub const fn of(members: &[Generation]) -> Self {
        match members {
            [] => Self(0),
            [first, rest @ ..] => Self::only(*first).or(Self::of(rest)),
        }
    }

    /// Both ends are included.
    pub const fn between(first: Generation, last: Generation) -> Self {
        Self((u16::MAX << first as u8) & (u16::MAX >> (15 - last as u8)))
    }

    pub const fn since(first: Generation) -> Self {
        Self::between(first, Generation::ALL[Generation::ALL.len() - 1])
    }

    pub const fn until(last: Generation) -> Self {
        Self::between(Generation::Gfx8, last)
    }

    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The part that `to` has as well, unless that is all of it or none.
    pub fn narrowed(self, to: Self) -> Option<Self> {
        Some(self.and(to)).filter(|&left| left != self && !left.is_empty())
    }

    /// The member that a pasted text is most likely for, with nothing else to go by.
    pub fn likeliest(self) -> Generation {
        use Generation::*;
        const BY_LIKELIHOOD: [Generation; Generation::ALL.len()] =
            [Gfx11, Gfx10_3, Gfx10, Gfx9, Gfx8, Gfx12, Gfx11_5, Gfx12_5];
        BY_LIKELIHOOD.into_iter().find(|&generation| self.contains(generation)).unwrap_or(Gfx11)
    }

    pub fn contains(self, generation: Generation) -> bool {
        !self.and(Self::only(generation)).is_empty()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Generation> {
        Generation::ALL.into_iter().filter(move |&generation| self.contains(generation))
    }
}

impl FromIterator<Generation> for Generations {
    fn from_iter<I: IntoIterator<Item = Generation>>(generations: I) -> Self {
        generations.into_iter().map(Self::only).fold(Self::default(), Self::or)
    }
}

impl fmt::Display for Generations {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let members: Vec<Generation> = self.iter().collect();
        match members[..] {
            [first, _, .., last] if *self == Self::between(first, last) => write!(out, "{first} to {last}"),
            _ => out.write_str(&members.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")),
        }
    }
}
