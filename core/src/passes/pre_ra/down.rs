//! The downward part of a scan: candidates above the anchor go below it, or join its clause.
//!
//! From the top, the block reads: the candidate, the skipped, the clause with the anchor last, the moved.

use super::facts::Kind;
use super::scan::{Choice, Plan, Refusal, StallGuard};
use super::scheduler::{Move, Run, Scheduler};
use super::{store_cost, whole_clause};
use crate::compilers::aco::checks::MoveCheck;
use crate::compilers::aco::hazard_query::Direction::Down;
use crate::compilers::aco::memory_model::is_smem_buffer_load;
use crate::ir::InstrId;
use crate::trace::pre_ra::{Event, Reason, Scan};

#[derive(Default)]
struct Cursor {
    clause_top: usize,
    anchor_at: usize,
    skipped: Run,
    clause: Run,
    /// The clause and the skipped: what any other candidate crosses.
    both: Run,
    /// The candidate that met the register limit, after which a VMEM scan only gathers its clause.
    tight_since: Option<InstrId>,
}

/// Returns the position of the clause's top.
pub fn scan(scheduler: &mut Scheduler, plan: &mut Plan, mut guard: Option<&mut StallGuard>) -> usize {
    plan.start(scheduler, Down);
    scheduler.forget_uses();
    let mut cursor = Cursor { clause_top: plan.origin, anchor_at: plan.origin, ..Cursor::default() };
    cursor.add_to_clause(scheduler, plan.anchor);
    let mut next = plan.origin.checked_sub(1);
    let fetches_clause = scheduler.model.pre_ra.fetches_whole_clauses && matches!(plan.scan, Scan::Vmem | Scan::Stores);
    let (reason, for_clause) = loop {
        let candidate = match plan.admit(scheduler, next) {
            Ok(candidate) => candidate,
            Err(reason) => break (reason, false),
        };
        let position = next.unwrap_or_default();
        if fetches_clause && scheduler.is_mate(plan.anchor, candidate) {
            let attempt = Move { from: position, to: cursor.anchor_at - 1, crossed: cursor.skipped };
            match whole_clause::fetch(scheduler, plan, &attempt) {
                Err(refusal) => break (refusal, true),
                Ok(()) => {
                    next = None;
                    break (Reason::ClauseDone, false);
                }
            }
        }
        if let Some(reason) = guard.as_ref().and_then(|guard| guard.objection(plan.origin)) {
            break (reason, false);
        }
        let for_clause = cursor.is_clause_candidate(scheduler, plan, position);
        match cursor.choose(scheduler, plan, position, for_clause) {
            Ok(checked) => {
                plan.spent += u32::from(!for_clause);
                let beside = if for_clause { scheduler.order()[cursor.clause_top] } else { plan.anchor };
                scheduler.commit(&checked, plan.progress(scheduler, Down, for_clause), beside);
                cursor.clause_top -= 1;
                if for_clause {
                    cursor.add_to_clause(scheduler, candidate);
                } else {
                    cursor.anchor_at -= 1;
                }
                if let Some(guard) = &mut guard {
                    guard.note_move_from(position);
                }
            }
            Err(Refusal::Skip(reason)) => {
                match reason {
                    Reason::StoreGap { cost } => plan.spent = plan.spent.saturating_add(cost),
                    Reason::Pressure { .. } => cursor.tight_since = Some(candidate),
                    _ => {}
                }
                cursor.skip(scheduler, candidate);
                let at = plan.progress(scheduler, Down, false);
                scheduler.record(|| Event::Skipped { at, candidate, reason });
            }
            Err(Refusal::Stop(reason)) => break (reason, for_clause),
        }
        next = position.checked_sub(1);
    };
    let (at, candidate) = (plan.progress(scheduler, Down, for_clause), next.map(|next| scheduler.order()[next]));
    scheduler.record(|| Event::Stopped { at, candidate, reason });
    cursor.clause_top
}

impl Cursor {
    fn add_to_clause(&mut self, scheduler: &mut Scheduler, id: InstrId) {
        scheduler.add(&mut self.clause, id);
        self.both = scheduler.joined(self.clause, &self.skipped);
        scheduler.uses.read.set(&scheduler.facts[id.index()].reads, id);
        scheduler.uses.killed_by_clause.set(&scheduler.facts[id.index()].kills, id);
    }

    fn skip(&mut self, scheduler: &mut Scheduler, id: InstrId) {
        scheduler.add(&mut self.skipped, id);
        scheduler.add(&mut self.both, id);
        scheduler.uses.read.set(&scheduler.facts[id.index()].reads, id);
        scheduler.uses.killed.set(&scheduler.facts[id.index()].kills, id);
    }

    fn is_clause_candidate(&self, scheduler: &Scheduler, plan: &Plan, position: usize) -> bool {
        let reach = scheduler.model.pre_ra.clause_reach.at(scheduler.waves);
        let is_near = match plan.scan {
            Scan::Vmem => self.clause_top - position < (reach + plan.spent) as usize,
            scan => scan == Scan::Stores,
        };
        is_near && scheduler.is_mate(plan.anchor, scheduler.order()[position])
    }

    fn choose(&self, scheduler: &Scheduler, plan: &Plan, position: usize, for_clause: bool) -> Choice {
        let candidate = scheduler.order()[position];
        if scheduler.facts(candidate).kind != Kind::Other || plan.scan == Scan::Stores {
            self.before_query(scheduler, plan, position, for_clause)?;
        }
        let (to, crossed) = if for_clause { (self.clause_top - 1, self.skipped) } else { (self.anchor_at, self.both) };
        let attempt = Move { from: position, to, crossed };
        if let Some(hazard) = scheduler.query(&attempt) {
            return Err(plan.refusal(scheduler, Down, for_clause, hazard));
        }
        if !for_clause {
            self.after_query(scheduler, plan, candidate).map_err(Refusal::Skip)?;
        }
        let objection =
            MoveCheck::ALL.iter().find_map(|&check| objection(scheduler, plan, check, &attempt, for_clause));
        let Some(reason) = objection else { return Ok(attempt) };
        let is_pressure = matches!(reason, Reason::Pressure { .. });
        let stops =
            for_clause || matches!(plan.scan, Scan::Lds | Scan::Signal) || (is_pressure && plan.scan != Scan::Vmem);
        Err(if stops { Refusal::Stop(reason) } else { Refusal::Skip(reason) })
    }

    /// The rules of single scans that are tried before the hazard query.
    fn before_query(
        &self,
        scheduler: &Scheduler,
        plan: &Plan,
        position: usize,
        for_clause: bool,
    ) -> Result<(), Refusal> {
        let candidate = scheduler.order()[position];
        let kind = scheduler.facts(candidate).kind;
        let anchor_is_buffer_load = || is_smem_buffer_load(&scheduler.program[plan.anchor]);
        let is_pointer_load = || {
            let base = scheduler.program[candidate].operands.first().and_then(|base| base.class());
            base.is_some_and(|class| class.dwords() == 2)
        };
        let distance = (self.anchor_at - position) as u32;
        Err(match plan.scan {
            Scan::Smem if kind.is_vmem() && anchor_is_buffer_load() => {
                Refusal::Stop(Reason::SmemDownVmem { distance: None })
            }
            Scan::Smem
                if kind.is_vmem() && distance >= scheduler.model.pre_ra.vmem_postponement.at(scheduler.waves) =>
            {
                Refusal::Stop(Reason::SmemDownVmem { distance: Some(distance) })
            }
            Scan::Smem if kind == Kind::Smem && anchor_is_buffer_load() && is_pointer_load() => {
                Refusal::Stop(Reason::SmemDownDescriptor)
            }
            Scan::Vmem if for_clause && self.tight_since.is_some() => {
                let above = scheduler.order()[..=position].iter().rev();
                let run = above.take_while(|&&id| scheduler.is_mate(plan.anchor, id)).count() as u32;
                let clause = (self.anchor_at - self.clause_top + 1) as u32;
                if run <= clause + 1 {
                    return Ok(());
                }
                Refusal::Stop(Reason::BiggerClause { run, clause })
            }
            Scan::Lds if kind.is_vmem_or_smem() => Refusal::Stop(Reason::LdsStopMemory),
            Scan::Lds if matches!(kind, Kind::Ds | Kind::LdsDirect) => Refusal::Skip(Reason::LdsDownLds),
            Scan::PositionExport if kind.is_vmem_or_smem() => Refusal::Stop(Reason::PosStopMemory),
            Scan::Stores if kind.is_vmem() && scheduler.model.pre_ra.fetches_whole_clauses => {
                Refusal::Stop(Reason::StoreStopMemory)
            }
            Scan::Stores if !for_clause => {
                let cost = store_cost::of(&scheduler.program[candidate], &scheduler.facts(candidate).kills);
                Refusal::Skip(Reason::StoreGap { cost })
            }
            _ => return Ok(()),
        })
    }

    /// The rules of single scans that only skip a candidate. They come second, since the query may stop the scan.
    fn after_query(&self, scheduler: &Scheduler, plan: &Plan, candidate: InstrId) -> Result<(), Reason> {
        match (plan.scan, scheduler.facts(candidate).kind, self.tight_since) {
            (Scan::Smem, Kind::Ds, _) => Err(Reason::SmemDownLds),
            (Scan::Vmem, Kind::VmemLoad, _) => {
                Err(Reason::VmemDownLoad { is_mate: scheduler.is_mate(plan.anchor, candidate) })
            }
            (Scan::Vmem, _, Some(since)) => Err(Reason::Tight { since }),
            _ => Ok(()),
        }
    }
}

#[inline(always)]
fn objection(scheduler: &Scheduler, plan: &Plan, check: MoveCheck, attempt: &Move, for_clause: bool) -> Option<Reason> {
    let (facts, uses) = (scheduler.facts(scheduler.order()[attempt.from]), &scheduler.uses);
    let by_clause = || uses.killed_by_clause.find(&facts.reads).filter(|_| !for_clause);
    match check {
        _ if !plan.scan.applies(check) => None,
        MoveCheck::MoveSsa => uses.read.find(&facts.defines).map(|(temp, culprit)| Reason::Ssa { temp, culprit }),
        MoveCheck::MoveRar => {
            uses.killed.find(&facts.reads).or_else(by_clause).map(|(temp, culprit)| Reason::Rar { temp, culprit })
        }
        MoveCheck::MoveRarStrict => {
            uses.read.find(&facts.reads).map(|(temp, culprit)| Reason::RarStrict { temp, culprit })
        }
        MoveCheck::MovePressure => scheduler.over_limit(attempt),
    }
}
