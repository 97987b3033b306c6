//! The three steps of comparing two texts: outline each shader, pair the outlines, and list one pair.

use super::lineup::Lineup;
use super::pairing::Pairing;
use super::{items, likeness};
use crate::compilers::Model;
use crate::engine::run::{Document, Options, Subject};
use crate::error::Error;
use crate::explain::rows::row;
use crate::explain::{facts, releases};
use crate::ir::{Phase, Program};
use crate::sorting::Arrange;
use crate::text::Severity;
use crate::view::{
    Bond, Change, Circumstances, Metric, Outline, PairListing, PairedRow, Reading, ShaderChange, ShaderPair,
    ShaderSummary, Source, TextDiff,
};

const OTHER_GPUS: &str = "The two sides are for different GPUs.";
const OTHER_PHASES: &str =
    "One side is final code and the other is not, so most of its instructions differ for that alone.";
const NOT_FINAL: &str = "Without final code there are no cycles to compare.";

impl Document {
    /// `summary` is the entry of `shaders` for `shader`.
    #[doc(hidden)]
    #[inline(never)]
    pub fn outline(&self, shader: usize, summary: ShaderSummary, options: &Options) -> Outline {
        match self.subject(shader, options) {
            Ok(subject) => outline(&subject, summary),
            Err(error) => {
                let (items, traits, figures, circumstances) = Default::default();
                Outline {
                    summary,
                    failure: Some(error.to_string()),
                    unread: None,
                    items,
                    traits,
                    figures,
                    circumstances,
                }
            }
        }
    }

    /// Pairs the shaders of two texts, given the outlines of all of them.
    #[doc(hidden)]
    #[inline(never)]
    pub fn diff(sides: [&[Outline]; 2]) -> TextDiff {
        let Pairing { pairs, is_paired, .. } = Pairing::of(sides);
        let compare = |(shaders, bond): ([usize; 2], Bond)| {
            let outlines = [0, 1].map(|side| &sides[side][shaders[side]]);
            pair(shaders, outlines, bond, &Lineup::of(outlines.map(|outline| &outline.items[..])))
        };
        let mut pairs: Vec<ShaderPair> = pairs.into_iter().map(compare).collect();
        pairs.arrange_by(|a, b| a.change.by_impact(&b.change).then(a.shaders.cmp(&b.shaders)));
        let problems = sides.into_iter().zip(["before", "after"]).flat_map(|(outlines, side)| {
            outlines.iter().zip(1..).filter_map(move |(outline, number): (_, u32)| {
                let unread =
                    outline.unread.map(|line| format!("line {line} could not be read, so its figures are incomplete"));
                Some(format!("Shader {number} of the text {side}: {}", outline.failure.clone().or(unread)?))
            })
        });
        TextDiff {
            titles: sides.map(|outlines| outlines.iter().map(|outline| outline.summary.title.clone()).collect()),
            pairs,
            unpaired: is_paired.map(|side| (0..side.len() as u32).filter(|&shader| !side[shader as usize]).collect()),
            problems: problems.collect(),
        }
    }

    /// A shader of each text, lined up.
    #[doc(hidden)]
    #[inline(never)]
    pub fn list_pair(
        texts: [&Self; 2],
        shaders: [usize; 2],
        bond: Bond,
        options: &Options,
    ) -> Result<PairListing, Error> {
        let subjects = [texts[0].subject(shaders[0], options)?, texts[1].subject(shaders[1], options)?];
        let outlines = [0, 1].map(|side| outline(&subjects[side], texts[side].shaders().swap_remove(shaders[side])));
        let lineup = Lineup::of(outlines.each_ref().map(|outline| &outline.items[..]));
        // Rows come in the order of the items, so each side's are simply dealt out.
        let mut rows = subjects.each_ref().map(|subject| {
            let program = code(subject);
            program.block_ids().flat_map(move |block| {
                let instrs = program[block].instrs.iter().copied().map(Some);
                [None].into_iter().chain(instrs).map(move |instr| row(program, block, instr))
            })
        });
        let rows = lineup.rows.iter().map(|&(places, difference)| {
            let [left, right] = [0, 1].map(|side| places[side].and_then(|_| rows[side].next()));
            PairedRow { left, right, difference }
        });
        Ok(PairListing {
            rows: rows.collect(),
            moves: lineup.moves(),
            pair: pair(shaders, outlines.each_ref(), bond, &lineup),
        })
    }
}

/// The latest form of the shader that the text has, which is also the one that `stats` reports.
fn code(subject: &Subject) -> &Program {
    &subject.shader.programs[subject.shader.programs.len() - 1]
}

fn outline(subject: &Subject, summary: ShaderSummary) -> Outline {
    let program = code(subject);
    let (items, traits) = items::of(program, &subject.target);
    let figures = subject.figures(program, true).into_iter().filter_map(|figure| match figure.reading {
        Reading::Number(number) => Some((figure.metric, number)),
        Reading::Words(_) => None,
    });
    let unread = subject.shader.diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error);
    let circumstances = Circumstances {
        gpu: subject.target.gpu.name,
        gpu_is_guess: subject.facts.iter().any(|fact| fact.key == "gpu" && fact.source == Source::Guess),
        compiler: subject.release.id,
        is_final: program.phase == Phase::Hardware,
    };
    let unread = unread.map(|diagnostic| diagnostic.line);
    Outline { summary, failure: None, unread, items, traits, figures: figures.collect(), circumstances }
}

fn pair(shaders: [usize; 2], [ours, theirs]: [&Outline; 2], bond: Bond, lineup: &Lineup) -> ShaderPair {
    let figures = ours
        .figures
        .iter()
        .filter_map(|(&metric, &before)| Some((metric, Change { before, after: *theirs.figures.get(&metric)? })));
    let mut change =
        ShaderChange { instructions_changed: lineup.changed(), figures: figures.collect(), ..ShaderChange::default() };
    let (before, after) = (ours.circumstances, theirs.circumstances);
    let models = Model::named(before.compiler).zip(Model::named(after.compiler));
    let is_timed_apart = models.is_some_and(|(a, b)| a.cycles != b.cycles || a.timings != b.timings);
    let notes = [
        (before.gpu != after.gpu, OTHER_GPUS),
        (before.gpu_is_guess || after.gpu_is_guess, facts::GUESSED_GPU),
        (before.is_final != after.is_final, OTHER_PHASES),
        (!before.is_final && !after.is_final, NOT_FINAL),
        (
            is_timed_apart && change.figures.get(&Metric::Latency).is_some_and(|it| it.is_change()),
            releases::OWN_ESTIMATES,
        ),
    ];
    change.notes.extend(notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.into()));
    ShaderPair {
        shaders: shaders.map(|shader| shader as u32),
        bond,
        likeness: (likeness::between(ours, theirs) / 10) as u8,
        change,
        parting: lineup.parting(),
    }
}
