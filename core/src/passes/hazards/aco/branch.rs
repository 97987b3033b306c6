//! An LDS access and a vector memory access with a branch between them.
//!
//! The latest access is *seen*. A branch turns that into *behind a branch*, which the other kind of access triggers.

use super::state::Entry;
use super::visit::Visit;
use crate::ir::{Instr, Op, OpFlags};
use crate::rules::HazardRule;
use crate::rules::hazards::classes::{self, Access};
use crate::rules::hazards::{Cure, Relief};
use crate::trace::hazards::{Part, Watch};

pub fn accesses_across_branch(visit: &mut Visit, rule: HazardRule, instr: &Instr) {
    let (watch, cure) = (|part| Watch { rule, part }, rule.row().cure);
    if let Some(access) = Access::of(instr) {
        if let Some(&other) = visit.state.get(watch(Part::BehindBranch(access.other())), None)
            && let Some(fix) = cure.instr(Some(instr), visit.target.generation())
        {
            visit.mitigate(fix, vec![visit.finding(other)]);
        }
        visit.state.remove(|entry| entry.watch == watch(Part::BehindBranch(access)));
        visit.clear(rule, visit.current, Relief::NewerAccess, |entry| entry.watch.part != Part::Seen(access));
        visit.arm_entries(&[visit.entry(watch(Part::Seen(access)))]);
    } else if is_branch(instr) {
        for access in [Access::Lds, Access::Vmem] {
            if let Some(&seen) = visit.state.get(watch(Part::Seen(access)), None) {
                visit.state.remove(|entry| entry.watch == seen.watch);
                let (watch, partner) = (watch(Part::BehindBranch(access)), Some(visit.current));
                visit.arm_entries(&[Entry { watch, partner, ..seen }]);
            }
        }
    } else if let Cure::Drain(counter) = cure
        && classes::drains(instr, counter)
    {
        visit.clear(rule, visit.current, Relief::Drained(counter), |_| true);
    }
}

/// The compiler counts `s_getpc_b64` too, though it goes nowhere.
fn is_branch(instr: &Instr) -> bool {
    matches!(instr.op(), Op::S_BRANCH | Op::S_SETPC_B64 | Op::S_GETPC_B64)
        || instr.is(OpFlags::CONDITIONAL_BRANCH | OpFlags::CALL | OpFlags::SUBVECTOR_LOOP)
}
