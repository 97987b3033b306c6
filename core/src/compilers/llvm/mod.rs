//! How LLVM looks at a program.

pub mod regions;
