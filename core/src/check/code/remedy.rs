//! The instructions that meet a need, and the weakest form of those that are there.

use compact_str::format_compact;

use super::context::Context;
use super::distances::Distances;
use super::hazards::RAISED_PRIORITY;
use super::need::{Cause, Field, Hold, Need};
use crate::ir::{
    Counter, Definition, Depctr, DepctrField, Format, Instr, InstrId, Modifiers, Opcode, Operand, Reg, RegRange,
    WaitCounts,
};
use crate::rules::HazardRule;
use crate::target::Generation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    Before,
    After,
    Instead,
}

/// A change to the code.
#[derive(Clone, Debug)]
pub struct Remedy {
    pub placement: Placement,
    pub at: InstrId,
    pub instrs: Vec<Instr>,
    /// Why it must not be made just as it stands.
    pub side_effect: Option<SideEffect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SideEffect {
    /// This instruction counts words across the place, and would miss its target.
    UpsetsDistance(InstrId),
    /// This later instruction would need a wait of its own.
    Exposes(InstrId),
    /// This access would stay unfinished, and a barrier or fence may count on it.
    LeavesAccess(InstrId),
}

impl Remedy {
    pub(super) fn new(placement: Placement, at: InstrId, instrs: Vec<Instr>) -> Self {
        Self { placement, at, instrs, side_effect: None }
    }

    /// Notes the side effect of making the code longer, if there is one.
    pub(super) fn minding(self, distances: &Distances, context: &Context) -> Self {
        let position = context.position(self.at);
        let grows_at = match self.placement {
            Placement::Before => Some(position),
            Placement::After => Some(position + 1),
            Placement::Instead => (self.instrs.len() > 1).then_some(position + 1),
        };
        let upset = grows_at.and_then(|position| distances.counted_across(position)).map(SideEffect::UpsetsDistance);
        Self { side_effect: self.side_effect.or(upset), ..self }
    }
}

pub(super) fn for_need(need: &Need, context: &Context) -> Remedy {
    let (program, trigger) = (context.program, &context.program[need.trigger]);
    let is_own_field = trigger.is_lds_direct()
        && matches!(need.cause, Cause::Hazard(HazardRule::LdsDirectValu | HazardRule::LdsDirectVmemGfx12));
    if is_own_field {
        return Remedy::new(Placement::Instead, need.trigger, vec![with_field(trigger, need.hold)]);
    }
    let instrs = instructions(need, context);
    let position = context.position(need.trigger);
    if need.cause == Cause::Hazard(HazardRule::ExportPriority) {
        let ends = context.graph.order.get(position + 1).is_some_and(|&next| program[next].ends_program());
        return Remedy::new(Placement::After, need.trigger, export_sequence(ends));
    }
    // A hint describes the instruction after it, so nothing may come between the two.
    let stretch = context.graph.stretches.partition_point(|stretch| stretch.positions.end <= position);
    let before = context.graph.order[context.graph.stretches[stretch].positions.start..position].iter().rev();
    let hints = before.clone().take_while(|&&id| matches!(program[id].name(), "s_delay_alu" | "s_clause"));
    let (skipped, at) = (hints.clone().count(), hints.last().copied().unwrap_or(need.trigger));
    let previous = before.copied().nth(skipped);
    let tightened = previous.and_then(|wait| Some((wait, tighten(&program[wait], need.hold, context.generation)?)));
    match tightened {
        Some((at, instrs)) => Remedy::new(Placement::Instead, at, instrs),
        None => Remedy::new(Placement::Before, at, instrs),
    }
}

/// `wait` with `hold` in place of its looser count, if it has one.
fn tighten(wait: &Instr, hold: Hold, generation: Generation) -> Option<Vec<Instr>> {
    let (mut counts, Field::Counter(counter)) = (WaitCounts::of(wait)?, hold.field) else { return None };
    counts.get(counter)?;
    counts.tighten(counter, hold.amount);
    Some(counts.to_instrs(generation))
}

/// What meets `need` when it stands right before the trigger.
pub(super) fn instructions(need: &Need, context: &Context) -> Vec<Instr> {
    let trigger = &context.program[need.trigger];
    let vgpr = |reg| RegRange::single(reg);
    match (need.hold.field, context.generation) {
        (Field::Priority, _) => vec![immediate("s_setprio", RAISED_PRIORITY)],
        (Field::Separator, Generation::Gfx10) if context.program[need.source].is_smem() => {
            vec![alu("s_mov_b32", RegRange::single(Reg::NULL), vec![Operand::constant(0)])]
        }
        (Field::Separator, Generation::Gfx10) => {
            let moved = vgpr(trigger.reads().find(|reg| reg.is_vector()).unwrap_or(Reg::FIRST_VGPR));
            vec![alu("v_mov_b32", moved, vec![Operand::reading(moved)])]
        }
        // Only a VALU that reads an SGPR ends the read of a lane mask.
        (Field::Separator, _) if matches!(need.subject, super::Subject::Registers(regs) if regs.first.is_scalar()) => {
            let (v0, s0) = (vgpr(Reg::FIRST_VGPR), RegRange::single(Reg(0)));
            let operands = [v0, s0, s0].map(Operand::reading).into();
            vec![alu("v_xor3_b32", v0, operands), Depctr::draining([DepctrField::VaVdst]).to_instr()]
        }
        (Field::Separator, _) => vec![Instr::bare("v_nop", Modifiers::default())],
        _ => spell(&[need.hold], context.generation),
    }
}

/// `instr` with only `holds` of the waits that it has.
pub(super) fn weakened(instr: &Instr, holds: &[Hold], generation: Generation) -> Vec<Instr> {
    if !instr.is_lds_direct() && instr.format() != Format::VinterpInreg {
        return spell(holds, generation);
    }
    let mut bare = instr.clone();
    ["wait_vdst", "wait_vsrc", "wait_exp"].into_iter().for_each(|name| bare.modifiers.remove(name));
    vec![holds.iter().fold(bare, |instr, &hold| with_field(&instr, hold))]
}

fn with_field(instr: &Instr, hold: Hold) -> Instr {
    let name = match hold.field {
        Field::Depctr(DepctrField::VaVdst) => "wait_vdst",
        Field::Depctr(_) => "wait_vsrc",
        _ => "wait_exp",
    };
    let mut changed = instr.clone();
    changed.modifiers.remove(name);
    let follows = |word: &str| name == "wait_exp" || word.starts_with("wait_vsrc") || word.starts_with("storage");
    changed.modifiers.insert_before(format_compact!("{name}:{}", hold.amount), follows);
    changed
}

fn spell(holds: &[Hold], generation: Generation) -> Vec<Instr> {
    let (mut counts, mut depctr, mut instrs) = (WaitCounts::default(), Depctr::NO_WAIT, Vec::new());
    for hold in holds {
        match hold.field {
            Field::Counter(counter) => counts.tighten(counter, hold.amount),
            Field::Depctr(field) => depctr = depctr.with(field, hold.amount),
            _ => instrs.push(immediate("s_nop", i64::from(hold.amount) - 1)),
        }
    }
    instrs.extend(counts.to_instrs(generation));
    instrs.extend((depctr != Depctr::NO_WAIT).then(|| depctr.to_instr()));
    instrs
}

fn export_sequence(ends: bool) -> Vec<Instr> {
    let mut instrs = vec![immediate("s_setprio", 0), immediate("s_nop", 0), immediate("s_nop", 0)];
    if !ends {
        let name = format_compact!("s_waitcnt_{}", Counter::Exp.name(Generation::Gfx11_5));
        let null = vec![Operand::reading(RegRange::single(Reg::NULL))];
        instrs.insert(1, Instr::new(Opcode::named(&name), Vec::new(), null, Modifiers::from_iter(["imm:0"])));
        instrs.push(immediate("s_setprio", RAISED_PRIORITY));
    }
    instrs
}

fn immediate(name: &str, value: i64) -> Instr {
    let shown = value > 0 || name != "s_nop";
    Instr::bare(name, shown.then(|| format_compact!("imm:{value}")).into_iter().collect())
}

fn alu(name: &str, result: RegRange, operands: Vec<Operand>) -> Instr {
    Instr::new(Opcode::named(name), vec![Definition::new(result)], operands, Modifiers::default())
}
