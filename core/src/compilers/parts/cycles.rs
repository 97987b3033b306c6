//! The cycle model and the statistics of each release.

use serde::Serialize;

use super::timings::LATENCIES;
use crate::compilers::aco::timing::Latencies;
use crate::ir::Format;
use crate::rules::CycleRule;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cycles {
    pub latencies: Latencies,
    pub export_latency: u16,
    /// Whether a loaded register is ready only when memory has answered. If not, that time counts at waits alone.
    pub results_await_memory: bool,
    /// Whether a block inherits only a share of the times that a less frequent predecessor leaves.
    pub discounts_rare_preds: bool,
    /// Whether a barrier waits for the workgroup's other waves.
    pub times_barriers: bool,
    #[serde(skip)]
    pub jumping_arms: JumpingArms,
    /// What the statistics count as VMEM.
    #[serde(skip)]
    pub vmem_formats: &'static [Format],
}

/// How the compiler lays out an `if` whose then-arm ends in a jump out of a loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JumpingArms {
    /// Like any other, with an else-arm even if that is empty.
    HaveElse,
    StandAlone,
}

impl Cycles {
    pub(in crate::compilers) const MESA_25_0: Self = Self {
        latencies: LATENCIES,
        export_latency: 16,
        results_await_memory: true,
        discounts_rare_preds: false,
        times_barriers: false,
        jumping_arms: JumpingArms::HaveElse,
        vmem_formats: &[Format::Mubuf, Format::Mtbuf, Format::Mimg, Format::Global, Format::Scratch],
    };
    pub(in crate::compilers) const MESA_26_1: Self = Self {
        results_await_memory: false,
        discounts_rare_preds: true,
        jumping_arms: JumpingArms::StandAlone,
        vmem_formats: &[Format::Mubuf, Format::Mtbuf, Format::Mimg, Format::Global, Format::Scratch, Format::Flat],
        ..Self::MESA_25_0
    };
    pub(in crate::compilers) const MESA_26_2: Self = Self { times_barriers: true, ..Self::MESA_26_1 };

    /// Whether a decision of this release can follow `rule`.
    pub fn has(&self, rule: CycleRule) -> bool {
        rule != CycleRule::Barrier || self.times_barriers
    }
}
