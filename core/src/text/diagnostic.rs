//! Problems with the text.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// A line that may be an instruction could not be read, so results near it cannot be trusted.
    Error,
    /// The line was read or skipped on an assumption.
    Warning,
    Note,
}

/// A remark on a place in the text as it was pasted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diagnostic {
    pub severity: Severity,
    /// From 1.
    pub line: u32,
    /// In characters, from 1.
    pub column: u32,
    /// In characters.
    pub length: u32,
    pub message: String,
    #[serde(skip)]
    pub(crate) unjudged: Option<Unjudged>,
    /// The later lines of which the same is true.
    #[serde(skip)]
    pub(crate) further_lines: Vec<u32>,
}

/// Why a line that may be code cannot be judged, so that no verdict on the text is whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unjudged {
    /// An `.include`. It comes first, since it explains those that follow from it.
    AbsentFile,
    Unreadable,
    Gap,
    Skipped,
    MacroUse,
    /// A directive such as `.if`.
    Unexpanded,
    /// Machine words that are given as numbers.
    Undecoded,
    UnknownOpcode,
    /// The chosen GPU lacks the instruction.
    ForeignOpcode,
    /// A branch whose target is not in the text.
    LostTarget,
    /// Its VGPRs may be in one bank or another.
    UnknownBank,
}

impl Diagnostic {
    pub(crate) fn leaving(self, unjudged: Unjudged) -> Self {
        Self { unjudged: Some(unjudged), ..self }
    }
}

/// Leaves one warning for each unknown opcode, at its first use.
pub(super) fn fold_unknown_opcodes(diagnostics: &mut Vec<Diagnostic>) {
    let mut firsts = FxHashMap::<String, usize>::default();
    for diagnostic in std::mem::take(diagnostics) {
        let next = diagnostics.len();
        let is_unknown = diagnostic.unjudged == Some(Unjudged::UnknownOpcode);
        match is_unknown.then(|| *firsts.entry(diagnostic.message.clone()).or_insert(next)) {
            Some(first) if first < next => diagnostics[first].further_lines.push(diagnostic.line),
            _ => diagnostics.push(diagnostic),
        }
    }
    for first in diagnostics.iter_mut().filter(|first| !first.further_lines.is_empty()) {
        first.message += &format!(" (used {} times)", first.further_lines.len() + 1);
    }
}
