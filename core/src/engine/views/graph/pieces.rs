//! What the modes share. Each cuts instructions into *pieces*, and a piece is one node: an instruction, or a fold.

use crate::explain::dependencies::{self, folds};
use crate::ir::{BlockId, Instr, InstrId, Op, Program};
use crate::layout::Neighbours;
use crate::sorting::Arrange;
use crate::text::print;
use crate::view::{Diagram, Edge, EdgeKind, Excerpt, GraphFold, Node, NodeDetail};

/// A fold of more than this many opens into smaller folds, and into at most this many.
const MOST_UNFOLDED: usize = 24;

pub type Piece = Vec<InstrId>;

/// A block's dependencies, with the program that names their instructions.
#[derive(Clone, Copy)]
pub struct Graph<'a> {
    pub program: &'a Program,
    pub block: BlockId,
    pub diagram: &'a Diagram,
    pub neighbours: &'a Neighbours,
    pub unfolded: &'a [GraphFold],
}

impl Graph<'_> {
    pub fn instr(&self, node: usize) -> InstrId {
        self.diagram.nodes[node].instr.unwrap_or(InstrId(0))
    }
}

/// Whether it only says which source line follows.
pub fn is_marker(instr: &Instr) -> bool {
    instr.op() == Op::P_DEBUG_INFO || instr.name().starts_with("DBG_")
}

pub fn without_markers(program: &Program, diagram: Diagram) -> Diagram {
    let is_kept = |&node: &usize| diagram.nodes[node].instr.is_some_and(|id| !is_marker(&program[id]));
    let kept: Vec<usize> = (0..diagram.nodes.len()).filter(is_kept).collect();
    if kept.len() == diagram.nodes.len() { diagram } else { rearranged(diagram, &kept) }
}

/// With only the nodes in `order`, and only the edges that then lead to a later node.
pub fn rearranged(Diagram { nodes, mut edges }: Diagram, order: &[usize]) -> Diagram {
    let mut places = vec![None; nodes.len()];
    order.iter().zip(0_u32..).for_each(|(&node, place)| places[node] = Some(place));
    edges.retain_mut(|edge| {
        let ends = places[edge.from as usize].zip(places[edge.to as usize]);
        (edge.from, edge.to) = ends.unwrap_or_default();
        edge.from < edge.to
    });
    Diagram { nodes: order.iter().map(|&node| nodes[node].clone()).collect(), edges }
}

pub fn fold_of(members: &[InstrId]) -> Option<GraphFold> {
    (members.len() > 1).then(|| GraphFold { first: members[0], count: members.len() as u32 })
}

/// Adds `members` as one piece or, as far as the user has unfolded it, as several.
pub fn push(pieces: &mut Vec<Piece>, members: &[InstrId], unfolded: &[GraphFold]) {
    if fold_of(members).is_some_and(|fold| unfolded.contains(&fold)) {
        let size = if members.len() <= MOST_UNFOLDED { 1 } else { members.len().div_ceil(MOST_UNFOLDED).max(12) };
        members.chunks(size).for_each(|part| push(pieces, part, unfolded));
    } else if !members.is_empty() {
        pieces.push(members.to_vec());
    }
}

/// The pieces' nodes, and an excerpt that lacks only its drawing.
pub fn describe(program: &Program, pieces: &[Piece], total: usize) -> (Vec<Node>, Excerpt) {
    let (mut nodes, mut excerpt) = (Vec::new(), Excerpt { total: total as u32, ..Excerpt::default() });
    for (piece, index) in pieces.iter().zip(0..) {
        let (node, text) = match piece[..] {
            [id] => (dependencies::node(program, id), print::compact(program, &program[id])),
            _ => (folds::node(program, piece), folds::text(program, piece)),
        };
        nodes.push(node);
        excerpt.details.push(NodeDetail { text, fold: fold_of(piece), ..NodeDetail::default() });
        excerpt.homes.extend(piece.iter().map(|&id| (id, index)));
    }
    excerpt.homes.arrange();
    (nodes, excerpt)
}

/// The graph's edges between different pieces. Those that leave the pieces are counted in the excerpt's details.
pub fn edges(graph: &Graph, excerpt: &mut Excerpt) -> Vec<Edge> {
    let homes: Vec<_> = (0..graph.diagram.nodes.len()).map(|node| excerpt.home(graph.instr(node))).collect();
    let mut edges = Vec::new();
    for edge in &graph.diagram.edges {
        match (homes[edge.from as usize], homes[edge.to as usize]) {
            (Some(from), Some(to)) if from < to => {
                edges.push(Edge { from: from as u32, to: to as u32, ..edge.clone() })
            }
            // An edge to a wait only repeats the one that the wait stands on.
            _ if edge.kind == EdgeKind::Wait => {}
            (Some(from), None) => excerpt.details[from].hidden_after += 1,
            (None, Some(to)) => excerpt.details[to].hidden_before += 1,
            _ => {}
        }
    }
    edges
}

/// Leaves one edge for each pair of nodes, sorted by their ends, and none beside a wait that stands between the two.
pub fn merge(edges: &mut Vec<Edge>) {
    use EdgeKind::*;
    let rank = |kind| [Wait, Barrier, Data, Exec, Order, Reuse, Reason].iter().position(|&other| other == kind);
    edges.arrange_by_key(|edge| (edge.to, edge.from, rank(edge.kind)));
    edges.dedup_by_key(|edge| (edge.to, edge.from));
    let waits: Vec<_> = edges.iter().filter(|edge| edge.kind == Wait).map(|edge| (edge.to, edge.from)).collect();
    edges.retain(|edge| {
        let into = waits[waits.partition_point(|wait| wait.0 < edge.to)..].iter().take_while(|wait| wait.0 == edge.to);
        edge.kind == Wait || !into.take(8).any(|&(_, wait)| waits.binary_search(&(wait, edge.from)).is_ok())
    });
}
