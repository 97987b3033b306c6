//! The keyboard: one table gives both the behaviour and the list under `?`.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::document;
use wasm_bindgen::JsCast;
use wavelens::view::{Outcome, Position, Row};
use web_sys::KeyboardEvent;
use yew::prelude::*;

use crate::browser::{press, target_within};
use crate::pictures;
use crate::state::{Action, Bench, Side, State, Tab, use_bench, use_store};
use crate::widgets::OUTCOMES;

pub struct Shortcut {
    /// As `KeyboardEvent.key` has it.
    key: &'static str,
    pub shown: &'static str,
    pub does: &'static str,
    effect: Effect,
}

enum Effect {
    Act(fn(&State, &Bench) -> Option<Action>),
    /// Only while steps are on screen.
    Step(fn(&State, &Bench) -> Option<Position>),
    /// Focuses and clicks the element with this id.
    Press(&'static str),
}

const fn shortcut(key: &'static str, shown: &'static str, does: &'static str, effect: Effect) -> Shortcut {
    Shortcut { key, shown, does, effect }
}

use Effect::{Act, Press, Step};

/// The groups of the list, each with its title.
pub const SHORTCUTS: [(&str, &[Shortcut]); 5] = [
    ("Stepping", STEPPING),
    ("Asking", ASKING),
    ("Pictures", PICTURES),
    ("Text and settings", TEXT),
    ("Learning", LEARNING),
];

const STEPPING: &[Shortcut] = &[
    shortcut("ArrowRight", "→", "Next step", Step(|state, bench| bench.next(true, state))),
    shortcut("ArrowLeft", "←", "Previous step", Step(|state, bench| bench.next(false, state))),
    shortcut("n", "n", "Next change", Step(|_, bench| bench.neighbour(true, Some(Outcome::Changed)))),
    shortcut("p", "p", "Previous change", Step(|_, bench| bench.neighbour(false, Some(Outcome::Changed)))),
    shortcut("Home", "Home", "First step", Step(|state, bench| bench.end(false, state))),
    shortcut("End", "End", "Last step", Step(|state, bench| bench.end(true, state))),
    shortcut("PageDown", "Page Down", "Jump a tenth ahead", Step(|state, bench| jump(state, bench, 1))),
    shortcut("PageUp", "Page Up", "Jump a tenth back", Step(|state, bench| jump(state, bench, -1))),
    shortcut(" ", "Space", "Play or pause", Act(|state, _| Some(Action::Play(!state.is_playing)))),
    shortcut("z", "z", "Step by decision, change, scan or block", Act(next_stride)),
    shortcut("f", "f", "Filter by the next outcome", Act(next_filter)),
    shortcut("r", "r", "Next firing of this step's rule", Press("next-firing")),
    shortcut("]", "]", "Next pass", Act(|state, bench| other_pass(state, bench, 1))),
    shortcut("[", "[", "Previous pass", Act(|state, bench| other_pass(state, bench, -1))),
    shortcut("k", "k", "Choose a block", Press("block-picker")),
    shortcut("F", "Shift F", "Fold rows, or show them all", Act(|_, _| Some(Action::ToggleFolds))),
];

const ASKING: &[Shortcut] = &[
    shortcut("ArrowDown", "↓", "Select the next instruction", Act(|_, bench| other_instruction(bench, 1))),
    shortcut("ArrowUp", "↑", "Select the previous instruction", Act(|_, bench| other_instruction(bench, -1))),
    shortcut("Escape", "Esc", "Show all panes, or select nothing", Act(escape)),
    shortcut("u", "u", "Try the selection one row up", Act(|_, bench| Some(bench.nudge(false)))),
    shortcut("d", "d", "Try the selection one row down", Act(|_, bench| Some(bench.nudge(true)))),
    shortcut("O", "Shift O", "Overview", Act(|_, _| Some(Action::ShowTab(Tab::Overview)))),
    shortcut("/", "/", "Search", Act(|_, _| Some(Action::ShowSide(Side::Search)))),
    shortcut("y", "y", "Summary", Act(|_, _| Some(Action::ShowSide(Side::Summary)))),
    shortcut("=", "=", "Compare two settings", Act(|_, _| Some(Action::ShowTab(Tab::Compare)))),
    shortcut("c", "c", "Check the code", Act(|_, _| Some(Action::ShowTab(Tab::Check)))),
    shortcut("i", "i", "Make the open finding's fix", Press("fix-button")),
];

const PICTURES: &[Shortcut] = &[
    shortcut("v", "v", "Next picture", Act(next_picture)),
    shortcut("b", "b", "Before and after", Act(|state, _| Some(Action::ShowBeforeAndAfter(!state.before_and_after)))),
    shortcut("h", "h", "Pressure of the block or the whole program", Press("pressure-scope")),
    shortcut("P", "Shift P", "Maximise the program", Act(|state, _| maximise(state, "program"))),
    shortcut("M", "Shift M", "Maximise the picture", Act(|state, _| maximise(state, "picture"))),
    shortcut("D", "Shift D", "Maximise the decision", Act(|state, _| maximise(state, "decision"))),
    shortcut("1", "1", "Graph of this decision", Press("graph-mode-decision")),
    shortcut("2", "2", "Graph of the critical path", Press("graph-mode-path")),
    shortcut("3", "3", "Graph of the whole block", Press("graph-mode-block")),
    shortcut("m", "m", "Go to the graph; Shift and an arrow pans", Press("graph-frame")),
    shortcut("+", "+", "Zoom in on the graph", Press("graph-zoom-in")),
    shortcut("-", "−", "Zoom out", Press("graph-zoom-out")),
    shortcut("0", "0", "Fit the graph", Press("graph-fit")),
    shortcut(">", ">", "Unfold round the selection; widen a diagram", Press("graph-widen")),
    shortcut("<", "<", "Fold again; narrow a diagram", Press("graph-narrow")),
    shortcut(".", ".", "Bring the selection or decision into view", Press("graph-centre")),
    shortcut("S", "Shift S", "Save the graph as SVG", Press("graph-save")),
];

const TEXT: &[Shortcut] = &[
    shortcut("e", "e", "Edit or paste", Act(|_, _| Some(Action::ShowTab(Tab::Input)))),
    shortcut("o", "o", "Open a file", Press("file-picker")),
    shortcut("x", "x", "Examples", Press("examples-button")),
    shortcut("a", "a", "Choose a shader of the log", Press("shader-picker")),
    shortcut("g", "g", "GPU and target", Press("target-button")),
    shortcut("w", "w", "Switches", Press("switches-button")),
    shortcut("s", "s", "Share and export", Press("share-button")),
    shortcut("t", "t", "Light or dark", Press("theme-button")),
];

const LEARNING: &[Shortcut] = &[
    shortcut("l", "l", "Lessons", Press("lessons-button")),
    shortcut("j", "j", "The lesson's next page", Press("lesson-next")),
    shortcut("J", "Shift J", "Its previous page", Press("lesson-back")),
    shortcut("R", "Shift R", "Reference and decoder", Act(|_, _| Some(Action::ShowTab(Tab::Reference)))),
    shortcut("?", "?", "This list", Act(|_, _| Some(Action::ShowKeys(true)))),
];

fn jump(state: &State, bench: &Bench, tenths: i32) -> Option<Position> {
    let (here, last) = (bench.position?, bench.stage()?.outcomes.len().checked_sub(1)? as u32);
    let step = here.step.saturating_add_signed(tenths * (last as i32 / 10).max(1)).min(last);
    let there = bench.rounded(Position { step, ..here }, bench.stride(state));
    // A block can be longer than the jump.
    if there == here { bench.next(tenths > 0, state) } else { Some(there) }
}

fn next_stride(state: &State, bench: &Bench) -> Option<Action> {
    let mut later = bench.strides().chain(bench.strides()).skip_while(|&(stride, _)| stride != bench.stride(state));
    later.nth(1).filter(|_| state.work.tab == Tab::Steps).map(|(stride, _)| bench.step_by(stride))
}

fn maximise(state: &State, pane: &'static str) -> Option<Action> {
    (state.work.tab == Tab::Steps).then_some(Action::Maximise(pane))
}

fn escape(state: &State, _: &Bench) -> Option<Action> {
    let nearest = state.tour.map(|_| Action::Tour(None)).or(state.maximised.map(Action::Maximise));
    nearest.or_else(|| state.work.selection.map(|_| Action::Select(None)))
}

fn next_filter(state: &State, bench: &Bench) -> Option<Action> {
    let outcomes = &bench.stage()?.outcomes;
    let all = OUTCOMES.iter().map(|style| style.outcome);
    let start = all.clone().position(|outcome| Some(outcome) == state.filter).map_or(0, |at| at + 1);
    Some(Action::Filter(all.skip(start).find(|outcome| outcomes.contains(outcome))))
}

/// The nearest that has a result, even from the tab of one that has none.
fn other_pass(state: &State, bench: &Bench, offset: isize) -> Option<Action> {
    let here = bench.position.map(|position| position.pass).or(bench.unfinished(state).map(|it| it.pass))?;
    let mut passes = bench.overview.as_ref()?.stages.iter().map(|stage| stage.pass);
    let other = if offset > 0 { passes.find(|&pass| pass > here) } else { passes.rfind(|&pass| pass < here) };
    other.map(Action::ShowPass)
}

/// With nothing selected, it starts at the decision.
fn other_instruction(bench: &Bench, offset: isize) -> Option<Action> {
    // A fold gives up the row at the end that is entered.
    let reachable = |row: &Row| row.fold.as_ref().map_or([row.instr, None], |fold| fold.ends.map(Some));
    let instrs: Vec<_> = bench.frame.as_ref()?.listing.rows.iter().flat_map(reachable).flatten().collect();
    let place = |wanted| instrs.iter().position(|&id| Some(id) == wanted);
    let at = match place(bench.selected()) {
        Some(at) => at.checked_add_signed(offset)?,
        None => place(bench.step().and_then(|step| step.subject)).unwrap_or(0),
    };
    Some(bench.select(*instrs.get(at)?))
}

fn next_picture(state: &State, bench: &Bench) -> Option<Action> {
    let (offered, shown) = pictures::choose(state, bench);
    let at = offered.iter().position(|picture| Some(picture.id) == shown.map(|shown| shown.id))?;
    Some(Action::ShowPicture(offered[(at + 1) % offered.len()].id))
}

/// Whether the focused element, or a dialog, has its own use for the key.
fn is_taken(event: &KeyboardEvent) -> bool {
    let within = |selector| target_within(event, selector).is_some();
    // A list is chosen from with the other two arrows, so these two always step.
    if matches!(&*event.key(), "ArrowLeft" | "ArrowRight") && within("select") && !event.alt_key() {
        return false;
    }
    let shows = |selector| document().query_selector(selector).is_ok_and(|found| found.is_some());
    let closes_menu = event.key() == "Escape" && shows(":popover-open");
    let typing = within("input:not([type=range], [type=file]), select, textarea, [contenteditable], [popover]");
    let pressing = event.key() == " " && within("button, a, summary, input[type=file]");
    let scrolling =
        matches!(&*event.key(), "ArrowUp" | "ArrowDown") && within(".scrolls") && !within(".keeps-selecting");
    let chord = event.ctrl_key() || event.meta_key() || event.alt_key();
    // A dialog has the keys even if the focus has left it, as it does when the focused button goes away.
    shows("dialog[open]") || closes_menu || typing || pressing || scrolling || chord || event.default_prevented()
}

#[hook]
pub fn use_keys() {
    let (store, bench) = (use_store(), use_bench());
    // Kept up to date here rather than in an effect, which a busy page runs only after a key may have come.
    let latest = use_mut_ref(Bench::default);
    latest.replace(bench);
    use_effect_with((), move |()| {
        let on_key = move |event: &Event| {
            let bench = latest.borrow().clone();
            let Some(event) = event.dyn_ref::<KeyboardEvent>().filter(|event| !is_taken(event)) else { return };
            let mut shortcuts = SHORTCUTS.iter().flat_map(|(_, group)| *group);
            let Some(shortcut) = shortcuts.find(|shortcut| shortcut.key == event.key()) else { return };
            let action = match shortcut.effect {
                Act(action) => Some(bench.decide(action)),
                Step(position) => Some(bench.decide(move |state, bench| {
                    position(state, bench).filter(|_| state.work.tab == Tab::Steps).map(Action::GoTo)
                })),
                Press(id) => {
                    let Some(()) = press(id) else { return };
                    None
                }
            };
            event.prevent_default();
            action.into_iter().for_each(|action| store.dispatch(action));
        };
        let listener = EventListener::new_with_options(
            &document(),
            "keydown",
            EventListenerOptions::enable_prevent_default(),
            on_key,
        );
        move || drop(listener)
    });
}
