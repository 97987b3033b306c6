//! Draws part of a diagram.

use super::arrange::layout;
use crate::view::{Diagram, Edge, Excerpt, NodeDetail};

/// Lays out the `chosen` nodes, in that order, with the edges among them. The details' texts are left empty.
pub fn excerpt(diagram: &Diagram, chosen: &[usize]) -> Excerpt {
    let mut places = vec![None; diagram.nodes.len()];
    chosen.iter().zip(0_u32..).for_each(|(&node, place)| places[node] = Some(place));
    let place = |node: u32| places.get(node as usize).copied().flatten();
    let mut details = vec![NodeDetail::default(); chosen.len()];
    let mut edges = Vec::new();
    for edge in &diagram.edges {
        match (place(edge.from), place(edge.to)) {
            (Some(from), Some(to)) => edges.push(Edge { from, to, ..edge.clone() }),
            (Some(from), None) => details[from as usize].hidden_after += 1,
            (None, Some(to)) => details[to as usize].hidden_before += 1,
            (None, None) => {}
        }
    }
    let nodes = chosen.iter().map(|&node| diagram.nodes[node].clone()).collect();
    Excerpt {
        drawing: layout(Diagram { nodes, edges }),
        details,
        total: diagram.nodes.len() as u32,
        ..Excerpt::default()
    }
}
