//! The adapter for ACO's SSA. ACO has no such scheduler, so this mapping is Wavelens's own.

use super::cycles;
use super::facts::{Facts, Family, MemoryOrder, Part, Traits};
use super::live::{Weight, Weights};
use super::opcodes::Table;
use crate::ir::names::starts;
use crate::ir::{
    Format, Instr, InstrId, OpFlags, Operand, Place, Program, Reg, Register, RegisterUse, Semantics, Storage,
};

/// By `Temp`: whether any instruction reads it.
pub fn temps_read(program: &Program) -> Vec<bool> {
    let mut is_read = vec![false; program.temp_count()];
    program.instrs().flat_map(|(_, instr)| instr.temps_read()).for_each(|temp| is_read[temp.index()] = true);
    is_read
}

pub fn facts<'a>(id: InstrId, instr: &'a Instr, is_read: &[bool], opcodes: &mut Table<'a>) -> Facts<'a> {
    let mut traits = opcodes.traits(instr);
    if let (true, Some(result)) = (traits.is_copy, instr.definitions.first()) {
        traits.cycles = cycles::of_copy(result.place.class, opcodes.generation);
    }
    let writes = instr.definitions.iter().flat_map(|result| {
        let dead = result.temp().is_some_and(|temp| !is_read[temp.index()]);
        registers(result.place).map(move |register| RegisterUse { writes: true, dead, ..RegisterUse::read(register) })
    });
    let reads = instr.operands.iter().filter_map(Operand::place).flat_map(registers).map(RegisterUse::read);
    Facts {
        id,
        instr,
        part: if is_boundary(instr) { Part::Boundary } else { traits.part },
        traits,
        order: order(instr, traits),
        registers: writes.chain(reads).collect(),
        objects: &[],
        offset: instr.operands.iter().find_map(Operand::integer).unwrap_or(0),
    }
}

/// There is only one `scc`, `vcc` and `m0`, so a value that is fixed there must not be overwritten while it is needed.
fn registers(place: Place) -> impl Iterator<Item = Register> {
    let is_unique = |first: Reg| first.is_vcc() || first == Reg::SCC || first == Reg::M0;
    let physical = place.reg.filter(|range| place.temp.is_none() || is_unique(range.first));
    place.temp.map(Register::Virtual).into_iter().chain(physical.map(Register::Physical))
}

fn is_boundary(instr: &Instr) -> bool {
    // By name, since older releases have further members of these families.
    const MARKERS: &str =
        "p_startpgm p_logical_ p_discard p_demote p_end_wqm p_end_with_regs p_jump_to_epilog p_call p_return";
    instr.is_opaque()
        || instr.is_phi()
        || instr.format() == Format::PseudoBranch
        || instr.writes_exec()
        || instr.is(OpFlags::EARLY_EXIT | OpFlags::SETREG)
        || (instr.is_pseudo() && starts(instr.name(), MARKERS))
}

fn order(instr: &Instr, traits: Traits) -> MemoryOrder {
    // These have effects that no temporary stands for. Newer releases add to the families, so they go by name.
    const ORDERED: &str = "p_barrier p_pops p_dual_src_export p_spill p_reload p_end_linear_vgpr p_init_scratch";
    let ordering = Semantics::VOLATILE | Semantics::ACQUIRE | Semantics::RELEASE | Semantics::ATOMIC;
    let is_constant = instr.sync.semantics.contains(Semantics::REORDER) || instr.sync.storage.is_empty();
    if traits.side_effects
        || traits.family == Family::Export
        || instr.sync.semantics.intersects(ordering)
        || starts(instr.name(), ORDERED)
    {
        MemoryOrder::Barrier
    } else if traits.stores || (traits.loads && !is_constant) {
        MemoryOrder::Plain
    } else {
        MemoryOrder::Free
    }
}

pub fn may_conflict(earlier: &Facts, later: &Facts) -> bool {
    let reach = |facts: &Facts| match facts.instr.sync.storage {
        storage if storage.is_empty() => Storage::all(),
        storage if storage.intersects(Storage::BUFFER | Storage::IMAGE) => storage | Storage::BUFFER | Storage::IMAGE,
        storage => storage,
    };
    reach(earlier).intersects(reach(later))
}

pub fn weights(program: &Program) -> Weights {
    let mut temps = vec![Weight::default(); program.temp_count()];
    for place in program.instrs().flat_map(|(_, instr)| instr.places()) {
        if let Some(temp) = place.temp {
            temps[temp.index()] = Weight::of(place.class);
        }
    }
    Weights { temps, units: Vec::new() }
}
