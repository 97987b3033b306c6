//! For a first visit: what Wavelens is for, three ways in, and a tour of the panes.

use gloo::utils::document;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::browser::{press, recall, remember};
use crate::examples;
use crate::state::{Action, Tab, Work, use_store};
use crate::widgets::explained;

const DISMISSED: &str = "wavelens.v1.welcomed";

/// It stands above the example that the page opens with, until it is dismissed.
#[function_component]
pub fn Welcome() -> Html {
    let (store, is_dismissed) = (use_store(), use_state(|| recall(DISMISSED).is_some()));
    if *is_dismissed || store.work.tab != Tab::Steps || !examples::is_first(&store.work) {
        return Html::default();
    }
    let start = |tab| store.map(move |_| Action::Open(Work { tab, ..Work::pasted("") }, None));
    let learn = |_| _ = press("lessons-button");
    let dismiss = move |_| {
        remember(DISMISSED, "yes");
        is_dismissed.set(true);
    };
    html! {
        <section class="welcome" aria-label="Welcome">
            <p>
                <b>{ "See why a compiler orders AMD GPU code as it does. " }</b>
                { explained("Wavelens replays each decision about a shader, gives its reason, and finds waits that are missing.") }
            </p>
            <div class="controls">
                <button class="primary" onclick={learn}>{ "Learn, lesson by lesson" }</button>
                <button onclick={start(Tab::Input)}>{ "Explain my log" }</button>
                <button onclick={start(Tab::Check)}>{ "Check my kernel" }</button>
                <button class="link" onclick={store.on(Action::Tour(Some(0)))}>{ "Take the tour" }</button>
                <button class="small" aria-label="Dismiss the welcome" onclick={dismiss}>{ "✕" }</button>
            </div>
        </section>
    }
}

/// The class of each part of the page, with its title and its words.
const STOPS: [(&str, &str, &str); 5] = [
    (
        "pipeline",
        "The passes",
        "A compiler works in passes, and these tabs follow them in order. Overview shows where a shader's time goes, and Check looks for missing waits.",
    ),
    (
        "program",
        "The program",
        "This is the code at the present step. Coloured rows are the ones that the decision is about. Choose any row to ask why it stands there.",
    ),
    (
        "picture",
        "The picture",
        "The graph shows which instructions depend on which. A line from one to another means that they must keep their order.",
    ),
    (
        "decision",
        "The decision",
        "This says what the compiler did at this step, and by which rule. A word with a dotted line, such as wave, tells its meaning when you point at it or tap it.",
    ),
    (
        "transport",
        "The steps",
        "Go through the decisions one by one, or play them. The strip shows them all: green changed the code, and red was refused. You cannot break anything.",
    ),
];

#[function_component]
pub fn Tour() -> Html {
    let (store, onwards) = (use_store(), use_node_ref());
    let stop = store.tour.filter(|_| store.work.tab == Tab::Steps);
    use_effect_with(stop.is_some(), {
        let onwards = onwards.clone();
        move |_| _ = onwards.cast::<HtmlElement>().map(|button| button.focus())
    });
    // Where the panes stack, most are out of the window.
    use_effect_with(stop, |stop| {
        let part = stop.and_then(|at| {
            document().query_selector(&format!("main :is(.pane, section).{0}, nav.{0}", STOPS.get(at)?.0)).ok()?
        });
        part.iter().for_each(Element::scroll_into_view);
    });
    let Some((at, &(part, title, words))) = stop.and_then(|at| Some((at, STOPS.get(at)?))) else {
        return Html::default();
    };
    let next = Some(at + 1).filter(|&next| next < STOPS.len());
    html! {
        <section class="tour" aria-label="Tour" data-part={part}>
            <div aria-live="polite"><h2>{ title }</h2><p>{ explained(words) }</p></div>
            <div class="controls">
                <span class="muted">{ format!("{} of {}", at + 1, STOPS.len()) }</span>
                <span class="spacer" />
                <button class="link" onclick={store.on(Action::Tour(None))}>{ "Leave the tour" }</button>
                <button aria-disabled={(at == 0).to_string()} onclick={store.on(Action::Tour(Some(at.saturating_sub(1))))}>{ "Back" }</button>
                <button ref={onwards} class="primary" onclick={store.on(Action::Tour(next))}>{ if next.is_some() { "Next" } else { "Done" } }</button>
            </div>
        </section>
    }
}
