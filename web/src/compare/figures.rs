//! A table of figures before and after.

use std::collections::BTreeMap;

use wavelens::view::{Change, Metric};
use yew::prelude::*;

pub fn percent(metric: Metric, change: Change) -> Html {
    let is_better = (change.after > change.before) == metric.higher_is_better();
    let text = change.percent().map_or_else(|| "new".into(), |percent| format!("{percent:+.2}%"));
    html! { <span class={if is_better { "good" } else { "bad" }} title={if is_better { "B is better" } else { "B is worse" }}>{ text }</span> }
}

/// Only what changed gets a row.
pub fn figures(figures: &BTreeMap<Metric, Change>) -> Html {
    let (changed, same): (Vec<_>, Vec<_>) = figures.iter().partition(|(_, change)| change.is_change());
    let row = |&(&metric, &change): &(&Metric, &Change)| {
        html! {
            <tr>
                <th scope="row" title={metric.meaning()}>{ metric.label() }</th>
                <td>{ change.before }</td><td>{ change.after }</td><td>{ percent(metric, change) }</td>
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
