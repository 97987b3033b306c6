//! Merges the states at the ends of a block's predecessors into the one at its top.
//!
//! The wave comes over the *linear* edges. A single lane comes over the *logical* ones, which skip the other side of a
//! divergent `if`.

use rustc_hash::FxHashSet;

use super::record::{Facts, Record};
use super::shader::Events;
use super::state::State;
use crate::compilers::parts::waits::Waits;
use crate::ir::{Block, BlockId};
use crate::trace::waits::{Held, Unfinished};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    Linear,
    Logical,
}

impl Edge {
    /// Over which the registers of `block` come, where lanes are tracked. Once the sides of an `if` have met again,
    /// their own ends tell more than the blocks through which the wave gets from one to the other.
    pub fn of_registers(block: &Block) -> Self {
        let logical: FxHashSet<u32> = block.logical_preds.iter().copied().collect();
        let has_detour = block.linear_preds.iter().any(|pred| !logical.contains(pred));
        if block.logical_preds.len() > 1 && has_detour { Self::Logical } else { Self::Linear }
    }
}

pub struct Join<'a> {
    pub state: &'a mut State,
    pub rules: Waits,
    pub into: BlockId,
    pub registers_come_by: Edge,
    pub gain: Gain,
}

/// What a join added.
#[derive(Default)]
pub struct Gain {
    pub any: bool,
    pub first: Option<Unfinished>,
}

impl Join<'_> {
    /// Adds the final state of the predecessor `from`. All linear edges must come before the first logical one.
    pub fn add(&mut self, other: &State, edge: Edge, from: BlockId) {
        for (ours, theirs) in self.state.counters.iter_mut().zip(&other.counters) {
            self.gain.any |= (theirs.busy && !ours.busy) || (theirs.has_flat_load && !ours.has_flat_load);
            ours.busy |= theirs.busy;
            ours.has_flat_load |= theirs.has_flat_load;
            if theirs.trail.unfinished > ours.trail.unfinished {
                ours.trail = theirs.trail;
            }
        }
        self.state.scalar_store = self.state.scalar_store.or(other.scalar_store);
        for theirs in other.records() {
            if self.follows(theirs, edge) {
                self.add_record(theirs, from);
            }
            if let Some(ours) = self.state.record_mut(theirs.held).filter(|_| edge == Edge::Logical) {
                self.gain.any |= !ours.facts.lane_events.contains(theirs.facts.lane_events);
                ours.facts.lane_events |= theirs.facts.lane_events;
            }
        }
    }

    fn follows(&self, record: &Record, edge: Edge) -> bool {
        match (record.held, self.rules.tracks_lanes) {
            (Held::Register(_), true) => edge == self.registers_come_by,
            (Held::Register(_), false) => record.facts.whole_wave == (edge == Edge::Linear),
            (_, true) => edge == Edge::Logical,
            (_, false) => true,
        }
    }

    fn add_record(&mut self, theirs: &Record, from: BlockId) {
        let ours = self.state.record_for(theirs.held);
        let mut before = ours.facts;
        ours.facts.merge(Facts { lane_events: Events::empty(), ..theirs.facts });
        if !self.rules.rewalks_for_load_types {
            before.load_types = ours.facts.load_types;
        }
        self.gain.any |= ours.facts != before;
        for proof in &theirs.proofs {
            if ours.merge_proof(*proof, from, self.into) {
                self.gain.any = true;
                self.gain.first.get_or_insert(Unfinished { from: Some(from), ..theirs.unfinished(proof) });
            }
        }
    }
}
