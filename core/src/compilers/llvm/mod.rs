//! How LLVM looks at a program.

pub mod hazards;
pub mod regions;
