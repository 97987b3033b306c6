//! Finds instructions by opcode or register, and rules by name.

use serde::{Deserialize, Serialize};
use wavelens::view::{Firings, InstrMatch, Matches};
use wavelens::{Error, Pass};
use web_sys::HtmlElement;
use yew::prelude::*;

use super::firing::NextFiringButton;
use crate::browser::value_of;
use crate::engine::{Desk, Question, use_answer};
use crate::state::{Action, use_bench, use_store};
use crate::widgets::{highlighted, inert};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Search(Pass, String);

impl Question for Search {
    type Answer = Matches;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        Ok(desk.session()?.search(self.0, &self.1))
    }
}

#[function_component]
pub fn SearchView() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let field = use_node_ref();
    use_effect_with(field.clone(), |field| _ = field.cast::<HtmlElement>().map(|field| field.focus()));
    let query = store.work.detail("search").unwrap_or_default().to_owned();
    let asked =
        bench.position.filter(|_| !query.trim().is_empty()).map(|position| Search(position.pass, query.clone()));
    let instr = |found: &InstrMatch| {
        html! {
            <button class="entry context one-line" onclick={store.on(Action::Reveal(found.selection))}
                aria-current={(store.work.selection == Some(found.selection)).then_some("true")}>
                <small>{ found.line.map_or("+".into(), |line| line.to_string()) }</small>
                <code class="clipped">{ highlighted(&found.text, None) }</code>
            </button>
        }
    };
    let results = use_answer(asked).value.map(|matches| {
        let shown = if matches.instrs.len() < matches.instr_count as usize {
            format!(", of which the first {}", matches.instrs.len())
        } else {
            String::new()
        };
        html! {
            <>
                if !matches.rules.is_empty() {
                    <h3>{ "Rules: run to the next firing" }</h3>
                    { for matches.rules.iter().map(rule_entry) }
                }
                <h3 role="status">{ format!("Instructions after this pass: {}{shown}", matches.instr_count) }</h3>
                { for matches.instrs.iter().map(instr) }
            </>
        }
    });
    html! {
        <>
            <input ref={field} type="search" class="search" aria-label="Search" placeholder="ds_write, v12, %7, barrier…" value={query}
                oninput={store.map(|event: InputEvent| Action::Detail("search", value_of(&event)))} />
            { results.unwrap_or_else(|| html! { <p class="caption">{ "Search by opcode, register or rule." }</p> }) }
        </>
    }
}

pub(super) fn rule_entry(firings: &Firings) -> Html {
    html! {
        <NextFiringButton rule={firings.rule.clone()} class="entry context" stays=true>
            <span>{ inert(&firings.title.as_str().into()) }</span>
            <small>{ format!("{} · {} step{}", firings.rule, firings.count, if firings.count == 1 { "" } else { "s" }) }</small>
        </NextFiringButton>
    }
}
