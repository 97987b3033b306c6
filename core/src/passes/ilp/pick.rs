//! Chooses the instruction that issues next.

use super::window::Window;
use crate::compilers::aco::mobility;
use crate::ir::{Format, InstrId, Program};
use crate::trace::ilp::{ClauseEnd, Kind, Occupant, Plan, Reason, Slots, Standing};

pub(super) struct Choice {
    pub slot: u8,
    pub reason: Reason,
    pub plan: Option<Plan>,
    /// The ready candidates whose waits were compared.
    rivals: Slots,
}

/// `previous` is what has just issued in this block. An empty window gives no choice.
pub(super) fn choose(window: &Window, program: &Program, previous: Option<InstrId>) -> Option<Choice> {
    if let (Some(head), Some(mate)) = (window.queue().next(), previous)
        && head.blockers.is_empty()
        && window.are_mates(&program[mate], &program[head.instr])
    {
        let reason = Reason::ContinuesClause { mate };
        return Some(Choice { slot: head.slot, reason, plan: None, rivals: Slots::default() });
    }

    let plan = plan(window, program);
    let ready: Slots = plan.candidates.iter().filter(|&slot| window[slot].occupant.blockers.is_empty()).collect();
    let interpolating = previous.is_some_and(|id| program[id].format() == Format::Vintrp);
    let interpolations: Slots = ready.iter().filter(|&slot| interpolating && window[slot].is_vintrp).collect();
    let rivals = if interpolations.is_empty() { ready } else { interpolations };

    let wait = |slot: u8| window[slot].occupant.wait;
    let best = |slots: Slots| slots.iter().min_by_key(|&slot| (wait(slot), slot));
    let Some(slot) = best(rivals) else {
        return Some(Choice { slot: plan.head?, reason: Reason::Head, plan: Some(plan), rivals });
    };
    let freshest = rivals.iter().min_by_key(|&slot| (window[slot].fresh_wait, slot)).unwrap_or(slot);
    let reason = match (best(ready), best(ready - Slots::only(slot))) {
        _ if freshest != slot => Reason::AvoidsOldResult { displaced: freshest },
        (Some(displaced), _) if displaced != slot => Reason::KeepsInterpolating { displaced },
        (_, Some(runner_up)) if wait(runner_up) == wait(slot) => Reason::LowerSlot { runner_up },
        (_, Some(runner_up)) => Reason::LeastWait { runner_up },
        (_, None) => Reason::OnlyCandidate,
    };
    Some(Choice { slot, reason, plan: Some(plan), rivals })
}

/// The head with the mates that follow it, and the instructions that have to issue before that clause can.
fn plan(window: &Window, program: &Program) -> Plan {
    let mut queue = window.queue();
    let Some(head) = queue.next() else { return Plan { candidates: window.free(), ..Plan::default() } };
    let mut plan = Plan { head: Some(head.slot), candidates: head.blockers, ..Plan::default() };
    if !mobility::is_memory(&program[head.instr]) {
        return plan;
    }
    let mut last = head;
    plan.clause.insert(head.slot);
    plan.clause_end = Some(loop {
        let Some(next) = queue.next() else {
            if window.newest() != Some(last.slot) {
                break ClauseEnd::EndOfQueue;
            }
            plan.candidates = window.free();
            break ClauseEnd::Open;
        };
        if !window.are_mates(&program[last.instr], &program[next.instr]) {
            break ClauseEnd::NoMate { next: next.instr };
        }
        if let Some(member) = (next.blockers & plan.clause).iter().next() {
            break ClauseEnd::NeedsMember { next: next.instr, member: window[member].occupant.instr };
        }
        plan.clause.insert(next.slot);
        plan.candidates |= next.blockers;
        last = next;
    });
    plan
}

impl Choice {
    /// Whether it is for the sake of a clause that has both `buffer_*` and `tbuffer_*` in it.
    pub fn joins_formats(&self, window: &Window, program: &Program) -> bool {
        let format = |occupant: Occupant| program[occupant.instr].format();
        if let Reason::ContinuesClause { mate } = self.reason {
            return program[mate].format() != format(window[self.slot].occupant);
        }
        let clause = self.plan.map(|plan| plan.clause).unwrap_or_default();
        let members = || window.queue().filter(|member| clause.contains(member.slot));
        let mut of_one_format = members().take_while(|&member| members().next().map(format) == Some(format(member)));
        let is_needy = |member: Occupant| member.blockers.contains(self.slot);
        members().any(is_needy) && !of_one_format.any(is_needy)
    }

    /// How each instruction of the window fared.
    pub fn standings(&self, window: &Window) -> Vec<(Occupant, Standing)> {
        let winning_wait = window[self.slot].occupant.wait;
        let standing = |Occupant { slot, kind, wait, blockers, .. }: Occupant| match self.plan {
            _ if slot == self.slot => Standing::Picked,
            _ if !blockers.is_empty() => Standing::Blocked,
            Some(plan) if plan.head == Some(slot) => Standing::HeldBack,
            _ if kind != Kind::Free => Standing::BehindHead,
            None => Standing::NotAsked,
            Some(plan) if !plan.candidates.contains(slot) => Standing::NotCandidate,
            _ if !self.rivals.contains(slot) => Standing::NotInterpolation,
            _ if wait > winning_wait => Standing::LongerWait,
            _ => Standing::HigherSlot,
        };
        window.occupants().map(|occupant| (occupant, standing(occupant))).collect()
    }
}
