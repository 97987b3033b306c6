//! Compares the memory waits of a listing with what its instructions need.
//!
//! Each memory operation is an `Unfinished` fact that counts how many of its kind have started since. An instruction that
//! uses its result needs a wait for at most that count. The waits that stand directly before it are compared with that.

mod demand;
mod unfinished;

use smallvec::SmallVec;

pub(super) use demand::Consumer;
use demand::Fence;
pub(super) use unfinished::{Claim, Issued, Unfinished};

use super::context::Context;
use super::graph::is_call;
use super::ledger::{Ledger, Recorder, solve_and_record};
use super::need::{Field, Hold};
use super::solve::{Carried, Excuse, Fact};
use crate::analysis::memory_events::MemoryEvent;
use crate::ir::{Class, Counter, Instr, InstrId, Op, WaitCounts};

pub(super) fn check(context: &Context, ledger: &mut Ledger) {
    solve_and_record(context, ledger, |stretch, state, recorder| {
        Walk { context, state, recorder, listed: [None; Counter::ALL.len()] }.stretch(stretch);
    });
}

struct Walk<'a, 'r> {
    context: &'a Context<'a>,
    state: &'a mut Vec<Carried<Unfinished>>,
    recorder: Option<&'a mut Recorder<'r>>,
    /// For each counter, the strictest wait since the last instruction that does any work.
    listed: [Option<(InstrId, u8)>; Counter::ALL.len()],
}

impl Walk<'_, '_> {
    fn stretch(&mut self, stretch: usize) {
        let ids = self.context.graph.instrs(stretch);
        if stretch == 0 && self.context.starts_midway {
            self.context.graph.order.first().inspect(|&&first| self.start_unseen(first));
        }
        for (at, &id) in ids.iter().enumerate() {
            let instr = &self.context.program[id];
            self.list(id, instr);
            if let Some(fence) = Fence::before(instr) {
                self.owe(id, &fence);
            }
            if is_padding(instr) {
                continue;
            }
            let own = self.compare(id);
            self.credit_clause(instr, &ids[at + 1..]);
            self.settle(own);
            self.issue(id, instr);
        }
        self.credit_owed();
        self.settle(WaitCounts::default());
    }

    fn start_unseen(&mut self, at: InstrId) {
        self.state.extend(Counter::ALL.map(|counter| Carried::from(Unfinished::unseen(at, counter))));
    }

    /// Notes the waits that `instr` spells out.
    fn list(&mut self, id: InstrId, instr: &Instr) {
        for hold in Hold::written_in(instr, self.context.generation) {
            if let Field::Counter(counter) = hold.field {
                let listed = &mut self.listed[counter as usize];
                *listed = listed.filter(|&(_, count)| count <= hold.amount).or(Some((id, hold.amount)));
            }
        }
    }

    /// Makes the accesses that `fence` covers due before the next instruction.
    fn owe(&mut self, barrier: InstrId, fence: &Fence) {
        let owed = |item: &Carried<Unfinished>| match item.fact.claim {
            Claim::Storage(class) if fence.covers(class, item.fact.event, self.context) => {
                let fact = Unfinished { claim: Claim::Owed(class, fence.rule), barrier: Some(barrier), ..item.fact };
                Some(Carried { fact, ..*item })
            }
            _ => None,
        };
        self.state.iter().filter_map(owed).collect::<Vec<_>>().into_iter().for_each(|item| self.add(item));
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
        let (consumer, uncountable) = (Consumer::new(id, self.context), unfinished::uncountable(self.state));
        self.state.retain(|item| {
            let Some(need) = consumer.need(&item.fact, &uncountable) else { return true };
            let (counter, count) = (item.fact.counter, need.hold.amount);
            let met_by = self.listed[counter as usize].filter(|&(_, listed)| listed <= count);
            if item.excuse.is_none() && (need.doubt.is_none() || met_by.is_some()) {
                own.tighten(counter, count);
            }
            if let Some(recorder) = &mut self.recorder {
                let need = recorder.with_path(need, item.trail);
                match (item.excuse, met_by) {
                    (None, None) => recorder.ledger.lack(need),
                    (None, Some((wait, _))) => _ = recorder.ledger.credit(wait, need),
                    (Some(excuse), None) => {
                        _ = recorder.ledger.usage(excuse.by, excuse.field).relied_on.get_or_insert(need)
                    }
                    (Some(_), Some(_)) => {}
                }
            }
            false
        });
        own
    }

    /// A wait inside a clause would split it, so the needs of its later members count for the wait before the first.
    fn credit_clause(&mut self, first: &Instr, following: &[InstrId]) {
        let Some(recorder) = self.recorder.as_mut().filter(|_| self.listed.iter().any(Option::is_some)) else { return };
        let uncountable = unfinished::uncountable(self.state);
        let mut written: SmallVec<[_; 8]> = first.definition_regs().collect();
        for &id in following {
            let member = &self.context.program[id];
            if is_padding(member) && WaitCounts::of(member).is_none() && !member.is_memory_barrier() {
                continue;
            }
            let depends = member.operand_regs().any(|read| written.iter().any(|result| result.overlaps(read)));
            if !first.is_clause_mate(member) || depends {
                break;
            }
            for result in member.definition_regs() {
                if !written.contains(&result) {
                    written.push(result);
                }
            }
            let consumer = Consumer::new(id, self.context);
            for item in self.state.iter().filter(|item| item.excuse.is_none()) {
                let Some(need) = consumer.need(&item.fact, &uncountable) else { continue };
                let met_by = self.listed[item.fact.counter as usize].filter(|&(_, count)| count <= need.hold.amount);
                let need = recorder.with_path(need, item.trail);
                if let Some(usage) = met_by.and_then(|(wait, _)| recorder.ledger.credit(wait, need)) {
                    usage.early = true;
                }
            }
        }
    }

    /// A barrier at the end of a block has its wait there, with no instruction behind it.
    fn credit_owed(&mut self) {
        let Some(recorder) = &mut self.recorder else { return };
        for item in self.state.iter().filter(|item| item.excuse.is_none()) {
            let met_by = self.listed[item.fact.counter as usize].filter(|&(_, count)| count <= item.fact.younger);
            let Some((barrier, (wait, _))) = item.fact.barrier.zip(met_by) else { continue };
            if let Some(need) = Consumer::new(barrier, self.context).need(&item.fact, &[]) {
                let need = recorder.with_path(need, item.trail);
                recorder.ledger.credit(wait, need);
            }
        }
    }

    /// Lets `own` take effect even where it is not listed, so that one fault is reported once.
    fn settle(&mut self, own: WaitCounts) {
        let listed = std::mem::take(&mut self.listed);
        if own.is_empty() && listed.iter().all(Option::is_none) {
            return;
        }
        self.state.retain_mut(|item| {
            let Unfinished { counter, younger, claim, event, source, .. } = item.fact;
            let field = Field::Counter(counter);
            if own.get(counter).is_some_and(|count| count <= younger) {
                return false;
            }
            let Some((by, count)) = listed[counter as usize] else { return true };
            if let Some(recorder) = &mut self.recorder {
                let usage = recorder.ledger.usage(by, field);
                usage.maybe_for_unseen |= claim == Claim::Unseen;
                let touches_memory =
                    counter != Counter::Exp && !matches!(event, MemoryEvent::Message | MemoryEvent::MessageReturn);
                if claim == Claim::Counter && count == 0 && touches_memory {
                    usage.finishes = usage.finishes.max(Some(source));
                }
            }
            if count <= younger {
                item.excuse = Some(Excuse { by, field, amount: 0 });
            }
            count > younger || matches!(claim, Claim::Registers(_))
        });
    }

    fn issue(&mut self, id: InstrId, instr: &Instr) {
        if is_call(instr) {
            // By the calling convention, the callee begins by waiting for everything.
            self.state.clear();
            self.start_unseen(id);
        } else if let Some(issued) = Issued::of(instr, self.context) {
            let uncountable = unfinished::uncountable(self.state);
            self.state.iter_mut().for_each(|item| item.fact.pass(id, &issued, &uncountable, self.context.generation));
            Unfinished::left_by(id, instr, self.context).into_iter().for_each(|operation| self.add(operation.into()));
            if !issued.has_events() {
                super::solve::keep_strictest(self.state);
            }
        }
        if let Some(fence) = Fence::after(instr) {
            self.owe(id, &fence);
        }
    }
}

/// Whether a wait before `instr` is really for the instruction after it.
fn is_padding(instr: &Instr) -> bool {
    instr.class() == Class::Waitcnt
        || instr.is_memory_barrier()
        || matches!(instr.op(), Op::S_NOP | Op::V_NOP | Op::S_CLAUSE | Op::P_DEBUG_INFO)
}
