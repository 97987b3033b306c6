//! The workgroup size of a stage before the rasteriser. The driver chooses it, and no dump prints it.

use crate::compilers::aco::occupancy;
use crate::explain::facts::Reason;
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
    from_summary(shader, &Target { workgroup_size, ..target.clone() }).or(for_outputs)
}

fn from_mesh_outputs(shader: &Shader, target: &Target) -> Option<Inferred> {
    let size = shader.stated.mesh_outputs?;
    let is_short = target.generation() < Generation::Gfx11 && target.workgroup_size? < size.value;
    is_short.then_some(Inferred { size, source: Source::Text, reason: Reason::MeshOutputs })
}

fn from_summary(shader: &Shader, target: &Target) -> Option<Inferred> {
    let stated = &shader.stated;
    let (waves, used) = (stated.num_waves?, stated.max_utilization?);
    let value = occupancy::workgroup_from_summary(target, waves.value, used.value, stated.vgprs?)?;
    Some(Inferred { size: Stated { value, line: used.line }, source: Source::Guess, reason: Reason::FitsSummary })
}
