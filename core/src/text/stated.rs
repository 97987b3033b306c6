//! What a text says or shows about its target, and on which line.

/// A value and the line that gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stated<T> {
    pub value: T,
    pub line: u32,
}

/// Something in the text that tells about the target.
#[derive(Clone, Debug, PartialEq)]
pub struct Sign {
    pub line: Option<u32>,
    /// Completes "The text has …".
    pub what: String,
}

impl Sign {
    pub(crate) fn at(line: Option<u32>, what: impl Into<String>) -> Self {
        Self { line, what: what.into() }
    }
}
