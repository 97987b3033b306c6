//! How many registers the pre-RA scheduler allows itself.
//!
//! The waves on a SIMD share one register file. Starting a load early costs registers, and so waves, which also hide
//! latency. ACO settles this once for a program: it picks a wave count, and no move may exceed one wave's share.

use serde::Serialize;

use crate::analysis::register_use::VGPR_LIMIT;
use crate::analysis::residency;
use crate::target::{SoftwareStages, Target};

/// The register file for which ACO's figures were tuned.
const CLASSIC_FILE: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct OccupancyPolicy {
    /// For programs of small, medium and large demand.
    pub aims: [Aim; 3],
    /// Left for the register allocator.
    pub spare_vgprs: u32,
    /// The most that a ray tracing shader may use.
    pub ray_tracing_vgprs: u32,
}

/// How many waves are worth their registers, on a file of 256, for a program that needs at least `from_vgprs`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Aim {
    pub from_vgprs: u32,
    pub waves: u32,
}

/// The pre-RA scheduler's trade-off between waves and registers, with the figure of each step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Occupancy {
    /// The highest demand of the unscheduled program.
    pub vgprs: u32,
    /// Set aside for `p_bpermute_shared_vgpr`.
    pub shared_vgprs: u32,
    pub waves_per_workgroup: u32,
    pub by_registers: u32,
    /// More waves than this are not worth their registers.
    pub aim: u32,
    /// What one workgroup needs on each SIMD.
    pub minimum: u32,
    pub by_workgroups: u32,
    /// The size of the register file, in units of 256.
    pub scale: u32,
    /// `by_workgroups` as on a file of 256. The scans' windows and budgets go by this.
    pub scaled_waves: u32,
    pub vgpr_limit: u32,
    pub sgpr_limit: u32,
}

impl OccupancyPolicy {
    /// `scaled_waves`, if given, replaces the computed figure.
    pub fn plan(&self, target: &Target, vgprs: u32, uses_shared_vgprs: bool, scaled_waves: Option<u32>) -> Occupancy {
        let (file, granule) = (target.gpu.vgpr_file(target.wave), target.gpu.vgpr_granule(target.wave));
        let shared_vgprs = if uses_shared_vgprs { granule } else { 0 };
        let scale = file / CLASSIC_FILE;
        let by_registers = residency::waves_by_registers(target, vgprs.max(1).saturating_add(shared_vgprs));
        let aim = self.aims.iter().rfind(|aim| vgprs.saturating_add(shared_vgprs) >= aim.from_vgprs);
        let aim = aim.unwrap_or(&self.aims[0]).waves * scale;
        let waves_per_workgroup = residency::waves_per_workgroup(target);
        let minimum = waves_per_workgroup.div_ceil(target.gpu.simds_per_unit() * residency::units(target));
        let by_workgroups = residency::waves_by_workgroups(target, by_registers.min(aim.max(minimum)));
        let scaled_waves = scaled_waves.unwrap_or(by_workgroups / scale).clamp(1, target.gpu.wave_cap);
        let share = file / (scaled_waves * scale).max(minimum) / granule * granule;
        let addressable = if target.stage.software == SoftwareStages::RT { self.ray_tracing_vgprs } else { VGPR_LIMIT };
        Occupancy {
            vgprs,
            shared_vgprs,
            waves_per_workgroup,
            by_registers,
            aim,
            minimum,
            by_workgroups,
            scale,
            scaled_waves,
            vgpr_limit: share.saturating_sub(shared_vgprs).min(addressable).saturating_sub(self.spare_vgprs),
            sgpr_limit: target.gpu.sgpr_limit(),
        }
    }
}

/// The workgroup size that a `perfinfo` summary implies, for the stages where the driver picks it. `vgprs` is the
/// figure of the shader's statistics. `None` if the present size fits, or nothing does.
pub fn workgroup_from_summary(target: &Target, num_waves: u32, max_utilization: f64, vgprs: u32) -> Option<u32> {
    let lanes = target.wave.lanes();
    let fit = |waves: u32| {
        let exact = max_utilization * f64::from(waves * lanes);
        let threads = exact.round() as u32;
        let trial = Target { workgroup_size: Some(threads), ..target.clone() };
        let is_whole = (exact - exact.round()).abs() <= 0.01 && threads.div_ceil(lanes) == waves;
        (is_whole && residency::waves(&trial, vgprs) == num_waves).then_some(threads)
    };
    let most_waves = residency::LARGEST_GEOMETRY_WORKGROUP / lanes;
    let driver_picks = residency::default_workgroup_size(target) > lanes;
    if !driver_picks || fit(residency::waves_per_workgroup(target).min(most_waves)).is_some() {
        return None;
    }
    (1..=most_waves).find_map(fit)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compilers::MODELS;
    use crate::target::Stage;
    use crate::testing::target;

    fn staged(gpu: &str, lanes: u32, stage: &str, workgroup_size: Option<u32>, lds_bytes: u32) -> Target {
        Target { stage: Stage::named(stage).unwrap(), workgroup_size, lds_bytes, ..target(gpu, lanes) }
    }

    #[test]
    fn wave_counts_and_limits() {
        for (target, vgprs, shared, expected) in [
            (staged("polaris10", 64, "pixel", None, 0), 20, false, (7, 34)),
            (staged("vega10", 64, "compute", Some(256), 0), 26, false, (6, 38)),
            (staged("vega10", 64, "compute", Some(256), 32768), 20, false, (2, 126)),
            (staged("navi10", 32, "pixel", None, 0), 20, false, (5, 46)),
            (staged("navi21", 64, "pixel", None, 0), 20, false, (7, 30)),
            (staged("navi21", 64, "compute", None, 0), 20, true, (6, 30)),
            (staged("navi31", 32, "pixel", None, 0), 20, false, (2, 118)),
            (staged("vega10", 64, "ray-tracing", None, 0), 200, false, (1, 126)),
            (staged("vega10", 64, "compute", Some(u32::MAX), u32::MAX), u32::MAX, true, (1, 0)),
        ] {
            let occupancy = MODELS[0].pre_ra.occupancy.plan(&target, vgprs, shared, None);
            assert_eq!((occupancy.scaled_waves, occupancy.vgpr_limit), expected, "{target:?}");
        }
    }

    #[test]
    fn a_whole_workgroup_has_to_fit() {
        let occupancy =
            MODELS[0].pre_ra.occupancy.plan(&staged("navi31", 32, "compute", Some(1024), 65536 * 2), 20, false, None);
        assert_eq!((occupancy.minimum, occupancy.scaled_waves, occupancy.vgpr_limit), (8, 1, 190));
    }

    #[test]
    fn workgroups_of_several_waves_need_a_slot() {
        assert_eq!(residency::waves(&staged("vega10", 64, "compute", Some(128), 0), 24), 8);
        assert_eq!(residency::waves(&staged("vega10", 64, "compute", Some(64), 0), 24), 10);
    }

    #[test]
    fn a_summary_pins_the_workgroup_down() {
        let hull = staged("vega10", 64, "hull", None, 8192);
        assert_eq!(workgroup_from_summary(&hull, 2, 0.75, 24), Some(48));
        assert_eq!(workgroup_from_summary(&hull, 6, 1.0, 24), None);
        assert_eq!(workgroup_from_summary(&staged("vega10", 64, "pixel", None, 8192), 8, 1.0, 24), None);
    }
}
