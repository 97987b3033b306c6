//! Lays out a directed acyclic graph in rows, for a pane that is narrow and scrolls downwards.
//!
//! Each node gets a row, each row an order with few crossings, and each node a place in it; then the edges are routed.
//! Two things differ from the usual layered layout. A row has a limited width, so a wide graph grows downwards. And
//! the edges of one kind that leave a node share one *lane* through the rows that they pass, so a value with twenty uses
//! is one line with twenty branches.

mod excerpt;
mod grid;
mod labels;
mod lists;
mod neighbourhood;
mod order;
mod place;
mod route;
mod rows;
mod sizes;

pub use excerpt::excerpt;
pub use neighbourhood::Neighbours;

use crate::view::{Diagram, Drawing};
use grid::Grid;

/// The same diagram always gives the same drawing. An edge that closes a cycle or lacks an end is left out.
pub fn layout(diagram: Diagram) -> Drawing {
    let Diagram { nodes, mut edges } = diagram;
    let widths: Vec<f32> = nodes.iter().map(sizes::node_width).collect();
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

#[cfg(test)]
mod tests;
