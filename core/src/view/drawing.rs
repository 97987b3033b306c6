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
    /// Each is joined to the next by a curve that leaves and arrives vertically.
    pub points: Vec<Point>,
    /// The centre of its label.
    pub label_at: Point,
    /// Whether the label is clear of all others that fit.
    pub label_fits: bool,
}

/// A graph, or as much of it as is worth drawing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Excerpt {
    pub drawing: Drawing,
    /// One for each node of the drawing.
    pub details: Vec<NodeDetail>,
    /// The nodes of the whole graph.
    pub total: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NodeDetail {
    /// What its label abbreviates.
    pub text: String,
    /// Its edges from and to nodes that are left out.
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
    /// The step that the focus is of, if it is a step's.
    pub step: Option<u32>,
    pub limit: u32,
}

/// The dependencies of a block, as the pass gets it. It serves for every step that stays clear of `left_out`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BlockGraph {
    pub block: BlockId,
    pub name: String,
    pub excerpt: Rc<Excerpt>,
    /// The instructions whose nodes are not in the excerpt, sorted.
    pub left_out: Vec<InstrId>,
}
