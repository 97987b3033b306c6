//! GFX8 and GFX9, where every hazard is a number of wait states.

use super::step::Step;
use super::watch::{End, NO_REGS, Shape, Watch, end_if};
use crate::check::code::context::Context;
use crate::ir::{Format, Instr, Reg, RegRange};
use crate::rules::HazardRule::{self, *};
use crate::target::Generation;

/// How many must lie between the two instructions.
pub(super) fn wait_states(rule: HazardRule) -> u8 {
    match rule {
        ValuSgprThenVmem | ValuExecThenDpp => 5,
        ValuSgprThenLaneSelect | ValuVccThenDivFmas => 4,
        ValuVgprThenDpp | SetregThenGetsetreg | VskipThenVector => 2,
        _ => 1,
    }
}

pub(super) fn begin(step: &Step, context: &Context, out: &mut impl FnMut(Watch)) {
    let instr = step.instr;
    let mut arm = |rule, regs, variant| out(Watch::new(rule, step.id, regs).with(|shape| shape.variant = variant));
    for &result in step.results.iter().filter(|_| step.computes_vectors()) {
        for reg in result.iter().map(RegRange::single) {
            if reg.first.is_vector() {
                arm(ValuVgprThenDpp, reg, false);
            } else {
                arm(ValuSgprThenVmem, reg, false);
                arm(ValuSgprThenLaneSelect, reg, false);
            }
        }
        if result.first.is_exec() {
            arm(ValuExecThenDpp, result, false);
        } else if result.first.is_vcc() {
            arm(ValuVccThenDivFmas, result, false);
        }
    }
    if let Some(data) = wide_store_data(instr) {
        arm(WideStoreThenDataWrite, data, false);
    }
    if let Some(&m0) = step.results.first().filter(|result| step.salu && result.first == Reg::M0) {
        arm(SaluM0ThenMessage, m0, false);
        if context.generation == Generation::Gfx9 {
            arm(SaluM0ThenLds, m0, false);
            arm(SaluM0ThenMovrel, m0, false);
        }
    }
    if instr.name().starts_with("s_setreg") {
        arm(SetregThenGetsetreg, NO_REGS, false);
        if sets_vskip(instr) {
            arm(VskipThenVector, NO_REGS, false);
        }
    }
    if instr.is_smem() {
        arm(SmemClauseBreak, NO_REGS, is_store_or_atomic(instr));
        if context.target.xnack {
            step.operands.iter().for_each(|&read| arm(SmemClauseXnack, read, false));
            step.results.iter().for_each(|&written| arm(SmemClauseXnack, written, true));
        }
    }
}

pub(super) fn trigger(shape: &Shape, step: &Step) -> Option<RegRange> {
    let (instr, name, regs) = (step.instr, step.instr.name(), shape.regs);
    let triggers = match shape.rule {
        ValuSgprThenVmem => return step.reads(regs).filter(|_| instr.is_vector_memory()),
        ValuSgprThenLaneSelect => return step.reads_as(1, regs).filter(|_| instr.selects_lane()),
        ValuVgprThenDpp => return step.reads_as(0, regs).filter(|_| instr.is_dpp()),
        WideStoreThenDataWrite => return step.writes(regs).filter(|_| step.computes_vectors()),
        SmemClauseXnack => {
            return step.writes(regs).or(step.reads(regs).filter(|_| shape.variant)).filter(|_| instr.is_smem());
        }
        ValuExecThenDpp => instr.is_dpp(),
        ValuVccThenDivFmas => name.starts_with("v_div_fmas"),
        SaluM0ThenMessage => matches!(name, "s_sendmsg" | "s_ttracedata") || instr.is_gds(),
        SaluM0ThenLds => {
            instr.format() == Format::Vintrp
                || matches!(name, "ds_read_addtid_b32" | "ds_write_addtid_b32" | "buffer_store_lds_dword")
                || (matches!(instr.format(), Format::Global | Format::Scratch) && instr.modifiers.has("lds"))
        }
        SaluM0ThenMovrel => name.starts_with("s_movrels_b") || name.starts_with("s_movreld_b"),
        SetregThenGetsetreg => name.starts_with("s_setreg") || name == "s_getreg_b32",
        VskipThenVector => !(step.salu || instr.is_smem() || instr.is_pseudo() || instr.is_opaque()),
        SmemClauseBreak => instr.is_smem() && (shape.variant || is_store_or_atomic(instr)),
        _ => false,
    };
    triggers.then_some(regs)
}

pub(super) fn pass(shape: &mut Shape, step: &Step) -> Result<(), End> {
    match shape.rule {
        // The whole run of loads is replayed, however long it is.
        SmemClauseXnack if step.instr.is_smem() => return Ok(()),
        ValuSgprThenVmem | ValuSgprThenLaneSelect | ValuVgprThenDpp => {
            end_if(step.writes(shape.regs).is_some(), End::Overwritten)?;
        }
        _ => {}
    }
    shape.grow_older(step.wait_states, wait_states(shape.rule))
}

fn is_store_or_atomic(instr: &Instr) -> bool {
    instr.definitions.is_empty() || instr.name().contains("atomic")
}

fn wide_store_data(instr: &Instr) -> Option<RegRange> {
    let data = match &instr.operands[..] {
        [_, _, offset, data] if instr.is_buffer() && offset.is_constant() => data,
        [_, _, data] if instr.is_flat_like() => data,
        _ => return None,
    };
    data.reg().filter(|data| data.first.is_vector() && data.count > 2)
}

/// The immediate has the hardware register in bits 0 to 5, and the first bit to set in bits 6 to 10.
fn sets_vskip(instr: &Instr) -> bool {
    const MODE: i64 = 1;
    const VSKIP: i64 = 28;
    instr.immediate() % (1 << 11) == MODE + (VSKIP << 6)
}
