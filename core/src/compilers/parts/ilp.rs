//! The ILP scheduler of each release.

use serde::Serialize;

use super::timings::LATENCIES;
use crate::compilers::aco::timing::{Latencies, LatencyRow};
use crate::rules::IlpRule;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Ilp {
    pub latencies: Latencies,
    /// Whose figure each `LatencyRow` holds. Only explanations read this.
    #[serde(skip)]
    pub sources: [Source; LatencyRow::COUNT],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Release,
    Legacy,
    User,
}

impl Ilp {
    pub(in crate::compilers) const MESA_25_0: Self =
        Self { latencies: LATENCIES, sources: [Source::Release; LatencyRow::COUNT] };
    pub(in crate::compilers) const MESA_26_1: Self = Self::MESA_25_0;
    pub(in crate::compilers) const MESA_26_2: Self = Self::MESA_26_1;

    /// Whether a decision of this release can follow `rule`.
    pub fn has(&self, _rule: IlpRule) -> bool {
        true
    }
}
