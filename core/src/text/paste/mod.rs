//! Turns text as it was pasted into clean lines that remember where they stood.

mod checks;
mod container;
mod diff;
mod foreign;
mod lines;
mod markdown;
mod prefix;
mod scrub;

pub use self::container::Container;
pub use self::lines::{Paste, line_end};
pub use self::scrub::Cuts;
use crate::error::Error;

impl Paste {
    pub fn clean(pasted: String) -> Result<Self, Error> {
        // This comes first, since decoding can swell a binary file past the limit.
        if let Some(refusal) = foreign::binary(&pasted) {
            return Err(refusal);
        }
        let mut paste = Self::scrubbed(pasted)?;
        markdown::unquote(&mut paste);
        prefix::strip(&mut paste);
        markdown::unfence(&mut paste);
        Ok(paste)
    }

    /// The text itself, unless it interleaves several versions of the code: the sides of a diff, or the prefixes of a
    /// test's check lines. Each version has every line, but those of the others are blank.
    pub fn versions(self) -> Result<Vec<Self>, Error> {
        let mut versions = Vec::new();
        for side in diff::sides(self) {
            versions.extend(checks::expectations(side)?);
        }
        Ok(versions)
    }

    /// Why a text without code is refused.
    pub fn refusal(&self) -> Error {
        foreign::language(self.lines(0..self.line_count()))
    }
}
