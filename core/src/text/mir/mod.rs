//! LLVM's machine IR: `.mir` files, `-print-before` dumps and bare bodies.

pub mod print;

mod function;
mod instruction;
mod memory;
mod module;
mod objects;
mod sources;
mod syntax;
#[cfg(test)]
mod tests;

pub use function::read;
pub use module::Module;
pub use sources::{Source, is_instruction, sources};
