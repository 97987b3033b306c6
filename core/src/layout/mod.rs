//! Lays out a directed acyclic graph in rows, for a pane that is narrow and scrolls downwards.
//!
//! The phases are the usual ones of a layered layout, with two differences. A row has a limited width, so a wide graph
//! grows downwards. And the edges of one kind that leave a node share one *lane* through the rows that they pass, so
//! a value with twenty uses is one line with twenty branches.

mod excerpt;
mod grid;
mod labels;
mod neighbourhood;
mod order;
mod place;
mod route;
mod rows;

pub use excerpt::excerpt;
pub use neighbourhood::Neighbours;

use crate::view::{Diagram, Drawing, NODE_LABEL_SIZE, NODE_NOTE_SIZE, Node, text_width};
use grid::Grid;

const MARGIN: f32 = 14.0;
const NODE_PADDING: f32 = 8.0;
const NODE_HEIGHT: f32 = 26.0;
const NODE_HEIGHT_WITH_NOTE: f32 = 38.0;
/// What each keeps free on either side.
const NODE_CLEARANCE: f32 = 7.0;
const LANE_CLEARANCE: f32 = 2.5;
/// Between rows. The gap grows with the distance that edges travel sideways in it.
const MIN_ROW_GAP: f32 = 35.0;
const MAX_ROW_GAP: f32 = 64.0;

/// The same diagram always gives the same drawing. An edge that closes a cycle or lacks an end is left out.
pub fn layout(diagram: Diagram) -> Drawing {
    let Diagram { nodes, mut edges } = diagram;
    let widths: Vec<f32> = nodes.iter().map(node_width).collect();
    edges.retain(|edge| (edge.from.max(edge.to) as usize) < nodes.len());
    let rows = rows::assign(&widths, &edges);
    edges.retain(|edge| rows[edge.from as usize] < rows[edge.to as usize]);

    let mut grid = Grid::new(&widths, &rows, &edges);
    order::reduce_crossings(&mut grid);
    let centres = place::centres(&grid);
    let mut drawing = route::draw(&grid, &centres, nodes, edges);
    labels::place(&mut drawing);
    drawing
}

fn node_width(node: &Node) -> f32 {
    let text = text_width(&node.label, NODE_LABEL_SIZE).max(text_width(&node.note, NODE_NOTE_SIZE));
    // Even, so that the sides lie on whole pixels.
    ((text / 2.0 + NODE_PADDING).ceil() * 2.0).max(2.0 * NODE_HEIGHT)
}

fn node_height(node: &Node) -> f32 {
    if node.note.is_empty() { NODE_HEIGHT } else { NODE_HEIGHT_WITH_NOTE }
}

/// A list of numbers for each index, in one allocation.
struct Lists {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    /// From pairs of an index below `count` and an item.
    fn new(count: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let mut starts = vec![0; count + 2];
        pairs.clone().for_each(|(index, _)| starts[index as usize + 2] += 1);
        (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        let mut items = vec![0; starts[count + 1] as usize];
        for (index, item) in pairs {
            let next = &mut starts[index as usize + 1];
            items[*next as usize] = item;
            *next += 1;
        }
        Self { starts, items }
    }

    fn of(&self, index: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.items[self.starts[index] as usize..self.starts[index + 1] as usize].iter().map(|&item| item as usize)
    }
}

#[cfg(test)]
mod tests;
