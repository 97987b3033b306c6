//! The page's state, and every way in which it changes.

mod apply;

use std::ops::Range;
use std::rc::Rc;

use wavelens::Pass;
use wavelens::view::{Around, Outcome, Position, Selection, Stride};
use yew::prelude::*;

use super::text::Text;
use super::work::{Tab, Work};

/// The keys of the work's details.
const STRIDE: &str = "step-by";
const FOLDS: &str = "folds";

/// Links hold these names, so they never change.
pub(super) const STRIDES: [(Stride, &str); 4] =
    [(Stride::Decision, "decision"), (Stride::Change, "change"), (Stride::Scan, "scan"), (Stride::Block, "block")];

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub work: Work,
    /// Whether there is any work yet. While the first example loads there is none.
    pub is_open: bool,
    /// How often the browser's history has brought work, as opposed to the user opening some.
    pub arrivals: u32,
    /// The rows that the listing shows.
    pub around: Around,
    /// Goes up when those rows or a line of the text are asked for again, since the user may have scrolled away from them.
    pub reveals: usize,
    /// The rows of the program that the user has unfolded at this step.
    pub opened: Vec<Range<u32>>,
    /// The selection that came along from another pass. It is shown together with this step.
    pub guest: Option<Selection>,
    /// The pane that has the whole width: "program", "picture" or "decision".
    pub maximised: Option<&'static str>,
    /// The selection, once it is known to be of the text's own instructions. What a pass made has no id in another run.
    pub lasting: Option<Selection>,
    /// A rule to whose first firing the page is about to jump.
    pub seeking: Option<String>,
    pub side: Side,
    /// By how many rows the user is trying to move the selected instruction.
    pub trial: Option<i32>,
    /// The instruction that each selected one is held against, to ask why the two are no pair.
    pub partner: Option<Selection>,
    /// Whether it too is of the text's own instructions.
    partner_lasts: bool,
    pub filter: Filter,
    pub is_playing: bool,
    pub before_and_after: bool,
    /// The line that the editor scrolls to.
    pub revealed_line: Option<u32>,
    /// The id of the rule whose description is open.
    pub rule: Option<String>,
    pub shows_keys: bool,
    /// How far the tour of the panes has come.
    pub tour: Option<usize>,
    /// Something that went wrong outside the engine, such as a file that could not be read.
    pub mishap: Option<String>,
    /// Something that went as it should, but out of sight.
    pub news: Option<String>,
}

impl Default for State {
    fn default() -> Self {
        Self {
            work: Work::pasted(""),
            is_open: false,
            arrivals: 0,
            around: Around::Decision,
            reveals: 0,
            opened: Vec::new(),
            guest: None,
            maximised: None,
            lasting: None,
            seeking: None,
            side: Side::Decision,
            trial: None,
            partner: None,
            partner_lasts: false,
            filter: None,
            is_playing: false,
            before_and_after: false,
            revealed_line: None,
            rule: None,
            shows_keys: false,
            tour: None,
            mishap: None,
            news: None,
        }
    }
}

impl State {
    /// The user's choice, which the pass on screen may not offer.
    pub(super) fn stride(&self) -> Option<Stride> {
        STRIDES.iter().find(|(_, name)| Some(*name) == self.work.detail(STRIDE)).map(|&(stride, _)| stride)
    }

    /// Whether the listing folds rows.
    pub fn folds(&self) -> bool {
        self.work.detail(FOLDS).is_none()
    }
}

/// The tabs of the right pane, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Decision,
    Selection,
    Search,
    Summary,
}

/// The outcome that stepping stops at. Without one it stops at all.
pub type Filter = Option<Outcome>;

type Decider = Rc<dyn Fn(&State) -> Option<Action>>;

#[derive(Clone)]
pub enum Action {
    /// Chooses an action from the state as it is then. What a handler saw when it was drawn may be several keys old.
    Decide(Decider),
    /// Replaces the work, and jumps to the first firing of a rule if one is given.
    Open(Work, Option<String>),
    /// The same, for work that the current entry of the history stands for.
    Arrive(Work, Option<String>),
    All(Vec<Action>),
    /// Changes the text of the work with this id, if that is still open. `keeping::edit` stores it too.
    Edit(String, Text),
    Rename(String),
    ChooseShader(u32),
    /// An empty value hands the key back to the text.
    Set {
        key: String,
        value: String,
    },
    ResetOptions,
    /// Makes a pass part of the run, or takes it out again.
    AddPass(Pass),
    RemovePass(Pass),
    /// The engine has found the selection to be one of the text's own instructions.
    Lasts(Selection),
    /// Sets one of the work's details. An empty value removes it.
    Detail(&'static str, String),
    ShowTab(Tab),
    /// Opens the editor at a line.
    ShowLine(u32),
    ShowPass(Pass),
    /// Goes to a step, and shows its decision.
    GoTo(Position),
    /// Goes to a step, and leaves the right pane as it is.
    Visit(Position),
    /// Ends the search that `Open` began.
    Found(Option<Position>),
    /// Selects, scrolls the listing to it, and shows its story.
    Select(Option<Selection>),
    /// The same, but leaves the right pane as it is.
    Reveal(Selection),
    Try(Option<i32>),
    AskAboutPartner(Option<Selection>),
    ShowSide(Side),
    Scroll(Around),
    /// Opens the fold that hides these rows of the program, and stands on this row of the listing.
    Unfold(Range<u32>, u32),
    /// Turns folding off, or on again.
    ToggleFolds,
    StepBy(Stride),
    /// Gives a pane the whole width, or takes that back.
    Maximise(&'static str),
    ShowPicture(&'static str),
    ShowBeforeAndAfter(bool),
    Filter(Filter),
    Play(bool),
    ShowRule(Option<String>),
    ShowKeys(bool),
    Tour(Option<usize>),
    Mishap(Option<String>),
    News(Option<String>),
}

#[derive(Clone, PartialEq)]
pub struct Store(pub UseReducerHandle<State>);

impl std::ops::Deref for Store {
    type Target = State;

    fn deref(&self) -> &State {
        &self.0
    }
}

impl Store {
    pub fn dispatch(&self, action: Action) {
        self.0.dispatch(action);
    }

    /// A handler that dispatches `action`, whatever the event.
    pub fn on<Event>(&self, action: Action) -> Callback<Event> {
        self.map(move |_| action.clone())
    }

    pub fn map<Event>(&self, action: impl Fn(Event) -> Action + 'static) -> Callback<Event> {
        let dispatcher = self.0.dispatcher();
        Callback::from(move |event| dispatcher.dispatch(action(event)))
    }
}

#[hook]
pub fn use_store() -> Store {
    use_context().expect("the app provides the store")
}
