//! What the events of all passes have in common.

use serde::{Deserialize, Serialize};

use crate::ir::InstrId;
use crate::rules::Rule;

/// What a step came to. It colours the scrubber, and steps can be filtered by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// A scan, block, region or round begins.
    Started,
    /// Something was moved, inserted, rewritten or grouped.
    Changed,
    /// A rule said no, and the pass goes on.
    Refused,
    /// A scan or group ends.
    Stopped,
    /// Something is now pending: a hazard, a load.
    Armed,
    /// Something pending was settled or ran out, so nothing is needed.
    Cleared,
    /// Bookkeeping, or a decision to leave things as they are.
    Noted,
}

/// A step without its evidence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gist {
    /// The rule that decided.
    pub rule: &'static Rule,
    pub outcome: Outcome,
    /// The instruction that the decision is about.
    pub subject: Option<InstrId>,
    /// The instruction that stands in the way, armed the hazard or is waited for.
    pub culprit: Option<InstrId>,
    /// The instruction for whose sake the decision is made, if that is a third one: a scan's anchor, a wait's consumer.
    pub anchor: Option<InstrId>,
}

pub trait Decision: Serialize {
    fn gist(&self) -> Gist;
}

impl Outcome {
    pub(super) fn by(self, rule: &'static Rule) -> Gist {
        Gist { rule, outcome: self, subject: None, culprit: None, anchor: None }
    }

    pub(super) fn changed_if(is_changed: bool) -> Self {
        if is_changed { Self::Changed } else { Self::Noted }
    }
}

impl Gist {
    pub(super) fn about(self, subject: impl Into<Option<InstrId>>) -> Self {
        Self { subject: subject.into(), ..self }
    }

    pub(super) fn due_to(self, culprit: impl Into<Option<InstrId>>) -> Self {
        Self { culprit: culprit.into(), ..self }
    }

    pub(super) fn serving(self, anchor: impl Into<Option<InstrId>>) -> Self {
        Self { anchor: anchor.into(), ..self }
    }
}
