//! The wave count and the register limit: the release's own, or what the user asks for.

use crate::compilers::Model;
use crate::compilers::aco::occupancy::{Needs, Occupancy, OccupancyPolicy, WaveChoice};
use crate::ir::Program;
use crate::target::Target;

/// For a program whose highest demand before scheduling is `vgprs`.
pub fn limits(program: &Program, vgprs: u32, target: &Target, model: &Model) -> Occupancy {
    let switches = &model.pre_ra;
    let mut limits = switches.occupancy.plan(target, Needs::of(program, vgprs), switches.waves);
    if let Some(waves) = switches.target_waves {
        let asked = for_waves(waves.min(target.gpu.wave_cap), &limits, &switches.occupancy, target);
        limits =
            Occupancy { scaled_waves: switches.waves.map_or(asked.scaled_waves, |_| limits.scaled_waves), ..asked };
    }
    Occupancy { vgpr_limit: switches.vgpr_limit.unwrap_or(limits.vgpr_limit), ..limits }
}

/// The limit is that of just so many waves, even in a release that would round them to a whole N first.
fn for_waves(waves: u32, own: &Occupancy, policy: &OccupancyPolicy, target: &Target) -> Occupancy {
    let (planned_waves, least_factor) =
        (waves.max(own.minimum).max(1), u32::from(policy.choice == WaveChoice::Stepped));
    Occupancy {
        planned_waves,
        scaled_waves: (planned_waves / own.scale).max(least_factor),
        vgpr_limit: policy.vgpr_limit(target, planned_waves, own.shared_vgprs),
        ..own.clone()
    }
}
