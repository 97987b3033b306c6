//! A shader and the passes that ran on it.

use std::cell::RefCell;
use std::sync::Arc;

use super::alignment::Alignment;
use super::pipeline::Plan;
use super::prepare::Prepared;
use super::stage::Stage;
use super::subject::Subject;
use crate::error::Error;
use crate::ir::{Phase, Program};
use crate::pass::Pass;
use crate::text::Diagnostic;
use crate::view::{Fork, Position, ShaderChange, StepView};

/// The result of running passes on one shader, with every decision that they made.
pub struct Session {
    pub(crate) subject: Subject,
    pub(crate) stages: Vec<Stage>,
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
        let stages = run_in_turn(&subject.passes(plan), &subject, plan.record)?;
        let finished = subject.finish(&stages)?;
        Ok(Self { subject, stages, finished, identity: Arc::new(()), contrasted: RefCell::default() })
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

    /// Whether `plan` would run just the passes that this session has run.
    #[doc(hidden)]
    pub fn follows(&self, plan: &Plan) -> bool {
        self.subject.passes(plan) == self.passes()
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
fn run_in_turn(passes: &[Pass], subject: &Subject, record: bool) -> Result<Vec<Stage>, Error> {
    let mut stages: Vec<Stage> = Vec::new();
    for &pass in passes {
        let suits = |earlier: &&Stage| (earlier.output.phase == Phase::Ssa) == pass.takes_ssa();
        let (lineage, input) = match stages.last().filter(suits) {
            Some(earlier) => (earlier.lineage, Prepared::plain(earlier.output.clone())),
            None => (pass, subject.input_of(pass)?),
        };
        stages.push(Stage::run(pass, lineage, input, subject, record)?);
    }
    Ok(stages)
}
