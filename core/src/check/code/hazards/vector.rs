//! The staged hazards of the vector units: accesses across a branch, LDS-direct after a VALU, and partial forwarding.

use super::open::{End, NO_REGS, OpenHazard, Shape, Stage, end_if};
use super::step::Step;
use crate::ir::{Class, Reg, RegRange};
use crate::rules::HazardRule;
use crate::rules::hazards::classes::Access;

pub(super) fn begin_access(rule: HazardRule, step: &Step, out: &mut impl FnMut(OpenHazard)) {
    Access::of(step.instr).inspect(|&access| out(OpenHazard::new(rule, Stage::Accessed(access), step.id, NO_REGS)));
}

/// A branch arms it, and any later access takes its place.
pub(super) fn pass_access(open: &mut OpenHazard, step: &Step) -> Result<(), End> {
    if let Stage::Accessed(access) = open.shape.stage
        && step.instr.class() == Class::Branch
    {
        (open.shape.stage, open.others[0]) = (Stage::BehindBranch(access), Some(step.id));
    }
    end_if(Access::of(step.instr).is_some(), End::Cleared)
}

/// One for each VGPR that a VALU reads or writes.
pub(super) fn begin_use(rule: HazardRule, step: &Step, out: &mut impl FnMut(OpenHazard)) {
    for reg in step.instr.reads().chain(step.instr.writes()).filter(|reg| step.valu && reg.is_vector()) {
        let mut open = OpenHazard::new(rule, Stage::UsedByValu, step.id, RegRange::single(reg));
        open.shape.transcendentals = u8::from(step.instr.is_transcendental());
        out(open);
    }
}

pub(super) fn pass_use(shape: &mut Shape, step: &Step) -> Result<(), End> {
    if !step.valu {
        return Ok(());
    }
    // A later use of the register begins a hazard of its own, which needs more.
    end_if(step.reads(shape.regs).or(step.writes(shape.regs)).is_some(), End::Cleared)?;
    // One is as bad as several, so counting stops there.
    shape.transcendentals |= u8::from(step.instr.is_transcendental());
    shape.grow_older(1, shape.rule.row().window.limit())
}

pub(super) fn begin_forwarding(rule: HazardRule, step: &Step, out: &mut impl FnMut(OpenHazard)) {
    for reg in step.instr.writes().filter(|reg| step.valu && reg.is_vector()) {
        out(OpenHazard::new(rule, Stage::FirstWrite, step.id, RegRange::single(reg)));
    }
}

/// Once `exec` has changed, each VGPR that a VALU writes soon enough makes a hazard of its own with the first.
pub(super) fn pass_forwarding(open: &mut OpenHazard, step: &Step, out: &mut impl FnMut(OpenHazard)) -> Result<(), End> {
    if step.salu && open.shape.stage == Stage::FirstWrite && step.instr.writes_exec() {
        (open.shape.stage, open.others[0]) = (Stage::ExecChanged, Some(step.id));
    }
    if !step.valu {
        return Ok(());
    }
    let [between_writes, before_reader] = open.shape.rule.row().window.limits();
    end_if(step.writes(open.shape.regs).is_some(), End::Overwritten)?;
    if let Stage::SecondWrite(second) = open.shape.stage {
        end_if(step.writes(RegRange::single(second)).is_some(), End::Overwritten)?;
        return open.shape.grow_older(1, before_reader);
    }
    for second in step.instr.writes().filter(|reg| open.shape.stage == Stage::ExecChanged && reg.is_vector()) {
        let shape = Shape { stage: Stage::SecondWrite(second), age: 0, ..open.shape };
        out(OpenHazard { shape, others: [open.others[0], Some(step.id)], ..*open });
    }
    open.shape.grow_older(1, between_writes)
}

/// Both results must be read, and not as one wide operand.
pub(super) fn reads_both(first: RegRange, second: Reg, step: &Step) -> Option<RegRange> {
    step.reads(first)
        .filter(|_| step.valu && step.instr.operands.len() > 1 && step.reads(RegRange::single(second)).is_some())
}
