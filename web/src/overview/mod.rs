//! The Overview tab: the log as a table, and for one shader what stands out and where its time goes.

mod findings;
mod places;
mod questions;
mod summary;
mod surveyor;
mod table;
mod time_map;
mod waves;

use yew::prelude::*;

use crate::chrome::Refusal;
use crate::engine::{Answerer, use_answer};
use crate::state::{Same, use_bench, use_store};
use crate::widgets::Sentence;
use findings::Findings;
use questions::{ProfileOf, RowsFrom, TimeMapOf};
pub use surveyor::Surveyor;
use surveyor::use_survey;
use table::ShaderTable;
use time_map::TimeMap;
use waves::Waves;

pub const QUESTIONS: &[Answerer] =
    &[Answerer::of::<RowsFrom>(), Answerer::of::<ProfileOf>(), Answerer::of::<TimeMapOf>()];

#[function_component]
pub fn OverviewView() -> Html {
    let (store, bench, survey) = (use_store(), use_bench(), use_survey());
    let profile = use_answer(store.is_open.then_some(ProfileOf));
    let shader = places::shader(&store, &bench);
    use_effect_with((shader, profile.fresh().map(|profile| profile.row.clone())), move |(shader, row)| {
        row.iter().for_each(|row| survey.correct.emit((*shader, row.clone())));
    });
    let shaders = bench.shaders.clone().filter(|shaders| shaders.len() > 1);
    let summary = bench.shaders.as_ref().and_then(|shaders| shaders.get(shader));
    // What is on screen until then is another shader's, or another run's.
    let is_stale = (!profile.is_fresh).to_string();
    html! {
        <div class={classes!("overview", shaders.is_some().then_some("of-log"))}>
            if let Some(shaders) = shaders { <ShaderTable shaders={Same(shaders)} /> }
            if bench.refusal.is_some() {
                <Refusal />
            } else if let Some((profile, summary)) = profile.value.zip(summary) {
                <div class="profile" key={shader} aria-busy={is_stale}>
                    <section class="standouts scrolls" aria-label="What stands out" tabindex="0">
                        { summary::figures(summary, &profile.row, &store) }
                        <Findings profile={Same(profile.clone())} />
                        if let Some(residence) = &profile.residence { <Waves residence={residence.clone()} /> }
                        if !profile.notes.is_empty() { <h3>{ "What the figures rest on" }</h3> }
                        { for profile.notes.iter().map(|note| html! { <p class="basis"><Sentence prose={note.clone()} /></p> }) }
                    </section>
                    if profile.row.time.is_some() { <TimeMap /> }
                </div>
            } else {
                <div class="empty" aria-busy="true"><p>{ "Running the passes…" }</p></div>
            }
        </div>
    }
}
