//! The part of a scan that a step belongs to, pieced together from the steps before it.

use crate::compilers::aco::checks::{QueryRule, Verdict};
use crate::compilers::aco::hazard_query::Direction;
use crate::compilers::aco::occupancy::Occupancy;
use crate::explain::{Scene, count, prose, rule_link};
use crate::ir::InstrId;
use crate::rules::PreRaRule;
use crate::trace::Step;
use crate::trace::pre_ra::{ClauseMove, Event, Hazard, Progress, Reason, Scan};
use crate::view::{Evidence, Prose, Role};

/// The lists are as they were before the step, each with its latest entry first.
pub struct Part<'a> {
    pub at: Progress,
    pub occupancy: Option<&'a Occupancy>,
    pub reach: Option<u32>,
    pub budget: Option<u32>,
    first_user: Option<InstrId>,
    skipped: Vec<InstrId>,
    passed_over: Vec<InstrId>,
    /// These two span both parts of the scan.
    clause: Vec<InstrId>,
    moved: Vec<(InstrId, Direction)>,
    /// How many steps ago a barrier rule first refused a candidate.
    first_barrier: Option<usize>,
}

impl<'a> Part<'a> {
    pub fn of(event: &Event, at: Progress, earlier: &'a [Step<Event>]) -> Self {
        let occupancy = earlier.first().and_then(|step| match &step.event {
            Event::Limits(occupancy) => Some(&**occupancy),
            _ => None,
        });
        let (skipped, passed_over, clause, moved) = Default::default();
        let (reach, budget, first_user, first_barrier) = Default::default();
        let mut part =
            Self { at, occupancy, reach, budget, first_user, skipped, passed_over, clause, moved, first_barrier };
        if let Event::Start { reach, budget, .. } = *event {
            (part.reach, part.budget) = (reach, budget);
        }
        // A wait can be the anchor of one scan after another.
        let begins_scan = |event: &Event| at.scan == Scan::Wait && matches!(event, Event::Start { .. });
        for (step, ago) in earlier.iter().rev().zip(1..).take_while(|_| !begins_scan(event)) {
            let Some(then) = step.event.progress().filter(|then| then.anchor == at.anchor) else { break };
            let this_part = then.direction == at.direction;
            match step.event {
                Event::Start { reach, budget, .. } => (part.reach, part.budget) = (reach, budget),
                Event::Moved { candidate, ref clause, .. } if then.for_clause => {
                    part.clause.extend(clause.iter().flat_map(|clause| &clause.others).chain([&candidate]));
                }
                Event::Moved { candidate, .. } => part.moved.push((candidate, then.direction)),
                Event::PassedOver { candidate, .. } => part.passed_over.push(candidate),
                Event::FirstUser { candidate, .. } => part.first_user = Some(candidate),
                Event::Skipped { candidate, reason, .. } if this_part => {
                    part.skipped.push(candidate);
                    part.first_barrier = if is_barrier(reason) { Some(ago) } else { part.first_barrier };
                }
                _ => {}
            }
            if begins_scan(&step.event) {
                break;
            }
        }
        part
    }

    /// What the candidate has to cross.
    pub fn group(&self) -> Vec<InstrId> {
        let mut group = self.skipped.clone();
        match self.at.direction {
            Direction::Up if self.at.scan == Scan::Wait => group.push(self.at.anchor),
            Direction::Up => group.extend(self.first_user),
            Direction::Down if self.at.for_clause => {}
            Direction::Down => group.extend(self.clause.iter().chain([&self.at.anchor])),
        }
        group
    }

    /// The marks and arcs in the listing.
    pub fn roles(&self, event: &Event, scene: &Scene) -> Evidence {
        let mut evidence = Evidence::default();
        self.mark_step(event, scene, &mut evidence);
        evidence.mark(self.at.anchor, Role::Current, purpose(self.at.scan));
        let mut mark_all = |ids: &[InstrId], role, label| ids.iter().for_each(|&id| evidence.mark(id, role, label));
        mark_all(self.first_user.as_slice(), Role::Current, "first user");
        mark_all(&self.clause, Role::Changed, "in the clause");
        mark_all(&self.skipped, Role::Context, "skipped");
        mark_all(&self.passed_over, Role::Context, "passed over");
        for &(id, direction) in &self.moved {
            evidence.mark(id, Role::Changed, if direction == Direction::Down { "moved down" } else { "moved up" });
        }
        evidence
    }

    fn mark_step(&self, event: &Event, scene: &Scene, evidence: &mut Evidence) {
        let temp_label = |temp| format!("%{}", scene.program.temp_name(temp));
        // An arc points down the listing as it was before the step.
        let in_order = |candidate, other| match self.at.direction {
            Direction::Down => (candidate, other),
            Direction::Up => (other, candidate),
        };
        match *event {
            Event::PassedOver { candidate, .. } => evidence.mark(candidate, Role::Candidate, "independent"),
            Event::FirstUser { candidate, temp, producer, .. } => {
                evidence.mark(candidate, Role::Candidate, "first user");
                evidence.link(producer, candidate, temp_label(temp));
            }
            Event::Moved { candidate, ref ignored, ref clause, .. } => {
                let label = if self.at.for_clause { "joins the clause" } else { "just moved" };
                evidence.mark(candidate, Role::Candidate, label);
                if let Some(ClauseMove { others, kill }) = clause.as_deref() {
                    others.iter().for_each(|&other| evidence.mark(other, Role::Candidate, "comes along"));
                    if let Some(kill) = kill {
                        evidence.mark(kill.from, Role::Context, "was the last reader");
                        evidence.link(kill.from, kill.by, temp_label(kill.temp));
                    }
                }
                if let Some(Hazard { culprit: Some(culprit), storage, .. }) = ignored.as_deref() {
                    evidence.mark(*culprit, Role::Culprit, "should block it");
                    let (from, to) = in_order(candidate, *culprit);
                    evidence.link(from, to, storage);
                }
            }
            Event::Skipped { candidate, reason, .. } | Event::Stopped { candidate: Some(candidate), reason, .. } => {
                let (role, label) = match reason {
                    Reason::Budget | Reason::Window { .. } | Reason::StallGuard { .. } => {
                        (Role::Context, "not examined")
                    }
                    Reason::Boundary | Reason::Unknown | Reason::LdsStopMemory => (Role::Culprit, "ends the scan"),
                    Reason::Pinned | Reason::OtherHalf | Reason::StoreStopMemory => (Role::Culprit, "ends the scan"),
                    Reason::SmemUpVmemUser { .. } => (Role::Culprit, "first user"),
                    Reason::StoreGap { .. } => (Role::Candidate, "in between"),
                    _ => (Role::Refused, "candidate · stays"),
                };
                evidence.mark(candidate, role, label);
                let Some(culprit) = reason.culprit().filter(|&culprit| culprit != candidate) else { return };
                let (mark, arc) = match reason {
                    Reason::StallGuard { .. } => ("protected", None),
                    Reason::Tight { .. } => ("met the limit", None),
                    Reason::Pressure { .. } => ("over the limit", None),
                    Reason::Ssa { temp, .. }
                    | Reason::MemberSsa { temp, .. }
                    | Reason::Rar { temp, .. }
                    | Reason::RarStrict { temp, .. }
                    | Reason::OtherLoad { temp, .. }
                    | Reason::SmemUpVmemDependent { temp, .. } => ("blocks it", Some(temp_label(temp))),
                    _ => ("blocks it", reason.hazard().map(hazard_label)),
                };
                let mark = if culprit == self.at.anchor { "anchor · blocks it" } else { mark };
                evidence.mark(culprit, Role::Culprit, mark);
                if let Some(label) = arc {
                    let blocked = if let Reason::MemberSsa { member, .. } = reason { member } else { candidate };
                    if blocked != candidate {
                        evidence.mark(blocked, Role::Refused, "in its clause · stays");
                    }
                    let (from, to) = in_order(blocked, culprit);
                    evidence.link(from, to, label);
                }
            }
            _ => {}
        }
    }

    /// What follows from the step.
    pub fn outlook(&self, event: &Event, scene: &Scene) -> Prose {
        let mut outlook = match *event {
            Event::Start { .. } => self.allowance(),
            Event::PassedOver { .. } if self.at.scan == Scan::Lds => prose!["The search for the first user goes on."],
            Event::PassedOver { .. } => prose![
                "The scan has a budget of instructions to find, and this one counts towards it just as a moved one does."
            ],
            Event::Moved { clause: Some(ref clause), .. } if !clause.others.is_empty() => {
                prose!["A clause moves whole or not at all. Only its last instruction has to pass the hazard query."]
            }
            Event::Moved { .. } if self.at.for_clause => {
                prose!["A scan may move only so many instructions, but one that joins a clause is not counted."]
            }
            Event::Skipped { reason: Reason::Pressure { .. }, .. } if self.at.scan == Scan::Vmem => {
                let rule = rule_link(PreRaRule::VmemTight.rule());
                prose!["From here on the scan only gathers loads for the clause: ", rule, "."]
            }
            Event::Skipped { reason, .. } if is_barrier(reason) && self.first_barrier.is_none() => {
                prose![
                    "The scan goes on past it. If the switch “Barriers” were set to “they stop the scan”, it would end here."
                ]
            }
            Event::Skipped { .. } => prose!["The scan goes on, and later candidates have to cross this one too."],
            Event::Stopped { reason, .. } => self.summary(reason, scene),
            _ => Prose::default(),
        };
        if let Some(ago) = self.first_barrier {
            let gap = if outlook.is_empty() { "" } else { " " };
            outlook.push(format!(
                "{gap}If the switch “Barriers” were set to “they stop the scan”, this part would have ended {} ago.",
                count(ago, "step")
            ));
        }
        outlook
    }

    fn allowance(&self) -> Prose {
        let limits = [
            self.reach.map(|reach| format!("after looking at {}", count(reach, "instruction"))),
            self.budget.map(|budget| format!("when its budget of {} is used up", count(budget, "instruction"))),
        ];
        let limits: Vec<String> = limits.into_iter().flatten().collect();
        format!("Unless a rule stops it sooner, it ends {}.", limits.join(", or ")).into()
    }

    fn summary(&self, reason: Reason, scene: &Scene) -> Prose {
        let mut summary = match reason {
            Reason::BarrierStops(_) if self.at.scan == Scan::Wait => Prose::default(),
            Reason::BarrierStops(_) => {
                prose!["If the switch “Barriers” were set to “a scan skips them”, this one would go on past it. "]
            }
            _ if self.at.scan == Scan::Signal && reason.follows_query() => {
                prose!["The scan for a barrier's signal ends at the first candidate that cannot move. "]
            }
            _ if self.at.for_clause => {
                prose!["When a candidate for the clause cannot move, this part of the scan always ends. "]
            }
            _ => Prose::default(),
        };
        let moved = self.moved.iter().filter(|(_, direction)| *direction == self.at.direction).count();
        let clause = self.clause.len() + 1;
        // The scan counts only what it fetched, and a mate that was in place may have others above it.
        let is_uncounted = scene.model.pre_ra.fetches_whole_clauses;
        summary.push(match (self.at.scan, self.at.direction) {
            (Scan::Stores, _) if is_uncounted => {
                format!("This store has found {} clause.", if clause > 1 { "a" } else { "no" })
            }
            (_, Direction::Down) if is_uncounted && clause > 1 => {
                format!("This part of the scan moved {} down, and ended with a clause.", count(moved, "instruction"))
            }
            (Scan::Stores, _) => format!("The clause has {}.", count(clause, "store")),
            (_, Direction::Down) if clause > 1 => {
                format!(
                    "This part of the scan moved {} down, and made a clause of {clause} loads.",
                    count(moved, "instruction")
                )
            }
            (_, Direction::Down) => format!("This part of the scan moved {} down.", count(moved, "instruction")),
            (_, Direction::Up) => format!("This part of the scan moved {} up.", count(moved, "instruction")),
        });
        if self.at.direction == Direction::Down && self.at.scan.has_both_parts() {
            summary.push(prose![" Next, the scan looks below ", scene.name(self.at.anchor), "."]);
        } else if self.at.scan == Scan::Wait && moved > 0 {
            summary.push(" The scheduler next visits what has moved, and so comes to the wait a second time.");
        }
        summary
    }
}

/// The anchor's mark.
pub fn purpose(scan: Scan) -> &'static str {
    match scan {
        Scan::PositionExport | Scan::Signal => "sending it early",
        Scan::Wait => "putting it off",
        Scan::Stores => "ends the clause",
        _ => "hiding its latency",
    }
}

fn is_barrier(reason: Reason) -> bool {
    reason.hazard().is_some_and(|hazard| hazard.rule.verdict() == Verdict::Barrier)
}

fn hazard_label(hazard: Hazard) -> String {
    match hazard.rule {
        QueryRule::ExecWrite | QueryRule::ExecUse => "exec".into(),
        _ if hazard.storage.is_empty() => "order".into(),
        _ => hazard.storage.to_string(),
    }
}
