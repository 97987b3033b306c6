//! The groups of ALU results that the hardware waits for by itself before some instructions, with no hint.

use smallvec::{SmallVec, smallvec};

use super::marks::{Mark, Pipeline};
use crate::ir::{Class, Depctr, DepctrField, Instr, Op, OpFlags, Reg};
use crate::trace::delays::ResultGroup::{self, SaExec, SaSdst, VaExec, VaSdst, VaVcc, VaVdst};

pub fn contains(group: ResultGroup, mark: &Mark) -> bool {
    let (from_salu, reg) = (mark.pipeline == Pipeline::Salu, mark.reg);
    match group {
        VaVdst => !from_salu,
        VaSdst | VaVcc | VaExec => !from_salu && scalar_group(reg) == Some(group),
        SaSdst => from_salu && (reg.is_plain_sgpr() || reg.is_vcc() || reg == Reg::SCC),
        SaExec => from_salu && reg.is_exec(),
    }
}

/// The group that a VALU result in `reg` is in, apart from `va_vdst`.
fn scalar_group(reg: Reg) -> Option<ResultGroup> {
    [(reg.is_plain_sgpr(), VaSdst), (reg.is_vcc(), VaVcc), (reg.is_exec(), VaExec)]
        .into_iter()
        .find_map(|(holds, group)| holds.then_some(group))
}

pub fn awaited_by(instr: &Instr) -> SmallVec<[ResultGroup; 8]> {
    let when = |condition: bool, group| condition.then_some(group);
    if instr.is_vector_memory() {
        smallvec![VaVdst, VaSdst, VaVcc, VaExec, SaSdst, SaExec]
    } else if instr.is_ds() || instr.is_export() {
        smallvec![VaVdst, VaExec, SaExec]
    } else if instr.is_smem() {
        smallvec![VaSdst, VaVcc, SaSdst]
    } else if instr.is_lds_direct() {
        [VaExec, SaExec].into_iter().chain(when(instr.modifiers.number("wait_vdst") == Some(0), VaVdst)).collect()
    } else if let Some(wait) = Depctr::of(instr) {
        let fields = [
            (DepctrField::VaVdst, VaVdst),
            (DepctrField::VaSdst, VaSdst),
            (DepctrField::VaVcc, VaVcc),
            (DepctrField::SaSdst, SaSdst),
        ];
        fields.into_iter().filter_map(|(field, group)| when(wait.drains(field), group)).collect()
    } else if instr.is_valu() {
        let has_scalar_result = instr.definition_regs().any(|result| result.first.is_scalar());
        let more = [when(has_scalar_result, SaSdst), when(instr.op() == Op::V_READFIRSTLANE_B32, VaExec)];
        [SaExec].into_iter().chain(more.into_iter().flatten()).collect()
    } else if matches!(instr.class(), Class::Branch | Class::Sendmsg) {
        let (on_scc, on_vcc) = (instr.is(OpFlags::TESTS_SCC), instr.is(OpFlags::TESTS_VCC));
        let more = [when(on_scc || on_vcc, SaSdst), when(on_vcc, VaVcc)];
        [VaExec, SaExec].into_iter().chain(more.into_iter().flatten()).collect()
    } else if instr.is_salu() {
        instr.operand_regs().chain(instr.definition_regs()).filter_map(|range| scalar_group(range.first)).collect()
    } else {
        SmallVec::new()
    }
}
