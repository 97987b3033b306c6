//! ACO's scheduler before register allocation: it puts independent work between each load and its first user.
//!
//! It walks down each block, and makes each load the *anchor* of a *scan*. The scan first looks at the instructions
//! above the anchor, nearest first, and moves each such *candidate* below it. It then finds the anchor's first user, and
//! moves candidates from below that to above it. A candidate that may not move is either *skipped*, so that later ones
//! have to cross it too, or it stops that part of the scan. So does the scan's reach or budget running out.

mod down;
mod facts;
mod limits;
mod marks;
mod scan;
mod scheduler;
mod store_cost;
#[cfg(test)]
mod tests;
mod up;
mod walk;
mod whole_clause;

pub use limits::limits;
use scheduler::Scheduler;

use crate::compilers::Model;
use crate::compilers::aco::liveness::Liveness;
use crate::compilers::aco::memory_model::MemoryModel;
use crate::ir::{BlockId, BlockKind, ExportTarget, Op, Phase, Program};
use crate::target::{Generation, Generations, HardwareStage, SoftwareStages, Target};
use crate::trace::Trace;
use crate::trace::pre_ra::Event;

pub fn run(program: &mut Program, target: &Target, model: &Model, trace: &mut Trace<Event>) {
    // Once registers are assigned, temporaries no longer tell what depends on what.
    if program.phase > Phase::Ssa || program.blocks.is_empty() {
        return;
    }
    let liveness = Liveness::of(program, target);
    if !liveness.is_known() {
        trace.record(BlockId(0), || Event::TooMuchLive);
        return;
    }
    let memory = MemoryModel::of(program, target, model);
    let facts = facts::gather(program, &liveness, memory);
    let vgprs = facts.iter().map(|facts| facts.demand.vgpr);
    let vgprs = vgprs.chain(program.block_ids().map(|block| liveness.entry_demand(block).vgpr)).max().unwrap_or(0);
    let occupancy = limits(program, vgprs, target, model);
    trace.record(BlockId(0), || Event::Limits(Box::new(occupancy.clone())));

    let hoists_positions = hoists_positions(program, target);
    let mut scheduler = Scheduler::new(program, target, model, trace, (&liveness, memory), facts, &occupancy);
    for block in scheduler.program.block_ids() {
        scheduler.block = block;
        let exports = hoists_positions && scheduler.program[block].kind.contains(BlockKind::EXPORT_END);
        walk::block(&mut scheduler, exports);
    }
}

/// Whether position exports are anchors. In NGG the driver decides that, and the dump does not show it. It does so for
/// shaders that cull, which are recognised by their `ds_write_b8`.
fn hoists_positions(program: &Program, target: &Target) -> bool {
    if target.stage.hardware != HardwareStage::NextGenGeometry {
        return true;
    }
    let mut exports = program.instrs().filter_map(|(_, instr)| instr.export_target());
    Generations::between(Generation::Gfx10, Generation::Gfx10_3).contains(target.generation())
        && [SoftwareStages::VS, SoftwareStages::TES].contains(&target.stage.software)
        && program.instrs().any(|(_, instr)| instr.op() == Op::DS_WRITE_B8)
        && exports.rfind(|export| matches!(export, ExportTarget::Position | ExportTarget::Primitive))
            == Some(ExportTarget::Position)
}
