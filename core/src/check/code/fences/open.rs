//! An access that no wait has yet proved finished.

use smallvec::SmallVec;

use super::step::{Access, Kind, Step};
use crate::analysis::memory_events::MemoryEvent;
use crate::check::code::context::Context;
use crate::check::code::need::{Field, Hold, Need};
use crate::check::code::trials::NO_REGS;
use crate::check::code::waits::counted;
use crate::ir::{Counter, InstrId, RegRange};
use crate::rules::WaitRule;
use crate::target::Generation;

#[derive(Clone, Copy, Debug)]
pub(super) struct Open {
    pub source: InstrId,
    pub access: Access,
    /// The operations that finish in order with it, if any do.
    pub queue: Option<MemoryEvent>,
    pub counter: Counter,
    /// How many of those have started since.
    pub younger: u8,
    /// Whether a wait has proved that it has left the wave.
    pub has_left: bool,
}

/// All that decides what becomes of an access, but for its age.
pub(super) type Shape = (Access, Option<MemoryEvent>, Counter, bool);

impl Open {
    /// The access of `step`, once for each of its counters.
    pub fn left_by(step: &Step, generation: Generation) -> SmallVec<[Self; 2]> {
        let Some(access) = step.access else { return SmallVec::new() };
        let on = |queue, counter| Self { source: step.id, access, queue, counter, younger: 0, has_left: false };
        let events = step.events.iter().filter(|event| !event.locks());
        let queued = events.map(|&it| on((!it.is_unordered(generation)).then_some(it), it.counters(generation)[0]));
        queued.chain(counted::is_out_of_turn(step.instr).then(|| on(None, Counter::Vm))).collect()
    }

    pub fn shape(&self) -> Shape {
        (self.access, self.queue, self.counter, self.has_left)
    }

    pub fn origin(&self) -> (InstrId, RegRange) {
        (self.source, NO_REGS)
    }

    /// Whether no wave can take it unfinished to the trigger of `need`.
    pub fn is_refuted(&self, need: &Need, context: &Context) -> bool {
        context.refutes_on(need, self.origin().1, self.queue)
    }

    /// The wait of `step` that finishes it.
    pub fn finished_by(&self, step: &Step) -> Option<Hold> {
        step.holds
            .iter()
            .copied()
            .find(|hold| hold.field == Field::Counter(self.counter) && hold.amount <= self.younger)
    }

    /// Whether `step` makes this LDS write safe for the other waves of its compute unit, without finishing it.
    pub fn is_seen_off_by(&self, step: &Step, context: &Context) -> bool {
        self.access.kind == Kind::LdsWrite && context.generation >= Generation::Gfx10 && step.sees_off()
    }

    /// Accounts for `step` having issued. Ages beyond `most` are not told apart.
    pub fn pass(&mut self, step: &Step, most: u8) {
        if self.queue.is_some_and(|queue| step.events.contains(&queue)) {
            self.younger = self.younger.saturating_add(1).min(most);
        }
    }

    /// That `trigger` needs a count of 0 on its counter. The need has no path yet.
    pub fn need(&self, rule: WaitRule, trigger: InstrId) -> Need {
        Need { distance: self.younger, ..Need::by_rule(rule, self.source, trigger, Hold::counter(self.counter, 0)) }
    }
}
