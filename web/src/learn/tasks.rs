//! What a page asks of the learner: to answer a question, or to repair code.

use serde::{Deserialize, Serialize};
use wavelens::Error;
use wavelens::view::{Exercise, Prose};
use yew::prelude::*;

use super::course::{Choice, Page, markup};
use crate::engine::{Desk, Question, Reply};
use crate::state::Work;
use crate::widgets::inert;

/// What is still wrong with the open text as a repair.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Judge(pub Exercise);

impl Question for Judge {
    type Answer = Option<Prose>;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        desk.document()?.fault_as_repair(&self.0, &desk.options()?)
    }
}

pub enum Attempt {
    /// Also a page that asks nothing.
    Passed,
    /// With what is still wrong, if there is anything to say.
    Open(Prose),
}

pub fn attempt(page: &Page, pick: Option<usize>, work: &Work, judgement: &Reply<Option<Prose>>) -> Attempt {
    if page.exercise.is_none() {
        let is_right = pick.and_then(|pick| page.choices.get(pick)).is_some_and(|choice| choice.is_right);
        return if is_right || page.choices.is_empty() { Attempt::Passed } else { Attempt::Open(Prose::default()) };
    }
    Attempt::Open(match judgement.value.as_deref().filter(|_| judgement.is_fresh) {
        _ if work.options != page.options => {
            "A setting has changed, but the code must be safe as it was set. Put it back, or start again.".into()
        }
        Some(None) => return Attempt::Passed,
        Some(Some(fault)) => fault.clone(),
        None if judgement.error.is_some() => "That is no longer code that can be checked.".into(),
        None => "Checking…".into(),
    })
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
        (_, Attempt::Passed) => {
            ("changed", "✓ Repaired. ", "It does what it did before, and the check finds nothing missing.".into())
        }
        (_, Attempt::Open(problem)) => ("culprit", "", inert(problem)),
    };
    html! { <p class={classes!("reply", "toned", tone)}><b>{ lead }</b>{ rest }</p> }
}
