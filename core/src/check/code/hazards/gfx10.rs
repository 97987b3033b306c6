//! The hazards of GFX10.1.

use super::step::Step;
use super::watch::{End, NO_REGS, Shape, Stage, Watch, end_if};
use crate::check::code::context::Context;
use crate::ir::{Class, Counter, Format, Instr, Reg, RegRange};
use crate::rules::HazardRule::*;

pub(super) fn begin(step: &Step, context: &Context, out: &mut impl FnMut(Watch)) {
    let instr = step.instr;
    let watch = |rule, regs| Watch::new(rule, step.id, regs);
    let scalar_operands = || step.operands.iter().copied().filter(|operand| operand.first.is_scalar());
    for counter in step.drained_by(context.generation) {
        for regs in scalar_operands().chain([RegRange::lane_mask(Reg::EXEC_LO, context.target.wave)]) {
            out(watch(VmemToScalarWrite, regs).with(|shape| shape.drain = Some(counter)));
        }
    }
    if step.is_exec_compare() {
        out(watch(VcmpxPermlaneGfx10, NO_REGS));
    }
    if !step.valu && instr.names_exec() {
        out(watch(VcmpxExecWar, RegRange::EXEC));
    }
    for regs in scalar_operands().filter(|_| instr.is_smem()) {
        out(watch(SmemToVectorWrite, regs).with(|shape| shape.drain = Some(Counter::Lgkm)));
    }
    if is_ordered_access(instr) {
        out(watch(LdsBranchVmemWar, NO_REGS).begun().with(|shape| shape.variant = instr.is_ds()));
    }
    if instr.is_nsa() && instr.image_addresses().len() >= 6 {
        out(watch(NsaToVmem, NO_REGS));
    }
    if instr.name().starts_with("v_writelane_b32") {
        out(watch(NsaAfterWritelane, NO_REGS));
    }
}

pub(super) fn trigger(shape: &Shape, step: &Step) -> Option<RegRange> {
    let instr = step.instr;
    let triggers = match shape.rule {
        VmemToScalarWrite => return step.writes(shape.regs).filter(|_| step.salu || instr.is_smem()),
        VcmpxExecWar => return step.writes(shape.regs).filter(|_| step.valu),
        SmemToVectorWrite => return step.writes(shape.regs).filter(|_| names_scalar_result(instr)),
        VcmpxPermlaneGfx10 => matches!(instr.name(), "v_permlane16_b32" | "v_permlanex16_b32"),
        LdsBranchVmemWar => is_ordered_access(instr) && instr.is_ds() != shape.variant,
        NsaToVmem => instr.is_buffer() && instr.modifiers.number("offset").is_some_and(|offset| offset % 8 >= 2),
        _ => instr.is_nsa(),
    };
    triggers.then_some(NO_REGS)
}

pub(super) fn pass(watch: &mut Watch, step: &Step) -> Result<(), End> {
    let instr = step.instr;
    let cleared = match watch.shape.rule {
        VmemToScalarWrite => step.valu,
        // This chip discards a `v_nop` before it reaches the ALU.
        VcmpxPermlaneGfx10 => step.valu && instr.name() != "v_nop",
        VcmpxExecWar => step.valu && instr.writes().any(Reg::is_scalar),
        SmemToVectorWrite => step.salu && !instr.definitions.is_empty(),
        _ => {
            if instr.class() == Class::Branch && watch.shape.stage == Stage::Begun {
                (watch.shape.stage, watch.others[0]) = (Stage::Armed, Some(step.id));
            }
            is_ordered_access(instr)
        }
    };
    end_if(cleared, End::Cleared)
}

fn is_ordered_access(instr: &Instr) -> bool {
    instr.is_ds() || (instr.is_vector_memory() && instr.format() != Format::Flat)
}

/// Whether it is a VALU whose encoding has a field for a scalar result.
fn names_scalar_result(instr: &Instr) -> bool {
    let name = instr.name();
    let is_vcc = |range: Option<RegRange>| range.is_some_and(|range| range.first == Reg::VCC_LO);
    let short_carry = matches!(name, "v_addc_co_u32" | "v_subb_co_u32" | "v_subbrev_co_u32")
        && is_vcc(instr.definition_regs().nth(1))
        && is_vcc(instr.operand_reg(2))
        && instr.operand_reg(1).is_some_and(|operand| operand.first.is_vector())
        && !instr.modifiers.has("clamp");
    ["v_cmp", "v_readlane_b32", "v_readfirstlane_b32"].iter().any(|prefix| name.starts_with(prefix))
        || (instr.is_valu() && instr.definitions.len() == 2 && !short_carry)
}
