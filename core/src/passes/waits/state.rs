//! Everything that is unfinished at one point of the program.

use smallvec::SmallVec;

use super::history::{History, Trail};
use super::record::{Facts, Origin, Proof, Record};
use super::shader::Shader;
use crate::analysis::memory_events::{Halves, MemoryEvent, is_order_sensitive, largest_count};
use crate::compilers::parts::waits::Debts;
use crate::ir::{Counter, Instr, InstrId, Reg, Semantics, Storage};
use crate::target::Generation;
use crate::trace::waits::{Held, Reason};

#[derive(Clone, Copy, Debug, Default)]
pub struct CounterState {
    /// Whether an operation has raised it since the last wait for 0.
    pub busy: bool,
    /// A flat load that finishes out of turn may be on it.
    pub has_flat_load: bool,
    pub trail: Trail,
}

#[derive(Clone, Debug, Default)]
pub struct State {
    /// Sorted by `sort_key`. There are few at a time.
    records: Vec<Record>,
    pub counters: [CounterState; Counter::ALL.len()],
    /// An unfinished scalar store that loads may not pass.
    pub scalar_store: Option<InstrId>,
}

fn sort_key(held: Held) -> usize {
    let (table, class) = match held {
        Held::Register(reg) => return reg.index(),
        Held::Storage(class) => (0, class),
        Held::Observation(class) => (1, class),
        Held::Debt(side, class) => (2 + side as usize, class),
    };
    Reg::COUNT + (table << u8::BITS) + usize::from(class.bits())
}

/// Whether another wave may act on what the access writes, or this one on what it reads.
pub fn synchronises(semantics: Semantics, debts: Debts) -> bool {
    semantics.contains(Semantics::ATOMIC)
        || (debts.plain_accesses_synchronise && !semantics.contains(Semantics::PRIVATE))
}

/// The classes in which this event of `instr` may see what another wave has released.
fn observed(instr: &Instr, event: MemoryEvent, shader: &Shader) -> Storage {
    let semantics = instr.sync.semantics;
    let reads = (!instr.definitions.is_empty() || semantics.contains(Semantics::RMW)) && event != MemoryEvent::GdsRead;
    let observes = reads && shader.rules.debts.is_some_and(|debts| synchronises(semantics, debts));
    if observes { instr.sync.storage } else { Storage::empty() }
}

impl State {
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    pub fn record(&self, held: Held) -> Option<&Record> {
        self.search(held).ok().map(|at| &self.records[at])
    }

    pub fn record_mut(&mut self, held: Held) -> Option<&mut Record> {
        self.search(held).ok().map(|at| &mut self.records[at])
    }

    pub fn register_records(&self) -> impl Iterator<Item = &Record> {
        self.records.iter().take_while(|record| matches!(record.held, Held::Register(_)))
    }

    pub fn counter(&self, counter: Counter) -> CounterState {
        self.counters[counter as usize]
    }

    fn search(&self, held: Held) -> Result<usize, usize> {
        self.records.binary_search_by_key(&sort_key(held), |record| sort_key(record.held))
    }

    /// The record for `held`, which is made if there is none. A new one must be given a proof.
    pub fn record_for(&mut self, held: Held) -> &mut Record {
        let at = self.search(held).unwrap_or_else(|at| {
            self.records.insert(at, Record { held, facts: Facts::default(), proofs: SmallVec::new() });
            at
        });
        &mut self.records[at]
    }

    /// Lets `vm_vsrc(0)` take effect.
    pub fn sources_are_read(&mut self) {
        self.records.iter_mut().for_each(|record| record.facts.unread = false);
    }

    /// Lets a wait take effect, and tells `met` of each record that loses its count on that counter.
    pub fn retire(&mut self, counter: Counter, count: u8, shader: &Shader, mut met: impl FnMut(&Record, Proof)) {
        self.records.retain_mut(|record| {
            if let Some(proof) = record.retire(counter, count, shader) {
                met(record, proof);
            }
            !record.proofs.is_empty()
        });
        let state = &mut self.counters[counter as usize];
        state.trail.unfinished = state.trail.unfinished.min(count);
        if count == 0 {
            *state = CounterState::default();
            self.scalar_store = self.scalar_store.filter(|_| counter != Counter::Lgkm);
        }
    }

    pub fn issue(&mut self, id: InstrId, instr: &Instr, shader: &Shader, history: &mut History) {
        let generation = shader.generation;
        for event in shader.events_of(instr) {
            for &counter in event.counters(generation) {
                self.count_operation(id, event, counter, shader, history);
            }
            self.hold(id, instr, event, shader);
        }
        let has_result = !instr.definitions.is_empty();
        if generation < Generation::Gfx10 && has_result && shader.may_use_lds(instr) {
            for &counter in MemoryEvent::Flat.counters(generation) {
                self.counters[counter as usize].has_flat_load = true;
            }
        }
        let is_ordered_store = instr.is_smem() && !has_result && is_order_sensitive(instr);
        if is_ordered_store && generation >= Generation::Gfx10 && shader.rules.orders_scalar_stores {
            self.scalar_store = Some(id);
        }
    }

    /// Adds one to the count of each record that waits only for operations of this kind, since those finish first.
    fn count_operation(
        &mut self,
        id: InstrId,
        event: MemoryEvent,
        counter: Counter,
        shader: &Shader,
        history: &mut History,
    ) {
        let state = &mut self.counters[counter as usize];
        state.busy = true;
        let stops_for_flat = state.has_flat_load && !shader.load_paths.splits_flat;
        history.begin();
        history.extend(&mut state.trail, id, event);
        for record in &mut self.records {
            let Some(proof) = record.proofs.iter_mut().find(|proof| proof.counter == counter) else { continue };
            history.extend(&mut proof.origin.trail, id, event);
            if event.is_unordered(shader.generation) || !record.facts.events.contains(event.into()) {
                continue;
            }
            let alone = record.facts.events & (shader.events_on(counter) | shader.unordered) == event.into();
            let obstacle = [
                (stops_for_flat && matches!(record.held, Held::Register(_)), Reason::Flat),
                (!alone, Reason::Mixed),
                (proof.count == largest_count(counter, shader.generation), Reason::Capped),
            ];
            match obstacle.into_iter().find(|&(stands, _)| stands) {
                None => proof.count += 1,
                Some((_, reason)) if proof.origin.event == event => proof.origin.reason = reason,
                Some(_) => {}
            }
        }
    }

    /// Gives the event's registers and storage classes a count of 0.
    fn hold(&mut self, id: InstrId, instr: &Instr, event: MemoryEvent, shader: &Shader) {
        let (generation, rules, returns) = (shader.generation, shader.rules, !instr.definitions.is_empty());
        let reason = if event.is_unordered(generation) { Reason::Unordered } else { Reason::Younger };
        let fresh = |&counter: &Counter| {
            let trail = self.counter(counter).trail;
            let (operation, barrier, from, arrival) = (trail.newest, None, None, None);
            Proof {
                counter,
                count: 0,
                origin: Origin { producer: id, event, returns, barrier, operation, trail, reason, from, arrival },
            }
        };
        let proofs: SmallVec<[Proof; 2]> = event.counters(generation).iter().map(fresh).collect();
        let registers = shader.registers(instr, event).into_iter().flat_map(|range| range.iter()).map(Held::Register);
        let accesses = shader.storage(instr, event).iter().map(Held::Storage);
        for held in registers.chain(accesses).chain(observed(instr, event, shader).iter().map(Held::Observation)) {
            let mut facts = Facts { events: event.into(), is_result: !event.locks(), ..Facts::default() };
            if let Held::Register(reg) = held {
                match rules.tracks_lanes {
                    true => facts.lane_events = event.into(),
                    false => facts.whole_wave = !(reg.is_vector() && event.is_per_lane(generation)),
                }
                if event == MemoryEvent::Vmem {
                    facts.load_types = shader.load_paths.types(instr, shader.gpu);
                    facts.halves =
                        if rules.tracks_halves { Halves::filled(instr, reg, shader.gpu) } else { Halves::all() };
                }
            } else if rules.debts.is_some_and(|debts| debts.remembers_source_waits) {
                facts.unread = matches!(event, MemoryEvent::Lds | MemoryEvent::Vmem | MemoryEvent::Store);
            }
            let record = self.record_for(held);
            record.facts.merge(facts);
            proofs.iter().for_each(|&proof| record.set_proof(proof));
        }
    }
}
