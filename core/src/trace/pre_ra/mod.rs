//! The events of `pre-ra`.

mod reason;

use serde::Serialize;

pub use self::reason::{Hazard, Reason};
use super::{Decision, Gist, Outcome, ScanEdge};
use crate::analysis::liveness::Demand;
use crate::compilers::aco::checks::{MoveCheck, Verdict};
use crate::compilers::aco::hazard_query::Direction;
use crate::compilers::aco::occupancy::Occupancy;
use crate::ir::{InstrId, Storage, Temp};
use crate::rules::PreRaRule;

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
    /// An instruction of a kind that can be an anchor gets no scan.
    NoScan {
        anchor: InstrId,
        #[serde(flatten)]
        reason: Exemption,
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
        /// If other mates came with it, or a last reader changed.
        #[serde(skip_serializing_if = "Option::is_none")]
        clause: Option<Box<ClauseMove>>,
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
    Signal,
    Wait,
}

impl Scan {
    #[inline]
    pub fn applies(self, check: MoveCheck) -> bool {
        check != MoveCheck::MoveRarStrict || self == Self::Smem
    }

    /// Whether it has a downward part and then an upward one, as opposed to only one of them.
    pub fn has_both_parts(self) -> bool {
        matches!(self, Self::Smem | Self::Vmem | Self::Lds)
    }
}

/// Why there is no scan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
pub enum Exemption {
    /// The store before it was met `distance` positions further up, which is more than `reach`.
    LoneStore { previous: InstrId, distance: u32, reach: u32 },
    /// The signal has to wait for earlier accesses to `storage` before it can release them.
    SignalNeedsWait { storage: Storage },
}

#[derive(Clone, Debug, Serialize)]
pub struct ClauseMove {
    /// The mates from directly above the candidate, in their order.
    pub others: Vec<InstrId>,
    pub kill: Option<TakenKill>,
}

/// The last reader of `temp` was `from`, and is now the member `by`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct TakenKill {
    pub temp: Temp,
    pub from: InstrId,
    pub by: InstrId,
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

impl Event {
    pub fn progress(&self) -> Option<Progress> {
        match *self {
            Self::Limits(_) | Self::TooMuchLive | Self::NoScan { .. } => None,
            Self::Start { at, .. }
            | Self::PassedOver { at, .. }
            | Self::FirstUser { at, .. }
            | Self::Moved { at, .. }
            | Self::Skipped { at, .. }
            | Self::Stopped { at, .. } => Some(at),
        }
    }

    /// Whether a wait's scan ends at a refusal that it would have skipped, were the candidate not a load.
    pub fn stops_for_load(&self) -> bool {
        match *self {
            Self::Stopped { at, .. } if at.scan != Scan::Wait => false,
            Self::Stopped { reason: Reason::Hazard(hazard), .. } => hazard.rule.verdict() != Verdict::Immovable,
            Self::Stopped { reason, .. } => reason.move_check().is_some(),
            _ => false,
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
    fn scan_edge(&self) -> Option<ScanEdge> {
        let is_part = |at: Progress, direction| !at.scan.has_both_parts() || at.direction == direction;
        match *self {
            Self::Start { at, .. } if is_part(at, Direction::Down) => Some(ScanEdge::First),
            Self::Stopped { at, .. } if is_part(at, Direction::Up) => Some(ScanEdge::Last),
            _ => None,
        }
    }

    fn gist(&self) -> Gist {
        use {Outcome::*, PreRaRule::*};
        let gist = match *self {
            Self::Limits(_) => Noted.by(RegisterLimit.rule()),
            Self::TooMuchLive => Stopped.by(TooMuchLive.rule()),
            Self::NoScan { anchor, reason: Exemption::LoneStore { previous, .. } } => {
                return Noted.by(StoreNear.rule()).about(anchor).due_to(previous);
            }
            Self::NoScan { anchor, .. } => Noted.by(SignalNeedsWait.rule()).about(anchor),
            Self::Start { at, .. } => {
                let rule = match at.scan {
                    Scan::Smem => ScanSmem,
                    Scan::Vmem => ScanVmem,
                    Scan::Lds => ScanLds,
                    Scan::PositionExport => ScanPosition,
                    Scan::Stores => ScanStores,
                    Scan::Signal => ScanSignal,
                    Scan::Wait => ScanWait,
                };
                Started.by(rule.rule()).about(at.anchor)
            }
            Self::FirstUser { at, candidate, producer, .. } if producer != at.anchor => {
                Noted.by(VmemUpOtherLoads.rule()).about(candidate)
            }
            Self::PassedOver { candidate, .. } | Self::FirstUser { candidate, .. } => {
                Noted.by(UpSearch.rule()).about(candidate)
            }
            Self::Moved { candidate, clause: Some(ref clause), .. } => {
                Changed.by(if clause.kill.is_some() { ClauseTakesKill } else { ClauseRun }.rule()).about(candidate)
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
            Self::Stopped { candidate, .. } if self.stops_for_load() => {
                Stopped.by(WaitStopLoad.rule()).about(candidate)
            }
            Self::Stopped { at, candidate, reason } => Stopped.by(reason.rule()).about(candidate.unwrap_or(at.anchor)),
        };
        gist.due_to(self.reason().and_then(|reason| reason.culprit())).serving(self.progress().map(|at| at.anchor))
    }
}
