//! A shader's figures, as the table and the head of its findings show them.

use wavelens::view::{Fidelity, ShaderRow, ShaderSummary, Standing, Time};
use wavelens::{percent, thousands};
use yew::prelude::*;

use super::places::link;
use crate::state::{Action, Store, Tab};

pub fn number(number: Option<u32>) -> String {
    number.map_or("–".into(), |number| number.to_string())
}

pub fn cycles(row: &ShaderRow) -> String {
    let mark = if row.is_illustration { "~" } else { "" };
    row.cycles().map_or("–".into(), |cycles| format!("{mark}{}", thousands(cycles)))
}

/// `whole` is the time that fills the bar.
pub fn bar(time: Time, whole: f64) -> Html {
    let width = |cycles: f64| format!("width: {}%", (1000.0 * cycles / whole.max(1.0)) as u32 as f32 / 10.0);
    let words = format!("{} cycles issuing, {} stalled", thousands(time.work_cycles()), thousands(time.stall_cycles()));
    html! {
        <span class="time-bar" role="img" aria-label={words.clone()} title={words}>
            <i style={width(time.total - time.stall)} /><i class="stall" style={width(time.stall)} />
        </span>
    }
}

pub fn check_class(row: &ShaderRow) -> &'static str {
    match row.check {
        None => "muted",
        Some(tally) if tally.earns_tick() => "good",
        Some(tally) if tally.standing == Standing::Missing => "bad",
        Some(_) => "warn",
    }
}

/// Its class, and what it means.
pub fn fidelity(row: &ShaderRow) -> (&'static str, &'static str) {
    match row.fidelity {
        Fidelity::Partly | Fidelity::Unknown if row.has_given_up => {
            ("warn", "A pass gave up, so not all of them could be compared with the text")
        }
        Fidelity::Matches => ("good", "The passes give the code that the text shows"),
        Fidelity::Partly => {
            ("muted", "Some of the passes give the text's code, and the others cannot be compared with it")
        }
        Fidelity::Unknown => ("muted", "The text has no result of the compiler's to compare with"),
        Fidelity::Differs => ("bad", "A pass gives other code than the text shows; its tab says where"),
    }
}

pub fn figures(summary: &ShaderSummary, row: &ShaderRow, store: &Store) -> Html {
    let figure = |label: &str, class: &'static str, value: String| {
        html! { <div><dt>{ label }</dt><dd {class}>{ value }</dd></div> }
    };
    let (class, meaning) = fidelity(row);
    let stalled = row.time.map_or("–".into(), |time| percent(time.stall / time.total.max(1.0)));
    html! {
        <>
            <h2>{ &summary.title }{ " " }<small>{ summary.stage.clone().filter(|stage| !summary.title.to_lowercase().starts_with(stage)) }</small></h2>
            <dl class="headline-figures">
                { figure("Cycles, est.", "", cycles(row)) }
                { figure("Stalled", "", stalled) }
                { figure("Waves", "", number(row.waves)) }
                { figure("VGPRs", "", number(row.vgprs)) }
                { figure("SGPRs", "", number(row.sgprs)) }
            </dl>
            if let Some(tally) = row.check {
                <p class="verdict-line"><span class={check_class(row)}>{ tally.headline() }{ ". " }</span>{ link("Open the check", Action::ShowTab(Tab::Check), store) }</p>
            }
            <p class="verdict-line"><span {class}>{ meaning }{ ". " }</span>{ link("Step through the passes", Action::ShowTab(Tab::Steps), store) }</p>
        </>
    }
}
