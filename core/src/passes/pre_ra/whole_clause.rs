//! Brings the nearest mate down to the anchor, together with the mates in a row above it.
//!
//! From the top, the block reads: the other members, the candidate, the skipped, the anchor. Unlike any other move, this
//! one may make a member the last reader of a value, so the figures of all that it touches are worked out again.

use std::ops::RangeInclusive;

use super::scan::Plan;
use super::scheduler::{Move, Run, Scheduler};
use crate::analysis::liveness::Demand;
use crate::compilers::aco::hazard_query::Direction::Down;
use crate::compilers::aco::liveness::with_kill_flags;
use crate::ir::{InstrId, Temp};
use crate::trace::pre_ra::{ClauseMove, Event, Reason, Scan, TakenKill};

/// ACO has no such bound. This one is far beyond real code, and keeps the work linear on any input.
const MOST_MEMBERS: usize = 1024;
/// A longer clause is recorded as staying put while the skipped move up, where that takes fewer edits.
const MOST_MOVERS: usize = 64;

/// `attempt` takes the candidate past the skipped. The error is the reason why nothing moves.
#[inline(never)] // For speed: it happens at most once in a scan.
pub fn fetch(scheduler: &mut Scheduler, plan: &Plan, attempt: &Move) -> Result<(), Reason> {
    let distance = (attempt.to + 1 - attempt.from) as u32;
    let reach = scheduler.model.pre_ra.clause_reach.at(scheduler.waves) + plan.spent;
    if plan.scan == Scan::Vmem && distance >= reach {
        return Err(Reason::ClauseFar { distance, reach });
    }
    let (mut members, mut kill, mut ignored) = (vec![scheduler.order()[attempt.from]], None, None);
    if attempt.from < attempt.to {
        if let Some(hazard) = scheduler.query(attempt) {
            return Err(Reason::Hazard(hazard));
        }
        let above = scheduler.order()[..attempt.from].iter().rev().take(MOST_MEMBERS - 1);
        members.extend(above.take_while(|&&id| scheduler.is_mate(plan.anchor, id)));
        check_results(scheduler, &members)?;
        kill = taken_kill(scheduler, &members)?;
        check_pressure(scheduler, attempt, &members, kill)?;
        ignored = scheduler.ignored_pops_rule(attempt).map(Box::new);
    }
    let peak = carry_out(scheduler, attempt, members.len(), kill);
    let (at, crossed) = (plan.progress(scheduler, Down, true), distance - 1);
    scheduler.record(|| {
        let others: Vec<InstrId> = members[1..].iter().rev().copied().collect();
        let clause = (!others.is_empty() || kill.is_some()).then(|| Box::new(ClauseMove { others, kill }));
        Event::Moved { at, candidate: members[0], beside: plan.anchor, crossed, peak, ignored, clause }
    });
    Ok(())
}

/// Here and below, `members` go upwards from the candidate.
fn check_results(scheduler: &Scheduler, members: &[InstrId]) -> Result<(), Reason> {
    members.iter().try_for_each(|&member| match scheduler.uses.read.find(&scheduler.facts(member).defines) {
        Some((temp, culprit)) if member == members[0] => Err(Reason::Ssa { temp, culprit }),
        Some((temp, culprit)) => Err(Reason::MemberSsa { member, temp, culprit }),
        None => Ok(()),
    })
}

/// The one value that a member reads and a skipped instruction kills. A second refuses the move.
fn taken_kill(scheduler: &Scheduler, members: &[InstrId]) -> Result<Option<TakenKill>, Reason> {
    let mut taken: Option<TakenKill> = None;
    for &by in members {
        for (temp, from) in scheduler.facts(by).reads.iter().filter_map(|&temp| scheduler.uses.killed.find(&[temp])) {
            let first = *taken.get_or_insert(TakenKill { temp, from, by });
            if first.temp != temp {
                return Err(Reason::TwoKills { temp: first.temp, other: temp, culprit: first.from });
            }
        }
    }
    Ok(taken)
}

/// Like ACO, this takes the value that changes its last reader to be live throughout.
fn check_pressure(
    scheduler: &Scheduler,
    attempt: &Move,
    members: &[InstrId],
    kill: Option<TakenKill>,
) -> Result<(), Reason> {
    let held = kill.map(|kill| scheduler.liveness.size(kill.temp)).unwrap_or_default();
    let mut clause = Run::default();
    members.iter().for_each(|&member| scheduler.add(&mut clause, member));
    let top = scheduler.facts(members[members.len() - 1]).before();
    let (middle, bottom) =
        (scheduler.facts(members[0]).after(), scheduler.facts(scheduler.order()[attempt.to]).after());
    let shifted = |run: Run, plus: Demand| {
        run.peaks.into_iter().flatten().map(move |id| (id, scheduler.facts(id).demand + plus + held - middle))
    };
    scheduler.first_over_limit(shifted(attempt.crossed, top).chain(shifted(clause, bottom))).map_or(Ok(()), Err)
}

/// Returns the highest demand of the members and what they crossed, afterwards.
fn carry_out(scheduler: &mut Scheduler, attempt: &Move, members: usize, kill: Option<TakenKill>) -> Demand {
    let Move { from, to, .. } = *attempt;
    let (top, skipped) = (from + 1 - members, to - from);
    let live = scheduler.facts(scheduler.order()[top]).before();
    let mut shift = |from, to| scheduler.trace.move_instr(scheduler.program, scheduler.block, from, to);
    if members > MOST_MOVERS.max(skipped) {
        (0..skipped).for_each(|nth| shift(from + 1 + nth, top + nth));
    } else if skipped > 0 {
        (0..members).for_each(|nth| shift(from - nth, to - nth));
    }
    if let Some(TakenKill { temp, from, by }) = kill {
        // Text that has no kill flags is given none.
        let mut operands = scheduler.program[from].operands.iter();
        let is_flagged = operands.any(|operand| operand.temp() == Some(temp) && operand.is_flagged_killed());
        set_kill(scheduler, from, temp, false, is_flagged);
        set_kill(scheduler, by, temp, true, is_flagged);
    }
    recount(scheduler, top..=to, live)
}

/// Leaves the instruction's `demand` to `recount`.
fn set_kill(scheduler: &mut Scheduler, id: InstrId, temp: Temp, kills: bool, is_flagged: bool) {
    let (instr, facts) = (&scheduler.program[id], &mut scheduler.facts[id.index()]);
    facts.kills.retain(|killed| *killed != temp);
    facts.kills.extend(kills.then_some(temp));
    let usage = scheduler.liveness.usage_killing(instr, &facts.kills, facts.made);
    (facts.freed, facts.overhead) = (usage.freed, usage.demand - usage.after);
    if is_flagged {
        let flagged = with_kill_flags(instr, temp, kills, scheduler.target.generation());
        scheduler.trace.rewrite(scheduler.program, id, flagged);
    }
}

/// Sets the demands at `positions`, given what is `live` above them. Returns the highest.
fn recount(scheduler: &mut Scheduler, positions: RangeInclusive<usize>, mut live: Demand) -> Demand {
    let mut peak = Demand::default();
    for id in &scheduler.program[scheduler.block].instrs[positions] {
        let facts = &mut scheduler.facts[id.index()];
        live = live + facts.made - facts.freed;
        facts.demand = live + facts.overhead;
        peak = peak.max(facts.demand);
    }
    peak
}
