//! Answers to questions about one instruction, and about a whole trace.

use serde::{Deserialize, Serialize};

use super::{Headline, InstrId, Outcome, Prose, Selection};
use crate::pass::Pass;

/// What happened to an instruction, and what it made happen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Story {
    pub text: String,
    pub line: Option<u32>,
    /// What the opcode does.
    pub about: String,
    /// For a load: how much of its latency is hidden.
    pub hiding: Vec<Prose>,
    pub chapters: Vec<Chapter>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chapter {
    pub pass: Pass,
    /// Whether the instruction could be found in this pass at all.
    pub is_known: bool,
    pub entries: Vec<StoryEntry>,
    /// How many further entries were left out.
    pub omitted: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoryEntry {
    /// From 0.
    pub step: u32,
    pub part: Involvement,
    pub rule: String,
    pub outcome: Outcome,
    pub headline: Headline,
    /// The later steps at which the same rule refuses again, with the instruction in the same part.
    pub repeats: Vec<u32>,
}

/// What an instruction has to do with a step. The most informative sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Involvement {
    /// The step ended a scan that was made for it.
    ScanEnd,
    Subject,
    /// It stands in the way, or is waited for.
    Cause,
    /// Something was changed for its sake.
    Beneficiary,
}

impl Involvement {
    pub fn label(self) -> &'static str {
        match self {
            Self::ScanEnd => "ends its scan",
            Self::Subject => "about it",
            Self::Cause => "caused by it",
            Self::Beneficiary => "for its sake",
        }
    }
}

/// A move that the user tries out. Rows are those of the listing at the same step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub row: u32,
    /// How far it goes: what was asked, cut to what is allowed. Negative is up.
    pub rows: i32,
    /// The values of `rows` for the nearest places above and below at which it can land.
    pub nudges: [i32; 2],
    /// How far it may go upwards, and downwards.
    pub ends: [TrialEnd; 2],
    /// What would change.
    pub effect: Vec<Prose>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrialEnd {
    pub rows: u32,
    pub culprit: Option<InstrId>,
    pub sentence: Prose,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Matches {
    pub rules: Vec<Firings>,
    pub instrs: Vec<InstrMatch>,
    /// The line that was asked for, if the first match is its instruction. That match may show another line, since a
    /// log prints one instruction in several dumps.
    pub line: Option<u32>,
    /// How many matches come before `instrs`.
    pub first: u32,
    /// How many instructions match in all.
    pub instr_count: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Firings {
    pub rule: String,
    pub title: String,
    pub count: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InstrMatch {
    pub selection: Selection,
    pub line: Option<u32>,
    pub text: String,
    pub block: String,
    /// For an instruction that the pass made, the step that inserts it.
    pub added_at: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Highlights {
    /// The rules that refused most often, the most first.
    pub refusals: Vec<Firings>,
}
