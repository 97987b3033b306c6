//! The number of a release of Mesa.

use std::fmt;

/// Mesa has four releases a year, numbered from 0. This counts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(u16);

impl Version {
    pub const FIRST: Self = Self(0);
    pub const LAST: Self = Self(u16::MAX);

    pub const fn new(year: u8, number: u8) -> Self {
        Self(year as u16 * 4 + number as u16)
    }

    /// Reads `mesa-26.1`, `Mesa 26.1.6` or `26.1`.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let mut numbers = name.trim_start_matches("mesa").trim_start_matches(['-', ' ']).split(['.', '-']);
        let (year, number) = (numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?);
        (number < 4).then(|| Self::new(year, number))
    }

    /// How many releases lie between it and the nearest of `range`.
    pub fn distance_to(self, (first, last): (Self, Self)) -> u16 {
        first.0.saturating_sub(self.0).max(self.0.saturating_sub(last.0))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}.{}", self.0 / 4, self.0 % 4)
    }
}
