//! A change to the pasted text.

use serde::{Deserialize, Serialize};

use super::Prose;
use crate::text::line_end;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    pub action: FixAction,
    pub line: u32,
    /// In the dialect of the paste, without indentation.
    pub code: Vec<String>,
    /// What else the edit would change. A fix that has a side effect is only shown, and never applied.
    pub side_effect: Option<Prose>,
    /// The line is assembled several times, and the code is known to be right for only one of those copies.
    pub is_for_one_copy: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FixAction {
    InsertBefore,
    InsertAfter,
    Replace,
}

impl Fix {
    /// "Insert before line 7".
    pub fn caption(&self) -> String {
        let verb = ["Insert before", "Insert after", "Replace"][self.action as usize];
        format!("{verb} {}line {}", if self.is_for_one_copy { "only this copy of " } else { "" }, self.line)
    }
}

/// A fix as an edit of the text as it was pasted. It has been tried, and changes only what it says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Repair {
    pub line: u32,
    /// What takes the place of that line: one line or several, with the line's own ending.
    pub replacement: String,
}

impl Repair {
    /// `text` must be the one that it was made for.
    pub fn apply(&self, text: &str) -> String {
        let lines = text.split_inclusive(line_end(text)).zip(1..);
        lines.map(|(line, number)| if number == self.line { &self.replacement } else { line }).collect()
    }
}
