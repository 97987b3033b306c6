//! What the scans share: reach, budget, the stops before each candidate, and how a refusal is taken.

use super::facts::Kind;
use super::scheduler::{Move, Scheduler};
use crate::compilers::aco::checks::Verdict;
use crate::compilers::aco::hazard_query::Direction;
use crate::compilers::parts::pre_ra::ScanLimits;
use crate::ir::InstrId;
use crate::target::HardwareStage;
use crate::trace::pre_ra::{Event, Hazard, Progress, Reason, Scan};

/// ACO has no reach for stores. This one is far beyond real code, and keeps the work linear on any input.
const STORE_REACH: u32 = 4096;

/// One scan, with its limits. Both of its parts draw on the same budget.
pub struct Plan {
    pub scan: Scan,
    pub anchor: InstrId,
    /// Where the anchor was when the scan began.
    pub origin: usize,
    reach: u32,
    budget: Option<u32>,
    pub spent: u32,
}

/// What becomes of a candidate that does not move.
pub enum Refusal {
    Skip(Reason),
    Stop(Reason),
}

pub type Choice = Result<Move, Refusal>;

impl Plan {
    pub fn new(scheduler: &Scheduler, scan: Scan, origin: usize) -> Self {
        let anchor = scheduler.order()[origin];
        let (figures, waves) = (&scheduler.model.pre_ra, scheduler.waves);
        let within = |limits: ScanLimits| (limits.reach.at(waves), Some(limits.budget.at(waves)));
        let is_ngg = scheduler.target.stage.hardware == HardwareStage::NextGenGeometry;
        let (reach, budget) = match scan {
            Scan::Smem => within(figures.smem),
            Scan::Vmem => within(figures.vmem),
            Scan::Lds if scheduler.facts(anchor).kind == Kind::LdsDirect => {
                within(ScanLimits { budget: figures.lds_direct_budget, ..figures.lds })
            }
            Scan::Lds => within(figures.lds),
            Scan::PositionExport if is_ngg => (figures.ngg_position_reach.at(waves), None),
            Scan::PositionExport => (figures.position_reach.at(waves), None),
            Scan::Stores => (STORE_REACH, Some(figures.store_budget.at(waves))),
            Scan::Signal | Scan::Wait => (figures.barrier_reach.at(waves), None),
        };
        Self { scan, anchor, origin, reach, budget, spent: 0 }
    }

    #[inline]
    pub fn progress(&self, scheduler: &Scheduler, direction: Direction, for_clause: bool) -> Progress {
        let anchor_demand = scheduler.facts(self.anchor).demand;
        Progress { scan: self.scan, direction, anchor: self.anchor, spent: self.spent, anchor_demand, for_clause }
    }

    pub fn start(&self, scheduler: &mut Scheduler, direction: Direction) {
        let at = self.progress(scheduler, direction, false);
        let reach = (self.scan != Scan::Stores).then_some(self.reach);
        scheduler.record(|| Event::Start { at, reach, budget: self.budget });
    }

    /// The candidate at `position`, unless the part has to stop before looking at it.
    #[inline]
    pub fn admit(&self, scheduler: &Scheduler, position: Option<usize>) -> Result<InstrId, Reason> {
        if self.budget.is_some_and(|budget| self.spent >= budget) {
            return Err(Reason::Budget);
        }
        let position = position.filter(|&position| position < scheduler.order().len()).ok_or(Reason::Boundary)?;
        if position.abs_diff(self.origin) > self.reach as usize {
            return Err(Reason::Window { reach: self.reach });
        }
        let candidate = scheduler.order()[position];
        match scheduler.facts(candidate).kind {
            Kind::LogicalStart if position < self.origin || self.scan == Scan::Wait => Err(Reason::Boundary),
            Kind::LogicalEnd if position > self.origin => Err(Reason::Boundary),
            Kind::ControlFlow => Err(Reason::Boundary),
            Kind::Unknown => Err(Reason::Unknown),
            Kind::Pinned => Err(Reason::Pinned),
            Kind::BarrierSignal if self.scan == Scan::Wait => Err(Reason::OtherHalf),
            Kind::BarrierWait if self.scan == Scan::Signal => Err(Reason::OtherHalf),
            _ => Ok(candidate),
        }
    }

    /// Whether a refusal by the hazard query ends this part of the scan.
    pub fn refusal(&self, scheduler: &Scheduler, direction: Direction, for_clause: bool, hazard: Hazard) -> Refusal {
        let stops = match (hazard.rule.verdict(), self.scan, direction) {
            _ if for_clause => true,
            (Verdict::Immovable, ..) | (_, Scan::Lds | Scan::Signal, Direction::Down) => true,
            (Verdict::AliasMem, Scan::Smem, _) | (Verdict::AliasMem, Scan::Vmem, Direction::Down) => true,
            (Verdict::Barrier, ..) if scheduler.model.pre_ra.barriers_stop_scans => {
                return Refusal::Stop(Reason::BarrierStops(hazard));
            }
            _ => false,
        };
        if stops { Refusal::Stop(Reason::Hazard(hazard)) } else { Refusal::Skip(Reason::Hazard(hazard)) }
    }
}

/// Keeps later scans from taking away the work that covers the last SMEM load.
pub struct StallGuard {
    load: InstrId,
    /// The position of its first user when its scan ended. Like ACO, we do not update this when that instruction moves.
    until: usize,
    cover: i16,
    wanted: i16,
}

impl StallGuard {
    pub fn new(scheduler: &Scheduler, plan: &Plan, until: usize) -> Self {
        let wanted = scheduler.model.pre_ra.smem_cover.signed(scheduler.waves) as i16;
        Self { load: plan.anchor, until, cover: plan.spent as i16, wanted }
    }

    pub fn objection(&self, origin: usize) -> Option<Reason> {
        let stall = self.wanted.saturating_sub(self.cover);
        let (until, cover) = (self.until as u32, self.cover.max(0).cast_unsigned());
        (origin <= self.until && stall >= 0).then_some(Reason::StallGuard { load: self.load, until, stall, cover })
    }

    pub fn note_move_from(&mut self, position: usize) {
        self.cover = self.cover.saturating_sub(i16::from(position < self.until));
    }
}
