//! The chips, and the figures in which they differ.

use super::Generation::{self, *};
use super::{Generic, WaveSize};

bitflags::bitflags! {
    /// What a chip has that others of its generation may lack.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Features: u32 {
        /// It replays loads after a page fault, unless the program says otherwise. See `Target::xnack`.
        const XNACK = 1;
        /// It is a CDNA chip, with matrix instructions and accumulation registers.
        const MFMA = 1 << 1;
        /// CDNA2 or later. Its VGPRs and accumulation registers share one file.
        const CDNA2 = 1 << 5;
        const CDNA3 = 1 << 6;
        const CDNA4 = 1 << 7;
        /// Its matrix unit is slower than those of the other chips of its generation.
        const SLOW_WMMA = 1 << 12;
        /// `v_fma_f32` runs at the full rate.
        const FAST_FMA = 1 << 2;
        /// No compiler can be run for it without the chip, so it goes by the rules of its nearest relative.
        const UNMEASURED = 1 << 16;
        /// It may answer a point sample without the sampler.
        const FAST_POINT_SAMPLES = 1 << 3;
        /// Its registers have error correction, so a 16-bit load rewrites the other half too.
        const SRAM_ECC = 1 << 4;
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
}

const fn chip(
    [name, llvm_name]: [&'static str; 2],
    generation: Generation,
    (vgpr_file, vgpr_granule): (u32, u32),
    wave_cap: u32,
    features: Features,
) -> Gpu {
    Gpu { name, llvm_name, generation, features, vgpr_file, vgpr_granule, wave_cap }
}

const PLAIN: Features = Features::FAST_FMA;
const APU: Features = PLAIN.union(Features::XNACK);
const ECC: Features = PLAIN.union(Features::SRAM_ECC);
const UNMEASURED: Features = PLAIN.union(Features::UNMEASURED);
const CDNA1: Features = ECC.union(Features::MFMA);
const CDNA2: Features = CDNA1.union(Features::CDNA2);
const CDNA3: Features = CDNA2.union(Features::CDNA3);
const CDNA4: Features = CDNA3.union(Features::CDNA4);
const POINT: Features = PLAIN.union(Features::FAST_POINT_SAMPLES);

/// The first chip of each generation is the one that results are measured on. CDNA chips have GFX9's encodings,
/// and those of GFX11.7 run as GFX11.5.
pub static GPUS: &[Gpu] = &[
    chip(["polaris10", "gfx803"], Gfx8, (256, 4), 8, Features::empty()),
    chip(["polaris11", "gfx803"], Gfx8, (256, 4), 8, Features::empty()),
    chip(["polaris12", "gfx803"], Gfx8, (256, 4), 8, Features::empty()),
    chip(["vegam", "gfx803"], Gfx8, (256, 4), 8, Features::empty()),
    chip(["fiji", "gfx803"], Gfx8, (256, 4), 10, Features::empty()),
    chip(["tonga", "gfx802"], Gfx8, (256, 4), 10, Features::empty()),
    chip(["iceland", "gfx802"], Gfx8, (256, 4), 10, Features::empty()),
    chip(["carrizo", "gfx801"], Gfx8, (256, 4), 10, APU),
    chip(["stoney", "gfx810"], Gfx8, (256, 4), 10, Features::XNACK),
    chip(["vega10", "gfx900"], Gfx9, (256, 4), 10, PLAIN),
    chip(["vega12", "gfx904"], Gfx9, (256, 4), 10, PLAIN),
    chip(["vega20", "gfx906"], Gfx9, (256, 4), 10, ECC),
    chip(["renoir", "gfx90c"], Gfx9, (256, 4), 10, APU),
    chip(["raven", "gfx902"], Gfx9, (256, 4), 10, APU),
    chip(["raven2", "gfx909"], Gfx9, (256, 4), 10, APU),
    chip(["gfx908", "gfx908"], Gfx9, (256, 4), 10, CDNA1),
    chip(["gfx90a", "gfx90a"], Gfx9, (512, 8), 8, CDNA2),
    chip(["gfx940", "gfx940"], Gfx9, (512, 8), 8, CDNA3),
    chip(["gfx941", "gfx941"], Gfx9, (512, 8), 8, CDNA3),
    chip(["gfx942", "gfx942"], Gfx9, (512, 8), 8, CDNA3),
    chip(["gfx950", "gfx950"], Gfx9, (512, 8), 8, CDNA4),
    chip(["navi10", "gfx1010"], Gfx10, (512, 4), 20, PLAIN),
    chip(["navi12", "gfx1011"], Gfx10, (512, 4), 20, PLAIN),
    chip(["navi14", "gfx1012"], Gfx10, (512, 4), 20, PLAIN),
    chip(["gfx1013", "gfx1013"], Gfx10, (512, 4), 20, PLAIN),
    chip(["navi21", "gfx1030"], Gfx10_3, (512, 8), 16, PLAIN),
    chip(["navi22", "gfx1031"], Gfx10_3, (512, 8), 16, PLAIN),
    chip(["navi23", "gfx1032"], Gfx10_3, (512, 8), 16, PLAIN),
    chip(["vangogh", "gfx1033"], Gfx10_3, (512, 8), 16, PLAIN),
    chip(["navi24", "gfx1034"], Gfx10_3, (512, 8), 16, PLAIN),
    chip(["rembrandt", "gfx1035"], Gfx10_3, (512, 8), 16, PLAIN),
    chip(["raphael_mendocino", "gfx1036"], Gfx10_3, (512, 8), 16, PLAIN),
    chip(["navi31", "gfx1100"], Gfx11, (768, 12), 16, PLAIN),
    chip(["navi32", "gfx1101"], Gfx11, (768, 12), 16, PLAIN),
    chip(["navi33", "gfx1102"], Gfx11, (512, 8), 16, PLAIN),
    chip(["phoenix", "gfx1103"], Gfx11, (512, 8), 16, PLAIN),
    chip(["gfx1150", "gfx1150"], Gfx11_5, (512, 8), 16, POINT),
    chip(["gfx1151", "gfx1151"], Gfx11_5, (768, 12), 16, POINT),
    chip(["gfx1152", "gfx1152"], Gfx11_5, (512, 8), 16, POINT),
    chip(["gfx1153", "gfx1153"], Gfx11_5, (512, 8), 16, PLAIN),
    chip(["gfx1156", "gfx1156"], Gfx11_5, (512, 8), 16, UNMEASURED),
    chip(["gfx1170", "gfx1170"], Gfx11_5, (512, 8), 16, UNMEASURED),
    chip(["gfx1171", "gfx1171"], Gfx11_5, (512, 8), 16, UNMEASURED),
    chip(["gfx1201", "gfx1201"], Gfx12, (768, 12), 16, PLAIN),
    chip(["gfx1200", "gfx1200"], Gfx12, (768, 12), 16, PLAIN),
    chip(["gfx1250", "gfx1250"], Gfx12_5, (512, 8), 16, ECC),
    chip(["gfx1251", "gfx1251"], Gfx12_5, (512, 8), 16, ECC.union(Features::SLOW_WMMA)),
];

/// Further names, each with the chip that it means.
const ALIASES: &[(&str, &str)] = &[
    ("tongapro", "tonga"),
    ("gfx805", "tonga"),
    ("mi100", "gfx908"),
    ("mi200", "gfx90a"),
    ("mi250", "gfx90a"),
    ("mi300", "gfx942"),
    ("mi350", "gfx950"),
    ("arcturus", "gfx908"),
    ("aldebaran", "gfx90a"),
    ("phoenix2", "phoenix"),
    ("gfx1103_r1", "phoenix"),
    ("gfx1103_r2", "phoenix"),
    ("strix1", "gfx1150"),
    ("strix_halo", "gfx1151"),
    ("krackan1", "gfx1152"),
];

impl Gpu {
    /// Finds a chip by Mesa's name or LLVM's.
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = Generic::named(name).map_or(name, |generic| generic.members[0]);
        let name = ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(name)).map_or(name, |&(_, chip)| chip);
        GPUS.iter().find(|gpu| gpu.name.eq_ignore_ascii_case(name) || gpu.llvm_name.eq_ignore_ascii_case(name))
    }

    /// The chip that stands for a generation.
    pub fn typical(generation: Generation) -> &'static Self {
        GPUS.iter().find(|gpu| gpu.generation == generation).expect("the table has every generation")
    }

    /// Whether the two differ in nothing but their names.
    pub fn is_like(&self, other: &Self) -> bool {
        *self == Self { name: self.name, llvm_name: self.llvm_name, ..*other }
    }

    pub fn has(&self, features: Features) -> bool {
        self.features.contains(features)
    }

    /// Which CDNA it is, from 1.
    pub fn cdna(&self) -> Option<u8> {
        let steps = self.features.intersection(Features::MFMA | Features::CDNA2 | Features::CDNA3 | Features::CDNA4);
        Some(steps.bits().count_ones() as u8).filter(|&version| version > 0)
    }

    /// Whether it has no graphics hardware, so that no driver compiles for it with ACO.
    pub fn is_for_compute(&self) -> bool {
        self.has(Features::MFMA) || self.generation == Gfx12_5
    }

    /// "GFX11", or "CDNA3".
    pub fn family(&self) -> String {
        self.cdna().map_or_else(|| self.generation.to_string(), |version| format!("CDNA{version}"))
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

    pub fn lds_bytes_per_unit(&self) -> u32 {
        1024 * if self.has(Features::CDNA4) { 160 } else { 64 }
    }

    pub fn lds_granule(&self) -> u32 {
        match self.generation {
            _ if self.has(Features::CDNA4) => 1280,
            Gfx8 | Gfx9 | Gfx10 => 512,
            _ => 1024,
        }
    }

    pub fn sgpr_limit(&self) -> u32 {
        if self.generation >= Gfx10 { 108 } else { 102 }
    }
}
