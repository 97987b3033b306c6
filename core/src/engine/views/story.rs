//! What happened to one instruction, across the passes.

use crate::compilers::aco::hiding;
use crate::compilers::aco::mobility;
use crate::compilers::aco::scores;
use crate::engine::run::{Session, Stage};
use crate::explain;
use crate::ir::{InstrId, Phase, Program};
use crate::pass::Pass;
use crate::sorting::Arrange;
use crate::text::print;
use crate::trace::Gist;
use crate::view::{Chapter, Involvement, Outcome, Prose, Selection, Story, StoryEntry};

impl Session {
    /// With at most `limit` entries for each pass, and repeated refusals as one. `None` if there is no such instruction.
    #[doc(hidden)]
    pub fn story(&self, selection: Selection, limit: usize) -> Option<Story> {
        self.tell(selection, limit, true)
    }

    /// With an entry for every step.
    #[doc(hidden)]
    pub fn unabridged_story(&self, selection: Selection) -> Option<Story> {
        self.tell(selection, usize::MAX, false)
    }

    fn tell(&self, selection: Selection, limit: usize, joins_repeats: bool) -> Option<Story> {
        let found: Vec<_> = self.stages.iter().map(|stage| (stage, self.follow_all(selection, stage.pass))).collect();
        let known = || found.iter().filter_map(|(stage, ids)| Some((*stage, *ids.first()?)));
        let (home, id) = known().find(|(stage, _)| stage.pass == selection.pass).or_else(|| known().next())?;
        let instr = if home.pass == Pass::Vopd { &home.input[id] } else { &home.output[id] };
        let is_load = mobility::is_memory(instr) && !instr.definitions.is_empty();
        Some(Story {
            text: print::compact(&home.output, instr),
            line: instr.line,
            about: explain::opcode::about(instr),
            hiding: if is_load { self.hiding(known()) } else { Vec::new() },
            chapters: found.iter().map(|(stage, ids)| self.chapter(stage, ids, limit, joins_repeats)).collect(),
        })
    }

    /// The instruction on a line of the text. That may be in any of the shader's dumps.
    #[doc(hidden)]
    pub fn selection_at(&self, line: u32) -> Option<Selection> {
        let on_line = |program: &Program| {
            // The halves of a pair share its line, and the lower id is the pair's.
            program.instrs().filter(|(_, instr)| instr.lines().any(|own| own == line)).map(|(id, _)| id).min()
        };
        let holders =
            self.stages.iter().filter_map(|stage| Some(Selection { pass: stage.pass, instr: on_line(&stage.input)? }));
        let is_pair =
            self.subject.listing().is_some_and(|listing| on_line(listing).is_some_and(|id| listing[id].dual.is_some()));
        // `vopd` knows only the halves of a pair.
        let direct = holders.take(2).min_by_key(|found| is_pair && found.pass == Pass::Vopd);
        direct.or_else(|| self.derived_again(on_line(self.subject.listing()?)?)).or_else(|| {
            let allocated = self.subject.shader.program(Phase::Allocated)?;
            self.before_allocation(allocated, on_line(allocated)?)
        })
    }

    fn chapter(&self, stage: &Stage, ids: &[InstrId], limit: usize, joins_repeats: bool) -> Chapter {
        let mut steps: Vec<(Involvement, usize, Vec<u32>)> = Vec::new();
        // The first refusal of each kind, with its place in `steps`.
        let mut firsts: Vec<(_, usize)> = Vec::new();
        for (step, gist) in stage.gists().enumerate() {
            let Some(part) = ids.iter().filter_map(|&id| part(&gist, id)).min() else { continue };
            let kind = (part, gist.rule.id, gist.outcome);
            if joins_repeats && part != Involvement::ScanEnd && leaves_in_place(&gist) {
                if let Some(&(_, first)) = firsts.iter().find(|(earlier, _)| *earlier == kind) {
                    steps[first].2.push(step as u32);
                    continue;
                }
                firsts.push((kind, steps.len()));
            }
            steps.push((part, step, Vec::new()));
        }
        steps.arrange_by_key(|&(part, ..)| part);
        let omitted = steps.drain(limit.min(steps.len())..).len() as u32;
        steps.arrange_by_key(|&(_, step, _)| step);
        let entry = |(part, step, repeats): (Involvement, usize, _)| {
            let Gist { rule, outcome, .. } = stage.narrative.gist(step);
            let headline = stage.headline(step, &self.subject);
            StoryEntry { step: step as u32, part, rule: rule.id.into(), outcome, headline, repeats }
        };
        Chapter {
            pass: stage.pass,
            is_known: !ids.is_empty(),
            entries: steps.into_iter().map(entry).collect(),
            omitted,
        }
    }

    fn hiding<'a>(&self, known: impl Iterator<Item = (&'a Stage, InstrId)>) -> Vec<Prose> {
        let (mut lines, mut finished) = (Vec::new(), None);
        for (stage, id) in known {
            if stage.pass == Pass::PreRa {
                let distance = |program| {
                    scores::load_distances(program).iter().find(|load| load.load == id).map(|load| load.distance)
                };
                let distances = distance(&stage.input).zip(distance(&stage.output));
                lines.extend(distances.map(|(before, after)| explain::hiding::distance(before, after)));
            } else if stage.output.phase == Phase::Hardware {
                finished = Some((stage, id));
            }
        }
        let cycles = finished.and_then(|(stage, id)| {
            hiding::of(&stage.output, self.subject.setting(&stage.output, stage.has_compilers_registers()), id)
        });
        lines.extend(cycles.map(explain::hiding::cycles));
        lines
    }
}

/// Whether the step turns a candidate down, stops at it or passes over it. Scan after scan does that to the same one.
fn leaves_in_place(gist: &Gist) -> bool {
    match gist.outcome {
        Outcome::Refused | Outcome::Stopped => true,
        Outcome::Noted => gist.rule.topic == Pass::PreRa.name(),
        _ => false,
    }
}

fn part(gist: &Gist, id: InstrId) -> Option<Involvement> {
    let is_anchor = gist.anchor == Some(id);
    match gist.outcome {
        Outcome::Stopped if is_anchor && gist.rule.topic == Pass::PreRa.name() => Some(Involvement::ScanEnd),
        _ if gist.subject == Some(id) => Some(Involvement::Subject),
        _ if gist.culprit == Some(id) => Some(Involvement::Cause),
        Outcome::Changed if is_anchor => Some(Involvement::Beneficiary),
        _ => None,
    }
}
