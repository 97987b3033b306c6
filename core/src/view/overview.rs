//! What is known about a shader and its pipeline, whatever the step.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Diagnostic, InstrId, Outcome, Prose};
use crate::pass::Pass;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    pub facts: Vec<Fact>,
    pub diagnostics: Vec<Diagnostic>,
    pub stages: Vec<StageSummary>,
    /// The passes of the pipeline that have no stage, in order.
    pub unfinished: Vec<Unfinished>,
    /// Passes that are not in the pipeline but can run on this text.
    pub offered: Vec<Pass>,
    /// The passes of other compilers, each with that compiler's name. They stand beside the pipeline.
    pub asides: Vec<(Pass, String)>,
    /// What the text lacks, and how to get it.
    pub advice: Vec<Prose>,
    /// Whether the text has hardware code, which can be checked.
    pub has_listing: bool,
    pub is_assembly: bool,
    /// Whether ACO makes VOPD pairs for the target.
    pub has_pairs: bool,
    pub has_wave32: bool,
    /// Whether the release of Mesa bears on the text. It does not on MIR.
    pub runs_aco: bool,
}

impl Overview {
    /// Whether the hazard pass is LLVM's.
    pub fn follows_llvm(&self) -> bool {
        self.facts.iter().any(|fact| fact.key == "compiler" && fact.value == super::LLVM)
    }
}

/// A pass that has no result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unfinished {
    pub pass: Pass,
    /// Whether it is in the pipeline only because it was asked for.
    pub is_optional: bool,
    /// If not, it needed the result of one that did.
    pub gave_up: bool,
    /// Which pass gave up and why, as the command says it.
    pub reason: String,
}

/// The value in force for a key of `Options`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fact {
    pub key: String,
    /// Empty where each pass works out its own.
    pub value: String,
    pub source: Source,
    /// The line that decided it.
    pub line: Option<u32>,
    /// In our words, where `backticks` mark code.
    pub reason: String,
    /// Whether it was chosen because the passes reproduce the compiler's dumps with it.
    pub was_tried: bool,
}

impl Fact {
    /// What to tell a user who did not ask, if the text does not settle it by itself.
    pub fn remark(&self) -> Option<String> {
        let Self { key, value, reason, .. } = self;
        match self.source {
            Source::Guess => Some(format!("`{key} {value}` is a guess. {reason}")),
            _ => self.was_tried.then(|| format!("`{key} {value}` was chosen by trying. {reason}")),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    User,
    /// The text states it, or leaves no other choice.
    Text,
    Guess,
    Default,
}

/// A key of `Options`, for building a form.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    pub key: String,
    pub label: String,
    pub help: String,
    /// The pass that it is a switch of. Without one it describes the target or the text.
    pub pass: Option<Pass>,
    pub values: Values,
}

impl Setting {
    /// For a switch, what it is when nobody sets it.
    pub fn default_value(&self) -> &str {
        match &self.values {
            Values::Choice(choices) => &choices[0].0,
            Values::Number { .. } => "",
        }
    }

    /// `value` as the menu shows it.
    pub fn label_of<'a>(&'a self, value: &'a str) -> &'a str {
        match &self.values {
            _ if value.is_empty() => "automatic",
            Values::Choice(choices) => {
                choices.iter().find(|(choice, _)| choice == value).map_or(value, |(_, label)| label)
            }
            Values::Number { .. } => value,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Values {
    /// Each value with its label. For a switch, the first is the default.
    Choice(Vec<(String, String)>),
    Number {
        least: u32,
        most: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StageSummary {
    pub pass: Pass,
    /// Whether it ran only because it was asked for.
    pub is_optional: bool,
    /// Whether it works on hardware code, which the cycle model can play.
    pub has_timeline: bool,
    /// "14 moved", "+5".
    pub changes: String,
    /// One per step.
    pub outcomes: Vec<Outcome>,
    /// The steps of each scan, if the pass works in scans.
    pub scans: Vec<Range<u32>>,
    /// The steps of each visit to a block.
    pub visits: Vec<Range<u32>>,
    /// How the result compares with the compiler's next dump.
    pub verdict: Verdict,
    /// From the independent checker of this pass, if it has one.
    pub checked: Option<Verdict>,
    /// What the user should know about this run: that it is an illustration, or rests on a guess.
    pub notes: Vec<Prose>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub result: Agreement,
    /// "Matches Mesa 26.2".
    pub label: String,
    pub detail: Prose,
    /// Where it first fails.
    pub instr: Option<InstrId>,
}

impl Verdict {
    pub fn new(result: Agreement, label: impl Into<String>, detail: impl Into<Prose>) -> Self {
        Self { result, label: label.into(), detail: detail.into(), instr: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Agreement {
    Holds,
    Fails,
    Unknown,
}
