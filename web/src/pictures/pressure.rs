//! Register demand before scheduling, at this step and afterwards.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use wavelens::Error;
use wavelens::view::{Around, InstrId, Position, Pressure, PressureChart};
use web_sys::Element;
use yew::prelude::*;

use crate::engine::{Desk, Question, use_answer};
use crate::state::{use_bench, use_store};
use crate::widgets::Sentence;

/// A limit more than this many times the peak is left off the chart, where it would flatten the curves.
const MOST_HEADROOM: u32 = 4;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PressureAt {
    position: Position,
    selected: Option<InstrId>,
    around: Around,
    whole: bool,
}

impl Question for PressureAt {
    type Answer = Option<Pressure>;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        Ok(desk.session()?.pressure(self.position, self.selected, self.around, self.whole))
    }
}

#[function_component]
pub fn PressurePicture() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let whole = use_state_eq(|| false);
    let question = bench.frame.as_ref().map(|frame| PressureAt {
        position: frame.position,
        selected: frame.selected,
        around: frame.around,
        whole: *whole,
    });
    let answer = use_answer(question).value;
    let Some(Some(pressure)) = answer.as_deref() else { return Html::default() };

    let scope_button = |label: &str, wanted: bool| {
        let (is_chosen, whole) = (*whole == wanted, whole.setter());
        // The key presses whichever is not chosen.
        let id = (!is_chosen).then_some("pressure-scope");
        html! { <button {id} class="small" aria-pressed={is_chosen.to_string()} onclick={move |_| whole.set(wanted)}>{ label }</button> }
    };
    let points = pressure.points.clone();
    let onclick = Callback::from(move |event: MouseEvent| {
        let width = event.target_unchecked_into::<Element>().client_width().max(1);
        let point = event.offset_x().max(0) as usize * points.len() / width as usize;
        points.get(point).into_iter().for_each(|&instr| store.dispatch(bench.select(instr)));
    });
    let chart = |(chart, file)| chart_view(chart, file, pressure, &onclick);
    html! {
        <div class="fills pressure-picture">
            <div class="pressure-scope">
                { scope_button(&pressure.block, false) }
                { scope_button("Whole program", true) }
                <span class="muted clipped">{ format!("{}, from left to right", wavelens::count(pressure.instructions, "instruction")) }</span>
            </div>
            { for pressure.charts.iter().zip(["VGPRs", "SGPRs"]).map(chart) }
            <table>
                <tr>
                    <th>{ "Peak" }</th>
                    <th scope="col"><span class="curve-key before" />{ "Before" }</th>
                    <th scope="col"><span class="curve-key now" />{ "This step" }</th>
                    <th scope="col"><span class="curve-key after" />{ "After" }</th>
                    <th scope="col"><span class="curve-key limit" />{ "Limit" }</th>
                </tr>
                { for pressure.charts.iter().zip(["VGPRs", "SGPRs"]).map(|(chart, file)| html! {
                    <tr>
                        <th scope="row">{ file }</th>
                        { for peaks(chart).map(|peak| html! { <td>{ peak }</td> }) }
                        <td>{ chart.limit.map_or("none".into(), |limit| limit.to_string()) }</td>
                    </tr>
                }) }
            </table>
            <p class="pressure-cursor">
                if let Some(cursor) = &pressure.cursor {
                    <Sentence prose={cursor.sentence.clone()} />
                } else {
                    <span class="muted">{ "Click a chart, or select an instruction, to see what it needs." }</span>
                }
            </p>
        </div>
    }
}

fn peaks(chart: &PressureChart) -> [u32; 3] {
    [&chart.before, &chart.now, &chart.after].map(|curve| curve.iter().copied().max().unwrap_or(0))
}

fn chart_view(chart: &PressureChart, file: &'static str, pressure: &Pressure, onclick: &Callback<MouseEvent>) -> Html {
    let [before, now, after] = peaks(chart);
    let peak = before.max(now).max(after).max(1);
    let limit = chart.limit.filter(|limit| limit / MOST_HEADROOM <= peak);
    let tick = tick_for(peak.max(limit.unwrap_or(0)));
    let top = (peak.max(limit.unwrap_or(0)) / tick + 1).saturating_mul(tick);
    let height_of = |value: u32| format!("bottom: {:.2}%", f64::from(value) * 100.0 / f64::from(top));
    let width = pressure.points.len().max(1);
    let label = format!("{file}: at most {before} before scheduling, {now} at this step and {after} afterwards");
    html! {
        <figure class="pressure-chart">
            <figcaption>
                <b>{ file }</b>
                if let (Some(far), None) = (chart.limit, limit) {
                    <span class="muted">{ format!("the limit of {far} is far above") }</span>
                }
            </figcaption>
            <div class="plot" role="img" aria-label={label} {onclick}>
                { for (0..=top).step_by(tick as usize).map(|value| html! { <span class="tick" style={height_of(value)}><small>{ value }</small></span> }) }
                <svg viewBox={format!("0 0 {width} {top}")} preserveAspectRatio="none">
                    <path class="before" d={format!("{}V{top}H0Z", staircase(&chart.before, top))} />
                    <path class="after" d={staircase(&chart.after, top)} />
                    <path class="now" d={staircase(&chart.now, top)} />
                </svg>
                if let Some(limit) = limit {
                    <span class="limit" style={height_of(limit)}><small>{ format!("limit {limit}") }</small></span>
                }
                if let Some(cursor) = &pressure.cursor {
                    <span class="here" style={format!("left: {:.2}%", (f64::from(cursor.point) + 0.5) * 100.0 / width as f64)} />
                }
            </div>
        </figure>
    }
}

/// A power of two that gives at most six lines.
fn tick_for(highest: u32) -> u32 {
    (highest / 6 + 1).next_power_of_two()
}

fn staircase(curve: &[u32], top: u32) -> String {
    let mut path = format!("M0 {}", top - curve.first().unwrap_or(&0));
    for value in curve {
        _ = write!(path, "V{}h1", top - value);
    }
    path
}
