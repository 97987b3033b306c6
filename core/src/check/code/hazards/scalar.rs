//! The hazards of three instructions on a scalar register: a VALU reads it, something writes it, something reads it.
//!
//! Until the write, they go by the name of the rule for a SALU write.

use super::step::Step;
use super::watch::{End, Shape, Stage, Watch, end_if};
use crate::check::code::context::Context;
use crate::check::code::need::Doubt;
use crate::ir::{Format, InstrId, Reg, RegRange};
use crate::rules::HazardRule::*;
use crate::target::Generation;

/// After this many SALUs a VALU may read what a SALU wrote. A SALU may do so one sooner.
const SALUS_BEFORE_READ: u8 = 11;

const MASK_READERS: [&str; 7] = [
    "v_cndmask_b32",
    "v_cndmask_b16",
    "v_addc_co_u32",
    "v_subb_co_u32",
    "v_subbrev_co_u32",
    "v_div_fmas_f32",
    "v_div_fmas_f64",
];

fn takes_part(reg: Reg) -> bool {
    reg.is_plain_sgpr() || reg.is_vcc()
}

fn exposure(reader: InstrId, reg: Reg) -> Watch {
    Watch::new(ValuReadSgprSalu, reader, RegRange::new(Reg(reg.0 - reg.0 % 2), 2)).begun()
}

/// On GFX12, code that the text does not show may have read any pair.
pub(super) fn unseen_reads(at: InstrId, context: &Context) -> impl Iterator<Item = Watch> + use<> {
    let doubt = (!context.target.continues).then_some(Doubt::EarlierCode);
    let end = if context.generation >= Generation::Gfx12 { Reg::VCC_HI.0 } else { 0 };
    (0..end).step_by(2).map(move |pair| Watch { doubt, ..exposure(at, Reg(pair)).with(|shape| shape.variant = true) })
}

pub(super) fn begin(step: &Step, context: &Context, out: &mut impl FnMut(Watch)) {
    if !step.valu {
        return;
    }
    if context.generation >= Generation::Gfx12 {
        for reg in step.instr.reads().filter(|&reg| takes_part(reg)) {
            // An instruction can be both the read and the write.
            let exposed = exposure(step.id, reg);
            write_exposed(&exposed, step, out);
            out(exposed);
        }
    } else if context.target.is_wave64() && MASK_READERS.contains(&step.instr.name()) {
        let mask = step.instr.operands.last().and_then(|mask| mask.reg()).filter(|mask| takes_part(mask.first));
        mask.inspect(|mask| out(Watch::new(ValuMaskWriteSalu, step.id, RegRange::new(mask.first, 2)).begun()));
    }
}

pub(super) fn trigger(shape: &Shape, step: &Step) -> Option<RegRange> {
    let by_salu = match shape.rule {
        ValuReadSgprSalu => shape.age + 1 < SALUS_BEFORE_READ,
        rule => rule != ValuReadSgprValu,
    };
    step.reads(shape.regs).filter(|read| takes_part(read.first) && (step.valu || (step.salu && by_salu)))
}

pub(super) fn pass(watch: &mut Watch, step: &Step, out: &mut impl FnMut(Watch)) -> Result<(), End> {
    match (watch.shape.rule, watch.shape.stage) {
        (ValuMaskWriteSalu, Stage::Begun) => {
            end_if(step.valu && step.instr.reads().any(|reg| reg.is_scalar() && !reg.is_exec()), End::Cleared)?;
            if (step.valu || step.salu) && step.writes(watch.shape.regs).is_some() {
                let (rule, result) = match step.valu {
                    true => (ValuMaskWriteValu, step.results.last()),
                    false => (ValuMaskWriteSalu, step.results.first()),
                };
                result.inspect(|&&result| out(written(watch, Watch::new(rule, step.id, result))));
            }
        }
        (ValuReadSgprSalu, Stage::Begun) => write_exposed(watch, step, out),
        (ValuReadSgprSalu, _) if step.salu && step.instr.format() != Format::Sopp => {
            watch.shape.grow_older(1, SALUS_BEFORE_READ)?;
        }
        (ValuReadSgprSalu, _) if step.instr.is_smem() || step.instr.is_vector_memory() => {
            watch.doubt = Some(Doubt::MemoryBetween(step.id));
        }
        _ => {}
    }
    Ok(())
}

fn write_exposed(exposed: &Watch, step: &Step, out: &mut impl FnMut(Watch)) {
    let rule = match (step.valu, step.salu) {
        (true, _) => ValuReadSgprValu,
        (_, true) => ValuReadSgprSalu,
        _ => return,
    };
    for (index, &result) in step.results.iter().enumerate() {
        if exposed.shape.regs.contains(result.first) {
            let write = written(exposed, Watch::new(rule, step.id, result));
            let is_carry = index > 0 || step.instr.definition_regs().next() != Some(result);
            out(Watch { doubt: write.doubt.or(is_carry.then_some(Doubt::CarryOut)), ..write });
        }
    }
}

fn written(read: &Watch, write: Watch) -> Watch {
    let reader = (!read.shape.variant).then_some(read.source);
    // A line that was not understood cannot undo a read on GFX12.
    let doubt = read.doubt.filter(|_| read.shape.variant || read.shape.rule != ValuReadSgprSalu);
    Watch { others: [reader, None], doubt, ..write }
}
