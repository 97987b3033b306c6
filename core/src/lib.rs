//! Runs the instruction schedulers and hazard passes of AMD GPU compilers, and explains each decision.

mod analysis;
mod check;
mod engine;
mod error;
mod explain;
mod ir;
mod layout;
mod limits;
mod pass;
mod passes;
mod rules;
mod switches;
mod target;
#[cfg(test)]
mod testing;
mod text;
mod trace;

#[doc(hidden)]
pub mod saved;
#[doc(hidden)]
pub mod view;

pub use engine::{Document, Options, Session};
#[doc(hidden)]
pub use engine::{JSON_VERSION, Plan, catalogue, settings};
pub use error::Error;
#[doc(hidden)]
pub use limits::BYTES as MAX_BYTES;
pub use pass::Pass;
pub use text::{Diagnostic, Severity};
