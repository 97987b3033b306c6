//! An instruction that the text gives as machine words.

#[derive(Debug, PartialEq, Eq)]
pub struct Encoded {
    /// Its own words, as `.long 0x…, 0x…`.
    pub directive: Box<str>,
    /// What the disassembler made of them.
    pub code: Box<str>,
    /// A line may hold the words of several instructions, or a part of one.
    pub starts_line: bool,
    pub ends_line: bool,
}
