//! The workgroup size of a stage before the rasteriser. The driver chooses it, and no dump prints it.

use std::ops::RangeInclusive;

use crate::compilers::aco::occupancy;
use crate::explain::facts::Reason;
use crate::ir::{Class, Op, Phase, Scope};
use crate::target::{Generation, Target};
use crate::text::{Shader, Stated};
use crate::view::Source;

pub(super) struct Inferred {
    pub size: Stated<u32>,
    pub source: Source,
    pub reason: Reason<'static>,
}

/// `None` if the text gives no cause to change the size that `target` has.
pub(super) fn infer(shader: &Shader, target: &Target) -> Option<Inferred> {
    let for_outputs = from_mesh_outputs(shader, target);
    let workgroup_size = for_outputs.as_ref().map(|found| found.size.value).or(target.workgroup_size);
    let is_open = workgroup_size.is_none() && occupancy::driver_picks_workgroup(target);
    let several = has_several_waves(shader).filter(|_| is_open);
    let possible = match several {
        Some(Stated { value: true, .. }) => 2..=u32::MAX,
        Some(_) => 1..=1,
        None => 1..=u32::MAX,
    };
    let fitting = from_summary(shader, &Target { workgroup_size, ..target.clone() }, possible);
    if let Some(Stated { value: false, line }) = several {
        let value = fitting.map_or(target.wave.lanes(), |found| found.size.value);
        return Some(Inferred { size: Stated { value, line }, source: Source::Guess, reason: Reason::OneWave });
    }
    fitting.or(for_outputs)
}

/// A barrier for the workgroup becomes an `s_barrier` only if that has several waves. The line is the barrier's.
fn has_several_waves(shader: &Shader) -> Option<Stated<bool>> {
    let mut earlier = [Phase::Ssa, Phase::Allocated].into_iter().find_map(|phase| shader.program(phase))?.instrs();
    let (_, barrier) =
        earlier.find(|(_, instr)| instr.is_memory_barrier() && instr.sync.exec_scope == Scope::Workgroup)?;
    let listing = shader.program(Phase::Hardware).filter(|_| shader.listing_is_acos)?;
    let value = listing.instrs().any(|(_, instr)| instr.class() == Class::Barrier);
    let is_whole = || listing.instrs().next_back().is_some_and(|(_, last)| last.op() == Op::S_ENDPGM);
    (value || is_whole()).then_some(Stated { value, line: barrier.line? })
}

fn from_mesh_outputs(shader: &Shader, target: &Target) -> Option<Inferred> {
    let size = shader.stated.mesh_outputs?;
    let is_short = target.generation() < Generation::Gfx11 && target.workgroup_size? < size.value;
    is_short.then_some(Inferred { size, source: Source::Text, reason: Reason::MeshOutputs })
}

fn from_summary(shader: &Shader, target: &Target, possible: RangeInclusive<u32>) -> Option<Inferred> {
    let stated = &shader.stated;
    let (waves, used) = (stated.num_waves?, stated.max_utilization?);
    let value = occupancy::workgroup_from_summary(target, waves.value, used.value, stated.vgprs?, possible)?;
    Some(Inferred { size: Stated { value, line: used.line }, source: Source::Guess, reason: Reason::FitsSummary })
}
