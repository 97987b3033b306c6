//! One decision, in words and marks.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Diagram, Panel, Prose, Window};
use crate::ir::InstrId;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Headline {
    /// Two to four words: "Skipped: barrier".
    pub badge: String,
    /// What happened and why, in a sentence or two that stand on their own.
    pub sentence: Prose,
}

/// What backs a headline up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    /// Shown in red, for a step that makes the program wrong or rests on a guess.
    pub warning: Prose,
    /// What follows from it, or what would have changed it.
    pub detail: Prose,
    /// If an instruction has several marks, the first is shown.
    pub marks: Vec<Mark>,
    pub links: Vec<Link>,
    pub panels: Vec<Panel>,
    /// Outlined and numbered in the listing and the dependency graph.
    pub groups: Vec<Group>,
    /// The pass's own picture of this moment, as a graph or as a window. It has at most one.
    pub diagram: Option<Diagram>,
    pub window: Option<Window>,
    /// The steps that it stands for, if it is about a whole scan or block.
    pub sums_up: Option<Range<u32>>,
}

/// The part that an instruction plays in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Role {
    /// The one that the pass is working for, or on.
    Current,
    /// Under consideration.
    Candidate,
    /// A refused candidate, or what triggers a hazard.
    Refused,
    /// What stands in the way, armed the hazard or is waited for.
    Culprit,
    /// Moved, inserted or rewritten.
    Changed,
    /// Crossed, skipped, counted or in between.
    Context,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub instr: InstrId,
    pub role: Role,
    /// At most three short words: "blocks it".
    pub label: String,
}

/// The listing has room for so many of a step's links.
pub const MOST_ARCS: usize = 12;

/// An arc in the listing's gutter, from a cause to its effect.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub from: InstrId,
    pub to: InstrId,
    /// A register or storage class.
    pub label: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    /// The group's number also chooses its colour.
    pub number: u32,
    /// Drawn more strongly than the others.
    pub strong: bool,
    pub members: Vec<InstrId>,
}

impl Evidence {
    pub fn mark(&mut self, instr: InstrId, role: Role, label: impl Into<String>) {
        self.marks.push(Mark { instr, role, label: label.into() });
    }

    pub fn link(&mut self, from: InstrId, to: InstrId, label: impl ToString) {
        self.links.push(Link { from, to, label: label.to_string() });
    }
}
