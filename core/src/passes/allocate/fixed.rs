//! Registers that instructions ask for by name, such as `scc` and `m0`.
//!
//! Such a register is no value's home. A value that is still needed after it is overwritten gets a home elsewhere.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

use crate::analysis::register_use::EXTRA_SGPRS;
use crate::ir::{InstrId, Op, Program, Reg, RegRange, Temp};

pub struct Fixed {
    /// The registers that are no value's home.
    pub reserved: FixedBitSet,
    /// For each value, whether some reader does not find it in a fixed register.
    needs_home: Vec<bool>,
    /// The fixed operands, by index, whose value is still where they want it.
    in_place: FxHashSet<(InstrId, usize)>,
}

impl Fixed {
    pub fn needs_home(&self, temp: Temp) -> bool {
        self.needs_home[temp.index()]
    }

    pub fn is_in_place(&self, instr: InstrId, operand: usize) -> bool {
        self.in_place.contains(&(instr, operand))
    }
}

pub fn survey(program: &Program) -> Fixed {
    let mut reserved = FixedBitSet::with_capacity(Reg::COUNT);
    reserved.insert_range(Reg::VCC_LO.index()..EXTRA_SGPRS.start.into());
    reserved.insert_range(EXTRA_SGPRS.end.into()..Reg::FIRST_VGPR.index());
    let (mut needs_home, mut in_place) = (vec![false; program.temp_count()], FxHashSet::default());
    // Nothing is live before the arguments arrive, so their registers can be their homes.
    let arguments = program.instrs().next().filter(|(_, first)| first.op() == Op::P_STARTPGM).map(|(id, _)| id);
    for block in program.block_ids() {
        let mut holders: Vec<(RegRange, Temp)> = Vec::new();
        for (id, instr) in program.instrs_of(block) {
            if Some(id) != arguments {
                reserved.extend(instr.reads().chain(instr.writes()).map(Reg::index));
            }
            for (index, operand) in instr.operands.iter().enumerate() {
                match (operand.reg(), operand.temp()) {
                    (Some(reg), Some(temp)) if !instr.is_phi() && holders.contains(&(reg, temp)) => {
                        in_place.insert((id, index));
                    }
                    (_, Some(temp)) => needs_home[temp.index()] = true,
                    (_, None) => {}
                }
            }
            if instr.is_opaque() || instr.is_phi() {
                holders.clear();
                continue;
            }
            let loaded =
                instr.operands.iter().filter_map(|operand| operand.place()).filter(|place| place.temp.is_some());
            for place in loaded.chain(instr.definitions.iter().map(|definition| definition.place)) {
                if let Some(reg) = place.reg {
                    holders.retain(|(held, _)| !held.overlaps(reg));
                    holders.extend(place.temp.map(|temp| (reg, temp)));
                }
            }
        }
    }
    Fixed { reserved, needs_home, in_place }
}
