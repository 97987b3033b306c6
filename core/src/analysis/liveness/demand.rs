//! A number of registers in each file.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use crate::ir::RegClass;

/// Sums and differences saturate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Demand {
    pub vgpr: u32,
    pub sgpr: u32,
}

impl Demand {
    pub fn of(class: RegClass) -> Self {
        let size = u32::from(class.dwords());
        if class.is_scalar() { Self { vgpr: 0, sgpr: size } } else { Self { vgpr: size, sgpr: 0 } }
    }

    /// The greater of each part.
    pub fn max(self, other: Self) -> Self {
        Self { vgpr: self.vgpr.max(other.vgpr), sgpr: self.sgpr.max(other.sgpr) }
    }

    /// Whether either part is greater.
    pub fn exceeds(self, limit: Self) -> bool {
        self.vgpr > limit.vgpr || self.sgpr > limit.sgpr
    }
}

impl Add for Demand {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { vgpr: self.vgpr.saturating_add(other.vgpr), sgpr: self.sgpr.saturating_add(other.sgpr) }
    }
}

impl Sub for Demand {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { vgpr: self.vgpr.saturating_sub(other.vgpr), sgpr: self.sgpr.saturating_sub(other.sgpr) }
    }
}

impl AddAssign for Demand {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Demand {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Demand {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}
