//! What one instruction costs in ACO's model of the hardware: its latency, and the units that it keeps busy.

use serde::{Deserialize, Serialize};

use crate::ir::{Class, Instr};
use crate::target::{Generation, Gpu};

/// A unit that does one thing at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Resource {
    Scalar,
    Branch,
    Valu,
    /// Shared by RDNA's slow vector instructions.
    Complex,
    Lds,
    Export,
    Vmem,
}

impl Resource {
    pub const ALL: [Self; 7] =
        [Self::Scalar, Self::Branch, Self::Valu, Self::Complex, Self::Lds, Self::Export, Self::Vmem];

    pub fn name(self) -> &'static str {
        ["scalar", "branch", "VALU", "complex", "LDS", "export", "VMEM"][self as usize]
    }
}

/// In cycles, for one pass through the hardware: nothing here is doubled for wave64.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    /// Until the result is ready. The time that memory takes to answer comes on top.
    pub latency: u16,
    /// Each unit that it uses, and for how long.
    pub costs: &'static [(Resource, u16)],
}

impl Timing {
    pub fn of(instr: &Instr, gpu: &Gpu) -> Self {
        let (latency, costs) = if gpu.generation >= Generation::Gfx10 { on_rdna(instr) } else { on_gcn(instr, gpu) };
        Self { latency, costs }
    }

    /// The largest of its unit costs.
    pub fn issue_cost(self) -> u16 {
        self.costs.iter().map(|&(_, cost)| cost).max().unwrap_or(0)
    }
}

type Row = (u16, &'static [(Resource, u16)]);

fn on_rdna(instr: &Instr) -> Row {
    use Resource::*;
    match instr.class() {
        Class::Valu32 | Class::ValuFma => (5, &[(Valu, 1)]),
        Class::Valu64 => (6, &[(Valu, 2), (Complex, 2)]),
        Class::ValuQuarterRate32 => (8, &[(Valu, 4), (Complex, 4)]),
        Class::ValuTranscendental32 => (10, &[(Valu, 1), (Complex, 4)]),
        Class::ValuDouble | Class::ValuDoubleAdd | Class::ValuDoubleConvert => (22, &[(Valu, 16), (Complex, 16)]),
        Class::ValuDoubleTranscendental => (24, &[(Valu, 16), (Complex, 16)]),
        Class::ValuPseudoScalarTrans => (7, &[(Valu, 1), (Complex, 1)]),
        Class::Wmma if instr.name() == "v_wmma_i32_16x16x16_iu4" => (16, &[(Valu, 16)]),
        Class::Wmma => (32, &[(Valu, 32)]),
        Class::Salu => (2, &[(Scalar, 1)]),
        Class::Sfpu => (4, &[(Scalar, 1)]),
        Class::Smem => (0, &[(Scalar, 1)]),
        Class::Branch | Class::Sendmsg => (0, &[(Branch, 3)]),
        Class::Ds if !instr.is_gds() => (0, &[(Lds, 1)]),
        Class::Ds | Class::Exp => (0, &[(Export, 1)]),
        Class::Vmem => (0, &[(Vmem, 1)]),
        Class::Barrier | Class::Waitcnt | Class::Other => (0, &[]),
    }
}

fn on_gcn(instr: &Instr, gpu: &Gpu) -> Row {
    use Resource::*;
    let has_fast_fma = gpu.generation >= Generation::Gfx9 || gpu.name == "carrizo";
    match instr.class() {
        Class::ValuFma if !has_fast_fma => (16, &[(Valu, 16)]),
        Class::Valu32 | Class::ValuFma => (4, &[(Valu, 4)]),
        Class::Valu64 => (8, &[(Valu, 8)]),
        Class::ValuQuarterRate32 | Class::ValuTranscendental32 | Class::ValuDoubleConvert => (16, &[(Valu, 16)]),
        Class::ValuDoubleAdd => (32, &[(Valu, 32)]),
        Class::ValuDouble | Class::ValuDoubleTranscendental => (64, &[(Valu, 64)]),
        Class::Salu | Class::Smem => (4, &[(Scalar, 4)]),
        Class::Branch => (4, &[(Branch, 4)]),
        Class::Ds if instr.is_gds() => (4, &[(Export, 4)]),
        Class::Ds => (4, &[(Lds, 4)]),
        Class::Exp => (16, &[(Export, 16)]),
        Class::Vmem => (4, &[(Vmem, 4)]),
        Class::Sendmsg | Class::Barrier | Class::Waitcnt | Class::Other => (4, &[]),
        // ACO has no figures for these on GCN.
        Class::ValuPseudoScalarTrans | Class::Wmma | Class::Sfpu => (4, &[]),
    }
}

/// Whether ACO expects a scalar load to hit the cache: it reads through a plain address, or at a constant offset.
pub fn is_probably_cached(load: &Instr) -> bool {
    let Some((base, offsets)) = load.operands.split_first() else { return false };
    base.class().is_some_and(|class| class.dwords() == 2) || offsets.iter().take(2).all(|offset| offset.is_constant())
}
