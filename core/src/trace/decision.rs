//! What the events of all passes have in common.

use serde::{Deserialize, Serialize};

use crate::ir::InstrId;
use crate::rules::{Rule, VopdRule};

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
    /// A bit for each rule of pairing that ruled out a partner in this step.
    misfits: u16,
}

/// The first or the last step of a scan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScanEdge {
    First,
    Last,
}

pub trait Decision: Serialize {
    fn gist(&self) -> Gist;

    /// Only the events of a pass that works in scans have one.
    fn scan_edge(&self) -> Option<ScanEdge> {
        None
    }
}

impl Outcome {
    pub(super) fn by(self, rule: &'static Rule) -> Gist {
        Gist { rule, outcome: self, subject: None, culprit: None, anchor: None, misfits: 0 }
    }

    pub(super) fn changed_if(is_changed: bool) -> Self {
        if is_changed { Self::Changed } else { Self::Noted }
    }
}

impl Gist {
    /// The rules that turned an instruction down on the way to the decision.
    pub fn objections(self) -> impl Iterator<Item = &'static Rule> {
        let rules = [VopdRule::Places, VopdRule::Parity, VopdRule::Banks, VopdRule::Literal, VopdRule::Dependence];
        rules.into_iter().filter(move |&rule| self.misfits >> rule as u16 & 1 == 1).map(VopdRule::rule)
    }

    /// Whether the rule with this id decided, or objected.
    pub fn cites(self, id: &str) -> bool {
        self.rule.id == id || self.objections().any(|rule| rule.id == id)
    }

    pub(super) fn despite(self, rule: VopdRule) -> Self {
        Self { misfits: self.misfits | 1 << rule as u16, ..self }
    }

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
