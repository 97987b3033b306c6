//! The registers that each instruction of a block needs.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::analysis::liveness::{Demand, tied_operand};
use crate::ir::{Bank, BlockId, Instr, InstrId, Op, OpFlags, Place, Program, RegClass, Temp};
use crate::target::Generation;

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
    /// Its last reader in this block, unless it is live at the end.
    killer: Option<InstrId>,
    /// The latest instruction seen to need it in a fixed register.
    fixed_by: Option<InstrId>,
}

struct Walk<'a> {
    classes: &'a [RegClass],
    generation: Generation,
    live: FxHashMap<Temp, Live>,
    total: Demand,
}

pub(super) fn of_block(
    program: &Program,
    block: BlockId,
    live_out: &[Temp],
    classes: &[RegClass],
    generation: Generation,
) -> Vec<Usage> {
    let live = live_out.iter().map(|&temp| (temp, Live::default())).collect();
    let total = live_out.iter().map(|temp| Demand::of(classes[temp.index()])).sum();
    let mut walk = Walk { classes, generation, live, total };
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
            *kind += Demand::of(self.classes[temp.index()]);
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
            let size = Demand::of(self.classes[temp.index()]);
            let live = self.live.entry(temp).or_insert_with(|| {
                kills.push(temp);
                freed += size;
                if is_killed_late(instr, index, place, self.generation) {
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
