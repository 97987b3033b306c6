//! Chooses the part of a large graph to draw.
//!
//! It grows from the nodes in focus, cheapest step first, along edges and to the next nodes in order, until it is full.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::lists::Lists;
use crate::sorting::Arrange;
use crate::view::Diagram;

/// A step along an edge costs this much more than a step to the next node in order, except from a node in focus.
const EDGE_COST: usize = 5;
/// A part ends early once it has this many edges for each node that it may have.
const EDGES_PER_NODE: usize = 12;

/// The edges of a graph, by node.
pub struct Neighbours {
    count: usize,
    /// On either side, the nearest in order first.
    linked: Lists,
}

impl Neighbours {
    pub fn of(diagram: &Diagram) -> Self {
        let (count, edges) = (diagram.nodes.len(), diagram.edges.iter().map(|edge| (edge.from, edge.to)));
        let mut edges: Vec<_> = edges.filter(|&(from, to)| (from.max(to) as usize) < count).collect();
        edges.arrange_by_key(|&(from, to)| from.abs_diff(to));
        Self { count, linked: Lists::new(count, edges.iter().flat_map(|&(from, to)| [(from, to), (to, from)])) }
    }

    /// What `node` is joined to, on either side, the nearest in order first.
    pub fn of_node(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        self.linked.of(node)
    }

    /// At most `limit` nodes in ascending order: those in `focus`, what they are joined to, and what lies around them
    /// in the nodes' order.
    pub fn around(&self, focus: &[usize], limit: usize) -> Vec<usize> {
        let start = if focus.is_empty() { &[0] } else { focus };
        let mut queue: BinaryHeap<_> = start.iter().map(|&node| Reverse((0, node))).collect();
        let (mut is_chosen, mut is_visited) = (vec![false; self.count], vec![false; self.count]);
        let mut choose = |node: usize, (nodes, edges): &mut (usize, usize)| {
            if !std::mem::replace(&mut is_chosen[node], true) {
                *nodes += 1;
                *edges += self.linked.of(node).filter(|&other| is_chosen[other]).count();
            }
        };
        let has_room = |(nodes, edges): (usize, usize), limit: usize| nodes < limit && edges < limit * EDGES_PER_NODE;
        let mut size = (0, 0);
        while let Some(Reverse((cost, node))) = queue.pop().filter(|_| has_room(size, limit)) {
            if is_visited.get(node) != Some(&false) {
                continue;
            }
            is_visited[node] = true;
            choose(node, &mut size);
            let across = if cost == 0 { 1 } else { cost + EDGE_COST };
            // Each further edge costs more, so that a node with hundreds does not fill the picture.
            let linked = self.linked.of(node).take(limit).enumerate().map(|(rank, other)| (across + 2 * rank, other));
            queue.extend(linked.chain([(cost + 1, node.saturating_sub(1)), (cost + 1, node + 1)]).map(Reverse));
        }
        (0..self.count).filter(|&node| is_chosen[node]).collect()
    }
}
