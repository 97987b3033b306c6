//! Words for barriers, fences and loads into LDS.

use super::Checked;
use crate::check::code::{Hold, MayOrder, MemoryDoubt, Need};
use crate::explain::prose;
use crate::ir::{InstrId, OpFlags};
use crate::rules::WaitRule;
use crate::view::Prose;

const FILLS: &str = "starts to load into LDS";

impl Checked<'_> {
    /// Each instruction with what it does, if `rule` is about the order of memory accesses.
    pub(super) fn ordering_roles(&self, rule: WaitRule, need: &Need) -> Option<Vec<(InstrId, String)>> {
        let writes = if self.program[need.source].is_ds() { "starts to write LDS" } else { FILLS };
        let (first, last) = match rule {
            WaitRule::FirstWrite | WaitRule::OpenWrite | WaitRule::LeftWave => (writes, "lets the other waves go on"),
            WaitRule::FirstFill => (FILLS, "is the first to read LDS"),
            WaitRule::LdsDma => (FILLS, "accesses LDS"),
            WaitRule::NeverWaited => ("starts to load into LDS on each round of a loop", "reads LDS in that loop"),
            WaitRule::ReleaseWriteback => ("starts to write the cache back", "may tell others that the data is there"),
            WaitRule::BarrierDrains => ("accesses memory", "holds the wave"),
            WaitRule::Gws => ("synchronises with other workgroups", "follows it directly"),
            WaitRule::VccHalf => ("writes one half of `vcc`", "tests whether all of it is zero"),
            WaitRule::ScalarFlush => ("stores into the scalar cache", "ends the wave"),
            _ => return None,
        };
        let read = if rule == WaitRule::FirstWrite { "is the first to read LDS" } else { "then reads LDS" };
        let roles = [(need.source, first), (need.trigger, last)].into_iter().chain(need.others[0].map(|id| (id, read)));
        Some(roles.map(|(id, verb)| (id, verb.into())).collect())
    }

    /// What an open access does to the reader, where the story does not make it plain.
    pub(super) fn consequence(&self, rule: WaitRule, need: &Need) -> Option<&'static str> {
        Some(match rule {
            WaitRule::FirstWrite => {
                "A wave can reach the barrier before any of its writes to LDS has finished, so the read may not find the data."
            }
            WaitRule::FirstFill => {
                "A wave can reach the read before any of its loads into LDS has finished, and nothing else has written LDS."
            }
            WaitRule::NeverWaited => "On this way round the loop, nothing waits on the load's counter at all.",
            WaitRule::LdsDma if need.hold.amount > 0 => {
                "The count is not 0 because only this load must finish. The operations that started after it may go on."
            }
            _ => return None,
        })
    }

    pub(super) fn may_order(&self, hold: Hold, MayOrder { access, meets }: MayOrder) -> Prose {
        let place = match meets {
            Some(id) if self.program[id].is_opaque() => {
                format!("at line {}, which was not understood", self.line(id)).into()
            }
            Some(id) if self.program[id].is(OpFlags::CALL) => prose!["in the code that ", self.name(id), " calls"],
            Some(id) => prose!["at ", self.name(id)],
            None => "where the text ends".into(),
        };
        prose!["Without ", self.hold(hold), ", ", self.name(access), " could still be under way ", place, "."]
    }
}

pub(super) fn doubt(doubt: MemoryDoubt) -> &'static str {
    match doubt {
        MemoryDoubt::Addresses => {
            "This matters only if the two touch the same part of LDS, which the text does not show. A pipelined kernel \
             rightly reads one buffer while it fills another."
        }
        MemoryDoubt::EarlierData => {
            "This is a fragment or a function, so the read may be of data that was in LDS before."
        }
        MemoryDoubt::TwoUnits => {
            "`vm_vsrc(0)` has waited until the write was sent off, which is enough if the whole workgroup runs on \
                one compute unit. But the kernel's descriptor lets a workgroup span two."
        }
        MemoryDoubt::PlainStore => {
            "This matters only if that store is what tells other waves that the data is \
            ready. It has no flag that says so."
        }
        MemoryDoubt::LaterWriteBack => {
            "This is safe if other code writes the scalar cache back before the data is used."
        }
        MemoryDoubt::FlatOrder => {
            "The wait for LDS is there, and LLVM takes the two loads to return from memory in order."
        }
        MemoryDoubt::LlvmAlone => "LLVM 22 adds this and ACO does not. It was not confirmed on a GPU.",
    }
}
