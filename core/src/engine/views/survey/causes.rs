//! Finds the decision behind a stall.

use rustc_hash::FxHashMap;

use super::obstacles;
use super::timed::Timed;
use crate::analysis::register_use::VGPR_LIMIT;
use crate::compilers::aco::checks::QueryRule;
use crate::compilers::aco::occupancy::Occupancy;
use crate::compilers::aco::stalls::{Kind, Stall};
use crate::compilers::parts::pre_ra::Constant;
use crate::engine::run::Stage;
use crate::explain::survey::{Blame, Remedy};
use crate::ir::{InstrId, Op};
use crate::limits::LARGEST_CONSTANT;
use crate::pass::Pass;
use crate::passes;
use crate::rules::WaitRule;
use crate::trace::pre_ra::{Event, Reason, Scan};
use crate::trace::{Gist, Step};
use crate::view::{Outcome, Position};

pub(super) struct Causes<'a> {
    timed: &'a Timed<'a>,
    events: &'a [Step<Event>],
    /// The steps at which the parts of each anchor's scans start.
    scans: FxHashMap<InstrId, Vec<usize>>,
}

#[derive(Clone, Copy)]
pub(super) struct Decision {
    pub position: Position,
    pub blame: Blame,
}

impl<'a> Causes<'a> {
    pub fn new(timed: &'a Timed<'a>) -> Self {
        let scheduler = timed.session.stage(Pass::PreRa);
        let events = scheduler.map_or(&[][..], |stage| stage.narrative.events::<Event>());
        let mut scans = FxHashMap::<_, Vec<_>>::default();
        for (step, Step { event, .. }) in events.iter().enumerate() {
            if let Event::Start { at, .. } = event {
                scans.entry(at.anchor).or_default().push(step);
            }
        }
        Self { timed, events, scans }
    }

    pub fn of(&self, stall: &Stall) -> Option<Decision> {
        match stall.kind {
            _ if self.timed.is_switched_away() => None,
            Kind::Memory(access) => self.of_wait(stall.instr, access),
            Kind::Arithmetic | Kind::Unit(_) => self.step_about(Pass::Ilp, stall.instr, Blame::Pick, |_| true),
            Kind::Mitigation(op) => {
                let inserts = |gist: &Gist| gist.outcome == Outcome::Changed;
                let of_waits = || self.step_about(Pass::Waits, stall.instr, Blame::Mitigation, inserts);
                let of_hazards = self.step_about(Pass::Hazards, stall.instr, Blame::Mitigation, inserts);
                of_hazards.or_else(|| (op != Op::V_NOP).then(of_waits)?)
            }
            Kind::Drain(_) | Kind::Barrier => None,
        }
    }

    /// A wait for a value is as long as the scheduler left it. Any other is the wait pass's doing.
    fn of_wait(&self, wait: InstrId, access: InstrId) -> Option<Decision> {
        let session = self.timed.session;
        let for_access = self.step_about(Pass::Waits, wait, Blame::Wait, |gist| gist.culprit == Some(access));
        let inserted =
            for_access.or_else(|| self.step_about(Pass::Waits, wait, Blame::Wait, |it| it.culprit.is_some()));
        let gist = inserted.and_then(|it| Some(session.stage(Pass::Waits)?.narrative.gist(it.position.step as usize)));
        let load = match gist {
            Some(gist) if gist.rule == WaitRule::Read.rule() => gist.culprit,
            Some(_) => None,
            None => (!self.timed.program[wait].is_bare_wait()).then_some(access),
        };
        let scan = || {
            let anchor = session.follow(self.timed.selection(load?)?, Pass::PreRa)?;
            self.of_scan(anchor, load?)
        };
        scan().or(inserted)
    }

    fn of_scan(&self, anchor: InstrId, load: InstrId) -> Option<Decision> {
        let goes_on = |(_, event): &(usize, &Event)| {
            !matches!(event, Event::Start { .. }) && event.progress().is_some_and(|at| at.anchor == anchor)
        };
        let part =
            |&start: &usize| (start + 1..).zip(self.events[start + 1..].iter().map(|it| &it.event)).take_while(goes_on);
        let (step, scans) = obstacles::judge(self.scans.get(&anchor)?.iter().flat_map(part))?;
        let blame = Blame::Scan { anchor, load, scans };
        Some(Decision { position: Position { pass: Pass::PreRa, step: step as u32 }, blame })
    }

    /// The last, since a later round over a loop may change what an earlier one did.
    fn step_about(&self, pass: Pass, id: InstrId, blame: Blame, fits: impl Fn(&Gist) -> bool) -> Option<Decision> {
        let (stage, instr) = (self.timed.session.stage(pass)?, self.timed.selection(id)?.instr);
        let decides =
            |gist: &Gist| gist.subject == Some(instr) && matches!(gist.outcome, Outcome::Changed | Outcome::Noted);
        let step = stage.gists().rposition(|gist| decides(&gist) && fits(&gist))?;
        Some(Decision { position: Position { pass, step: step as u32 }, blame })
    }

    /// The switch that lifts what stopped a scan, where there is one.
    pub fn remedy(&self, decision: Decision) -> Option<Remedy> {
        let stage = self.timed.session.stage(Pass::PreRa).filter(|_| decision.position.pass == Pass::PreRa)?;
        let (subject, steps) = (&self.timed.session.subject, self.events);
        let Event::Limits(limits) = &steps.first()?.event else { return None };
        let event = &steps[decision.position.step as usize].event;
        let value = |constant: Constant| constant.of(&subject.model.pre_ra, &subject.target).at(limits.scaled_waves);
        let raised = |constant, to: u32| (to <= LARGEST_CONSTANT).then_some(Remedy::Constant(constant, to));
        let doubled = |constant| raised(constant, (2 * value(constant)).max(8));
        let is_direct = |anchor: InstrId| stage.input[anchor].is_lds_direct();
        let at = event.progress()?;
        match (event.reason()?, at.scan) {
            (Reason::Pressure { vector: true, after, .. }, _) => self.more_registers(stage, after, limits),
            (Reason::BarrierStops(_), _) => Some(Remedy::SkipBarriers),
            (Reason::Hazard(hazard), _) => matches!(hazard.rule, QueryRule::PopsWaitUp | QueryRule::PopsDoneDown)
                .then_some(Remedy::NoInterlockRules),
            (Reason::Budget, Scan::Smem) => doubled(Constant::SmemMoves),
            (Reason::Budget, Scan::Vmem) => doubled(Constant::VmemMoves),
            (Reason::Budget, Scan::Lds) if is_direct(at.anchor) => doubled(Constant::LdsDirectMoves),
            (Reason::Budget, Scan::Lds) => doubled(Constant::LdsMoves),
            (Reason::Window { .. }, Scan::Smem) => doubled(Constant::SmemWindow),
            (Reason::Window { .. }, Scan::Vmem) => doubled(Constant::VmemWindow),
            (Reason::Window { .. }, Scan::Lds) => doubled(Constant::LdsWindow),
            (Reason::ClauseFar { distance, .. }, _) => raised(Constant::VmemClauseWindow, distance + 1),
            (Reason::VmemDownLoad { is_mate: true }, _) => doubled(Constant::VmemClauseWindow),
            (Reason::SmemDownVmem { distance: Some(far) }, _) => raised(Constant::SmemVmemDelay, far + 1),
            _ => None,
        }
    }

    /// The most waves with which a move may need so many VGPRs.
    fn more_registers(&self, stage: &Stage, needed: u32, plan: &Occupancy) -> Option<Remedy> {
        let subject = &self.timed.session.subject;
        if subject.model.pre_ra.vgpr_limit.is_some() || subject.model.pre_ra.waves.is_some() {
            return Some(Remedy::VgprLimit(needed)).filter(|_| needed <= VGPR_LIMIT);
        }
        let allows = |&waves: &u32| {
            let mut model = subject.model.clone();
            model.pre_ra.target_waves = Some(waves);
            passes::pre_ra::limits(&stage.input, plan.vgprs, &subject.target, &model).vgpr_limit >= needed
        };
        (1..plan.planned_waves).rev().find(allows).map(Remedy::Waves)
    }
}
