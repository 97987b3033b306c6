//! Directed graphs, laid out. Lengths are in pixels at normal zoom, and every edge runs downwards.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{BlockId, Edge, Evidence, Idle, InstrId, Node, Prose};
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
    /// How many nodes the whole graph has, with nothing folded.
    pub total: u32,
    /// Each instruction that is drawn, alone or in a fold, with its node. Sorted.
    pub homes: Vec<(InstrId, u32)>,
    /// Empty unless the drawing has a time axis.
    pub ticks: Vec<Tick>,
    pub bands: Vec<Band>,
}

impl Excerpt {
    pub fn home(&self, id: InstrId) -> Option<usize> {
        let at = self.homes.binary_search_by_key(&id, |home| home.0).ok()?;
        Some(self.homes[at].1 as usize)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NodeDetail {
    /// What its label abbreviates.
    pub text: String,
    /// How many of its edges from above, and to below, are not drawn.
    pub hidden_before: u32,
    pub hidden_after: u32,
    pub fold: Option<GraphFold>,
}

/// Several instructions that are drawn as one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GraphFold {
    pub first: InstrId,
    pub count: u32,
}

/// The labels of a time axis end here, and its lines begin.
pub const AXIS_WIDTH: f32 = 48.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tick {
    pub y: f32,
    pub cycle: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Band {
    pub top: f32,
    pub height: f32,
    pub stall: Idle,
}

/// The numbers of nodes that a pass's own diagram can be limited to. The first is the default.
pub const GRAPH_SIZES: [u32; 4] = [48, 120, 300, 1000];

/// The question that the dependency graph answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GraphMode {
    /// What bears on this step, or on the selected instruction?
    Decision,
    /// Why does the block take as long as it does?
    Path,
    /// What holds the block's memory accesses and barriers in place?
    Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GraphFocus {
    /// A step, or the scan or block that the stride sums up at it.
    Step(u32, super::Stride),
    Instr(InstrId),
    Block(BlockId),
}

/// Which drawing of which dependency graph is wanted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GraphScope {
    pub pass: Pass,
    pub mode: GraphMode,
    pub focus: GraphFocus,
    pub unfolded: Vec<GraphFold>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlockGraph {
    pub mode: GraphMode,
    /// The pass whose code the nodes stand for. The excerpt's `homes` are by the ids of the pass that was asked about.
    pub pass: Pass,
    pub block: BlockId,
    pub name: String,
    pub excerpt: Rc<Excerpt>,
    /// What to say above the drawing.
    pub caption: Prose,
    /// In the drawing of one step, that step's marks, links and groups, so that the two change together.
    pub evidence: Option<Evidence>,
}
