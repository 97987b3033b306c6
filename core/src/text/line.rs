//! A line of code, and where it stood in the text as pasted.

use super::{Diagnostic, Severity, Unjudged};

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// From 1.
    pub number: u32,
    /// How many characters stood before `text`: indentation, quoting, a log's prefix.
    pub offset: u32,
    /// Trimmed, and free of control characters.
    pub text: &'a str,
}

impl Line<'_> {
    /// Only `part`, which is a slice of `text`.
    pub fn narrowed<'a>(&self, part: &'a str) -> Line<'a> {
        let start = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        let skipped = self.text.get(..start).map_or(0, |before| before.chars().count() as u32);
        Line { number: self.number, offset: self.offset + skipped, text: part }
    }

    /// The number of a line such as `LDS size: 512`.
    pub fn number_after<Number: std::str::FromStr>(&self, key: &str) -> Option<Number> {
        self.text.strip_prefix(key)?.trim().parse().ok()
    }

    /// A diagnostic on `part`, which is a slice of `text`. With any other string, it covers the whole line.
    pub fn report(&self, severity: Severity, part: &str, message: impl Into<String>) -> Diagnostic {
        let start = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        let (before, part) = self.text.get(..start).map_or(("", self.text), |before| (before, part));
        let column = self.offset + before.chars().count() as u32 + 1;
        let (length, unjudged) =
            (part.chars().count() as u32, (severity == Severity::Error).then_some(Unjudged::Unreadable));
        Diagnostic {
            severity,
            line: self.number,
            column,
            length,
            message: message.into(),
            unjudged,
            further_lines: Vec::new(),
        }
    }

    pub fn error(&self, part: &str, message: impl Into<String>) -> Diagnostic {
        self.report(Severity::Error, part, message)
    }

    pub fn warning(&self, part: &str, message: impl Into<String>) -> Diagnostic {
        self.report(Severity::Warning, part, message)
    }
}
