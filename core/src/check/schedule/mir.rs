//! What may not swap in LLVM's machine IR.

use super::order::{Boundaries, Last, Position, Step, Values};
use super::{Tie, Value};
use crate::ir::names::{contains, starts};
use crate::ir::{AssemblyEffects, Class, Format, Instr, MemoryOperand, Operand, RegRange, Register, RegisterUse};

#[derive(Default)]
pub struct Rules<'a> {
    values: Values,
    boundaries: Boundaries,
    barrier: Last,
    /// Barriers and plain accesses.
    touches_memory: Last,
    /// The plain accesses so far, sorted by position, each with whether it stores. A new one is compared only with those that it has overtaken.
    accesses: Vec<(Position, &'a Instr, bool)>,
}

impl<'a> Rules<'a> {
    pub fn visit(&mut self, step: &mut Step<'a>) {
        let instr = step.instr;
        if instr.name().starts_with("DBG_") {
            return;
        }
        for named in instr.machine.iter().flat_map(|machine| &machine.registers) {
            self.register(step, named);
        }
        if is_barrier(instr) {
            step.follows(self.touches_memory, Tie::Barrier(None));
            step.joins(&mut self.barrier);
            step.joins(&mut self.touches_memory);
        } else if stores(instr) || (loads(instr) && !memory(instr).iter().all(|operand| operand.constant)) {
            step.follows(self.barrier, Tie::Barrier(None));
            step.joins(&mut self.touches_memory);
            self.plain_access(step);
        }
        self.boundaries.visit(step, is_boundary(instr));
    }

    fn register(&mut self, step: &mut Step, named: &RegisterUse) {
        let (temp, range) = match named.register {
            Register::Virtual(temp) => (Some(temp), None),
            Register::Physical(range) => (None, Some(range)),
        };
        let units = range.into_iter().flat_map(RegRange::iter);
        for value in temp.map(Value::Temp).into_iter().chain(units.map(Value::Register)) {
            match (named.writes, named.dead) {
                (true, true) => self.values.clobber(step, value),
                (true, false) => self.values.write(step, value),
                (false, _) if named.undef => {}
                (false, _) => self.values.read(step, value),
            }
        }
    }

    fn plain_access(&mut self, step: &mut Step<'a>) {
        let (at, is_store) = (self.accesses.partition_point(|access| access.0 < step.position), stores(step.instr));
        let mut rivals = self.accesses[at..].iter().filter(|&&(.., stores)| stores || is_store);
        if let Some((earlier, ..)) = rivals.find(|(_, earlier, _)| may_meet(earlier, step.instr)) {
            step.breaks(earlier.id, Tie::Memory);
        }
        self.accesses.insert(at, (step.position, step.instr, is_store));
    }
}

fn memory(instr: &Instr) -> &[MemoryOperand] {
    instr.machine.as_ref().map_or(&[], |machine| &machine.memory)
}

fn has_effect(instr: &Instr, effect: AssemblyEffects) -> bool {
    instr.machine.as_ref().is_some_and(|machine| machine.inline_assembly.contains(effect))
}

fn is_access_named(instr: &Instr, words: &str) -> bool {
    matches!(instr.class(), Class::Vmem | Class::Smem | Class::Ds) && contains(instr.name(), words)
}

fn loads(instr: &Instr) -> bool {
    is_access_named(instr, "LOAD READ SAMPLE GATHER BVH") || has_effect(instr, AssemblyEffects::LOADS)
}

fn stores(instr: &Instr) -> bool {
    let changes_lds = instr.is_ds() && !is_access_named(instr, "READ LOAD PERMUTE SWIZZLE");
    changes_lds || is_access_named(instr, "STORE ATOMIC") || has_effect(instr, AssemblyEffects::STORES)
}

fn is_barrier(instr: &Instr) -> bool {
    const OPCODES: &str = "ATOMIC_FENCE S_BARRIER WAVE_BARRIER S_WAIT S_SENDMSG S_MEMTIME S_MEMREALTIME";
    let is_undescribed = memory(instr).is_empty() && (loads(instr) || stores(instr) || instr.is_export());
    let is_ordered = (loads(instr) || stores(instr)) && memory(instr).iter().any(|operand| operand.ordered);
    is_undescribed || is_ordered || has_effect(instr, AssemblyEffects::SIDE_EFFECTS) || starts(instr.name(), OPCODES)
}

fn is_boundary(instr: &Instr) -> bool {
    const OPCODES: &str = "S_BRANCH S_CBRANCH S_ENDPGM S_SETPC S_SETREG_B32 SI_RETURN SI_CALL SI_TCRETURN";
    let name = instr.name();
    instr.is_opaque()
        || name.ends_with("_term")
        || matches!(name, "SI_IF" | "SI_ELSE" | "SI_LOOP")
        || starts(name, OPCODES)
}

fn may_meet(one: &Instr, other: &Instr) -> bool {
    let overlap = memory(one).iter().any(|ours| memory(other).iter().any(|theirs| may_overlap(ours, theirs)));
    overlap && share_memory(one, other) && !may_differ_by_offset(one, other)
}

fn may_overlap(ours: &MemoryOperand, theirs: &MemoryOperand) -> bool {
    let ends_before = |a: &MemoryOperand, b: &MemoryOperand| {
        a.bytes.is_some_and(|bytes| a.offset.saturating_add(bytes.into()) <= b.offset)
    };
    if ours.value.is_some() && ours.value == theirs.value {
        return !ends_before(ours, theirs) && !ends_before(theirs, ours);
    }
    ours.objects.is_empty()
        || theirs.objects.is_empty()
        || ours.objects.iter().any(|object| theirs.objects.contains(object))
}

/// LDS and scratch are memories of their own, and LLVM takes images for one. A flat address can lie anywhere.
fn share_memory(one: &Instr, other: &Instr) -> bool {
    let own_memory = |instr: &Instr| match instr.format() {
        Format::Ds | Format::Ldsdir => Some(Format::Ds),
        format @ (Format::Scratch | Format::Mimg) => Some(format),
        _ => None,
    };
    let is_flat_with = |flat: &Instr, with: &Instr| flat.format() == Format::Flat && with.is_ds();
    own_memory(one) == own_memory(other) || is_flat_with(one, other) || is_flat_with(other, one)
}

/// Whether they have a register in common and different immediates. Offsets are not decoded, so this errs on the side
/// of the scheduler.
fn may_differ_by_offset(one: &Instr, other: &Instr) -> bool {
    let shares_register =
        one.operands.iter().any(|operand| operand.place().is_some() && other.operands.contains(operand));
    let [ours, theirs] = [one, other].map(|instr| instr.operands.iter().filter_map(Operand::integer));
    shares_register && !ours.eq(theirs)
}
