//! AMDGPU assembly, from compilers, disassemblers and people.
//!
//! A `Listing` sorts the lines and splits them into functions, which needs no target. A `Function` is read into a
//! program once the generation and wave size are settled, since what a mnemonic means depends on both.

pub mod fold;
pub mod print;

mod aliases;
mod allowance;
mod alu;
mod arithmetic;
mod author;
mod banks;
mod blocks;
mod body;
mod borrowed;
mod cdna_clues;
mod clues;
mod constant;
mod cutting;
mod debug_lines;
mod definitions;
mod directive;
mod doubts;
mod encoded;
mod expression;
mod files;
mod fixed_symbols;
mod function;
mod glance;
mod image;
mod immediate;
mod instruction;
mod jumps;
mod listing;
mod macros;
mod memory;
mod metadata;
mod mnemonic;
mod modifiers;
mod piece;
mod predefined;
mod processor;
mod register;
mod relocation;
mod sections;
mod size;
mod sorter;
mod source;
mod statement;
mod tables;
#[cfg(test)]
mod tests;
mod trail;
mod written;

pub use allowance::Allowance;
pub use author::LlvmSign;
pub use clues::{Clues, stage};
pub use encoded::{Disassembly, Run, needs_wave64_flag};
pub use files::{Files, is_appended};
pub use function::Function;
pub use glance::{admit_at_a_glance, admit_growth};
pub use immediate::{lone_bits, lone_fields, lone_value};
pub use listing::Listing;
pub use mnemonic::is_mnemonic;
pub use register::whole_register;
pub use source::Source;
pub use statement::instruction_in;
