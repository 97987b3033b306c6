//! The sizes of the parts of a drawing, in pixels.

use crate::view::{NODE_LABEL_SIZE, NODE_NOTE_SIZE, Node, text_width};

pub const MARGIN: f32 = 14.0;
pub const NODE_PADDING: f32 = 8.0;
const NODE_HEIGHT: f32 = 26.0;
const NODE_HEIGHT_WITH_NOTE: f32 = 38.0;
/// What each keeps free on either side.
pub const NODE_CLEARANCE: f32 = 7.0;
pub const LANE_CLEARANCE: f32 = 2.5;
/// Between rows. The gap grows with the distance that edges travel sideways in it.
pub const MIN_ROW_GAP: f32 = 35.0;
pub const MAX_ROW_GAP: f32 = 64.0;

pub fn node_width(node: &Node) -> f32 {
    let text = text_width(&node.label, NODE_LABEL_SIZE).max(text_width(&node.note, NODE_NOTE_SIZE));
    // Even, so that the sides lie on whole pixels.
    ((text / 2.0 + NODE_PADDING).ceil() * 2.0).max(2.0 * NODE_HEIGHT)
}

pub fn node_height(node: &Node) -> f32 {
    if node.note.is_empty() { NODE_HEIGHT } else { NODE_HEIGHT_WITH_NOTE }
}
