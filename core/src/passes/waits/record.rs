//! What is known about one pending register or storage class.

use std::ops::{BitAnd, BitOr, Sub};

use smallvec::SmallVec;

use super::history::{OperationId, Trail};
use super::shader::Shader;
use crate::analysis::memory_events::{LoadTypes, MemoryEvent};
use crate::ir::{BlockId, Counter, InstrId};
use crate::trace::waits::{Arrival, Held, Pending, Reason};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Events(u16);

impl Events {
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl From<MemoryEvent> for Events {
    fn from(event: MemoryEvent) -> Self {
        Self(1 << event as u16)
    }
}

impl FromIterator<MemoryEvent> for Events {
    fn from_iter<I: IntoIterator<Item = MemoryEvent>>(events: I) -> Self {
        events.into_iter().fold(Self::default(), |all, event| all | event.into())
    }
}

impl BitOr for Events {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Events {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Events {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// The count on one counter that proves a record's operations finished.
#[derive(Clone, Copy, Debug)]
pub struct Proof {
    pub counter: Counter,
    pub count: u8,
    pub origin: Origin,
}

/// How a count came about. This is evidence only.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub producer: InstrId,
    pub event: MemoryEvent,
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
    pub events: Events,
    pub proofs: SmallVec<[Proof; 1]>,
    /// Whether a value is on its way, as opposed to the register only being locked.
    pub is_result: bool,
    pub whole_wave: bool,
    pub load_types: LoadTypes,
}

impl Record {
    pub fn pending(&self, proof: &Proof) -> Pending {
        let Origin { producer, event, from, .. } = proof.origin;
        Pending { held: self.held, producer, event, counter: proof.counter, count: proof.count, from }
    }

    /// Merges in all but the counts. Returns whether that changes anything but the load types.
    pub fn merge_facts(&mut self, other: &Self) -> bool {
        let before = (self.events, self.is_result, self.whole_wave);
        self.events = self.events | other.events;
        self.is_result |= other.is_result;
        self.whole_wave |= other.whole_wave;
        self.load_types |= other.load_types;
        before != (self.events, self.is_result, self.whole_wave)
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
        let at = self.proofs.iter().position(|proof| proof.counter == counter)?;
        if self.proofs[at].count < count {
            let trail = &mut self.proofs[at].origin.trail;
            trail.unfinished = trail.unfinished.min(count);
            return None;
        }
        let met = self.proofs.remove(at);
        let flat_remains = self.proofs.iter().any(|proof| matches!(proof.counter, Counter::Vm | Counter::Lgkm));
        let staying = if flat_remains { MemoryEvent::Flat.into() } else { Events::default() };
        self.events = self.events - (shader.events_on(counter) - staying);
        if counter == Counter::Vm {
            self.load_types = LoadTypes::empty();
        }
        Some(met)
    }
}
