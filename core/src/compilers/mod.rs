//! The compilers that are modelled: each as a value, and the ways of looking at code that their passes share.

pub mod aco;
mod figures;
pub mod llvm;
mod model;
pub mod parts;
mod releases;
mod si_blocks;
mod subset;
mod switches;

pub use model::Model;
pub use releases::{LLVM, MODELS};
pub use si_blocks::{Colouring, Grouping, Picking, Variant};
pub(crate) use subset::rule_subset;
