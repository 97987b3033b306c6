//! Lays out a diagram along a time axis: one main line, a column beside it, and bands across both.
//!
//! The axis is not to scale, since a load takes sixty times as long as an addition. Each row has its own time written by it.

use super::sizes::{MARGIN, NODE_PADDING, node_height, node_width};
use crate::view::{
    AXIS_WIDTH, Band, Drawing, EDGE_LABEL_SIZE, Edge, EdgeKind, Excerpt, Moment, PlacedNode, Point, RoutedEdge, Tick,
    TimedDiagram, text_width,
};

/// Below a node of the main line, for the label of its edge.
const MAIN_GAP: f32 = 30.0;
/// How far below the top of a main node the side work that follows it begins.
const SIDE_DROP: f32 = 20.0;
const SIDE_GAP: f32 = 8.0;
/// Between the two columns, where the side work's edges run.
const GUTTER: f32 = 22.0;
const BEND: f32 = 14.0;
const BAND_GAP: f32 = 10.0;
const MIN_BAND: f32 = 30.0;

/// Fills in the drawing, the ticks and the bands.
pub fn timed(TimedDiagram { diagram, moments, end }: TimedDiagram) -> Excerpt {
    let is_main = moments.iter().filter(|it| !matches!(it, Moment::Stall(_))).map(|it| matches!(it, Moment::Main(_)));
    let (mut main_width, mut side_width) = (120.0_f32, 0.0_f32);
    for (node, is_main) in diagram.nodes.iter().zip(is_main) {
        let widest = if is_main { &mut main_width } else { &mut side_width };
        *widest = widest.max(node_width(node));
    }
    let main_x = AXIS_WIDTH + NODE_PADDING + main_width / 2.0;
    let side_left = main_x + main_width / 2.0 + GUTTER;
    let mut width = side_left + side_width;

    let (mut nodes, mut ticks, mut bands) = (Vec::new(), Vec::new(), Vec::new());
    let mut unplaced = diagram.nodes.into_iter();
    // The highest place that is free in each column.
    let (mut main_top, mut side_top) = (MARGIN + SIDE_GAP, MARGIN);
    for moment in moments {
        if let Moment::Stall(stall) = moment {
            let (top, height) =
                ((main_top - SIDE_GAP).max(side_top), MIN_BAND + (stall.cycles as f32).sqrt().min(30.0).round());
            let text = text_width(&stall.label, EDGE_LABEL_SIZE).max(text_width(&stall.note, EDGE_LABEL_SIZE));
            width = width.max(main_x + text + 2.0 * NODE_PADDING);
            bands.push(Band { top, height, stall });
            (main_top, side_top) = (top + height + BAND_GAP, top + height + BAND_GAP);
            continue;
        }
        let Some(node) = unplaced.next() else { break };
        let (width, height) = (node_width(&node), node_height(&node));
        let centre = if let Moment::Main(cycle) = moment {
            let top = main_top;
            (main_top, side_top) = (top + height + MAIN_GAP, top + SIDE_DROP);
            ticks.push(Tick { y: top + height / 2.0, cycle });
            Point { x: main_x, y: top + height / 2.0 }
        } else {
            let top = side_top;
            (main_top, side_top) = (main_top.max(top + height + BEND), top + height + SIDE_GAP);
            Point { x: side_left + width / 2.0, y: top + height / 2.0 }
        };
        nodes.push(PlacedNode { node, centre, width, height });
    }
    ticks.push(Tick { y: main_top, cycle: end });
    let edges = diagram.edges.into_iter().map(|edge| route(edge, &nodes, side_left - GUTTER / 2.0)).collect();
    let drawing = Drawing { width: width.ceil() + MARGIN, height: main_top + MARGIN, nodes, edges };
    Excerpt { drawing, ticks, bands, ..Excerpt::default() }
}

/// The main line is straight. Another edge leads from the side column to it, down the `gutter`.
fn route(edge: Edge, nodes: &[PlacedNode], gutter: f32) -> RoutedEdge {
    let (from, to) = (&nodes[edge.from as usize], &nodes[edge.to as usize]);
    let (top, bottom) = (from.centre.y + from.height / 2.0, to.centre.y - to.height / 2.0);
    let at = |x, y| Point { x, y };
    let points = if edge.kind == EdgeKind::Path {
        vec![at(from.centre.x, top), at(to.centre.x, bottom)]
    } else {
        let start = at(from.centre.x - from.width / 2.0 + NODE_PADDING, top);
        let end = at(to.centre.x + to.width / 2.0 - NODE_PADDING, bottom);
        let is_near = bottom - top <= 2.0 * BEND;
        if is_near { vec![start, end] } else { vec![start, at(gutter, top + BEND), at(gutter, bottom - BEND), end] }
    };
    let label_at = at(from.centre.x - text_width(&edge.label, EDGE_LABEL_SIZE) / 2.0 - NODE_PADDING, top + 12.0);
    RoutedEdge { label_fits: !edge.label.is_empty(), edge, points, label_at }
}
