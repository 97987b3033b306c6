//! What a page asks of the learner: to answer a question, or to repair code.

use yew::prelude::*;

use super::course::{Choice, Page, markup};
use crate::check::questions::Examined;
use crate::engine::Reply;
use crate::state::Work;

pub enum Attempt {
    /// Also a page that asks nothing.
    Passed,
    /// With what is still wrong, if there is anything to say.
    Open(&'static str),
}

pub fn attempt(page: &Page, pick: Option<usize>, work: &Work, findings: &Reply<Examined>) -> Attempt {
    if page.solution.is_none() {
        let is_right = pick.and_then(|pick| page.choices.get(pick)).is_some_and(|choice| choice.is_right);
        return if is_right || page.choices.is_empty() { Attempt::Passed } else { Attempt::Open("") };
    }
    let Some(Examined { report, .. }) = findings.value.as_deref().filter(|_| findings.is_fresh) else {
        return Attempt::Open(if findings.error.is_some() {
            "That is no longer code that can be checked."
        } else {
            "Checking…"
        });
    };
    let mut lines: Vec<String> = work.text.read().lines().map(|line| line.split_whitespace().collect()).collect();
    let take =
        |kept: &String| lines.iter().position(|line| line.starts_with(kept)).map(|at| lines.remove(at)).is_some();
    if !report.omissions.is_empty() {
        Attempt::Open("A line is not understood yet.")
    } else if work.options != page.options || !page.kept.iter().all(take) {
        Attempt::Open("It must stay the same program, for the same GPU. Put back what you changed, or start again.")
    } else if !report.tally.earns_tick() {
        Attempt::Open("Not safe yet. The check runs as you type.")
    } else {
        Attempt::Passed
    }
}

pub fn choices(page: &Page, pick: Option<usize>, on_pick: &Callback<usize>) -> Html {
    let button = |(index, choice): (usize, &Choice)| {
        let is_picked = pick == Some(index);
        let tone = is_picked.then_some(if choice.is_right { "changed toned" } else { "refused toned" });
        html! {
            <button class={classes!("choice", tone)} aria-pressed={is_picked.to_string()} onclick={on_pick.reform(move |_| index)}>
                { markup(&choice.html) }
            </button>
        }
    };
    page.choices.iter().enumerate().map(button).collect()
}

pub fn verdict(page: &Page, pick: Option<usize>, attempt: &Attempt) -> Html {
    let (tone, lead, rest) = match (pick.and_then(|pick| page.choices.get(pick)), attempt) {
        (Some(choice), _) if choice.is_right => ("changed", "✓ Right. ", markup(&choice.reply)),
        (Some(choice), _) => ("refused", "✕ Not quite. ", markup(&choice.reply)),
        _ if page.solution.is_none() => return Html::default(),
        (_, Attempt::Passed) => ("changed", "✓ Repaired. ", "The check finds nothing missing.".into()),
        (_, Attempt::Open(problem)) => ("culprit", "", Html::from(*problem)),
    };
    html! { <p class={classes!("reply", "toned", tone)}><b>{ lead }</b>{ rest }</p> }
}
