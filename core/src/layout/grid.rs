//! The graph with its long edges cut up, so that every link joins a row to the next.

use super::lists::Lists;
use super::sizes::{LANE_CLEARANCE, NODE_CLEARANCE};
use crate::sorting::Arrange;
use crate::view::Edge;

/// A *cell* is a node, or a lane's passage through one row. The nodes come first, under their own indices.
pub struct Grid {
    /// The cells of each row, from the left.
    pub rows: Vec<Vec<usize>>,
    pub above: Lists,
    pub below: Lists,
    /// For each edge, the cells that it passes between its ends.
    pub passages: Vec<std::ops::Range<usize>>,
    node_widths: Vec<f32>,
    cell_count: usize,
}

impl Grid {
    pub fn new(node_widths: &[f32], node_rows: &[usize], edges: &[Edge]) -> Self {
        let mut rows = vec![Vec::new(); node_rows.iter().max().map_or(0, |last| last + 1)];
        node_rows.iter().enumerate().for_each(|(node, &row)| rows[row].push(node));
        let passed = |edge: &Edge| node_rows[edge.to as usize] - node_rows[edge.from as usize] - 1;
        let lane_of = |index: &usize| (edges[*index].from, edges[*index].kind);
        let mut by_lane: Vec<usize> = (0..edges.len()).collect();
        by_lane.arrange_by_key(|index| (lane_of(index), *index));

        let mut passages = vec![0..0; edges.len()];
        let mut links: Vec<(u32, u32)> = Vec::new();
        let mut cell_count = node_rows.len();
        for lane in by_lane.chunk_by(|a, b| lane_of(a) == lane_of(b)) {
            let (source, first) = (edges[lane[0]].from, cell_count);
            let after = |rows_passed: usize| if rows_passed == 0 { source } else { (first + rows_passed - 1) as u32 };
            let length = lane.iter().map(|&index| passed(&edges[index])).max().unwrap_or(0);
            for step in 0..length {
                rows[node_rows[source as usize] + 1 + step].push(first + step);
                links.push((after(step), after(step + 1)));
            }
            cell_count += length;
            for &index in lane {
                let edge = &edges[index];
                links.push((after(passed(edge)), edge.to));
                passages[index] = first..first + passed(edge);
            }
        }
        let above = Lists::new(cell_count, links.iter().map(|&(upper, lower)| (lower, upper)));
        let below = Lists::new(cell_count, links.iter().copied());
        Self { rows, above, below, passages, node_widths: node_widths.to_vec(), cell_count }
    }

    pub fn cell_count(&self) -> usize {
        self.cell_count
    }

    pub fn is_lane(&self, cell: usize) -> bool {
        cell >= self.node_widths.len()
    }

    /// How far from its centre a cell keeps others away.
    pub fn reach(&self, cell: usize) -> f32 {
        self.node_widths.get(cell).map_or(LANE_CLEARANCE, |width| width / 2.0 + NODE_CLEARANCE)
    }

    /// How many sweeps over the grid a phase may take: `most` for a small one, down to `least` for a large one.
    pub fn sweeps(&self, least: usize, most: usize) -> usize {
        const CELLS_PER_PHASE: usize = 30_000;
        (CELLS_PER_PHASE / self.cell_count.max(1)).clamp(least, most)
    }
}
