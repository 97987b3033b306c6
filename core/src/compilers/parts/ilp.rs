//! The ILP scheduler of each release.

use serde::Serialize;

use super::lowering::Lowering;
use super::timings::LATENCIES;
use crate::compilers::aco::timing::{Latencies, LatencyRow};
use crate::rules::IlpRule;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Ilp {
    pub latencies: Latencies,
    /// Whose figure each `LatencyRow` holds. Only explanations read this.
    #[serde(skip)]
    pub sources: [Source; LatencyRow::COUNT],
    /// Whether a register stays busy with a slow result after a quick one has overwritten it.
    pub keeps_slower_result: bool,
    /// Whether GFX12's barriers reach the scheduler as `p_barrier_signal` and `p_barrier_wait`.
    pub sees_barrier_halves: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Release,
    Legacy,
    User,
}

impl Ilp {
    pub(in crate::compilers) const MESA_25_0: Self = Self {
        latencies: LATENCIES,
        sources: [Source::Release; LatencyRow::COUNT],
        keeps_slower_result: false,
        sees_barrier_halves: false,
    };
    pub(in crate::compilers) const MESA_26_1: Self = Self { keeps_slower_result: true, ..Self::MESA_25_0 };
    pub(in crate::compilers) const MESA_26_2: Self = Self { sees_barrier_halves: true, ..Self::MESA_26_1 };

    /// Whether a decision of this release can follow `rule`.
    pub fn has(&self, rule: IlpRule, lowering: Lowering) -> bool {
        rule != IlpRule::UndoWqm || lowering.switches_wqm
    }
}
