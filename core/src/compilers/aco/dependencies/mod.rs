//! What keeps the instructions of a block in order, by the rules of the scheduler that would work on it.

mod builder;
mod graph;
mod hardware;
mod ssa;
#[cfg(test)]
mod tests;

pub use self::graph::{Cause, Dependencies};
use super::memory_model::MemoryModel;
use crate::compilers::Model;
use crate::ir::{BlockId, Phase, Program};
use crate::target::Target;

pub fn of(program: &Program, block: BlockId, target: &Target, model: &Model) -> Dependencies {
    match program.phase {
        Phase::Selected | Phase::Ssa => ssa::dependencies(program, block, MemoryModel::of(program, target, model)),
        Phase::Allocated | Phase::Hardware => hardware::dependencies(program, block, target),
    }
}
