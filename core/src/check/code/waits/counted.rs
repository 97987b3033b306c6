//! The counters on which `check` takes an instruction to run, where that is not what ACO's table says.
//!
//! ACO writes no loads into LDS, cache instructions or barriers with a result, so its table takes them for what they
//! look like. Every part of `check` asks here instead.

use smallvec::{SmallVec, smallvec};

use crate::analysis::memory_events::MemoryEvent;
use crate::ir::{Instr, Op, OpFlags};
use crate::target::Generation;

/// The queues that `instr` joins. It makes each operation that is in one of them older.
pub(in crate::check::code) fn events(instr: &Instr, generation: Generation) -> SmallVec<[MemoryEvent; 2]> {
    match instr.op() {
        Op::GLOBAL_INV => smallvec![MemoryEvent::Vmem],
        Op::S_BARRIER_SIGNAL_ISFIRST | Op::S_GET_BARRIER_STATE => smallvec![MemoryEvent::Smem],
        _ if is_out_of_turn(instr) => SmallVec::new(),
        _ => {
            let by_nature =
                |event| if event == MemoryEvent::Store && instr.is_fill() { MemoryEvent::Vmem } else { event };
            MemoryEvent::of(instr, generation).map(by_nature).collect()
        }
    }
}

/// Whether it is a cache instruction that keeps no order with loads. Only a `vmcnt` of 0 proves that it is done.
pub(in crate::check::code) fn is_out_of_turn(instr: &Instr) -> bool {
    instr.is_buffer() && instr.is(OpFlags::INVALIDATES_CACHE | OpFlags::WRITES_BACK_CACHE)
}

/// Whether `later` waits at the barrier that `signal` has asked about, and so has its answer too.
pub(super) fn answers(later: &Instr, signal: &Instr) -> bool {
    let barrier = || signal.operands.first()?.integer();
    (later.op(), signal.op()) == (Op::S_BARRIER_WAIT, Op::S_BARRIER_SIGNAL_ISFIRST)
        && barrier().is_some_and(|barrier| barrier as u16 == later.immediate() as u16)
}
