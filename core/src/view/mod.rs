//! Plain data for the page and the command to draw. It holds words and shapes, and no knowledge of the passes.

mod barriers;
mod check;
mod comparison;
mod diagram;
mod drawing;
mod explanation;
mod fix;
mod groups;
mod immediate;
mod inquiry;
mod listing;
mod origin;
mod overview;
mod panel;
mod pressure;
mod prose;
mod rule;
mod standing;
mod statistics;
mod timeline;
mod tokens;

pub use barriers::*;
pub use check::*;
pub use comparison::*;
pub use diagram::*;
pub use drawing::*;
pub use explanation::*;
pub use fix::*;
pub use groups::*;
pub use immediate::*;
pub use inquiry::*;
pub use listing::*;
pub use origin::*;
pub use overview::*;
pub use panel::*;
pub use pressure::*;
pub use prose::*;
pub use rule::*;
pub use standing::*;
pub use statistics::*;
pub use timeline::*;
pub use tokens::*;

pub use crate::ir::{BlockId, InstrId, Unit};
pub use crate::text::{Diagnostic, Severity};
pub use crate::trace::Outcome;
