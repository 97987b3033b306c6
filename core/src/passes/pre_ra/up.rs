//! The upward part of a scan: candidates below the anchor's first user go above that user.
//!
//! From the top, the block reads: the anchor, what was passed over, the moved, the first user, the skipped, the candidate.
//! The wait of a split barrier is its own first user, so it sinks as candidates go above it.

use super::facts::Kind;
use super::scan::{Choice, Plan, Refusal};
use super::scheduler::{Move, Run, Scheduler};
use crate::compilers::aco::checks::MoveCheck;
use crate::compilers::aco::hazard_query::Direction::Up;
use crate::ir::InstrId;
use crate::trace::pre_ra::{Event, Reason, Scan};

/// Returns where the first user ends up, if one was found.
#[inline(never)] // For speed: a browser optimises a function only for its next call.
pub fn scan(scheduler: &mut Scheduler, plan: &mut Plan) -> Option<usize> {
    plan.start(scheduler, Up);
    scheduler.forget_uses();
    scheduler.uses.defined.set(&scheduler.facts[plan.anchor.index()].defines, plan.anchor);
    let mut cursor = Cursor { user_at: None, skipped: Run::default() };
    if plan.scan == Scan::Wait {
        cursor.user_at = Some(plan.origin);
        cursor.skip(scheduler, plan.anchor);
    }
    let mut position = plan.origin + 1;
    let reason = loop {
        match plan.admit(scheduler, Some(position)).and_then(|_| cursor.examine(scheduler, plan, position)) {
            Ok(()) => position += 1,
            Err(reason) => break reason,
        }
    };
    let (at, candidate) = (plan.progress(scheduler, Up, false), scheduler.order().get(position).copied());
    scheduler.record(|| Event::Stopped { at, candidate, reason });
    cursor.user_at
}

struct Cursor {
    user_at: Option<usize>,
    /// The first user and the skipped: what a candidate crosses.
    skipped: Run,
}

impl Cursor {
    /// Returns the reason to stop as an error.
    fn examine(&mut self, scheduler: &mut Scheduler, plan: &mut Plan, position: usize) -> Result<(), Reason> {
        let candidate = scheduler.order()[position];
        let kind = scheduler.facts(candidate).kind;
        if plan.scan == Scan::Lds && kind.is_vmem_or_smem() {
            return Err(Reason::LdsStopMemory);
        }
        match self.user_at {
            None => self.search(scheduler, plan, position)?,
            Some(user_at) => match self.choose(scheduler, plan, position, user_at) {
                Ok(checked) => {
                    plan.spent += 1;
                    scheduler.commit(&checked, plan.progress(scheduler, Up, false), scheduler.order()[user_at]);
                    self.user_at = Some(user_at + 1);
                }
                Err(Refusal::Skip(reason)) if plan.scan == Scan::Wait && is_load(scheduler, candidate) => {
                    return Err(reason);
                }
                Err(Refusal::Skip(reason)) => {
                    self.skip(scheduler, candidate);
                    let at = plan.progress(scheduler, Up, false);
                    scheduler.record(|| Event::Skipped { at, candidate, reason });
                }
                Err(Refusal::Stop(reason)) => return Err(reason),
            },
        }
        if plan.scan == Scan::Vmem && kind == Kind::VmemLoad {
            scheduler.uses.loaded.set(&scheduler.facts[candidate.index()].defines, candidate);
        }
        Ok(())
    }

    fn search(&mut self, scheduler: &mut Scheduler, plan: &mut Plan, position: usize) -> Result<(), Reason> {
        let candidate = scheduler.order()[position];
        let (facts, uses) = (scheduler.facts(candidate), &scheduler.uses);
        match uses.defined.find(&facts.reads).or_else(|| uses.loaded.find(&facts.reads)) {
            Some((temp, _)) if plan.scan == Scan::Smem && facts.kind.is_vmem() => {
                return Err(Reason::SmemUpVmemUser { temp });
            }
            Some((temp, producer)) => {
                self.user_at = Some(position);
                self.skip(scheduler, candidate);
                let at = plan.progress(scheduler, Up, false);
                scheduler.record(|| Event::FirstUser { at, candidate, temp, producer });
            }
            None => {
                plan.spent += u32::from(plan.scan != Scan::Lds);
                let at = plan.progress(scheduler, Up, false);
                scheduler.record(|| Event::PassedOver { at, candidate });
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn skip(&mut self, scheduler: &mut Scheduler, id: InstrId) {
        scheduler.add(&mut self.skipped, id);
        scheduler.uses.read.set(&scheduler.facts[id.index()].reads, id);
        scheduler.uses.defined.set(&scheduler.facts[id.index()].defines, id);
    }

    fn choose(&self, scheduler: &Scheduler, plan: &Plan, position: usize, user_at: usize) -> Choice {
        let attempt = Move { from: position, to: user_at, crossed: self.skipped };
        if let Some(hazard) = scheduler.query(&attempt) {
            return Err(plan.refusal(scheduler, Up, false, hazard));
        }
        match MoveCheck::ALL.iter().find_map(|&check| objection(scheduler, plan, check, &attempt)) {
            None => Ok(attempt),
            Some(reason @ Reason::SmemUpVmemDependent { .. }) => Err(Refusal::Stop(reason)),
            Some(reason @ Reason::Pressure { .. }) if matches!(plan.scan, Scan::Smem | Scan::Vmem) => {
                Err(Refusal::Stop(reason))
            }
            Some(reason) => Err(Refusal::Skip(reason)),
        }
    }
}

fn is_load(scheduler: &Scheduler, id: InstrId) -> bool {
    let kind = scheduler.facts(id).kind;
    (kind.is_vmem_or_smem() || kind == Kind::Ds) && !scheduler.program[id].definitions.is_empty()
}

#[inline(always)]
fn objection(scheduler: &Scheduler, plan: &Plan, check: MoveCheck, attempt: &Move) -> Option<Reason> {
    let (facts, uses) = (scheduler.facts(scheduler.order()[attempt.from]), &scheduler.uses);
    match check {
        _ if !plan.scan.applies(check) => None,
        MoveCheck::MoveSsa => match uses.defined.find(&facts.reads) {
            Some((temp, culprit)) if plan.scan == Scan::Smem && facts.kind.is_vmem() => {
                Some(Reason::SmemUpVmemDependent { temp, culprit })
            }
            Some((temp, culprit)) => Some(Reason::Ssa { temp, culprit }),
            None => uses.loaded.find(&facts.reads).map(|(temp, culprit)| Reason::OtherLoad { temp, culprit }),
        },
        MoveCheck::MoveRar => uses.read.find(&facts.kills).map(|(temp, culprit)| Reason::Rar { temp, culprit }),
        MoveCheck::MoveRarStrict => {
            uses.read.find(&facts.reads).map(|(temp, culprit)| Reason::RarStrict { temp, culprit })
        }
        MoveCheck::MovePressure => scheduler.over_limit(attempt),
    }
}
