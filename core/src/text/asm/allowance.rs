//! How much more assembly a text may hold. A few lines can stand for very many, so its length does not tell.

use crate::error::Error;
use crate::limits;

#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    used_lines: usize,
    used_bytes: usize,
    expanded_lines: usize,
    expanded_bytes: usize,
    is_for_another_gpu: bool,
}

impl Allowance {
    /// A smaller one, since the expansions of a text for all GPUs are in memory together.
    pub fn for_another_gpu() -> Self {
        Self { is_for_another_gpu: true, ..Self::default() }
    }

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
        let share = if self.is_for_another_gpu { limits::SHARE_OF_ANOTHER_GPU } else { 1 };
        let bytes = limits::BYTES / share;
        let lines = if self.used_lines > limits::ASSEMBLY_LINES / share || self.used_bytes > bytes {
            limits::ASSEMBLY_LINES / share
        } else if self.expanded_lines > limits::EXPANDED_LINES / share || self.expanded_bytes > bytes {
            limits::EXPANDED_LINES / share
        } else {
            return Ok(());
        };
        let cure =
            if self.is_for_another_gpu { " for trying another GPU; name the GPU in a line `; gpu: NAME`" } else { "" };
        Err(Error::new(format!(
            "with its repeats written out and its macros expanded, the assembly is past the limit of {lines} lines or {} \
             MB{cure}",
            bytes >> 20
        )))
    }
}
