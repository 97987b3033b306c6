//! The waits that stand before one instruction, and the flat loads that bear on what their counts prove.

use smallvec::SmallVec;

use super::unfinished::{Claim, Unfinished};
use crate::check::code::need::{Doubt, Field, Hold, Need};
use crate::check::code::solve::Carried;
use crate::ir::{Counter, DepctrField, Instr, InstrId};
use crate::target::Generation;

/// The waits since the last instruction that does any work.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Listed {
    /// The strictest for each counter.
    counts: [Option<(InstrId, u8)>; Counter::ALL.len()],
    /// One with `vm_vsrc(0)`.
    pub source_wait: Option<InstrId>,
}

impl Listed {
    pub fn add(&mut self, id: InstrId, instr: &Instr, generation: Generation) {
        for hold in Hold::written_in(instr, generation) {
            if let Field::Counter(counter) = hold.field {
                let listed = &mut self.counts[counter as usize];
                *listed = listed.filter(|&(_, count)| count <= hold.amount).or(Some((id, hold.amount)));
            } else if hold == Hold::draining(DepctrField::VmVsrc) {
                self.source_wait = Some(id);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn on(&self, counter: Counter) -> Option<(InstrId, u8)> {
        self.counts[counter as usize]
    }

    /// The wait that holds an instruction back at least as long as `hold`.
    pub fn meeting(&self, hold: Hold) -> Option<InstrId> {
        let Field::Counter(counter) = hold.field else { return self.source_wait };
        self.on(counter).filter(|&(_, count)| count <= hold.amount).map(|(wait, _)| wait)
    }

    /// `need`, as these waits must meet it. An operation that has finished has left the wave too.
    pub fn recast(&self, need: Need, operation: &Unfinished) -> Need {
        let finishing = Hold::counter(operation.counter, operation.younger);
        let stands_in =
            need.hold.field != finishing.field && self.source_wait.is_none() && self.meeting(finishing).is_some();
        if stands_in { Need { hold: finishing, ..need } } else { need }
    }
}

/// The counters on which a flat load may finish out of turn, and whether that is in doubt.
pub(super) struct FlatLoads(SmallVec<[(Counter, Option<Doubt>); 2]>);

impl FlatLoads {
    pub fn among(state: &[Carried<Unfinished>]) -> Self {
        let loads = state.iter().filter(|item| item.fact.claim == Claim::Counting && item.excuse.is_none());
        Self(loads.map(|item| (item.fact.counter, item.fact.doubt)).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `need` with a count of 0 if no other proves anything. If that is in doubt, it comes both ways.
    pub fn apply(&self, need: Need) -> impl Iterator<Item = Need> + use<> {
        let on_counter =
            self.0.iter().filter(|&&(counter, _)| need.hold.field == Field::Counter(counter) && need.hold.amount > 0);
        let doubt = on_counter.map(|&(_, doubt)| doubt).min_by_key(Option::is_some);
        let drained = doubt.map(|doubt| Need {
            hold: Hold { amount: 0, ..need.hold },
            doubt: need.doubt.or(doubt),
            ..need.clone()
        });
        (doubt != Some(None)).then_some(need).into_iter().chain(drained)
    }
}
