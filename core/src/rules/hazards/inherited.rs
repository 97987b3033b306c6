//! The spacings that CDNA has for the rows of GFX9. The cases of those rows, in `gcn.rs`, are ACO's reading of them.

use super::cdna::{VALU_WRITES_EXEC, VALU_WRITES_SGPR, VALU_WRITES_VCC, VALU_WRITES_VGPR, VECTOR_RESULTS};
use super::cdna_classes::*;
use super::classes::{any_reg, is_queued};
use super::row::{Regs::*, Side};
use super::spacing::{Dispute::*, *};
use crate::ir::{Instr, OpFlags, Reg};

const SALU_WRITES_M0: Side = Side(Instr::is_salu, &[Results(|reg| reg == Reg::M0)]);
const WIDE_STORE: Side = Side(Instr::is_vector_memory, &[Chosen(wide_store_data)]);
const VALU_WRITES: Side = Side(Instr::is_valu, VECTOR_RESULTS);
const DPP_USES: Side = Side(Instr::is_dpp, &[Operands(is_plain_vgpr), Results(is_plain_vgpr)]);

pub(super) const SGPR_THEN_VMEM: &[Spacing] = &[apart(
    CDNA,
    VALU_WRITES_SGPR,
    // The `m0` of a transfer to or from LDS is implied.
    Side(Instr::is_vector_memory, &[Picked(|it, at| at + 1 < it.operands.len() || !addresses_lds_by_m0(it))]),
    5,
)
.until(Lapse::Overwritten)];
pub(super) const SGPR_THEN_LANE_SELECT: &[Spacing] =
    &[apart(CDNA, VALU_WRITES_SGPR, Side(Instr::selects_lane, &[Operand(1)]), 4).until(Lapse::Overwritten)];
pub(super) const VGPR_THEN_DPP: &[Spacing] = &[
    apart(CDNA, VALU_WRITES_VGPR, Side(Instr::is_dpp, &[Operand(0)]), 2),
    apart(CDNA, VALU_WRITES_VGPR, DPP_USES, 2).disputed(NotDppSource),
    apart(CDNA, Side(|it| !it.is_valu(), &[Results(is_plain_vgpr)]), DPP_USES, 2).disputed(NotValuResult),
];
pub(super) const EXEC_THEN_DPP: &[Spacing] = &[apart(CDNA, VALU_WRITES_EXEC, Side(Instr::is_dpp, &[]), 5)];
pub(super) const VCC_THEN_DIV_FMAS: &[Spacing] =
    &[apart(CDNA, VALU_WRITES_VCC, Side(|it| it.is(OpFlags::DIV_FMAS), &[]), 4)];
pub(super) const WIDE_STORE_THEN_WRITE: &[Spacing] = &[
    apart(UNTIL_CDNA2, WIDE_STORE, VALU_WRITES, 1),
    apart(FROM_CDNA3, WIDE_STORE, VALU_WRITES, 2),
    apart(FROM_CDNA3, Side(Instr::is_buffer, &[Chosen(wide_store_data_with_sgpr_offset)]), VALU_WRITES, 1)
        .disputed(SgprOffset),
    apart(FROM_CDNA2, WIDE_STORE, Side(is_queued, &[Results(any_reg)]), 1).disputed(AmdAlone),
];
pub(super) const M0_THEN_MESSAGE: &[Spacing] = &[apart(CDNA, SALU_WRITES_M0, Side(sends_m0, &[]), 1)];
pub(super) const M0_THEN_LDS: &[Spacing] = &[
    apart(CDNA, SALU_WRITES_M0, Side(addresses_lds_by_m0, &[]), 1),
    // ACO makes no such loads, and so lacks them.
    apart(Chips::Every, SALU_WRITES_M0, Side(|it| it.is_buffer() && it.is_fill(), &[]), 1),
];
pub(super) const M0_THEN_MOVREL: &[Spacing] =
    &[apart(CDNA, SALU_WRITES_M0, Side(|it| it.is_salu() && it.is(OpFlags::MOVREL), &[]), 1)];
pub(super) const SETREG_THEN_GETSETREG: &[Spacing] = &[apart_by(
    CDNA,
    Side(|it| it.is(OpFlags::SETREG), &[]),
    Side(|it| hardware_register(it).is_some(), &[]),
    |pair| 2 * u8::from(hardware_register(pair.first) == hardware_register(pair.second)),
)];
