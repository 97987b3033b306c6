//! The statements of a listing, split into functions.
//!
//! A label starts a function if no code runs into it, and either a directive declares it or no code jumps to it.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::directive::Directives;
use super::expression::Moment;
use super::jumps::{Certainty, labels_jumped_to};
use super::macros::Outcome;
use super::sorter::Sorter;
use super::statement::{self, Encoding, Kind, Statement};
use super::tables::Tables;
use super::{Allowance, Function, aliases, borrowed, doubts};
use crate::error::Error;
use crate::sorting::Arrange;
use crate::target::Processor;
use crate::text::Line;

#[derive(Debug)]
pub struct Listing {
    statements: Vec<Statement>,
    definitions: Vec<Statement>,
    directives: Directives,
    outcome: Outcome,
    tables: Tables,
    functions: Vec<Range<usize>>,
    /// By function, as `borrowed::extend` gives them.
    extended: Vec<Option<Vec<Statement>>>,
}

impl Listing {
    /// All the listings of one text share an `allowance`. `gpu` is the user's choice, for macros that ask which it is.
    pub fn new<'a>(
        lines: impl Iterator<Item = Line<'a>> + Clone,
        gpu: Option<Processor>,
        allowance: &mut Allowance,
    ) -> Result<Self, Error> {
        let mut sorter = Sorter::sort(lines, gpu, *allowance)?;
        aliases::resolve(&mut sorter);
        sorter.sections.lay_out(&mut sorter.statements, &sorter.directives);
        let Sorter { mut statements, definitions, mut stored, sizes, directives, expander, allowance: left, .. } =
            sorter;
        *allowance = left;
        stored.append(&mut doubts::settle(&mut statements, &directives));
        stored.arrange_by_key(|statement| statement.moment);
        let tables = Tables::gather(&statements, stored);
        let mut listing = Self {
            statements,
            definitions,
            directives,
            outcome: expander.outcome,
            tables,
            functions: Vec::new(),
            extended: Vec::new(),
        };
        listing.split(&sizes);
        listing.extended = borrowed::extend(&listing.statements, &listing.functions, allowance)?;
        Ok(listing)
    }

    /// For a listing that is known to be of one shader, whatever its labels suggest.
    pub fn unsplit(mut self) -> Self {
        self.functions.truncate(1);
        self.extended.clear();
        self.functions.iter_mut().for_each(|whole| *whole = 0..self.statements.len());
        self
    }

    /// Only those that hold code are counted.
    pub fn function_count(&self) -> usize {
        self.functions.len()
    }

    pub fn function(&self, index: usize) -> Function<'_> {
        let own = &self.statements[self.functions[index].clone()];
        let statements = self.extended.get(index).and_then(Option::as_deref).unwrap_or(own);
        let Self { directives, outcome, definitions, tables, .. } = self;
        Function { own, tables, directives, outcome, all_definitions: definitions, statements, is_padded: false }
    }

    fn split(&mut self, sizes: &[Moment]) {
        let named = labels_jumped_to(&self.statements, Certainty::Maybe);
        let (mut start, mut has_code, mut ended) = (0, false, true);
        let mut runs_on = false;
        // When the last instruction was read, if the wave goes on from it and nothing has marked a function's end since.
        let mut open_since = None;
        let mut labels = FxHashSet::default();
        for (index, statement) in self.statements.iter().enumerate() {
            let name = &*statement.text;
            let starts = match statement.kind {
                // A disassembler marks every label that has a symbol, also one inside a function.
                Kind::Entry => !has_code || labels.contains(name) || !(runs_on || named.contains(name)),
                Kind::Label if self.directives.functions.contains(name) => {
                    let sizes_before = |moment| sizes.partition_point(|&size| size < moment);
                    labels.contains(name) || open_since.map(sizes_before) != Some(sizes_before(statement.moment))
                }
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
            if starts
                || matches!(statement.kind, Kind::Gap | Kind::SectionEnd)
                || statement.kind == Kind::Label && name.starts_with(".Lfunc_end")
            {
                open_since = None;
            }
            labels.extend(matches!(statement.kind, Kind::Label | Kind::Entry).then_some(name));
            if statement.is_code() && !(has_code && statement.is_padding()) {
                (has_code, ended) = (true, statement.ends_function());
                let is_placed = matches!(statement.kind, Kind::Instruction(Encoding { address: Some(_), .. }));
                runs_on = is_placed && statement.falls_through();
                let goes_on = statement.falls_through() && statement.mnemonic() != Some("s_trap");
                open_since = goes_on.then_some(statement.moment);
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
