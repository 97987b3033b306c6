//! What each release believes that an instruction costs.

use crate::compilers::aco::timing::Resource::{self, Branch, Complex, Export, Lds, Scalar, Valu, Vmem};
use crate::compilers::aco::timing::{ClassTimings, Latencies, MatrixTimings, Timing, Timings};
use crate::ir::Class;
use crate::target::{Generation, Generations};

impl Timings {
    pub(in crate::compilers) const MESA_25_0: Self = Self {
        gcn: GCN,
        rdna: RDNA,
        matrices: MatrixTimings {
            usual: takes(32, &[(Valu, 32)]),
            by_name: &[(Generations::ALL, "_i32_16x16x16_iu4", takes(16, &[(Valu, 16)]))],
        },
    };
    pub(in crate::compilers) const MESA_26_1: Self = Self {
        matrices: MatrixTimings {
            usual: takes(36, &[(Valu, 32)]),
            by_name: &[
                (SINCE_GFX12, "f16", takes(20, &[(Valu, 16)])),
                (SINCE_GFX12, "", takes(12, &[(Valu, 8)])),
                (Generations::ALL, "_i32_16x16x16_iu4", takes(20, &[(Valu, 16)])),
            ],
        },
        ..Self::MESA_25_0
    };
    pub(in crate::compilers) const MESA_26_2: Self = Self::MESA_26_1;
}

const SINCE_GFX12: Generations = Generations::since(Generation::Gfx12);

pub(super) const LATENCIES: Latencies =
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
    ],
    gds: takes(0, &[(Export, 1)]),
    rest: takes(0, &[]),
};

const fn takes(latency: u16, costs: &'static [(Resource, u16)]) -> Timing {
    Timing { latency, costs }
}
