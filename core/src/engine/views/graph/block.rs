//! The whole block in its order, with runs of arithmetic folded.

use super::pieces::{self, Graph, Piece};
use crate::ir::{InstrId, Unit};
use crate::layout;
use crate::view::{Diagram, Edge, EdgeKind, Excerpt};

/// A block of at most this many nodes has nothing folded.
const SMALL: usize = 24;
/// With more pieces than this, they are folded again, into about `SECTIONS` sections.
const MOST_PIECES: usize = 400;
const SECTIONS: usize = 60;
/// The pieces of an outline, which is all in view at once.
const OUTLINE: usize = 7;

#[inline(never)]
pub fn draw(graph: &Graph, is_outline: bool) -> Excerpt {
    let ids: Vec<InstrId> = (0..graph.diagram.nodes.len()).map(|node| graph.instr(node)).collect();
    let is_arithmetic = |id: InstrId| {
        let instr = &graph.program[id];
        matches!(instr.unit(), Unit::Vector | Unit::Scalar | Unit::Other)
            && !instr.bounds_scheduling()
            && !instr.is_opaque()
    };
    let is_alike = |a: InstrId, b: InstrId| {
        (is_arithmetic(a) && is_arithmetic(b)) || (graph.program[a].is_phi() && graph.program[b].is_phi())
    };
    let (small, most, sections) = if is_outline { (OUTLINE, OUTLINE, OUTLINE) } else { (SMALL, MOST_PIECES, SECTIONS) };
    let runs: Vec<&[InstrId]> = ids.chunk_by(|&a, &b| ids.len() > small && is_alike(a, b)).collect();

    let mut pieces: Vec<Piece> = Vec::new();
    for section in runs.chunks(if runs.len() > most { runs.len().div_ceil(sections) } else { 1 }) {
        let members = section.concat();
        let is_open = pieces::fold_of(&members).is_some_and(|fold| graph.unfolded.contains(&fold));
        if is_open && section.len() <= MOST_PIECES {
            section.iter().for_each(|run| pieces::push(&mut pieces, run, graph.unfolded));
        } else {
            pieces::push(&mut pieces, &members, graph.unfolded);
        }
    }

    let (nodes, mut excerpt) = pieces::describe(graph.program, &pieces, ids.len());
    let mut edges = pieces::edges(graph, &mut excerpt);
    pieces::merge(&mut edges);
    let touches_fold = |edge: &Edge| [edge.from, edge.to].iter().any(|&end| pieces[end as usize].len() > 1);
    drop_implied(&mut edges, pieces.len(), |edge| edge.kind != EdgeKind::Wait && touches_fold(edge));
    // One member's register says little about a whole fold.
    edges
        .iter_mut()
        .filter(|edge| edge.kind != EdgeKind::Barrier && touches_fold(edge))
        .for_each(|edge| edge.label.clear());
    let diagram = Diagram { nodes, edges };
    // A small block may leave its order, to be all in view.
    excerpt.drawing = match ids.len() <= SMALL {
        true => layout::layout(diagram),
        false => layout::in_order(diagram, &mut excerpt.details, |_| false),
    };
    excerpt
}

/// Drops each edge that `may_go` and that a chain of others implies. `edges` are sorted by their lower and upper ends.
fn drop_implied(edges: &mut Vec<Edge>, count: usize, may_go: impl Fn(&Edge) -> bool) {
    let words = count.div_ceil(64);
    let mut ancestors = vec![0_u64; count * words];
    let mut kept = Vec::new();
    for into in edges.chunk_by(|a, b| a.to == b.to) {
        let (earlier, ours) = ancestors.split_at_mut(into[0].to as usize * words);
        for edge in into.iter().rev() {
            let from = edge.from as usize;
            if ours[from / 64] >> (from % 64) & 1 == 0 || !may_go(edge) {
                kept.push(edge.clone());
            }
            ours[from / 64] |= 1 << (from % 64);
            ours.iter_mut().zip(&earlier[from * words..][..words]).for_each(|(ours, theirs)| *ours |= theirs);
        }
    }
    *edges = kept;
}
