//! Scheduling regions and their dependence graphs, as LLVM's machine scheduler sees them.
//!
//! An adapter per dialect turns each instruction into `Facts`, and everything after that knows no dialect. Each block is
//! cut at the instructions that nothing may cross. Walking each piece backwards gives its edges and its live registers.

mod aco;
mod aliasing;
mod cycles;
mod dag;
mod dependence;
mod facts;
mod live;
mod memory_edges;
mod mir;
mod opcodes;
mod register_edges;
#[cfg(test)]
mod tests;

pub use dag::{Dag, Latency, Node};
pub use dependence::{Dependence, DependenceKind};
pub use live::{Usage, Weight};

use self::facts::{Facts, MayConflict, Part};
use crate::effort::Effort;
use crate::ir::{BlockId, Dialect, Flow, Program, RegRange};
use crate::limits;
use crate::target::Generation;

/// Two or more instructions between boundaries, which may be reordered freely as far as their graph allows.
#[derive(Debug, Default)]
pub struct Region {
    pub block: BlockId,
    /// The position of node 0 in its basic block.
    pub start: usize,
    pub dag: Dag,
    pub usage: Usage,
}

/// The regions of the whole program, in listing order. `None` if liveness takes more than `limits::LIVE_VALUES` steps.
pub fn regions(program: &Program, generation: Generation) -> Option<Vec<Region>> {
    regions_within(&Effort::of(limits::LIVE_VALUES), usize::MAX, program, generation)
}

/// As `regions`, but one that is too large to be scheduled has no edges.
pub fn regions_to_schedule(program: &Program, generation: Generation) -> Option<Vec<Region>> {
    regions_within(&Effort::of(limits::LIVE_VALUES), limits::REGION_INSTRUCTIONS, program, generation)
}

fn regions_within(
    effort: &Effort,
    most_nodes: usize,
    program: &Program,
    generation: Generation,
) -> Option<Vec<Region>> {
    let (facts, weights, may_conflict) = adapt(program, generation);
    let flow = Flow::of(program);
    let mut regions = Vec::new();
    let live_outs = live::live_outs(program, &flow, &facts, effort)?;
    for ((block, facts), live_out) in program.block_ids().zip(&facts).zip(live_outs) {
        let handed_on = handed_on(program, &flow, block, effort)?;
        let mut live = live::Live::new(live_out, &handed_on, &weights);
        let first_of_block = regions.len();
        let mut end = facts.len();
        for run in facts.split_inclusive(|facts| facts.part.is_boundary()).rev() {
            end -= run.len();
            let boundary = run.last().filter(|last| last.part.is_boundary());
            let body = &run[..run.len() - usize::from(boundary.is_some())];
            let nodes: Vec<&Facts> = body.iter().filter(|facts| facts.part == Part::Node).collect();
            let usage = live.cross(&nodes, boundary);
            if nodes.len() > 1 {
                effort.spend(handed_on.len()).then_some(())?;
                let start = end + body.iter().take_while(|facts| facts.part == Part::Debug).count();
                let dag = if nodes.len() > most_nodes {
                    Dag::unconnected(body)
                } else {
                    Dag::build(body, boundary, &handed_on, may_conflict)
                };
                regions.push(Region { block, start, dag, usage });
            }
        }
        regions[first_of_block..].reverse();
    }
    Some(regions)
}

/// The physical registers that the block's successors expect to be set.
fn handed_on(program: &Program, flow: &Flow, block: BlockId, effort: &Effort) -> Option<Vec<RegRange>> {
    let Some(function) = &program.machine else { return Some(Vec::new()) };
    let expected = flow.linear_succs(block).iter().flat_map(|next| &function.blocks[next.index()].live_ins);
    expected.map(|&range| effort.spend(range.count.into()).then_some(range)).collect()
}

/// The facts of each instruction of each block, what registers weigh, and the test for accesses that may overlap.
fn adapt(program: &Program, generation: Generation) -> (Vec<Vec<Facts<'_>>>, live::Weights, MayConflict) {
    let (mut opcodes, blocks) =
        (opcodes::Table::new(generation), program.block_ids().map(|block| program.instrs_of(block)));
    if program.dialect == Dialect::Mir {
        let facts = blocks.map(|instrs| instrs.map(|(id, instr)| mir::facts(id, instr, &mut opcodes)).collect());
        return (facts.collect(), mir::weights(program), aliasing::may_conflict);
    }
    let is_read = aco::temps_read(program);
    let facts = blocks.map(|instrs| instrs.map(|(id, instr)| aco::facts(id, instr, &is_read, &mut opcodes)).collect());
    (facts.collect(), aco::weights(program), aco::may_conflict)
}
