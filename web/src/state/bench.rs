//! The engine's answers that the whole page shares.

use std::ops::Range;
use std::rc::Rc;

use wavelens::view::{
    Evidence, Fact, InstrId, Outcome, Overview, Position, Selection, ShaderSummary, StageSummary, StepView, Stride,
    Trial, Unfinished,
};
use yew::prelude::*;

use super::store::{Action, STRIDES, State};
use super::work::Tab;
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

    /// The first pass that gave up.
    pub fn given_up(&self) -> Option<&Unfinished> {
        self.overview.as_ref()?.unfinished.first()
    }

    /// The pass whose tab is on screen, if it has no result.
    pub fn unfinished(&self, state: &State) -> Option<&Unfinished> {
        state.work.unfinished_in(self.overview.as_ref()?).filter(|_| state.work.tab == Tab::Steps)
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

    /// The strides that mean something in the pass on screen, with their names.
    pub fn strides(&self) -> impl Iterator<Item = (Stride, &'static str)> + use<> {
        let has_scans = self.stage().is_some_and(|stage| !stage.scans.is_empty());
        STRIDES.into_iter().filter(move |&(stride, _)| stride != Stride::Scan || has_scans)
    }

    pub fn stride(&self, state: &State) -> Stride {
        state.stride().filter(|&wanted| self.strides().any(|(stride, _)| stride == wanted)).unwrap_or(Stride::Decision)
    }

    /// The runs of steps that the stride sums up, each at its last step.
    pub fn spans(&self, stride: Stride) -> Option<&[Range<u32>]> {
        match stride {
            Stride::Scan => Some(&self.stage()?.scans),
            Stride::Block => Some(&self.stage()?.visits),
            Stride::Decision | Stride::Change => None,
        }
    }

    /// The only outcome that stepping stops at, if there is one.
    pub fn filter(&self, state: &State) -> Option<Outcome> {
        if self.stride(state) == Stride::Change { Some(Outcome::Changed) } else { state.filter }
    }

    /// Takes up a stride, and goes to where it sums up the step on screen.
    pub fn step_by(&self, stride: Stride) -> Action {
        let summary = self.position.filter(|_| self.spans(stride).is_some()).map(|here| self.rounded(here, stride));
        Action::All([Action::StepBy(stride)].into_iter().chain(summary.map(Action::GoTo)).collect())
    }

    /// The end of the scan or block that `position` lies in or comes before. Other strides leave it as it is.
    pub fn rounded(&self, position: Position, stride: Stride) -> Position {
        let spans = self.spans(stride).unwrap_or_default();
        let span = spans.get(spans.partition_point(|span| span.end <= position.step)).or(spans.last());
        Position { step: span.map_or(position.step, |span| span.end - 1), ..position }
    }

    /// Where one step forwards or back leads, at the user's stride.
    pub fn next(&self, forwards: bool, state: &State) -> Option<Position> {
        let Some(spans) = self.spans(self.stride(state)) else { return self.neighbour(forwards, self.filter(state)) };
        let here = self.position?;
        let passed = spans.partition_point(|span| span.end <= here.step + u32::from(forwards));
        let span = spans.get(if forwards { passed } else { passed.checked_sub(1)? })?;
        Some(Position { step: span.end - 1, ..here })
    }

    /// The last or the first stop at the user's stride.
    pub fn end(&self, last: bool, state: &State) -> Option<Position> {
        let (steps, wanted) = (0..self.stage()?.outcomes.len(), self.filter(state));
        let end = if last { self.first_of(steps.rev(), wanted) } else { self.first_of(steps, wanted) };
        Some(self.rounded(end?, self.stride(state)))
    }

    /// The nearest later or earlier step with this outcome, or with any.
    pub fn neighbour(&self, forwards: bool, wanted: Option<Outcome>) -> Option<Position> {
        let here = self.position?.step as usize;
        let steps = self.stage().map_or(0, |stage| stage.outcomes.len());
        if forwards { self.first_of(here + 1..steps, wanted) } else { self.first_of((0..here).rev(), wanted) }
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
