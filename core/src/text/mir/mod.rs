//! LLVM's machine IR: `.mir` files, `-print-before` dumps and bare bodies.

pub mod print;

mod function;
mod instruction;
mod memory;
mod objects;
mod sources;
mod syntax;
#[cfg(test)]
mod tests;

pub use function::read;
pub use sources::{Source, is_instruction, sources, target_cpu, wave_size};
