//! What is known of LLVM's hazard pass as a whole: on which chips it is modelled, and which rows it has.

use crate::rules::HazardRule as Row;
use crate::rules::hazards::Spacing;
use crate::target::{Features, Generation, Generations, Gpu};

/// Those without `spacings`.
const OTHER_ROWS: [Row; 18] = [
    Row::LlvmSearch,
    Row::SmemClauseXnack,
    Row::VmemClauseXnack,
    Row::Shift64LastVgpr,
    Row::FpAtomicThenDenormMode,
    Row::VcmpxPermlaneGfx11,
    Row::LdsDirectValu,
    Row::LdsDirectVmem,
    Row::LdsDirectVmemGfx12,
    Row::ValuPartialForwarding,
    Row::ValuTransUse,
    Row::WmmaResultAsInput,
    Row::ValuMaskWriteSalu,
    Row::ValuMaskWriteValu,
    Row::ExportPriorityEntry,
    Row::ExportPriority,
    Row::ValuReadSgprSalu,
    Row::ValuReadSgprValu,
];

/// CDNA, and GFX10.3 to GFX12.0.
pub fn is_modelled_on(gpu: &Gpu) -> bool {
    gpu.has(Features::MFMA)
        || ((Generation::Gfx10_3..=Generation::Gfx12).contains(&gpu.generation) && !gpu.has(Features::UNMEASURED))
}

pub fn has(rule: Row) -> bool {
    // The pass leaves code for GFX12.5 alone, so only `check` has the rows of that generation.
    let is_modelled = rule.rule().generations != Generations::only(Generation::Gfx12_5);
    OTHER_ROWS.contains(&rule) || (is_modelled && rule.row().spacings.iter().any(Spacing::is_llvms))
}
