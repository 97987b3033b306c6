//! Compares the memory waits of a listing with what its instructions need.
//!
//! Each memory operation is an `Unfinished` fact that counts how many of its kind have started since. An instruction that
//! uses its result needs a wait for at most that count. The waits that stand directly before it are compared with that.

pub(super) mod counted;
mod demand;
mod listed;
mod ordering;
mod unfinished;

use smallvec::SmallVec;

pub(super) use demand::Consumer;
use listed::{FlatLoads, Listed};
use ordering::Fence;
pub(super) use unfinished::{Claim, Issued, Unfinished};
use unfinished::{Deadline, Debt};

use super::context::Context;
use super::graph::is_call;
use super::ledger::{Ledger, Recorder, solve_and_record_some};
use super::need::{Doubt, Field, MemoryDoubt, Subject};
use super::solve::{Carried, Excuse, Fact};
use crate::analysis::memory_events::MemoryEvent;
use crate::compilers::parts::clauses::Clauses;
use crate::ir::{Class, Counter, Instr, InstrId, Op, WaitCounts};

/// What any release keeps together.
const WIDEST_CLAUSES: Clauses = Clauses { mixes_typed_buffers: true };

pub(super) fn check(context: &Context, ledger: &mut Ledger) {
    solve_and_record_some(context, ledger, |stretch, state, recorder| {
        let mut walk = Walk { context, state, recorder, listed: Listed::default(), lacks: false };
        walk.stretch(stretch);
        walk.lacks || context.judges_waits
    });
}

struct Walk<'a, 'r> {
    context: &'a Context<'a>,
    state: &'a mut Vec<Carried<Unfinished>>,
    recorder: Option<&'a mut Recorder<'r>>,
    listed: Listed,
    lacks: bool,
}

impl Walk<'_, '_> {
    fn stretch(&mut self, stretch: usize) {
        let (context, ids) = (self.context, self.context.graph.instrs(stretch));
        if stretch == 0 && self.context.starts_midway {
            self.context.graph.order.first().inspect(|&&first| self.start_unseen(first));
        }
        for (at, &id) in ids.iter().enumerate() {
            let instr = &self.context.program[id];
            self.listed.add(id, instr, context.generation);
            for fence in Fence::before(instr) {
                self.derive(|access| fence.owe(access, id, context));
            }
            if ordering::is_meeting(instr) {
                self.derive(|owed| ordering::at_meeting(owed, context));
            }
            if is_padding(instr) {
                continue;
            }
            let own = self.compare(id);
            self.credit_clause(instr, &ids[at + 1..]);
            self.settle(own);
            self.issue(id, instr);
        }
        self.settle(WaitCounts::default());
    }

    fn start_unseen(&mut self, at: InstrId) {
        self.state.extend(Counter::ALL.map(|counter| Carried::from(Unfinished::unseen(at, counter))));
    }

    /// Adds what `follows` from each fact.
    fn derive(&mut self, follows: impl Fn(&Unfinished) -> Option<Unfinished>) {
        let derived = self.state.iter().filter_map(|item| Some(Carried { fact: follows(&item.fact)?, ..*item }));
        derived.collect::<Vec<_>>().into_iter().for_each(|item| self.add(item));
    }

    /// Replaces an older claim on the same thing, which needs no more than this one.
    fn add(&mut self, item: Carried<Unfinished>) {
        let (key, slack) = (item.fact.key(), item.fact.slack());
        let supersedes = |old: &Carried<Unfinished>| item.excuse.is_none() || old.excuse == item.excuse;
        self.state.retain(|old| old.fact.key() != key || old.fact.slack() < slack || !supersedes(old));
        self.state.push(item);
    }

    /// Records how the listed waits meet the needs of `id`, and returns the needs that are beyond doubt.
    fn compare(&mut self, id: InstrId) -> WaitCounts {
        let mut own = WaitCounts::default();
        let consumer = Consumer::new(id, self.context);
        if !self.state.iter().any(|item| consumer.may_need(&item.fact)) {
            return own;
        }
        let flat_loads = FlatLoads::among(self.state);
        let overtakes_in_lds = self.overtakes_in_lds(&consumer);
        self.state.retain(|item| {
            if !consumer.may_need(&item.fact) {
                return true;
            }
            let mut binding = consumer.need(&item.fact);
            if let Some(need) = binding.as_mut().filter(|need| consumer.follows_flat(need) && !overtakes_in_lds) {
                need.doubt.get_or_insert(Doubt::Memory(MemoryDoubt::FlatOrder));
            }
            let is_binding = binding.is_some();
            let Some(need) = binding.or_else(|| consumer.courtesy(&item.fact, item.excuse.is_some())) else {
                return true;
            };
            let mut is_spared = false;
            for need in flat_loads.apply(self.listed.recast(need, &item.fact)) {
                let met_by = self.listed.meeting(need.hold);
                let queue = item.fact.queue(self.context.generation).filter(|_| flat_loads.is_empty());
                if is_binding && (item.excuse, met_by) == (None, None) && self.context.refutes(&need, &item.fact, queue)
                {
                    is_spared = true;
                    continue;
                }
                let lacks = is_binding && (item.excuse, met_by) == (None, None);
                let stays = lacks && self.context.tolerates(id);
                self.lacks |= lacks;
                is_spared |= stays && need.doubt.is_none();
                if let Field::Counter(counter) = need.hold.field
                    && item.excuse.is_none()
                    && !stays
                    && (need.doubt.is_none() || met_by.is_some())
                {
                    own.tighten(counter, need.hold.amount);
                }
                let Some(recorder) = &mut self.recorder else { continue };
                let need = recorder.with_path(need, item.trail);
                match (item.excuse, met_by) {
                    (None, None) if is_binding => recorder.ledger.lack(self.context.doubting(need)),
                    // An earlier wait that would do too has no need to show, so this one gets the credit.
                    (_, Some(wait)) => _ = recorder.ledger.credit(wait, need),
                    (Some(excuse), None) => {
                        _ = recorder.ledger.usage(excuse.by, excuse.field).relied_on.get_or_insert(need)
                    }
                    _ => {}
                }
            }
            is_spared
        });
        own
    }

    /// Whether `consumer` loads over the result of a flat load that may still return from LDS.
    fn overtakes_in_lds(&self, consumer: &Consumer) -> bool {
        let in_lds = self.state.iter().filter(|item| item.excuse.is_none() && item.fact.event == MemoryEvent::Lds);
        let mut needs = in_lds.filter_map(|item| consumer.need(&item.fact));
        consumer.may_follow_flat && needs.any(|need| self.listed.meeting(need.hold).is_none())
    }

    /// A wait inside a clause would split it, so the needs of its later members count for the wait before the first.
    fn credit_clause(&mut self, first: &Instr, following: &[InstrId]) {
        let Some(recorder) = self.recorder.as_mut().filter(|_| self.context.judges_waits && !self.listed.is_empty())
        else {
            return;
        };
        let flat_loads = FlatLoads::among(self.state);
        let mut written: SmallVec<[_; 8]> = first.definition_regs().collect();
        for &id in following {
            let member = &self.context.program[id];
            if is_padding(member) && WaitCounts::of(member).is_none() && !member.is_memory_barrier() {
                continue;
            }
            let depends = member.operand_regs().any(|read| written.iter().any(|result| result.overlaps(read)));
            if !WIDEST_CLAUSES.are_mates(first, member) || depends {
                break;
            }
            for result in member.definition_regs() {
                if !written.contains(&result) {
                    written.push(result);
                }
            }
            let consumer = Consumer::new(id, self.context);
            for item in self.state.iter().filter(|item| item.excuse.is_none()) {
                for need in consumer.need(&item.fact).into_iter().flat_map(|need| flat_loads.apply(need)) {
                    let Some(wait) = self.listed.meeting(need.hold) else { continue };
                    let need = recorder.with_path(need, item.trail);
                    if let Some(usage) = recorder.ledger.credit(wait, need) {
                        usage.early = true;
                    }
                }
            }
        }
    }

    /// A wait that settles what a barrier has ordered serves that barrier, even if it could have come later.
    fn credit_owed(&mut self) {
        let Some(recorder) = self.recorder.as_mut().filter(|_| self.context.judges_waits) else { return };
        for item in self.state.iter().filter(|item| item.excuse.is_none()) {
            let (Claim::Owed(class, debt), Some(barrier)) = (item.fact.claim, item.fact.barrier) else { continue };
            let need = Consumer::new(barrier, self.context).need_by(debt.rule, Subject::Storage(class), &item.fact);
            let need = self.listed.recast(need, &item.fact);
            if let Some(wait) = self.listed.meeting(need.hold) {
                let need = recorder.with_path(need, item.trail);
                recorder.ledger.credit(wait, need);
            }
        }
    }

    /// Lets `own` take effect even where it is not listed, so that one fault is reported once.
    fn settle(&mut self, own: WaitCounts) {
        if own.is_empty() && self.listed.is_empty() {
            return;
        }
        self.credit_owed();
        let listed = std::mem::take(&mut self.listed);
        self.state.retain_mut(|item| {
            let Unfinished { counter, younger, claim, .. } = item.fact;
            let field = Field::Counter(counter);
            if own.get(counter).is_some_and(|count| count <= younger) {
                return false;
            }
            if listed.source_wait.is_some() {
                match claim {
                    Claim::Owed(_, Debt { deadline: Deadline::Departure, .. }) => return false,
                    Claim::Storage(_) | Claim::Owed(..) => item.fact.has_left = true,
                    _ => {}
                }
            }
            let Some((by, count)) = listed.on(counter) else { return true };
            if let Some(recorder) = &mut self.recorder {
                recorder.ledger.usage(by, field).maybe_for_unseen |= claim == Claim::Unseen;
            }
            if count <= younger {
                item.excuse = Some(Excuse { by, field, amount: 0 });
            }
            count > younger
                || (self.context.judges_waits
                    && matches!(claim, Claim::Registers(_))
                    && !item.fact.is_lane_twin(self.context.generation))
        });
    }

    fn issue(&mut self, id: InstrId, instr: &Instr) {
        if is_call(instr) {
            // By the calling convention, the callee begins by waiting for everything.
            self.state.clear();
            self.start_unseen(id);
        } else if let Some(issued) = Issued::of(id, self.context) {
            self.state.iter_mut().for_each(|item| item.fact.pass(id, &issued, self.context));
            Unfinished::left_by(id, instr, self.context).into_iter().for_each(|operation| self.add(operation.into()));
            if !issued.has_events() {
                super::solve::keep_strictest(self.state);
            }
        }
        if instr.op() == Op::S_BARRIER_WAIT {
            let program = self.context.program;
            self.state.retain(|item| !item.fact.is_answered_by(instr, program));
        }
        if let Some(fence) = Fence::after(instr) {
            let context = self.context;
            self.derive(|access| fence.owe(access, id, context));
        }
    }
}

/// Whether a wait before `instr` is really for the instruction after it.
fn is_padding(instr: &Instr) -> bool {
    instr.class() == Class::Waitcnt
        || instr.is_memory_barrier()
        || matches!(instr.op(), Op::S_NOP | Op::V_NOP | Op::S_CLAUSE | Op::S_SET_VGPR_MSB | Op::P_DEBUG_INFO)
}
