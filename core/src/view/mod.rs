//! Plain data for the page and the command to draw. It holds words and shapes, and no knowledge of the passes.

mod diagram;
mod drawing;
mod explanation;
mod panel;
mod prose;
mod tokens;

pub use diagram::*;
pub use drawing::*;
pub use explanation::*;
pub use panel::*;
pub use prose::*;
pub use tokens::*;

pub use crate::ir::{BlockId, InstrId, Unit};
pub use crate::text::{Diagnostic, Severity};
pub use crate::trace::Outcome;
