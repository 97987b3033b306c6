//! The rules that refused most.

use serde::{Deserialize, Serialize};
use wavelens::Error;
use wavelens::view::Highlights;
use yew::prelude::*;

use super::search::rule_entry;
use crate::engine::{Desk, Question, use_answer};
use crate::state::{Action, Tab, use_store};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct HighlightsOf;

impl Question for HighlightsOf {
    type Answer = Highlights;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        Ok(desk.session()?.highlights())
    }
}

#[function_component]
pub fn SummaryView() -> Html {
    let store = use_store();
    let Some(highlights) = use_answer(Some(HighlightsOf)).value else { return Html::default() };
    html! {
        <div class="summary">
            <h3>{ "Rules that refused most" }</h3>
            { for highlights.refusals.iter().map(rule_entry) }
            if highlights.refusals.is_empty() {
                <p class="muted">{ "No rule refused anything." }</p>
            }
            <h3>{ "Stalls" }</h3>
            <p>
                <button class="link" onclick={store.on(Action::ShowTab(Tab::Overview))}>{ "The Overview" }</button>
                { " lists the costliest, with loops counted, and the decision behind each." }
            </p>
        </div>
    }
}
