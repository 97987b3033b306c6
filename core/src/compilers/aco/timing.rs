//! What one instruction costs in ACO's model of the hardware: its latency, and the units that it keeps busy.

use serde::{Deserialize, Serialize};

use crate::ir::{BlockId, Class, Flow, Instr, Op, Program};
use crate::target::{Features, Generation, Generations, Gpu};

/// A unit that does one thing at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    /// CDNA's matrix core, which ACO's model lacks.
    Matrix,
}

impl Resource {
    pub const ALL: [Self; 8] =
        [Self::Scalar, Self::Branch, Self::Valu, Self::Complex, Self::Lds, Self::Export, Self::Vmem, Self::Matrix];

    pub fn name(self) -> &'static str {
        ["scalar", "branch", "VALU", "complex", "LDS", "export", "VMEM", "matrix"][self as usize]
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
    /// The largest of its unit costs.
    pub fn issue_cost(self) -> u16 {
        self.costs.iter().map(|&(_, cost)| cost).max().unwrap_or(0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timings {
    pub gcn: ClassTimings,
    pub rdna: ClassTimings,
    pub matrices: MatrixTimings,
}

/// RDNA's matrix multiplications, whose time depends on the type of their inputs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MatrixTimings {
    pub usual: Timing,
    /// The first row applies that has the generation, and the end of the opcode's name.
    pub by_name: &'static [(Generations, &'static str, Timing)],
}

impl MatrixTimings {
    fn of(&self, instr: &Instr, generation: Generation) -> Timing {
        let own = self.by_name.iter().find(|(on, end, _)| on.contains(generation) && instr.name().ends_with(end));
        own.map_or(self.usual, |row| row.2)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClassTimings {
    /// They are searched in order, so the commonest classes come first.
    pub rows: &'static [(&'static [Class], Timing)],
    pub gds: Timing,
    /// For the classes without a row, such as waits and barriers.
    pub rest: Timing,
}

impl Timings {
    pub fn of(&self, instr: &Instr, gpu: &Gpu) -> Timing {
        let is_rdna = gpu.generation >= Generation::Gfx10;
        let table = if is_rdna { &self.rdna } else { &self.gcn };
        let class = match instr.class() {
            Class::Ds if instr.is_gds() => return table.gds,
            Class::Wmma if is_rdna => return self.matrices.of(instr, gpu.generation),
            Class::Mfma => Class::Valu32,
            Class::ValuFma if !gpu.has(Features::FAST_FMA) => Class::ValuQuarterRate32,
            class => class,
        };
        table.rows.iter().find(|(classes, _)| classes.contains(&class)).map_or(table.rest, |row| row.1)
    }
}

/// How many cycles memory is expected to take.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Latencies {
    pub vmem: u16,
    pub smem: u16,
    pub smem_cached: u16,
    pub smem_without_operands: u16,
    pub lds: u16,
    pub gds: u16,
    pub lds_direct: u16,
}

impl Latencies {
    /// What the ILP scheduler assumed before it took over the figures of the cycle model.
    pub const LEGACY: Self =
        Self { vmem: 32, smem: 5, smem_cached: 5, smem_without_operands: 5, lds: 2, gds: 0, lds_direct: 2 };

    pub fn get(&self, row: LatencyRow) -> Option<u16> {
        Some(match row {
            LatencyRow::Vmem => self.vmem,
            LatencyRow::SmemWithoutOperands => self.smem_without_operands,
            LatencyRow::SmemCached => self.smem_cached,
            LatencyRow::Smem => self.smem,
            LatencyRow::Ldsdir => self.lds_direct,
            LatencyRow::Lds => self.lds,
            LatencyRow::Gds => self.gds,
            LatencyRow::Class => return None,
        })
    }
}

/// Which of the `Latencies` an instruction has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum LatencyRow {
    Vmem,
    SmemWithoutOperands,
    SmemCached,
    Smem,
    Ldsdir,
    Lds,
    Gds,
    /// None of them: only the `Timing` of its class applies.
    Class,
}

impl LatencyRow {
    pub const COUNT: usize = Self::Class as usize + 1;

    pub fn of(instr: &Instr) -> Self {
        match instr {
            _ if instr.is_vector_memory() => Self::Vmem,
            _ if instr.is_smem() && instr.operands.is_empty() => Self::SmemWithoutOperands,
            _ if instr.is_smem() && is_probably_cached(instr) => Self::SmemCached,
            _ if instr.is_smem() => Self::Smem,
            _ if instr.is_lds_direct() => Self::Ldsdir,
            _ if instr.is_gds() => Self::Gds,
            _ if instr.is_ds() => Self::Lds,
            _ => Self::Class,
        }
    }
}

/// Whether ACO expects a scalar load to hit the cache: it reads through a plain address, or at a constant offset.
fn is_probably_cached(load: &Instr) -> bool {
    let Some((base, offsets)) = load.operands.split_first() else { return false };
    base.class().is_some_and(|class| class.dwords() == 2) || offsets.iter().take(2).all(|offset| offset.is_constant())
}

/// Whether ACO forgets the results in flight after `block`: the wave jumps or ends there, which takes longer than they do.
pub fn forgets_results_after(program: &Program, flow: &Flow, block: BlockId) -> bool {
    let last = program.instrs_of(block).next_back();
    last.is_some_and(|(_, last)| last.op() == Op::S_BRANCH || flow.linear_succs(block).is_empty())
}
