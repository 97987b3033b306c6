//! The text that Mesa's ACO prints, at every stage.

pub mod print;

mod dump;
mod header;
mod instruction;
mod value;

pub use dump::read;
pub use header::{heading, stage};
