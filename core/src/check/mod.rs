//! Checkers of pasted code and of the results of passes. They share no walk and no bookkeeping with the passes.

pub mod allocation;
pub mod code;
pub mod lanes;
pub mod meaning;
pub mod pairs;
#[cfg(test)]
mod properties;
pub mod rounding;
pub mod schedule;
