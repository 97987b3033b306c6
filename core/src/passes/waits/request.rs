//! The counts that are wanted at one place, each with the need that set it.

use super::history::{History, Trail, mark_awaited};
use super::record::{Origin, Proof};
use super::shader::Shader;
use super::state::State;
use crate::ir::{Counter, InstrId, Reg, Storage, WaitCounts};
use crate::target::Generation;
use crate::trace::waits::{Change, Due, Held, Need, Reason, Wait};

/// Enough for the largest count, its producer and a few older operations.
const QUEUE_LIMIT: usize = 68;
const COVERS_LIMIT: usize = 6;

/// A need, with the counter that it is on and the evidence for it.
#[derive(Clone, Copy)]
pub struct CounterNeed {
    pub counter: Counter,
    pub need: Need,
    pub reason: Reason,
    /// For a need that is about one operation.
    pub origin: Option<Origin>,
    pub trail: Trail,
}

#[derive(Default)]
pub struct Request {
    pub counts: WaitCounts,
    /// Whether `vm_vsrc(0)` is wanted too, or is there.
    pub drains_sources: bool,
    /// The debt that asks for that.
    pub source_due: Option<Due>,
    settled_storage: [Storage; Counter::ALL.len()],
    /// The fields below only serve to explain the wait, and stay empty without this.
    recording: bool,
    pub needs: Vec<CounterNeed>,
    /// The results that it has proved to be there.
    pub settled_results: Vec<(Reg, Proof)>,
}

impl Request {
    pub fn new(recording: bool) -> Self {
        Self { recording, ..Self::default() }
    }

    pub fn clear(&mut self) {
        self.counts = WaitCounts::default();
        (self.drains_sources, self.source_due) = (false, None);
        self.needs.clear();
        self.settled_storage = Default::default();
        self.settled_results.clear();
    }

    pub fn add(&mut self, asked: CounterNeed) {
        self.counts.tighten(asked.counter, asked.need.count);
        if self.recording {
            self.needs.push(asked);
        }
    }

    /// Whether it has proved an access to one of `classes` finished.
    pub fn settles(&self, classes: Storage) -> bool {
        self.settled_storage.iter().any(|settled| settled.intersects(classes))
    }

    /// A flat load may finish out of turn, so only a count of 0 proves anything on a counter that has one.
    pub fn account_for_flat_loads(&mut self, state: &State) {
        for (counter, _) in self.counts.iter().filter(|&(counter, _)| state.counter(counter).has_flat_load) {
            self.counts.tighten(counter, 0);
        }
    }

    /// Ends the records of `state` that these counts prove finished.
    pub fn take_effect(&mut self, state: &mut State, shader: &Shader) {
        if self.drains_sources {
            state.sources_are_read();
        }
        if self.counts.is_empty() {
            return;
        }
        self.account_for_flat_loads(state);
        for (counter, count) in self.counts.iter() {
            state.retire(counter, count, shader, |record, proof| match record.held {
                Held::Storage(class) => self.settled_storage[counter as usize] |= class,
                Held::Register(reg) if self.recording && record.facts.is_result && record.proofs.is_empty() => {
                    self.settled_results.push((reg, proof))
                }
                _ => {}
            });
        }
    }

    /// The evidence for its count on `counter`.
    pub fn explain(
        &self,
        counter: Counter,
        holder: InstrId,
        change: Change,
        history: &History,
        generation: Generation,
    ) -> Option<Wait> {
        let count = self.counts.get(counter)?;
        let on_counter = || self.needs.iter().filter(|asked| asked.counter == counter);
        let deciding = on_counter().min_by_key(|asked| asked.need.count)?;
        let mut covers: Vec<Need> = Vec::new();
        for need in on_counter().map(|asked| asked.need).filter(|need| need.producer.is_some()) {
            let is_new = covers.iter().chain([&deciding.need]).all(|known| known.producer != need.producer);
            if is_new && covers.len() < COVERS_LIMIT {
                covers.push(need);
            }
        }
        let mut queue = history.queue(deciding.trail, deciding.origin.and_then(|origin| origin.operation), QUEUE_LIMIT);
        mark_awaited(&mut queue, count, generation);
        Some(Wait {
            holder,
            counter,
            count,
            change,
            need: deciding.need,
            reason: if count < deciding.need.count { Reason::Flat } else { deciding.reason },
            arrival: deciding.origin.and_then(|origin| origin.arrival),
            covers,
            settles: self.settled_storage[counter as usize],
            queue,
        })
    }
}
