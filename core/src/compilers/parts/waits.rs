//! The wait pass of each release, and what it believes about vector loads.

use serde::Serialize;

use crate::analysis::memory_events::LoadPaths;
use crate::ir::Op;
use crate::rules::WaitRule;
use crate::target::{Generation, Generations};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Waits {}

impl Waits {
    pub(in crate::compilers) const MESA_25_0: Self = Self {};
    pub(in crate::compilers) const MESA_26_1: Self = Self::MESA_25_0;
    pub(in crate::compilers) const MESA_26_2: Self = Self::MESA_26_1;

    /// Whether a decision of this release can follow `rule`.
    pub fn has(&self, _rule: WaitRule) -> bool {
        true
    }
}

impl LoadPaths {
    pub(in crate::compilers) const MESA_25_0: Self = Self {
        only_bvh: Some(Op::IMAGE_BVH64_INTERSECT_RAY),
        msaa_loads_sample_on: Generations::since(Generation::Gfx12),
        fast_point_samples_on: Some(Generation::Gfx11_5),
    };
    pub(in crate::compilers) const MESA_26_1: Self = Self::HARDWARE;
    pub(in crate::compilers) const MESA_26_2: Self = Self::MESA_26_1;
}
