//! The time axis behind a drawing, and its bands of stalls.

use wavelens::view::{AXIS_WIDTH, Band, Excerpt, Tick};
use yew::prelude::*;

use crate::state::Same;

#[derive(PartialEq, Properties)]
pub struct AxisProps {
    pub excerpt: Same<Excerpt>,
}

#[function_component]
pub fn Axis(AxisProps { excerpt }: &AxisProps) -> Html {
    let right = excerpt.drawing.width - 6.0;
    let text = |class: &'static str, x: f32, y: f32, text: String| {
        html! { <text {class} x={x.to_string()} y={y.to_string()}>{ text }</text> }
    };
    let lines: String = excerpt.ticks.iter().map(|tick| format!("M{AXIS_WIDTH} {}H{right}", tick.y)).collect();
    let tick = |&Tick { y, cycle }: &Tick| text("tick", AXIS_WIDTH - 6.0, y, cycle.to_string());
    let band = |(index, Band { top, height, stall }): (usize, &Band)| {
        let middle = top + height / 2.0;
        html! {
            <g class="band" data-band={index.to_string()}>
                <path d={format!("M{AXIS_WIDTH} {top}H{right}v{height}H{AXIS_WIDTH}z")} />
                { text("stall", right - 6.0, middle - 6.0, stall.label.clone()) }
                { text("cause", right - 6.0, middle + 7.0, stall.note.clone()) }
            </g>
        }
    };
    html! {
        <g class="axis">
            <path class="rules" d={lines} />
            { text("tick", AXIS_WIDTH - 6.0, 12.0, "cycle".into()) }
            { for excerpt.ticks.iter().map(tick) }
            { for excerpt.bands.iter().enumerate().map(band) }
        </g>
    }
}
