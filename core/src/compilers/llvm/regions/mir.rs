//! The adapter for LLVM's machine IR.

use std::borrow::Cow;

use super::cycles;
use super::facts::{Facts, MemoryOrder, Part, Traits};
use super::live::{Weight, Weights};
use super::opcodes::Table;
use crate::ir::{
    AssemblyEffects, Instr, InstrId, MachineInstr, MemoryOperand, Operand, Program, Reg, RegClass, RegRange, Register,
    RegisterUse, class_parts,
};

pub fn facts<'a>(id: InstrId, instr: &'a Instr, opcodes: &mut Table<'a>) -> Facts<'a> {
    static UNREADABLE: MachineInstr =
        MachineInstr { registers: Vec::new(), memory: Vec::new(), inline_assembly: AssemblyEffects::empty() };
    let machine = instr.machine.as_deref().unwrap_or(&UNREADABLE);
    let mut traits = opcodes.traits(instr);
    traits.side_effects |= machine.inline_assembly.contains(AssemblyEffects::SIDE_EFFECTS);
    traits.loads |= machine.inline_assembly.contains(AssemblyEffects::LOADS);
    traits.stores |= machine.inline_assembly.contains(AssemblyEffects::STORES);
    if let (true, Some(result), Some(named)) = (traits.is_copy, instr.definitions.first(), machine.registers.first()) {
        let class = result.place.class;
        let written = named.part.map_or(class, |dwords| RegClass::new(class.bank, dwords));
        traits.cycles = cycles::of_copy(written, opcodes.generation);
    }
    let stops_everything = instr.name() == "SCHED_BARRIER" && first_integer(instr) == Some(0);
    let part = match traits.part {
        Part::Node if instr.is_opaque() || machine.registers.iter().any(writes_exec) || stops_everything => {
            Part::Boundary
        }
        part => part,
    };
    let objects = match machine.memory.as_slice() {
        [first, others @ ..] if others.iter().all(|other| other.objects == first.objects) => first.objects.as_slice(),
        _ => &[],
    };
    let registers = Cow::Borrowed(if part == Part::Debug { &[][..] } else { machine.registers.as_slice() });
    let order = order(traits, &machine.memory);
    Facts { id, instr, part, traits, order, registers, objects, offset: scalar_offset(instr) }
}

fn writes_exec(named: &RegisterUse) -> bool {
    named.writes && matches!(named.register, Register::Physical(range) if range.overlaps(RegRange::EXEC))
}

fn first_integer(instr: &Instr) -> Option<i64> {
    instr.operands.iter().find_map(Operand::integer)
}

fn scalar_offset(instr: &Instr) -> i64 {
    first_integer(instr).filter(|_| instr.name().contains("_IMM")).unwrap_or(0)
}

fn order(traits: Traits, memory: &[MemoryOperand]) -> MemoryOrder {
    if traits.side_effects {
        MemoryOrder::Barrier
    } else if !traits.loads && !traits.stores {
        MemoryOrder::Free
    } else if memory.is_empty() || memory.iter().any(|operand| operand.ordered) {
        MemoryOrder::Barrier
    } else if !traits.stores && memory.iter().all(|operand| operand.constant) {
        MemoryOrder::Free
    } else {
        MemoryOrder::Plain
    }
}

pub fn weights(program: &Program) -> Weights {
    let Some(function) = &program.machine else { return Weights::default() };
    let unit = |reg: Reg| match reg {
        _ if function.reserved.iter().any(|range| range.contains(reg)) => Weight::default(),
        _ if reg.is_plain_sgpr() || reg.is_vcc() => Weight { vgprs: 0, sgprs: 1 },
        _ if reg.is_vector() && reg < Reg::FIRST_AGPR => Weight { vgprs: 1, sgprs: 0 },
        _ => Weight::default(),
    };
    Weights {
        temps: function.classes.iter().map(|class| class_weight(class)).collect(),
        units: (0..Reg::COUNT as u16).map(Reg).map(unit).collect(),
    }
}

/// The scheduler looks at two of LLVM's pressure sets, and some classes belong to neither.
fn class_weight(class: &str) -> Weight {
    match class_parts(class) {
        Some(("vgpr" | "vreg", 2..) | ("sgpr", _) | ("sreg", 32 | 64)) => Weight::of(RegClass::of_machine_class(class)),
        _ => Weight::default(),
    }
}
