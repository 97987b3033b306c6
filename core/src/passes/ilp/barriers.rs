//! Puts back the `p_barrier`s that a listing alone gives away. They emit no code, but the scheduler saw them.

use crate::compilers::Model;
use crate::ir::{Instr, Modifiers, Op, Program};

/// One goes before each barrier of the hardware, and is marked as `recovered`. A listing that has barriers of its own is
/// left alone. Returns how many there are.
pub fn infer_barriers(listing: &mut Program, model: &Model) -> usize {
    let known = listing.id_count();
    if listing.instrs().any(|(_, instr)| instr.is_memory_barrier()) {
        return 0;
    }
    for block in listing.block_ids() {
        for id in std::mem::take(&mut listing.blocks[block.index()].instrs) {
            let op = match listing[id].op() {
                Op::S_BARRIER_SIGNAL if model.ilp.sees_barrier_halves => Some(Op::P_BARRIER_SIGNAL),
                Op::S_BARRIER_WAIT if model.ilp.sees_barrier_halves => Some(Op::P_BARRIER_WAIT),
                _ => listing[id].arrives_at_barrier().then_some(Op::P_BARRIER),
            };
            let barrier = op.map(|op| listing.add(Instr { recovered: true, ..Instr::bare(op, Modifiers::default()) }));
            listing.blocks[block.index()].instrs.extend(barrier.into_iter().chain([id]));
        }
    }
    listing.id_count() - known
}
