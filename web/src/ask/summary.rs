//! The worst stalls, and the rules that refused most.

use serde::{Deserialize, Serialize};
use wavelens::Error;
use wavelens::view::{Highlights, Stall};
use yew::prelude::*;

use super::search::rule_entry;
use crate::engine::{Desk, Question, use_answer};
use crate::state::{Action, use_store};
use crate::widgets::inert;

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
    let stall = |stall: &Stall| {
        let (store, position, selection) = (store.clone(), stall.position, stall.instr.selection);
        let onclick = move |_| {
            for action in [Action::Visit(position), Action::ShowPicture("timeline"), Action::Reveal(selection)] {
                store.dispatch(action);
            }
        };
        html! {
            <button class="entry refused" {onclick}>
                <small class="clipped"><b>{ wavelens::count(stall.cycles, "cycle") }</b>{ " · " }{ &stall.instr.text }</small>
                <span>{ inert(&stall.sentence) }</span>
            </button>
        }
    };
    html! {
        <div class="summary">
            <h3>{ "Rules that refused most" }</h3>
            { for highlights.refusals.iter().map(rule_entry) }
            if highlights.refusals.is_empty() {
                <p class="muted">{ "No rule refused anything." }</p>
            }
            <h3>{ "Worst stalls in the finished code" }</h3>
            { for highlights.stalls.iter().map(stall) }
            <p class="caption">
                { if highlights.stalls.is_empty() { "There are none, or no hardware code to time." } else { "Cycles are ACO's estimate, for one pass through each block." } }
            </p>
        </div>
    }
}
