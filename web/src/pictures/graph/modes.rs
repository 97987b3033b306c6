//! The three modes of the dependency graph, and their tabs.

use wavelens::view::GraphMode;
use yew::prelude::*;

use crate::state::{Action, Store, Work};

/// The work's detail that holds the mode.
const DETAIL: &str = "graph";

/// Each mode with the detail's value, which links hold, its button's id and its title.
const MODES: [(GraphMode, &str, &str, &str); 3] = [
    (GraphMode::Decision, "", "graph-mode-decision", "This decision"),
    (GraphMode::Path, "path", "graph-mode-path", "Critical path"),
    (GraphMode::Block, "block", "graph-mode-block", "Whole block"),
];

pub fn chosen(work: &Work) -> GraphMode {
    MODES.iter().find(|mode| Some(mode.1) == work.detail(DETAIL)).map_or(GraphMode::Decision, |mode| mode.0)
}

pub fn tabs(store: &Store) -> Html {
    let tab = |(mode, value, id, title): (GraphMode, &str, &'static str, &str)| {
        let (is_chosen, onclick) = (mode == chosen(&store.work), store.on(Action::Detail(DETAIL, value.into())));
        html! { <button {id} class="small" aria-pressed={is_chosen.to_string()} {onclick}>{ title }</button> }
    };
    html! { <div class="graph-modes">{ for MODES.map(tab) }</div> }
}
