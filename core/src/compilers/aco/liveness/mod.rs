//! How many registers each instruction needs, as ACO counts them.
//!
//! Inputs and results can share registers, so an instruction's demand is the larger of what is live before it and what
//! is live after it. The exceptions are operands that must be copied, or that outlast the results.

#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::analysis::liveness::{self, Demand, LiveSets, tied_operand};
use crate::ir::{Bank, BlockId, Instr, InstrId, Op, OpFlags, Place, Program, RegClass, Temp};
use crate::target::{Generation, Target};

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
        let live = self.live_out(block).iter().map(|&temp| (temp, Live::default())).collect();
        let mut walk =
            Walk { liveness: self, live, total: self.live_out(block).iter().map(|&temp| self.size(temp)).sum() };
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

/// What the walk, which goes upwards, knows about a live temporary.
#[derive(Default)]
struct Live {
    /// Its last reader in this block, unless it is live at the end.
    killer: Option<InstrId>,
    /// The latest instruction seen to need it in a fixed register.
    fixed_by: Option<InstrId>,
}

struct Walk<'a> {
    liveness: &'a Liveness,
    live: FxHashMap<Temp, Live>,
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
        let after = self.total;
        let (made, dead) = self.define(instr);
        let (mut freed, mut late, mut copies) = <(Demand, Demand, Demand)>::default();
        let mut kills = SmallVec::new();
        let tied = tied_operand(instr);
        for (index, operand) in instr.operands.iter().enumerate() {
            let (Some(place), Some(temp)) = (operand.place(), operand.temp()) else { continue };
            let size = self.liveness.size(temp);
            let live = self.live.entry(temp).or_insert_with(|| {
                kills.push(temp);
                freed += size;
                if is_killed_late(instr, index, place, self.liveness.generation) {
                    late += size;
                }
                Live { killer: Some(id), fixed_by: None }
            });
            let fixed_twice = place.reg.is_some() && live.fixed_by.replace(id) == Some(id);
            let overwritten = tied == Some(index) || is_overwritten_in_place(instr, place);
            if fixed_twice || (overwritten && live.killer != Some(id)) {
                copies += size;
            }
        }
        self.total += freed;
        Usage { demand: (self.total + copies).max(after + dead + late), after, made, freed, kills }
    }
}

/// Whether operand `index`, at `place`, is still being read when the results are written.
pub fn is_killed_late(instr: &Instr, index: usize, place: Place, generation: Generation) -> bool {
    let defines = |bank| instr.definitions.iter().any(|definition| definition.place.class.bank == bank);
    let writes_wide_mask = || {
        let last = instr.definitions.last().map(|definition| definition.place.class);
        generation >= Generation::Gfx10 && instr.is_valu() && last == Some(RegClass::new(Bank::Scalar, 2))
    };
    match instr.op() {
        _ if place.class.bank == Bank::LinearVector && defines(Bank::Vector) => true,
        _ if index == 2 && instr.is(OpFlags::CARRY_IN) => false,
        _ if place.class.is_scalar() && writes_wide_mask() => true,
        Op::P_BPERMUTE_READLANE | Op::P_BPERMUTE_PERMLANE | Op::P_BPERMUTE_SHARED_VGPR => true,
        Op::P_DUAL_SRC_EXPORT_GFX11 | Op::V_MQSAD_U32_U8 => true,
        Op::P_INTERP_GFX11 => instr.operands.len() == 7 && index == 5,
        Op::P_INIT_SCRATCH => index + 1 == instr.operands.len(),
        _ => index < 2 && instr.is(OpFlags::WMMA),
    }
}

/// Whether `place` is fixed to a register that a result is fixed to as well, as with `scc` in and `scc` out.
fn is_overwritten_in_place(instr: &Instr, place: Place) -> bool {
    place.reg.is_some_and(|read| instr.definition_regs().any(|written| written.overlaps(read)))
}
