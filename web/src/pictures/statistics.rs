//! The figures of the text's code, and after each pass.

use serde::{Deserialize, Serialize};
use wavelens::Arrange;
use wavelens::view::{Column, Metric, Statistics};
use wavelens::{Error, Pass};
use yew::prelude::*;

use super::Picture;
use crate::engine::{Desk, Question, use_answer};
use crate::state::use_bench;
use crate::widgets::Sentence;

pub const PICTURE: Picture =
    Picture { id: "statistics", title: "Statistics", is_offered: |_| true, draw: || html! { <StatisticsView /> } };

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Figures;

impl Question for Figures {
    type Answer = Statistics;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        Ok(desk.session()?.statistics())
    }
}

#[function_component]
fn StatisticsView() -> Html {
    let on_screen = use_bench().position.map(|position| position.pass);
    let Some(statistics) = use_answer(Some(Figures)).value else { return Html::default() };
    // SSA and hardware code share few figures, so each has a table. The one with the pass on screen comes first.
    let is_timed = |column: &Column| column.reading(Metric::Latency).is_some();
    let mut tables: Vec<_> = statistics.columns.chunk_by(|a, b| is_timed(a) == is_timed(b)).collect();
    tables.arrange_by_key(|columns| !columns.iter().any(|column| column.pass == on_screen));
    let titled = |columns: &[Column]| {
        table(if is_timed(&columns[0]) { "Hardware code" } else { "Before register allocation" }, columns, on_screen)
    };
    html! {
        <div class="statistics" tabindex="0" role="group" aria-label="Statistics">
            { for tables.into_iter().map(titled) }
            { for statistics.notes.iter().map(|note| html! { <p class="muted"><Sentence prose={note.clone()} /></p> }) }
        </div>
    }
}

fn table(title: &'static str, columns: &[Column], on_screen: Option<Pass>) -> Html {
    let class = |column: &Column| (column.pass == on_screen).then_some("on-screen");
    let row = |metric: Metric| {
        let cell = |(index, column): (usize, &Column)| {
            let input = columns[..index].last().filter(|_| column.follows);
            let reading = column.reading(metric).map_or_else(|| "–".into(), ToString::to_string);
            html! { <td class={class(column)}>{ reading }{ input.and_then(|input| change(metric, input, column)) }</td> }
        };
        html! { <tr><th scope="row" title={metric.meaning()}>{ metric.label() }</th>{ for columns.iter().enumerate().map(cell) }</tr> }
    };
    html! {
        <table aria-label={title}>
            <thead>
                <tr>
                    <th scope="col">{ title }</th>
                    { for columns.iter().map(|column| html! { <th scope="col" class={class(column)}>{ &column.title }</th> }) }
                </tr>
            </thead>
            <tbody>{ for Metric::among(columns).into_iter().map(row) }</tbody>
        </table>
    }
}

fn change(metric: Metric, input: &Column, output: &Column) -> Option<Html> {
    let (before, after) = input.number(metric).zip(output.number(metric)).filter(|(before, after)| before != after)?;
    let is_better = (after > before) == metric.higher_is_better();
    let text = format!("{}{}", if after > before { '+' } else { '−' }, after.abs_diff(before));
    Some(html! { <small class={if is_better { "good" } else { "muted" }}>{ " " }{ text }</small> })
}
