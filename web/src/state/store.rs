//! The page's state, and every way in which it changes.

use std::rc::Rc;

use wavelens::Pass;
use wavelens::view::{Around, Outcome, Position, Selection};
use yew::prelude::*;

use super::text::Text;
use super::work::{Tab, Work};

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub work: Work,
    /// Whether there is any work yet. While the first example loads there is none.
    pub is_open: bool,
    /// How often the browser's history has brought work, as opposed to the user opening some.
    pub arrivals: u32,
    /// The rows that the listing shows.
    pub around: Around,
    /// Goes up when those rows are asked for again, since the user may have scrolled away from them.
    pub reveals: usize,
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
            mishap: None,
            news: None,
        }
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
    ShowPicture(&'static str),
    ShowBeforeAndAfter(bool),
    Filter(Filter),
    Play(bool),
    ShowRule(Option<String>),
    ShowKeys(bool),
    Mishap(Option<String>),
    News(Option<String>),
}

impl Reducible for State {
    type Action = Action;

    fn reduce(mut self: Rc<Self>, action: Action) -> Rc<Self> {
        Rc::make_mut(&mut self).apply(action);
        self
    }
}

impl State {
    fn apply(&mut self, action: Action) {
        let work = &mut self.work;
        match action {
            Action::Decide(decide) => decide(self).into_iter().for_each(|action| self.apply(action)),
            Action::All(actions) => actions.into_iter().for_each(|action| self.apply(action)),
            Action::Open(mut work, seeking) => {
                work.pass.into_iter().for_each(|pass| work.add_pass(pass));
                let around = if work.selection.is_some() { Around::Selection } else { Around::Decision };
                *self = Self { work, seeking, around, is_open: true, arrivals: self.arrivals, ..Self::default() };
            }
            Action::Arrive(work, seeking) => {
                self.apply(Action::Open(work, seeking));
                self.arrivals += 1;
            }
            Action::Edit(id, _) if id != work.id => {}
            Action::Edit(_, text) => {
                (work.text, work.selection, work.is_own) = (text, None, true);
                (self.is_open, self.lasting, self.trial, self.partner) = (true, None, None, None);
            }
            Action::Rename(name) => work.name = name,
            Action::ChooseShader(shader) => {
                (work.shader, work.step, work.selection) = (shader, 0, None);
                (self.around, self.is_playing, self.lasting, self.trial) = (Around::Decision, false, None, None);
                self.partner = None;
            }
            Action::Set { key, value } if work.options.get(&key).map_or("", String::as_str) == value => {}
            Action::Set { key, value } => {
                _ = if value.is_empty() { work.options.remove(&key) } else { work.options.insert(key, value) };
                self.leave_run();
            }
            Action::ResetOptions => {
                work.options.clear();
                self.leave_run();
            }
            Action::AddPass(pass) if work.added.contains(&pass) => {}
            Action::AddPass(pass) => {
                work.add_pass(pass);
                self.leave_run();
            }
            Action::RemovePass(pass) => {
                work.added.retain(|&other| other != pass);
                (work.pass, work.step) = (work.pass.filter(|&shown| shown != pass), 0);
                self.leave_run();
            }
            Action::Lasts(selection) => self.lasting = Some(selection),
            Action::Detail(key, value) if value.is_empty() => _ = work.details.remove(key),
            Action::Detail(key, value) => _ = work.details.insert(key.into(), value),
            Action::ShowTab(tab) => (work.tab, self.is_playing) = (tab, false),
            Action::ShowLine(line) => (work.tab, self.revealed_line, self.is_playing) = (Tab::Input, Some(line), false),
            Action::ShowPass(pass) => {
                if work.pass != Some(pass) {
                    (work.pass, work.step, self.filter) = (Some(pass), 0, None);
                }
                (work.tab, self.is_playing, self.trial) = (Tab::Steps, false, None);
                self.around = if work.selection.is_some() { Around::Selection } else { Around::Decision };
            }
            Action::GoTo(position) => {
                self.apply(Action::Visit(position));
                self.side = Side::Decision;
            }
            Action::Visit(Position { pass, step }) => {
                self.trial = None;
                self.reveals +=
                    usize::from((work.pass, work.step, self.around) == (Some(pass), step, Around::Decision));
                (work.tab, work.pass, work.step, self.around) = (Tab::Steps, Some(pass), step, Around::Decision);
            }
            Action::Found(position) => {
                // The user may have gone to another tab meanwhile.
                let tab = work.tab;
                position.into_iter().for_each(|position| self.apply(Action::Visit(position)));
                (self.work.tab, self.seeking) = (tab, None);
            }
            Action::Select(Some(selection)) => {
                self.apply(Action::Reveal(selection));
                self.side = Side::Selection;
            }
            Action::Select(None) => {
                (work.selection, self.trial, self.partner, self.side) = (None, None, None, Side::Decision)
            }
            Action::Reveal(selection) => {
                self.reveals += usize::from((work.selection, self.around) == (Some(selection), Around::Selection));
                (work.selection, self.trial, self.around) = (Some(selection), None, Around::Selection)
            }
            Action::Try(rows) => (self.trial, self.side) = (rows, Side::Selection),
            Action::AskAboutPartner(partner) => (self.partner, self.partner_lasts) = (partner, partner == self.lasting),
            Action::ShowSide(side) => self.side = side,
            Action::Scroll(around) => {
                self.reveals += usize::from(around == self.around && matches!(around, Around::Block(_)));
                self.around = around;
            }
            Action::ShowPicture(id) => (work.picture, self.before_and_after) = (Some(id.into()), false),
            Action::ShowBeforeAndAfter(shown) => (self.before_and_after, self.around) = (shown, Around::Decision),
            Action::Filter(filter) => self.filter = filter,
            Action::Play(playing) => self.is_playing = playing,
            Action::ShowRule(id) => self.rule = id,
            Action::ShowKeys(shown) => self.shows_keys = shown,
            Action::Mishap(mishap) => self.mishap = mishap,
            Action::News(news) => self.news = news,
        }
    }

    /// Lets go of what means something only in the run that is being left.
    fn leave_run(&mut self) {
        if self.work.selection.take_if(|selection| Some(*selection) != self.lasting).is_some() {
            self.side = if self.side == Side::Selection { Side::Decision } else { self.side };
        }
        self.around = if self.around == Around::Selection && self.work.selection.is_some() {
            self.around
        } else {
            Around::Decision
        };
        (self.trial, self.partner) =
            (None, self.partner.filter(|_| self.partner_lasts && self.work.selection.is_some()));
    }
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
