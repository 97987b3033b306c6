//! What must follow what in every allowed order of a block, and by how many cycles.

use std::ops::Range;

use super::cost::Cost;
use crate::compilers::aco::cycles::{Limit, Setting, memory};
use crate::compilers::aco::finishing::is_added_later;
use crate::compilers::aco::mobility::{self, Kind};
use crate::ir::{BlockId, Class, Counter, Instr, InstrId, Op, Program, Reg};
use crate::target::{Generation, Target};

#[derive(Default)]
pub struct Chains {
    /// In the block's order, without waits, mitigations, hints and source-line markers.
    pub nodes: Vec<Node>,
    links: Vec<Link>,
}

pub struct Node {
    pub instr: InstrId,
    pub(super) cost: Cost,
    /// Nothing crosses it.
    pub(super) is_fence: bool,
    /// It is a fence or a memory instruction.
    pub(super) is_in_order: bool,
    links: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// The earlier node.
    pub from: usize,
    /// From its start to the start of the later one.
    pub cycles: i64,
    pub tie: Tie,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    /// The later one needs the earlier one's result, which takes `latency` cycles.
    Result { latency: u16 },
    /// It needs the earlier one's memory request to be complete, which takes `time` cycles.
    Memory { time: u16 },
    /// It need only issue later.
    Order,
}

impl Chains {
    pub(super) fn of(program: &Program, block: BlockId, setting: &Setting) -> Self {
        let mut linker = Linker {
            setting,
            chains: Self::default(),
            registers: vec![Accesses::default(); Reg::COUNT],
            counters: Default::default(),
            memory: Vec::new(),
            just_awaited: Vec::new(),
            last_in_order: None,
            last_fence: None,
        };
        program.instrs_of(block).for_each(|(id, instr)| linker.add(id, instr));
        linker.chains
    }

    pub fn links_into(&self, node: usize) -> &[Link] {
        &self.links[self.nodes[node].links.clone()]
    }

    /// Whether every order of the block has `instr`.
    pub fn holds(instr: &Instr, target: &Target) -> bool {
        !(instr.is_bare_wait() || instr.op() == Op::P_DEBUG_INFO || is_added_later(instr, target))
    }
}

/// The last write of a register, and the reads since.
#[derive(Clone, Default)]
struct Accesses {
    writer: Option<usize>,
    readers: Vec<usize>,
}

/// Every request that a counter has had, as its node and its time.
#[derive(Default)]
struct Requests {
    all: Vec<(usize, u16)>,
    awaited: usize,
}

/// How long a node's memory requests take.
#[derive(Clone, Copy, Default)]
struct MemoryTime {
    longest: u16,
    /// Only what the block has waited for counts, so the bound holds for code that lacks a wait, too.
    awaited: u16,
    is_scalar: bool,
}

struct Linker<'a> {
    setting: &'a Setting<'a>,
    chains: Chains,
    registers: Vec<Accesses>,
    counters: [Requests; Counter::ALL.len()],
    /// By node.
    memory: Vec<MemoryTime>,
    /// The requests that the waits since the last node were for.
    just_awaited: Vec<(usize, u16)>,
    last_in_order: Option<usize>,
    last_fence: Option<usize>,
}

impl Linker<'_> {
    fn add(&mut self, id: InstrId, instr: &Instr) {
        let Setting { target, model, .. } = self.setting;
        let (node, first_link, generation) = (self.chains.nodes.len(), self.chains.links.len(), target.generation());
        let requests = memory::requests(instr, generation, model);
        for (counter, allowed, limit) in memory::limits(instr, &requests, generation) {
            self.wait(counter, allowed, limit);
        }
        if !Chains::holds(instr, target) {
            return;
        }
        // A wait that stands right at a barrier is the barrier's. A scalar load is only caught up in it.
        let is_barrier = instr.is_memory_barrier() || instr.class() == Class::Barrier;
        for (from, time) in std::mem::take(&mut self.just_awaited) {
            if is_barrier && !self.memory[from].is_scalar {
                self.link_memory(from, time);
            }
        }
        self.link_registers(node, instr);

        let is_memory = mobility::is_memory(instr);
        let is_fence = !is_memory && mobility::kind(instr) == Kind::Fence;
        if is_fence {
            (self.last_fence.unwrap_or(0)..node).for_each(|from| self.link_order(from));
            self.last_fence = Some(node);
        } else if let Some(from) = if is_memory { self.last_in_order } else { self.last_fence } {
            self.link_order(from);
        }
        if is_memory || is_fence {
            self.last_in_order = Some(node);
        }

        requests.iter().for_each(|&(counter, time)| self.counters[counter as usize].all.push((node, time)));
        let longest = requests.iter().map(|&(_, time)| time).max().unwrap_or(0);
        self.memory.push(MemoryTime { longest, awaited: 0, is_scalar: instr.is_smem() });
        let (cost, links) = (Cost::of(instr, self.setting), first_link..self.chains.links.len());
        self.chains.nodes.push(Node { instr: id, cost, is_fence, is_in_order: is_memory || is_fence, links });
    }

    fn wait(&mut self, counter: Counter, allowed: u8, limit: Limit) {
        let requests = &mut self.counters[counter as usize];
        let due = requests.all.len().saturating_sub(allowed.into());
        let newly = requests.awaited.min(due)..due;
        requests.awaited = requests.awaited.max(due);
        // The requests keep their order, so a full counter and the program's end ask for the same ones in any order.
        let always = match limit {
            Limit::Explicit(_) => 0..0,
            Limit::Full => due.saturating_sub(1)..due,
            Limit::Drain => 0..due,
        };
        for at in newly {
            let (from, time) = self.counters[counter as usize].all[at];
            self.memory[from].awaited = self.memory[from].awaited.max(time);
            self.just_awaited.push((from, time));
        }
        for at in always {
            let (from, time) = self.counters[counter as usize].all[at];
            self.link_memory(from, time);
        }
        if limit == Limit::Drain {
            self.counters[counter as usize] = Requests::default();
        }
    }

    fn link_registers(&mut self, node: usize, instr: &Instr) {
        let generation = self.setting.target.generation();
        for reg in instr.reads() {
            let Some(from) = self.registers[reg.index()].writer else { continue };
            self.link_result(from, generation >= Generation::Gfx10);
            if self.memory[from].awaited > 0 {
                self.link_memory(from, self.memory[from].awaited);
            }
        }
        if instr.ends_program() {
            for reg in 0..Reg::COUNT {
                self.registers[reg].writer.into_iter().for_each(|from| self.link_result(from, true));
            }
        }
        for reg in mobility::implied_reads(instr, generation).chain(instr.writes()) {
            self.registers[reg.index()].writer.into_iter().for_each(|from| self.link_order(from));
        }
        for reg in instr.writes() {
            std::mem::take(&mut self.registers[reg.index()].readers).into_iter().for_each(|from| self.link_order(from));
        }
        let reads = instr.reads().chain(mobility::implied_reads(instr, generation));
        reads.for_each(|reg| self.registers[reg.index()].readers.push(node));
        instr
            .writes()
            .for_each(|reg| self.registers[reg.index()] = Accesses { writer: Some(node), readers: Vec::new() });
    }

    /// GCN does not stall for a register: it finishes each instruction before the next.
    fn link_result(&mut self, from: usize, stalls: bool) {
        let Cost { issue, last_pass, timing, .. } = self.chains.nodes[from].cost;
        let time = self.memory[from].longest;
        if stalls && self.setting.model.cycles.results_await_memory && time > timing.latency {
            return self.link(from, issue.max(last_pass + i64::from(time)), Tie::Memory { time });
        }
        let cycles = if stalls { issue.max(last_pass + i64::from(timing.latency)) } else { issue };
        self.link(from, cycles, Tie::Result { latency: timing.latency });
    }

    fn link_memory(&mut self, from: usize, time: u16) {
        self.link(from, self.chains.nodes[from].cost.issue + i64::from(time), Tie::Memory { time });
    }

    fn link_order(&mut self, from: usize) {
        self.link(from, self.chains.nodes[from].cost.issue, Tie::Order);
    }

    fn link(&mut self, from: usize, cycles: i64, tie: Tie) {
        self.chains.links.push(Link { from, cycles, tie });
    }
}
