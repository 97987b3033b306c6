//! Lines that are kept to be read later, and the reading of them.

use std::rc::Rc;
use std::sync::Arc;

use compact_str::CompactString;

use super::arguments::{self, Parameter};
use super::bindings::Bindings;
use crate::ir::{Expansion, ExpansionKind};
use crate::limits;
use crate::text::Line;
use crate::text::asm::expression::{Symbols, is_symbol, split_name};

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

impl Rounds {
    /// What the directive that opens a loop asks for, with its parameter. `None` if the text does not show that.
    pub fn read(
        directive: &str,
        operand: &str,
        symbols: &Symbols,
        is_alternate: bool,
    ) -> Result<Option<(Option<Parameter>, Self)>, String> {
        Ok(Some(if directive.starts_with(".rep") {
            let Some(count) = symbols.sure_value(operand) else { return Ok(None) };
            match usize::try_from(count) {
                Ok(..=limits::REPEATS) => (None, Self::Count(count as u32)),
                Err(_) if count < 0 => return Err(format!("a loop cannot have {count} rounds")),
                _ => return Err(format!("this is past the limit of {} repeats", limits::REPEATS)),
            }
        } else {
            let (name, rest) = split_name(operand);
            let list = rest.trim_start().strip_prefix(',').filter(|_| is_symbol(name));
            let list = list.ok_or("expected a name, a comma and the values")?.trim_start();
            let mut values = match directive {
                ".irp" => arguments::list(list, is_alternate.then(|| symbols.now()))?,
                _ => list.trim_matches('"').chars().map(String::from).collect(),
            };
            values.reverse();
            (Some(Parameter::plain(name)), Self::Values(values))
        }))
    }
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
