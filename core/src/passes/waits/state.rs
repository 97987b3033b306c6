//! Everything that is unfinished at one point of the program.

use smallvec::SmallVec;

use super::history::{History, Trail};
use super::record::{Origin, Proof, Record};
use super::shader::Shader;
use crate::analysis::memory_events::{LoadTypes, MemoryEvent, is_order_sensitive, largest_count};
use crate::ir::{BlockId, Counter, Format, Instr, InstrId, Reg, Semantics, Storage};
use crate::target::Generation;
use crate::trace::waits::{Held, Reason, Unfinished};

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
    counters: [CounterState; Counter::ALL.len()],
    /// An unfinished scalar store that loads may not pass.
    pub scalar_store: Option<InstrId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    Linear,
    Logical,
}

/// What a merge added.
#[derive(Default)]
pub struct Gain {
    pub any: bool,
    pub first: Option<Unfinished>,
}

fn sort_key(held: Held) -> usize {
    match held {
        Held::Register(reg) => reg.index(),
        Held::Storage(class) => Reg::COUNT + usize::from(class.bits()),
    }
}

/// The classes that a barrier would have to wait for after this event of `instr`.
pub fn tracked_storage(instr: &Instr, event: MemoryEvent) -> Storage {
    match instr.sync.storage {
        _ if event == MemoryEvent::GdsRead => Storage::empty(),
        storage if instr.sync.semantics.contains(Semantics::PRIVATE) => {
            storage & (Storage::SCRATCH | Storage::VGPR_SPILL)
        }
        storage => storage,
    }
}

impl State {
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    pub fn record(&self, held: Held) -> Option<&Record> {
        self.search(held).ok().map(|at| &self.records[at])
    }

    pub fn counter(&self, counter: Counter) -> CounterState {
        self.counters[counter as usize]
    }

    fn search(&self, held: Held) -> Result<usize, usize> {
        self.records.binary_search_by_key(&sort_key(held), |record| sort_key(record.held))
    }

    /// The record for what `like` holds, with the facts of `like` merged in, and whether those are news.
    fn merged_record(&mut self, like: &Record) -> (&mut Record, bool) {
        let (at, is_new) = match self.search(like.held) {
            Ok(at) => (at, self.records[at].merge_facts(like)),
            Err(at) => {
                self.records.insert(at, Record { proofs: SmallVec::new(), ..*like });
                (at, true)
            }
        };
        (&mut self.records[at], is_new)
    }

    /// Adds the final state of the predecessor `from`.
    pub fn merge(&mut self, other: &Self, edge: Edge, from: BlockId, into: BlockId, gain: &mut Gain) {
        for (ours, theirs) in self.counters.iter_mut().zip(&other.counters) {
            gain.any |= (theirs.busy && !ours.busy) || (theirs.has_flat_load && !ours.has_flat_load);
            ours.busy |= theirs.busy;
            ours.has_flat_load |= theirs.has_flat_load;
            if theirs.trail.unfinished > ours.trail.unfinished {
                ours.trail = theirs.trail;
            }
        }
        self.scalar_store = self.scalar_store.or(other.scalar_store);
        // A record for single lanes follows the logical edges, and one for the whole wave the linear ones.
        let takes_edge =
            |record: &&Record| matches!(record.held, Held::Storage(_)) || record.whole_wave == (edge == Edge::Linear);
        for theirs in other.records.iter().filter(takes_edge) {
            let (ours, is_new) = self.merged_record(theirs);
            gain.any |= is_new;
            for proof in &theirs.proofs {
                if ours.merge_proof(*proof, from, into) {
                    gain.any = true;
                    gain.first.get_or_insert(Unfinished { from: Some(from), ..theirs.unfinished(proof) });
                }
            }
        }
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
        if generation < Generation::Gfx10 && instr.format() == Format::Flat && has_result {
            for &counter in MemoryEvent::Flat.counters(generation) {
                self.counters[counter as usize].has_flat_load = true;
            }
        }
        if generation >= Generation::Gfx10 && instr.is_smem() && !has_result && is_order_sensitive(instr) {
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
        history.begin();
        history.extend(&mut state.trail, id, event);
        for record in &mut self.records {
            let Some(proof) = record.proofs.iter_mut().find(|proof| proof.counter == counter) else { continue };
            history.extend(&mut proof.origin.trail, id, event);
            if event.is_unordered(shader.generation) || !record.events.contains(event.into()) {
                continue;
            }
            let alone = record.events & (shader.events_on(counter) | shader.unordered) == event.into();
            let obstacle = [
                (state.has_flat_load && matches!(record.held, Held::Register(_)), Reason::Flat),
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
        let (generation, is_vmem) = (shader.generation, event == MemoryEvent::Vmem);
        let reason = if event.is_unordered(generation) { Reason::Unordered } else { Reason::Younger };
        let fresh = |&counter: &Counter| {
            let trail = self.counter(counter).trail;
            let origin =
                Origin { producer: id, event, operation: trail.newest, trail, reason, from: None, arrival: None };
            Proof { counter, count: 0, origin }
        };
        let proofs: SmallVec<[Proof; 2]> = event.counters(generation).iter().map(fresh).collect();
        let load_types = if is_vmem { shader.load_paths.types(instr, shader.gpu) } else { LoadTypes::empty() };
        let registers = event.registers(instr).into_iter().flat_map(|range| range.iter()).map(Held::Register);
        for held in registers.chain(tracked_storage(instr, event).iter().map(Held::Storage)) {
            let whole_wave = !matches!(held, Held::Register(reg) if reg.is_vector() && event.is_per_lane(generation));
            let is_result = !event.locks();
            let facts =
                Record { held, events: event.into(), proofs: SmallVec::new(), is_result, whole_wave, load_types };
            let (record, _) = self.merged_record(&facts);
            proofs.iter().for_each(|&proof| record.set_proof(proof));
        }
    }
}
