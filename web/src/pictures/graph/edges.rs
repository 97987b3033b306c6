//! Edges, their labels, and the legend of their kinds.

use std::fmt::Write;

use wavelens::view::{Drawing, EDGE_LABEL_SIZE, EdgeKind, Excerpt, PlacedNode, Point, RoutedEdge, text_width};
use yew::prelude::*;

use super::lighting::{Lighting, LitLink};
use crate::state::Same;

/// Each kind's name, which is also its class, and its meaning.
const KINDS: [(EdgeKind, &str, &str); 8] = [
    (EdgeKind::Data, "data", "The lower one reads what the upper one writes"),
    (EdgeKind::Reuse, "reuse", "The lower one overwrites a register that the upper one uses"),
    (EdgeKind::Order, "order", "They may touch the same memory, or keep their order for another reason"),
    (EdgeKind::Barrier, "barrier", "A barrier or another synchronisation keeps them in order"),
    (EdgeKind::Exec, "exec", "One changes which lanes are active, and the other depends on that"),
    (EdgeKind::Wait, "wait", "A wait, a mitigation or a hint stands between the two that need it"),
    (EdgeKind::Reason, "reason", "The step relates the two"),
    (
        EdgeKind::Path,
        "critical",
        "The longest chain of instructions that must follow one another, with their latencies",
    ),
];
const KEY_LINE: f32 = 18.0;
const KEY_HEIGHT: f32 = 16.0;

fn class(kind: EdgeKind) -> &'static str {
    KINDS.iter().find(|known| known.0 == kind).map_or("", |known| known.1)
}

#[derive(PartialEq, Properties)]
pub struct EdgesProps {
    pub excerpt: Same<Excerpt>,
    /// In a block's graph a data edge's label would only repeat the node above it.
    pub labels_data: bool,
}

/// These never change from step to step.
#[function_component]
pub fn Edges(props: &EdgesProps) -> Html {
    let edges = &props.excerpt.drawing.edges;
    let line = |routed: &RoutedEdge| {
        html! {
            <path class={classes!("edge", class(routed.edge.kind))} d={path(&routed.points)}>
                <@{"title"}>{ &routed.edge.label }</@>
            </path>
        }
    };
    let is_labelled =
        |routed: &&RoutedEdge| routed.label_fits && (props.labels_data || routed.edge.kind != EdgeKind::Data);
    let labels = edges.iter().filter(is_labelled).map(|routed| {
        let Point { x, y } = routed.label_at;
        html! {
            <text class={classes!("edge-label", class(routed.edge.kind))} x={x.to_string()} y={y.to_string()}>
                { &routed.edge.label }
            </text>
        }
    });
    html! { <g aria-hidden="true">{ for edges.iter().map(line) }{ for labels }</g> }
}

/// The edges of the selection and of the decision: lines to go below the nodes, and labels to go above them.
pub fn lit(drawing: &Drawing, lighting: &Lighting) -> (Html, Html) {
    let is_selected = |node: u32| lighting.nodes[node as usize].is_selected;
    let touching = drawing.edges.iter().filter(|routed| is_selected(routed.edge.from) || is_selected(routed.edge.to));
    let mut lines: Vec<Html> = touching
        .map(|routed| html! { <path class={classes!("edge", "near", class(routed.edge.kind))} d={path(&routed.points)} /> })
        .collect();
    let mut labels = Vec::new();
    for LitLink { ends, edges, label, is_refusal } in &lighting.links {
        let edge = edges.first().copied();
        let (d, at, kind) = match edge.map(|edge| &drawing.edges[edge]) {
            Some(routed) => {
                let d = edges.iter().map(|&edge| path(&drawing.edges[edge].points)).collect();
                (d, routed.label_at, class(routed.edge.kind))
            }
            None => {
                let (d, at) = shortcut(&drawing.nodes[ends.0], &drawing.nodes[ends.1]);
                (d, at, "indirect")
            }
        };
        let tone = if *is_refusal { "refused" } else { "current" };
        lines.push(html! { <path class={classes!("edge", "deciding", kind, tone)} {d} /> });
        let own = edge.map_or("", |edge| &drawing.edges[edge].edge.label);
        // The plate hides the edge's own label too.
        let width = text_width(label, EDGE_LABEL_SIZE).max(text_width(own, EDGE_LABEL_SIZE)) + 10.0;
        let x = at.x.min(drawing.width - width / 2.0).max(width / 2.0);
        // A latency stays in sight.
        labels.extend((!label.is_empty() && kind != class(EdgeKind::Path)).then(|| {
            html! {
                <g class={classes!("deciding-label", tone)} transform={format!("translate({x} {})", at.y)}>
                    <rect x={(-width / 2.0).to_string()} y="-7" width={width.to_string()} height="14" rx="3" />
                    <text>{ label }</text>
                </g>
            }
        }));
    }
    (html! { <g aria-hidden="true">{ for lines }</g> }, html! { <g>{ for labels }</g> })
}

fn path(points: &[Point]) -> String {
    let mut path = points.first().map(|Point { x, y }| format!("M{x} {y}")).unwrap_or_default();
    for (from, Point { x, y }) in points.iter().zip(points.iter().skip(1)) {
        let middle = from.y.midpoint(*y);
        _ = if from.x == *x { write!(path, "V{y}") } else { write!(path, "C{} {middle} {x} {middle} {x} {y}", from.x) };
    }
    path
}

/// A curve between two nodes that no edge joins, and the place for its label, in the gap below the upper one.
fn shortcut(upper: &PlacedNode, lower: &PlacedNode) -> (String, Point) {
    const DROP: f32 = 22.0;
    let (from_x, from_y, to_x) = (upper.centre.x, upper.centre.y + upper.height / 2.0, lower.centre.x);
    let is_beside = upper.centre.y == lower.centre.y;
    let side = if is_beside { 1.0 } else { -1.0 };
    let (to_y, below) = (lower.centre.y + side * lower.height / 2.0, from_y + DROP);
    let path = format!("M{from_x} {from_y}C{from_x} {below} {to_x} {} {to_x} {to_y}", to_y + side * DROP);
    let is_near = to_y - from_y < 3.0 * DROP;
    (path, Point { x: if is_near { from_x.midpoint(to_x) } else { from_x }, y: from_y + 0.75 * DROP })
}

/// A bit for each kind of edge in the drawing.
pub fn kinds(drawing: &Drawing) -> u32 {
    drawing.edges.iter().fold(0, |kinds, routed| kinds | 1 << routed.edge.kind as u32)
}

/// One small picture for each of the `kinds`.
pub fn legend(kinds: u32) -> Html {
    let present = KINDS.iter().filter(|known| kinds >> known.0 as u32 & 1 == 1);
    let key = |&(_, name, meaning): &(EdgeKind, &'static str, &'static str)| {
        let (width, middle) = (KEY_LINE + 8.0 + text_width(name, EDGE_LABEL_SIZE), KEY_HEIGHT / 2.0);
        html! {
            <li title={meaning}>
                <svg width={width.to_string()} height={KEY_HEIGHT.to_string()} role="img" aria-label={format!("{name}: {meaning}")}>
                    <path class={classes!("edge", name)} d={format!("M0 {middle}H{KEY_LINE}")} />
                    <text class={classes!("key", name)} x={(KEY_LINE + 4.0).to_string()} y={middle.to_string()}>{ name }</text>
                </svg>
            </li>
        }
    };
    html! { <ul class="graph-legend" aria-label="Kinds of edge">{ for present.map(key) }</ul> }
}
