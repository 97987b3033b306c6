//! The verdict on the whole text, what it leaves out, and the functions that stand in its way.

use std::cell::Cell;
use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;
use wavelens::count;
use wavelens::view::{CheckReport, Omission, ShaderSummary, Standing, Tally};
use yew::prelude::*;

use super::questions::{Judged, VerdictsFrom};
use crate::engine::use_connection;
use crate::state::{Action, use_bench, use_store};
use crate::widgets::inert;

const MOST_LISTED: usize = 8;

/// The class that gives its colour, and its sign.
pub(super) fn look(tally: Tally) -> (&'static str, &'static str) {
    match tally.standing {
        _ if tally.earns_tick() => ("changed", "✓"),
        Standing::Missing => ("refused", "✕"),
        _ => ("culprit", "?"),
    }
}

/// The verdict on each shader of a text that has several, as far as they have been judged.
#[hook]
pub(super) fn use_verdicts(has_several: bool) -> Rc<Vec<Judged>> {
    let connection = use_connection();
    let known = use_state(|| None);
    let subject = (connection.text.clone(), connection.scope.options.clone(), has_several);
    use_effect_with(subject.clone(), {
        let known = known.setter();
        move |subject| {
            let is_wanted = Rc::new(Cell::new(has_several));
            let (subject, goes_on) = (subject.clone(), is_wanted.clone());
            spawn_local(async move {
                let mut verdicts = Vec::new();
                while goes_on.get() {
                    let more = connection.answer(&VerdictsFrom(verdicts.len() as u32)).await.unwrap_or_default();
                    if more.is_empty() || !goes_on.get() {
                        break;
                    }
                    verdicts.extend(more);
                    known.set(Some((subject.clone(), Rc::new(verdicts.clone()))));
                }
            });
            move || is_wanted.set(false)
        }
    });
    known.as_ref().filter(|(of, _)| *of == subject).map(|(_, verdicts)| Rc::clone(verdicts)).unwrap_or_default()
}

/// A pass on a GPU that the text is not for says nothing about the one that it is for.
fn banner(tally: Tally, headline: String, overruled_gpu: Option<&str>, below: Html) -> Html {
    let (tone, sign) = look(if overruled_gpu.is_some() && tally.earns_tick() { Tally::UNCHECKED } else { tally });
    html! {
        <div class={classes!("check-verdict", "toned", tone)} role="status">
            <span class="sign" aria-hidden="true">{ sign }</span>
            <div>
                <h2>{ if overruled_gpu.is_some() { "On the GPU that you chose: " } else { "" } }{ headline }</h2>
                { below }
                if let Some(gpu) = overruled_gpu { <BackToNamedGpu gpu={gpu.to_owned()} /> }
            </div>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct BackToNamedGpuProps {
    gpu: String,
}

#[function_component]
fn BackToNamedGpu(BackToNamedGpuProps { gpu }: &BackToNamedGpuProps) -> Html {
    let onclick = use_store().on(Action::Set { key: "gpu".into(), value: String::new() });
    html! {
        <p>{ format!("The text says that it is for {gpu}. ") }<button class="link" {onclick}>{ format!("Check for {gpu}") }</button></p>
    }
}

/// For a text with one shader.
pub(super) fn of_one(report: &CheckReport, show_line: &Callback<u32>) -> Html {
    banner(report.tally, report.tally.headline(), report.overruled_gpu.as_deref(), basis(report, show_line))
}

/// What the code was checked as, and what was left out.
pub(super) fn basis(report: &CheckReport, show_line: &Callback<u32>) -> Html {
    let omission = |Omission { lines, sentence }: &Omission| {
        html! {
            <li>
                { inert(sentence) }{ " " }
                if let Some(&line) = lines.first() {
                    <button class="link" aria-label={format!("Show line {line}")} onclick={show_line.reform(move |_| line)}>{ "Show" }</button>
                }
            </li>
        }
    };
    let CheckReport { instructions, gpu, generation, wave, .. } = report;
    html! {
        <>
            <p class="muted">{ format!("{} on {gpu} ({generation}), wave{wave}", count(instructions, "instruction")) }</p>
            if !report.omissions.is_empty() {
                <p><b>{ "Not checked:" }</b></p>
                <ul class="omissions">{ for report.omissions.iter().map(omission) }</ul>
            }
            if report.depends_on_gpu() {
                <p>{ "Choose your GPU below." }</p>
            } else if !report.candidates.is_empty() {
                <p>{ "That GPU is a guess, but the verdict is the same on every GPU that the text allows." }</p>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
pub(super) struct WholeTextProps {
    pub tallies: Vec<Tally>,
    pub overruled_gpu: Option<String>,
}

/// For a text with several shaders or functions.
#[function_component]
pub(super) fn WholeText(WholeTextProps { tallies, overruled_gpu }: &WholeTextProps) -> Html {
    let (store, shaders) = (use_store(), use_bench().shaders.unwrap_or_default());
    let lists_all = use_state(|| false);
    let is_done = tallies.len() >= shaders.len();
    let total: Tally = tallies.iter().copied().chain((!is_done).then_some(Tally::UNCHECKED)).sum();
    let headline = if is_done || total.standing == Standing::Missing { total.headline() } else { "Checking…".into() };
    let scope = match is_done {
        true => format!("For the whole text, which has {} functions or shaders", shaders.len()),
        false => format!("So far: {} of {} functions or shaders", tallies.len(), shaders.len()),
    };
    let all = || shaders.iter().zip(tallies.iter().copied()).zip(0..).filter(|((_, tally), _)| !tally.earns_tick());
    let of = |standing| all().filter(move |((_, tally), _)| tally.standing == standing);
    let worst_first = [Standing::Missing, Standing::Incomplete, Standing::Safe].into_iter().flat_map(of);
    let entry = |((shader, tally), index): ((&ShaderSummary, Tally), u32)| {
        html! {
            <button class={classes!("entry", look(tally).0)} aria-current={(store.work.shader == index).then_some("true")}
                onclick={store.on(Action::ChooseShader(index))}>
                <span class="clipped"><b>{ format!("{}. {}", index + 1, shader.title) }</b>{ format!(" · line {}", shader.line) }</span>
                <small>{ tally.headline() }</small>
            </button>
        }
    };
    let (most, hidden) =
        if *lists_all { (usize::MAX, 0) } else { (MOST_LISTED, all().count().saturating_sub(MOST_LISTED)) };
    html! {
        <>
            { banner(total, headline, overruled_gpu.as_deref(), html! { <p class="muted">{ scope }</p> }) }
            <div class="functions" role="group" aria-label="Functions that call for a look">{ for worst_first.take(most).map(entry) }</div>
            if hidden > 0 {
                <button class="link" onclick={move |_| lists_all.set(true)}>{ format!("Show {hidden} more") }</button>
            }
        </>
    }
}
