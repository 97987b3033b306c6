//! How many waves fit on a SIMD, given the registers, the LDS and the workgroup size that a shader needs.

use crate::target::{Features, Generation, HardwareStage, SoftwareStages, Target};

const WORKGROUPS_PER_UNIT: u32 = 16;
const SGPR_FILE: u32 = 800;
const SGPR_GRANULE: u32 = 16;
/// For a stage before the rasteriser.
pub const LARGEST_GEOMETRY_WORKGROUP: u32 = 256;

pub fn waves(target: &Target, vgprs: u32) -> u32 {
    waves_by_workgroups(target, waves_by_registers(target, vgprs))
}

/// How much of the vector register file a wave takes. On CDNA1 the accumulation registers have a file of their own, of the
/// same size. From CDNA2 they follow the VGPRs, at a multiple of 4.
pub fn vector_share(target: &Target, vgprs: u32, accumulators: u32) -> u32 {
    if accumulators > 0 && target.gpu.has(Features::CDNA2) {
        vgprs.max(1).next_multiple_of(4) + accumulators
    } else {
        vgprs.max(accumulators)
    }
}

pub fn waves_by_registers(target: &Target, vgprs: u32) -> u32 {
    let granule = target.gpu.vgpr_granule(target.wave);
    (target.gpu.vgpr_file(target.wave) / granule / vgprs.div_ceil(granule).max(1)).min(target.gpu.wave_cap)
}

/// Before GFX10 the waves of a SIMD share its SGPRs too. `vcc` and XNACK's mask are then taken from a wave's share.
pub fn waves_by_sgprs(target: &Target, sgprs: u32, names_vcc: bool) -> u32 {
    let special = if target.xnack.may_be_on() { 4 } else { 2 * u32::from(names_vcc) };
    let by_file = SGPR_FILE / (sgprs + special).max(1).next_multiple_of(SGPR_GRANULE);
    if target.generation() < Generation::Gfx10 { by_file.min(target.gpu.wave_cap) } else { target.gpu.wave_cap }
}

/// What is left of `waves` per SIMD, given that they come in whole workgroups, each with its own LDS.
pub fn waves_by_workgroups(target: &Target, waves: u32) -> u32 {
    let (units, group, granule) = (units(target), waves_per_workgroup(target), target.gpu.lds_granule());
    let simds = target.gpu.simds_per_unit() * units;
    let by_lds = (target.gpu.lds_bytes_per_unit() * units / granule).checked_div(target.lds_bytes.div_ceil(granule));
    let by_slots = (group > 1).then_some(WORKGROUPS_PER_UNIT * units);
    let workgroups = by_lds.into_iter().chain(by_slots).fold(waves * simds / group, u32::min);
    (workgroups * group).div_ceil(simds)
}

pub fn waves_per_workgroup(target: &Target) -> u32 {
    target.workgroup_size.unwrap_or_else(|| default_workgroup_size(target)).div_ceil(target.wave.lanes()).max(1)
}

/// The usual workgroup size of the stage, for when nothing tells the real one.
pub fn default_workgroup_size(target: &Target) -> u32 {
    let has_geometry_shader = target.stage.software.contains(SoftwareStages::GS);
    match target.stage.hardware {
        HardwareStage::NextGenGeometry if has_geometry_shader => LARGEST_GEOMETRY_WORKGROUP,
        HardwareStage::NextGenGeometry => 128,
        HardwareStage::LegacyGeometry if target.generation() >= Generation::Gfx9 => 192,
        HardwareStage::Hull | HardwareStage::Local => 192,
        _ => target.wave.lanes(),
    }
}

/// The compute units that one workgroup may span.
pub fn units(target: &Target) -> u32 {
    if target.wgp_mode() { 2 } else { 1 }
}
