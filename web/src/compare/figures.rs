//! Figures before and after, as both kinds of comparison show them.

use std::collections::BTreeMap;

use wavelens::thousands;
use wavelens::view::{Change, Metric, ShaderChange, Totals, needs_final_code};
use yew::prelude::*;

use crate::browser::download;
use crate::widgets::{sentence, words};

/// A difference is brought into view with this many rows below it.
pub const FOLLOWING_ROWS: u32 = 8;

fn percent(metric: Metric, change: Change) -> Html {
    let is_better = (change.after > change.before) == metric.higher_is_better();
    let text = change.percent().map_or_else(|| "new".into(), |percent| format!("{percent:+.2}%"));
    html! { <span class={if is_better { "good" } else { "bad" }} title={if is_better { "B is better" } else { "B is worse" }}>{ text }</span> }
}

/// Only what changed gets a row.
pub fn figures(figures: &BTreeMap<Metric, Change>, is_estimate: bool) -> Html {
    let (changed, same): (Vec<_>, Vec<_>) = figures.iter().partition(|(_, change)| change.is_change());
    let row = |&(&metric, &change): &(&Metric, &Change)| {
        html! {
            <tr>
                <th scope="row" title={metric.meaning()}>{ metric.label() }{ (is_estimate && needs_final_code(metric)).then_some(", estimated") }</th>
                <td>{ thousands(change.before) }</td><td>{ thousands(change.after) }</td><td>{ percent(metric, change) }</td>
            </tr>
        }
    };
    let same: Vec<_> = same.iter().map(|(metric, _)| metric.label()).collect();
    html! {
        <>
            if !changed.is_empty() {
                <table class="changes">
                    <thead><tr><td /><th scope="col">{ "A" }</th><th scope="col">{ "B" }</th><th scope="col">{ "Change" }</th></tr></thead>
                    <tbody>{ for changed.iter().map(row) }</tbody>
                </table>
            }
            if !same.is_empty() {
                <p class="caption">{ format!("The same in both: {}.", same.join(", ")) }</p>
            }
        </>
    }
}

/// The one figure that most comparisons are made for.
pub fn cycles(change: &ShaderChange) -> Html {
    let Some(&latency) = change.figures.get(&Metric::Latency) else { return Html::default() };
    html! {
        <div class="cycles-change" role="group" aria-label="Cycles">
            <small>{ if change.estimated.is_some() { "Estimated cycles, both through “Allocate”" } else { "Cycles of one wave, by ACO's estimate" } }</small>
            <p>
                <b>{ format!("{} → {}", thousands(latency.before), thousands(latency.after)) }</b>
                if latency.is_change() { { percent(Metric::Latency, latency) } } else { <span class="muted">{ "no change" }</span> }
            </p>
            if let Some(own) = change.estimated.and_then(|estimated| estimated.compilers_latency) {
                <small>{ format!("The compiler's own code, with its own registers, comes to {}.", thousands(own)) }</small>
            }
        </div>
    }
}

/// One line on a shader, for a list.
pub fn impact(change: &ShaderChange) -> Html {
    let cycles = change.cycles().map(|cycles| (Metric::Latency, cycles));
    let figure = |(metric, figure): (Metric, Change)| html! { <>{ " · " }{ metric.label() }{ " " }{ percent(metric, figure) }</> };
    html! { <span>{ change.summary() }{ cycles.or_else(|| change.largest()).map(figure) }</span> }
}

/// `more` goes on from the heading.
pub fn totals(totals: &Totals, more: &str) -> Html {
    let text = totals.to_string();
    html! {
        <>
            <p><b>{ totals.heading() }</b>{ more }</p>
            { figures(&totals.figures, totals.is_estimate) }
            { notes(&totals.notes) }
            if totals.affected > 0 {
                <p><button class="link" onclick={move |_| _ = download("totals.txt", "text/plain", &text)}>{ "Save as text, for a commit message" }</button></p>
            }
        </>
    }
}

pub fn notes(notes: &[String]) -> Html {
    notes.iter().map(|note| html! { <p class="caption">{ words(note) }</p> }).collect()
}

pub fn empty(message: &str) -> Html {
    html! { <div class="empty"><p>{ words(&sentence(message)) }</p></div> }
}
