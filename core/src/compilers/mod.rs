//! The compilers that are modelled: each as a value, and the ways of looking at code that their passes share.

pub mod aco;
mod hazards;
pub mod llvm;
mod model;
mod releases;
mod switches;

pub use model::{Colouring, Grouping, Latencies, Model, Picking, Variant};
pub use releases::MODELS;
