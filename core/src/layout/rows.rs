//! Gives each node a row.
//!
//! In topological order, each node takes the highest row that lies below its inputs and still has room.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::lists::Lists;
use super::sizes::NODE_CLEARANCE;
use crate::sorting::Arrange;
use crate::view::Edge;

/// What the nodes of a row may take up in a small graph. With the lanes between them, it fills the pane.
const ROW_WIDTH: f32 = 370.0;
/// A large graph gets rows of this many pixels times the root of its size, so that it does not become a thread.
const ROW_WIDTH_PER_ROOT: f32 = 53.0;
/// How many rows a node may rise above those that precede it. Keeping close to the given order, which for code is the
/// program's, keeps edges short and neighbours in the listing near each other.
const MAX_RISE: usize = 3;

/// Rows count from 0, and none is empty.
pub fn assign(widths: &[f32], edges: &[Edge]) -> Vec<usize> {
    let count = widths.len();
    let before = Lists::new(count, edges.iter().map(|edge| (edge.to, edge.from)));
    let after = Lists::new(count, edges.iter().map(|edge| (edge.from, edge.to)));
    let order = topological_order(count, &before, &after);
    let capacity = ROW_WIDTH.max(ROW_WIDTH_PER_ROOT * (count as f32).sqrt());
    let room = |node: usize| widths[node] + 2.0 * NODE_CLEARANCE;

    let mut rows: Vec<Option<usize>> = vec![None; count];
    let mut used: Vec<f32> = Vec::new();
    for &node in &order {
        let below_inputs = before.of(node).filter_map(|input| rows[input]).max().map_or(0, |row| row + 1);
        let highest = below_inputs.max(used.len().saturating_sub(MAX_RISE + 1));
        let row = (highest..used.len()).find(|&row| used[row] + room(node) <= capacity).unwrap_or(used.len());
        used.resize(used.len().max(row + 1), 0.0);
        used[row] += room(node);
        rows[node] = Some(row);
    }

    // A node with more edges below than above sinks towards its first user.
    let mut rows: Vec<usize> = rows.into_iter().flatten().collect();
    for &node in order.iter().rev().filter(|&&node| before.of(node).len() < after.of(node).len().min(2)) {
        let first_use = after.of(node).map(|user| rows[user]).min().unwrap_or(0);
        if let Some(row) = (rows[node] + 1..first_use).rfind(|&row| used[row] + room(node) <= capacity) {
            used[rows[node]] -= room(node);
            used[row] += room(node);
            rows[node] = row;
        }
    }

    let mut occupied = rows.clone();
    occupied.arrange();
    occupied.dedup();
    rows.iter().map(|row| occupied.partition_point(|other| other < row)).collect()
}

/// As close to the given order as the edges allow. A cycle is broken at its first node.
fn topological_order(count: usize, before: &Lists, after: &Lists) -> Vec<usize> {
    let mut waiting: Vec<usize> = (0..count).map(|node| before.of(node).len()).collect();
    let mut ready: BinaryHeap<_> = (0..count).filter(|&node| waiting[node] == 0).map(Reverse).collect();
    let mut unvisited = 0..count;
    let mut order = Vec::with_capacity(count);
    while let Some(node) = ready.pop().map(|Reverse(node)| node).or_else(|| unvisited.find(|&node| waiting[node] > 0)) {
        waiting[node] = 0;
        order.push(node);
        for user in after.of(node) {
            if waiting[user] == 1 {
                ready.push(Reverse(user));
            }
            waiting[user] = waiting[user].saturating_sub(1);
        }
    }
    order
}
