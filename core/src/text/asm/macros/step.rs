//! What the expander tells the sorter.

use super::body::Kept;

/// What became of a line.
pub(in crate::text::asm) enum Step {
    Done,
    /// These lines bear on what later ones stand for.
    Defines(Vec<Kept>),
    /// The text does not show what this directive does, so it stays.
    Undecided(String),
    /// It uses a macro that may or may not be defined so.
    DoubtfulUse,
    Refused(String),
    /// `.end`.
    End,
}

pub(in crate::text::asm) enum Next {
    Line(Kept),
    /// Something that is to be said about a line.
    Remark(Kept, Step),
}
