//! Text in and out: cleaning a paste, splitting a log, and a reader and printer per dialect.

pub mod aco;
pub mod asm;
pub mod edit;
pub mod infer;
pub mod log;
pub mod mir;
pub mod print;

mod diagnostic;
mod dialect;
mod fault;
mod line;
mod paste;
mod remarks;
mod shader;
mod size;
mod stated;
mod words;

pub use diagnostic::{Diagnostic, Severity, Unjudged};
pub use line::Line;
pub use paste::{Container, Cuts, Paste, line_end};
pub use shader::Shader;
pub use stated::Stated;
