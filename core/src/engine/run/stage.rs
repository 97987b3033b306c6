//! One run of one pass.

use std::cell::{OnceCell, RefCell};

use super::alignment::Alignment;
use super::narrative::Narrative;
use super::prepare::Prepared;
use super::subject::Subject;
use crate::analysis::liveness::Demand;
use crate::check::code;
use crate::compilers::aco::liveness::Liveness;
use crate::error::Error;
use crate::explain::{Scene, caveats};
use crate::ir::{BlockId, Phase, Program};
use crate::layout::Neighbours;
use crate::pass::Pass;
use crate::trace::{Gist, LeftAlone, Replay};
use crate::view::{Diagram, Headline, Prose, Verdict};

pub(crate) struct Stage {
    pub pass: Pass,
    /// The pass that started from one of the text's dumps. Stages that have the same one share instruction ids.
    pub lineage: Pass,
    pub input: Program,
    pub output: Program,
    pub narrative: Box<dyn Narrative>,
    pub notes: Vec<Prose>,
    pub left_alone: Option<LeftAlone>,
    /// The dependency graph of the block that was last drawn.
    pub graph: RefCell<Option<(BlockId, Diagram, Neighbours)>>,
    checked: OnceCell<Verdict>,
    alignment: OnceCell<Alignment>,
    replay: OnceCell<RefCell<Replay>>,
    pressure: OnceCell<Option<(Liveness, Demand)>>,
}

impl Stage {
    pub fn run(pass: Pass, lineage: Pass, input: Prepared, subject: &Subject, record: bool) -> Result<Self, Error> {
        let Prepared { program: input, mut notes } = input;
        let mut output = input.clone();
        let narrative = (pass.info().run)(&mut output, subject, record);
        let left_alone = narrative.ending(pass)?;
        notes.extend(left_alone.map(caveats::left_alone));
        if !output.instrs().map(|(id, _)| id).eq(input.instrs().map(|(id, _)| id)) {
            let lost = code::lost_jumps(&output).into_iter().filter_map(|jump| output[jump].line);
            notes.extend(lost.take(1).map(caveats::lost_jump));
        }
        notes.extend((pass.info().notes)(subject, &input, left_alone.is_none().then_some(&output)));
        Ok(Self {
            pass,
            lineage,
            input,
            output,
            narrative,
            notes,
            left_alone,
            graph: RefCell::default(),
            checked: OnceCell::new(),
            alignment: OnceCell::new(),
            replay: OnceCell::new(),
            pressure: OnceCell::new(),
        })
    }

    /// What an independent checker makes of the result, for the passes that have one.
    pub fn checked(&self, subject: &Subject) -> Option<&Verdict> {
        let did_nothing = self.pass.reorders() && self.input.is_wholly_unrecovered();
        let check = self.pass.info().check.filter(|_| !did_nothing)?;
        Some(self.checked.get_or_init(|| check(subject, &self.input, &self.output)))
    }

    pub fn has_compilers_registers(&self) -> bool {
        !self.lineage.takes_ssa()
    }

    /// The input beside the output. What counts as moved is what the steps say was moved.
    pub fn alignment(&self) -> &Alignment {
        let movers = || self.narrative.changes().movers(&self.input);
        self.alignment.get_or_init(|| Alignment::by_id(&self.input, &self.output, &movers()))
    }

    pub fn step_count(&self) -> usize {
        self.narrative.step_count()
    }

    pub fn gists(&self) -> impl DoubleEndedIterator<Item = Gist> + ExactSizeIterator {
        (0..self.step_count()).map(|step| self.narrative.gist(step))
    }

    /// For a scheduler of ACO's SSA: the liveness, which no move changes, and the highest demand before or after.
    pub fn pressure(&self, subject: &Subject) -> Option<&(Liveness, Demand)> {
        let analyse = || {
            let liveness = Liveness::of(&self.input, &subject.target);
            let peak = liveness.peak(&self.input).max(liveness.peak(&self.output));
            liveness.is_known().then_some((liveness, peak))
        };
        let applies = self.output.phase == Phase::Ssa && !subject.is_mir();
        self.pressure.get_or_init(|| applies.then(analyse).flatten()).as_ref()
    }

    /// Shows `look` the program with the change of `step` made. Past the last step, that is the output.
    pub fn program_at<T>(&self, step: usize, look: impl FnOnce(&Program) -> T) -> T {
        if step >= self.step_count() {
            return look(&self.output);
        }
        let changes = self.narrative.changes();
        let replay = self.replay.get_or_init(|| RefCell::new(Replay::new(&self.input, changes)));
        look(replay.borrow_mut().seek(changes, step + 1))
    }

    /// `step` must exist.
    pub fn scene_at<T>(&self, step: usize, subject: &Subject, look: impl FnOnce(&Scene) -> T) -> T {
        let block = self.narrative.block(step);
        let Subject { target, model, .. } = subject;
        self.program_at(step, |program| look(&Scene { program, block, target, model }))
    }

    /// `step` must exist.
    pub fn headline(&self, step: usize, subject: &Subject) -> Headline {
        self.scene_at(step, subject, |scene| self.narrative.headline(step, scene))
    }
}
