//! The statements of a listing, split into functions.
//!
//! A label starts a function if a directive says so, or if no code runs or jumps into it.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::directive::Directives;
use super::jumps::{Certainty, labels_jumped_to};
use super::macros::Outcome;
use super::sorter::Sorter;
use super::statement::{self, Encoding, Kind, Statement};
use super::{Allowance, Function, doubts};
use crate::error::Error;
use crate::target::Gpu;
use crate::text::Line;

#[derive(Debug)]
pub struct Listing {
    statements: Vec<Statement>,
    definitions: Vec<Statement>,
    directives: Directives,
    outcome: Outcome,
    functions: Vec<Range<usize>>,
}

impl Listing {
    /// All the listings of one text share an `allowance`. `gpu` is the user's choice, for macros that ask which it is.
    pub fn new<'a>(
        lines: impl Iterator<Item = Line<'a>> + Clone,
        gpu: Option<&'static Gpu>,
        allowance: &mut Allowance,
    ) -> Result<Self, Error> {
        let Sorter { mut statements, definitions, directives, expander, allowance: left, .. } =
            Sorter::sort(lines, gpu, *allowance)?;
        *allowance = left;
        doubts::settle(&mut statements, &directives);
        let mut listing =
            Self { statements, definitions, directives, outcome: expander.outcome, functions: Vec::new() };
        listing.split();
        Ok(listing)
    }

    /// For a listing that is known to be of one shader, whatever its labels suggest.
    pub fn unsplit(mut self) -> Self {
        self.functions.truncate(1);
        self.functions.iter_mut().for_each(|whole| *whole = 0..self.statements.len());
        self
    }

    /// Only those that hold code are counted.
    pub fn function_count(&self) -> usize {
        self.functions.len()
    }

    pub fn function(&self, index: usize) -> Function<'_> {
        let statements = &self.statements[self.functions[index].clone()];
        let Self { directives, outcome, definitions, .. } = self;
        Function { directives, outcome, all_definitions: definitions, statements, is_padded: false }
    }

    fn split(&mut self) {
        let named = labels_jumped_to(&self.statements, Certainty::Maybe);
        let (mut start, mut has_code, mut ended) = (0, false, true);
        let mut runs_on = false;
        let mut labels = FxHashSet::default();
        for (index, statement) in self.statements.iter().enumerate() {
            let name = &*statement.text;
            let starts = match statement.kind {
                // A disassembler marks every label that has a symbol, also one inside a function.
                Kind::Entry => !has_code || labels.contains(name) || !(runs_on || named.contains(name)),
                Kind::Label if self.directives.functions.contains(name) => true,
                // Only another listing can use a label again.
                Kind::Label if labels.contains(name) => !name.starts_with(|c: char| c.is_ascii_digit()),
                Kind::Label => ended && has_code && !statement::is_local(name) && !named.contains(name),
                _ => false,
            };
            if starts {
                // What stands between functions is reported with the next.
                if has_code {
                    self.functions.push(std::mem::replace(&mut start, index)..index);
                }
                (has_code, labels) = (false, FxHashSet::default());
            }
            labels.extend(matches!(statement.kind, Kind::Label | Kind::Entry).then_some(name));
            if statement.is_code() && !(has_code && statement.is_padding()) {
                (has_code, ended) = (true, statement.ends_function());
                let is_placed = matches!(statement.kind, Kind::Instruction(Encoding { address: Some(_), .. }));
                runs_on = is_placed && statement.falls_through();
            }
        }
        let rest = start..self.statements.len();
        let may_hide_code = self.statements[rest.clone()].iter().any(Statement::may_hide_code);
        match self.functions.last_mut() {
            _ if has_code => self.functions.push(rest),
            Some(last) if may_hide_code => last.end = rest.end,
            None if may_hide_code => self.functions.push(rest),
            _ => {}
        }
    }
}
