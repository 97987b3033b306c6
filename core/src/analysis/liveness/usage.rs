//! The registers that each instruction of a block needs.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Demand, Liveness, operands};
use crate::ir::{BlockId, Instr, InstrId, Program, Temp};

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

/// What the walk, which goes upwards, knows about a live temporary.
#[derive(Default)]
struct Live {
    killer: Option<InstrId>,
    fixed_by: Option<InstrId>,
}

struct Walk<'a> {
    liveness: &'a Liveness,
    live: FxHashMap<Temp, Live>,
    total: Demand,
}

pub(super) fn of_block(liveness: &Liveness, program: &Program, block: BlockId) -> Vec<Usage> {
    let live_out = liveness.live_out(block);
    let live = live_out.iter().map(|&temp| (temp, Live::default())).collect();
    let mut walk = Walk { liveness, live, total: live_out.iter().map(|&temp| liveness.size(temp)).sum() };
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
        let tied = operands::tied_operand(instr);
        for (index, operand) in instr.operands.iter().enumerate() {
            let (Some(place), Some(temp)) = (operand.place(), operand.temp()) else { continue };
            let size = self.liveness.size(temp);
            let live = self.live.entry(temp).or_insert_with(|| {
                kills.push(temp);
                freed += size;
                if operands::is_killed_late(instr, index, place, self.liveness.generation) {
                    late += size;
                }
                Live { killer: Some(id), fixed_by: None }
            });
            let fixed_twice = place.reg.is_some() && live.fixed_by.replace(id) == Some(id);
            let overwritten = tied == Some(index) || operands::is_overwritten_in_place(instr, place);
            if fixed_twice || (overwritten && live.killer != Some(id)) {
                copies += size;
            }
        }
        self.total += freed;
        Usage { demand: (self.total + copies).max(after + dead + late), after, made, freed, kills }
    }
}
