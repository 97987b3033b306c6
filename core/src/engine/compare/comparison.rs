//! Two runs of one shader that differ in their options.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::engine::run::{Alignment, Contrasted, Session, Stage};
use crate::explain::facts;
use crate::ir::{InstrId, Program};
use crate::pass::Pass;
use crate::text::print;
use crate::view::{Change, Difference, Fork, Metric, Position, Reading, ShaderChange, Source};

impl Session {
    /// What differs in `after`. With a pass, only the results that follow from that pass count.
    #[doc(hidden)]
    pub fn change_to(&self, after: &Self, from: Option<Pass>) -> ShaderChange {
        let mut change = ShaderChange { instructions_changed: 0, figures: BTreeMap::new(), notes: Vec::new() };
        for (ours, theirs) in self.pairs(after, from) {
            let numbers = |session: &Self, stage: &Stage| -> Vec<(Metric, u64)> {
                let figures = session.subject.figures(&stage.output, stage.has_compilers_registers()).into_iter();
                figures
                    .filter_map(|figure| {
                        if let Reading::Number(number) = figure.reading { Some((figure.metric, number)) } else { None }
                    })
                    .collect()
            };
            let is_last = self
                .stages
                .iter()
                .rfind(|stage| stage.lineage == ours.lineage)
                .is_some_and(|last| last.pass == ours.pass);
            // The last pass of a lineage gives the figures. Register demand and scores exist only for SSA, before it.
            if is_last || ours.pass == Pass::PreRa {
                let afterwards = numbers(after, theirs);
                let both = numbers(self, ours).into_iter().filter_map(|(metric, before)| {
                    let &(_, after) = afterwards.iter().find(|(other, _)| *other == metric)?;
                    Some((metric, Change { before, after }))
                });
                change.figures.extend(both);
                change.instructions_changed =
                    change.instructions_changed.max(differences(&ours.output, &theirs.output));
            }
            change.notes.extend(theirs.notes.iter().map(ToString::to_string));
        }
        if after.facts().iter().any(|fact| fact.key == "gpu" && fact.source == Source::Guess) {
            change.notes.push(facts::GUESSED_GPU.into());
        }
        change
    }

    /// Lines up the results of the pass `from` in both runs. Without a pass, as for two GPUs, it takes the last that differ.
    pub(crate) fn contrasted(&self, after: &Self, from: Option<Pass>) -> Option<Contrasted> {
        let pass = from.or_else(|| self.last_differing(after))?;
        let (ours, theirs) = (&self.stage(pass)?.output, &after.stage(pass)?.output);
        Some(Contrasted {
            with: Arc::clone(&after.identity),
            from,
            pass,
            alignment: Alignment::by_twins(ours, theirs, &twins(ours, theirs)),
            change: self.change_to(after, from),
            fork: self.pairs(after, from).find_map(|(ours, theirs)| self.fork(after, ours, theirs)),
        })
    }

    /// The last pass whose results differ, or else the last of all.
    fn last_differing(&self, after: &Self) -> Option<Pass> {
        let pairs: Vec<_> = self.pairs(after, None).collect();
        let differing = pairs.iter().rfind(|(ours, theirs)| differences(&ours.output, &theirs.output) > 0);
        differing.or(pairs.last()).map(|(ours, _)| ours.pass)
    }

    fn pairs<'a>(&'a self, after: &'a Self, from: Option<Pass>) -> impl Iterator<Item = (&'a Stage, &'a Stage)> {
        let lineage = from.map(|pass| self.stage(pass).map(|stage| stage.lineage));
        let related =
            self.stages.iter().filter(move |stage| lineage.is_none_or(|lineage| lineage == Some(stage.lineage)));
        related.filter_map(|stage| Some((stage, after.stage(stage.pass)?)))
    }

    /// The first step at which the two runs decide differently.
    fn fork(&self, after: &Self, ours: &Stage, theirs: &Stage) -> Option<Fork> {
        // What a pass made has an id of its own in each run, so it goes by its text and by what it stands before.
        let decision = |stage: &Stage, step: usize| {
            let gist = (step < stage.step_count()).then(|| stage.narrative.gist(step))?;
            let subject = gist.subject.map(|id| &stage.output[id]);
            let made = subject.filter(|instr| instr.line.is_none()).map(|instr| {
                (print::compact(&stage.output, instr), gist.anchor.and_then(|anchor| stage.output[anchor].line))
            });
            Some((gist.outcome, subject.and_then(|instr| instr.line), made))
        };
        let step = (0..ours.step_count().max(theirs.step_count()))
            .find(|&step| decision(ours, step) != decision(theirs, step))?;
        let headlines = [(self, ours), (after, theirs)]
            .map(|(session, stage)| (step < stage.step_count()).then(|| stage.headline(step, &session.subject)));
        Some(Fork { position: Position { pass: ours.pass, step: step as u32 }, headlines })
    }
}

fn differences(left: &Program, right: &Program) -> u32 {
    let pairs = Alignment::by_twins(left, right, &twins(left, right)).pairs.into_iter();
    pairs
        .filter(|pair| {
            pair.difference != Difference::Same && (pair.difference != Difference::Moved || pair.right.is_some())
        })
        .count() as u32
}

/// For each id of `right`, the same instruction in `left`. A pasted one has the same id. One that a pass made is known
/// by its text, the pasted instruction that it precedes, and how many like it stand there.
fn twins(left: &Program, right: &Program) -> Vec<Option<InstrId>> {
    let keyed = |program: &Program| {
        let mut keys = Vec::new();
        for block in program.block_ids() {
            let (mut next_pasted, mut seen) = (None, FxHashMap::<String, u32>::default());
            for (id, instr) in program.instrs_of(block).rev() {
                if instr.line.is_some() {
                    next_pasted = Some(id);
                    seen.clear();
                    keys.push(((block, next_pasted, String::new(), 0), id));
                } else {
                    let text = print::compact(program, instr);
                    let rank = *seen.entry(text.clone()).and_modify(|rank| *rank += 1).or_insert(1);
                    keys.push(((block, next_pasted, text, rank), id));
                }
            }
        }
        keys
    };
    let on_left: FxHashMap<_, _> = keyed(left).into_iter().collect();
    let mut twins = vec![None; right.id_count()];
    keyed(right).into_iter().for_each(|(key, id)| twins[id.index()] = on_left.get(&key).copied());
    twins
}
