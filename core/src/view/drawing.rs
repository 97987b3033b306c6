//! Directed graphs, laid out. Lengths are in pixels at normal zoom, and every edge runs downwards.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{BlockId, Edge, InstrId, Node};
use crate::pass::Pass;

/// The sizes of the monospace text that the layout leaves room for.
pub const NODE_LABEL_SIZE: f32 = 12.0;
pub const NODE_NOTE_SIZE: f32 = 10.0;
pub const EDGE_LABEL_SIZE: f32 = 10.0;

/// How wide `text` is in a monospace font of that size.
pub fn text_width(text: &str, size: f32) -> f32 {
    text.chars().count() as f32 * size * 0.6
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drawing {
    pub width: f32,
    pub height: f32,
    /// In the diagram's order.
    pub nodes: Vec<PlacedNode>,
    pub edges: Vec<RoutedEdge>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlacedNode {
    pub node: Node,
    pub centre: Point,
    pub width: f32,
    pub height: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoutedEdge {
    pub edge: Edge,
    /// Each point is joined to the next by a curve that leaves and arrives vertically.
    pub points: Vec<Point>,
    /// The centre of its label.
    pub label_at: Point,
    /// Whether there is room to draw the label without covering another.
    pub label_fits: bool,
}

/// A graph, or as much of it as is worth drawing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Excerpt {
    pub drawing: Drawing,
    /// One for each node of the drawing.
    pub details: Vec<NodeDetail>,
    /// How many nodes the whole graph has.
    pub total: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NodeDetail {
    /// What its label abbreviates.
    pub text: String,
    /// How many of its edges come from nodes that are left out, and how many lead to such nodes.
    pub hidden_before: u32,
    pub hidden_after: u32,
}

/// The numbers of nodes that an excerpt can be limited to. The first is the default.
pub const GRAPH_SIZES: [u32; 4] = [48, 120, 300, 1000];

/// Which part of which dependency graph is wanted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GraphScope {
    pub pass: Pass,
    /// Without one, it is the block of the first instruction in focus.
    pub block: Option<BlockId>,
    pub focus: Vec<InstrId>,
    /// The step on screen, if `focus` holds its instructions. Those of the next steps are then drawn too.
    pub step: Option<u32>,
    pub limit: u32,
}

/// The dependencies of a block, as the pass gets it. The page keeps it until a step involves one of `left_out`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BlockGraph {
    pub block: BlockId,
    pub name: String,
    pub excerpt: Rc<Excerpt>,
    /// The instructions whose nodes are not in the excerpt, sorted.
    pub left_out: Vec<InstrId>,
}
