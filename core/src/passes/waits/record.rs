//! What is known about one pending register or storage class.

use smallvec::SmallVec;

use super::history::{OperationId, Trail};
use super::shader::{Events, Shader};
use crate::analysis::memory_events::{Halves, LoadTypes, MemoryEvent};
use crate::ir::{BlockId, Counter, InstrId, Scope};
use crate::trace::waits::{Arrival, Held, Reason, Unfinished};

/// The count on one counter that proves a record's operations finished.
#[derive(Clone, Copy, Debug)]
pub struct Proof {
    pub counter: Counter,
    pub count: u8,
    pub origin: Origin,
}

/// How a count came about. It only serves to explain the wait.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub producer: InstrId,
    pub event: MemoryEvent,
    /// Whether the producer has a result.
    pub returns: bool,
    /// For a debt, what noted it.
    pub barrier: Option<InstrId>,
    pub operation: Option<OperationId>,
    pub trail: Trail,
    pub reason: Reason,
    /// The predecessor that brought it into the current block.
    pub from: Option<BlockId>,
    pub arrival: Option<Arrival>,
}

#[derive(Clone, Debug)]
pub struct Record {
    pub held: Held,
    pub facts: Facts,
    pub proofs: SmallVec<[Proof; 1]>,
}

/// All of a record but its counts. What a release does not track stays at its default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Facts {
    pub events: Events,
    /// Whether a value is on its way, as opposed to the register only being locked.
    pub is_result: bool,
    /// Whether it holds for all lanes, as opposed to only those that ran the operation.
    pub whole_wave: bool,
    /// The events that may touch the lanes that are active now.
    pub lane_events: Events,
    pub load_types: LoadTypes,
    /// What its `Vmem` events fill.
    pub halves: Halves,
    /// That of a debt.
    pub scope: Scope,
    /// Whether one of its accesses may not have read its operands yet.
    pub unread: bool,
}

impl Facts {
    pub fn merge(&mut self, other: Self) {
        self.events |= other.events;
        self.is_result |= other.is_result;
        self.whole_wave |= other.whole_wave;
        self.lane_events |= other.lane_events;
        self.load_types |= other.load_types;
        self.halves |= other.halves;
        self.scope = self.scope.max(other.scope);
        self.unread |= other.unread;
    }
}

/// The events that `vm_vsrc` counts until they have read their operands.
const READ_SOURCES: Events = {
    use MemoryEvent::*;
    Events::of(&[Lds, Vmem, Store, Sample, Bvh])
};

impl Record {
    pub fn unfinished(&self, proof: &Proof) -> Unfinished {
        let Origin { producer, event, from, .. } = proof.origin;
        Unfinished { held: self.held, producer, event, counter: proof.counter, count: proof.count, from }
    }

    pub fn proof(&self, counter: Counter) -> Option<&Proof> {
        self.proofs.iter().find(|proof| proof.counter == counter)
    }

    /// Whether what a register has pending on `counter` can get in the way of the lanes that are active.
    pub fn concerns_active_lanes(&self, counter: Counter, shader: &Shader) -> bool {
        let is_per_lane = shader.rules.tracks_lanes && matches!(self.held, Held::Register(reg) if reg.is_vector());
        let concerning = self.facts.lane_events | (self.facts.events & shader.wave_wide);
        !is_per_lane || concerning.intersects(shader.events_on(counter))
    }

    pub fn set_proof(&mut self, proof: Proof) {
        self.proofs.retain(|present| present.counter != proof.counter);
        self.proofs.push(proof);
    }

    /// Merges in a count that comes over the edge `from` → `into`. Returns whether it is the smaller.
    pub fn merge_proof(&mut self, mut proof: Proof, from: BlockId, into: BlockId) -> bool {
        let present = self.proofs.iter_mut().find(|present| present.counter == proof.counter);
        let other_path = present.as_ref().and_then(|present| present.origin.from).filter(|&other| other != from);
        if let Some(present) = present.filter(|present| present.count <= proof.count) {
            if let Some(tighter) = other_path.filter(|_| present.count < proof.count) {
                present.origin.arrival = Some(Arrival { from: tighter, into, looser: Some(from) });
            }
            return false;
        }
        proof.origin.from = Some(from);
        if other_path.is_some() || from >= into {
            proof.origin.arrival = Some(Arrival { from, into, looser: other_path });
        }
        self.set_proof(proof);
        true
    }

    /// Lets a wait for `count` take effect. Returns the proof that it meets.
    pub fn retire(&mut self, counter: Counter, count: u8, shader: &Shader) -> Option<Proof> {
        let Some(at) = self.proofs.iter().position(|proof| proof.counter == counter) else {
            self.facts.lane_events -= shader.events_on(counter);
            return None;
        };
        if self.proofs[at].count < count {
            let trail = &mut self.proofs[at].origin.trail;
            trail.unfinished = trail.unfinished.min(count);
            return None;
        }
        let met = self.proofs.remove(at);
        // A flat access is on two counters, and is over only when both say so.
        let flat_remains = self.proofs.iter().any(|proof| matches!(proof.counter, Counter::Vm | Counter::Lgkm));
        let staying = if flat_remains { MemoryEvent::Flat.into() } else { Events::default() };
        self.facts.events -= shader.events_on(counter) - staying;
        self.facts.lane_events -= shader.events_on(counter);
        self.facts.unread &= self.facts.events.intersects(READ_SOURCES);
        if counter == Counter::Vm {
            (self.facts.load_types, self.facts.halves) = Default::default();
        }
        Some(met)
    }
}
