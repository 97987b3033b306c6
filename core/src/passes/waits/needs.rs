//! What an instruction has to wait for.

use fixedbitset::FixedBitSet;

use super::history::History;
use super::record::{Proof, Record};
use super::request::{CounterNeed, Request};
use super::shader::{PRIVATE_MEMORY, Shader};
use super::state::State;
use crate::analysis::memory_events::{Halves, MemoryEvent, is_order_sensitive, ordered_count_releases};
use crate::compilers::aco::memory_model::sends;
use crate::ir::{Counter, Format, Instr, InstrId, Op, Program, Reg, Storage, WaitCounts};
use crate::target::Generation;
use crate::trace::waits::{Held, InOrderRule, Need, NeedRule, Reason};

/// Each wait inside a run scans the rest of it anew, so an unbounded run would take quadratic time. This is twice the
/// number of VGPRs that a run of loads could fill.
const LONGEST_RUN: usize = 512;

/// How many of `rest` could form a clause with `first`.
pub fn run_length(program: &Program, shader: &Shader, first: &Instr, rest: &[InstrId]) -> usize {
    if !rest.first().is_some_and(|&next| shader.clauses.are_mates(first, &program[next])) {
        return 0;
    }
    let mut written = FixedBitSet::with_capacity(Reg::COUNT);
    written.extend(first.writes().map(Reg::index));
    let joins = |member: &&Instr| {
        let joins = shader.clauses.are_mates(first, member) && !member.reads().any(|reg| written[reg.index()]);
        written.extend(member.writes().map(Reg::index));
        joins
    };
    rest.iter().take(LONGEST_RUN).map(|&id| &program[id]).take_while(joins).count()
}

/// The rules, applied to one instruction in one state. Those for barriers are in `fences` and `debts`.
pub struct Needs<'a> {
    pub shader: &'a Shader,
    pub state: &'a State,
    pub history: &'a History,
    /// `None` for the end of a block.
    pub consumer: Option<InstrId>,
    /// The first instruction of the clause, if the consumer is a later member. Its wait goes before that one.
    pub hoisted_to: Option<InstrId>,
}

impl Needs<'_> {
    /// What `instr` needs for its registers, and by the rules for single opcodes.
    pub fn of_its_own(&self, instr: &Instr, request: &mut Request) {
        if !self.state.records().is_empty() {
            self.registers(instr, request);
        }
        if !instr.is_valu() {
            self.special(instr, request);
        }
    }

    /// What must be finished when the wave goes on in code that was compiled apart.
    pub fn hand_over(&self, request: &mut Request) {
        if self.shader.rules.jumps_wait_for_registers {
            self.state.register_records().for_each(|record| self.all_counts(record, NeedRule::Jump, request));
        } else {
            self.drain(&Counter::ALL, NeedRule::Jump, request);
        }
    }

    /// Asks for the counts of a wait that the code has already.
    pub fn given(&self, counts: WaitCounts, rule: NeedRule, request: &mut Request) {
        for (counter, count) in counts.iter() {
            let (need, trail) = (self.need(rule, count), self.state.counter(counter).trail);
            request.add(CounterNeed { counter, need, reason: Reason::Given, origin: None, trail });
        }
    }

    /// Asks for a count of 0 on those of `counters` that are busy.
    pub fn drain(&self, counters: &[Counter], rule: NeedRule, request: &mut Request) {
        for &counter in counters.iter().filter(|&&counter| self.state.counter(counter).busy) {
            let trail = self.state.counter(counter).trail;
            let need = Need { producer: self.history.newest(trail), ..self.need(rule, 0) };
            request.add(CounterNeed { counter, need, reason: Reason::Drain, origin: None, trail });
        }
    }

    fn need(&self, rule: NeedRule, count: u8) -> Need {
        let Self { consumer, hoisted_to, .. } = *self;
        Need { rule, consumer, hoisted_to, held: None, producer: None, barrier: None, count }
    }

    fn counter_need(&self, record: &Record, &Proof { counter, count, origin }: &Proof, rule: NeedRule) -> CounterNeed {
        let (held, producer) = (Some(record.held), Some((origin.producer, origin.event)));
        let need = Need { held, producer, barrier: origin.barrier, ..self.need(rule, count) };
        CounterNeed { counter, need, reason: origin.reason, origin: Some(origin), trail: origin.trail }
    }

    pub fn all_counts(&self, record: &Record, rule: NeedRule, request: &mut Request) {
        record.proofs.iter().for_each(|proof| request.add(self.counter_need(record, proof, rule)));
    }

    fn registers(&self, instr: &Instr, request: &mut Request) {
        let mut ask = |record: &Record, spared: Option<Counter>, rule| {
            for proof in record.proofs.iter().filter(|proof| Some(proof.counter) != spared) {
                if record.concerns_active_lanes(proof.counter, self.shader) {
                    request.add(self.counter_need(record, proof, rule));
                }
            }
        };
        let record = |reg| self.state.record(Held::Register(reg));
        for record in instr.reads().filter_map(record).filter(|record| record.facts.is_result) {
            ask(record, None, NeedRule::Read);
        }
        for record in instr.writes().filter_map(record) {
            ask(record, self.in_order(instr, record).map(|(counter, _)| counter), NeedRule::Overwrite);
        }
    }

    /// The counter on which `writer` cannot disturb what `record` is pending from, and the rule that says so.
    pub fn in_order(&self, writer: &Instr, record: &Record) -> Option<(Counter, InOrderRule)> {
        let (Shader { generation, gpu, rules, .. }, facts) = (self.shader, record.facts);
        let (own, Held::Register(reg)) = (self.shader.events_of(writer).next()?, record.held) else { return None };
        let counter = own.counters(*generation)[0];
        let on_counter = self.shader.events_on(counter);
        let is_alike = facts.events & on_counter == own.into();
        let types = self.shader.load_paths.types(writer, gpu);
        let rule = if writer.is_ds() {
            is_alike.then_some(InOrderRule::InOrderDs)
        } else if !writer.is_vector_memory() || writer.format() == Format::Flat {
            None
        } else if is_alike && *generation < Generation::Gfx12 && types.is_single() && facts.load_types == types {
            Some(InOrderRule::InOrderVmem)
        } else if rules.tracks_lanes && !facts.lane_events.intersects(on_counter) {
            Some(InOrderRule::OtherLanes)
        } else {
            let is_apart = own == MemoryEvent::Vmem && !facts.halves.intersects(Halves::filled(writer, reg, gpu));
            (is_alike && is_apart).then_some(InOrderRule::OtherHalf)
        };
        rule.map(|rule| (counter, rule))
    }

    pub fn storage(&self, classes: Storage, rule: NeedRule, request: &mut Request) {
        for record in classes.iter().filter_map(|class| self.state.record(Held::Storage(class))) {
            self.all_counts(record, rule, request);
        }
    }

    /// The rules for single opcodes and messages.
    fn special(&self, instr: &Instr, request: &mut Request) {
        let rules = self.shader.rules;
        if self.shader.generation >= Generation::Gfx11 && sends(instr, "dealloc_vgprs") {
            self.storage(PRIVATE_MEMORY, NeedRule::Dealloc, request);
        }
        if ordered_count_releases(instr) == Some(true) {
            self.storage(Storage::GDS, NeedRule::OrderedCount, request);
        }
        match instr.op() {
            _ if instr.jumps_outside() => self.hand_over(request),
            Op::S_SWAPPC_B64 if rules.jumps_wait_for_registers && instr.calls_outside() => self.hand_over(request),
            Op::S_DCACHE_WB if rules.orders_scalar_stores => {
                self.drain(&[Counter::Lgkm], NeedRule::ScalarWriteback, request)
            }
            _ => {}
        }
        let is_ordered_load = instr.is_smem() && !instr.definitions.is_empty() && is_order_sensitive(instr);
        if let Some(store) = self.state.scalar_store.filter(|_| is_ordered_load) {
            let need = Need { producer: Some((store, MemoryEvent::Smem)), ..self.need(NeedRule::ScalarStore, 0) };
            let (counter, trail) = (Counter::Lgkm, self.state.counter(Counter::Lgkm).trail);
            request.add(CounterNeed { counter, need, reason: Reason::Unordered, origin: None, trail });
        }
    }
}
