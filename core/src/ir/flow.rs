//! Control flow between blocks.

use rustc_hash::FxHashMap;

use super::{BlockId, BlockKind, Format, Op, Program};

/// The edges between the blocks that a program has, in the order of its lists.
#[derive(Clone, Debug)]
pub struct Flow {
    by_number: FxHashMap<u32, BlockId>,
    logical_preds: Vec<Vec<BlockId>>,
    linear_preds: Vec<Vec<BlockId>>,
    linear_succs: Vec<Vec<BlockId>>,
}

impl Flow {
    pub fn of(program: &Program) -> Self {
        let by_number: FxHashMap<_, _> = program.block_ids().map(|id| (program[id].number, id)).collect();
        let present = |numbers: &[u32]| numbers.iter().filter_map(|number| by_number.get(number).copied()).collect();
        let logical_preds = program.blocks.iter().map(|block| present(&block.logical_preds)).collect();
        let linear_preds: Vec<Vec<_>> = program.blocks.iter().map(|block| present(&block.linear_preds)).collect();
        let mut linear_succs = vec![Vec::new(); program.blocks.len()];
        for (block, preds) in program.block_ids().zip(&linear_preds) {
            for pred in preds {
                linear_succs[pred.index()].push(block);
            }
        }
        Self { by_number, logical_preds, linear_preds, linear_succs }
    }

    pub fn block_numbered(&self, number: u32) -> Option<BlockId> {
        self.by_number.get(&number).copied()
    }

    /// Where a single lane can come from.
    pub fn logical_preds(&self, block: BlockId) -> &[BlockId] {
        &self.logical_preds[block.index()]
    }

    /// Where the wave can come from.
    pub fn linear_preds(&self, block: BlockId) -> &[BlockId] {
        &self.linear_preds[block.index()]
    }

    pub fn linear_succs(&self, block: BlockId) -> &[BlockId] {
        &self.linear_succs[block.index()]
    }
}

impl Program {
    /// Adds an edge that is both linear and logical. The target of a backward edge becomes a loop header.
    pub fn add_edge(&mut self, from: BlockId, to: BlockId) {
        let number = self[from].number;
        let block = &mut self.blocks[to.index()];
        if block.linear_preds.last() != Some(&number) {
            block.linear_preds.push(number);
            block.logical_preds.push(number);
        }
        if to <= from {
            block.kind |= BlockKind::LOOP_HEADER;
        }
    }

    /// For text that does not list predecessors: adds the edges that the branches imply into each block that `lacks` them.
    pub fn infer_edges(&mut self, lacks: impl Fn(BlockId) -> bool) {
        let flow = Flow::of(self);
        for from in self.block_ids() {
            let jumps = self.instrs_of(from).flat_map(|(_, instr)| instr.branch_targets());
            let mut targets: Vec<BlockId> = jumps.filter_map(|number| flow.block_numbered(number)).collect();
            if self.falls_through(from) && from.index() + 1 < self.blocks.len() {
                targets.push(BlockId(from.0 + 1));
            }
            for to in targets.into_iter().filter(|&to| lacks(to)) {
                self.add_edge(from, to);
            }
        }
    }

    fn falls_through(&self, block: BlockId) -> bool {
        self.instrs_of(block).next_back().is_none_or(|(_, last)| {
            let names_both_ways = last.format() == Format::PseudoBranch && last.branch_targets().count() > 1;
            !(names_both_ways
                || last.ends_program()
                || last.is_computed_jump()
                || last.calls_inside()
                || matches!(last.op(), Op::S_BRANCH | Op::P_BRANCH))
        })
    }
}
