//! Two runs of one shader that differ in their options.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::fork::Runs;
use crate::engine::run::{Alignment, Contrasted, Session, Stage};
use crate::explain::{facts, releases};
use crate::ir::{InstrId, Program};
use crate::pass::Pass;
use crate::text::print;
use crate::view::{Change, Difference, Fork, Metric, Reading, ShaderChange, Source};

impl Session {
    /// What differs in `after`. With a pass, only the results that follow from that pass count.
    #[doc(hidden)]
    pub fn change_to(&self, after: &Self, from: Option<Pass>) -> ShaderChange {
        let mut change = ShaderChange::default();
        if self.subject.target.gpu != after.subject.target.gpu {
            let unfit = [self, after].into_iter().filter(|side| side.has_foreign_code());
            change.notes.extend(unfit.map(|side| facts::lacks_instructions(side.subject.target.gpu)));
        }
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
            let notes = theirs.notes.iter().map(ToString::to_string).filter(|note| !change.notes.contains(note));
            change.notes.extend(notes.collect::<Vec<_>>());
        }
        if from == Some(Pass::PreRa) {
            self.add_estimate(after, &mut change);
        }
        let has_own_listing = self.stages.last().is_some_and(|last| !last.lineage.takes_ssa());
        let is_rescheduled = |(ours, theirs): (&Stage, &Stage)| {
            ours.pass == Pass::PreRa && differences(&ours.output, &theirs.output) > 0
        };
        if from.is_none() && has_own_listing && self.pairs(after, None).any(is_rescheduled) {
            change.notes.push(facts::LISTING_NOT_RESCHEDULED.into());
        }
        let (ours, theirs) = (self.subject.release, after.subject.release);
        let is_timed_apart = ours.cycles != theirs.cycles || ours.timings != theirs.timings;
        let differs = |metric: &Metric| change.figures.get(metric).is_some_and(|figure| figure.is_change());
        if is_timed_apart && [Metric::Latency, Metric::InverseThroughput].iter().any(differs) {
            change.notes.push(releases::OWN_ESTIMATES.into());
        }
        if after.facts().iter().any(|fact| fact.key == "gpu" && fact.source == Source::Guess) {
            change.notes.push(facts::GUESSED_GPU.into());
        }
        change
    }

    /// Whether the result has an instruction that its GPU lacks.
    fn has_foreign_code(&self) -> bool {
        let gpu = self.subject.target.gpu;
        self.stages.last().is_some_and(|last| last.output.instrs().any(|(_, instr)| instr.opcode.is_foreign_to(gpu)))
    }

    /// Whether one side has LLVM's hazard pass and the other ACO's. They take different mitigations out of the text, so
    /// the passes before that one may differ without having decided anything differently.
    fn is_llvm_against_aco(&self, after: &Self) -> bool {
        self.subject.model.hazards.follows_llvm != after.subject.model.hazards.follows_llvm
    }

    /// Lines up the results of the pass `from` in both runs. Without a pass, as for two GPUs, it takes one that differs,
    /// or the last if both end in the same code.
    pub(crate) fn contrasted(&self, after: &Self, from: Option<Pass>) -> Option<Contrasted> {
        let (differing, change) = (self.differing(after), self.change_to(after, from));
        // Between releases the first difference is the one to explain. Between chips, what matters is the final code.
        let usual = match () {
            () if change.instructions_changed == 0 => None,
            () if self.is_llvm_against_aco(after) && differing.contains(&Pass::Hazards) => Some(&Pass::Hazards),
            () if self.is_other_release(after) => differing.first(),
            () => differing.last(),
        };
        let pass = from.or(usual.copied()).or_else(|| Some(self.pairs(after, None).last()?.0.pass))?;
        let (ours, theirs) = (&self.stage(pass)?.output, &after.stage(pass)?.output);
        Some(Contrasted {
            with: Arc::clone(&after.identity),
            from,
            pass,
            alignment: Alignment::by_twins(ours, theirs, &twins(ours, theirs)),
            fork: match self.is_other_release(after) {
                true if change.instructions_changed == 0 && self.is_llvm_against_aco(after) => None,
                true => self.release_fork(after, pass),
                false => self.pairs(after, from).find_map(|(ours, theirs)| self.runs(after, ours, theirs).first_fork()),
            },
            change,
            differing,
        })
    }

    /// For two releases: where they first part, in SSA and in hardware code.
    #[doc(hidden)]
    pub fn release_forks(&self, after: &Self) -> Vec<Fork> {
        let lineages = self.stages.chunk_by(|a, b| a.lineage == b.lineage);
        lineages.filter_map(|stages| self.release_fork(after, stages[0].pass)).collect()
    }

    #[doc(hidden)]
    pub fn is_other_release(&self, after: &Self) -> bool {
        self.subject.release.id != after.subject.release.id
    }

    /// In the first pass of the lineage of `pass` whose results differ. Later ones may only inherit that.
    fn release_fork(&self, after: &Self, pass: Pass) -> Option<Fork> {
        let pairs =
            self.pairs(after, Some(pass)).filter(|(ours, theirs)| differences(&ours.output, &theirs.output) > 0);
        let mut forks = pairs.map(|(ours, theirs)| self.runs(after, ours, theirs).release_fork());
        if self.is_llvm_against_aco(after) { forks.flatten().next() } else { forks.next()? }
    }

    fn runs<'a>(&'a self, after: &'a Self, ours: &'a Stage, theirs: &'a Stage) -> Runs<'a> {
        Runs([(ours, &self.subject), (theirs, &after.subject)])
    }

    fn differing(&self, after: &Self) -> Vec<Pass> {
        let differing = self.pairs(after, None).filter(|(ours, theirs)| differences(&ours.output, &theirs.output) > 0);
        differing.map(|(ours, _)| ours.pass).collect()
    }

    fn pairs<'a>(&'a self, after: &'a Self, from: Option<Pass>) -> impl Iterator<Item = (&'a Stage, &'a Stage)> {
        let lineage = from.map(|pass| self.stage(pass).map(|stage| stage.lineage));
        let related =
            self.stages.iter().filter(move |stage| lineage.is_none_or(|lineage| lineage == Some(stage.lineage)));
        related.filter_map(|stage| Some((stage, after.stage(stage.pass)?)))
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

/// For each id of `right`, the same instruction in `left`. A pasted one that both still have has the same id. Any other is
/// known by its text, the pasted instruction that it precedes, and how many like it stand there: one side may have
/// derived again what the other kept.
fn twins(left: &Program, right: &Program) -> Vec<Option<InstrId>> {
    let pasted = [left, right].map(|program| -> FxHashSet<InstrId> {
        program.instrs().filter(|(_, instr)| instr.line.is_some()).map(|(id, _)| id).collect()
    });
    let keyed = |program: &Program| {
        let mut keys = Vec::new();
        for block in program.block_ids() {
            let (mut next_pasted, mut seen) = (None, FxHashMap::<String, u32>::default());
            for (id, instr) in program.instrs_of(block).rev() {
                if pasted.iter().all(|side| side.contains(&id)) {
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
