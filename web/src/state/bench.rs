//! The engine's answers that the whole page shares.

use std::rc::Rc;

use wavelens::view::{
    Evidence, Fact, InstrId, Outcome, Overview, Position, Selection, ShaderSummary, StageSummary, StepView, Trial,
};
use yew::prelude::*;

use super::store::{Action, State};
use crate::engine::questions::Frame;

#[derive(Clone, Default)]
pub struct Bench {
    pub shaders: Option<Rc<Vec<ShaderSummary>>>,
    pub overview: Option<Rc<Overview>>,
    /// Why the text gives no overview.
    pub refusal: Option<String>,
    /// The step that the user is at. `frame` may still show an earlier one.
    pub position: Option<Position>,
    pub frame: Option<Rc<Frame>>,
    /// The move that the user is trying, or why it cannot be tried.
    pub trial: Option<Rc<Result<Trial, String>>>,
}

impl PartialEq for Bench {
    fn eq(&self, other: &Self) -> bool {
        fn address<T>(shared: &Option<Rc<T>>) -> Option<*const T> {
            shared.as_ref().map(Rc::as_ptr)
        }
        let key =
            |bench: &Self| (address(&bench.shaders), address(&bench.overview), address(&bench.frame), bench.position);
        key(self) == key(other) && self.refusal == other.refusal && address(&self.trial) == address(&other.trial)
    }
}

impl Bench {
    pub fn fact(&self, key: &str) -> Option<&Fact> {
        self.overview.as_ref()?.facts.iter().find(|fact| fact.key == key)
    }

    pub fn stage(&self) -> Option<&StageSummary> {
        let pass = self.position?.pass;
        self.overview.as_ref()?.stages.iter().find(|stage| stage.pass == pass)
    }

    /// The number of the step on screen, from 0. Showing this rather than `position` lets one repaint serve for a step.
    pub fn shown_step(&self) -> Option<u32> {
        let wanted = self.position?;
        let shown = self.frame.as_ref().map(|frame| frame.position).filter(|shown| shown.pass == wanted.pass);
        Some(shown.unwrap_or(wanted).step)
    }

    /// All but `position`, which runs ahead of the answers. Drawing what is costly from this draws it once per step.
    pub fn answered(&self) -> Self {
        Self { position: None, ..self.clone() }
    }

    pub fn step(&self) -> Option<&StepView> {
        self.frame.as_ref()?.step.as_ref()
    }

    pub fn evidence(&self) -> Option<&Evidence> {
        Some(&self.step()?.evidence)
    }

    /// The selected instruction's id in the pass on screen.
    pub fn selected(&self) -> Option<InstrId> {
        self.frame.as_ref()?.selected
    }

    /// Selects an instruction of the pass on screen.
    pub fn select(&self, instr: InstrId) -> Action {
        Action::Select(self.frame.as_ref().map(|frame| Selection { pass: frame.position.pass, instr }))
    }

    pub fn trial(&self) -> Option<&Trial> {
        self.trial.as_deref()?.as_ref().ok()
    }

    /// Tries the move one place further up or down.
    pub fn nudge(&self, is_down: bool) -> Action {
        let first = if is_down { 1 } else { -1 };
        Action::Try(Some(self.trial().map_or(first, |trial| trial.nudges[usize::from(is_down)])))
    }

    /// An action that `decide` works out from the newest state and position, so that no quick press is lost.
    pub fn decide(&self, decide: impl Fn(&State, &Self) -> Option<Action> + 'static) -> Action {
        let bench = self.clone();
        Action::Decide(Rc::new(move |state| {
            let newest =
                bench.position.and(bench.overview.as_deref()).and_then(|overview| state.work.position_in(overview));
            decide(state, &Self { position: newest, ..bench.clone() })
        }))
    }

    /// The nearest later or earlier step with this outcome, or with any.
    pub fn neighbour(&self, forwards: bool, wanted: Option<Outcome>) -> Option<Position> {
        let here = self.position?.step as usize;
        let steps = self.stage().map_or(0, |stage| stage.outcomes.len());
        if forwards { self.first_of(here + 1..steps, wanted) } else { self.first_of((0..here).rev(), wanted) }
    }

    /// The last or the first step with this outcome, or with any.
    pub fn end(&self, last: bool, wanted: Option<Outcome>) -> Option<Position> {
        let steps = 0..self.stage()?.outcomes.len();
        if last { self.first_of(steps.rev(), wanted) } else { self.first_of(steps, wanted) }
    }

    fn first_of(&self, mut steps: impl Iterator<Item = usize>, wanted: Option<Outcome>) -> Option<Position> {
        let stage = self.stage()?;
        let step = steps.find(|&step| wanted.is_none_or(|wanted| stage.outcomes.get(step) == Some(&wanted)))?;
        Some(Position { pass: stage.pass, step: step as u32 })
    }
}

#[hook]
pub fn use_bench() -> Bench {
    use_context().expect("the app provides the bench")
}
