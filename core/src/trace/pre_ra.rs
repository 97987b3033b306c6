//! The events of `pre-ra`.

use serde::Serialize;

use super::{Decision, Gist, Outcome};
use crate::analysis::liveness::Demand;
use crate::compilers::aco::checks::{MoveCheck, QueryRule};
use crate::compilers::aco::hazard_query::Direction;
use crate::compilers::aco::occupancy::Occupancy;
use crate::ir::{InstrId, Storage, Temp};
use crate::rules::{PreRaRule, Rule};

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Event {
    /// The first event of a trace.
    Limits(Box<Occupancy>),
    /// The only event of a program whose liveness could not be worked out.
    TooMuchLive,
    /// One part of a scan begins.
    Start {
        #[serde(flatten)]
        at: Progress,
        reach: Option<u32>,
        budget: Option<u32>,
    },
    /// An upward scan has not met the first user yet.
    PassedOver {
        #[serde(flatten)]
        at: Progress,
        candidate: InstrId,
    },
    FirstUser {
        #[serde(flatten)]
        at: Progress,
        candidate: InstrId,
        temp: Temp,
        /// The anchor, or in a VMEM scan perhaps another load.
        producer: InstrId,
    },
    Moved {
        #[serde(flatten)]
        at: Progress,
        candidate: InstrId,
        /// What it now stands next to: the anchor, the clause's former top or the first user.
        beside: InstrId,
        crossed: u32,
        /// The highest demand of the candidate and what it crossed, afterwards.
        peak: Demand,
        /// With `pops-rules=off`, what would otherwise have refused the move.
        ignored: Option<Box<Hazard>>,
    },
    Skipped {
        #[serde(flatten)]
        at: Progress,
        candidate: InstrId,
        #[serde(flatten)]
        reason: Reason,
    },
    Stopped {
        #[serde(flatten)]
        at: Progress,
        /// There is none at an end of the block.
        candidate: Option<InstrId>,
        #[serde(flatten)]
        reason: Reason,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scan {
    Smem,
    Vmem,
    Lds,
    PositionExport,
    Stores,
}

impl Scan {
    #[inline]
    pub fn applies(self, check: MoveCheck) -> bool {
        check != MoveCheck::MoveRarStrict || self == Self::Smem
    }
}

/// Where a scan stands once the step is over.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Progress {
    pub scan: Scan,
    pub direction: Direction,
    pub anchor: InstrId,
    /// How much of the budget is used.
    pub spent: u32,
    pub anchor_demand: Demand,
    /// Whether the candidate is tried as a member of the anchor's clause.
    pub for_clause: bool,
}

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
}

impl Reason {
    fn rule(self) -> &'static Rule {
        let rule = match self {
            Self::Budget => PreRaRule::StopBudget,
            Self::Window { .. } => PreRaRule::StopWindow,
            Self::Boundary => PreRaRule::StopBoundary,
            Self::Unknown => PreRaRule::StopUnknown,
            Self::StallGuard { .. } => PreRaRule::SmemStallGuard,
            Self::Hazard(hazard) => return hazard.rule.rule(),
            Self::BarrierStops(_) => PreRaRule::BarrierStopsScan,
            Self::Ssa { .. } => PreRaRule::MoveSsa,
            Self::Rar { .. } => PreRaRule::MoveRar,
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
            Self::Rar { .. } => Some(MoveCheck::MoveRar),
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
            | Self::Rar { culprit, .. }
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

impl Event {
    pub fn progress(&self) -> Option<Progress> {
        match *self {
            Self::Limits(_) | Self::TooMuchLive => None,
            Self::Start { at, .. }
            | Self::PassedOver { at, .. }
            | Self::FirstUser { at, .. }
            | Self::Moved { at, .. }
            | Self::Skipped { at, .. }
            | Self::Stopped { at, .. } => Some(at),
        }
    }

    pub fn reason(&self) -> Option<Reason> {
        match *self {
            Self::Skipped { reason, .. } | Self::Stopped { reason, .. } => Some(reason),
            _ => None,
        }
    }
}

impl Decision for Event {
    fn gist(&self) -> Gist {
        use {Outcome::*, PreRaRule::*};
        let gist = match *self {
            Self::Limits(_) => Noted.by(RegisterLimit.rule()),
            Self::TooMuchLive => Stopped.by(TooMuchLive.rule()),
            Self::Start { at, .. } => {
                let rule = match at.scan {
                    Scan::Smem => ScanSmem,
                    Scan::Vmem => ScanVmem,
                    Scan::Lds => ScanLds,
                    Scan::PositionExport => ScanPosition,
                    Scan::Stores => ScanStores,
                };
                Started.by(rule.rule()).about(at.anchor)
            }
            Self::FirstUser { at, candidate, producer, .. } if producer != at.anchor => {
                Noted.by(VmemUpOtherLoads.rule()).about(candidate)
            }
            Self::PassedOver { candidate, .. } | Self::FirstUser { candidate, .. } => {
                Noted.by(UpSearch.rule()).about(candidate)
            }
            Self::Moved { at, candidate, crossed, .. } => {
                let rule = match at.direction {
                    _ if at.scan == Scan::Stores => StoreClause,
                    _ if at.for_clause => VmemClause,
                    Direction::Down => MovedDown,
                    Direction::Up => MovedUp,
                };
                Outcome::changed_if(crossed > 0).by(rule.rule()).about(candidate)
            }
            Self::Skipped { candidate, reason: gap @ Reason::StoreGap { .. }, .. } => {
                Noted.by(gap.rule()).about(candidate)
            }
            Self::Skipped { candidate, reason, .. } => Refused.by(reason.rule()).about(candidate),
            Self::Stopped { at, candidate, reason } => Stopped.by(reason.rule()).about(candidate.unwrap_or(at.anchor)),
        };
        gist.due_to(self.reason().and_then(|reason| reason.culprit())).serving(self.progress().map(|at| at.anchor))
    }
}
