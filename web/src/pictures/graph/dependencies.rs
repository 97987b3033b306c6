//! The dependency graph of the block at hand. A step asks for its own few nodes, and leaves a path or a block as it is.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wavelens::view::{Around, BlockGraph, BlockId, GraphFocus, GraphMode, GraphScope, InstrId, Selection, Stride};
use wavelens::{Error, count, thousands};
use yew::prelude::*;

use super::lighting::Lighting;
use super::modes;
use super::pane::{GraphPane, Pick, tool};
use crate::engine::questions::Frame;
use crate::engine::{Desk, Question, use_answer};
use crate::state::{Action, Bench, Same, use_bench, use_store};
use crate::widgets::inert;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct GraphOf(GraphScope);

impl Question for GraphOf {
    /// With how many folds were to be opened.
    type Answer = Option<(BlockGraph, usize)>;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        Ok(desk.session()?.graph(&self.0).map(|graph| (graph, self.0.unfolded.len())))
    }
}

type Answer = Rc<<GraphOf as Question>::Answer>;

/// What was last asked for, and its answer once that has come.
#[derive(Default)]
struct Asked {
    scope: Option<GraphScope>,
    answer: Option<Answer>,
}

#[function_component]
pub fn DependencyGraph() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let (asked, render) = (use_mut_ref(Asked::default), use_force_update());
    // The instruction whose own neighbours the user has asked for, although it is in the drawing.
    let centre = use_mut_ref(|| None);
    let scope = bench
        .frame
        .as_ref()
        .map(|frame| asked.borrow().next(frame, modes::chosen(&store.work), bench.stride(&store), *centre.borrow()));
    let reply = use_answer(scope.clone().map(GraphOf));
    *asked.borrow_mut() = Asked { scope, answer: reply.fresh().cloned() };

    let answer = reply.value.as_deref().and_then(Option::as_ref);
    // The drawing of a step brings its own evidence, so a new step changes nothing until that has come.
    let is_of_step = answer.is_some_and(|(graph, _)| graph.evidence.is_some());
    let lit_by = (Some(bench.answered()).filter(|_| !is_of_step), bench.selected(), reply.value.clone().map(Same));
    let pane = use_memo((lit_by, modes::chosen(&store.work)), |_| {
        let (graph, unfolded) = answer?;
        let (pass, dispatcher) = (graph.pass, store.0.dispatcher());
        let on_pick = Callback::from(move |pick| match pick {
            Pick::Instr(instr) | Pick::Around(instr) => {
                *centre.borrow_mut() = matches!(pick, Pick::Around(_)).then_some(instr);
                dispatcher.dispatch(Action::Select(Some(Selection { pass, instr })));
            }
            Pick::Unfold(_) | Pick::FoldAll => {
                if let Some(GraphScope { unfolded, .. }) = &mut asked.borrow_mut().scope {
                    if let Pick::Unfold(fold) = pick { unfolded.push(fold) } else { unfolded.clear() }
                }
                render.force_update();
            }
        });
        Some(pane(graph, *unfolded, light(graph, &bench).into(), modes::tabs(&store), on_pick))
    });
    (*pane).clone().unwrap_or_else(|| html! { <p class="graph-notice" role="status">{ reply.error }</p> })
}

fn pane(graph: &BlockGraph, unfolded: usize, lighting: Rc<Lighting>, tools: Html, on_pick: Callback<Pick>) -> Html {
    let BlockGraph { mode, name, excerpt, caption, .. } = graph;
    let button = |id, text, title, pick: Pick| tool(id, text, title, Some(on_pick.reform(move |_| pick)));
    let footer = html! {
        <>
            <span class="graph-count" title={summary(graph)}>{ summary(graph) }</span>
            if let Some(fold) = lighting.focus.iter().find_map(|&node| excerpt.details[node].fold) {
                { button("graph-widen", "Unfold", "Unfold what holds the selection or the decision", Pick::Unfold(fold)) }
            }
            if unfolded > 0 { { button("graph-narrow", "Fold", "Fold everything again", Pick::FoldAll) } }
        </>
    };
    let label =
        format!("{} of {name}", ["Dependency graph", "Critical path", "Whole dependency graph"][*mode as usize]);
    let caption = html! { if !caption.is_empty() { <p class="graph-caption">{ inert(caption) }</p> } };
    html! {
        <GraphPane name={name.clone()} {label} excerpt={Rc::clone(excerpt)} {lighting} {unfolded} {tools} {caption} {footer} {on_pick}
            fits={*mode == GraphMode::Decision} />
    }
}

impl Asked {
    /// What to ask for at `frame`. It is what was asked before, for as long as that serves.
    fn next(&self, frame: &Frame, mode: GraphMode, stride: Stride, centre: Option<InstrId>) -> GraphScope {
        let pass = frame.position.pass;
        let before = self.scope.as_ref().filter(|scope| scope.pass == pass);
        let block = frame.step.as_ref().map_or(BlockId::default(), |step| step.block);
        let of_step = if mode == GraphMode::Decision {
            GraphFocus::Step(frame.position.step, stride)
        } else {
            GraphFocus::Block(block)
        };
        let focus = match (frame.around, frame.selected, before) {
            (Around::Block(block), ..) => GraphFocus::Block(block),
            (Around::Selection, Some(selected), _) => GraphFocus::Instr(selected),
            // Scrolling the listing leaves the graph where it is, and so does selecting what this pass does not have.
            (Around::Row(_) | Around::Selection, _, Some(before)) if before.mode == mode => match before.focus {
                GraphFocus::Step(..) => of_step,
                focus => focus,
            },
            (Around::Row(_), Some(selected), _) => GraphFocus::Instr(selected),
            (_, Some(selected), _) if frame.step.is_none() => GraphFocus::Instr(selected),
            _ => of_step,
        };
        let graph = self.answer.as_deref().and_then(Option::as_ref).map(|answer| &answer.0);
        let serves = |before: &&GraphScope| match (focus, graph) {
            _ if before.mode != mode => false,
            _ if before.focus == focus => true,
            (GraphFocus::Block(block), Some(graph)) => mode != GraphMode::Decision && graph.block == block,
            (GraphFocus::Instr(id), _) if mode == GraphMode::Decision && centre == Some(id) => false,
            (GraphFocus::Instr(id), Some(BlockGraph { excerpt, .. })) => {
                excerpt.home(id).is_some_and(|node| mode != GraphMode::Decision || excerpt.details[node].fold.is_none())
            }
            // An unfolded drawing is on its way.
            (_, None) => mode != GraphMode::Decision && !before.unfolded.is_empty(),
            (GraphFocus::Step(..), _) => false,
        };
        before.filter(serves).cloned().unwrap_or(GraphScope { pass, mode, focus, unfolded: Vec::new() })
    }
}

fn light(graph: &BlockGraph, bench: &Bench) -> Lighting {
    let selected = bench.selected();
    if let Some(evidence) = &graph.evidence {
        let mut lighting = Lighting::of(&graph.excerpt, Some(evidence), selected, &[]);
        lighting.nodes.iter_mut().for_each(|light| light.shows_tag = true);
        return lighting;
    }
    let focus = match (bench.frame.as_ref().map(|frame| frame.around), bench.step()) {
        (Some(Around::Decision), Some(step)) => step.involved(),
        (Some(Around::Decision | Around::Selection), _) => selected.into_iter().collect(),
        _ => Vec::new(),
    };
    Lighting::of(&graph.excerpt, bench.evidence(), selected, &focus)
}

fn summary(BlockGraph { mode, name, excerpt, .. }: &BlockGraph) -> String {
    let (nodes, total) = (excerpt.drawing.nodes.len(), excerpt.total as usize);
    let all = count(thousands(total as u64), "instruction");
    match nodes {
        0 => format!("{name} · nothing to order"),
        _ if *mode == GraphMode::Decision && excerpt.homes.len() < total => {
            format!("{name} · {} of {all}", thousands(excerpt.homes.len() as u64))
        }
        _ if nodes < total => format!("{name} · {all} in {}", count(nodes, "node")),
        _ => format!("{name} · {all}"),
    }
}
