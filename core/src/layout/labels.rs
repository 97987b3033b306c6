//! Decides which edge labels there is room for.

use rustc_hash::FxHashMap;

use crate::view::{Drawing, EDGE_LABEL_SIZE, EdgeKind, text_width};

const CLEARANCE: f32 = 3.0;

/// Keeps each label inside the drawing. Where two would overlap, the rarer kind of edge keeps its own.
pub fn place(drawing: &mut Drawing) {
    use EdgeKind::*;
    const BY_PRIORITY: [EdgeKind; 7] = [Reason, Wait, Barrier, Order, Exec, Reuse, Data];
    // The labels of one gap between rows are all at the same height.
    let mut taken: FxHashMap<u32, Vec<(f32, f32)>> = FxHashMap::default();
    for kind in BY_PRIORITY {
        for routed in drawing.edges.iter_mut().filter(|routed| routed.edge.kind == kind) {
            let reach = text_width(&routed.edge.label, EDGE_LABEL_SIZE) / 2.0 + CLEARANCE;
            drawing.width = drawing.width.max(2.0 * reach);
            let x = routed.label_at.x.min(drawing.width - reach).max(reach);
            let gap = taken.entry(routed.label_at.y.to_bits()).or_default();
            routed.label_at.x = x;
            routed.label_fits = !routed.edge.label.is_empty()
                && gap.iter().all(|(other, its_reach)| (other - x).abs() >= reach + its_reach);
            if routed.label_fits {
                gap.push((x, reach));
            }
        }
    }
}
