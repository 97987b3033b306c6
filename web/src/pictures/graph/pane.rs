//! A graph with its tools and legend.

use std::rc::Rc;

use wavelens::view::{Excerpt, GRAPH_SIZES, InstrId};
use web_sys::Element;
use yew::prelude::*;

use super::canvas::Canvas;
use super::edges::{self, Edges};
use super::lighting::Lighting;
use super::nodes::GraphNode;
use super::save;
use crate::browser::{download, target_within};
use crate::state::Same;

#[derive(Properties)]
pub struct PaneProps {
    /// Of the block, or of the pass.
    pub name: AttrValue,
    pub excerpt: Rc<Excerpt>,
    pub lighting: Rc<Lighting>,
    /// One of `GRAPH_SIZES`.
    pub limit: UseStateHandle<u32>,
    #[prop_or_default]
    pub is_diagram: bool,
    pub on_select: Callback<InstrId>,
    /// Asks for the neighbourhood of an instruction or, without one, of what is in focus.
    #[prop_or_default]
    pub on_centre: Option<Callback<Option<InstrId>>>,
}

/// There is a new lighting for each step and each drawing.
impl PartialEq for PaneProps {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.lighting, &other.lighting) && self.limit == other.limit
    }
}

#[function_component]
pub fn GraphPane(props: &PaneProps) -> Html {
    let PaneProps { name, excerpt, lighting, is_diagram, .. } = props;
    let (svg, foot) = (use_node_ref(), use_node_ref());
    let (on_select, on_centre) = (props.on_select.clone(), props.on_centre.clone());
    let onclick = move |event: MouseEvent| {
        let number = target_within(&event, "[data-instr]").and_then(|node| node.get_attribute("data-instr"));
        let Some(id) = number.and_then(|number| number.parse().ok()).map(InstrId) else { return };
        on_select.emit(id);
        if let Some(on_centre) = on_centre.as_ref().filter(|_| target_within(&event, ".hidden-edges").is_some()) {
            on_centre.emit(Some(id));
        }
    };
    let on_save = {
        let (svg, foot, excerpt, name) = (svg.clone(), foot.clone(), Rc::clone(excerpt), name.clone());
        move |_| {
            let parts = svg.cast::<Element>().zip(foot.cast::<Element>());
            if let Some(text) = parts.and_then(|(svg, foot)| save::standalone(&svg, &foot, &excerpt.drawing)) {
                download(&save::file_name(&name), "image/svg+xml", &text);
            }
        }
    };
    let (lit_lines, lit_labels) = edges::lit(&excerpt.drawing, lighting);
    let nodes = lighting.nodes.iter().enumerate().map(|(index, light)| {
        html! { <GraphNode excerpt={Same(Rc::clone(excerpt))} {index} light={light.clone()} /> }
    });
    let label = format!("{} of {name}", if *is_diagram { "Diagram" } else { "Dependency graph" });
    html! {
        <div class="graph">
            <Canvas excerpt={Rc::clone(excerpt)} focus={lighting.focus.clone()} {label} tools={tools(props)} {svg}>
                <Edges excerpt={Same(Rc::clone(excerpt))} labels_data={is_diagram} />
                { lit_lines }
                <g {onclick}>{ for nodes }</g>
                { lit_labels }
            </Canvas>
            <div class="graph-bar" ref={foot}>
                { edges::legend(&excerpt.drawing) }
                <button id="graph-save" class="small" onclick={on_save}>{ "Save as SVG" }</button>
            </div>
        </div>
    }
}

/// How much of the graph is drawn, and the buttons that change it.
fn tools(PaneProps { name, excerpt, limit, is_diagram, on_centre, .. }: &PaneProps) -> Html {
    let (shown, total) = (excerpt.drawing.nodes.len() as u32, excerpt.total);
    let count = match (shown, if *is_diagram { "node" } else { "instruction" }) {
        _ if shown < total => format!("{shown} of {total}"),
        (0, _) => "nothing to order".into(),
        (1, noun) => format!("1 {noun}"),
        (_, noun) => format!("{shown} {noun}s"),
    };
    let resize = |id: &'static str, text: &'static str, size: Option<u32>| {
        let limit = limit.clone();
        let title = size.map(|size| format!("Show up to {size} nodes"));
        let onclick = move |_| size.into_iter().for_each(|size| limit.set(size));
        html! { <button {id} class="small" {title} aria-disabled={size.is_none().to_string()} {onclick}>{ text }</button> }
    };
    html! {
        <>
            <span class="graph-count">{ format!("{name} · {count}") }</span>
            if total > GRAPH_SIZES[0] {
                { resize("graph-narrow", "Narrow", GRAPH_SIZES.into_iter().rfind(|&size| size < shown.min(**limit))) }
                { resize("graph-widen", "Widen", GRAPH_SIZES.into_iter().find(|&size| size > **limit && shown < total)) }
            }
            if let Some(on_centre) = on_centre.as_ref().filter(|_| shown < total) {
                <button id="graph-centre" class="small" title="Show the neighbourhood of the selection or the decision"
                    onclick={on_centre.reform(|_| None)}>{ "Centre" }</button>
            }
        </>
    }
}
