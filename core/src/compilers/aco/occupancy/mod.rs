//! How many registers the pre-RA scheduler allows itself.
//!
//! The waves on a SIMD share one register file. Starting a load early costs registers, and so waves, which also hide
//! latency. ACO settles this once for a program: it picks a wave count, and no move may exceed one wave's share.

#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use serde::Serialize;

use crate::analysis::register_use::VGPR_LIMIT;
use crate::analysis::residency;
use crate::ir::{Op, Program, Reg};
use crate::target::{Generation, HardwareStage, SoftwareStages, Target, WaveSize};

/// The register file for which ACO's figures were tuned.
const CLASSIC_FILE: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct OccupancyPolicy {
    pub choice: WaveChoice,
    /// For `Stepped`: for programs of small, medium and large demand.
    pub aims: [Aim; 3],
    /// For `WithHeadroom`: the VGPRs that it adds to the demand, on a file of 256 or, from GFX10, of 512.
    pub headroom: u32,
    /// For `WithHeadroom`: a lower demand counts as this.
    pub least_vgprs: u32,
    /// For `WithHeadroom`: the lowest aim, as a scaled wave count.
    pub least_waves: u32,
    /// Whether a program needs every VGPR up to the highest that its entry, exits and calls name.
    pub counts_fixed_vgprs: bool,
    /// Left for the register allocator.
    pub spare_vgprs: u32,
    /// The most that a ray tracing shader may use: on most chips, and on those with the large register file.
    pub ray_tracing_vgprs: [u32; 2],
    /// Replaces the chip's SGPR limit in an NGG shader with stream output, before GFX12.
    pub stream_out_sgprs: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum WaveChoice {
    /// The aim comes from a table. Waves are scaled by the file's size, and rounded before they set the limit.
    Stepped,
    /// The aim leaves room above the demand. Waves are halved from GFX10, but only for the scans' figures.
    WithHeadroom,
}

/// What a program asks of the register file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Needs {
    /// The highest demand before scheduling.
    vgprs: u32,
    /// One more than the number of the highest VGPR in which it takes or passes on a value.
    fixed_vgprs: u32,
    uses_shared_vgprs: bool,
    streams_out: bool,
}

impl Needs {
    pub fn of(program: &Program, vgprs: u32) -> Self {
        let mut needs = Self { vgprs, ..Self::default() };
        for (_, instr) in program.instrs() {
            match instr.op() {
                Op::P_BPERMUTE_SHARED_VGPR | Op::P_PERMLANE64_SHARED_VGPR => needs.uses_shared_vgprs = true,
                // Queries use the GDS too, but only stream output takes turns at it.
                Op::DS_ORDERED_COUNT => needs.streams_out = true,
                Op::P_STARTPGM | Op::P_CALL | Op::P_RETURN | Op::P_JUMP_TO_EPILOG | Op::P_END_WITH_REGS => {
                    let regs = instr.definition_regs().chain(instr.operand_regs());
                    let ends = regs.map(|reg| (reg.first.0 + reg.count).saturating_sub(Reg::FIRST_VGPR.0));
                    needs.fixed_vgprs = ends.map(u32::from).fold(needs.fixed_vgprs, u32::max);
                }
                _ => {}
            }
        }
        needs
    }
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
    /// What its fixed registers span, if that counts and is more.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fixed_vgprs: Option<u32>,
    /// Set aside for exchanging values between the halves of a wave.
    pub shared_vgprs: u32,
    pub waves_per_workgroup: u32,
    pub by_registers: u32,
    /// The VGPRs that the aim leaves above the demand, if it is worked out so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub headroom: Option<u32>,
    /// More waves than this are not worth their registers.
    pub aim: u32,
    /// What one workgroup needs on each SIMD.
    pub minimum: u32,
    pub by_workgroups: u32,
    /// What `by_workgroups` is divided by.
    pub scale: u32,
    /// N, by which the scans' reaches and budgets go.
    pub scaled_waves: u32,
    /// The waves that are to share the register file.
    #[serde(skip)]
    pub planned_waves: u32,
    pub vgpr_limit: u32,
    pub sgpr_limit: u32,
}

impl OccupancyPolicy {
    /// `scaled_waves`, if given, replaces the computed figure.
    pub fn plan(&self, target: &Target, needs: Needs, scaled_waves: Option<u32>) -> Occupancy {
        let granule = target.gpu.vgpr_granule(target.wave);
        let (vgprs, shared_vgprs) = (needs.vgprs, if needs.uses_shared_vgprs { granule } else { 0 });
        let fixed_vgprs = Some(needs.fixed_vgprs).filter(|&fixed| self.counts_fixed_vgprs && fixed > vgprs);
        let by_registers =
            residency::waves_by_registers(target, fixed_vgprs.unwrap_or(vgprs).max(1).saturating_add(shared_vgprs));
        let (aim, scale, headroom) = self.aim(target, vgprs.saturating_add(shared_vgprs).max(fixed_vgprs.unwrap_or(0)));
        let waves_per_workgroup = residency::waves_per_workgroup(target);
        let minimum = waves_per_workgroup.div_ceil(target.gpu.simds_per_unit() * residency::units(target));
        let by_workgroups = residency::waves_by_workgroups(target, by_registers.min(aim.max(minimum)));

        let rounded = scaled_waves.unwrap_or(by_workgroups / scale).clamp(1, target.gpu.wave_cap);
        let (scaled_waves, planned_waves, sharers) = match (self.choice, scaled_waves) {
            (WaveChoice::WithHeadroom, None) => (by_workgroups / scale, by_workgroups.max(1), by_workgroups.max(1)),
            _ => (rounded, rounded * scale, (rounded * scale).max(minimum)),
        };
        let is_ngg = target.stage.hardware == HardwareStage::NextGenGeometry;
        let keeps_wave_id = needs.streams_out && is_ngg && target.generation() < Generation::Gfx12;
        Occupancy {
            vgprs,
            fixed_vgprs,
            shared_vgprs,
            waves_per_workgroup,
            by_registers,
            headroom,
            aim,
            minimum,
            by_workgroups,
            scale,
            scaled_waves,
            planned_waves,
            vgpr_limit: self.vgpr_limit(target, sharers, shared_vgprs),
            sgpr_limit: self.stream_out_sgprs.filter(|_| keeps_wave_id).unwrap_or(target.gpu.sgpr_limit()),
        }
    }

    /// The most that a move may need, if so many waves share the register file.
    pub fn vgpr_limit(&self, target: &Target, waves: u32, shared_vgprs: u32) -> u32 {
        let (file, granule) = (target.gpu.vgpr_file(target.wave), target.gpu.vgpr_granule(target.wave));
        let (share, addressable) = (file / waves / granule * granule, self.addressable_vgprs(target));
        let usable = match self.choice {
            WaveChoice::Stepped => share.saturating_sub(shared_vgprs).min(addressable),
            WaveChoice::WithHeadroom => share.min(addressable).saturating_sub(shared_vgprs),
        };
        usable.saturating_sub(self.spare_vgprs)
    }

    /// The waves worth aiming for, the scale of N, and the headroom.
    fn aim(&self, target: &Target, vgprs: u32) -> (u32, u32, Option<u32>) {
        let file = target.gpu.vgpr_file(target.wave);
        match self.choice {
            WaveChoice::Stepped => {
                let aim = self.aims.iter().rfind(|aim| vgprs >= aim.from_vgprs).unwrap_or(&self.aims[0]);
                (aim.waves * (file / CLASSIC_FILE), file / CLASSIC_FILE, None)
            }
            WaveChoice::WithHeadroom => {
                let scale = if target.generation() >= Generation::Gfx10 { 2 } else { 1 };
                let headroom = self.headroom * file / (CLASSIC_FILE * scale);
                let fitting = file / vgprs.max(self.least_vgprs).saturating_add(headroom);
                (fitting.max(self.least_waves * scale), scale, Some(headroom))
            }
        }
    }

    /// The most that one wave may have, however few there are.
    pub fn addressable_vgprs(&self, target: &Target) -> u32 {
        let has_large_file = target.gpu.vgpr_file(WaveSize::Wave64) > 2 * CLASSIC_FILE;
        let for_rays = self.ray_tracing_vgprs[usize::from(has_large_file)];
        if target.stage.software == SoftwareStages::RT { for_rays } else { VGPR_LIMIT }
    }
}

/// Whether the driver picks the workgroup size of this stage, and may pick one of several waves.
pub fn driver_picks_workgroup(target: &Target) -> bool {
    residency::default_workgroup_size(target) > target.wave.lanes()
}

/// The workgroup size that a `perfinfo` summary implies, of those with a `possible` number of waves. `vgprs` is the
/// figure of the shader's statistics. `None` if the present size fits, or nothing does.
pub fn workgroup_from_summary(
    target: &Target,
    num_waves: u32,
    max_utilization: f64,
    vgprs: u32,
    possible: RangeInclusive<u32>,
) -> Option<u32> {
    let lanes = target.wave.lanes();
    let fit = |waves: u32| {
        let exact = max_utilization * f64::from(waves * lanes);
        let threads = exact.round() as u32;
        let trial = Target { workgroup_size: Some(threads), ..target.clone() };
        let is_whole = (exact - exact.round()).abs() <= 0.01 && threads.div_ceil(lanes) == waves;
        (possible.contains(&waves) && is_whole && residency::waves(&trial, vgprs) == num_waves).then_some(threads)
    };
    let most_waves = residency::LARGEST_GEOMETRY_WORKGROUP / lanes;
    if !driver_picks_workgroup(target) || fit(residency::waves_per_workgroup(target).min(most_waves)).is_some() {
        return None;
    }
    (1..=most_waves).find_map(fit)
}
