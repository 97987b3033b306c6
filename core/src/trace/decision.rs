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

pub trait Decision: Serialize {
    /// The rule that decided.
    fn rule(&self) -> &'static Rule;

    fn outcome(&self) -> Outcome;

    /// The instruction that the decision is about.
    fn subject(&self) -> Option<InstrId>;

    /// The instruction that stands in the way, armed the hazard or is waited for.
    fn culprit(&self) -> Option<InstrId>;

    /// The instruction for whose sake the decision is made, if that is a third one: a scan's anchor, a wait's consumer.
    fn anchor(&self) -> Option<InstrId> {
        None
    }
}
