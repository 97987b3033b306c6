//! The order of the instructions inside one block.
//!
//! A list of tests picks among the ready instructions. It favours scalar loads, and then what leaves fewer VGPRs live.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use super::contest;
use super::layout::{Plan, ReadyNodes};
use super::sink::Sink;
use crate::compilers::llvm::regions::{Latency, Weight};
use crate::effort::Effort;
use crate::trace::si_blocks::NodeTest::{self, *};
use crate::trace::si_blocks::{CROWDED_SGPRS, Event, NodePick, ReadyNode};

const TESTS: &[NodeTest] = &[FewerSgprs, NotWaiting, ScalarFirst, LowerOffset, FewerVgprs, InputOrder];

/// Appends the nodes of `block` to `order`, as far as `effort` lasts.
pub fn fill(plan: &Plan, block: usize, order: &mut Vec<usize>, effort: &Effort, sink: &mut Sink) {
    if let [only] = plan.blocks.all[block].nodes[..] {
        return order.push(only);
    }
    let dag = &plan.region.dag;
    let mut ready = ReadyNodes::new(dag, &plan.blocks, block);
    let mut state = State::new(plan, block);
    while effort.spend(ready.list.len()) {
        let entries: Vec<ReadyNode> = ready.list.iter().map(|&node| state.entry(node)).collect();
        let pick = contest::pick(&entries, TESTS, compare);
        let Some(node) = ready.take(pick.place) else { return };
        state.place(node);
        order.push(node);
        let (colour, distance) = (plan.blocks.all[block].colour, sink.place(&dag.nodes[node]));
        let contest = || pick.contest(&entries, NodeTest::rule);
        sink.record(|| Event::NodePicked(Box::new(NodePick { contest: contest(), colour, distance })));
    }
}

struct State<'a> {
    plan: &'a Plan<'a>,
    live: FxHashSet<usize>,
    usage: Weight,
    /// Where LLVM's pressure tracker believes that it is in the layout.
    cursor: usize,
    /// The successors of scalar loads that nothing has waited for.
    waiting: FxHashSet<usize>,
}

impl<'a> State<'a> {
    fn new(plan: &'a Plan<'a>, block: usize) -> Self {
        let (live, waiting) = Default::default();
        let mut state = Self { plan, live, usage: Weight::default(), cursor: plan.position[0], waiting };
        plan.inputs[block].iter().for_each(|&register| state.make_live(register));
        state
    }

    fn weight(&self, register: usize) -> Weight {
        self.plan.region.usage.tracked[register].weight
    }

    fn make_live(&mut self, register: usize) {
        if self.live.insert(register) {
            self.usage += self.weight(register);
        }
    }

    fn entry(&self, node: usize) -> ReadyNode {
        let region = self.plan.region;
        let mut predicted = self.usage;
        for write in
            region.usage.writes[node].iter().filter(|write| !write.dead && !self.live.contains(&write.register))
        {
            predicted += self.weight(write.register);
        }
        for read in self.plan.last_reads[node].iter().filter(|read| self.live.contains(&read.register)) {
            // LLVM takes any operand between its cursor and the node for a reader that is still to come.
            let seems_needed = region.usage.tracked[read.register].is_virtual && read.named_before >= Some(self.cursor);
            if !seems_needed {
                predicted -= self.weight(read.register);
            }
        }
        let offset = if let Latency::Low(offset) = region.dag.nodes[node].latency { Some(offset) } else { None };
        let (instr, waiting) = (region.dag.nodes[node].instr, self.waiting.contains(&node));
        ReadyNode { instr, number: node, waiting, offset, vgprs: predicted.vgprs, sgprs: predicted.sgprs }
    }

    fn place(&mut self, node: usize) {
        let region = self.plan.region;
        for register in region.usage.reads[node].iter().map(|read| read.register) {
            let was_live = self.live.contains(&register);
            self.make_live(register);
            if self.plan.last_reads[node].iter().any(|read| read.register == register) {
                self.live.remove(&register);
                // LLVM never takes back the weight of a register that it has only just found to be live.
                if was_live {
                    self.usage -= self.weight(register);
                }
            }
        }
        region.usage.writes[node].iter().filter(|write| !write.dead).for_each(|write| self.make_live(write.register));
        self.cursor = self.plan.position[node] + 1;
        if self.waiting.contains(&node) {
            self.waiting.clear();
        }
        if region.dag.nodes[node].is_low() {
            self.waiting.extend(region.dag.successors[node].iter().map(|edge| edge.node));
        }
    }
}

fn compare(test: NodeTest, challenger: &ReadyNode, best: &ReadyNode) -> Ordering {
    match test {
        FewerSgprs if best.sgprs > CROWDED_SGPRS => challenger.sgprs.cmp(&best.sgprs),
        NotWaiting => challenger.waiting.cmp(&best.waiting),
        ScalarFirst => best.offset.is_some().cmp(&challenger.offset.is_some()),
        LowerOffset => challenger.offset.cmp(&best.offset),
        FewerVgprs => challenger.vgprs.cmp(&best.vgprs),
        InputOrder => challenger.number.cmp(&best.number),
        FewerSgprs => Ordering::Equal,
    }
}
