//! The same text on every generation.

use wavelens::Arrange;
use wavelens::view::{FindingKind, GenerationCheck, Standing, Tally};
use yew::prelude::*;

use super::questions::EveryGeneration;
use super::verdict::look;
use crate::engine::use_answer;
use crate::state::{Action, use_store};

#[derive(PartialEq, Properties)]
pub struct GenerationsProps {
    /// The generation and the chip that were checked. A tile goes by one or the other.
    pub current: [String; 2],
    /// Then choosing the current generation confirms it.
    pub is_guess: bool,
    /// The function or shader that the tiles cover, if the text has others.
    pub only: Option<String>,
}

#[function_component]
pub fn Generations(GenerationsProps { current, is_guess, only }: &GenerationsProps) -> Html {
    let store = use_store();
    let checks = use_answer(Some(EveryGeneration)).value.unwrap_or_default();
    let is_chip = |check: &GenerationCheck| check.generation == check.gpu;
    let by_chip = checks.first().is_some_and(is_chip);
    // Code that may be for CDNA as well has those chips in a row of their own.
    let (first_row, chips) = checks.split_at(checks.partition_point(|check| is_chip(check) == by_chip));
    let tile = |check: &GenerationCheck| {
        let (tone, sign) = if check.gaps.is_err() { ("context", "") } else { look(check.tally) };
        let result = match check.tally {
            _ if check.gaps.is_err() => "n/a".into(),
            Tally { standing: Standing::Missing, missing, .. } => format!("{sign} {missing}"),
            Tally { standing: Standing::Incomplete, .. } => "partial".into(),
            Tally { possible: 0, accepted: 1.., .. } => "known".into(),
            Tally { possible: 0, .. } => format!("{sign} none"),
            Tally { possible, .. } => format!("{sign} {possible}"),
        };
        let is_current = current.contains(&check.generation);
        let is_choice = !is_current || *is_guess;
        let value = if check.is_named { String::new() } else { check.gpu.clone() };
        let choose = is_choice.then(|| store.on(Action::Set { key: "gpu".into(), value }));
        html! {
            <button class={classes!(tone, (!check.fits).then_some("what-if"))} title={details(check)} onclick={choose}
                disabled={check.gaps.is_err()} aria-pressed={is_current.to_string()}>
                <small>{ &check.generation }{ if check.fits { "" } else { "*" } }</small>{ " " }<b>{ result }</b>
            </button>
        }
    };
    html! {
        <>
            <h3 class="clipped">{ if by_chip { "Missing on each CDNA chip" } else { "Missing on each generation" } } if let Some(name) = only { { format!(", in “{name}” alone") } }</h3>
            <div class="generations" role="group" aria-label="Generations">{ for first_row.iter().map(tile) }</div>
            if !chips.is_empty() {
                <h3>{ "On the CDNA chips that could run it too" }</h3>
                <div class="generations" role="group" aria-label="CDNA chips">{ for chips.iter().map(tile) }</div>
            }
            if checks.iter().any(|check| check.gaps.is_ok() && check.tally.standing == Standing::Incomplete) {
                <p class="muted footnote">{ "Partial: nothing was found missing, but not everything could be checked." }</p>
            }
            if checks.iter().any(|check| check.tally.standing == Standing::Safe && check.tally.possible == 0 && check.tally.accepted > 0) {
                <p class="muted footnote">{ "Known: nothing is missing but what a comment accepts." }</p>
            }
            if checks.iter().any(|check| !check.fits) {
                <p class="muted footnote">{ "* A what-if: it lacks some of these instructions, their spelling, or this wave size." }</p>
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
