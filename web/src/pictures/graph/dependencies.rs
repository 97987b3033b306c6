//! The dependency graph of the block at hand. It is asked for again only when the decision leaves the part on screen.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wavelens::Error;
use wavelens::view::{Around, BlockGraph, GRAPH_SIZES, GraphScope, InstrId};
use yew::prelude::*;

use super::lighting::Lighting;
use super::pane::GraphPane;
use crate::engine::questions::Frame;
use crate::engine::{Desk, Question, use_answer};
use crate::state::{Same, use_bench, use_store};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct GraphOf(GraphScope);

impl Question for GraphOf {
    type Answer = Option<BlockGraph>;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        Ok(desk.session()?.graph(&self.0))
    }
}

#[function_component]
pub fn DependencyGraph() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let limit = use_state_eq(|| GRAPH_SIZES[0]);
    let asked = use_state_eq(|| None::<GraphScope>);
    let reply = use_answer((*asked).clone().map(GraphOf));
    let graph = reply.value.as_deref().and_then(Option::as_ref);

    let wish = bench.frame.as_ref().map(|frame| wish(frame, *limit));
    // Scrolling the listing leaves the graph where it is.
    let is_scrolling = bench.frame.as_ref().is_some_and(|frame| matches!(frame.around, Around::Row(_)));
    let is_served = asked.as_ref().zip(wish.as_ref()).is_some_and(|(asked, wish)| {
        (asked.pass, asked.limit) == (wish.pass, wish.limit)
            && (!reply.is_fresh || is_scrolling || graph.is_some_and(|graph| serves(graph, wish)))
    });
    use_effect_with(wish.clone().filter(|_| !is_served), {
        let asked = asked.setter();
        move |wish| wish.iter().for_each(|wish| asked.set(Some(wish.clone())))
    });

    let lighting = use_memo((bench.answered(), graph.map(|graph| Same(Rc::clone(&graph.excerpt)))), |_| {
        let focus = wish.as_ref().filter(|_| !is_scrolling).map_or(&[][..], |wish| &wish.focus);
        let light =
            |graph: &BlockGraph| Lighting::of(&graph.excerpt.drawing, bench.evidence(), bench.selected(), focus);
        graph.map(light).unwrap_or_default()
    });
    let (Some(graph), Some(wish)) = (graph, wish) else {
        return html! { <p class="graph-notice" role="status">{ reply.error }</p> };
    };
    let excerpt = Rc::clone(&graph.excerpt);
    let on_centre = Callback::from(move |instr: Option<InstrId>| {
        asked.set(Some(
            instr.map_or_else(|| wish.clone(), |id| GraphScope { block: None, focus: vec![id], step: None, ..wish }),
        ));
    });
    let name = graph.name.clone();
    html! {
        <GraphPane {name} {excerpt} {lighting} {limit} {on_centre} on_select={store.map(move |id| bench.select(id))} />
    }
}

fn wish(frame: &Frame, limit: u32) -> GraphScope {
    let (block, focus) = match (frame.around, frame.selected, &frame.step) {
        (Around::Block(block), ..) => (Some(block), Vec::new()),
        (Around::Selection, Some(selected), _) => (None, vec![selected]),
        (.., Some(step)) => (Some(step.block), step.involved()),
        (_, selected, None) => (None, selected.into_iter().collect()),
    };
    let step = Some(frame.position.step).filter(|_| frame.around == Around::Decision);
    GraphScope { pass: frame.position.pass, block, focus, step, limit }
}

fn serves(graph: &BlockGraph, wish: &GraphScope) -> bool {
    let is_drawn = |&id: &InstrId| graph.excerpt.drawing.nodes.iter().any(|placed| placed.node.instr == Some(id));
    match wish.block {
        Some(block) => block == graph.block && wish.focus.iter().all(|id| graph.left_out.binary_search(id).is_err()),
        None => wish.focus.iter().all(is_drawn),
    }
}
