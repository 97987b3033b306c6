//! What the cycle model takes from a workgroup's size, and what its figures tell about that size.

use crate::analysis::residency;
use crate::target::{SoftwareStages, Target, WaveSize};

const LARGEST_WORKGROUP: u32 = 1024;
/// The driver's usual limit for a stage before the rasteriser that has no geometry shader.
const USUAL_WORKGROUP: u32 = 128;

/// How many waves of one workgroup share a SIMD, and how that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroupWaves {
    Known(u32),
    /// The likeliest count that reproduces the text's clk column.
    FitsClk(u32),
    Guessed(u32),
}

impl GroupWaves {
    pub fn count(self) -> u32 {
        let (Self::Known(count) | Self::FitsClk(count) | Self::Guessed(count)) = self;
        count
    }
}

/// The share of lanes that a workgroup fills.
pub(super) fn utilization(workgroup_size: u32, wave: WaveSize) -> f64 {
    let (size, lanes) = (f64::from(workgroup_size.max(1)), f64::from(wave.lanes()));
    size / ((size / lanes).ceil() * lanes)
}

/// Whether the compiler would print this `max_utilization`, with its six decimals.
fn prints(size: u32, printed: f64, wave: WaveSize) -> bool {
    (utilization(size, wave) - printed).abs() < 0.51e-6
}

/// The smallest size that gives the printed `max_utilization`.
pub fn workgroup_size_for(printed: f64, wave: WaveSize) -> Option<u32> {
    (1..=LARGEST_WORKGROUP).find(|&size| prints(size, printed, wave))
}

/// How many waves of a workgroup of `size` invocations share a SIMD.
pub fn group_waves(target: &Target, size: u32) -> u32 {
    size.div_ceil(target.wave.lanes()).div_ceil(target.gpu.simds_per_unit() * residency::units(target))
}

/// Each count that `group_waves` can have, the likeliest first. The arguments are the summary's figures.
pub fn likely_group_waves(target: &Target, waves: Option<u32>, max_utilization: Option<f64>) -> Vec<u32> {
    let has_geometry_shader = target.stage.software.contains(SoftwareStages::GS);
    let usual = if has_geometry_shader { residency::LARGEST_GEOMETRY_WORKGROUP } else { USUAL_WORKGROUP };
    let sizes = (1..=usual).rev().chain(usual + 1..=LARGEST_WORKGROUP);
    let fill = sizes.clone().filter(|&size| prints(size, max_utilization.unwrap_or(1.0), target.wave));
    let allow_waves = fill.clone().filter(|&size| {
        let sized = Target { workgroup_size: Some(size), ..target.clone() };
        waves
            .is_some_and(|waves| waves <= target.gpu.wave_cap && residency::waves_by_workgroups(&sized, waves) == waves)
    });
    let mut counts = Vec::new();
    for size in target.workgroup_size.into_iter().chain(allow_waves).chain(fill).chain(sizes) {
        let count = group_waves(target, size);
        if !counts.contains(&count) {
            counts.push(count);
        }
    }
    counts
}
