//! One run of one pass.

use std::cell::{OnceCell, RefCell};

use super::alignment::Alignment;
use super::graph::WholeGraph;
use super::narrative::{Gist, Narrative};
use super::prepare::Prepared;
use super::subject::Subject;
use crate::analysis::liveness::{Demand, Liveness};
use crate::compilers::Model;
use crate::error::Error;
use crate::explain::{Explain, Scene};
use crate::ir::{Phase, Program};
use crate::pass::Pass;
use crate::target::Target;
use crate::trace::{LeftAlone, Replay, Trace};
use crate::view::{Prose, Verdict};
use crate::{check, explain, limits, passes};

pub(super) struct Stage {
    pub pass: Pass,
    /// The pass that started from one of the text's dumps. Stages that have the same one share instruction ids.
    pub lineage: Pass,
    pub input: Program,
    pub output: Program,
    pub narrative: Box<dyn Narrative>,
    pub notes: Vec<Prose>,
    pub left_alone: Option<LeftAlone>,
    /// That of the block last asked for.
    pub graph: RefCell<Option<WholeGraph>>,
    alignment: OnceCell<Alignment>,
    replay: OnceCell<RefCell<Replay>>,
    pressure: OnceCell<Option<(Liveness, Demand)>>,
}

impl Stage {
    pub fn run(pass: Pass, lineage: Pass, input: Prepared, subject: &Subject, record: bool) -> Result<Self, Error> {
        let Prepared { program: input, mut notes } = input;
        let mut output = input.clone();
        let run = Run { pass, program: &mut output, subject, record };
        let (narrative, left_alone) = match pass {
            Pass::PreRa => run.with(passes::pre_ra::run),
            Pass::Allocate => run.with(passes::allocate::run),
            Pass::Ilp => run.with(passes::ilp::run),
            Pass::Waits => run.with(passes::waits::run),
            Pass::Hazards => run.with(passes::hazards::run),
            Pass::Delays => run.with(passes::delays::run),
            Pass::SiBlocks => run.with(passes::si_blocks::run),
        }?;
        if pass == Pass::Allocate {
            notes.extend(explain::allocate::notes(&output, &subject.target));
        }
        notes.extend(left_alone.map(explain::caveats::left_alone));
        if pass == Pass::SiBlocks {
            notes.extend(subject.llc_notes(&input, left_alone.is_none().then_some(&output)));
        }
        Ok(Self {
            pass,
            lineage,
            input,
            output,
            narrative,
            notes,
            left_alone,
            graph: RefCell::default(),
            alignment: OnceCell::new(),
            replay: OnceCell::new(),
            pressure: OnceCell::new(),
        })
    }

    /// What an independent checker makes of the result, for the passes that have one.
    pub fn checked(&self) -> Option<Verdict> {
        let (input, output) = (&self.input, &self.output);
        match self.pass {
            Pass::PreRa | Pass::Ilp | Pass::SiBlocks => {
                Some(explain::schedule::verdict(&check::schedule::check(input, output), input, output))
            }
            Pass::Allocate => Some(explain::allocate::verdict(check::allocation::check(input, output), output)),
            _ => None,
        }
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
        let block = self.narrative.gist(step).block;
        let Subject { target, model, .. } = subject;
        self.program_at(step, |program| look(&Scene { program, block, target, model }))
    }
}

struct Run<'a> {
    pass: Pass,
    program: &'a mut Program,
    subject: &'a Subject,
    record: bool,
}

impl Run<'_> {
    fn with<Event: Explain + Send + 'static>(
        self,
        run: fn(&mut Program, &Target, &Model, &mut Trace<Event>),
    ) -> Result<(Box<dyn Narrative>, Option<LeftAlone>), Error> {
        let mut trace = Trace::new(self.record);
        run(self.program, &self.subject.target, &self.subject.model, &mut trace);
        if trace.overflowed() {
            let (pass, limit) = (self.pass, limits::STEPS);
            return Err(Error::new(format!("the pass {pass} makes more than the limit of {limit} decisions here")));
        }
        if let Some(reason) = trace.gave_up() {
            return Err(Error::new(format!("the pass {} gave up, because {reason}", self.pass)));
        }
        let left_alone = trace.left_alone();
        Ok((Box::new(trace), left_alone))
    }
}
