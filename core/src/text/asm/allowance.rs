//! How much more assembly a text may hold. A few lines can stand for very many, so its length does not tell.

use crate::error::Error;
use crate::limits;

#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    used_lines: usize,
    used_bytes: usize,
    expanded_lines: usize,
    expanded_bytes: usize,
}

impl Allowance {
    pub(super) fn spend(&mut self, lines: usize, bytes: usize) {
        self.used_lines = self.used_lines.saturating_add(lines);
        self.used_bytes = self.used_bytes.saturating_add(bytes);
    }

    /// For a line of a macro, a loop or an included file, which takes time to read even if nothing comes of it.
    pub(super) fn spend_on_expansion(&mut self, bytes: usize) {
        self.expanded_lines += 1;
        self.expanded_bytes += bytes;
    }

    pub(super) fn admit(self) -> Result<(), Error> {
        let lines = if self.used_lines > limits::ASSEMBLY_LINES || self.used_bytes > limits::BYTES {
            limits::ASSEMBLY_LINES
        } else if self.expanded_lines > limits::EXPANDED_LINES || self.expanded_bytes > limits::BYTES {
            limits::EXPANDED_LINES
        } else {
            return Ok(());
        };
        Err(Error::new(format!(
            "with its repeats written out and its macros expanded, the assembly is past the limit of {lines} lines or {} MB",
            limits::BYTES >> 20
        )))
    }
}
