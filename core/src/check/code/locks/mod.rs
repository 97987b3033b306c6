//! The waits that keep a register from being used while an earlier instruction still needs it: those of scheduling mode 2,
//! and `xcnt`.
//!
//! An instruction that issues in such a mode leaves a `Lock` on its registers. The lock has a place in each queue whose
//! progress proves that it is over, and falls back as younger instructions enter that queue. A wait that reaches its place
//! excuses it.

mod lock;
mod queue;

use lock::{Claim, Issue, Lock, Locked};
use queue::{Places, Queue, VM_VSRC, XCNT};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::context::Context;
use super::graph::{is_call, is_jump};
use super::ledger::{Ledger, Recorder, solve_and_record};
use super::modes::{Settings, Switch};
use super::need::{Doubt, Field, Hold, LockDoubt};
use super::solve::{Carried, Excuse};
use crate::ir::{Class, Counter, InstrId, Op, OpFlags, Reg, RegRange};
use crate::target::Xnack;

/// How many locks on the same registers are compared with one another, to drop those that need no more than another.
const MOST_COMPARED: usize = 8;

pub(super) fn check(context: &Context, ledger: &mut Ledger) {
    follow(context, ledger, None);
}

/// With `pair`, it minds only the locks that the first leaves, and only the needs of the second.
pub(super) fn follow(context: &Context, ledger: &mut Ledger, pair: Option<[InstrId; 2]>) {
    let modes = &context.modes;
    if modes.replay.is_empty() && !(0..modes.expert.len()).any(|position| modes.may_be_expert(position)) {
        return;
    }
    solve_and_record(context, ledger, |stretch, state, recorder| {
        keep_youngest(state, context);
        let mut walk = Walk { context, state, recorder, pair };
        context.graph.instrs(stretch).iter().for_each(|&id| walk.visit(id));
        keep_youngest(walk.state, context);
    });
}

/// Drops each lock that is settled whenever a like one is. Otherwise one that outlasts a loop would come round at every age.
fn keep_youngest(state: &mut Vec<Carried<Lock>>, context: &Context) {
    let mut youngest = FxHashMap::<_, SmallVec<[Places; 1]>>::default();
    state.retain(|Carried { fact, excuse, .. }| {
        let source = context.trials.keeps_apart(fact.claim.regs).then_some(fact.source);
        let known = youngest.entry((fact.claim, fact.doubt.is_some(), *excuse, source)).or_default();
        let is_new = !known.iter().rev().take(MOST_COMPARED).any(|other| other.is_behind(fact.places));
        known.extend(is_new.then_some(fact.places));
        is_new
    });
}

struct Walk<'a, 'r> {
    context: &'a Context<'a>,
    state: &'a mut Vec<Carried<Lock>>,
    recorder: Option<&'a mut Recorder<'r>>,
    pair: Option<[InstrId; 2]>,
}

impl Walk<'_, '_> {
    fn visit(&mut self, id: InstrId) {
        let (instr, generation) = (&self.context.program[id], self.context.generation);
        Hold::written_in(instr, generation).into_iter().for_each(|hold| self.wait(id, hold));
        let is_real = |range: &RegRange| range.first != Reg::NULL;
        // A WMMA with scales is two instructions to the hardware.
        let (places, is_scaled) = (Places::of(instr, generation), instr.name().starts_with("v_wmma_scale"));
        let issue = Issue {
            id,
            instr,
            kind: Queue::kind_of(instr),
            places,
            push: places.push(1 + u8::from(is_scaled)),
            reads: instr.operand_regs().filter(is_real).collect(),
            writes: instr.definition_regs().filter(is_real).collect(),
        };
        self.end_translations(&issue);
        if self.pair.is_none_or(|[_, second]| second == id) {
            self.meet(&issue);
        }
        self.state.retain_mut(|item| item.fact.pass(&issue));
        self.change_mode(&issue);
        if self.pair.is_none_or(|[first, _]| first == id) {
            self.lock(&issue);
        }
    }

    /// Of several waits on a lock's own counter, the last gets the credit.
    fn wait(&mut self, by: InstrId, hold: Hold) {
        let is_beside = matches!(hold.field, Field::Counter(counter) if !matches!(counter, Counter::Km | Counter::X | Counter::Async | Counter::Tensor));
        for Carried { fact, excuse, .. } in self.state.iter_mut() {
            // That `xcnt` proves the sources read is not confirmed, so it leaves the credit to any other wait.
            let is_free = |earlier: Excuse| {
                (earlier.field == fact.field() && hold.field == earlier.field)
                    || (earlier.field == XCNT && fact.field() == VM_VSRC)
            };
            match fact.places.settled_by(hold) {
                Some(amount) if excuse.is_none_or(is_free) => *excuse = Some(Excuse { by, field: hold.field, amount }),
                None if is_beside && excuse.is_none() && fact.field() == VM_VSRC && hold.amount <= fact.age() => {
                    fact.doubt.get_or_insert(Doubt::Lock(LockDoubt::UnrelatedWait(by)));
                }
                _ => {}
            }
        }
    }

    /// Drops the locks of `xcnt` that the hardware waits for before it lets `issue` run.
    fn end_translations(&mut self, issue: &Issue) {
        let (instr, is_vector) = (issue.instr, issue.places.has(Queue::VectorAddresses));
        let ends_all = matches!(instr.class(), Class::Branch | Class::Barrier)
            || instr.is(OpFlags::MESSAGE | OpFlags::SETREG)
            || matches!(instr.op(), Op::S_GETREG_B32 | Op::S_SET_VGPR_MSB);
        if !ends_all && !is_vector && !instr.is_smem() {
            return;
        }
        let locks = self.state.iter().map(|item| &item.fact).filter(|lock| lock.field() == XCNT);
        let overwritten = locks.filter(|lock| is_vector && lock.clash(issue).is_some()).map(Lock::age).min();
        self.state.retain(|Carried { fact, .. }| {
            let is_of_its_sort = fact.places.has(Queue::VectorAddresses) == is_vector;
            fact.field() != XCNT || (!ends_all && is_of_its_sort && overwritten.is_none_or(|age| fact.age() < age))
        });
    }

    /// Accounts for the locks that `issue` must wait for, which end there.
    fn meet(&mut self, issue: &Issue) {
        let mut met: Vec<(Option<InstrId>, Hold, Option<Doubt>)> = Vec::new();
        self.state.retain(|item| {
            let Some(regs) = item.fact.clash(issue) else { return true };
            let (field, age) = item.excuse.map_or((item.fact.field(), item.fact.age()), |it| (it.field, it.amount));
            let (need, wait) = (item.fact.need(issue.id, regs, field, age), item.excuse.map(|excuse| excuse.by));
            if wait.is_none() && self.context.refutes(&need, &item.fact, None) {
                return true;
            }
            let stays = wait.is_none() && need.doubt.is_none() && self.context.tolerates(issue.id);
            if !stays && !met.contains(&(wait, need.hold, need.doubt)) {
                met.push((wait, need.hold, need.doubt));
            }
            if let Some(recorder) = &mut self.recorder {
                let need = recorder.with_path(need, item.trail);
                match wait {
                    Some(wait) => _ = recorder.ledger.credit(wait, need),
                    None => recorder.ledger.lack(self.context.doubting(need)),
                }
            }
            stays
        });
        // A needed wait stays and a missing one is supposed, so whatever else it settles is settled for good. One that is
        // needed only in doubt settles only what is in the same doubt.
        for (wait, hold, doubt) in met {
            self.state.retain(|item| {
                let is_settled = match item.excuse {
                    Some(it) => (Some(it.by), it.field) == (wait, hold.field) && hold.amount <= it.amount,
                    None => wait.is_none() && item.fact.places.settled_by(hold).is_some(),
                };
                !is_settled || doubt.is_some_and(|doubt| item.fact.doubt != Some(doubt))
            });
        }
    }

    /// Locks last only as long as their mode, and only within the text.
    fn change_mode(&mut self, issue: &Issue) {
        let (setting, id) = (Switch::EXPERT.set_by(issue.instr), issue.id);
        if setting == Some(Settings::OFF) || is_call(issue.instr) || is_jump(issue.instr) {
            // The code that follows may turn the mode on again, and count on a wait here.
            for Excuse { by, field, .. } in self.state.drain(..).filter_map(|item| item.excuse) {
                if let Some(recorder) = self.recorder.as_mut().filter(|_| matches!(field, Field::Depctr(_))) {
                    recorder.ledger.usage(by, field).maybe_for_unseen = true;
                }
            }
        } else if setting == Some(Settings::UNSURE) || issue.instr.is_opaque() {
            let doubt = if setting.is_some() { Doubt::Lock(LockDoubt::Mode) } else { Doubt::Unread(id) };
            self.state.iter_mut().for_each(|item| _ = item.fact.doubt.get_or_insert(doubt));
        }
    }

    fn lock(&mut self, issue: &Issue) {
        let Context { modes, target, .. } = self.context;
        let (instr, position) = (issue.instr, self.context.position(issue.id));
        let mut add = |what, ranges: &[RegRange], places, doubt: Option<LockDoubt>| {
            for &range in ranges.iter().filter(|range| what == Locked::Replayed || range.first.is_vector()) {
                let mut claim = Claim::new(what, range);
                if what == Locked::Replayed {
                    self.state.retain(|item| item.fact.claim != claim);
                }
                if what != Locked::ValuSource || claim.release(&issue.writes) {
                    self.state.push(Lock { source: issue.id, claim, places, doubt: doubt.map(Doubt::Lock) }.into());
                }
            }
        };
        if let Some(kind) = issue.kind.filter(|_| modes.may_be_expert(position)) {
            let doubt = (!modes.expert[position].contains(Settings::ON)).then_some(LockDoubt::Mode);
            if issue.is_memory() {
                add(Locked::MemorySource, &issue.reads, issue.places, doubt);
            } else {
                add(Locked::ValuResult, &issue.writes, issue.places.only(|queue| queue == kind), doubt);
                let doubt = doubt.or(Some(LockDoubt::LaterLlvm));
                add(Locked::ValuSource, &issue.reads, issue.places.only(|queue| queue == Queue::AnyValu), doubt);
            }
        }
        let replay = modes.replay.get(position).filter(|&&it| it != Settings::OFF && target.xnack.may_be_on());
        if let Some(replay) = replay.filter(|_| may_be_replayed(issue)) {
            let is_sure = replay.contains(Settings::ON) && target.xnack == Xnack::On;
            let (doubt, places) =
                ((!is_sure).then_some(LockDoubt::Replay), issue.places.only(|it| it.field() != VM_VSRC));
            add(Locked::Replayed, &issue.reads, places, doubt);
            if !instr.is_smem() {
                add(Locked::Replayed, &[RegRange::EXEC], places, doubt);
            }
        }
    }
}

/// Whether a page fault makes it read its registers again. A prefetch, scalar or vector, is just dropped.
fn may_be_replayed(Issue { instr, places, .. }: &Issue) -> bool {
    let is_vector = places.has(Queue::VectorAddresses) && !instr.is(OpFlags::PREFETCH);
    is_vector || (instr.is_smem() && !instr.definitions.is_empty())
}
