//! AMDGPU assembly, from compilers, disassemblers and people.
//!
//! A `Listing` sorts the lines and splits them into functions, which needs no target. A `Function` is read into a
//! program once the generation and wave size are settled, since what a mnemonic means depends on both.

pub mod print;

mod allowance;
mod alu;
mod banks;
mod blocks;
mod body;
mod cdna_clues;
mod clues;
mod definitions;
mod directive;
mod doubts;
mod expression;
mod function;
mod glance;
mod image;
mod immediate;
mod instruction;
mod jumps;
mod listing;
mod memory;
mod mnemonic;
mod modifiers;
mod piece;
mod processor;
mod relocation;
mod size;
mod source;
mod statement;
#[cfg(test)]
mod tests;
mod written;

pub use allowance::Allowance;
pub use clues::{Clues, stage};
pub use function::Function;
pub use glance::admit_at_a_glance;
pub use listing::Listing;
pub use mnemonic::is_mnemonic;
pub use piece::whole_register;
pub use source::Source;
pub use statement::instruction_in;
