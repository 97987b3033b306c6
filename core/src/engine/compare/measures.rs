//! Ways to tell whether a result and one of the compiler's dumps hold the same instructions in the same order.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::compilers::aco::finishing::is_hint;
use crate::ir::{Depctr, Instr, Op, Program, WaitCounts};
use crate::rules::hazards::classes::stated_waits;
use crate::text::mir;

pub trait Measure {
    /// Whether the instruction takes part in the comparison.
    fn counts(&self, program: &Program, instr: &Instr) -> bool;
    fn same(&self, ours: &Instr, theirs: &Instr) -> bool;
}

/// Compares hardware code exactly.
pub struct LineForLine {
    pub is_acos: bool,
    /// Whether the wait pass is still to come, so that a wait is there only because it was kept.
    pub skips_waits: bool,
}

impl Measure for LineForLine {
    /// A mitigation that was kept rather than derived is left out of our side, so it cannot pass for the compiler's.
    /// No listing shows a barrier that was put back.
    fn counts(&self, _: &Program, instr: &Instr) -> bool {
        let is_early_wait = self.skips_waits && WaitCounts::of(instr).is_some();
        !(self.is_acos && instr.is_kept_mitigation() || instr.recovered && instr.is_memory_barrier() || is_early_wait)
    }

    fn same(&self, ours: &Instr, theirs: &Instr) -> bool {
        // The dump may have told more about a disassembly's operands than its text does.
        ours.same_as(theirs)
            || (ours.written.is_some() && (&ours.written, &ours.modifiers) == (&theirs.written, &theirs.modifiers))
    }
}

/// Compares LLVM's mitigations. The waits and hints around them are ACO's on our side, so they are left out.
pub struct Mitigations;

impl Measure for Mitigations {
    fn counts(&self, _: &Program, instr: &Instr) -> bool {
        instr.is_lds_direct() || !(instr.is_kept_mitigation() || WaitCounts::of(instr).is_some() || is_hint(instr))
    }

    fn same(&self, ours: &Instr, theirs: &Instr) -> bool {
        match ours.op() {
            Op::S_WAITCNT_DEPCTR => Depctr::of(ours) == Depctr::of(theirs),
            Op::S_NOP | Op::S_SETPRIO => (ours.op(), ours.immediate()) == (theirs.op(), theirs.immediate()),
            _ if ours.is_lds_direct() => {
                ours.line == theirs.line && stated_waits(ours) == stated_waits(theirs) && !ours.recovered
            }
            _ => ours.same_as(theirs) || (ours.written.is_some() && ours.written == theirs.written),
        }
    }
}

/// Compares two dumps of MIR. llc updates the liveness flags as it schedules, and has its own place for debug lines.
pub struct MachineOrder;

impl Measure for MachineOrder {
    fn counts(&self, _: &Program, instr: &Instr) -> bool {
        !instr.name().starts_with("DBG_")
    }

    fn same(&self, ours: &Instr, theirs: &Instr) -> bool {
        let [ours, theirs] = [ours, theirs].map(mir::print::compact);
        ours.split(", implicit").next() == theirs.split(", implicit").next()
    }
}

/// Reads the scheduler's order from an "After RA" dump. The allocator keeps that order and the names of results, but it
/// adds copies and phis, drops dead phis, and re-encodes some instructions.
pub struct AllocatedOrder<'a> {
    scheduled: &'a Program,
    allocated: &'a Program,
    known: FxHashSet<&'a str>,
    /// What each of the allocator's copies is a copy of.
    originals: FxHashMap<&'a str, &'a str>,
}

impl<'a> AllocatedOrder<'a> {
    pub fn new(scheduled: &'a Program, allocated: &'a Program) -> Self {
        let known: FxHashSet<&str> = scheduled.temp_names.iter().map(|name| name.as_str()).collect();
        let mut originals = FxHashMap::default();
        for (_, copy) in allocated.instrs().filter(|(_, instr)| instr.op() == Op::P_PARALLELCOPY) {
            for (result, operand) in copy.definitions.iter().zip(&copy.operands) {
                let [new, old] = [result.temp(), operand.temp()].map(|temp| temp.map(|temp| allocated.temp_name(temp)));
                if let Some((new, old)) = new.filter(|new| !known.contains(new)).zip(old) {
                    originals.insert(new, originals.get(old).copied().unwrap_or(old));
                }
            }
        }
        Self { scheduled, allocated, known, originals }
    }
}

impl Measure for AllocatedOrder<'_> {
    /// Phis never move, so they are left out on both sides.
    fn counts(&self, program: &Program, instr: &Instr) -> bool {
        let is_new = |temp| !self.known.contains(program.temp_name(temp));
        !(instr.is_phi() || (instr.op() == Op::P_PARALLELCOPY && instr.temps_defined().any(is_new)))
    }

    fn same(&self, ours: &Instr, theirs: &Instr) -> bool {
        // Only the first result names it: an `s_or_b32` that becomes `s_bitset1_b32` loses its `scc`.
        let our_result = ours.temps_defined().next().map(|temp| self.scheduled.temp_name(temp));
        if our_result != theirs.temps_defined().next().map(|temp| self.allocated.temp_name(temp)) {
            return false;
        }
        if our_result.is_some() {
            return true;
        }
        let plain = |instr: &Instr| instr.name().replace("format_d16_hi_x", "format_d16_x").replace("_d16_hi", "");
        let same_operands = ours.temps_read().zip(theirs.temps_read()).all(|(a, b)| {
            let name = self.allocated.temp_name(b);
            let original = self.originals.get(name).copied().unwrap_or(name);
            // What comes out of one of the allocator's phis could be anything.
            original == self.scheduled.temp_name(a) || !self.known.contains(original)
        });
        (ours.opcode == theirs.opcode || plain(ours) == plain(theirs))
            && ours.modifiers == theirs.modifiers
            && same_operands
    }
}
