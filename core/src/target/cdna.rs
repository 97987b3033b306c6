//! Sets of CDNA chips. All are of the generation GFX9, and each has opcodes that the others lack.

use super::Gpu;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CdnaSet(u8);

impl CdnaSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self::of(&[1, 2, 3, 4]);

    pub const fn of(versions: &[u8]) -> Self {
        match versions {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first | Self::of(rest).0),
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, gpu: &Gpu) -> bool {
        gpu.cdna().is_some_and(|version| self.0 & 1 << version != 0)
    }

    /// A chip for each member, the oldest first.
    pub fn chips_by_age(self) -> impl Iterator<Item = &'static Gpu> {
        (1..=4).filter_map(move |version| self.chips().find(|gpu| gpu.cdna() == Some(version)))
    }

    /// A chip for each member, the most widely used first.
    pub fn chips(self) -> impl Iterator<Item = &'static Gpu> {
        ["gfx942", "gfx950", "gfx90a", "gfx908"]
            .into_iter()
            .filter_map(Gpu::named)
            .filter(move |gpu| self.contains(gpu))
    }
}
