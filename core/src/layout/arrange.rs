//! The phases of the layout, one after another.

use super::grid::Grid;
use super::{labels, order, place, route, rows, sizes};
use crate::view::{Diagram, Drawing};

/// The same diagram always gives the same drawing. An edge that closes a cycle or lacks an end is left out.
pub fn layout(diagram: Diagram) -> Drawing {
    let Diagram { nodes, mut edges } = diagram;
    let widths: Vec<f32> = nodes.iter().map(sizes::node_width).collect();
    edges.retain(|edge| (edge.from.max(edge.to) as usize) < nodes.len());
    let rows = rows::assign(&widths, &edges);
    edges.retain(|edge| rows[edge.from as usize] < rows[edge.to as usize]);
    in_rows(Diagram { nodes, edges }, &widths, &rows)
}

/// Every edge must lead to a lower row.
pub fn in_rows(Diagram { nodes, edges }: Diagram, widths: &[f32], rows: &[usize]) -> Drawing {
    let mut grid = Grid::new(widths, rows, &edges);
    order::reduce_crossings(&mut grid);
    let centres = place::centres(&grid);
    let mut drawing = route::draw(&grid, &centres, nodes, edges);
    labels::place(&mut drawing);
    drawing
}
