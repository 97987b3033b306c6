//! The few instructions that a scheduler can see, a row each, with the ready ones apart from the blocked ones.

use wavelens::count;
use wavelens::view::{WindowRow, WindowSection};
use yew::prelude::*;

use crate::state::{use_bench, use_store};
use crate::widgets::{highlighted, inert};

/// A stall of this many cycles gets the full tint. The scale is logarithmic, since a load takes 60 times as long as arithmetic.
const LONGEST_STALL: f64 = 320.0;

#[function_component]
pub fn WindowPicture() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let Some(window) = bench.evidence().and_then(|evidence| evidence.window.as_ref()) else { return Html::default() };
    let row = |row: &WindowRow| {
        let is_selected = bench.selected() == Some(row.instr);
        let title = row.line.map_or_else(|| row.text.clone(), |line| format!("Line {line}: {}", row.text));
        html! {
            <li key={row.instr.0}>
                <button class={classes!("window-row", row.is_chosen.then_some("changed toned"), is_selected.then_some("selected"))}
                    {title} aria-current={is_selected.then_some("true")} onclick={store.on(bench.select(row.instr))}>
                    <span class="order">{ row.position }</span>
                    <small class="line">{ row.line.map(|line| line.to_string()) }</small>
                    <code class="instruction">{ highlighted(&row.text, None) }</code>
                    <span class="remark">{ inert(&row.remark) }</span>
                    if window.cycles.is_some() { { stall(row.cycles) } }
                </button>
            </li>
        }
    };
    let section = |section: &WindowSection| {
        html! {
            <section key={section.title.as_str()} aria-label={section.title.clone()}>
                <h3>
                    { &section.title }<small>{ section.rows.len() }</small>
                    <span class="spacer" />
                    if let Some(title) = &window.cycles { <small>{ title }</small> }
                </h3>
                <ol>{ for section.rows.iter().map(row) }</ol>
            </section>
        }
    };
    html! {
        <div class="window scrolls" tabindex="0" role="group" aria-label="The scheduler's window">
            <p class="window-summary">{ inert(&window.summary) }</p>
            <>{ for window.sections.iter().map(section) }</>
            <p class="caption">{ inert(&window.caption) }</p>
        </div>
    }
}

fn stall(cycles: u32) -> Html {
    let percent = (40.0 * (f64::from(cycles).ln_1p() / LONGEST_STALL.ln_1p()).min(1.0)) as u32;
    html! {
        <span class={classes!("stall", (cycles == 0).then_some("none"))} style={format!("--tint: {percent}%")}>
            { if cycles == 0 { "no stall".into() } else { count(cycles, "cycle") } }
        </span>
    }
}
