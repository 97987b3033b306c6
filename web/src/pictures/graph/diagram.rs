//! A pass's own picture of the step, where that is a graph.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wavelens::view::{Excerpt, GRAPH_SIZES, Position};
use wavelens::{Error, count};
use yew::prelude::*;

use super::lighting::Lighting;
use super::pane::{GraphPane, Pick, tool};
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
    let lighting = Rc::new(Lighting::of_diagram(&excerpt, bench.evidence(), bench.selected()));
    let (shown, total) = (excerpt.drawing.nodes.len() as u32, excerpt.total);
    let count = if shown < total { format!("{shown} of {}", count(total, "node")) } else { count(shown, "node") };
    let resize = |id, text, title, size: Option<u32>| {
        let limit = limit.setter();
        tool(id, text, title, size.map(|size| Callback::from(move |_| limit.set(size))))
    };
    let tools = html! {
        <>
            <span class="graph-count">{ format!("{name} · {count}") }</span>
            if total > GRAPH_SIZES[0] {
                { resize("graph-narrow", "Narrow", "Show fewer nodes", GRAPH_SIZES.into_iter().rfind(|&size| size < shown.min(*limit))) }
                { resize("graph-widen", "Widen", "Show more nodes", GRAPH_SIZES.into_iter().find(|&size| size > *limit && shown < total)) }
            }
        </>
    };
    let on_pick = Callback::from(move |pick| {
        if let Pick::Instr(id) | Pick::Around(id) = pick {
            store.dispatch(bench.select(id));
        }
    });
    html! { <GraphPane label={format!("Diagram of {name}")} {name} {excerpt} {lighting} {tools} {on_pick} labels_data=true /> }
}
