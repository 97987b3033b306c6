//! A shader and the passes that ran on it.

use std::cell::RefCell;
use std::sync::Arc;

use super::alignment::Alignment;
use super::passes::Offer;
use super::pipeline::Plan;
use super::prepare::Prepared;
use super::stage::Stage;
use super::subject::Subject;
use crate::error::Error;
use crate::ir::{Phase, Program};
use crate::pass::Pass;
use crate::text::Diagnostic;
use crate::view::{Fork, Position, ShaderChange, StepView, Unfinished};

/// The result of running passes on one shader, with every decision that they made.
pub struct Session {
    pub(crate) subject: Subject,
    pub(crate) stages: Vec<Stage>,
    /// The passes of the plan that have no stage. Only `run_partly` leaves any.
    pub(crate) unfinished: Vec<Unfinished>,
    /// The last stage's result made whole, if it was not.
    finished: Option<Program>,
    /// A token by which another session can tell whether it was last contrasted with this one.
    pub(crate) identity: Arc<()>,
    /// The contrast last asked for.
    pub(crate) contrasted: RefCell<Option<Contrasted>>,
}

/// The part of a contrast that scrolling does not change.
pub(crate) struct Contrasted {
    /// The other session's identity.
    pub with: Arc<()>,
    pub from: Option<Pass>,
    pub pass: Pass,
    pub alignment: Alignment,
    pub change: ShaderChange,
    pub fork: Option<Fork>,
    pub differing: Vec<Pass>,
}

impl Session {
    pub(crate) fn run(subject: Subject, plan: &Plan) -> Result<Self, Error> {
        Self::run_partly(subject, plan, false)
    }

    /// With `goes_on`, a pass that gives up takes with it only the passes that need its result.
    pub(crate) fn run_partly(subject: Subject, plan: &Plan, goes_on: bool) -> Result<Self, Error> {
        let (stages, unfinished) = run_in_turn(&subject.passes(plan), &subject, plan.record, goes_on)?;
        let finished = if unfinished.is_empty() { subject.finish(&stages)? } else { None };
        Ok(Self { subject, stages, unfinished, finished, identity: Arc::new(()), contrasted: RefCell::default() })
    }

    /// Fails if a pass gave up. Nothing of such a run may be handed out as code, since it may lack its waits.
    #[doc(hidden)]
    pub fn complete(&self) -> Result<&Self, Error> {
        self.unfinished.first().map_or(Ok(self), |first| Err(Error::new(&first.reason)))
    }

    /// The program after the last pass, in the dialect that it was read from. Waits, mitigations and delays that were
    /// taken out of the text to run a pass are derived again.
    pub fn output(&self) -> String {
        self.subject.print(self.finished.as_ref().unwrap_or(self.result()))
    }

    /// The same for the last pass that gives hardware code, even where an aside such as `si-blocks` ran after it.
    #[doc(hidden)]
    pub fn finished_code(&self) -> String {
        let last = self.last_on_hardware();
        last.filter(|_| self.finished.is_none())
            .map_or_else(|| self.output(), |stage| self.subject.print(&stage.output))
    }

    /// Problems with the shader's text, by line.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.subject.shader.diagnostics
    }

    /// The passes that ran, in order.
    pub fn passes(&self) -> Vec<Pass> {
        self.stages.iter().map(|stage| stage.pass).collect()
    }

    /// Whether `plan` would run just the passes that this session set out to run.
    #[doc(hidden)]
    pub fn follows(&self, plan: &Plan) -> bool {
        let mut planned = self.subject.passes(plan);
        let count = planned.len();
        planned.retain(|&pass| !self.lacks(pass));
        planned == self.passes() && count == planned.len() + self.unfinished.len()
    }

    /// Whether `pass` gave up, or needed the result of one that did.
    pub(crate) fn lacks(&self, pass: Pass) -> bool {
        self.unfinished.iter().any(|unfinished| unfinished.pass == pass)
    }

    /// Whether the passes stopped short of the code that would run, so that its cycles are not known.
    pub(crate) fn lacks_final_code(&self) -> bool {
        self.unfinished.iter().any(|unfinished| !unfinished.pass.takes_ssa())
    }

    /// `None` if there is no such step.
    #[doc(hidden)]
    pub fn step(&self, at: Position) -> Option<StepView> {
        let step = at.step as usize;
        let stage = self.stage(at.pass).filter(|stage| step < stage.step_count())?;
        let gist = stage.narrative.gist(step);
        let (headline, evidence) = stage.scene_at(step, &self.subject, |scene| {
            (stage.narrative.headline(step, scene), stage.narrative.evidence(step, scene))
        });
        let (block, rule, outcome, subject) =
            (stage.narrative.block(step), gist.rule.id.into(), gist.outcome, gist.subject);
        Some(StepView { block, rule, outcome, subject, headline, evidence })
    }

    pub(crate) fn stage(&self, pass: Pass) -> Option<&Stage> {
        self.stages.iter().find(|stage| stage.pass == pass)
    }

    /// The last stage that gives hardware code.
    pub(crate) fn last_on_hardware(&self) -> Option<&Stage> {
        self.stages.iter().rfind(|stage| stage.output.phase == Phase::Hardware)
    }

    /// The last pass's output or, if none ran, the text's last program.
    pub(crate) fn result(&self) -> &Program {
        let programs = &self.subject.shader.programs;
        self.stages.last().map_or(&programs[programs.len() - 1], |stage| &stage.output)
    }
}

/// Each pass takes the result of the one before if that is its kind of code, and otherwise starts a new lineage.
fn run_in_turn(
    passes: &[Pass],
    subject: &Subject,
    record: bool,
    goes_on: bool,
) -> Result<(Vec<Stage>, Vec<Unfinished>), Error> {
    let (mut stages, mut unfinished) = (Vec::<Stage>::new(), Vec::<Unfinished>::new());
    let mut has_result = true;
    for &pass in passes {
        let is_optional = || subject.offer(pass) == Offer::OnRequest;
        let would_suit = |earlier: &&Unfinished| earlier.pass.gives_ssa() == pass.takes_ssa();
        if let Some(earlier) = unfinished.last().filter(|_| !has_result).filter(would_suit) {
            unfinished.push(Unfinished {
                pass,
                is_optional: is_optional(),
                gave_up: false,
                reason: earlier.reason.clone(),
            });
            continue;
        }
        let suits = |earlier: &&Stage| has_result && (earlier.output.phase == Phase::Ssa) == pass.takes_ssa();
        let (lineage, input) = match stages.last().filter(suits) {
            Some(earlier) => (earlier.lineage, Prepared::plain(earlier.output.clone())),
            None => (pass, subject.input_of(pass)?),
        };
        let stage = Stage::run(pass, lineage, input, subject, record);
        has_result = stage.is_ok();
        match stage {
            Ok(stage) => stages.push(stage),
            Err(error) if goes_on => unfinished.push(Unfinished {
                pass,
                is_optional: is_optional(),
                gave_up: true,
                reason: error.to_string(),
            }),
            Err(error) => return Err(error),
        }
    }
    Ok((stages, unfinished))
}
