//! What an instruction has to wait for.

use fixedbitset::FixedBitSet;

use super::history::History;
use super::record::{Proof, Record};
use super::request::{CounterNeed, Request};
use super::shader::{Events, Shader};
use super::state::State;
use crate::analysis::memory_events::{MemoryEvent, Sharing, is_order_sensitive, ordered_count_releases};
use crate::compilers::aco::memory_model::sends;
use crate::ir::{Counter, Instr, InstrId, Op, Program, Reg, Scope, Semantics, Storage, WaitCounts};
use crate::target::Generation;
use crate::trace::waits::{Barrier, BarrierClass, BarrierSide, Exemption, Held, InOrderRule, Need, NeedRule, Reason};

/// Each wait inside a run scans the rest of it anew, so an unbounded run would take quadratic time. This is twice the
/// number of VGPRs that a run of loads could fill.
const LONGEST_RUN: usize = 512;

/// How many of `rest` could form a clause with `first`.
pub fn run_length(program: &Program, first: &Instr, rest: &[InstrId]) -> usize {
    if !rest.first().is_some_and(|&next| first.is_clause_mate(&program[next])) {
        return 0;
    }
    let mut written = FixedBitSet::with_capacity(Reg::COUNT);
    written.extend(first.writes().map(Reg::index));
    let joins = |member: &&Instr| {
        let joins = first.is_clause_mate(member) && !member.reads().any(|reg| written[reg.index()]);
        written.extend(member.writes().map(Reg::index));
        joins
    };
    rest.iter().take(LONGEST_RUN).map(|&id| &program[id]).take_while(joins).count()
}

/// The rules, applied to one instruction in one state.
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
    /// Everything that must be finished before `instr` issues.
    pub fn before(&self, instr: &Instr, request: &mut Request) {
        if !self.state.records().is_empty() {
            self.registers(instr, request);
            if let Some(barrier) = self.release(instr) {
                self.barrier(&barrier, NeedRule::Barrier, request);
            }
        }
        if !instr.is_valu() {
            self.special(instr, request);
        }
    }

    /// What the next instruction must wait for, now that `instr` has issued.
    pub fn after(&self, instr: &Instr, request: &mut Request) {
        if let Some(barrier) = self.acquire(instr) {
            self.barrier(&barrier, NeedRule::Acquire, request);
        }
        if ordered_count_releases(instr) == Some(false) {
            self.storage(Storage::GDS, NeedRule::OrderedCount, request);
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
        Need { rule, consumer: self.consumer, hoisted_to: self.hoisted_to, held: None, producer: None, count }
    }

    fn counter_need(&self, record: &Record, &Proof { counter, count, origin }: &Proof, rule: NeedRule) -> CounterNeed {
        let need =
            Need { held: Some(record.held), producer: Some((origin.producer, origin.event)), ..self.need(rule, count) };
        CounterNeed { counter, need, reason: origin.reason, origin: Some(origin), trail: origin.trail }
    }

    fn registers(&self, instr: &Instr, request: &mut Request) {
        let record = |reg| self.state.record(Held::Register(reg));
        for record in instr.reads().filter_map(record).filter(|record| record.is_result) {
            record.proofs.iter().for_each(|proof| request.add(self.counter_need(record, proof, NeedRule::Read)));
        }
        for record in instr.writes().filter_map(record) {
            let in_order = self.in_order(instr, record).map(|(counter, _)| counter);
            for proof in record.proofs.iter().filter(|proof| Some(proof.counter) != in_order) {
                request.add(self.counter_need(record, proof, NeedRule::Overwrite));
            }
        }
    }

    /// The counter on which `writer` cannot overtake what `record` is pending from, and the rule that says so.
    pub fn in_order(&self, writer: &Instr, record: &Record) -> Option<(Counter, InOrderRule)> {
        let generation = self.shader.generation;
        let only = |counter, event: MemoryEvent| record.events & self.shader.events_on(counter) == event.into();
        if writer.is_ds() {
            let own = self.shader.events_of(writer).next()?;
            return only(Counter::Lgkm, own).then_some((Counter::Lgkm, InOrderRule::InOrderDs));
        }
        let types = self.shader.load_paths.types(writer, self.shader.gpu);
        let alike = types.is_single() && record.load_types == types && only(Counter::Vm, MemoryEvent::Vmem);
        (generation < Generation::Gfx12 && alike).then_some((Counter::Vm, InOrderRule::InOrderVmem))
    }

    fn storage(&self, classes: Storage, rule: NeedRule, request: &mut Request) {
        for record in classes.iter().filter_map(|class| self.state.record(Held::Storage(class))) {
            record.proofs.iter().for_each(|proof| request.add(self.counter_need(record, proof, rule)));
        }
    }

    /// The rules for single opcodes and messages.
    fn special(&self, instr: &Instr, request: &mut Request) {
        let gfx11 = self.shader.generation >= Generation::Gfx11;
        if gfx11 && sends(instr, "dealloc_vgprs") {
            self.storage(Storage::SCRATCH | Storage::VGPR_SPILL, NeedRule::Dealloc, request);
        }
        if self.shader.sharing.uses_interlock
            && (sends(instr, "ordered_ps_done") || (gfx11 && instr.is_export() && instr.modifiers.has("done")))
        {
            self.drain(&[Counter::Vm, Counter::Vs], NeedRule::Interlock, request);
            if self.shader.sharing.loads_scalar_buffers {
                self.drain(&[Counter::Lgkm], NeedRule::Interlock, request);
            }
        }
        if ordered_count_releases(instr) == Some(true) {
            self.storage(Storage::GDS, NeedRule::OrderedCount, request);
        }
        match instr.op() {
            Op::S_SETPC_B64 => self.drain(&Counter::ALL, NeedRule::Jump, request),
            Op::S_DCACHE_WB => self.drain(&[Counter::Lgkm], NeedRule::ScalarWriteback, request),
            _ => {}
        }
        let is_ordered_load = instr.is_smem() && !instr.definitions.is_empty() && is_order_sensitive(instr);
        if let Some(store) = self.state.scalar_store.filter(|_| is_ordered_load) {
            let need = Need { producer: Some((store, MemoryEvent::Smem)), ..self.need(NeedRule::ScalarStore, 0) };
            let (counter, trail) = (Counter::Lgkm, self.state.counter(Counter::Lgkm).trail);
            request.add(CounterNeed { counter, need, reason: Reason::Unordered, origin: None, trail });
        }
    }

    /// What must be finished before `instr`, if it is a `p_barrier` or an access that releases.
    pub fn release(&self, instr: &Instr) -> Option<Barrier> {
        let sync = instr.sync;
        if instr.is_memory_barrier() {
            let orders = sync.semantics.intersects(Semantics::ACQUIRE | Semantics::RELEASE);
            return self.judge(BarrierSide::Instead, if orders { sync.storage } else { Storage::empty() }, sync.scope);
        }
        let releases = sync.semantics.contains(Semantics::RELEASE);
        releases.then(|| self.judge(BarrierSide::Before, sync.storage, sync.scope))?
    }

    /// What must be finished right after `instr`, if it acquires.
    pub fn acquire(&self, instr: &Instr) -> Option<Barrier> {
        if instr.op() == Op::S_WAIT_EVENT {
            return self.judge(BarrierSide::After, Storage::BUFFER | Storage::IMAGE, Scope::QueueFamily);
        }
        let sync = instr.sync;
        sync.semantics.contains(Semantics::ACQUIRE).then(|| self.judge(BarrierSide::After, sync.storage, sync.scope))?
    }

    /// For each class of `storage`, whether an access is unfinished, and whether a barrier of `scope` may ignore it.
    fn judge(&self, side: BarrierSide, storage: Storage, scope: Scope) -> Option<Barrier> {
        let Shader { sharing: Sharing { one_wave, .. }, wgp_mode, generation, .. } = *self.shader;
        let narrow = scope <= Scope::Subgroup || (scope == Scope::Workgroup && one_wave);
        let shares_cache = generation < Generation::Gfx11 && !wgp_mode && scope == Scope::Workgroup;
        let cached = Events::from_iter([MemoryEvent::Vmem, MemoryEvent::Store, MemoryEvent::Smem].map(Events::from));
        let spared = |record: &Record| match record.events {
            _ if narrow => Some(Exemption::BarrierNarrow),
            events if one_wave && events == MemoryEvent::Lds.into() => Some(Exemption::BarrierOwnLds),
            events if shares_cache && cached.contains(events) => Some(Exemption::BarrierSharedCache),
            _ => None,
        };
        let class = |storage| {
            let record = self.state.record(Held::Storage(storage));
            let access = record.and_then(|record| record.proofs.last()).map(|proof| proof.origin.producer);
            BarrierClass { storage, access, spared: record.and_then(spared) }
        };
        Some(Barrier { instr: self.consumer?, side, one_wave, classes: storage.iter().map(class).collect() })
    }

    fn barrier(&self, barrier: &Barrier, rule: NeedRule, request: &mut Request) {
        for class in barrier.classes.iter().filter(|class| class.spared.is_none()) {
            self.storage(class.storage, rule, request);
        }
    }
}
