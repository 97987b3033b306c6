//! The part that each instruction plays in a program's memory ordering, before or after lowering.

use super::memory_model::{MemoryModel, enters_interlock, leaves_interlock};
use crate::ir::{Class, Instr, InstrId, Op, OpFlags, Phase, Program, Reg};
use crate::target::Generation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// A `p_barrier`, or one half of a split one.
    Barrier,
    /// An `s_barrier` or one of its GFX12 halves.
    HardwareBarrier,
    InterlockStart,
    InterlockEnd,
    Access,
    /// What lowering makes of a barrier's fence: a wait on a memory counter, or a cache operation.
    Upkeep,
    /// An export or message, which may tell the next stage to start, or else what the model takes for control.
    Signal,
}

impl Part {
    /// Whether it is there to be crossed or not, as opposed to doing the crossing.
    pub fn is_wall(self) -> bool {
        matches!(self, Self::Barrier | Self::HardwareBarrier | Self::InterlockStart | Self::InterlockEnd)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub id: InstrId,
    pub part: Part,
    /// Whether an interlock section is open there, going by the listing's order. Its two ends count.
    pub in_section: bool,
}

/// For each block, the instructions that have a part, in order.
pub fn members(program: &Program, model: MemoryModel) -> Vec<Vec<Member>> {
    let final_export = final_export(program).filter(|_| model.generation >= Generation::Gfx11);
    let mut open = false;
    let mut member = |(id, instr): (InstrId, &Instr)| {
        let usual = || part(instr, program.phase).or(model.is_interlock_control(instr).then_some(Part::Signal));
        let part = if open && Some(id) == final_export { Part::InterlockEnd } else { usual()? };
        let in_section = open || matches!(part, Part::InterlockStart | Part::InterlockEnd);
        open = in_section && part != Part::InterlockEnd;
        Some(Member { id, part, in_section })
    };
    program.block_ids().map(|block| program.instrs_of(block).filter_map(&mut member).collect()).collect()
}

/// Dumps often lack the `done`, which the assembler sets on the last export.
fn final_export(program: &Program) -> Option<InstrId> {
    let mut exports =
        program.instrs().filter(|(_, instr)| instr.is_export() || instr.op() == Op::P_DUAL_SRC_EXPORT_GFX11);
    let marked = exports.clone().find(|(_, instr)| instr.modifiers.has("done"));
    marked.or_else(|| exports.next_back()).map(|(id, _)| id)
}

fn part(instr: &Instr, phase: Phase) -> Option<Part> {
    // Lowering drops the marker, and leaves the loop that polls for the overlapped waves.
    let polls = || phase == Phase::Hardware && instr.reads().any(|reg| reg == Reg::POPS_EXITING_WAVE_ID);
    let is_memory = instr.is_vector_memory() || instr.is_smem() || instr.is_ds();
    match instr.class() {
        _ if instr.is_memory_barrier() => Some(Part::Barrier),
        _ if enters_interlock(instr) || polls() => Some(Part::InterlockStart),
        _ if leaves_interlock(instr) || instr.message() == Some("ordered_ps_done") => Some(Part::InterlockEnd),
        Class::Barrier => Some(Part::HardwareBarrier),
        Class::Waitcnt if instr.is(OpFlags::COUNTER_WAIT) => Some(Part::Upkeep),
        _ if is_memory && instr.is(OpFlags::INVALIDATES_CACHE | OpFlags::WRITES_BACK_CACHE) => Some(Part::Upkeep),
        _ if is_memory && instr.operands.is_empty() => None,
        _ if is_memory || !instr.sync.storage.is_empty() => Some(Part::Access),
        _ if instr.is_export() || instr.message() == Some("gs_done") => Some(Part::Signal),
        _ => None,
    }
}
