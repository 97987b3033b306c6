//! What `check` found in one shader or function.

use serde::{Deserialize, Serialize};

use super::{Diagnostic, Fix, Omission, Origin, Prose, Tally};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CheckReport {
    pub gpu: String,
    pub generation: String,
    pub wave: u32,
    /// The GPU that the text names, if one of another generation or another CDNA was chosen.
    pub overruled_gpu: Option<String>,
    /// If the GPU is a guess, how the text fares on each generation that it allows.
    pub candidates: Vec<GenerationCheck>,
    pub instructions: u32,
    pub tally: Tally,
    /// What may be code and was not judged. With any of these, the code is not called safe.
    pub omissions: Vec<Omission>,
    /// What the verdict rests on.
    pub caveats: Vec<Prose>,
    /// The gravest kind first, and each kind by line.
    pub findings: Vec<Finding>,
    /// What the user knows of already. It is not among `findings`, and does not fail the check.
    pub accepted: Vec<Accepted>,
    pub diagnostics: Vec<Diagnostic>,
}

impl CheckReport {
    /// Whether it passes on some of the generations that it may be for, and fails on others.
    pub fn depends_on_gpu(&self) -> bool {
        let fails = |check: &GenerationCheck| check.tally.missing > 0;
        self.candidates.iter().any(fails) && !self.candidates.iter().all(fails)
    }

    pub fn count(&self, kind: FindingKind) -> usize {
        self.findings.iter().filter(|finding| finding.kind == kind).count()
    }

    /// The kinds that it has findings of, with their numbers.
    pub fn totals(&self) -> impl Iterator<Item = (FindingKind, usize)> {
        FindingKind::ALL.into_iter().map(|kind| (kind, self.count(kind))).filter(|&(_, count)| count > 0)
    }
}

/// From the gravest to the most harmless.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FindingKind {
    Missing,
    /// Safety rests on something that the text does not show.
    Possible,
    /// One of ACO and LLVM would add something here, and the other would not.
    Differs,
    Stronger,
    Unneeded,
    /// A wait that may be for something which is not checked.
    Unknown,
    Needed,
}

impl FindingKind {
    pub const ALL: [Self; 7] =
        [Self::Missing, Self::Possible, Self::Differs, Self::Stronger, Self::Unneeded, Self::Unknown, Self::Needed];

    pub fn name(self) -> &'static str {
        ["missing", "possible", "differs", "stronger", "unneeded", "unknown", "needed"][self as usize]
    }

    /// The words that follow the number of such findings in a summary.
    pub fn label(self) -> &'static str {
        match self {
            Self::Possible => "possibly missing",
            Self::Differs => "where compilers differ",
            Self::Stronger => "stronger than needed",
            Self::Unneeded => "with no known need",
            Self::Unknown => "not judged",
            _ => self.name(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub kind: FindingKind,
    pub rule: String,
    /// The line of the instruction that lacks something, or of the wait or mitigation that is judged.
    pub line: u32,
    pub title: Prose,
    /// The instructions that have a part in it, in the order in which they run.
    pub parts: Vec<Part>,
    pub notes: Vec<Prose>,
    /// The first and last line of each run of instructions between the two, with a jump between each two runs.
    pub path: Vec<(u32, u32)>,
    pub fix: Option<Fix>,
    /// Of the instruction on `line`. The notes say the same in words.
    pub origin: Origin,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Accepted {
    pub finding: Finding,
    pub by: Acceptance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Acceptance {
    Comment,
    Baseline,
}

impl Acceptance {
    /// How a comment that accepts the findings on its line starts.
    pub const COMMENT: &str = "wavelens: accept";
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub line: u32,
    /// What it does: "reads `v1`".
    pub label: Prose,
    pub origin: Origin,
}

/// How one text fares on one generation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GenerationCheck {
    pub generation: String,
    pub gpu: String,
    /// Whether the text can be meant for it. If not, the findings are a what-if.
    pub fits: bool,
    /// Whether the text names this GPU, so that it need not be chosen.
    pub is_named: bool,
    pub tally: Tally,
    /// What is missing or possibly missing, or why it could not be checked.
    pub gaps: Result<Vec<Finding>, String>,
}

/// Why hazards and waits do or do not apply between two instructions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PairAnswer {
    pub summary: Prose,
    pub reasons: Vec<Prose>,
}
