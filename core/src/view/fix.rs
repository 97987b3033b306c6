//! A change to the pasted text.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    pub action: FixAction,
    pub line: u32,
    /// In the dialect of the paste, without indentation.
    pub code: Vec<String>,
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
        format!("{verb} line {}", self.line)
    }

    /// The text with this change made. New lines take on the indentation, quoting and line ending of their neighbour.
    pub fn apply(&self, text: &str) -> String {
        let mut changed = String::with_capacity(text.len());
        for (line, number) in text.split_inclusive('\n').zip(1..) {
            if number != self.line {
                changed.push_str(line);
                continue;
            }
            let (margin, rest) = line.split_at(line.len() - line.trim_start_matches([' ', '\t', '>']).len());
            let ending = if line.ends_with("\r\n") { "\r\n" } else { "\n" };
            let code: String = self.code.iter().flat_map(|code| [margin, code, ending]).collect();
            // A label on the same line must stay in front, or a jump to it would miss the new code.
            let label = rest.split_inclusive(':').next().filter(|label| label.ends_with(':') && is_label(label, rest));
            let (label, line) = match label.filter(|_| self.action != FixAction::InsertAfter) {
                Some(label) => ([margin, label, ending].concat(), [margin, &rest[label.len()..]].concat()),
                None => (String::new(), line.to_owned()),
            };
            changed.extend(match self.action {
                FixAction::InsertBefore => [&*label, &*code, &*line],
                FixAction::InsertAfter => [&*line, if line.ends_with('\n') { "" } else { ending }, &*code],
                FixAction::Replace => [&*label, &*code, ""],
            });
        }
        changed
    }
}

/// ACO's `v1: %3:v[0] = …` starts with a class, not a label.
fn is_label(word: &str, line: &str) -> bool {
    !word.contains(char::is_whitespace) && !line.contains(" = ")
}
