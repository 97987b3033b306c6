//! The hazards on vector registers from GFX11 on.

use super::step::Step;
use super::watch::{End, NO_REGS, Shape, Stage, Watch, end_if};
use crate::check::code::context::Context;
use crate::ir::{Class, DepctrField, RegRange};
use crate::rules::HazardRule::*;
use crate::target::Generation;

/// After this many VALUs, or transcendentals, a transcendental's result has arrived.
const TRANS_USE_VALUS: u8 = 6;
const TRANS_USE_TRANSCENDENTALS: u8 = 2;
/// The VALUs that end partial forwarding between its two writes, and between the second write and the read.
const FORWARDING_BETWEEN_WRITES: u8 = 3;
const FORWARDING_BEFORE_READ: u8 = 5;

pub(super) fn begin(step: &Step, context: &Context, out: &mut impl FnMut(Watch)) {
    let (instr, generation) = (step.instr, context.generation);
    let watch = |rule, regs| Watch::new(rule, step.id, regs);
    let results = || step.results.iter().copied().filter(|result| result.first.is_vector());
    let touched = || step.operands.iter().copied().filter(|operand| operand.first.is_vector()).chain(results());
    if context.may_load_lds_direct {
        let rule = if generation >= Generation::Gfx12 { LdsDirectVmemGfx12 } else { LdsDirectVmem };
        for counter in step.drained_by(generation) {
            touched().for_each(|regs| out(watch(rule, regs).with(|shape| shape.drain = Some(counter))));
        }
        for reg in touched().filter(|_| step.valu).flat_map(RegRange::iter) {
            let transcendentals = u8::from(instr.is_transcendental());
            out(watch(LdsDirectValu, RegRange::single(reg)).with(|shape| shape.transcendentals = transcendentals));
        }
    }
    if step.is_exec_compare() {
        out(watch(VcmpxPermlaneGfx11, NO_REGS));
    }
    for result in results().filter(|_| step.valu) {
        if generation == Generation::Gfx11 && instr.is_transcendental() {
            out(watch(ValuTransUse, result));
        }
        if generation < Generation::Gfx12 && context.target.is_wave64() {
            result.iter().for_each(|reg| out(watch(ValuPartialForwarding, RegRange::single(reg)).begun()));
        }
        if instr.class() == Class::Wmma {
            out(watch(WmmaResultAsInput, result));
        }
    }
}

pub(super) fn trigger(shape: &Shape, step: &Step) -> Option<RegRange> {
    let (instr, regs) = (step.instr, shape.regs);
    match shape.rule {
        VcmpxPermlaneGfx11 => instr.name().starts_with("v_permlane").then_some(NO_REGS),
        ValuTransUse => step.reads(regs).filter(|_| step.valu),
        ValuPartialForwarding => {
            let reads_second = step.reads(RegRange::single(shape.second?)).is_some();
            step.reads(regs).filter(|_| step.valu && reads_second && instr.operands.len() > 1)
        }
        WmmaResultAsInput if instr.class() == Class::Wmma => {
            let inputs = if instr.operands.len() == 4 { 3 } else { 2 };
            (0..inputs).find_map(|operand| step.reads_as(operand, regs))
        }
        WmmaResultAsInput => None,
        _ => step.writes(regs).filter(|_| instr.is_lds_direct()),
    }
}

pub(super) fn pass(watch: &mut Watch, step: &Step, out: &mut impl FnMut(Watch)) -> Result<(), End> {
    let shape = &mut watch.shape;
    match shape.rule {
        ValuPartialForwarding => pass_forwarding(watch, step, out),
        LdsDirectVmem | LdsDirectVmemGfx12 => end_if(step.valu || step.instr.is_export(), End::Cleared),
        _ if !step.valu => Ok(()),
        ValuTransUse => {
            shape.transcendentals += u8::from(step.instr.is_transcendental());
            end_if(shape.transcendentals >= TRANS_USE_TRANSCENDENTALS, End::Expired)?;
            shape.grow_older(1, TRANS_USE_VALUS)
        }
        LdsDirectValu => {
            // The later use takes over.
            end_if(step.reads(shape.regs).or(step.writes(shape.regs)).is_some(), End::Cleared)?;
            shape.transcendentals |= u8::from(step.instr.is_transcendental());
            shape.grow_older(1, DepctrField::VaVdst.no_wait())
        }
        _ => Err(End::Cleared),
    }
}

fn pass_forwarding(watch: &mut Watch, step: &Step, out: &mut impl FnMut(Watch)) -> Result<(), End> {
    if step.salu && watch.shape.stage == Stage::Begun && step.instr.writes_exec() {
        (watch.shape.stage, watch.others[0]) = (Stage::MaskChanged, Some(step.id));
    }
    if !step.valu {
        return Ok(());
    }
    let mut watched = watch.shape.second.map(RegRange::single).into_iter().chain([watch.shape.regs]);
    end_if(watched.any(|regs| step.writes(regs).is_some()), End::Overwritten)?;
    if watch.shape.stage == Stage::MaskChanged {
        for second in step.instr.writes().filter(|reg| reg.is_vector()) {
            let shape = Shape { stage: Stage::Armed, second: Some(second), age: 0, ..watch.shape };
            out(Watch { shape, others: [watch.others[0], Some(step.id)], ..*watch });
        }
    }
    let armed = watch.shape.stage == Stage::Armed;
    watch.shape.grow_older(1, if armed { FORWARDING_BEFORE_READ } else { FORWARDING_BETWEEN_WRITES })
}
