//! How many registers a program names.

use super::liveness::Demand;
use crate::ir::{Program, Reg};
use crate::target::Target;

/// The numbers past the special registers that the illustrative allocator takes for SGPRs when the real ones run out.
pub const EXTRA_SGPRS: std::ops::Range<u16> = 128..236;
pub const VGPR_LIMIT: u32 = 256;

/// Each is counted up to the highest one in use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RegisterUse {
    pub sgprs: u32,
    pub vgprs: u32,
}

impl RegisterUse {
    pub fn of(program: &Program) -> Self {
        let mut used = Self::default();
        for reg in program.instrs().flat_map(|(_, instr)| instr.reads().chain(instr.writes())) {
            if reg.is_vector() {
                used.vgprs = used.vgprs.max(u32::from(reg.file_and_number().1) + 1);
            } else if reg.is_plain_sgpr() {
                used.sgprs = used.sgprs.max(u32::from(reg.0) + 1);
            } else if EXTRA_SGPRS.contains(&reg.0) {
                used.sgprs = used.sgprs.max(u32::from(reg.0 - EXTRA_SGPRS.start + Reg::VCC_LO.0) + 1);
            }
        }
        used
    }

    /// Without `vcc`.
    pub fn sgpr_limit(target: &Target) -> u32 {
        target.gpu.sgpr_limit().min(Reg::VCC_LO.0.into())
    }

    pub fn exceeds(self, target: &Target) -> bool {
        self.sgprs > Self::sgpr_limit(target) || self.vgprs > VGPR_LIMIT
    }
}

/// The highest VGPR and the highest plain SGPR that the code names, each plus 1. Unlike `RegisterUse`, this
/// counts only registers that the hardware has.
pub fn registers_used(program: &Program) -> Demand {
    let mut used = Demand::default();
    for (_, instr) in program.instrs() {
        for range in instr.operand_regs().chain(instr.definition_regs()) {
            let end = range.first.0 + range.count;
            if range.first.is_plain_sgpr() {
                used.sgpr = used.sgpr.max(end.min(Reg::VCC_LO.0).into());
            } else if (Reg::FIRST_VGPR..Reg::FIRST_AGPR).contains(&range.first) {
                used.vgpr = used.vgpr.max((end - Reg::FIRST_VGPR.0).into());
            }
        }
    }
    used
}

/// The highest accumulation register that the code names, plus 1.
pub fn accumulators_used(program: &Program) -> u32 {
    let ranges = program.instrs().flat_map(|(_, instr)| instr.operand_regs().chain(instr.definition_regs()));
    let ends = ranges.filter(|range| range.first.is_accumulator()).map(|range| range.first.0 + range.count);
    ends.max().map_or(0, |end| (end - Reg::FIRST_AGPR.0).into())
}
