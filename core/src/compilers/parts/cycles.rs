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
    /// What the statistics count as VMEM.
    #[serde(skip)]
    pub vmem_formats: &'static [Format],
}

impl Cycles {
    pub(in crate::compilers) const MESA_25_0: Self = Self {
        latencies: LATENCIES,
        export_latency: 16,
        vmem_formats: &[Format::Mubuf, Format::Mtbuf, Format::Mimg, Format::Global, Format::Scratch],
    };
    pub(in crate::compilers) const MESA_26_1: Self = Self::MESA_25_0;
    pub(in crate::compilers) const MESA_26_2: Self = Self::MESA_26_1;

    /// Whether a decision of this release can follow `rule`.
    pub fn has(&self, _rule: CycleRule) -> bool {
        true
    }
}
