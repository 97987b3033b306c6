//! Checkers of pasted code and of the results of passes. They share no walk and no bookkeeping with the passes.

pub mod allocation;
pub mod code;
#[cfg(test)]
mod properties;
pub mod schedule;
