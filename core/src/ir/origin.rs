//! Where an instruction comes from, beyond its own line: macros, included files and the compiler's source.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use compact_str::CompactString;

/// One use of a macro, one round of a loop such as `.rept`, or one `.include`.
#[derive(Debug, PartialEq, Eq)]
pub struct Expansion {
    pub kind: ExpansionKind,
    /// The macro, the loop's directive or the file.
    pub name: CompactString,
    /// The line that asks for it.
    pub line: u32,
    /// The included file that holds its body.
    pub file: Option<Arc<str>>,
    /// The expansion which that line lies in.
    pub outer: Option<Arc<Self>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExpansionKind {
    Macro,
    /// From 1.
    Round(u32),
    Include,
}

impl Expansion {
    /// Itself, and each one around it.
    pub fn outwards(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |inner| inner.outer.as_deref())
    }

    /// "in the macro `fetch`, used on line 9, in round 2 of the `.rept` on line 8".
    pub fn trail(&self) -> String {
        let step = |Self { kind, name, line, file, .. }: &Self| match (kind, file) {
            (ExpansionKind::Macro, None) => format!("in the macro `{name}`, used on line {line}"),
            (ExpansionKind::Macro, Some(file)) => format!("in the macro `{name}` from `{file}`, used on line {line}"),
            (ExpansionKind::Round(round), _) => format!("in round {round} of the `{name}` on line {line}"),
            (ExpansionKind::Include, _) => format!("in `{name}`, included on line {line}"),
        };
        self.outwards().map(step).collect::<Vec<_>>().join(", ")
    }
}

/// What the assembler makes of a line in a macro, a loop or an included file, over the whole text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BodyLine {
    /// How often it is assembled.
    pub copies: u32,
    /// If arguments are put into it: the characters, from 0, that its code takes up as it is written.
    pub template: Option<Range<u32>>,
}

/// A line of the program that the compiler was given.
#[derive(Debug, PartialEq, Eq)]
pub struct SourceLine {
    pub file: Arc<str>,
    pub line: u32,
    /// For inlined code, the line in the outermost function that calls it.
    pub inlined_at: Option<Box<Self>>,
}

impl SourceLine {
    /// Stands for the file where the driver numbers the lines of its own NIR, rather than those of the source.
    pub const NIR: &str = "NIR";
}

/// A short label, so the file is without its directory.
impl fmt::Display for SourceLine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.file.rsplit(['/', '\\']).next().unwrap_or_default(), self.line)
    }
}
