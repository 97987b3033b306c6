//! Lays out a diagram from top to bottom in the order of its nodes, and keeps it about as narrow as the pane.

use rustc_hash::FxHashMap;

use super::arrange::in_rows;
use super::lists::Lists;
use super::sizes::{NODE_CLEARANCE, node_width};
use crate::sorting::Arrange;
use crate::view::{Diagram, Drawing, Edge, EdgeKind, NodeDetail};

const ROW_WIDTH: f32 = 350.0;
/// How many lanes may pass a row, and how many rows an edge may pass. More could not be followed by eye.
const MAX_LANES: u8 = 9;
const MAX_PASSED: usize = 24;

/// No two nodes that are `apart` share a row. Every edge must lead to a later node, and those that there is no room for
/// are counted in `details`.
pub fn in_order(mut diagram: Diagram, details: &mut [NodeDetail], apart: impl Fn(usize) -> bool) -> Drawing {
    let widths: Vec<f32> = diagram.nodes.iter().map(node_width).collect();
    let rows = rows(&widths, &diagram.edges, &apart);
    let passed = |edge: &Edge| rows[edge.from as usize] + 1..rows[edge.to as usize];
    let is_common = |edge: &Edge| !matches!(edge.kind, EdgeKind::Reason | EdgeKind::Wait | EdgeKind::Barrier);
    diagram.edges.arrange_by_key(|edge| (is_common(edge), edge.kind == EdgeKind::Reuse, passed(edge).len()));

    let mut lanes = vec![0; rows.len()];
    // The row that each lane has got to. Longer edges come later, and only add to it.
    let mut reached = FxHashMap::default();
    diagram.edges.retain(|edge| {
        let (passed, lane) = (passed(edge), edge.from * 16 + edge.kind as u32);
        let more = reached.get(&lane).copied().unwrap_or(passed.start).min(passed.end)..passed.end;
        let fits = (passed.len() <= MAX_PASSED || !is_common(edge)) && more.clone().all(|row| lanes[row] < MAX_LANES);
        if fits {
            more.for_each(|row| lanes[row] += 1);
            reached.insert(lane, passed.end);
        } else {
            details[edge.from as usize].hidden_after += 1;
            details[edge.to as usize].hidden_before += 1;
        }
        fits
    });
    in_rows(diagram, &widths, &rows)
}

/// A node joins the row of the one before it, if there is room and it depends on nothing there.
fn rows(widths: &[f32], edges: &[Edge], apart: &dyn Fn(usize) -> bool) -> Vec<usize> {
    let before = Lists::new(widths.len(), edges.iter().map(|edge| (edge.to, edge.from)));
    let mut rows = Vec::with_capacity(widths.len());
    let (mut row, mut first, mut used) = (0, 0, 0.0);
    for (node, width) in widths.iter().enumerate() {
        let room = width + 2.0 * NODE_CLEARANCE;
        let is_barred = before.of(node).any(|input| input >= first) || (apart(node) && (first..node).any(apart));
        if node > 0 && (is_barred || used + room > ROW_WIDTH) {
            (row, first, used) = (row + 1, node, 0.0);
        }
        used += room;
        rows.push(row);
    }
    rows
}
