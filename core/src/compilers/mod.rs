//! The compilers that are modelled: each as a value, and the ways of looking at code that their passes share.

pub mod aco;
mod figures;
pub mod hazards;
pub mod llvm;
mod model;
mod releases;
mod si_blocks;
mod subset;
mod switches;

#[cfg(test)]
pub use model::ByWaves;
pub use model::{Model, ScanLimits, Source};
pub use releases::MODELS;
pub use si_blocks::{Colouring, Grouping, Picking, Variant};
pub(crate) use subset::rule_subset;
