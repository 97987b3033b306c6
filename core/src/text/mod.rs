//! Text in and out: cleaning a paste, splitting a log, and a reader and printer per dialect.

pub mod aco;
pub mod print;

mod diagnostic;
mod line;
mod words;

pub use diagnostic::{Diagnostic, Severity};
pub use line::Line;
