//! The time axis behind a drawing, and its bands of stalls.

use wavelens::view::{AXIS_WIDTH, Band, Excerpt, Tick};
use yew::prelude::*;

use crate::state::Same;

const INSET: f32 = 6.0;

#[derive(PartialEq, Properties)]
pub struct AxisProps {
    pub excerpt: Same<Excerpt>,
}

/// Goes below the edges.
#[function_component]
pub fn Axis(AxisProps { excerpt }: &AxisProps) -> Html {
    let right = excerpt.drawing.width - INSET;
    let rules: String = excerpt.ticks.iter().map(|tick| format!("M{AXIS_WIDTH} {}H{right}", tick.y)).collect();
    let tick = |&Tick { y, cycle }: &Tick| text("tick", AXIS_WIDTH - INSET, y, wavelens::thousands(cycle.into()));
    let band = |(index, Band { top, height, .. }): (usize, &Band)| {
        html! { <path class="band" data-band={index.to_string()} d={format!("M{AXIS_WIDTH} {top}H{right}v{height}H{AXIS_WIDTH}z")} /> }
    };
    html! {
        <g class="axis">
            <path class="rules" d={rules} />
            { text("tick", AXIS_WIDTH - INSET, 12.0, "cycle".into()) }
            { for excerpt.ticks.iter().map(tick) }
            { for excerpt.bands.iter().enumerate().map(band) }
        </g>
    }
}

/// Goes above the edges, which would strike the words through.
#[function_component]
pub fn BandLabels(AxisProps { excerpt }: &AxisProps) -> Html {
    let labels = |Band { top, height, stall }: &Band| {
        let (x, y) = (excerpt.drawing.width - 2.0 * INSET, top + height / 2.0);
        [text("stall", x, y - 6.0, stall.label.clone()), text("cause", x, y + 7.0, stall.note.clone())]
    };
    html! { <g class="axis band-labels">{ for excerpt.bands.iter().flat_map(labels) }</g> }
}

fn text(class: &'static str, x: f32, y: f32, text: String) -> Html {
    html! { <text {class} x={x.to_string()} y={y.to_string()}>{ text }</text> }
}
