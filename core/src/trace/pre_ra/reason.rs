//! Why a candidate of `pre-ra` stays where it is.

use serde::Serialize;

use crate::compilers::aco::checks::{MoveCheck, QueryRule};
use crate::ir::{InstrId, Storage, Temp};
use crate::rules::{PreRaRule, Rule};

/// A refusal by the hazard query.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Hazard {
    pub rule: QueryRule,
    /// The nearest instruction with which the rule fires. Some rules look at the candidate alone.
    pub culprit: Option<InstrId>,
    pub storage: Storage,
}

/// Why a candidate stays where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
pub enum Reason {
    /// The scan has found as much work as it wants.
    Budget,
    /// The candidate is further from the anchor than the scan looks.
    Window { reach: u32 },
    /// The scan has met the edge of the code that is scheduled.
    Boundary,
    /// The candidate is not understood, or not in SSA form.
    Unknown,
    /// The candidate is pinned, and the model lets nothing cross such a one.
    Pinned,
    /// The earlier SMEM `load` has `cover` instructions left before its first user, which was at position `until`.
    /// That is `stall` fewer than it should have.
    StallGuard { load: InstrId, until: u32, stall: i16, cover: u16 },
    /// The hazard query refuses.
    Hazard(Hazard),
    /// It refuses by a barrier rule, and the model has those end the scan.
    BarrierStops(Hazard),
    /// One of the two defines `temp`, and the other reads it.
    Ssa { temp: Temp, culprit: InstrId },
    /// Both read `temp`, and the move would change which is its last reader.
    Rar { temp: Temp, culprit: InstrId },
    /// Both read `temp`, which is enough for an SMEM scan to refuse.
    RarStrict { temp: Temp, culprit: InstrId },
    /// `culprit` is where the limit would be exceeded, which may be at the candidate itself.
    Pressure { culprit: InstrId, vector: bool, before: u32, after: u32, limit: u16 },
    /// `distance` is how far it would move, if that was too far. Otherwise the anchor is a buffer load.
    SmemDownVmem { distance: Option<u32> },
    /// It may fetch a descriptor, and the anchor is only a scalar buffer load.
    SmemDownDescriptor,
    /// An SMEM scan puts off no LDS access.
    SmemDownLds,
    /// The first user of a scalar load is vector memory.
    SmemUpVmemUser { temp: Temp },
    /// As `Ssa`, for vector memory in an SMEM scan.
    SmemUpVmemDependent { temp: Temp, culprit: InstrId },
    /// It is a vector load that does not join the clause. A mate was too far up.
    VmemDownLoad { is_mate: bool },
    /// `since` is the candidate that met the register limit.
    Tight { since: InstrId },
    /// It ends a `run` of mates that is much longer than the anchor's `clause`.
    BiggerClause { run: u32, clause: u32 },
    /// It is the nearest mate, but lies `distance` positions above the anchor, which is `reach` or more.
    ClauseFar { distance: u32, reach: u32 },
    /// The anchor has its clause, and the scan looks for no second one.
    ClauseDone,
    /// As `Ssa`, for another `member` of the candidate's clause.
    MemberSsa { member: InstrId, temp: Temp, culprit: InstrId },
    /// The candidate's clause would become the last reader of both `temp` and `other`. `culprit` is that of `temp`.
    TwoKills { temp: Temp, other: Temp, culprit: InstrId },
    /// It reads the result of another vector load that the scan has passed.
    OtherLoad { temp: Temp, culprit: InstrId },
    /// An LDS scan has met a slower access.
    LdsStopMemory,
    /// An LDS scan puts off no other LDS access.
    LdsDownLds,
    /// The scan for a position export has met a memory access.
    PosStopMemory,
    /// It lies between two stores, and will become about `cost` hardware instructions.
    StoreGap { cost: u32 },
    /// A store scan has met vector memory that is no mate.
    StoreStopMemory,
    /// The scan for one half of a barrier has met the other kind.
    OtherHalf,
}

impl Reason {
    pub(super) fn rule(self) -> &'static Rule {
        let rule = match self {
            Self::Budget => PreRaRule::StopBudget,
            Self::Window { .. } => PreRaRule::StopWindow,
            Self::Boundary => PreRaRule::StopBoundary,
            Self::Unknown => PreRaRule::StopUnknown,
            Self::Pinned => PreRaRule::StopPinned,
            Self::ClauseFar { .. } => PreRaRule::VmemClauseFar,
            Self::ClauseDone | Self::MemberSsa { .. } => PreRaRule::ClauseRun,
            Self::StoreStopMemory => PreRaRule::StoreStopMemory,
            Self::OtherHalf => PreRaRule::BarrierHalves,
            Self::StallGuard { .. } => PreRaRule::SmemStallGuard,
            Self::Hazard(hazard) => return hazard.rule.rule(),
            Self::BarrierStops(_) => PreRaRule::BarrierStopsScan,
            Self::Ssa { .. } => PreRaRule::MoveSsa,
            Self::Rar { .. } | Self::TwoKills { .. } => PreRaRule::MoveRar,
            Self::RarStrict { .. } => PreRaRule::MoveRarStrict,
            Self::Pressure { .. } => PreRaRule::MovePressure,
            Self::SmemDownVmem { .. } => PreRaRule::SmemDownVmem,
            Self::SmemDownDescriptor => PreRaRule::SmemDownDescriptor,
            Self::SmemDownLds => PreRaRule::SmemDownLds,
            Self::SmemUpVmemUser { .. } => PreRaRule::SmemUpVmemUser,
            Self::SmemUpVmemDependent { .. } => PreRaRule::SmemUpVmemDependent,
            Self::VmemDownLoad { .. } => PreRaRule::VmemDownLoad,
            Self::Tight { .. } => PreRaRule::VmemTightSkip,
            Self::BiggerClause { .. } => PreRaRule::VmemTightBiggerClause,
            Self::OtherLoad { .. } => PreRaRule::VmemUpOtherLoads,
            Self::LdsStopMemory => PreRaRule::LdsStopMemory,
            Self::LdsDownLds => PreRaRule::LdsDownLds,
            Self::PosStopMemory => PreRaRule::PosStopMemory,
            Self::StoreGap { .. } => PreRaRule::StoreGap,
        };
        rule.rule()
    }

    /// The move check that failed, if one did.
    pub fn move_check(self) -> Option<MoveCheck> {
        match self {
            Self::Ssa { .. } | Self::SmemUpVmemDependent { .. } | Self::OtherLoad { .. } => Some(MoveCheck::MoveSsa),
            Self::MemberSsa { .. } => Some(MoveCheck::MoveSsa),
            Self::Rar { .. } | Self::TwoKills { .. } => Some(MoveCheck::MoveRar),
            Self::RarStrict { .. } => Some(MoveCheck::MoveRarStrict),
            Self::Pressure { .. } => Some(MoveCheck::MovePressure),
            _ => None,
        }
    }

    /// Whether the candidate got as far as the hazard query.
    pub fn follows_query(self) -> bool {
        let is_own_rule = matches!(self, Self::SmemDownLds | Self::VmemDownLoad { .. } | Self::Tight { .. });
        is_own_rule || self.hazard().is_some() || self.move_check().is_some()
    }

    pub fn culprit(self) -> Option<InstrId> {
        match self {
            Self::Hazard(hazard) | Self::BarrierStops(hazard) => hazard.culprit,
            Self::StallGuard { load: culprit, .. }
            | Self::Tight { since: culprit }
            | Self::Ssa { culprit, .. }
            | Self::MemberSsa { culprit, .. }
            | Self::Rar { culprit, .. }
            | Self::TwoKills { culprit, .. }
            | Self::RarStrict { culprit, .. }
            | Self::Pressure { culprit, .. }
            | Self::SmemUpVmemDependent { culprit, .. }
            | Self::OtherLoad { culprit, .. } => Some(culprit),
            _ => None,
        }
    }

    pub fn hazard(self) -> Option<Hazard> {
        match self {
            Self::Hazard(hazard) | Self::BarrierStops(hazard) => Some(hazard),
            _ => None,
        }
    }
}
