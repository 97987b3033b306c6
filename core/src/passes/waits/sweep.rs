//! The order in which blocks are walked, and the state that each starts from.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::join::{Edge, Gain, Join};
use super::state::State;
use crate::compilers::parts::waits::Waits;
use crate::effort::Effort;
use crate::ir::{BlockId, Flow, Program};
use crate::limits;
use crate::trace::waits::Unfinished;

/// Effort is counted in pending registers, each carried over one edge or past one instruction.
const EFFORT_PER_INSTRUCTION: usize = 1000;

pub fn effort_for(program: &Program) -> Effort {
    Effort::for_program(program.instr_count(), EFFORT_PER_INSTRUCTION)
}

pub struct Visit {
    pub block: BlockId,
    /// How often the block has been walked, counting this time.
    pub walk: u32,
    pub state: State,
    /// One thing that is unfinished now, and was not on the walk before.
    pub gained: Option<Unfinished>,
}

/// When a block is due. Taking turns in this order is the same as sweeping each loop until it settles, inner loops
/// first, but skips the blocks whose predecessors have not changed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    /// The block itself, or the end of its loop if a back edge leads to it.
    place: BlockId,
    goes_back: bool,
    block: Reverse<BlockId>,
}

impl Turn {
    fn onward(block: BlockId) -> Self {
        Self { place: block, goes_back: false, block: Reverse(block) }
    }
}

#[derive(Clone, Default)]
struct Progress {
    successors: Vec<BlockId>,
    last_pred: BlockId,
    length: usize,
    walks: u32,
    entry: State,
    exit: Option<State>,
}

pub struct Sweep {
    pub flow: Flow,
    pub rules: Waits,
    /// By block, over which edges its registers come where lanes are tracked.
    register_edges: Vec<Edge>,
    blocks: Vec<Progress>,
    due: BTreeSet<Turn>,
    /// How many records all the kept states have together. `limits::FLOW_FACTS` bounds this.
    held: usize,
}

impl Sweep {
    pub fn new(program: &Program, rules: Waits) -> Self {
        let flow = Flow::of(program);
        let mut blocks = vec![Progress::default(); program.blocks.len()];
        for block in program.block_ids() {
            blocks[block.index()].length = program[block].instrs.len();
            for &pred in flow.linear_preds(block).iter().chain(flow.logical_preds(block)) {
                blocks[pred.index()].successors.push(block);
                blocks[block.index()].last_pred = blocks[block.index()].last_pred.max(pred);
            }
        }
        let register_edges = program.blocks.iter().map(Edge::of_registers).collect();
        Self { flow, rules, register_edges, blocks, due: program.block_ids().map(Turn::onward).collect(), held: 0 }
    }

    /// Each visit must be followed by `leave`. The visits end early if `effort` runs out.
    pub fn next_visit(&mut self, effort: &Effort) -> Option<Visit> {
        loop {
            let Reverse(block) = self.due.pop_first()?.block;
            let mut entry = std::mem::take(&mut self.blocks[block.index()].entry);
            self.held -= entry.records().len();
            let registers_come_by = self.register_edges[block.index()];
            let mut join =
                Join { state: &mut entry, rules: self.rules, into: block, registers_come_by, gain: Gain::default() };
            for (edge, preds) in
                [(Edge::Linear, self.flow.linear_preds(block)), (Edge::Logical, self.flow.logical_preds(block))]
            {
                for (pred, exit) in preds.iter().filter_map(|&pred| Some((pred, self.exit(pred)?))) {
                    effort.spend(1 + exit.records().len()).then_some(())?;
                    join.add(exit, edge, pred);
                }
            }
            let gain = join.gain;
            let progress = &mut self.blocks[block.index()];
            let records = entry.records().len();
            progress.entry = entry;
            self.held += records;
            if self.held > limits::FLOW_FACTS {
                effort.exhaust();
            }
            if progress.walks == 0 || gain.any {
                effort.spend((1 + records) * (1 + progress.length) + progress.successors.len()).then_some(())?;
                progress.walks += 1;
                return Some(Visit { block, walk: progress.walks, state: progress.entry.clone(), gained: gain.first });
            }
        }
    }

    pub fn leave(&mut self, block: BlockId, exit: State) {
        self.held += exit.records().len();
        self.held -= self.blocks[block.index()].exit.replace(exit).map_or(0, |old| old.records().len());
        for &next in &self.blocks[block.index()].successors {
            let again = Turn { place: self.blocks[next.index()].last_pred, goes_back: true, block: Reverse(next) };
            self.due.insert(if next > block { Turn::onward(next) } else { again });
        }
    }

    /// The state at the end of the block's latest walk.
    pub fn exit(&self, block: BlockId) -> Option<&State> {
        self.blocks[block.index()].exit.as_ref()
    }
}
