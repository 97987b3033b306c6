//! The `hazards` pass: finds instructions that the hardware gets wrong when they are close, and parts them.
//!
//! The rows of `rules::hazards` say what is dangerous. A compiler's walker, so far only `aco`, looks for those that the
//! model lists, in that compiler's own way. `strip` takes the result out of a finished listing again.

mod aco;
mod strip;
#[cfg(test)]
mod tests;

pub use aco::run;
pub use strip::strip;
