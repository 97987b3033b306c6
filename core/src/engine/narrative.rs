//! One face for the traces of all passes.

use crate::explain::{Explain, Scene};
use crate::ir::{BlockId, InstrId};
use crate::rules::Rule;
use crate::trace::{Changes, Outcome, Trace};
use crate::view::{Evidence, Headline};

/// A step without its evidence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Gist {
    pub block: BlockId,
    pub rule: &'static Rule,
    pub outcome: Outcome,
    pub subject: Option<InstrId>,
    pub culprit: Option<InstrId>,
    pub anchor: Option<InstrId>,
}

/// Steps count from 0, and must be below `step_count`.
pub(super) trait Narrative: Send {
    fn step_count(&self) -> usize;
    fn changes(&self) -> &Changes;
    fn gist(&self, step: usize) -> Gist;
    fn headline(&self, step: usize, scene: &Scene) -> Headline;
    fn evidence(&self, step: usize, scene: &Scene) -> Evidence;
    fn event_json(&self, step: usize) -> serde_json::Result<Box<serde_json::value::RawValue>>;
}

impl<Event: Explain + Send> Narrative for Trace<Event> {
    fn step_count(&self) -> usize {
        self.steps().len()
    }

    fn changes(&self) -> &Changes {
        Trace::changes(self)
    }

    fn gist(&self, step: usize) -> Gist {
        let (block, event) = (self.steps()[step].block, &self.steps()[step].event);
        let (subject, culprit, anchor) = (event.subject(), event.culprit(), event.anchor());
        Gist { block, rule: event.rule(), outcome: event.outcome(), subject, culprit, anchor }
    }

    fn headline(&self, step: usize, scene: &Scene) -> Headline {
        self.steps()[step].event.headline(scene)
    }

    fn evidence(&self, step: usize, scene: &Scene) -> Evidence {
        self.steps()[step].event.evidence(scene, &self.steps()[..step])
    }

    fn event_json(&self, step: usize) -> serde_json::Result<Box<serde_json::value::RawValue>> {
        serde_json::value::to_raw_value(&self.steps()[step].event)
    }
}
