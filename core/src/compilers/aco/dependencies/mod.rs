//! What keeps the instructions of a block in order, by the rules of the scheduler that would work on it.

mod builder;
mod graph;
mod hardware;
mod ssa;
#[cfg(test)]
mod tests;

pub use self::graph::{Cause, Dependencies};
use super::memory_model::MemoryModel;
use crate::ir::{BlockId, Phase, Program};

impl Dependencies {
    pub fn of(program: &Program, block: BlockId, model: MemoryModel) -> Self {
        match program.phase {
            Phase::Selected | Phase::Ssa => ssa::dependencies(program, block, model),
            Phase::Allocated | Phase::Hardware => hardware::dependencies(program, block, model.generation),
        }
    }
}
