//! A provisional order of blocks and nodes, from which LLVM takes each block's inputs and outputs.

use std::collections::VecDeque;

use super::blocks::Blocks;
use super::colours;
use super::sink::Sink;
use crate::compilers::llvm::regions::{Dag, Region, Usage};
use crate::compilers::{Colouring, Grouping};
use crate::sorting::Arrange;

/// A region's blocks under one colouring, ready to be ordered.
pub struct Plan<'a> {
    pub region: &'a Region,
    pub blocks: Blocks,
    /// Of each node, in the layout.
    pub position: Vec<usize>,
    /// By block: the registers that it reads before writing, and those that it writes and leaves live.
    pub inputs: Vec<Vec<usize>>,
    pub outputs: Vec<Vec<usize>>,
    /// By node: the registers that it is the last to read.
    pub last_reads: Vec<Vec<LastRead>>,
}

#[derive(Clone, Copy)]
pub struct LastRead {
    pub register: usize,
    /// The position of the operand that named it before this node.
    pub named_before: Option<usize>,
}

impl<'a> Plan<'a> {
    /// `None` if the blocks form a cycle.
    pub fn new(region: &'a Region, colouring: Colouring, grouping: Grouping, sink: &mut Sink) -> Option<Self> {
        let Region { dag, usage, .. } = region;
        let blocks = Blocks::new(dag, &colours::colour(dag, colouring, grouping, sink))?;
        sink.record(|| blocks.event(dag));
        let layout: Vec<(usize, Vec<usize>)> =
            blocks.top_down.iter().map(|&block| (block, first_in_first_out(dag, &blocks, block))).collect();
        let mut plan = Self {
            region,
            position: vec![0; dag.size()],
            inputs: vec![Vec::new(); blocks.all.len()],
            outputs: vec![Vec::new(); blocks.all.len()],
            last_reads: vec![Vec::new(); dag.size()],
            blocks,
        };
        plan.walk_up(usage, &layout);
        plan.walk_down(usage, &layout);
        Some(plan)
    }

    fn walk_up(&mut self, usage: &Usage, layout: &[(usize, Vec<usize>)]) {
        let mut live: Vec<bool> = usage.tracked.iter().map(|register| register.live_out).collect();
        for (block, nodes) in layout.iter().rev() {
            let written = nodes.iter().flat_map(|&node| &usage.writes[node]).map(|write| write.register);
            let outputs = &mut self.outputs[*block];
            outputs.extend(written.filter(|&register| live[register]));
            outputs.arrange();
            outputs.dedup();
            for &node in nodes.iter().rev() {
                usage.writes[node].iter().for_each(|write| live[write.register] = false);
                for register in usage.reads[node].iter().map(|read| read.register) {
                    if !std::mem::replace(&mut live[register], true) {
                        self.last_reads[node].push(LastRead { register, named_before: None });
                    }
                }
            }
        }
    }

    fn walk_down(&mut self, usage: &Usage, layout: &[(usize, Vec<usize>)]) {
        let mut named_at = vec![None; usage.tracked.len()];
        let mut touched_in = vec![None; usage.tracked.len()];
        let nodes = layout.iter().flat_map(|(block, nodes)| nodes.iter().map(move |&node| (*block, node)));
        for (position, (block, node)) in nodes.enumerate() {
            self.position[node] = position;
            self.last_reads[node].iter_mut().for_each(|read| read.named_before = named_at[read.register]);
            for read in &usage.reads[node] {
                if touched_in[read.register].replace(block) != Some(block) {
                    self.inputs[block].push(read.register);
                }
                if read.named {
                    named_at[read.register] = Some(position);
                }
            }
            usage.writes[node].iter().for_each(|write| touched_in[write.register] = Some(block));
        }
    }
}

fn first_in_first_out(dag: &Dag, blocks: &Blocks, block: usize) -> Vec<usize> {
    let mut ready = ReadyNodes::new(dag, blocks, block);
    std::iter::from_fn(|| ready.take(0)).collect()
}

/// The nodes of one block whose predecessors in it have all been taken.
pub struct ReadyNodes<'a> {
    dag: &'a Dag,
    edges_left: rustc_hash::FxHashMap<usize, usize>,
    pub list: VecDeque<usize>,
}

impl<'a> ReadyNodes<'a> {
    pub fn new(dag: &'a Dag, blocks: &Blocks, block: usize) -> Self {
        let edges_left = blocks.inner_edges(dag, block);
        let list = blocks.all[block].nodes.iter().copied().filter(|node| edges_left[node] == 0).collect();
        Self { dag, edges_left, list }
    }

    pub fn take(&mut self, place: usize) -> Option<usize> {
        let node = self.list.remove(place)?;
        for edge in &self.dag.successors[node] {
            if let Some(left) = self.edges_left.get_mut(&edge.node) {
                *left -= 1;
                if *left == 0 {
                    self.list.push_back(edge.node);
                }
            }
        }
        Some(node)
    }
}
