//! One node, with what the step says about it.

use std::rc::Rc;

use wavelens::view::{Excerpt, NODE_LABEL_SIZE, NodeDetail, PlacedNode, TokenKind, text_width};
use yew::prelude::*;

use super::lighting::{Lighting, NodeLight};
use crate::state::Same;
use crate::widgets::{group_class, role_class};

const TAG_SIZE: f32 = 9.0;
const TAG_HEIGHT: f32 = 13.0;
/// What a tag's padding and a count of hidden edges take together.
const COUNT_ROOM: f32 = 26.0;
/// How far outside a node its group's outline runs, and the selection's.
const GROUP_OUTSET: f32 = 3.0;
const SELECTION_OUTSET: f32 = 5.0;

/// Nodes are compared so many at a time, so that a step costs little more in a large drawing than in a small one.
const BATCH: usize = 24;

pub fn all(excerpt: &Rc<Excerpt>, lighting: &Lighting) -> Html {
    let batch = |(lights, first): (&[NodeLight], usize)| {
        html! { <Batch excerpt={Same(Rc::clone(excerpt))} {first} lights={lights.to_vec()} /> }
    };
    lighting.nodes.chunks(BATCH).zip((0..).step_by(BATCH)).map(batch).collect()
}

#[derive(PartialEq, Properties)]
struct BatchProps {
    excerpt: Same<Excerpt>,
    first: usize,
    lights: Vec<NodeLight>,
}

#[function_component]
fn Batch(BatchProps { excerpt, first, lights }: &BatchProps) -> Html {
    let node = |(light, index): (&NodeLight, usize)| html! { <GraphNode excerpt={excerpt.clone()} {index} light={light.clone()} /> };
    html! { <g>{ for lights.iter().zip(*first..).map(node) }</g> }
}

/// A step renders again only the nodes whose light it changes.
#[derive(PartialEq, Properties)]
struct NodeProps {
    excerpt: Same<Excerpt>,
    index: usize,
    light: NodeLight,
}

#[function_component]
fn GraphNode(NodeProps { excerpt, index, light }: &NodeProps) -> Html {
    let (Some(placed), Some(detail)) = (excerpt.drawing.nodes.get(*index), excerpt.details.get(*index)) else {
        return Html::default();
    };
    let PlacedNode { node, centre, width, height } = placed;
    let (right, bottom) = (width / 2.0, height / 2.0);
    let outline = |class: Classes, outset: f32| {
        html! {
            <rect {class} x={(-right - outset).to_string()} y={(-bottom - outset).to_string()} rx={(6.0 + outset).to_string()}
                width={(width + 2.0 * outset).to_string()} height={(height + 2.0 * outset).to_string()} />
        }
    };
    let class = classes!(
        "node",
        TokenKind::Opcode(node.unit).class(),
        light.role.map(role_class),
        light.role.map(|_| "marked"),
        detail.fold.map(|_| "fold")
    );
    let is_tagged = light.shows_tag && !light.tag.is_empty();
    let further_places = [bottom + 4.0, -bottom - 5.0 - TAG_HEIGHT, bottom + 5.0 + TAG_HEIGHT];
    // A tag that reaches the node's left end would hide the count that stands there.
    let is_crowded = is_tagged && text_width(&light.tag, TAG_SIZE) + COUNT_ROOM > *width;
    let above = -bottom - 6.0 - if is_crowded { TAG_HEIGHT - 2.0 } else { 0.0 };
    let name_y = if node.note.is_empty() { 0 } else { -6 };
    html! {
        <g {class} transform={format!("translate({} {})", centre.x, centre.y)} role="img"
            data-node={(node.instr.is_some() || detail.fold.is_some()).then(|| index.to_string())} aria-current={light.is_selected.then_some("true")}>
            <@{"title"}>{ description(&node.note, detail, light) }</@>
            if light.is_selected { { outline(classes!("selection"), SELECTION_OUTSET) } }
            { outline(classes!("box"), 0.0) }
            <text class="name" y={name_y.to_string()}>{ &node.label }</text>
            if detail.fold.is_some() {
                <path class="arrow" d={format!("M{} {}v8l6 -4z", text_width(&node.label, NODE_LABEL_SIZE) / 2.0 - 7.0, name_y - 4)} />
            }
            if !node.note.is_empty() { <text class="note" y="9">{ &node.note }</text> }
            if detail.hidden_before > 0 { { hidden_edges('↑', detail.hidden_before, -right, above) } }
            if detail.hidden_after > 0 { { hidden_edges('↓', detail.hidden_after, -right, bottom + 7.0) } }
            if let Some(number) = light.group {
                <g class={classes!("member", group_class(number), light.is_in_strong_group.then_some("strong"))}>
                    { outline(classes!("ring"), GROUP_OUTSET) }
                    { tag(&number.to_string(), right + GROUP_OUTSET + 2.0, bottom + 1.0) }
                </g>
            }
            if is_tagged { { tag(&light.tag, right + 2.0, -bottom - 4.0) } }
            { for light.further_tags.iter().zip(further_places).map(|((role, text), y)| html! {
                <g class={role_class(*role)}>{ tag(text, right + 2.0, y) }</g>
            }) }
        </g>
    }
}

/// A pill that ends at `right`.
fn tag(text: &str, right: f32, y: f32) -> Html {
    let width = text_width(text, TAG_SIZE) + 8.0;
    html! {
        <g class="node-tag" transform={format!("translate({} {y})", right - width / 2.0)}>
            <rect x={(-width / 2.0).to_string()} y={(-TAG_HEIGHT / 2.0).to_string()} rx={(TAG_HEIGHT / 2.0).to_string()}
                width={width.to_string()} height={TAG_HEIGHT.to_string()} />
            <text>{ text }</text>
        </g>
    }
}

fn hidden_edges(arrow: char, count: u32, x: f32, y: f32) -> Html {
    html! { <text class="hidden-edges" x={x.to_string()} y={y.to_string()}>{ format!("{arrow}{count}") }</text> }
}

/// For the tooltip and for screen readers.
fn description(note: &str, detail: &NodeDetail, light: &NodeLight) -> String {
    let hidden = detail.hidden_before + detail.hidden_after;
    let lines = [
        Some(detail.text.clone()),
        Some(note.into()),
        Some(light.further_tags.iter().fold(light.tag.clone(), |tags, (_, tag)| tags + "\n" + tag)),
        light.group.map(|number| format!("Group {number}")),
        (hidden > 0).then(|| format!("Edges not shown: {} above, {} below", detail.hidden_before, detail.hidden_after)),
    ];
    lines.into_iter().flatten().filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}
