//! The releases that are modelled. A later one names only what it changes, and ends each part with `..MESA_25_0.part`.

use super::aco::occupancy::{Aim, OccupancyPolicy};
use super::aco::timing::Resource::{self, Branch, Complex, Export, Lds, Scalar, Valu, Vmem};
use super::aco::timing::{ClassTimings, Latencies, LatencyRow, Timing, Timings};
use super::hazards::Hazards;
use super::model::{ByWaves, Cycles, Delays, Ilp, Model, PreRa, ScanLimits, Source};
use super::si_blocks::{Grouping, SiBlocks};
use crate::analysis::memory_events::LoadPaths;
use crate::ir::{Class, Format, Op};
use crate::target::{Generation, Generations};

/// The first is the default.
pub static MODELS: &[Model] = &[MESA_25_0];

const MESA_25_0: Model = Model {
    id: "mesa-25.0",
    name: "Mesa 25.0",
    exact_name: "Mesa 25.0.7",
    pre_ra: PreRa {
        occupancy: OccupancyPolicy {
            aims: [Aim { from_vgprs: 0, waves: 7 }, Aim { from_vgprs: 25, waves: 6 }, Aim { from_vgprs: 29, waves: 5 }],
            spare_vgprs: 2,
            ray_tracing_vgprs: 128,
        },
        smem: ScanLimits { reach: by_waves(349, -35), budget: by_waves(64, -4) },
        vmem: ScanLimits { reach: by_waves(1023, -64), budget: by_waves(256, -16) },
        lds: ScanLimits { reach: by_waves(64, 0), budget: by_waves(32, 0) },
        lds_direct_budget: by_waves(10, 0),
        position_reach: by_waves(511, 0),
        ngg_position_reach: by_waves(127, 0),
        store_budget: by_waves(0, 4),
        clause_reach: by_waves(0, 2),
        vmem_postponement: by_waves(0, 4),
        smem_cover: by_waves(10, -1),
        barriers_stop_scans: false,
        pops_rules: true,
        waves: None,
        vgpr_limit: None,
    },
    ilp: Ilp { latencies: LATENCIES, sources: [Source::Release; LatencyRow::COUNT] },
    load_paths: LoadPaths {
        bvh: &[Op::IMAGE_BVH64_INTERSECT_RAY],
        msaa_loads_sample_on: Generations::since(Generation::Gfx12),
    },
    hazards: Hazards::MESA_25_0,
    delays: Delays {
        transcendental: &[Class::ValuTranscendental32, Class::ValuDoubleTranscendental, Class::ValuPseudoScalarTrans],
        counts_wmma: false,
        overlooked_atomics: &["pk_add", "add_flt", "cond_sub", "csub_u32", "ordered_add"],
        longest_clause_gfx10: 63,
        longest_clause_since_gfx11: 32,
    },
    timings: Timings {
        gcn: GCN,
        rdna: RDNA,
        by_opcode: &[(Generations::since(Generation::Gfx10), &[Op::V_WMMA_I32_16X16X16_IU4], takes(16, &[(Valu, 16)]))],
    },
    cycles: Cycles {
        latencies: LATENCIES,
        export_latency: 16,
        vmem_formats: &[Format::Mubuf, Format::Mtbuf, Format::Mimg, Format::Global, Format::Scratch],
    },
    si_blocks: SiBlocks { grouping: Grouping::Data, variant: None },
};

const LATENCIES: Latencies =
    Latencies { vmem: 320, smem: 200, smem_cached: 30, smem_without_operands: 1, lds: 20, gds: 20, lds_direct: 13 };

const GCN: ClassTimings = ClassTimings {
    rows: &[
        (&[Class::Valu32, Class::ValuFma], takes(4, &[(Valu, 4)])),
        (&[Class::Salu, Class::Smem], takes(4, &[(Scalar, 4)])),
        (&[Class::Vmem], takes(4, &[(Vmem, 4)])),
        (&[Class::Ds], takes(4, &[(Lds, 4)])),
        (&[Class::Branch], takes(4, &[(Branch, 4)])),
        (&[Class::Exp], takes(16, &[(Export, 16)])),
        (&[Class::Valu64], takes(8, &[(Valu, 8)])),
        (&[Class::ValuQuarterRate32, Class::ValuTranscendental32, Class::ValuDoubleConvert], takes(16, &[(Valu, 16)])),
        (&[Class::ValuDoubleAdd], takes(32, &[(Valu, 32)])),
        (&[Class::ValuDouble, Class::ValuDoubleTranscendental], takes(64, &[(Valu, 64)])),
    ],
    gds: takes(4, &[(Export, 4)]),
    rest: takes(4, &[]),
};

const RDNA: ClassTimings = ClassTimings {
    rows: &[
        (&[Class::Valu32, Class::ValuFma], takes(5, &[(Valu, 1)])),
        (&[Class::Salu], takes(2, &[(Scalar, 1)])),
        (&[Class::Smem], takes(0, &[(Scalar, 1)])),
        (&[Class::Vmem], takes(0, &[(Vmem, 1)])),
        (&[Class::Ds], takes(0, &[(Lds, 1)])),
        (&[Class::Branch, Class::Sendmsg], takes(0, &[(Branch, 3)])),
        (&[Class::Exp], takes(0, &[(Export, 1)])),
        (&[Class::Sfpu], takes(4, &[(Scalar, 1)])),
        (&[Class::Valu64], takes(6, &[(Valu, 2), (Complex, 2)])),
        (&[Class::ValuQuarterRate32], takes(8, &[(Valu, 4), (Complex, 4)])),
        (&[Class::ValuTranscendental32], takes(10, &[(Valu, 1), (Complex, 4)])),
        (&[Class::ValuDouble, Class::ValuDoubleAdd, Class::ValuDoubleConvert], takes(22, &[(Valu, 16), (Complex, 16)])),
        (&[Class::ValuDoubleTranscendental], takes(24, &[(Valu, 16), (Complex, 16)])),
        (&[Class::ValuPseudoScalarTrans], takes(7, &[(Valu, 1), (Complex, 1)])),
        (&[Class::Wmma], takes(32, &[(Valu, 32)])),
    ],
    gds: takes(0, &[(Export, 1)]),
    rest: takes(0, &[]),
};

const fn by_waves(base: i32, per_wave: i32) -> ByWaves {
    ByWaves { base, per_wave }
}

const fn takes(latency: u16, costs: &'static [(Resource, u16)]) -> Timing {
    Timing { latency, costs }
}

impl Model {
    /// The release that the fact `compiler` names, or else the default.
    pub fn named(id: Option<&str>) -> &'static Self {
        MODELS.iter().find(|model| Some(model.id) == id).unwrap_or(&MODELS[0])
    }

    /// The default release with one change.
    #[cfg(test)]
    pub fn changed(change: impl FnOnce(&mut Self)) -> Self {
        let mut model = Self::default();
        change(&mut model);
        model
    }
}

impl Default for Model {
    fn default() -> Self {
        Self::named(None).clone()
    }
}
