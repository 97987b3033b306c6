//! The bars. The axis follows the rows in view, so a block of any length fits the pane.

use std::ops::Range;
use std::rc::Rc;

use wavelens::view::{InstrId, Role, TimeScale, Timeline, TimelineBlock, TimelineRow};
use yew::prelude::*;

use crate::engine::questions::Frame;
use crate::widgets::{ROW_HEIGHT, inert, role_class, row_position};

/// The fewest cycles that the width stands for, and the room left after the last issue.
const LEAST_REACH: f64 = 40.0;
const MARGIN: f64 = 10.0;
const TICK_STEPS: [u32; 7] = [5, 10, 20, 50, 100, 200, 500];
const MOST_TICKS: f64 = 8.0;

pub struct Chart {
    pub frame: Rc<Frame>,
    pub timeline: Rc<Timeline>,
    pub on_select: Callback<InstrId>,
    pub on_hover: Callback<InstrId>,
    pub on_unfold: Callback<u32>,
}

/// A fold's one bar follows from no single rule.
pub fn is_fold(row: &TimelineRow) -> bool {
    row.bars.first().is_some_and(|bar| bar.rule.is_empty())
}

/// The rows of one block that are drawn.
struct Stretch<'a> {
    block: &'a TimelineBlock,
    rows: &'a [TimelineRow],
    scale: TimeScale,
    /// The distance that the full width stands for. All blocks in view share it.
    reach: f64,
}

impl Chart {
    pub fn draw(&self, drawn: Range<u32>) -> Html {
        let mut stretches: Vec<_> =
            self.timeline.blocks.iter().filter_map(|block| Stretch::of(block, &drawn)).collect();
        let reach = stretches.iter().map(|stretch| stretch.reach).fold(LEAST_REACH, f64::max);
        stretches.iter_mut().for_each(|stretch| stretch.reach = reach);
        let rows = stretches.iter().flat_map(|stretch| stretch.rows.iter().map(|row| self.row(stretch, row)));
        html! { <><div>{ for rows }</div>{ for stretches.iter().map(Stretch::axis) }</> }
    }

    fn row(&self, stretch: &Stretch, row: &TimelineRow) -> Html {
        if is_fold(row) {
            let number = row.row;
            return html! {
                <div key={number} class="row fold-row" style={row_position(number)} onclick={self.on_unfold.reform(move |_| number)}>
                    <span class="line">{ row.begin }</span>
                    <span class="name clipped">{ inert(&row.name) }</span>
                    <span class="track">
                        <i class="bar many" style={stretch.extent(row.begin..row.end())} />
                        <small class="cause" style={stretch.beside(row)}>{ &row.bars[0].label }</small>
                    </span>
                </div>
            };
        }
        let id = row.instr;
        let marks = self.frame.step.iter().flat_map(|step| &step.evidence.marks);
        let role = marks.filter(|mark| mark.instr == id).map(|mark| mark.role).next();
        let tone = role.filter(|&role| role != Role::Context).map(|role| classes!("toned", role_class(role)));
        let bars = row.spans().map(|(span, bar)| {
            let class =
                classes!("bar", if bar.is_stall { "stall" } else { "issue" }, bar.is_folded().then_some("folded"));
            html! { <i {class} style={stretch.extent(span)} title={bar.sentence.to_string().replace('`', "")} /> }
        });
        html! {
            <div key={row.row} class={classes!("row", tone, (self.frame.selected == Some(id)).then_some("selected"))}
                style={row_position(row.row)} onclick={self.on_select.reform(move |_| id)}
                onmouseenter={self.on_hover.reform(move |_| id)}>
                <span class="line">{ (!row.bars.is_empty()).then(|| row.start()) }</span>
                <span class="name clipped">{ inert(&row.name) }</span>
                <span class="track">
                    if let Some(done) = row.pending_until {
                        <i class={classes!("bar", "pending", (stretch.percent(done) >= 100.0).then_some("goes-on"))}
                            style={stretch.extent(row.end()..done)} />
                    }
                    if let Some(free) = row.matrix_until {
                        <i class="bar matrix" style={stretch.extent(row.start()..free)}
                            title={format!("Keeps the matrix unit busy for {} cycles", free - row.start())} />
                    }
                    { for bars }
                    { stretch.cause(row) }
                </span>
            </div>
        }
    }
}

impl<'a> Stretch<'a> {
    fn of(block: &'a TimelineBlock, drawn: &Range<u32>) -> Option<Self> {
        let index = |row: u32| block.rows.partition_point(|earlier| earlier.row < row);
        let rows = &block.rows[index(drawn.start)..index(drawn.end)];
        let squeezed = |row: &'a TimelineRow| row.spans().filter(|(_, bar)| bar.is_folded() || is_fold(row));
        let folds = rows.iter().flat_map(squeezed).map(|(span, _)| span).collect();
        let scale = TimeScale { folds, ..TimeScale::of(rows) };
        let reach = scale.distance(rows.last()?.end()) + MARGIN;
        Some(Self { block, rows, scale, reach })
    }

    fn percent(&self, time: u32) -> f64 {
        (self.scale.distance(time) / self.reach * 100.0).min(100.0)
    }

    fn extent(&self, span: Range<u32>) -> String {
        let (left, right) = (self.percent(span.start), self.percent(span.end));
        format!("left: {left:.2}%; width: {:.2}%", right - left)
    }

    /// Places a label on the side of the bars that has more room.
    fn beside(&self, row: &TimelineRow) -> String {
        let (before, after) = (self.percent(row.begin), self.percent(row.end()));
        if before > 100.0 - after { format!("right: {:.2}%", 100.0 - before) } else { format!("left: {after:.2}%") }
    }

    /// Names the longest stall.
    fn cause(&self, row: &TimelineRow) -> Option<Html> {
        let stall = row.bars.iter().filter(|bar| bar.is_stall && bar.cycles > 1).max_by_key(|bar| bar.cycles)?;
        let style = self.beside(row);
        Some(html! { <small class={classes!("cause", stall.is_folded().then_some("long"))} {style}>
            { format!("{} for {}", stall.cycles, stall.label) }
        </small> })
    }

    /// It lies on the block's own row, and stays at the top while the block scrolls by.
    fn axis(&self) -> Html {
        let step = TICK_STEPS.into_iter().find(|&step| self.reach / f64::from(step) <= MOST_TICKS).unwrap_or(1000);
        let mut room_from = 0.0;
        let ticks = self.scale.ticks(step, self.reach * 0.95).filter_map(|time| {
            let left = Some(self.percent(time)).filter(|&left| left >= room_from)?;
            room_from = left + 80.0 / MOST_TICKS;
            Some((time, format!("left: {left:.2}%")))
        });
        let ticks: Vec<_> = ticks.collect();
        let top = self.rows[0].row - 1;
        let style = format!("{}; height: {}px", row_position(top), (self.rows.len() as u32 + 1) * ROW_HEIGHT);
        html! {
            <div class="stretch" {style}>
                <div class="grid">
                    { for ticks.iter().map(|(_, style)| html! { <i style={style.clone()} /> }) }
                    { for TimeScale::of(self.rows).folds.into_iter().map(|stall| html! { <i class="fold" style={self.extent(stall)} /> }) }
                </div>
                <div class="axis" title={format!("{} takes {}", self.block.name, wavelens::count(wavelens::thousands(self.block.cycles.into()), "cycle"))}>
                    <span class="line">{ "cycle" }</span>
                    <span class="track">{ for ticks.into_iter().map(|(time, style)| html! { <small {style}>{ time }</small> }) }</span>
                </div>
            </div>
        }
    }
}
