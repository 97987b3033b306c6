//! The same text on every generation.

use wavelens::Arrange;
use wavelens::view::{FindingKind, GenerationCheck};
use yew::prelude::*;

use super::questions::EveryGeneration;
use crate::engine::use_answer;
use crate::state::{Action, use_store};

#[derive(PartialEq, Properties)]
pub struct GenerationsProps {
    pub current: String,
}

#[function_component]
pub fn Generations(GenerationsProps { current }: &GenerationsProps) -> Html {
    let store = use_store();
    let checks = use_answer(Some(EveryGeneration)).value.unwrap_or_default();
    let tile = |check: &GenerationCheck| {
        let (tone, result) = match (check.count(FindingKind::Missing), check.count(FindingKind::Possible)) {
            _ if check.gaps.is_err() => ("context", "n/a".into()),
            (0, 0) => ("changed", "✓ none".into()),
            (0, possible) => ("culprit", format!("? {possible}")),
            (missing, _) => ("refused", format!("✕ {missing}")),
        };
        let choose = store.on(Action::Set { key: "gpu".into(), value: check.gpu.clone() });
        html! {
            <button class={classes!(tone, (!check.fits).then_some("what-if"))} title={details(check)} onclick={choose}
                disabled={check.gaps.is_err()} aria-pressed={(check.generation == *current).to_string()}>
                <small>{ &check.generation }{ if check.fits { "" } else { "*" } }</small>{ " " }<b>{ result }</b>
            </button>
        }
    };
    html! {
        <>
            <h3>{ "Missing on each generation" }</h3>
            <div class="generations" role="group" aria-label="Generations">{ for checks.iter().map(tile) }</div>
            if checks.iter().any(|check| !check.fits) {
                <p class="muted footnote">{ "* A what-if: it lacks some of these instructions, or this wave size." }</p>
            }
        </>
    }
}

fn details(check: &GenerationCheck) -> String {
    let gaps = match &check.gaps {
        Ok(gaps) => gaps.iter().filter(|gap| gap.kind <= FindingKind::Possible),
        Err(cause) => return cause.clone(),
    };
    let mut rules: Vec<&str> = gaps.map(|gap| gap.rule.as_str()).collect();
    rules.arrange();
    rules.dedup();
    rules.into_iter().fold(format!("Check for {}", check.gpu), |text, rule| text + "\n" + rule)
}
