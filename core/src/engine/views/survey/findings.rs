//! What stands out in one shader.

use std::mem::discriminant;

use super::causes::{Causes, Decision};
use super::timed::Timed;
use crate::compilers::aco::cycles::bound;
use crate::compilers::aco::stalls::{self, Kind, Stall};
use crate::engine::run::{Document, Options, Session};
use crate::explain::survey::{self, Blame, Obstacle};
use crate::ir::{BlockId, InstrId};
use crate::pass::Pass;
use crate::sorting::Arrange;
use crate::view::{Fact, Fidelity, Profile, Prose, Sight, Span, Standout};

/// So many stalls are traced to their decisions, and further ones up to the most while each has `TRACED_SHARE`.
const ALWAYS_TRACED: usize = 64;
const MOST_TRACED: usize = 256;
const TRACED_SHARE: f64 = 0.001;
const MOST_TOLD: usize = 12;
/// Smaller findings are left to the remainder, unless there are no others.
const LEAST_SHARE: f64 = 0.005;

/// A stall, and the further ones that have the same opcode and the same rule behind them.
struct Finding {
    stall: Stall,
    decision: Option<Decision>,
    /// The block and the cycles of each. One joins if it shares either, as in an unrolled loop.
    members: Vec<(BlockId, u64)>,
    cost: f64,
}

impl Document {
    /// `session` is the recorded run of this shader with these options.
    #[doc(hidden)]
    #[inline(never)]
    pub fn profile(&self, shader: usize, options: &Options, session: &Session) -> Profile {
        let timed = Timed::of(session);
        let row = session.row(timed.as_ref(), self.tally(shader, options, &session.subject));
        let Some(timed) = timed else {
            return Profile {
                row,
                findings: Vec::new(),
                remainder: survey::UNTIMED.into(),
                caveat: None,
                residence: None,
                notes: Vec::new(),
            };
        };
        let findings = timed.findings();
        let remainder = survey::remainder(timed.time(), &findings);
        let caveat = match () {
            () if timed.is_switched_away() => Some(survey::SWITCHED),
            () if row.fidelity == Fidelity::Differs => Some(survey::DIFFERS),
            () => timed.is_illustration.then_some(survey::ILLUSTRATION),
        };
        Profile {
            row,
            caveat: caveat.map(Prose::from),
            findings,
            remainder,
            residence: timed.residence(),
            notes: timed.notes(),
        }
    }
}

impl Timed<'_> {
    fn findings(&self) -> Vec<Standout> {
        let (causes, total) = (Causes::new(self), self.time().total);
        let mut findings: Vec<Finding> = Vec::new();
        let stalls = stalls::gather(self.program, &self.played, &self.setting.nesting);
        let traced =
            stalls.partition_point(|stall| stall.cost >= total * TRACED_SHARE).clamp(ALWAYS_TRACED, MOST_TRACED);
        for stall in stalls.into_iter().take(traced) {
            let own = Finding {
                stall,
                decision: causes.of(&stall),
                members: vec![(stall.block, stall.cycles)],
                cost: stall.cost,
            };
            match findings.iter_mut().find(|other| self.are_alike(other, &own)) {
                Some(other) => {
                    other.members.extend(own.members);
                    other.cost += own.cost;
                }
                None => findings.push(own),
            }
        }
        findings.arrange_by(|a, b| b.cost.total_cmp(&a.cost));
        let notable = findings.partition_point(|finding| finding.cost >= total * LEAST_SHARE);
        findings
            .iter()
            .take(notable.clamp(1, MOST_TOLD))
            .map(|finding| self.standout(finding, &causes, total))
            .collect()
    }

    fn are_alike(&self, known: &Finding, new: &Finding) -> bool {
        let likeness = |Finding { stall, decision, .. }: &Finding| {
            let opcode = &self.program[awaited(stall)].opcode;
            (discriminant(&stall.kind), opcode, stall.is_on_entry, decision.and_then(|it| self.rule_of(it)))
        };
        let is_wait = matches!(new.stall.kind, Kind::Memory(_));
        let is_near = |&(block, cycles): &(BlockId, u64)| match block == new.stall.block {
            true => is_wait,
            false => cycles == new.stall.cycles,
        };
        let is_for_one_access = is_wait && known.stall.kind == new.stall.kind;
        is_for_one_access || (likeness(known) == likeness(new) && known.members.iter().any(is_near))
    }

    fn rule_of(&self, Decision { position, .. }: Decision) -> Option<&'static str> {
        Some(self.session.stage(position.pass)?.narrative.gist(position.step as usize).rule.id)
    }

    fn standout(
        &self,
        &Finding { stall, decision, ref members, cost }: &Finding,
        causes: &Causes,
        total: f64,
    ) -> Standout {
        let scene = self.scene(stall.block);
        let is_in_loop = self.setting.nesting.loops_around(self.program[stall.block].number).next().is_some();
        let mut text = survey::stall(&scene, &stall, is_in_loop);
        if let Kind::Memory(access) = stall.kind
            && !decision.is_some_and(|decision| matches!(decision.blame, Blame::Scan { .. }))
        {
            let place = |wanted| self.program[stall.block].instrs.iter().position(|&id| id == wanted);
            let between = place(access).zip(place(stall.instr)).and_then(|(from, to)| to.checked_sub(from + 1));
            text.push(between.map(survey::distance).unwrap_or_default());
        }
        let headline = |at: Decision| {
            Some(
                self.session
                    .stage(at.position.pass)?
                    .headline(at.position.step as usize, &self.session.subject)
                    .sentence,
            )
        };
        if let Some((decision, headline)) = decision.and_then(|decision| Some((decision, headline(decision)?))) {
            text.push(survey::blame(&scene, &stall, decision.blame, headline));
        }
        let is_of_block = matches!(stall.kind, Kind::Arithmetic | Kind::Unit(_));
        if is_of_block {
            text.push(survey::bound_in_full(&bound::of(self.program, stall.block, &self.setting)));
        }
        text.push(survey::alike(stall.kind, &Vec::from_iter(members.iter().map(|&(block, _)| block))));
        let awaited = awaited(&stall);
        let line = self.program[stall.instr].line.or(self.program[awaited].line);
        let mut lines: Vec<u32> = text.0.iter().filter_map(line_of).chain(line).collect();
        lines.arrange();
        lines.dedup();
        Standout {
            share: (cost / total).clamp(0.0, 1.0),
            cycles: cost.round() as u64,
            line: line.or(lines.first().copied()),
            lines,
            block: self.program[stall.block].name(),
            text,
            source: self.program[awaited].source_line().map(ToString::to_string),
            decision: decision.and_then(|decision| Some((decision.position, self.rule_of(decision)?.into()))),
            place: self.spot(stall.instr),
            sight: match decision.map(|decision| decision.blame) {
                Some(Blame::Scan { scans, .. }) if scans.obstacle == Obstacle::Barrier => Sight::Barriers,
                _ if is_of_block => Sight::CriticalPath,
                _ => Sight::Timeline,
            },
            experiment: decision.and_then(|decision| causes.remedy(decision)).map(survey::experiment),
        }
    }

    fn notes(&self) -> Vec<Prose> {
        let subject = &self.session.subject;
        let guesses = subject.facts.iter().filter(|fact| !fact.was_tried).filter_map(Fact::remark).map(Prose::from);
        let lacks_scans = self.session.stage(Pass::PreRa).is_none() && subject.shader.listing_is_acos;
        let has_both = self.session.stage(Pass::PreRa).is_some() && !self.is_illustration;
        let basis = [(lacks_scans, survey::NO_SCANS), (has_both, survey::TWO_DUMPS)];
        let basis = basis.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| Prose::from(note));
        basis.chain(self.session.notes_on_times(self.program)).chain(guesses).collect()
    }
}

fn awaited(stall: &Stall) -> InstrId {
    match stall.kind {
        Kind::Memory(access) | Kind::Drain(access) => access,
        _ => stall.instr,
    }
}

fn line_of(span: &Span) -> Option<u32> {
    if let Span::Instr { line, .. } = span { *line } else { None }
}
