//! The checks that a move of the pre-RA scheduler must pass. The pass and its checklists both go through these lists.

use crate::compilers::subset::rule_subset;

rule_subset! {
    /// The rules of the hazard query, in the order in which they are tried.
    QueryRule of PreRaRule:
    DiscardDown, PopsWaitUp, PopsDoneDown, ExecWrite, ExecUse, Export, Pinned,
    AcquireAfterSync, AcquireThenBarrier, AcquireThenAccess, ReleaseBeforeSync, BarrierThenRelease, AccessThenRelease,
    BarrierBarrier, ControlThenAccess, AliasLds, AliasMem, Spill, Sendmsg, BarrierHalves
}

rule_subset! {
    /// The checks on values and registers that follow the query, in the order in which they are tried.
    MoveCheck of PreRaRule: MoveSsa, MoveRar, MoveRarStrict, MovePressure
}

/// The kinds of refusal by the query that a scan tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The candidate is pinned, or the exec mask changes.
    Immovable,
    Barrier,
    AliasMem,
    Order,
}

impl QueryRule {
    pub fn verdict(self) -> Verdict {
        use QueryRule::*;
        match self {
            DiscardDown | PopsWaitUp | PopsDoneDown | ExecWrite | ExecUse | Pinned => Verdict::Immovable,
            AcquireAfterSync | AcquireThenBarrier | AcquireThenAccess | BarrierBarrier => Verdict::Barrier,
            ReleaseBeforeSync | BarrierThenRelease | AccessThenRelease | ControlThenAccess => Verdict::Barrier,
            BarrierHalves => Verdict::Barrier,
            AliasMem => Verdict::AliasMem,
            Export | AliasLds | Spill | Sendmsg => Verdict::Order,
        }
    }
}
