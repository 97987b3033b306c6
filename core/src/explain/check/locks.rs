//! Words for the waits of scheduling mode 2, and for `xcnt`.

use super::Checked;
use crate::check::code::{Cause, Field, LockDoubt, Need, Unproven};
use crate::explain::{count, prose, rule_link};
use crate::ir::{Counter, DepctrField};
use crate::rules::{HazardRule, WaitRule};
use crate::view::Prose;

/// Why the need has this count.
pub(super) fn measure(need: &Need, is_scalar: bool) -> Option<Prose> {
    let younger = |noun| count(need.distance, noun);
    let reason = match need.hold.field {
        _ if is_scalar => return Some("Scalar accesses finish in any order, so the count is 0.".into()),
        _ if need.distance > need.hold.amount => return None,
        Field::Counter(counter) if counter != Counter::X => {
            return Some(
                "An access that has finished has read its registers, and so have the older ones of its kind.".into(),
            );
        }
        _ if need.distance == 0 => return None,
        _ if need.cause == Cause::Hazard(HazardRule::ExpertValuSource) => {
            format!("{} started after it", younger("VALU"))
        }
        Field::Depctr(DepctrField::VaVdst) => {
            format!("{} started after it and cannot overtake it", younger("VALU"))
        }
        Field::Depctr(_) => format!("{} of its kind started after it", younger("memory instruction")),
        _ => format!("{} started after it", younger("vector memory instruction")),
    };
    Some(format!("The count is {} because {reason}.", need.hold.amount).into())
}

pub(super) fn unproven(why: Unproven) -> &'static str {
    match why {
        Unproven::SchedulingMode => {
            "Scheduling mode 2 needs such waits, and the text does not show which mode holds here. \
            The comment `; options: sched-mode=2` says that the text starts in mode 2."
        }
        Unproven::Doubles => {
            "64-bit float instructions may finish out of turn, which is not modelled, so a larger count may not be safe."
        }
        Unproven::Replay => {
            "It may keep an atomic, or a store that signals to other waves, from being run again after a page fault. \
                LLVM also waits where the hardware \
            is thought to do so by itself, as after a branch."
        }
        Unproven::LaterHazards => {
            "No hazard that LLVM 22 knows needs it, but later releases know more hazards on this chip."
        }
    }
}

impl Checked<'_> {
    pub(super) fn lock_doubt(&self, doubt: LockDoubt) -> Prose {
        match doubt {
            LockDoubt::Mode => {
                prose![
                    "This matters only in scheduling mode 2 (",
                    rule_link(WaitRule::ExpertMode.rule()),
                    "), and the text does not show which mode it sets."
                ]
            }
            LockDoubt::LaterLlvm => "LLVM 22 does not wait here. Users saw wrong results, and later LLVM does \
                (llvm-project#201619)."
                .into(),
            LockDoubt::UnrelatedWait(wait) => prose![
                "LLVM 22 takes ",
                self.name(wait),
                " to cover this too, although that waits for other accesses and proves nothing about this one."
            ],
            LockDoubt::Replay => {
                "This matters only if accesses are replayed, that is, run again after a page fault. For that, XNACK \
                    must be on (`:xnack+` in the target says that it is, `:xnack-` that it is not), and bit 25 of \
                    `HW_REG_WAVE_MODE` must be set."
                    .into()
            }
            LockDoubt::PastLargestCount => {
                "More instructions of its kind lie between the two than the counter can tell apart, \
                so the first is probably done. LLVM waits for the largest count all the same."
                    .into()
            }
        }
    }
}
