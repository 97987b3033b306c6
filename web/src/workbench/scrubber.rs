//! The whole trace as a strip, coloured by outcome. A click or a drag jumps.

use std::rc::Rc;

use wavelens::view::{Outcome, Position};
use yew::prelude::*;

use crate::browser::value_of;
use crate::state::{Action, Filter, use_bench, use_store};
use crate::widgets::{OUTCOMES, OutcomeStyle};

/// With more steps than this, a bar stands for several.
const MOST_BARS: usize = 240;
/// With fewer, the strip does not fill the width, so that bars stay bars.
const FEWEST_BARS: usize = 40;

#[function_component]
pub fn Scrubber() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let outcomes = bench.stage().map_or(&[][..], |stage| &stage.outcomes);
    let filter = bench.filter(&store);
    let key = (bench.overview.as_ref().map(Rc::as_ptr), bench.position.map(|position| position.pass), filter);
    let bars = use_memo(key, |_| bars(outcomes, filter));
    let Some(position) = bench.position.filter(|_| !outcomes.is_empty()) else {
        return html! { <div class="scrubber" /> };
    };
    let steps = outcomes.len();
    let shown = bench.shown_step().unwrap_or(0).min(steps as u32 - 1);
    let share = (steps * 100 / FEWEST_BARS).min(100);
    let (stride, answers) = (bench.stride(&store), bench.clone());
    let oninput = store.map(move |event: InputEvent| {
        Action::GoTo(answers.rounded(Position { step: value_of(&event).parse().unwrap_or(1) - 1, ..position }, stride))
    });
    html! {
        <div class="scrubber" style={format!("width: {share}%; --steps: {steps}; --step: {shown}")}>
            <svg viewBox={format!("0 0 {} 100", steps.min(MOST_BARS) * 10)} preserveAspectRatio="none" aria-hidden="true">
                { Html::clone(&bars) }
            </svg>
            <input type="range" aria-label="Step" min="1" max={steps.to_string()} value={(position.step + 1).to_string()}
                aria-valuetext={format!("{} of {steps}", position.step + 1)} {oninput} />
            <span class="cursor" />
        </div>
    }
}

/// One path per outcome. A bar that stands for several steps stacks their shares.
fn bars(outcomes: &[Outcome], filter: Filter) -> Html {
    let count = outcomes.len().min(MOST_BARS);
    let mut paths = OUTCOMES.map(|_| String::new());
    for bar in 0..count {
        let steps = &outcomes[bar * outcomes.len() / count..(bar + 1) * outcomes.len() / count];
        let mut bottom = 100;
        for (style, path) in OUTCOMES.iter().zip(&mut paths) {
            let full = if matches!(style.outcome, Outcome::Noted | Outcome::Cleared) { 55 } else { 100 };
            let height =
                (steps.iter().filter(|&&outcome| outcome == style.outcome).count() * full).div_ceil(steps.len());
            if height > 0 {
                path.push_str(&format!("M{} {bottom}h8v-{height}h-8z", bar * 10 + 1));
                bottom -= height.min(bottom);
            }
        }
    }
    let path = |(style, path): (&OutcomeStyle, String)| {
        let dimmed = filter.is_some_and(|wanted| wanted != style.outcome);
        html! { <path class={classes!(style.class, dimmed.then_some("dimmed"))} d={path} /> }
    };
    OUTCOMES.iter().zip(paths).map(path).collect()
}
