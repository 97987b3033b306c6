//! What may not swap in LLVM's machine IR.

use super::order::{Boundaries, Last, Place, Step, Values};
use super::{Tie, Value};
use crate::ir::{AssemblyEffects, Class, Format, Instr, MemoryOperand, Operand, Program, Register, RegisterUse};

pub struct Rules<'a> {
    values: Values,
    boundaries: Boundaries,
    barrier: Last,
    /// Barriers and plain accesses.
    touches_memory: Last,
    /// Sorted by place, so that only those that were overtaken need a look.
    accesses: Vec<(Place, &'a Instr)>,
}

impl<'a> super::Rules<'a> for Rules<'a> {
    fn new(program: &'a Program) -> Self {
        let [barrier, touches_memory] = [Last::default(); 2];
        Self {
            values: Values::new(program),
            boundaries: Boundaries::default(),
            barrier,
            touches_memory,
            accesses: Vec::new(),
        }
    }

    fn visit(&mut self, step: &mut Step<'a>) {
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
}

impl<'a> Rules<'a> {
    fn register(&mut self, step: &mut Step, named: &RegisterUse) {
        let (temp, range) = match named.register {
            Register::Virtual(temp) => (Some(temp), None),
            Register::Physical(range) => (None, Some(range)),
        };
        for value in temp
            .map(Value::Temp)
            .into_iter()
            .chain(range.into_iter().flat_map(|range| range.iter()).map(Value::Register))
        {
            match (named.writes, named.dead) {
                (true, true) => self.values.clobber(step, value),
                (true, false) => self.values.write(step, value),
                (false, _) if named.undef => {}
                (false, _) => self.values.read(step, value),
            }
        }
    }

    fn plain_access(&mut self, step: &mut Step<'a>) {
        let at = self.accesses.partition_point(|&(place, _)| place < step.place);
        if let Some(&(earlier, _)) = self.accesses[at..].iter().find(|(_, earlier)| may_conflict(earlier, step.instr)) {
            step.breaks(earlier.id, Tie::Memory);
        }
        self.accesses.insert(at, (step.place, step.instr));
    }
}

fn memory(instr: &Instr) -> &[MemoryOperand] {
    instr.machine.as_ref().map_or(&[], |machine| &machine.memory)
}

fn has_effect(instr: &Instr, effect: AssemblyEffects) -> bool {
    instr.machine.as_ref().is_some_and(|machine| machine.inline_assembly.contains(effect))
}

fn names(instr: &Instr, words: &[&str]) -> bool {
    matches!(instr.class(), Class::Vmem | Class::Smem | Class::Ds)
        && words.iter().any(|word| instr.name().contains(word))
}

fn loads(instr: &Instr) -> bool {
    names(instr, &["LOAD", "READ", "SAMPLE", "GATHER", "BVH"]) || has_effect(instr, AssemblyEffects::LOADS)
}

fn stores(instr: &Instr) -> bool {
    let changes_lds = instr.is_ds() && !names(instr, &["READ", "LOAD", "PERMUTE", "SWIZZLE"]);
    changes_lds || names(instr, &["STORE", "ATOMIC"]) || has_effect(instr, AssemblyEffects::STORES)
}

fn is_barrier(instr: &Instr) -> bool {
    const OPCODES: [&str; 7] =
        ["ATOMIC_FENCE", "S_BARRIER", "WAVE_BARRIER", "S_WAIT", "S_SENDMSG", "S_MEMTIME", "S_MEMREALTIME"];
    let is_undescribed = memory(instr).is_empty() && (loads(instr) || stores(instr) || instr.is_export());
    let is_ordered = (loads(instr) || stores(instr)) && memory(instr).iter().any(|operand| operand.ordered);
    is_undescribed
        || is_ordered
        || has_effect(instr, AssemblyEffects::SIDE_EFFECTS)
        || OPCODES.iter().any(|prefix| instr.name().starts_with(prefix))
}

fn is_boundary(instr: &Instr) -> bool {
    const OPCODES: [&str; 8] =
        ["S_BRANCH", "S_CBRANCH", "S_ENDPGM", "S_SETPC", "S_SETREG_B32", "SI_RETURN", "SI_CALL", "SI_TCRETURN"];
    let name = instr.name();
    instr.is_opaque()
        || name.ends_with("_term")
        || matches!(name, "SI_IF" | "SI_ELSE" | "SI_LOOP")
        || OPCODES.iter().any(|prefix| name.starts_with(prefix))
}

fn may_conflict(one: &Instr, other: &Instr) -> bool {
    let overlap = memory(one).iter().any(|ours| memory(other).iter().any(|theirs| may_overlap(ours, theirs)));
    (stores(one) || stores(other)) && overlap && share_memory(one, other) && !may_differ_by_offset(one, other)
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
