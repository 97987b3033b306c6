//! A shader and the passes that ran on it.

use std::cell::RefCell;
use std::sync::Arc;

use super::comparison::Contrasted;
use super::pipeline::Plan;
use super::prepare::Prepared;
use super::stage::Stage;
use super::subject::Subject;
use crate::error::Error;
use crate::ir::{Phase, Program};
use crate::pass::Pass;
use crate::text::Diagnostic;
use crate::view::{Position, StepView};

/// The result of running passes on one shader, with every decision that they made.
pub struct Session {
    pub(super) subject: Subject,
    pub(super) stages: Vec<Stage>,
    /// The last stage's result made whole, if it was not.
    finished: Option<Program>,
    /// Its address tells this session from any other, wherever they are moved.
    pub(super) identity: Arc<()>,
    /// The contrast last asked for.
    pub(super) contrasted: RefCell<Option<Contrasted>>,
}

impl Session {
    pub(super) fn run(subject: Subject, plan: &Plan) -> Result<Self, Error> {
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
        let last = self.stages.iter().rfind(|stage| stage.output.phase == Phase::Hardware);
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
        let (block, rule, outcome, subject) = (gist.block, gist.rule.id.into(), gist.outcome, gist.subject);
        Some(StepView { block, rule, outcome, subject, headline, evidence })
    }

    pub(super) fn stage(&self, pass: Pass) -> Option<&Stage> {
        self.stages.iter().find(|stage| stage.pass == pass)
    }

    /// The last pass's output or, if none ran, the text's last program.
    pub(super) fn result(&self) -> &Program {
        let programs = &self.subject.shader.programs;
        self.stages.last().map_or(&programs[programs.len() - 1], |stage| &stage.output)
    }
}

fn run_in_turn(passes: &[Pass], subject: &Subject, record: bool) -> Result<Vec<Stage>, Error> {
    let mut stages: Vec<Stage> = Vec::new();
    for &pass in passes {
        let suits = |earlier: &&Stage| (earlier.output.phase == Phase::Ssa) == pass.takes_ssa();
        let (lineage, input) = match stages.last().filter(suits) {
            Some(earlier) => (earlier.lineage, Prepared { program: earlier.output.clone(), notes: Vec::new() }),
            None => (pass, subject.input_of(pass)?),
        };
        stages.push(Stage::run(pass, lineage, input, subject, record)?);
    }
    Ok(stages)
}
