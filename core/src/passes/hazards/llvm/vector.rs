//! CDNA's rules for VALUs, apart from those about matrices.

use super::spacing::{Needs, Query};
use super::view::{has, is_inline, is_transcendental, is_valu, is_vgpr, is_vmem, operands, writes};
use crate::ir::{Instr, OpFlags, RegRange};
use crate::rules::HazardRule as Row;
use crate::rules::hazards::cdna_classes::{is_part_write, passes_for_part_write, reads_one_lane, wide_store_data};
use crate::trace::llvm_hazards::{Quirk, Usage};

pub const EXEC: (RegRange, Usage) = (RegRange::EXEC, Usage::Implies);

pub fn ask(needs: &mut Needs, instr: &Instr) {
    if !is_valu(instr) {
        return;
    }
    let (is_dpp, swaps_lanes) = (instr.is_dpp(), instr.is(OpFlags::LANE_SWAP));
    for used @ (regs, role) in operands(instr) {
        if regs.first.is_vcc() {
            needs.after_write(Row::ValuSgprThenValu, used, is_valu);
            let is_producer = |it: &Instr| is_valu(it) && writes(it, RegRange::VCC);
            let quirk = &|it: &Instr| (!writes(it, regs)).then_some(Quirk::AllOfVcc);
            needs.ask(Query { quirk, ..Query::new(Row::ValuSgprThenValu, (RegRange::VCC, role), &is_producer) });
        } else if regs.first.is_scalar() && role != Usage::Implies {
            needs.after_write(Row::ValuSgprThenValu, used, is_valu);
        } else if !instr.is_transcendental() {
            needs.after_write(Row::TransThenValu, used, is_transcendental);
        }
        if is_vgpr(regs) && is_dpp {
            let quirk = &|it: &Instr| (!is_valu(it) && !is_inline(it)).then_some(Quirk::AnyWriter);
            needs.ask(Query { quirk, ..Query::new(Row::ValuVgprThenDpp, used, &|it| writes(it, regs)) });
        }
        if is_vgpr(regs) && swaps_lanes {
            needs.after_write(Row::ValuVgprThenLaneSwap, used, is_valu);
        }
    }
    touches_part_write(needs, instr);
    overwrites_store_data(needs, instr);
    if is_dpp {
        needs.after_write(Row::ValuExecThenDpp, EXEC, is_valu);
    }
    if instr.is(OpFlags::DIV_FMAS) {
        needs.after_write(Row::ValuVccThenDivFmas, (RegRange::VCC, Usage::Implies), is_valu);
    }
    if let Some(source) = instr.operand_reg(0).filter(|_| reads_one_lane(instr)) {
        needs.after_write(Row::ValuVgprThenReadlane, (source, Usage::Reads), is_valu);
    }
    if let Some(lane) = instr.operand_reg(1).filter(|_| instr.selects_lane()) {
        needs.after_write(Row::ValuSgprThenLaneSelect, (lane, Usage::SelectsLane), is_valu);
    }
    if reads_one_lane(instr) || instr.selects_lane() {
        needs.after_write(Row::ValuExecThenLane, EXEC, is_valu);
    }
    if swaps_lanes {
        needs.ask(Query::bare(Row::VcmpxThenLaneSwap, &|it| has(it, OpFlags::COMPARE) && it.writes_exec()));
    }
}

pub fn overwrites_store_data(needs: &mut Needs, instr: &Instr) {
    for regs in instr.definition_regs().filter(|regs| regs.first.is_vector()) {
        let stores = |it: &Instr| is_vmem(it) && wide_store_data(it).is_some_and(|data| data.overlaps(regs));
        needs.ask(Query::new(Row::WideStoreThenDataWrite, (regs, Usage::Writes), &stores));
    }
}

pub fn touches_part_write(needs: &mut Needs, instr: &Instr) {
    let results = instr.definition_regs().map(|regs| (regs, Usage::Writes));
    let exec = is_valu(instr).then_some(EXEC);
    for used @ (regs, _) in operands(instr).into_iter().chain(results).chain(exec) {
        let is_by_parts = |it: &Instr| regs.first.is_vector() && (is_part_write(it) || passes_for_part_write(it));
        let is_producer = |it: &Instr| writes(it, regs) && (is_inline(it) || is_by_parts(it));
        let quirk = &|it: &Instr| (!is_inline(it) && !is_part_write(it)).then_some(Quirk::PackedAsPart);
        needs.ask(Query { quirk, ..Query::new(Row::PartWriteThenValu, used, &is_producer) });
    }
}
