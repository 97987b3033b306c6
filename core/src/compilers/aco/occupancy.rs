//! How many waves share a SIMD, and how many registers that leaves each of them.

use serde::Serialize;

use crate::target::{Generation, HardwareStage, SoftwareStages, Target};

const LDS_BYTES_PER_UNIT: u32 = 65536;
const WORKGROUPS_PER_UNIT: u32 = 16;
/// The register file for which ACO's windows and budgets were tuned, and the most that one wave can address.
const CLASSIC_FILE: u32 = 256;
const RAY_TRACING_VGPRS: u32 = 128;
/// Left for the register allocator.
const SLACK_VGPRS: u32 = 2;
/// The largest workgroup of a stage before the rasteriser.
const GEOMETRY_THREADS: u32 = 256;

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

impl Occupancy {
    /// `scaled_waves`, if given, replaces the computed figure.
    pub fn of(target: &Target, vgprs: u32, uses_shared_vgprs: bool, scaled_waves: Option<u32>) -> Self {
        let (file, granule) = (target.gpu.vgpr_file(target.wave), target.gpu.vgpr_granule(target.wave));
        let shared_vgprs = if uses_shared_vgprs { granule } else { 0 };
        let scale = file / CLASSIC_FILE;
        let by_registers = target.waves_by_registers(vgprs.max(1).saturating_add(shared_vgprs));
        let aim = match vgprs.saturating_add(shared_vgprs) {
            29.. => 5 * scale,
            25.. => 6 * scale,
            _ => 7 * scale,
        };
        let waves_per_workgroup = target.waves_per_workgroup();
        let minimum = waves_per_workgroup.div_ceil(target.gpu.simds_per_unit() * target.units());
        let by_workgroups = target.waves_by_workgroups(by_registers.min(aim.max(minimum)));
        let scaled_waves = scaled_waves.unwrap_or(by_workgroups / scale).clamp(1, target.gpu.wave_cap);
        let share = file / (scaled_waves * scale).max(minimum) / granule * granule;
        let addressable = if target.stage.software == SoftwareStages::RT { RAY_TRACING_VGPRS } else { CLASSIC_FILE };
        Self {
            vgprs,
            shared_vgprs,
            waves_per_workgroup,
            by_registers,
            aim,
            minimum,
            by_workgroups,
            scale,
            scaled_waves,
            vgpr_limit: share.saturating_sub(shared_vgprs).min(addressable).saturating_sub(SLACK_VGPRS),
            sgpr_limit: target.gpu.sgpr_limit(),
        }
    }
}

impl Target {
    /// The usual workgroup size of the stage, for when nothing tells the real one.
    pub fn default_workgroup_size(&self) -> u32 {
        match self.stage.hardware {
            HardwareStage::NextGenGeometry if self.stage.software.contains(SoftwareStages::GS) => GEOMETRY_THREADS,
            HardwareStage::NextGenGeometry => 128,
            HardwareStage::LegacyGeometry if self.generation() >= Generation::Gfx9 => 192,
            HardwareStage::Hull | HardwareStage::Local => 192,
            _ => self.wave.lanes(),
        }
    }

    pub fn waves_per_workgroup(&self) -> u32 {
        self.workgroup_size.unwrap_or_else(|| self.default_workgroup_size()).div_ceil(self.wave.lanes()).max(1)
    }

    /// How many waves of `vgprs` registers fit on a SIMD.
    pub fn waves_by_registers(&self, vgprs: u32) -> u32 {
        let granule = self.gpu.vgpr_granule(self.wave);
        (self.gpu.vgpr_file(self.wave) / granule / vgprs.div_ceil(granule).max(1)).min(self.gpu.wave_cap)
    }

    /// What is left of `waves` per SIMD, given that they come in whole workgroups, each with its own LDS.
    pub fn waves_by_workgroups(&self, waves: u32) -> u32 {
        let (simds, group) = (self.gpu.simds_per_unit() * self.units(), self.waves_per_workgroup());
        let granule = self.gpu.lds_granule();
        let by_lds = (LDS_BYTES_PER_UNIT * self.units() / granule).checked_div(self.lds_bytes.div_ceil(granule));
        let by_slots = (group > 1).then(|| WORKGROUPS_PER_UNIT * self.units());
        let workgroups = by_lds.into_iter().chain(by_slots).fold(waves * simds / group, u32::min);
        (workgroups * group).div_ceil(simds)
    }

    /// The workgroup size that a `perfinfo` summary implies, for the stages where the driver picks it. `vgprs` is the
    /// figure of the shader's statistics. `None` if the present size fits, or nothing does.
    pub fn workgroup_from_summary(&self, num_waves: u32, max_utilization: f64, vgprs: u32) -> Option<u32> {
        let lanes = self.wave.lanes();
        let fit = |waves: u32| {
            let exact = max_utilization * f64::from(waves * lanes);
            let threads = exact.round() as u32;
            let trial = Self { workgroup_size: Some(threads), ..self.clone() };
            let is_whole = (exact - exact.round()).abs() <= 0.01 && threads.div_ceil(lanes) == waves;
            (is_whole && trial.waves_by_workgroups(self.waves_by_registers(vgprs)) == num_waves).then_some(threads)
        };
        let driver_picks = self.default_workgroup_size() > lanes;
        if !driver_picks || fit(self.waves_per_workgroup().min(GEOMETRY_THREADS / lanes)).is_some() {
            return None;
        }
        (1..=GEOMETRY_THREADS / lanes).find_map(fit)
    }

    /// The compute units that one workgroup may span.
    fn units(&self) -> u32 {
        if self.wgp_mode() { 2 } else { 1 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::target::Stage;
    use crate::testing::target;

    fn staged(gpu: &str, lanes: u32, stage: &str, workgroup_size: Option<u32>, lds_bytes: u32) -> Target {
        let stage = Stage::NAMED.into_iter().find(|(name, _)| *name == stage).unwrap().1;
        Target { stage, workgroup_size, lds_bytes, ..target(gpu, lanes) }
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
            let occupancy = Occupancy::of(&target, vgprs, shared, None);
            assert_eq!((occupancy.scaled_waves, occupancy.vgpr_limit), expected, "{target:?}");
        }
    }

    #[test]
    fn a_whole_workgroup_has_to_fit() {
        let occupancy = Occupancy::of(&staged("navi31", 32, "compute", Some(1024), 65536 * 2), 20, false, None);
        assert_eq!((occupancy.minimum, occupancy.scaled_waves, occupancy.vgpr_limit), (8, 1, 190));
    }

    #[test]
    fn workgroups_of_several_waves_need_a_slot() {
        assert_eq!(staged("vega10", 64, "compute", Some(128), 0).waves_by_workgroups(10), 8);
        assert_eq!(staged("vega10", 64, "compute", Some(64), 0).waves_by_workgroups(10), 10);
    }

    #[test]
    fn a_summary_pins_the_workgroup_down() {
        let hull = staged("vega10", 64, "hull", None, 8192);
        assert_eq!(hull.workgroup_from_summary(2, 0.75, 24), Some(48));
        assert_eq!(hull.workgroup_from_summary(6, 1.0, 24), None);
        assert_eq!(staged("vega10", 64, "pixel", None, 8192).workgroup_from_summary(8, 1.0, 24), None);
    }
}
