//! The hazards of three instructions on a scalar register: a VALU reads it, something writes it, something reads it.
//!
//! Until the write, they go by the name of the rule for a SALU write. Each write branches off as a hazard of its own.

use super::open::{End, OpenHazard, Shape, Stage, end_if};
use super::step::Step;
use crate::check::code::context::Context;
use crate::check::code::need::Doubt;
use crate::ir::{InstrId, Reg, RegRange};
use crate::rules::HazardRule;
use crate::rules::hazards::Dispute;
use crate::rules::hazards::classes::{self, is_general_scalar, pair_of};

pub(super) fn begin_mask_read(rule: HazardRule, step: &Step, out: &mut impl FnMut(OpenHazard)) {
    let mask = classes::lane_mask(step.instr).filter(|mask| is_general_scalar(mask.first));
    mask.inspect(|&mask| out(OpenHazard::new(rule, Stage::MaskRead, step.id, mask)));
}

pub(super) fn pass_mask_read(read: &mut OpenHazard, step: &Step, out: &mut impl FnMut(OpenHazard)) -> Result<(), End> {
    end_if(classes::retires_masks(step.instr), End::Cleared)?;
    let (rule, result) = match step.valu {
        true => (HazardRule::ValuMaskWriteValu, step.results.last()),
        false => (HazardRule::ValuMaskWriteSalu, step.results.first().filter(|_| step.salu)),
    };
    if let Some(&result) = result.filter(|_| step.writes(read.shape.regs).is_some()) {
        let write = OpenHazard::new(rule, Stage::MaskOverwritten, step.id, result);
        let later = read.shape.at_stake(result).is_none().then_some(Doubt::Disputed(Dispute::NotFirstWrite));
        out(OpenHazard { others: [Some(read.source), None], doubt: later.or(read.doubt), ..write });
    }
    if !step.context.target.is_mesas {
        read.shape.spent |= step.results.iter().fold(0, |bits, &result| bits | read.shape.bits_of(result));
    }
    Ok(())
}

pub(super) fn begin_pair_read(step: &Step, out: &mut impl FnMut(OpenHazard)) {
    for reg in step.instr.reads().filter(|&reg| step.valu && is_general_scalar(reg)) {
        let read = OpenHazard::new(HazardRule::ValuReadSgprSalu, Stage::PairRead, step.id, pair_of(reg));
        // An instruction can be both the read and the write.
        overwrite_pair(&read, step, out);
        out(read);
    }
}

/// Code that the text does not show may have read any pair.
pub(super) fn unseen_reads(at: InstrId, context: &Context) -> impl Iterator<Item = OpenHazard> + use<> {
    let (rule, doubt) = (HazardRule::ValuReadSgprSalu, (!context.target.continues).then_some(Doubt::EarlierCode));
    let end = if rule.applies_to(context.target) { Reg::VCC_HI.0 } else { 0 };
    let read = move |even| OpenHazard::new(rule, Stage::PairReadByUnseenCode, at, pair_of(Reg(even)));
    (0..end).step_by(2).map(move |even| OpenHazard { doubt, ..read(even) })
}

pub(super) fn overwrite_pair(read: &OpenHazard, step: &Step, out: &mut impl FnMut(OpenHazard)) {
    let rule = if step.valu { HazardRule::ValuReadSgprValu } else { HazardRule::ValuReadSgprSalu };
    for &result in &step.results {
        if (step.valu || step.salu) && read.shape.regs.contains(result.first) {
            let is_seen = read.shape.stage == Stage::PairRead;
            // Nothing undoes a read, so a line that was not understood casts no doubt on one that is in the text.
            let doubt = read.doubt.filter(|_| !is_seen);
            let write = OpenHazard::new(rule, Stage::PairOverwritten, step.id, result);
            out(OpenHazard { others: [is_seen.then_some(read.source), None], doubt, ..write });
        }
    }
}

/// Only a SALU's write ages.
pub(super) fn pass_pair_write(write: &mut OpenHazard, step: &Step) -> Result<(), End> {
    let (rule, instr) = (write.shape.rule, step.instr);
    if rule == HazardRule::ValuReadSgprSalu && classes::is_scalar_arithmetic(instr) {
        write.shape.grow_older(1, rule.row().window.limit())?;
    }
    let rewrites_vcc = || step.valu && write.shape.regs.first.is_vcc() && step.writes(RegRange::VCC).is_some();
    if rule == HazardRule::ValuReadSgprSalu && !step.context.target.is_mesas && rewrites_vcc() {
        write.doubt = Some(Doubt::Disputed(Dispute::VccRewritten));
    }
    Ok(())
}

/// The part of the overwritten registers that `step` reads, unless it is safe for its unit to.
pub(super) fn reads_too_soon(write: &Shape, step: &Step) -> Option<RegRange> {
    let [_, safe_for_salu] = write.rule.row().window.limits();
    let read = step.reads(write.regs).filter(|read| is_general_scalar(read.first))?;
    let harms_salu = match write.rule {
        HazardRule::ValuMaskWriteSalu => true,
        // Nearly every SALU waits for the VALU results that it reads.
        HazardRule::ValuMaskWriteValu => {
            write.rule.row().cure.on(read.first).field().is_none_or(|field| !step.implied().contains(&field))
        }
        HazardRule::ValuReadSgprSalu => write.age < safe_for_salu,
        _ => false,
    };
    (step.valu || (step.salu && harms_salu)).then_some(read)
}
