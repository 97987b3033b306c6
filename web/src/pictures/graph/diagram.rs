//! A pass's own picture of the step, where that is a graph.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wavelens::Error;
use wavelens::view::{Excerpt, GRAPH_SIZES, Position};
use yew::prelude::*;

use super::lighting::Lighting;
use super::pane::GraphPane;
use crate::engine::{Desk, Question, use_answer};
use crate::state::{use_bench, use_store};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct DiagramAt(Position, u32);

impl Question for DiagramAt {
    type Answer = Excerpt;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        Ok(desk.session()?.diagram(self.0, self.1).unwrap_or_default())
    }
}

#[function_component]
pub fn PassDiagram() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let limit = use_state_eq(|| GRAPH_SIZES[0]);
    let reply = use_answer(bench.frame.as_ref().map(|frame| DiagramAt(frame.position, *limit)));
    let (Some(excerpt), Some(frame)) = (reply.value, &bench.frame) else {
        return html! { <p class="graph-notice" role="status">{ reply.error }</p> };
    };
    let name = frame.position.pass.title();
    let lighting = Rc::new(Lighting::of_diagram(&excerpt.drawing, bench.evidence(), bench.selected()));
    html! {
        <GraphPane {name} {excerpt} {lighting} {limit} is_diagram=true on_select={store.map(move |id| bench.select(id))} />
    }
}
