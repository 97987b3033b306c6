//! How many registers each instruction needs, as ACO counts them.
//!
//! Inputs and results can share registers, so an instruction's demand is the larger of what is live before it and what
//! is live after it. `usage` adds the exceptions: operands that must be copied, or that outlast the results.

#[cfg(test)]
mod tests;
mod usage;

pub use usage::{Usage, is_killed_late};

use crate::analysis::liveness::{self, Demand, LiveSets};
use crate::ir::{Bank, BlockId, Program, RegClass, Temp};
use crate::target::{Generation, Target};

/// Stays valid while instructions are reordered within their blocks.
#[derive(Clone, Debug)]
pub struct Liveness {
    generation: Generation,
    classes: Vec<RegClass>,
    /// `None` if the sets would hold more than `limits::LIVE_VALUES`.
    sets: Option<LiveSets>,
}

impl Liveness {
    pub fn of(program: &Program, target: &Target) -> Self {
        let classes = classes(program);
        Self { generation: target.generation(), sets: liveness::solve(program, &classes), classes }
    }

    /// False if too much is live across too many blocks to keep track of. Every set is then empty.
    pub fn is_known(&self) -> bool {
        self.sets.is_some()
    }

    /// In rising order, without the block's phi results and what only its phis read.
    pub fn live_in(&self, block: BlockId) -> &[Temp] {
        self.sets.as_ref().map_or(&[], |sets| &sets.live_in[block.index()])
    }

    /// In rising order, with what the live phis of successors read.
    pub fn live_out(&self, block: BlockId) -> &[Temp] {
        self.sets.as_ref().map_or(&[], |sets| &sets.live_out[block.index()])
    }

    pub fn size(&self, temp: Temp) -> Demand {
        Demand::of(self.classes[temp.index()])
    }

    /// One entry per instruction of `block`, in the order that it has in `program` now. Linear in the block's size.
    pub fn block_usage(&self, program: &Program, block: BlockId) -> Vec<Usage> {
        usage::of_block(program, block, self.live_out(block), &self.classes, self.generation)
    }

    /// The `demand` of each entry of `block_usage`.
    pub fn block_demand(&self, program: &Program, block: BlockId) -> Vec<Demand> {
        self.block_usage(program, block).iter().map(|usage| usage.demand).collect()
    }

    /// What is live at the block's top.
    pub fn entry_demand(&self, block: BlockId) -> Demand {
        self.live_in(block).iter().map(|&temp| self.size(temp)).sum()
    }

    /// The highest demand anywhere in the program.
    pub fn peak(&self, program: &Program) -> Demand {
        let of_block =
            |block| self.block_demand(program, block).into_iter().fold(self.entry_demand(block), Demand::max);
        program.block_ids().map(of_block).fold(Demand::default(), Demand::max)
    }
}

/// Each temporary has the class of its definition, or that of its uses if it is never defined.
fn classes(program: &Program) -> Vec<RegClass> {
    let mut classes = vec![RegClass::new(Bank::Vector, 1); program.temp_count()];
    let read = program.instrs().flat_map(|(_, instr)| &instr.operands).filter_map(|operand| operand.place());
    let defined = program.instrs().flat_map(|(_, instr)| &instr.definitions).map(|definition| definition.place);
    for place in read.chain(defined) {
        if let Some(temp) = place.temp {
            classes[temp.index()] = place.class;
        }
    }
    classes
}
