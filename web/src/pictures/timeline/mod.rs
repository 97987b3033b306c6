//! When each instruction stalls, issues and finishes, row for row beside the listing.

mod chart;

use std::ops::Range;

use serde::{Deserialize, Serialize};
use wavelens::view::{Around, Folds, InstrId, Position, Selection, Timeline, TimelineRow};
use wavelens::{Error, thousands};
use yew::prelude::*;

use self::chart::Chart;
use super::Picture;
use crate::engine::{Desk, Question, use_answer};
use crate::state::{Action, Store, use_bench, use_store};
use crate::widgets::{Reveal, Rows, Sentence};

pub const PICTURE: Picture = Picture {
    id: "timeline",
    title: "Timeline",
    is_offered: |bench| bench.stage().is_some_and(|stage| stage.has_timeline),
    draw: || html! { <TimelineView /> },
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TimelineAt {
    position: Position,
    rows: Range<u32>,
    folds: Folds,
}

impl Question for TimelineAt {
    type Answer = Timeline;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        Ok(desk.session()?.timeline(self.position, self.rows, &self.folds))
    }
}

#[function_component]
fn TimelineView() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let hovered = use_state_eq(|| None::<InstrId>);
    let question = bench.frame.as_ref().map(|frame| {
        let (first, folds) = (frame.listing.first, frame.listing.folds.clone());
        TimelineAt { position: frame.position, rows: first..first + frame.listing.rows.len() as u32, folds }
    });
    let timeline = use_answer(question.clone()).value;
    let (Some(frame), Some(question), Some(timeline)) = (bench.frame.clone(), question, timeline) else {
        return Html::default();
    };

    let row_of =
        |id| timeline.blocks.iter().flat_map(|block| &block.rows).find(|row| row.instr == id && !chart::is_fold(row));
    let in_focus = [*hovered, frame.selected, bench.step().and_then(|step| step.subject)];
    let account = in_focus.into_iter().flatten().find_map(row_of).map(|row| account(row, &store));
    // The listing is taller, so a row that it shows may still lie behind the foot here.
    let reveal = Reveal::of(&frame, store.reveals);
    let pass = frame.position.pass;
    let chart = Chart {
        frame: frame.clone(),
        timeline: timeline.clone(),
        on_select: store.map(move |instr| Action::Select(Some(Selection { pass, instr }))),
        on_unfold: store.map(move |row| Action::Unfold(question.folds.behind(row), row)),
        on_hover: {
            let hovered = hovered.setter();
            Callback::from(move |instr| hovered.set(Some(instr)))
        },
    };
    html! {
        <div class="fills timeline" onmouseleave={move |_| hovered.set(None)}>
            <Rows label="Timeline" linked=true total={frame.listing.total} loaded={question.rows} {reveal}
                draw={move |rows| chart.draw(rows)} on_need={store.map(|row| Action::Scroll(Around::Row(row)))} />
            <div class="timeline-foot" role="group" aria-label="Cycles of one instruction" tabindex="0">
                <p class="swatches">
                    <span><i class="bar issue" />{ "issue" }</span>
                    <span><i class="bar pending" />{ "result pending" }</span>
                    if timeline.has_matrix_unit { <span><i class="bar matrix" />{ "matrix unit busy" }</span> }
                    <span><i class="bar stall" />{ "stall" }</span>
                    <span><i class="bar stall folded" />{ "long stall, folded" }</span>
                </p>
                <p class="account">
                    { account.unwrap_or_else(|| "Point at a row, or select one, to see where its cycles go.".into()) }
                </p>
                <p class="muted">{ format!("Cycles are {} estimate, and count from the start of each block. ", if timeline.has_matrix_unit { "an" } else { "ACO's" }) }{ &timeline.caveat }</p>
            </div>
        </div>
    }
}

fn account(row: &TimelineRow, store: &Store) -> Html {
    let stalls = row.bars.iter().filter(|bar| bar.is_stall).map(|stall| {
        html! {
            <>
                { " " }<Sentence prose={stall.sentence.clone()} />{ " " }
                <button class="link" onclick={store.on(Action::ShowRule(Some(stall.rule.clone())))}>{ &stall.rule }</button>
            </>
        }
    });
    let figure = |cycle: u32| thousands(cycle.into());
    let times = match row.pending_until {
        _ if row.bars.is_empty() => " is not machine code, and takes no time.".into(),
        Some(done) => format!(" issues at cycle {} and is done at {}.", figure(row.start()), figure(done)),
        None => format!(" issues at cycle {}.", figure(row.start())),
    };
    let busy = row.matrix_until.map(|free| format!(" It keeps the matrix unit busy until {}.", figure(free)));
    html! { <><Sentence prose={row.name.clone()} />{ times }{ busy }{ for stalls }</> }
}
