//! The order of the blocks.
//!
//! A block is ready once all its predecessors are placed, and a list of tests picks among the ready ones. The tests aim
//! to start loads early and use them late, or to keep few registers live. Only virtual VGPRs count here.

use std::cmp::Ordering;

use super::contest;
use super::layout::Plan;
use super::sink::Sink;
use crate::compilers::Picking;
use crate::trace::si_blocks::BlockTest::{self, *};
use crate::trace::si_blocks::{BlockPick, CROWDED_VGPRS, Event, ReadyBlock};

const LATENCY_FIRST: &[BlockTest] =
    &[Freshness, LoadFirst, LoadHeight, NoGrowth, HasSuccessors, Height, LeastGrowth, FirstReady];
const REGISTERS_FIRST: &[BlockTest] =
    &[NoGrowth, HasSuccessors, Height, LeastGrowth, Freshness, LoadFirst, LoadHeight, FirstReady];
const REGISTERS_ONLY: &[BlockTest] = &[NoGrowth, HasSuccessors, Height, LeastGrowth, FirstReady];

pub struct BlockOrder<'a> {
    plan: &'a Plan<'a>,
    picking: Picking,
    ready: Vec<usize>,
    predecessors_left: Vec<usize>,
    step: usize,
    /// By block: the step that placed the newest load whose result it reads.
    stamps: Vec<usize>,
    /// The highest stamp of a placed block. Loads up to that step have been waited for.
    waited: usize,
    /// By register.
    vgprs: Vec<i64>,
    live: Vec<bool>,
    readers: Vec<usize>,
    /// By block: the registers that gain a reader when it is placed.
    new_readers: Vec<Vec<usize>>,
    usage: i64,
    /// Sampled before each block, so never inside one or after the last.
    pub peak: i64,
}

impl<'a> BlockOrder<'a> {
    pub fn new(plan: &'a Plan<'a>, picking: Picking) -> Self {
        let (blocks, tracked) = (&plan.blocks.all, &plan.region.usage.tracked);
        let vgprs: Vec<i64> =
            tracked.iter().map(|register| register.weight.vgprs * i64::from(register.is_virtual)).collect();
        let live: Vec<bool> = tracked.iter().map(|register| register.live_in).collect();
        let (readers, new_readers) = count_readers(plan);
        Self {
            plan,
            picking,
            ready: (0..blocks.len()).filter(|&block| blocks[block].predecessors.is_empty()).collect(),
            predecessors_left: blocks.iter().map(|block| block.predecessors.len()).collect(),
            step: 0,
            stamps: vec![0; blocks.len()],
            waited: 0,
            usage: vgprs.iter().zip(&live).filter(|(_, live)| **live).map(|(vgprs, _)| vgprs).sum(),
            vgprs,
            live,
            readers,
            new_readers,
            peak: 0,
        }
    }

    pub fn ready_count(&self) -> usize {
        self.ready.len()
    }

    /// A block of one instruction is put in place here. A larger one is left for `node_order`.
    pub fn pick(&mut self, sink: &mut Sink) -> Option<usize> {
        if self.ready.is_empty() {
            return None;
        }
        self.peak = self.peak.max(self.usage);
        let crowded = self.picking == Picking::Latency && self.usage > CROWDED_VGPRS;
        let tests = match self.picking {
            Picking::Latency if !crowded => LATENCY_FIRST,
            Picking::Latency | Picking::Registers => REGISTERS_FIRST,
            Picking::RegistersOnly => REGISTERS_ONLY,
        };
        let entries: Vec<ReadyBlock> = self.ready.iter().map(|&block| self.entry(block)).collect();
        let pick = contest::pick(&entries, tests, compare);
        let block = self.ready.remove(pick.place);
        let nodes = &self.plan.blocks.all[block].nodes;
        if let [only] = nodes[..] {
            sink.place(&self.plan.region.dag.nodes[only]);
        }
        sink.record(|| {
            let contest = pick.contest(&entries, BlockTest::rule);
            Event::BlockPicked(Box::new(BlockPick { contest, size: nodes.len(), live_vgprs: self.usage, crowded }))
        });
        self.account(block);
        self.release(block);
        Some(block)
    }

    fn entry(&self, index: usize) -> ReadyBlock {
        let block = &self.plan.blocks.all[index];
        let made: i64 = self.plan.outputs[index].iter().map(|&register| self.vgprs[register]).sum();
        let freed = self.plan.inputs[index].iter().filter(|&&register| self.readers[register] <= 1);
        ReadyBlock {
            colour: block.colour,
            lead: self.plan.region.dag.nodes[block.first_load.unwrap_or(block.nodes[0])].instr,
            has_load: block.first_load.is_some(),
            freshness: self.stamps[index].saturating_sub(self.waited),
            height: block.height,
            growth: made - freed.map(|&register| self.vgprs[register]).sum::<i64>(),
        }
    }

    fn account(&mut self, block: usize) {
        for &register in &self.plan.inputs[block] {
            self.readers[register] = self.readers[register].saturating_sub(1);
            if self.readers[register] == 0 && std::mem::take(&mut self.live[register]) {
                self.usage -= self.vgprs[register];
            }
        }
        for &register in &self.plan.outputs[block] {
            if !std::mem::replace(&mut self.live[register], true) {
                self.usage += self.vgprs[register];
            }
        }
        self.new_readers[block].iter().for_each(|&register| self.readers[register] += 1);
    }

    fn release(&mut self, index: usize) {
        let block = &self.plan.blocks.all[index];
        for &(next, reads_result) in &block.successors {
            self.predecessors_left[next] -= 1;
            if self.predecessors_left[next] == 0 {
                self.ready.push(next);
            }
            if reads_result && block.first_load.is_some() {
                self.stamps[next] = self.step;
            }
        }
        self.waited = self.waited.max(self.stamps[index]);
        self.step += 1;
    }
}

/// The readers that each register has from the start, and those that each block brings.
fn count_readers(plan: &Plan) -> (Vec<usize>, Vec<Vec<usize>>) {
    let (blocks, tracked) = (&plan.blocks, &plan.region.usage.tracked);
    let mut writers = vec![Vec::new(); tracked.len()];
    for &block in &blocks.top_down {
        plan.outputs[block].iter().for_each(|&register| writers[register].push(block));
    }
    let mut readers = vec![0; tracked.len()];
    let mut new_readers = vec![Vec::new(); blocks.all.len()];
    let mut precedes = vec![None; blocks.all.len()];
    for (index, block) in blocks.all.iter().enumerate() {
        block.predecessors.iter().for_each(|&earlier| precedes[earlier] = Some(index));
        for &register in &plan.inputs[index] {
            match writers[register].iter().rfind(|&&writer| precedes[writer] == Some(index)) {
                Some(&writer) => new_readers[writer].push(register),
                None => readers[register] += 1,
            }
        }
    }
    // LLVM keeps a register alive past the region only if some block writes it.
    for (register, writers) in writers.iter().enumerate().filter(|&(register, _)| tracked[register].live_past_boundary)
    {
        writers.last().into_iter().for_each(|&writer| new_readers[writer].push(register));
    }
    (readers, new_readers)
}

fn compare(test: BlockTest, ours: &ReadyBlock, theirs: &ReadyBlock) -> Ordering {
    match test {
        Freshness => ours.freshness.cmp(&theirs.freshness),
        LoadFirst => theirs.has_load.cmp(&ours.has_load),
        LoadHeight if ours.has_load => theirs.height.cmp(&ours.height),
        NoGrowth => (ours.growth > 0).cmp(&(theirs.growth > 0)),
        HasSuccessors => (theirs.height > 0).cmp(&(ours.height > 0)),
        Height => theirs.height.cmp(&ours.height),
        LeastGrowth => ours.growth.cmp(&theirs.growth),
        LoadHeight | FirstReady => Ordering::Equal,
    }
}
