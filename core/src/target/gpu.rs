//! The chips, and the figures in which they differ.

use super::Generation::{self, *};
use super::WaveSize;

bitflags::bitflags! {
    /// What sets a chip apart from others of its generation.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Features: u32 {
        /// It replays loads after a page fault, unless the program says otherwise. See `Target::xnack`.
        const XNACK = 1;
        /// It has CDNA's matrix instructions. Their hazards are not modelled.
        const MFMA = 1 << 1;
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Gpu {
    /// Mesa's name.
    pub name: &'static str,
    pub llvm_name: &'static str,
    pub generation: Generation,
    features: Features,
    /// VGPRs per SIMD and the step in which they are handed out, both for wave64.
    vgpr_file: u32,
    vgpr_granule: u32,
    /// The most waves that one SIMD holds.
    pub wave_cap: u32,
    /// An APU that replays loads after a page fault.
    pub xnack: bool,
    /// A CDNA chip. It is run as GFX9, and its matrix hazards are not modelled.
    pub cdna: bool,
}

const fn chip(name: &'static str, llvm_name: &'static str, generation: Generation) -> Gpu {
    let (vgpr_file, vgpr_granule, wave_cap) = match generation {
        Gfx8 => (256, 4, 8),
        Gfx9 => (256, 4, 10),
        Gfx10 => (512, 4, 20),
        _ => (512, 8, 16),
    };
    Gpu {
        name,
        llvm_name,
        generation,
        features: Features::empty(),
        vgpr_file,
        vgpr_granule,
        wave_cap,
        xnack: false,
        cdna: false,
    }
}

const fn large_file(gpu: Gpu) -> Gpu {
    Gpu { vgpr_file: 768, vgpr_granule: 12, ..gpu }
}

const fn apu(gpu: Gpu) -> Gpu {
    Gpu { features: Features::XNACK, xnack: true, wave_cap: 10, ..gpu }
}

const fn cdna(name: &'static str) -> Gpu {
    Gpu { features: Features::MFMA, cdna: true, ..chip(name, name, Gfx9) }
}

/// The first chip of each generation is the one that results are measured on.
pub static GPUS: &[Gpu] = &[
    chip("polaris10", "gfx803", Gfx8),
    chip("polaris11", "gfx803", Gfx8),
    chip("polaris12", "gfx803", Gfx8),
    apu(chip("carrizo", "gfx801", Gfx8)),
    apu(chip("stoney", "gfx810", Gfx8)),
    chip("vega10", "gfx900", Gfx9),
    chip("vega12", "gfx904", Gfx9),
    chip("vega20", "gfx906", Gfx9),
    apu(chip("raven", "gfx902", Gfx9)),
    apu(chip("raven2", "gfx909", Gfx9)),
    apu(chip("renoir", "gfx90c", Gfx9)),
    cdna("gfx908"),
    cdna("gfx90a"),
    cdna("gfx940"),
    cdna("gfx941"),
    cdna("gfx942"),
    cdna("gfx950"),
    chip("navi10", "gfx1010", Gfx10),
    chip("navi12", "gfx1011", Gfx10),
    chip("navi14", "gfx1012", Gfx10),
    chip("navi21", "gfx1030", Gfx10_3),
    chip("navi22", "gfx1031", Gfx10_3),
    chip("navi23", "gfx1032", Gfx10_3),
    chip("vangogh", "gfx1033", Gfx10_3),
    chip("navi24", "gfx1034", Gfx10_3),
    chip("rembrandt", "gfx1035", Gfx10_3),
    chip("raphael_mendocino", "gfx1036", Gfx10_3),
    large_file(chip("navi31", "gfx1100", Gfx11)),
    large_file(chip("navi32", "gfx1101", Gfx11)),
    chip("navi33", "gfx1102", Gfx11),
    chip("phoenix", "gfx1103", Gfx11),
    chip("gfx1150", "gfx1150", Gfx11_5),
    large_file(chip("gfx1151", "gfx1151", Gfx11_5)),
    chip("gfx1152", "gfx1152", Gfx11_5),
    chip("gfx1153", "gfx1153", Gfx11_5),
    large_file(chip("gfx1201", "gfx1201", Gfx12)),
    large_file(chip("gfx1200", "gfx1200", Gfx12)),
];

impl Gpu {
    /// Finds a chip by Mesa's name or LLVM's.
    pub fn named(name: &str) -> Option<&'static Self> {
        GPUS.iter().find(|gpu| gpu.name.eq_ignore_ascii_case(name) || gpu.llvm_name.eq_ignore_ascii_case(name))
    }

    /// The chip that stands for a generation.
    pub fn typical(generation: Generation) -> &'static Self {
        GPUS.iter().find(|gpu| gpu.generation == generation).expect("the table has every generation")
    }

    pub fn has(&self, features: Features) -> bool {
        self.features.contains(features)
    }

    pub fn vgpr_file(&self, wave: WaveSize) -> u32 {
        self.vgpr_file * 64 / wave.lanes()
    }

    pub fn vgpr_granule(&self, wave: WaveSize) -> u32 {
        self.vgpr_granule * 64 / wave.lanes()
    }

    pub fn simds_per_unit(&self) -> u32 {
        if self.generation >= Gfx10 { 2 } else { 4 }
    }

    pub fn lds_granule(&self) -> u32 {
        if self.generation >= Gfx10_3 { 1024 } else { 512 }
    }

    pub fn sgpr_limit(&self) -> u32 {
        if self.generation >= Gfx10 { 108 } else { 102 }
    }
}
