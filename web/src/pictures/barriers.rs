//! The block's memory accesses and barriers, with a lane for each storage class.

use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wavelens::Error;
use wavelens::view::{AccessKind, Around, Barriers, Crossing, MemoryEffect, MemoryRow, Position, Role, SectionPart};
use wavelens::view::{InstrId, MemoryFocus};
use yew::prelude::*;

use crate::engine::{Desk, Question, use_answer};
use crate::state::{Action, Bench, Store, use_bench, use_store};
use crate::widgets::{Reveal, Rows, Sentence, highlighted, role_class, row_position};

const LONGEST_TAG: usize = 10;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct BarriersAt {
    position: Position,
    selected: Option<InstrId>,
    around: Around,
    row: Option<u32>,
}

impl Question for BarriersAt {
    /// And whether the rows were asked for by scrolling.
    type Answer = (Barriers, bool);

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        Ok((desk.session()?.barriers(self.position, self.selected, self.around, self.row), self.row.is_some()))
    }
}

#[function_component]
pub fn BarrierPicture() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let place = bench.frame.as_ref().map(|frame| (frame.position, frame.selected, frame.around));
    // Scrolling counts only until the step or the selection changes.
    let scrolled = use_state_eq(|| None);
    let row = scrolled.filter(|&(then, _)| then == place).map(|(_, row)| row);
    let question = place.map(|(position, selected, around)| BarriersAt { position, selected, around, row });
    let Some(answer) = use_answer(question).value else { return Html::default() };
    let (barriers, was_scrolled) = &*answer;

    let block_button = |(block, name): &(_, String)| {
        html! { <button class="small" onclick={store.on(Action::Scroll(Around::Block(*block)))}>{ name }</button> }
    };
    let draw = {
        let (answer, store, bench) = (answer.clone(), store.clone(), bench.clone());
        move |range: Range<u32>| range.map(|index| row_view(&answer.0, index, &store, &bench)).collect::<Html>()
    };
    let reveal = barriers.focus.as_ref().filter(|_| !was_scrolled).map(|focus| {
        let company = focus.stop_above.unwrap_or(focus.row)..focus.stop_below.unwrap_or(focus.row) + 1;
        Reveal { row: focus.row, company, occasion: Rc::as_ptr(&answer).addr() }
    });
    let lines = barriers.focus.iter().flat_map(|focus| &focus.lines);
    html! {
        <div class="fills barriers" style={format!("--lanes: {}", barriers.classes.len())}>
            <div class="barriers-summary">
                <p><Sentence prose={barriers.summary.clone()} /></p>
                if !barriers.elsewhere.is_empty() {
                    <p class="muted">{ "Barriers or interlocks elsewhere: " }{ for barriers.elsewhere.iter().map(block_button) }</p>
                }
            </div>
            if barriers.total == 0 {
                <div class="empty"><p>{ "Nothing in this block touches memory or orders it." }</p></div>
            } else {
                <div class="lane-heads">
                    <span class="spacer" />
                    { for barriers.classes.iter().map(|class| html! { <span class="lane clipped" title={class.clone()}>{ class }</span> }) }
                    <span class="range" />
                </div>
                <Rows label="Memory accesses and barriers" total={barriers.total} {draw} {reveal}
                    loaded={barriers.first..barriers.first + barriers.rows.len() as u32}
                    on_need={move |row| scrolled.set(Some((place, row)))} />
                <div class="barriers-focus scrolls" role="group" aria-label="The chosen row" tabindex="0">
                    { for lines.map(|line| html! { <p><Sentence prose={line.clone()} /></p> }) }
                    if barriers.focus.is_none() {
                        <p class="muted">{ "Select a row to see what it does, and what it may not cross." }</p>
                    }
                    if !barriers.note.is_empty() {
                        <p class="muted"><Sentence prose={barriers.note.clone()} /></p>
                    }
                </div>
                { legend(barriers) }
            }
        </div>
    }
}

fn row_view(barriers: &Barriers, index: u32, store: &Store, bench: &Bench) -> Html {
    let row = &barriers.rows[(index - barriers.first) as usize];
    let mark = bench.evidence().and_then(|evidence| evidence.marks.iter().find(|mark| mark.instr == row.instr));
    let mark = mark.filter(|mark| mark.role != Role::Context);
    let is_selected = bench.selected() == Some(row.instr);
    let section = row.section.map(|part| match part {
        SectionPart::Start => "in-section section-start",
        SectionPart::Inside => "in-section",
        SectionPart::End => "in-section section-end",
    });
    let tone = mark.map(|mark| classes!("toned", role_class(mark.role)));
    html! {
        <div key={index} class={classes!("row", tone, section, is_selected.then_some("selected"))} style={row_position(index)}
            aria-current={is_selected.then_some("true")} onclick={store.on(bench.select(row.instr))}>
            <span class="line">{ row.line.map_or("+".into(), |line| line.to_string()) }</span>
            <code title={row.text.clone()}>{ highlighted(&row.label, None) }</code>
            { row.crossing.map(crossing) }
            <span class="tag">{ tag(row, mark.map(|mark| mark.label.as_str())) }</span>
            { for row.cells.iter().zip(&barriers.classes).map(|(effect, class)| cell(*effect, class)) }
            { range(barriers.focus.as_ref(), index) }
        </div>
    }
}

fn tag(row: &MemoryRow, role: Option<&str>) -> Html {
    match (role, row.section) {
        (Some(label), _) => {
            // The listing has room for the whole label. Here its last part has to do, or a sign.
            let short = label.rsplit(" · ").next().filter(|part| part.len() <= LONGEST_TAG).unwrap_or("◆");
            html! { <small class="clipped" title={label.to_string()}>{ short }</small> }
        }
        (None, Some(SectionPart::Start)) => html! { <small class="clipped">{ "interlock" }</small> },
        (None, Some(SectionPart::End)) => html! { <small class="clipped">{ "ends it" }</small> },
        _ => Html::default(),
    }
}

fn crossing(crossing: Crossing) -> Html {
    let (class, sign, meaning) = match crossing {
        Crossing::Up => ("good", "↑", "now above a barrier that it was below"),
        Crossing::Down => ("good", "↓", "now below a barrier that it was above"),
        Crossing::Unsafe => ("bad", "unsafe", "has left the interlock section"),
    };
    html! { <b class={classes!("crossing", class)} role="img" title={meaning} aria-label={meaning}>{ sign }</b> }
}

fn cell(effect: Option<MemoryEffect>, storage: &str) -> Html {
    let Some(effect) = effect else { return html! { <span class="lane" /> } };
    let (class, sign, meaning) = match effect {
        MemoryEffect::Access { kind, unordered } => {
            let (sign, meaning) = match kind {
                AccessKind::Read => ("R", "reads"),
                AccessKind::Write => ("W", "writes"),
                AccessKind::Atomic => ("A", "atomic"),
            };
            (if unordered { "access unordered" } else { "access" }, sign, meaning)
        }
        MemoryEffect::Barrier { acquires: true, releases: true } => ("wall", "rel+acq", "releases and acquires"),
        MemoryEffect::Barrier { acquires: true, .. } => ("wall", "acquire", "acquires"),
        MemoryEffect::Barrier { releases: true, .. } => ("wall", "release", "releases"),
        MemoryEffect::Barrier { .. } => ("wall", "fence", "fences"),
        MemoryEffect::Control => ("wall control", "sync", "synchronises waves"),
    };
    let title = format!("{meaning}: {storage}");
    html! { <span class="lane"><span {class} role="img" aria-label={title.clone()} {title}>{ sign }</span></span> }
}

/// A bar beside the rows that the chosen one could cross, with a cross at each end that stops it.
fn range(focus: Option<&MemoryFocus>, index: u32) -> Html {
    match focus.filter(|focus| focus.is_bounded) {
        Some(focus) if [focus.stop_above, focus.stop_below].contains(&Some(index)) => {
            html! { <span class="range stop" title="The chosen row may not cross this one">{ "✕" }</span> }
        }
        Some(focus)
            if focus.stop_above.is_none_or(|stop| stop < index) && focus.stop_below.is_none_or(|stop| index < stop) =>
        {
            html! { <span class={classes!("range", "free", (focus.row == index).then_some("chosen"))} /> }
        }
        _ => html! { <span class="range" /> },
    }
}

fn legend(barriers: &Barriers) -> Html {
    let has = |wanted: fn(&MemoryRow) -> bool| barriers.rows.iter().any(wanted);
    html! {
        <div class="barriers-key">
            <span><span class="access">{ "R" }</span><span class="access">{ "W" }</span><span class="access">{ "A" }</span>{ "read, write, atomic" }</span>
            <span><span class="access unordered">{ "R" }</span>{ "unordered" }</span>
            if barriers.focus.as_ref().is_some_and(|focus| focus.is_bounded) {
                <span><span class="range free" />{ "memory rules allow" }</span>
            }
            if has(|row| row.crossing.is_some()) {
                <span><b class="good">{ "↑↓" }</b>{ "crossed a barrier" }</span>
            }
            if has(|row| row.section.is_some()) {
                <span><span class="section-key" />{ "interlock section" }</span>
            }
        </div>
    }
}
