//! A move that the user tries. The listing draws its range; this says it in words.

use serde::{Deserialize, Serialize};
use wavelens::Error;
use wavelens::view::{Position, Prose, Selection, Trial};
use yew::prelude::*;

use crate::engine::{Desk, Question};
use crate::state::{Action, use_bench, use_store};
use crate::widgets::Sentence;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TryMove {
    pub position: Position,
    pub selection: Selection,
    pub rows: i32,
}

impl Question for TryMove {
    /// Or why no move can be tried.
    type Answer = Result<Trial, String>;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        let session = desk.session()?;
        let Some(id) = session.follow(self.selection, self.position.pass) else {
            return Ok(Err("it is not in this pass".into()));
        };
        Ok(session.try_move(self.position, id, self.rows).map_err(|error| error.to_string()))
    }
}

#[function_component]
pub fn TrialPanel() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let line = |prose: &Prose| html! { <li><Sentence prose={prose.clone()} /></li> };
    let outcome = match bench.trial.as_deref() {
        None => {
            html! { <p class="muted">{ "Move it with these buttons, or drag its row, to see how far it may go." }</p> }
        }
        Some(Err(cause)) => html! { <p class="muted">{ format!("It cannot be moved: {cause}.") }</p> },
        Some(Ok(trial)) => html! {
            <>
                if trial.rows != 0 {
                    <div class="changed toned trial-effect">
                        <b>{ format!("{} by {}, it would give:", if trial.rows < 0 { "Up" } else { "Down" }, trial.rows.abs()) }</b>
                        <ul class="lines">{ for trial.effect.iter().map(line) }</ul>
                    </div>
                }
                <ul class="lines">{ for trial.ends.iter().map(|end| line(&end.sentence)) }</ul>
            </>
        },
    };
    html! {
        <>
            <h3 class="with-buttons">
                { "Try a move" }<span class="spacer" />
                <button class="small" title="Move up (u)" onclick={store.on(bench.nudge(false))}>{ "↑ Up" }</button>
                <button class="small" title="Move down (d)" onclick={store.on(bench.nudge(true))}>{ "↓ Down" }</button>
                if store.trial.is_some() {
                    <button class="small" onclick={store.on(Action::Try(None))}>{ "Done" }</button>
                }
            </h3>
            <div class="trial" aria-live="polite">{ outcome }</div>
        </>
    }
}
