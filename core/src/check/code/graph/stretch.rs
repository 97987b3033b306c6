//! The nodes and edges of the graph.

use std::ops::Range;

#[derive(Clone, Default)]
pub(in crate::check::code) struct Stretch {
    /// Into `Graph::order`.
    pub positions: Range<usize>,
    pub exits: Vec<Exit>,
    /// Whether it ends a `loop-latch` block, which runs on into its loop's header and not into what is listed next.
    pub ends_latch: bool,
    pub starts_loop: bool,
    /// Of the stretches from which the wave can come, the one that is listed first.
    pub first_way_in: Option<usize>,
    /// The one that is listed last.
    pub last_way_in: usize,
    /// The index of its block.
    pub block: usize,
}

#[derive(Clone, Copy)]
pub(in crate::check::code) struct Exit {
    pub to: usize,
    pub for_wave: bool,
    pub for_lane: bool,
}
