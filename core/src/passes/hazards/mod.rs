//! The `hazards` pass: finds instructions that the hardware gets wrong when they are close, and parts them.
//!
//! The rows of `rules::hazards` say what is dangerous. A compiler's walker, `aco` or `llvm`, looks for those that the
//! compiler knows, in its own way. Each has its own events. `strip` takes the result out of a finished listing again.

mod aco;
pub mod llvm;
mod strip;
#[cfg(test)]
mod tests;

pub use aco::run;
pub use strip::strip;
