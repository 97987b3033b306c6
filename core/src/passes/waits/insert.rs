//! Walks a block, and writes the waits that its instructions need.

use smallvec::SmallVec;

use super::entry;
use super::history::History;
use super::needs::{Needs, run_length};
use super::request::Request;
use super::settled::Settled;
use super::shader::Shader;
use super::spelling::{Site, with_folded_count};
use super::state::{State, tracked_storage};
use super::sweep::{Sweep, Visit};
use crate::compilers::aco::finishing::{folded_count, has_fixed_waits};
use crate::ir::{BlockId, BlockKind, Counter, Format, Instr, InstrId, Program};
use crate::trace::Trace;
use crate::trace::waits::{Barrier, Change, Event, Held, Issue, NeedRule};

/// How much of the queue is shown when an operation joins it.
const ISSUE_QUEUE_LIMIT: usize = 10;
/// A wait inside a run of accesses has the rest of the run looked at again. Unbounded, that takes quadratic time where
/// thousands of loads overwrite one register. A member further on gets a wait of its own.
const REVISITED_MEMBERS: usize = 256;

pub struct Inserter<'a> {
    program: &'a mut Program,
    trace: &'a mut Trace<Event>,
    shader: Shader,
    history: History,
    settled: Settled,
    /// By block, whether a `p_barrier` was taken out of it.
    had_barrier: Vec<bool>,
    state: State,
    request: Request,
    site: Site,
    /// Whether this is the block's first walk, and is recorded. A later one reports only what it changes.
    reports_all: bool,
}

/// The rules for `consumer`. A method would borrow all of the inserter, and so keep them from adding to its request.
macro_rules! needs {
    ($inserter:ident, $consumer:expr) => {
        Needs {
            shader: &$inserter.shader,
            state: &$inserter.state,
            history: &$inserter.history,
            consumer: $consumer,
            hoisted_to: None,
        }
    };
}

impl<'a> Inserter<'a> {
    pub fn new(program: &'a mut Program, shader: Shader, trace: &'a mut Trace<Event>) -> Self {
        Self {
            shader,
            history: History::new(trace.is_recording()),
            settled: Settled::new(),
            had_barrier: vec![false; program.blocks.len()],
            state: State::default(),
            request: Request::new(trace.is_recording()),
            site: Site { block: BlockId(0), start: 0, waits: SmallVec::new() },
            reports_all: false,
            program,
            trace,
        }
    }

    /// Returns the state at the end of the block.
    #[inline(never)] // For speed: a browser optimises a function only for its next call.
    pub fn walk(&mut self, visit: Visit, sweep: &Sweep) -> State {
        let (block, kind) = (visit.block, self.program[visit.block].kind);
        if visit.walk > 1 || sweep.flow.linear_preds(block) != [self.site.block] {
            self.settled.forget_all();
        }
        self.site = Site { block, start: 0, waits: SmallVec::new() };
        self.reports_all = visit.walk == 1 && self.trace.is_recording();
        if has_fixed_waits(&self.program[block]) {
            self.report(Some(Event::DiscardBlock));
            return visit.state;
        }
        let ids = self.program[block].instrs.clone();
        if self.trace.is_recording() && !ids.is_empty() {
            for event in entry::events(&visit, sweep, self.had_barrier[block.index()]) {
                self.trace.record(block, || event);
            }
        }
        self.state = visit.state;
        // The end of the run of accesses that could be a clause. Its waits are all *hoisted* to before its start.
        let mut run_end = 0;
        for (index, &id) in ids.iter().enumerate() {
            let instr = self.program.shared(id);
            if self.take_listed_wait(id, &instr) {
                continue;
            }
            self.gather(id, &instr);
            let is_far_from_run_end = index + 1 + REVISITED_MEMBERS < run_end;
            if is_far_from_run_end && !self.request.counts.is_empty() {
                self.hoist(id, &ids[index + 1..][..REVISITED_MEMBERS]);
            } else if index >= run_end || !self.request.counts.is_empty() {
                run_end = index + 1 + run_length(self.program, &instr, &ids[index + 1..]);
                self.hoist(id, &ids[index + 1..run_end]);
            }
            if !instr.is_memory_barrier() {
                self.write_request(Some(id));
                self.issue(id, &instr);
            }
        }
        if kind.contains(BlockKind::END_WITH_REGS) {
            needs!(self, None).drain(&Counter::ALL, NeedRule::Jump, &mut self.request);
        }
        self.write_request(None);
        std::mem::take(&mut self.state)
    }

    fn report(&mut self, event: Option<Event>) {
        if let Some(event) = event.filter(|_| self.reports_all) {
            self.trace.record(self.site.block, || event);
        }
    }

    /// An access that acquires or releases is worth a step only if it has something to order.
    fn report_barrier(&mut self, barrier: Option<Barrier>) {
        let ordering = barrier.filter(|barrier| barrier.deciding().is_some());
        self.report(ordering.map(|barrier| Event::Barrier(barrier.into())));
    }

    /// If `instr` is a wait, adds its counts to the request. Returns whether it was one.
    fn take_listed_wait(&mut self, id: InstrId, instr: &Instr) -> bool {
        let Some(counts) = self.shader.listed(instr) else { return false };
        if counts.is_empty() && self.shader.keeps_padding {
            return false;
        }
        if counts.is_empty() {
            self.trace.remove(self.program, self.site.block, self.site.end());
            self.trace.record(self.site.block, || Event::DroppedEmpty { wait: id });
            return true;
        }
        let rule = if instr.recovered { NeedRule::Recover } else { NeedRule::Explicit };
        needs!(self, None).given(counts, rule, &mut self.request);
        self.request.take_effect(&mut self.state, &self.shader);
        self.site.waits.push((id, counts));
        true
    }

    /// Adds the needs of `instr` to the request. A `p_barrier` has then done its work, and goes.
    fn gather(&mut self, id: InstrId, instr: &Instr) {
        let needs = needs!(self, Some(id));
        needs.before(instr, &mut self.request);
        if instr.is_memory_barrier() {
            if let Some(barrier) = needs.release(instr) {
                self.trace.remove(self.program, self.site.block, self.site.end());
                self.trace.record(self.site.block, || Event::Barrier(barrier.into()));
                self.had_barrier[self.site.block.index()] = true;
            }
        } else if self.reports_all {
            let barrier = needs.release(instr);
            self.report_barrier(barrier);
        }
        self.request.take_effect(&mut self.state, &self.shader);
    }

    fn hoist(&mut self, first: InstrId, members: &[InstrId]) {
        for &member in members {
            Needs { hoisted_to: Some(first), ..needs!(self, Some(member)) }
                .before(&self.program[member], &mut self.request);
            self.request.take_effect(&mut self.state, &self.shader);
        }
    }

    /// Writes the request before `next`, or at the end of the block, one counter at a time.
    fn write_request(&mut self, next: Option<InstrId>) {
        if self.request.counts.is_empty() {
            return;
        }
        let interpolation = next.filter(|&next| self.program[next].format() == Format::VinterpInreg);
        let mut spelled = self.site.counts();
        // Assembly that needs nothing more keeps its author's spelling.
        let keeps_spelling =
            spelled == self.request.counts && self.site.waits.iter().all(|&(id, _)| self.program[id].written.is_some());
        for (counter, count) in self.request.counts.iter() {
            let folds_into = interpolation.filter(|_| counter == Counter::Exp && !keeps_spelling);
            let (before, waits_before) = (spelled.get(counter), self.site.waits.len());
            spelled.set(counter, folds_into.is_none().then_some(count));
            let edited = !keeps_spelling && self.site.respell(spelled, &self.shader, self.program, self.trace);
            let change = match (folds_into, before) {
                (Some(id), _) if self.fold(id, count) || edited => Change::Folded,
                (None, Some(from)) if count < from => Change::Tightened { from },
                (None, None) if self.site.waits.len() > waits_before => Change::Inserted,
                (None, None) => Change::Extended,
                _ if edited => Change::Respelled,
                _ => Change::Unchanged,
            };
            if let Some(holder) = folds_into.or_else(|| self.site.holder(counter)).filter(|_| self.trace.is_recording())
            {
                self.explain(counter, holder, change, next);
            }
        }
        self.request.clear();
    }

    /// Returns whether the count is tighter than the one that the interpolation had.
    fn fold(&mut self, id: InstrId, count: u8) -> bool {
        let tightens = folded_count(&self.program[id], self.shader.generation).is_none_or(|present| count < present);
        if tightens {
            self.trace.rewrite(self.program, id, with_folded_count(&self.program[id], count));
        }
        tightens
    }

    fn explain(&mut self, counter: Counter, holder: InstrId, change: Change, next: Option<InstrId>) {
        let is_awaited_by_next = |producer| {
            let mut needs = self.request.needs.iter().map(|asked| asked.need);
            needs.any(|need| need.consumer == next && need.producer.is_some_and(|(known, _)| known == producer))
        };
        for (reg, proof) in self.request.settled_results.iter().filter(|(_, proof)| proof.counter == counter) {
            if !is_awaited_by_next(proof.origin.producer) {
                self.settled.note(*reg, proof.origin.producer, holder);
            }
        }
        if (self.reports_all || change != Change::Unchanged)
            && let Some(wait) = self.request.explain(counter, holder, change, &self.history, self.shader.generation)
        {
            self.trace.record(self.site.block, || Event::Waited(wait.into()));
        }
    }

    fn issue(&mut self, id: InstrId, instr: &Instr) {
        self.site.advance();
        if self.reports_all {
            self.report_spared_waits(id, instr);
        }
        self.settled.overwrite(instr);
        self.state.issue(id, instr, &self.shader, &mut self.history);
        if self.reports_all {
            self.report_issue(id, instr);
        }
        needs!(self, Some(id)).after(instr, &mut self.request);
    }

    fn report_spared_waits(&mut self, id: InstrId, instr: &Instr) {
        let covered = self.settled.first_read(self.program, id).filter(|_| !self.has_own_wait(id));
        self.report(covered);
        let needs = needs!(self, Some(id));
        let in_order = instr.writes().find_map(|reg| {
            let record = self.state.record(Held::Register(reg))?;
            let (_, rule) = needs.in_order(instr, record)?;
            Some(Event::InOrder { rule, writer: id, reg, producer: record.proofs.first()?.origin.producer })
        });
        self.report(in_order);
    }

    /// Whether the latest step wrote a wait for the sake of `id`, which says all that there is to say.
    fn has_own_wait(&self, id: InstrId) -> bool {
        let latest = self.trace.steps().last().map(|step| &step.event);
        matches!(latest, Some(Event::Waited(wait)) if wait.need.consumer == Some(id))
    }

    fn report_issue(&mut self, id: InstrId, instr: &Instr) {
        for event in self.shader.events_of(instr) {
            let trail = self.state.counter(event.counters(self.shader.generation)[0]).trail;
            let queue = self.history.queue(trail, trail.newest, ISSUE_QUEUE_LIMIT);
            let (registers, storage) = (event.registers(instr), tracked_storage(instr, event));
            let issue = Issue { instr: id, event, registers, storage, queue };
            self.report(Some(Event::Issued(issue.into())));
        }
        let barrier = needs!(self, Some(id)).acquire(instr);
        self.report_barrier(barrier);
    }
}
