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
        Phase::Selected | Phase::Ssa => ssa::dependencies(program, block, MemoryModel::of(target, model)),
        Phase::Allocated | Phase::Hardware => hardware::dependencies(program, block, target),
    }
}

// OLD
impl Dependencies {
    pub fn of(program: &Program, block: BlockId, memory: MemoryModel) -> Self {
        let (gpu, stage) = (crate::target::Gpu::typical(memory.generation), crate::target::Stage::COMPUTE);
        let wave = crate::target::WaveSize::Wave64;
        let target = Target { gpu, wave, stage, workgroup_size: None, lds_bytes: 0, continues: false, xnack: false };
        let mut model = Model::default();
        model.pre_ra.pops_rules = memory.pops_rules;
        of(program, block, &target, &model)
    }
}
