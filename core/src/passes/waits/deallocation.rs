//! Whether a wave gives up its VGPRs before its last stores have finished.

use super::shader::{Allocation, PRIVATE_MEMORY};
use super::state::State;
use crate::analysis::memory_events::MemoryEvent;
use crate::compilers::aco::memory_model::sends;
use crate::ir::{Counter, Instr, Modifiers, Op};
use crate::trace::waits::{Deallocation, Held};

pub fn message() -> Instr {
    Instr::bare(Op::S_SENDMSG, Modifiers::from_iter(["sendmsg(dealloc_vgprs)"]))
}

pub fn is_message(instr: &Instr) -> bool {
    sends(instr, "dealloc_vgprs")
}

/// Why the message would gain nothing at an `s_endpgm` with this state, if so.
pub fn objection(state: &State, allocation: Allocation) -> Option<Deallocation> {
    if allocation.vgprs <= allocation.limit {
        return Some(Deallocation::FewVgprs);
    }
    if !state.counter(Counter::Vs).busy {
        return Some(Deallocation::NoStore);
    }
    let exports = || MemoryEvent::ALL.into_iter().filter(|event| event.is_export());
    let mut locks =
        state.register_records().filter(|record| exports().any(|event| record.facts.events.contains(event.into())));
    if let Some(export) = locks.find_map(|record| record.proof(Counter::Exp)) {
        return Some(Deallocation::ExportPending(export.origin.producer));
    }
    let mut stores = PRIVATE_MEMORY.iter().filter_map(|class| state.record(Held::Storage(class))?.proof(Counter::Vs));
    stores.find(|store| store.count == 0).map(|store| Deallocation::ScratchLast(store.origin.producer))
}
