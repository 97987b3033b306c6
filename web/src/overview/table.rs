//! The shaders of a log, as a table that sorts and filters.

use std::cmp::Ordering;

use wavelens::view::{Fidelity, ShaderRow, ShaderSummary};
use wavelens::{Arrange, count};
use yew::prelude::*;

use super::places::{self, FILTER, ORDER};
use super::summary;
use super::surveyor::use_survey;
use crate::browser::value_of;
use crate::state::{Action, Same, use_bench, use_store};
use crate::widgets::sentence;

const ROWS_AT_FIRST: usize = 60;

/// By what a column sorts. Figures have the highest first, and verdicts the worst.
enum Key {
    Place,
    Words(fn(&ShaderSummary) -> &str),
    Figure(fn(&ShaderRow) -> Option<u64>),
}

/// Each with its id in the work's details, and its heading.
const COLUMNS: [(&str, &str, Key); 9] = [
    ("number", "#", Key::Place),
    ("name", "Shader", Key::Words(|shader| &shader.title)),
    ("stage", "Stage", Key::Words(|shader| shader.stage.as_deref().unwrap_or_default())),
    ("waves", "Waves", Key::Figure(|row| row.waves.map(u64::from))),
    ("vgprs", "VGPRs", Key::Figure(|row| row.vgprs.map(u64::from))),
    ("cycles", "Cycles", Key::Figure(ShaderRow::cycles)),
    ("stall", "Work, stall", Key::Figure(|row| Some(row.time?.stall_cycles()))),
    (
        "check",
        "Check",
        Key::Figure(|row| {
            row.check.map(|it| (it.standing as u64) << 48 | u64::from(it.missing) << 24 | u64::from(it.possible))
        }),
    ),
    ("compiler", "Match", Key::Figure(|row| Some(row.fidelity as u64))),
];

#[derive(PartialEq, Properties)]
pub struct ShaderTableProps {
    pub shaders: Same<Vec<ShaderSummary>>,
}

#[function_component]
pub fn ShaderTable(ShaderTableProps { shaders }: &ShaderTableProps) -> Html {
    let (store, bench, survey) = (use_store(), use_bench(), use_survey());
    let limit = use_state_eq(|| ROWS_AT_FIRST);
    let entry = |shader: usize| survey.rows.get(shader).and_then(Option::as_ref);
    let row = |shader: usize| entry(shader)?.as_ref().ok();
    let (filter, order) = (store.work.detail(FILTER).unwrap_or_default(), store.work.detail(ORDER).unwrap_or("cycles"));
    let (is_reversed, sorted_by) = (order.starts_with('-'), order.trim_start_matches('-'));

    let wanted = filter.to_lowercase();
    let fits = |&shader: &usize| {
        let words = if wanted.is_empty() { String::new() } else { searchable(&shaders[shader], row(shader)) };
        wanted.split_whitespace().all(|word| words.contains(word))
    };
    let mut listed: Vec<usize> = (0..shaders.len()).filter(fits).collect();
    let key = COLUMNS.iter().find(|column| column.0 == sorted_by).map_or(&Key::Place, |column| &column.2);
    let turned = |order: Ordering| if is_reversed { order.reverse() } else { order };
    listed.arrange_by(|&a, &b| match key {
        Key::Place => turned(a.cmp(&b)),
        Key::Words(words) => turned(words(&shaders[a]).cmp(words(&shaders[b]))),
        Key::Figure(figure) => {
            let [a, b] = [a, b].map(|shader| row(shader).and_then(figure));
            a.is_none().cmp(&b.is_none()).then(turned(b.cmp(&a)))
        }
    });

    let (chosen, known) = (places::shader(&store, &bench), || (0..shaders.len()).filter_map(row));
    let heading = |(id, title, key): &(&str, &str, Key)| {
        let is_current = *id == sorted_by;
        let next = if is_current && !is_reversed { format!("-{id}") } else { (*id).into() };
        let falls = matches!(key, Key::Figure(_)) != is_reversed;
        html! {
            <th aria-sort={is_current.then_some(if falls { "descending" } else { "ascending" })}>
                <button onclick={store.on(Action::Detail(ORDER, next))}>{ title }</button>
            </th>
        }
    };
    let line = |&shader: &usize| {
        let ShaderSummary { title, stage, name, .. } = &shaders[shader];
        let onclick =
            store.on(if shader == chosen { Action::All(Vec::new()) } else { Action::ChooseShader(shader as u32) });
        html! {
            <tr key={shader} aria-current={(shader == chosen).then_some("true")} {onclick}>
                <td class="muted">{ shader + 1 }</td>
                <td><button class="clipped" title={format!("{title}: {name}")}>{ title }</button></td>
                <td class="muted clipped">{ stage.clone() }</td>
                { cells(entry(shader)) }
            </tr>
        }
    };
    let (shown, hidden) = listed.split_at(listed.len().min(*limit));
    let done = (0..shaders.len()).filter_map(entry).count();
    let matching = known().filter(|row| row.fidelity == Fidelity::Matches).count();
    let state = match &survey.failure {
        _ if done == shaders.len() && matching == 0 => String::new(),
        _ if done == shaders.len() => format!(" · {matching} match the compiler"),
        Some(cause) => format!(" · stopped after {done}: {cause}"),
        None => format!(" · {done} done"),
    };
    let show_more = {
        let limit = limit.clone();
        move |_| limit.set(*limit * 4)
    };
    html! {
        <section class="shader-table" aria-label="Shaders">
            <h3>if !filter.is_empty() { { listed.len() }{ " of " } }{ count(shaders.len(), "shader") }{ state }</h3>
            <input type="search" id="shader-filter" aria-label="Filter the shaders" placeholder="Filter by name, stage, “missing” or “differs”"
                value={filter.to_owned()} oninput={store.map(|event: InputEvent| Action::Detail(FILTER, value_of(&event)))} />
            <div class="scrolls">
                <table>
                    <thead><tr>{ for COLUMNS.iter().map(heading) }</tr></thead>
                    <tbody>{ for shown.iter().chain(hidden.iter().find(|&&shader| shader == chosen)).map(line) }</tbody>
                </table>
                if listed.is_empty() { <p class="muted">{ "No shader fits the filter." }</p> }
                if !hidden.is_empty() { <button class="small" onclick={show_more}>{ format!("Show more of the other {}", hidden.len()) }</button> }
            </div>
        </section>
    }
}

fn searchable(shader: &ShaderSummary, row: Option<&ShaderRow>) -> String {
    let verdicts = row.map(|row| format!("{} {}", row.check_in_short(), row.fidelity.in_short()));
    let parts =
        [Some(&shader.title), Some(&shader.name), shader.stage.as_ref(), shader.hash.as_ref(), verdicts.as_ref()];
    parts.into_iter().flatten().map(|part| part.to_lowercase() + " ").collect()
}

fn cells(entry: Option<&Result<ShaderRow, String>>) -> Html {
    match entry {
        None => html! { <td colspan="6" class="muted pending">{ "…" }</td> },
        Some(Err(cause)) => {
            html! { <td colspan="6" class="bad clipped" title={sentence(cause)}>{ sentence(cause) }</td> }
        }
        Some(Ok(row)) => {
            let (class, title) = summary::fidelity(row);
            html! {
                <>
                    <td>{ summary::number(row.waves) }</td>
                    <td>{ summary::number(row.vgprs) }</td>
                    <td>{ summary::cycles(row) }</td>
                    <td>{ row.time.map(|time| summary::bar(time, time.total)) }</td>
                    <td class={summary::check_class(row)} title={row.check.map(|tally| tally.headline())}>{ row.check_in_short() }</td>
                    <td {class} {title}>{ row.fidelity.in_short() }</td>
                </>
            }
        }
    }
}
