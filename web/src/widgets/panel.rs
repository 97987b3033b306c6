//! The figures beside a decision.

use wavelens::view::{BitField, Cell, Check, CheckVerdict, Meter, Panel, PanelBody, Prose, QueueEntry};
use web_sys::HtmlDetailsElement;
use yew::prelude::*;

use super::prose::{Sentence, words};
use super::styles::role_class;
use crate::state::{Action, Store, use_store};

/// A longer run of checks with the same verdict is folded.
const MOST_UNFOLDED: usize = 4;

#[derive(PartialEq, Properties)]
pub struct PanelProps {
    pub panel: Panel,
}

#[function_component]
pub fn PanelView(PanelProps { panel }: &PanelProps) -> Html {
    let store = use_store();
    let body = match &panel.body {
        PanelBody::Lines(lines) => html! {
            <ul class="lines">{ for lines.iter().map(|line| html! { <li><Sentence prose={line.clone()} /></li> }) }</ul>
        },
        PanelBody::Checklist(checks) => {
            checklist(checks, &store, &|prose| html! { <Sentence prose={prose.clone()} /> })
        }
        PanelBody::Table { head, rows } => table(head, rows),
        PanelBody::Bits(fields) => bits(fields),
        PanelBody::Queue(entries) => queue(entries),
        PanelBody::Meters(meters) => meters.iter().map(meter).collect(),
    };
    html! {
        <div class="panel">
            <h3>{ words(&panel.title) }</h3>
            { body }
            if !panel.caption.is_empty() {
                <p class="caption"><Sentence prose={panel.caption.clone()} /></p>
            }
        </div>
    }
}

pub fn checklist(checks: &[Check], store: &Store, say: &dyn Fn(&Prose) -> Html) -> Html {
    checks.chunk_by(|a, b| a.verdict == b.verdict).map(|run| check_run(run, store, say)).collect()
}

/// `run` has one verdict throughout.
fn check_run(run: &[Check], store: &Store, say: &dyn Fn(&Prose) -> Html) -> Html {
    let verdict = run[0].verdict;
    let (class, sign, spoken, summary) = match verdict {
        CheckVerdict::Passed => ("passed", "✓", "Passed: ", "rules have no objection"),
        CheckVerdict::Failed => ("failed refused", "✕", "Fired: ", "rules object"),
        CheckVerdict::Decided => ("decided changed", "▸", "Decided: ", "rules decide"),
        CheckVerdict::NotReached => ("unreached", "·", "Not reached: ", "later rules not reached"),
        CheckVerdict::SwitchedOff => ("unreached", "–", "Switched off: ", "rules switched off"),
    };
    let line = |check: &Check| {
        html! {
            <li class={classes!("check", class)}>
                <span class="sign" aria-hidden="true">{ sign }</span>
                <span class="visually-hidden">{ spoken }</span>
                <span class="check-text">
                    { say(&check.text) }
                    if verdict == CheckVerdict::SwitchedOff { <i>{ " (switched off)" }</i> }
                </span>
                <button class="about" aria-label={format!("About the rule {}", check.rule)} title={check.rule.clone()}
                    onclick={store.on(Action::ShowRule(Some(check.rule.clone())))}>{ "?" }</button>
            </li>
        }
    };
    let list = |checks: &[Check]| html! { <ul class="checks">{ for checks.iter().map(line) }</ul> };
    let most = if verdict == CheckVerdict::NotReached { 1 } else { MOST_UNFOLDED };
    if run.len() <= most {
        return list(run);
    }
    let summary = html! {
        <summary class={classes!("check", class)}>
            <span class="sign" aria-hidden="true">{ sign }</span>{ format!("{} {summary}", run.len()) }
        </summary>
    };
    html! { <Folded {summary}>{ list(run) }</Folded> }
}

#[derive(PartialEq, Properties)]
struct FoldedProps {
    summary: Html,
    /// Rendered only while they are unfolded.
    children: Html,
}

#[function_component]
fn Folded(FoldedProps { summary, children }: &FoldedProps) -> Html {
    let is_open = use_state_eq(|| false);
    let ontoggle = {
        let is_open = is_open.setter();
        move |event: Event| is_open.set(event.target_unchecked_into::<HtmlDetailsElement>().open())
    };
    html! { <details class="folded" {ontoggle}>{ summary.clone() } if *is_open { { children.clone() } }</details> }
}

fn table(head: &[String], rows: &[Vec<Cell>]) -> Html {
    let title = |title: &String| {
        if title.is_empty() {
            html! { <td /> }
        } else {
            html! { <th scope="col">{ title }</th> }
        }
    };
    let cell = |cell: &Cell| {
        html! { <td class={classes!(cell.role.map(role_class), cell.role.map(|_| "toned"))}><Sentence prose={cell.text.clone()} /></td> }
    };
    html! {
        <div class="table-frame" tabindex="0" role="group" aria-label="Table">
            <table>
                if !head.is_empty() {
                    <thead><tr>{ for head.iter().map(title) }</tr></thead>
                }
                <tbody>{ for rows.iter().map(|row| html! { <tr>{ for row.iter().map(cell) }</tr> }) }</tbody>
            </table>
        </div>
    }
}

pub fn bit_strip(fields: &mut dyn Iterator<Item = &BitField>) -> Html {
    let field = |field: &BitField| {
        html! {
            <div class={classes!("bit-field", field.active.then_some("changed toned"))} title={field.meaning.clone()}>
                <small>{ if field.name.is_empty() { "–" } else { &field.name } }</small>
                <span>{ format!("{:0width$b}", field.value, width = usize::from(field.width)) }</span>
            </div>
        }
    };
    html! { <div class="bits">{ for fields.map(field) }</div> }
}

fn bits(fields: &[BitField]) -> Html {
    let meaning = |field: &BitField| html! { <li><code>{ &field.name }</code>{ " " }{ words(&field.meaning) }</li> };
    html! {
        <>
            { bit_strip(&mut fields.iter()) }
            <ul class="lines">{ for fields.iter().filter(|field| field.active).map(meaning) }</ul>
        </>
    }
}

fn queue(entries: &[QueueEntry]) -> Html {
    let entry = |entry: &QueueEntry| {
        html! {
            <li class={classes!(entry.awaited.then_some("awaited"), entry.role.map(role_class), entry.role.map(|_| "toned"))}>
                <span><Sentence prose={entry.text.clone()} /></span>
                <small>{ if entry.awaited { "must finish" } else { "in flight" } }</small>
            </li>
        }
    };
    html! { <ol class="queue">{ for entries.iter().map(entry) }</ol> }
}

fn meter(&Meter { ref label, value, limit }: &Meter) -> Html {
    let percent = (u64::from(value) * 100 / u64::from(limit.max(1))).min(100);
    html! {
        <div class={classes!("meter", if value > limit { "refused" } else { "current" })}>
            <span class="track"><span style={format!("width: {percent}%")} /></span>
            <span>{ format!("{value} of {limit} {label}") }</span>
        </div>
    }
}
