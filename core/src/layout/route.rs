//! Spaces the rows and routes the edges. An edge is upright within a row and bends only in the gaps between rows,
//! where there are no nodes.

use super::grid::Grid;
use super::lists::Lists;
use super::sizes::{MARGIN, MAX_ROW_GAP, MIN_ROW_GAP, NODE_PADDING, node_height, node_width};
use crate::view::{Drawing, Edge, Node, PlacedNode, Point, RoutedEdge};

/// Between the places where edges meet a node.
const PORT_SPACING: f32 = 7.0;
/// The pixels of sideways travel for which a gap grows by one.
const TRAVEL_PER_GAP: f32 = 9.0;

/// The top and the bottom of a row.
type Band = (f32, f32);

pub fn draw(grid: &Grid, centres: &[f32], nodes: Vec<Node>, edges: Vec<Edge>) -> Drawing {
    let bands = bands(grid, centres, &nodes);
    let place = |(cell, node): (usize, Node)| PlacedNode {
        centre: Point { x: centres[cell], y: bands[cell].0.midpoint(bands[cell].1) },
        width: node_width(&node),
        height: node_height(&node),
        node,
    };
    let nodes: Vec<_> = nodes.into_iter().enumerate().map(place).collect();

    // Where an edge meets a node: ports are in the order of the cells that they lead to.
    let port = |cell: usize, side: &Lists, towards: usize| {
        let count = side.of(cell).len() as f32;
        let rank = side.of(cell).filter(|&other| centres[other] < centres[towards]).count() as f32;
        let spacing = PORT_SPACING.min((nodes[cell].width - 2.0 * NODE_PADDING) / count);
        (centres[cell] + (rank - (count - 1.0) / 2.0) * spacing).round()
    };
    let route = |(edge, passage): (Edge, &std::ops::Range<usize>)| {
        let (from, to) = (edge.from as usize, edge.to as usize);
        let mut points = Vec::new();
        let start = port(from, &grid.below, passage.clone().next().unwrap_or(to));
        descend(&mut points, start, (nodes[from].centre.y + nodes[from].height / 2.0, bands[from].1));
        passage.clone().for_each(|cell| descend(&mut points, centres[cell], bands[cell]));
        let last = passage.clone().next_back().unwrap_or(from);
        let end = port(to, &grid.above, last);
        // The last gap holds the one stretch that is this edge's alone.
        let x = points.last().map_or(end, |point: &Point| point.x.midpoint(end));
        let label_at = Point { x, y: bands[last].1.midpoint(bands[to].0) };
        descend(&mut points, end, (bands[to].0, nodes[to].centre.y - nodes[to].height / 2.0));
        RoutedEdge { edge, points, label_at, label_fits: false }
    };
    let edges = edges.into_iter().zip(&grid.passages).map(route).collect();

    let width = (0..grid.cell_count()).map(|cell| centres[cell] + grid.reach(cell)).fold(0.0, f32::max);
    let height = bands.iter().map(|band| band.1).fold(0.0, f32::max);
    Drawing { width: width.ceil() + MARGIN, height: height + MARGIN, nodes, edges }
}

/// The band of every cell.
fn bands(grid: &Grid, centres: &[f32], nodes: &[Node]) -> Vec<Band> {
    let mut bands = vec![(0.0, 0.0); grid.cell_count()];
    let mut top = MARGIN;
    for row in &grid.rows {
        let bottom = top + row.iter().filter_map(|&cell| nodes.get(cell)).map(node_height).fold(0.0, f32::max);
        let mut travel = 0.0_f32;
        for &cell in row {
            bands[cell] = (top, bottom);
            travel = grid.below.of(cell).map(|lower| (centres[lower] - centres[cell]).abs()).fold(travel, f32::max);
        }
        top = bottom + (MIN_ROW_GAP + travel / TRAVEL_PER_GAP).min(MAX_ROW_GAP).round();
    }
    bands
}

/// Adds an upright stretch. A straight run through many rows takes two points.
fn descend(points: &mut Vec<Point>, x: f32, (top, bottom): Band) {
    for y in [top, bottom] {
        match points.as_mut_slice() {
            [.., last] if last.y == y => {}
            [.., before, last] if before.x == x && last.x == x => last.y = y,
            _ => points.push(Point { x, y }),
        }
    }
}
