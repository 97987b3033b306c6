//! The buttons that step and play, the stride, and the filter.

use gloo::timers::callback::Timeout;
use wavelens::thousands;
use wavelens::view::{Position, Stride};
use yew::prelude::*;

use super::scrubber::Scrubber;
use super::stride::StrideChoice;
use crate::state::{Action, Bench, State, use_bench, use_store};
use crate::widgets::{OUTCOMES, Select, choice};

const PLAY_MS: u32 = 900;

fn icon(path: &'static str) -> Html {
    html! { <svg viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg> }
}

#[function_component]
pub fn Transport() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let next = bench.next(true, &store);
    use_effect_with((store.is_playing, next), {
        let store = store.clone();
        move |&(is_playing, next)| {
            let advance = move || store.dispatch(next.map_or(Action::Play(false), Action::GoTo));
            let timer = is_playing.then(|| Timeout::new(if next.is_some() { PLAY_MS } else { 0 }, advance));
            move || drop(timer)
        }
    });
    let stage_key = (bench.overview.as_ref().map(std::rc::Rc::as_ptr), bench.position.map(|position| position.pass));
    let outcomes = bench.stage().map_or(&[][..], |stage| &stage.outcomes);
    let counts = use_memo(stage_key, |_| {
        OUTCOMES.map(|style| outcomes.iter().filter(|&&outcome| outcome == style.outcome).count())
    });

    // Not `disabled`, which would throw the focus away at the last step.
    let button = |name: &'static str, key: &str, face: Html, target: fn(&Bench, &State) -> Option<Position>| {
        let to = target(&bench, &store);
        let onclick = store.on(bench.decide(move |state, bench| target(bench, state).map(Action::GoTo)));
        html! { <button aria-label={name} title={format!("{name} ({key})")} aria-disabled={to.is_none().to_string()} {onclick}>{ face }</button> }
    };
    let option = |index: usize| {
        let (style, count) = (&OUTCOMES[index], counts[index]);
        let selected = store.filter == Some(style.outcome);
        (count > 0 || selected)
            .then(|| choice(&index.to_string(), &format!("{} ({})", style.plural, thousands(count as u64))))
    };
    let legend = OUTCOMES.iter().zip(*counts).filter(|(_, count)| *count > 0);
    let on_choose = store.map(|index: String| {
        Action::Filter(index.parse().ok().and_then(|index: usize| Some(OUTCOMES.get(index)?.outcome)))
    });
    let chosen = OUTCOMES.iter().position(|style| store.filter == Some(style.outcome));
    let here = bench.shown_step().map_or(0, |step| step as usize + 1).min(outcomes.len());
    let stride = bench.stride(&store);
    let span = bench.spans(stride).and_then(|spans| {
        let at = spans.partition_point(|span| (span.end as usize) < here);
        let noun = if stride == Stride::Scan { "scan" } else { "block visit" };
        spans
            .get(at)
            .filter(|span| (span.start as usize) < here)
            .map(|_| format!("{noun} {} of {}", thousands(at as u64 + 1), thousands(spans.len() as u64)))
    });
    html! {
        <section class="transport" aria-label="Steps">
            <div class="controls">
                { button("First step", "Home", icon("M3 3h2v10H3zM13 3v10L6 8z"), |bench, state| bench.end(false, state)) }
                { button("Previous step", "←", icon("M11 2.5 5 8l6 5.5 1.2-1.3L7.6 8l4.6-4.2z"), |bench, state| bench.next(false, state)) }
                <button class="primary play" title="Space" onclick={store.on(Action::Play(!store.is_playing))}>
                    if store.is_playing { { icon("M4 3h3v10H4zM9 3h3v10H9z") }{ "Pause" } } else { { icon("M4 3v10l9-5z") }{ "Play" } }
                </button>
                { button("Next step", "→", icon("M5 2.5 11 8l-6 5.5-1.2-1.3L8.4 8 3.8 3.8z"), |bench, state| bench.next(true, state)) }
                { button("Last step", "End", icon("M11 3h2v10h-2zM3 3v10l7-5z"), |bench, state| bench.end(true, state)) }
                <b class="position">{ bench.position.map(|_| if here == 0 { "No steps".into() } else { format!("Step {} of {}", thousands(here as u64), thousands(outcomes.len() as u64)) }) }</b>
                <span class="span muted">{ span }</span>
                <span class="spacer" />
                if stride == Stride::Decision {
                    <label>
                        { "Show " }
                        <Select value={chosen.map(|index| index.to_string()).unwrap_or_default()} {on_choose}>
                            { choice("", "All decisions") }
                            { for (0..OUTCOMES.len()).filter_map(option) }
                        </Select>
                    </label>
                }
                <StrideChoice />
            </div>
            <div class="strip">
                <div><Scrubber /></div>
                <span class="legend" aria-hidden="true">
                    { for legend.map(|(style, _)| html! { <span class={style.class}>{ style.plural }</span> }) }
                </span>
            </div>
        </section>
    }
}
