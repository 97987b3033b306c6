//! How long the scheduler expects a result to take.

use crate::compilers::aco::timing::{self, Timing};
use crate::compilers::{Latencies, Model};
use crate::ir::Instr;
use crate::trace::ilp::LatencyRow;

pub(super) fn row(instr: &Instr) -> LatencyRow {
    match instr {
        _ if instr.is_vector_memory() => LatencyRow::Vmem,
        _ if instr.is_smem() && instr.operands.is_empty() => LatencyRow::SmemWithoutOperands,
        _ if instr.is_smem() && timing::is_probably_cached(instr) => LatencyRow::SmemCached,
        _ if instr.is_smem() => LatencyRow::Smem,
        _ if instr.is_lds_direct() => LatencyRow::Ldsdir,
        _ if instr.is_gds() => LatencyRow::Gds,
        _ if instr.is_ds() => LatencyRow::Lds,
        _ => LatencyRow::Class,
    }
}

pub(super) fn cycles(row: LatencyRow, timing: Timing, model: &Model) -> u16 {
    let set = model.ilp.latency;
    let (realistic, legacy, by_name) = match row {
        LatencyRow::Vmem => (320, 32, set.vmem),
        LatencyRow::SmemWithoutOperands => (1, 5, None),
        LatencyRow::SmemCached => (30, 5, set.smem_cached),
        LatencyRow::Smem => (200, 5, set.smem),
        LatencyRow::Ldsdir => (13, 2, set.ldsdir),
        LatencyRow::Lds => (20, 2, set.lds),
        LatencyRow::Gds => (20, 0, None),
        LatencyRow::Class => return timing.latency,
    };
    let listed = if model.ilp.latencies == Latencies::Realistic { realistic } else { legacy };
    // A wait is a signed 16-bit number, and a latency has to fit in one.
    by_name.unwrap_or(listed).min(i16::MAX.cast_unsigned())
}
