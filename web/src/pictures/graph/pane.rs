//! A graph with its tools and legend.

use std::rc::Rc;

use wavelens::view::{Excerpt, GraphFold, InstrId};
use web_sys::Element;
use yew::prelude::*;

use super::axis::{Axis, BandLabels};
use super::canvas::Canvas;
use super::edges::{self, Edges};
use super::lighting::Lighting;
use super::{nodes, save};
use crate::browser::{download, target_within};
use crate::state::Same;

/// What the user has clicked on.
#[derive(Clone, Copy)]
pub enum Pick {
    Instr(InstrId),
    /// The count of an instruction's edges that are not drawn.
    Around(InstrId),
    Unfold(GraphFold),
    FoldAll,
}

#[derive(Properties)]
pub struct PaneProps {
    /// Of the block, or of the pass.
    pub name: AttrValue,
    /// What the picture is. These three are as on `Canvas`.
    pub label: AttrValue,
    #[prop_or_default]
    pub fits: bool,
    #[prop_or_default]
    pub unfolded: usize,
    pub excerpt: Rc<Excerpt>,
    pub lighting: Rc<Lighting>,
    #[prop_or_default]
    pub labels_data: bool,
    /// These go before the zoom buttons, below them, and before the legend.
    pub tools: Html,
    #[prop_or_default]
    pub caption: Html,
    #[prop_or_default]
    pub footer: Html,
    pub on_pick: Callback<Pick>,
}

/// There is a new lighting for each step and each drawing.
impl PartialEq for PaneProps {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.lighting, &other.lighting)
    }
}

#[function_component]
pub fn GraphPane(props: &PaneProps) -> Html {
    let PaneProps { name, label, fits, unfolded, excerpt, lighting, labels_data, .. } = props;
    let (svg, foot) = (use_node_ref(), use_node_ref());
    let (on_pick, drawn) = (props.on_pick.clone(), Rc::clone(excerpt));
    let onclick = move |event: MouseEvent| picked(&event, &drawn).into_iter().for_each(|pick| on_pick.emit(pick));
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
    let legend = use_memo(edges::kinds(&excerpt.drawing), |&kinds| edges::legend(kinds));
    let same = Same(Rc::clone(excerpt));
    html! {
        <div class="graph">
            <Canvas excerpt={Rc::clone(excerpt)} focus={lighting.focus.clone()} {label} {fits} {unfolded} {svg}
                tools={props.tools.clone()} caption={props.caption.clone()}>
                <g {onclick}>
                    if !excerpt.ticks.is_empty() { <Axis excerpt={same.clone()} /> }
                    <Edges excerpt={same.clone()} {labels_data} />
                    { lit_lines }
                    if !excerpt.bands.is_empty() { <BandLabels excerpt={same} /> }
                    { nodes::all(excerpt, lighting) }
                    { lit_labels }
                </g>
            </Canvas>
            <div class="graph-bar graph-foot" ref={foot}>
                { props.footer.clone() }
                { (*legend).clone() }
                <button id="graph-save" class="small" onclick={on_save}>{ "Save as SVG" }</button>
            </div>
        </div>
    }
}

fn picked(event: &MouseEvent, excerpt: &Excerpt) -> Option<Pick> {
    let index = |name: &str| target_within(event, &format!("[{name}]"))?.get_attribute(name)?.parse::<usize>().ok();
    if let Some(band) = index("data-band") {
        return Some(Pick::Instr(excerpt.bands.get(band)?.stall.instr));
    }
    let node = index("data-node")?;
    let pick = if target_within(event, ".hidden-edges").is_some() { Pick::Around } else { Pick::Instr };
    excerpt.details.get(node)?.fold.map(Pick::Unfold).or(excerpt.drawing.nodes.get(node)?.node.instr.map(pick))
}

/// A button that is disabled if it has nothing to do.
pub fn tool(id: &'static str, text: &'static str, title: &'static str, onclick: Option<Callback<MouseEvent>>) -> Html {
    html! { <button {id} class="small" {title} aria-disabled={onclick.is_none().to_string()} {onclick}>{ text }</button> }
}
