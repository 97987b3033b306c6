//! Why the selected instruction and another one are a VOPD pair, or are not.

use serde::{Deserialize, Serialize};
use wavelens::view::{Pairing, PairingOutcome, Position, Selection};
use wavelens::{Error, Pass};
use yew::prelude::*;

use crate::engine::{Desk, Question, use_answer};
use crate::state::{Action, use_bench, use_store};
use crate::widgets::{checklist, highlighted, inert, sentence};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PairingOf([Selection; 2]);

impl Question for PairingOf {
    type Answer = Vec<Pairing>;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        desk.session()?.pairing(self.0)
    }
}

#[function_component]
pub fn PairingPanel() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let both = store.partner.zip(store.work.selection);
    let reply = use_answer(both.map(|(partner, selection)| PairingOf([partner, selection])));
    if !bench.overview.as_ref().is_some_and(|overview| overview.has_pairs) {
        return Html::default();
    }
    let answer = |pairing: &Pairing| {
        let tone = if pairing.outcome == PairingOutcome::Paired { "changed" } else { "refused" };
        let instr = |(text, line): &(String, Option<u32>)| {
            html! { <li><small>{ line.map(|line| line.to_string()) }</small><code>{ highlighted(text, None) }</code></li> }
        };
        html! {
            <div class="pairing">
                <ul class="pairing-instrs">{ for pairing.instrs.iter().map(instr) }</ul>
                <span class={classes!("pill", "badge", tone)}>{ pairing.outcome.label() }</span>
                <p>
                    { inert(&pairing.sentence) }{ " " }
                    if let Some(step) = pairing.step {
                        <button class="link" onclick={store.on(Action::Visit(Position { pass: Pass::Vopd, step }))}>{ "See that step" }</button>
                    }
                </p>
                { checklist(&pairing.checks, &store, &inert) }
            </div>
        }
    };
    let is_alone = store.partner == store.work.selection;
    let body = match (&reply.value, &reply.error) {
        _ if store.partner.is_none() => Html::default(),
        (Some(pairings), _) => pairings.iter().map(answer).collect(),
        (_, Some(cause)) if !is_alone => html! { <p class="muted">{ sentence(cause) }</p> },
        _ => Html::default(),
    };
    // One button for both states, so that it keeps the focus.
    let (label, partner) =
        if store.partner.is_some() { ("Done", None) } else { ("Why not paired with…", store.work.selection) };
    html! {
        <>
            <h3 class="with-buttons">
                { "Pairing" }<span class="spacer" />
                <button class="small keeps-selecting" onclick={store.on(Action::AskAboutPartner(partner))}>{ label }</button>
            </h3>
            <div aria-live="polite">
                if store.partner.is_some() && is_alone {
                    <p class="current toned hint">{ "Now select another instruction, with a click or with ↑ and ↓." }</p>
                }
                { body }
            </div>
        </>
    }
}
