//! Scheduling regions and their dependence graphs, as LLVM's machine scheduler sees them.
//!
//! An adapter per dialect turns each instruction into `Facts`. Everything after that knows no dialect.

mod aco;
mod aliasing;
mod cycles;
mod dag;
mod facts;
mod live;
mod memory_edges;
mod mir;
mod opcodes;
mod register_edges;
#[cfg(test)]
mod tests;

pub use dag::{Dag, Dependence, DependenceKind, Latency, Node};
pub use live::{Usage, Weight};

use self::facts::{Facts, Part};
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
    let adapter = Adapter::of(program);
    let mut opcodes = opcodes::Table::new(generation);
    let facts = (adapter.facts)(program, &mut opcodes);
    let flow = Flow::of(program);
    let weights = (adapter.weights)(program);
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
                    Dag::build(body, boundary, &handed_on, adapter.may_conflict)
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

struct Adapter {
    /// For each instruction of each block.
    facts: for<'a> fn(&'a Program, &mut opcodes::Table<'a>) -> Vec<Vec<Facts<'a>>>,
    weights: fn(&Program) -> live::Weights,
    may_conflict: facts::MayConflict,
}

impl Adapter {
    fn of(program: &Program) -> Self {
        match program.dialect {
            Dialect::Mir => Self { facts: mir::facts, weights: mir::weights, may_conflict: aliasing::may_conflict },
            _ => Self { facts: aco::facts, weights: aco::weights, may_conflict: aco::may_conflict },
        }
    }
}
