//! Where the Overview's links lead, and what it keeps in the work's details.

use wavelens::view::{Experiment, Position, Spot};
use yew::prelude::*;

use crate::compare;
use crate::state::{Action, Bench, Store, Tab};

pub const FILTER: &str = "overview.filter";
pub const ORDER: &str = "overview.order";
pub const FOLDS: &str = "shader.folds";
pub const FINDING: &str = "shader.finding";

/// The chosen one's index. An edit may have removed that shader.
pub fn shader(store: &Store, bench: &Bench) -> usize {
    (store.work.shader as usize).min(bench.shaders.as_ref().map_or(0, |shaders| shaders.len().saturating_sub(1)))
}

pub fn link(label: &str, action: Action, store: &Store) -> Html {
    html! { <button class="link" onclick={store.on(action)}>{ label }</button> }
}

fn graph(mode: &str) -> Action {
    Action::Detail("graph", mode.into())
}

pub fn decision(position: Position, picture: &'static str) -> Action {
    Action::All(vec![
        Action::Select(None),
        Action::Filter(None),
        Action::ShowPicture(picture),
        graph(""),
        Action::GoTo(position),
    ])
}

pub fn instruction(Spot { position, selection }: Spot, picture: &'static str) -> Action {
    Action::All(vec![Action::ShowPicture(picture), Action::Visit(position), Action::Select(Some(selection))])
}

pub fn critical_path(spot: Spot) -> Action {
    Action::All(vec![instruction(spot, "graph"), graph("path")])
}

pub fn experiment(Experiment { key, value, .. }: &Experiment, store: &Store) -> Action {
    let now = store.work.options.get(key).cloned().unwrap_or_default();
    let sides = compare::VALUES.into_iter().zip([now, value.clone()]).map(|(side, value)| Action::Detail(side, value));
    Action::All(sides.chain([Action::Detail(compare::KEY, key.clone()), Action::ShowTab(Tab::Compare)]).collect())
}
