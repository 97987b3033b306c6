//! The instructions that meet a need, and the weakest form of those that are there.

use compact_str::format_compact;

use super::context::Context;
use super::distances::Distances;
use super::need::{Cause, Field, Hold, Need};
use super::upkeep;
use crate::ir::{Depctr, DepctrField, Format, Instr, InstrId, Op, WaitCounts};
use crate::rules::hazards::cure::{self, Cure};
use crate::rules::{HazardRule, WaitRule};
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
    /// This instruction is given as words, and shares a line with those of another or has several.
    SplitsWords(InstrId),
    /// This later instruction would need a wait of its own.
    Exposes(InstrId),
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
        let splits = context.program[self.at].encoded.as_ref().is_some_and(|words| match self.placement {
            Placement::Before => !words.starts_line,
            Placement::After => !words.ends_line,
            Placement::Instead => !(words.starts_line && words.ends_line),
        });
        Self { side_effect: self.side_effect.or(upset).or(splits.then_some(SideEffect::SplitsWords(self.at))), ..self }
    }
}

pub(super) fn for_need(need: &Need, context: &Context) -> Remedy {
    let (program, trigger) = (context.program, &context.program[need.trigger]);
    if let Cure::Tighten(field) = need.cure
        && trigger.is_lds_direct()
    {
        return Remedy::new(Placement::Instead, need.trigger, vec![cure::with_bound(trigger, field, need.hold.amount)]);
    }
    match need.cause {
        Cause::Wait(WaitRule::ReleaseWriteback) => {
            return Remedy::new(Placement::After, need.source, instructions(need, context));
        }
        // Which count is right there depends on the buffers, and a wrong one would undo their overlap.
        Cause::Wait(WaitRule::LdsDma | WaitRule::NeverWaited) => {
            return Remedy::new(Placement::Before, need.trigger, Vec::new());
        }
        _ => {}
    }
    let position = context.position(need.trigger);
    let (order, stretch) = (&context.graph.order, context.graph.stretch_at(position));
    if need.cure == Cure::StepAside {
        // Behind the fix, what is there of the sequence would lower the priority again.
        let is_part = |id: &&InstrId| matches!(program[**id].op(), Op::S_SETPRIO | Op::S_NOP);
        let last = position + order[position + 1..stretch.positions.end].iter().take_while(is_part).count();
        let ends = !stretch.ends_latch && order.get(last + 1).is_some_and(|&next| program[next].ends_program());
        return Remedy::new(Placement::After, order[last], cure::step_aside(ends));
    }
    // A hint describes the instruction after it, so nothing may come between the two.
    let before = order[stretch.positions.start..position].iter().rev();
    let hints = before.clone().take_while(|&&id| matches!(program[id].op(), Op::S_DELAY_ALU | Op::S_CLAUSE));
    let (skipped, at) = (hints.clone().count(), hints.last().copied().unwrap_or(need.trigger));
    let previous = before.copied().nth(skipped);
    let tightened = previous.and_then(|wait| Some((wait, tighten(&program[wait], need.hold, context.generation)?)));
    match tightened {
        Some((at, instrs)) => Remedy::new(Placement::Instead, at, instrs),
        None => Remedy::new(Placement::Before, at, instructions(need, context)),
    }
}

/// `wait` with `hold` in place of its looser count, if it has one.
fn tighten(wait: &Instr, hold: Hold, generation: Generation) -> Option<Vec<Instr>> {
    if let (Some(bounds), Field::Depctr(field)) = (Depctr::of(wait), hold.field) {
        let is_looser = (hold.amount + 1..field.no_wait()).contains(&bounds.bound(field));
        return is_looser.then(|| vec![bounds.with(field, hold.amount).to_instr()]);
    }
    let (mut counts, Field::Counter(counter)) = (WaitCounts::of(wait)?, hold.field) else { return None };
    counts.get(counter)?;
    counts.tighten(counter, hold.amount);
    Some(counts.to_instrs(generation))
}

/// What meets `need` when it stands right before the trigger.
pub(super) fn instructions(need: &Need, context: &Context) -> Vec<Instr> {
    if let Cause::Wait(rule) = need.cause
        && let Some(instrs) = upkeep::cure(rule, context.generation)
    {
        return instrs;
    }
    if need.cause == Cause::Hazard(HazardRule::IdleThenGetreg) {
        return vec![cure::wait_for(DepctrField::ALL)];
    }
    if !matches!(need.hold.field, Field::Separator | Field::Priority) {
        return spell(&[need.hold], context.generation);
    }
    let wait = (need.cure == Cure::RetireMask).then(|| cure::wait_for([DepctrField::VaVdst]));
    let separator = need.cure.instr(Some(&context.program[need.trigger]), context.generation);
    std::iter::repeat_n(separator, need.hold.amount.into()).flatten().chain(wait).collect()
}

/// `instr` with only `holds` of the waits that it has.
pub(super) fn weakened(instr: &Instr, holds: &[Hold], generation: Generation) -> Vec<Instr> {
    if !instr.is_lds_direct() && instr.format() != Format::VinterpInreg {
        return spell(holds, generation);
    }
    let mut bare = instr.clone();
    cure::OWN_BOUNDS.map(cure::bound_name).into_iter().chain(["wait_exp"]).for_each(|name| bare.modifiers.remove(name));
    vec![holds.iter().fold(bare, |instr, &hold| with_field(&instr, hold))]
}

fn with_field(instr: &Instr, hold: Hold) -> Instr {
    if let Field::Depctr(field) = hold.field {
        return cure::with_bound(instr, field, hold.amount);
    }
    let mut changed = instr.clone();
    changed.modifiers.insert_before(format_compact!("wait_exp:{}", hold.amount), |_| true);
    changed
}

fn spell(holds: &[Hold], generation: Generation) -> Vec<Instr> {
    let (mut counts, mut depctr, mut instrs) = (WaitCounts::default(), Depctr::NO_WAIT, Vec::new());
    for hold in holds {
        match hold.field {
            Field::Counter(counter) => counts.tighten(counter, hold.amount),
            Field::Depctr(field) => depctr = depctr.with(field, hold.amount),
            _ => instrs.extend(cure::nops(hold.amount)),
        }
    }
    instrs.extend(counts.to_instrs(generation));
    instrs.extend((depctr != Depctr::NO_WAIT).then(|| depctr.to_instr()));
    instrs
}
