//! The events of `wqm-switch`.

use serde::Serialize;

use super::{Decision, Gist, Outcome};
use crate::compilers::aco::helper_lanes::Masks;
use crate::ir::{InstrId, Reg};
use crate::rules::WqmRule;

/// A row of marked instructions gets its two writes of `exec`.
#[derive(Clone, Debug, Serialize)]
pub struct Event {
    pub members: Vec<InstrId>,
    pub masks: Masks,
    pub before: InstrId,
    pub after: InstrId,
    #[serde(flatten)]
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Form {
    /// `exec` is copied from each mask. An `s_and` that made the exact one may have just missed being folded.
    Plain { missed: Option<Missed> },
    /// The switches do the work of `and`, and of `copy` if there is one. Those are deleted.
    Folded { and: InstrId, copy: Option<InstrId> },
}

/// Why `and` cannot move down to the group: `by` stands between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Missed {
    pub and: InstrId,
    pub by: InstrId,
    pub obstacle: Obstacle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Obstacle {
    Reads(Reg),
    Writes(Reg),
    /// It belongs to an earlier group.
    Group,
    /// It is a later `s_and` with `exec`, or it could not be read.
    Hides,
}

impl Decision for Event {
    fn gist(&self) -> Gist {
        let (rule, culprit) = match self.form {
            Form::Plain { missed } => (WqmRule::Switch, missed.map(|missed| missed.by)),
            Form::Folded { and, .. } => (WqmRule::Fold, Some(and)),
        };
        Outcome::Changed.by(rule.rule()).about(self.before).due_to(culprit).serving(self.members.first().copied())
    }
}
