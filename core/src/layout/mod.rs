//! Lays out a directed acyclic graph in rows, for a pane that is narrow and scrolls downwards.
//!
//! Each node gets a row, each row an order with few crossings, and each node a place in it; then the edges are routed.
//! Two things differ from the usual layered layout. A row has a limited width, so a wide graph grows downwards. And
//! the edges of one kind that leave a node share one *lane* through the rows that they pass, so a value with twenty uses
//! is one line with twenty branches.

mod arrange;
mod excerpt;
mod grid;
mod in_order;
mod labels;
mod lists;
mod neighbourhood;
mod order;
mod place;
mod route;
mod rows;
mod sizes;
mod timed;

pub use arrange::layout;
pub use excerpt::excerpt;
pub use in_order::in_order;
pub use neighbourhood::Neighbours;
pub use timed::timed;

#[cfg(test)]
mod tests;
