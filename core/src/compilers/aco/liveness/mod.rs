//! How many registers each instruction needs, as ACO counts them.
//!
//! Inputs and results can share registers, so an instruction's demand is the larger of what is live before it and what
//! is live after it. The exceptions are operands that must be copied, or that outlast the results.

mod operands;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub use self::operands::{reads, with_kill_flags};
use crate::analysis::liveness::{self, Demand, LiveSets};
use crate::ir::{Bank, BlockId, Instr, InstrId, Program, RegClass, Temp};
use crate::target::{Generation, Target};

/// From this many live values for each instruction of a block, searching among them is quicker than copying them.
const PASSING_PER_INSTRUCTION: usize = 4;

/// Stays valid while instructions are reordered within their blocks.
#[derive(Clone, Debug)]
pub struct Liveness {
    generation: Generation,
    classes: Vec<RegClass>,
    /// `None` if the sets would hold more than `limits::LIVE_VALUES`.
    sets: Option<LiveSets>,
}

/// The registers that one instruction needs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// The most that it needs at once: first for its inputs, then for its outputs.
    pub demand: Demand,
    /// What is live just below it.
    pub after: Demand,
    /// Its results that are read later.
    pub made: Demand,
    /// The size of `kills`.
    pub freed: Demand,
    /// The temporaries of which it is the last reader, each once.
    pub kills: SmallVec<[Temp; 4]>,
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
        let live_out = self.live_out(block);
        let total = live_out.iter().map(|&temp| self.size(temp)).sum();
        // Far more may pass through a short block than it names, and only what it names is ever looked up.
        let live = if live_out.len() > PASSING_PER_INSTRUCTION * program[block].instrs.len() {
            let named = program.instrs_of(block).flat_map(|(_, instr)| instr.temps_read().chain(instr.temps_defined()));
            named.filter(|temp| live_out.binary_search(temp).is_ok()).map(|temp| (temp, None)).collect()
        } else {
            live_out.iter().map(|&temp| (temp, None)).collect()
        };
        let mut walk = Walk { liveness: self, live, total };
        let mut below_phis = None;
        let upwards = program.instrs_of(block).rev().map(|(id, instr)| {
            if instr.is_phi() {
                // The phis take effect together, and read their operands in the predecessors.
                let demand = *below_phis.get_or_insert(walk.total);
                Usage { demand, after: demand, made: walk.define(instr).0, ..Usage::default() }
            } else {
                below_phis = None;
                walk.step(id, instr)
            }
        });
        let mut usages: Vec<Usage> = upwards.collect();
        usages.reverse();
        usages
    }

    /// What the figures of `instr` would be if it were the last reader of just `kills`, with nothing else live but the
    /// `results` that are read later.
    pub fn usage_killing(&self, instr: &Instr, kills: &[Temp], results: Demand) -> Usage {
        let live = instr.temps_read().filter(|temp| !kills.contains(temp)).map(|temp| (temp, None)).collect();
        let dead = instr.temps_defined().map(|temp| self.size(temp)).sum::<Demand>() - results;
        Walk { liveness: self, live, total: Demand::default() }.read(InstrId(0), instr, results, dead)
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

/// Goes upwards through a block.
struct Walk<'a> {
    liveness: &'a Liveness,
    /// Each live temporary, with its last reader in this block unless it is live at the end.
    live: FxHashMap<Temp, Option<InstrId>>,
    total: Demand,
}

impl Walk<'_> {
    /// Returns the sizes of the live results and of the dead ones.
    fn define(&mut self, instr: &Instr) -> (Demand, Demand) {
        let (mut made, mut dead) = <(Demand, Demand)>::default();
        for temp in instr.temps_defined() {
            let kind = if self.live.remove(&temp).is_some() { &mut made } else { &mut dead };
            *kind += self.liveness.size(temp);
        }
        self.total -= made;
        (made, dead)
    }

    fn step(&mut self, id: InstrId, instr: &Instr) -> Usage {
        let (made, dead) = self.define(instr);
        self.read(id, instr, made, dead)
    }

    /// `made` and `dead` are the sizes of the results, which `total` no longer includes.
    fn read(&mut self, id: InstrId, instr: &Instr, made: Demand, dead: Demand) -> Usage {
        let after = self.total + made;
        let (mut freed, mut late, mut copies) = <(Demand, Demand, Demand)>::default();
        let mut kills = SmallVec::new();
        for read in reads(instr, self.liveness.generation) {
            let size = self.liveness.size(read.temp);
            let killer = *self.live.entry(read.temp).or_insert_with(|| {
                kills.push(read.temp);
                freed += size;
                if read.is_late {
                    late += size;
                }
                Some(id)
            });
            if read.is_copy || (read.is_overwritten && killer != Some(id)) {
                copies += size;
            }
            if read.is_copy_in_vector {
                late += size;
            }
        }
        self.total += freed;
        Usage { demand: (self.total + copies).max(after + dead + late), after, made, freed, kills }
    }
}
