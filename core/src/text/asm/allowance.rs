//! How much more assembly a text may hold. A few lines can stand for very many, so its length does not tell.

use crate::error::Error;
use crate::limits;

#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    used_lines: usize,
    used_bytes: usize,
}

impl Allowance {
    /// Returns whether it sufficed.
    pub(super) fn spend(&mut self, lines: usize, bytes: usize) -> bool {
        self.used_lines = self.used_lines.saturating_add(lines);
        self.used_bytes = self.used_bytes.saturating_add(bytes);
        !self.is_overdrawn()
    }

    pub(super) fn admit(self) -> Result<(), Error> {
        if self.is_overdrawn() {
            let (lines, megabytes) = (limits::ASSEMBLY_LINES, limits::BYTES >> 20);
            return Err(Error::new(format!(
                "with its repeats written out, the assembly is past the limit of {lines} lines or {megabytes} MB"
            )));
        }
        Ok(())
    }

    fn is_overdrawn(self) -> bool {
        self.used_lines > limits::ASSEMBLY_LINES || self.used_bytes > limits::BYTES
    }
}
