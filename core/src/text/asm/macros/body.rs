//! Lines that are kept to be read later, and the reading of them.

use std::rc::Rc;
use std::sync::Arc;

use compact_str::CompactString;

use super::bindings::Bindings;
use crate::ir::{Expansion, ExpansionKind};
use crate::text::Line;

#[derive(Clone, Debug)]
pub(in crate::text::asm) struct Kept {
    pub number: u32,
    pub offset: u32,
    pub text: String,
}

impl Kept {
    pub fn new(line: Line) -> Self {
        Self { number: line.number, offset: line.offset, text: line.text.into() }
    }

    pub fn line(&self) -> Line<'_> {
        Line { number: self.number, offset: self.offset, text: &self.text }
    }
}

/// A body that is being read.
pub(super) struct Frame {
    pub lines: Rc<[Kept]>,
    pub next: usize,
    /// An included file has none.
    pub bindings: Option<Bindings>,
    pub rounds: Rounds,
    pub expansion: Option<Arc<Expansion>>,
    /// How many conditions were open at its start.
    pub conditions: usize,
}

/// The rounds of a loop that have not begun.
pub(super) enum Rounds {
    Count(u32),
    /// From the last to the first.
    Values(Vec<String>),
}

impl Frame {
    /// Returns whether there is one.
    pub fn start_round(&mut self) -> bool {
        let (Some(bindings), Some(last)) = (&mut self.bindings, &self.expansion) else { return false };
        let ExpansionKind::Round(done) = last.kind else { return false };
        match &mut self.rounds {
            Rounds::Count(left @ 1..) => *left -= 1,
            Rounds::Values(values) if !values.is_empty() => bindings.values = values.split_off(values.len() - 1),
            _ => return false,
        }
        let (name, file, outer) = (CompactString::clone(&last.name), last.file.clone(), last.outer.clone());
        let round = Expansion { kind: ExpansionKind::Round(done + 1), name, line: last.line, file, outer };
        (bindings.count, self.next, self.expansion) = (done, 0, Some(Arc::new(round)));
        true
    }
}
