//! One function of a listing.

use super::directive::Directives;
use super::expression::Scope;
use super::macros::Outcome;
use super::metadata::Kernel;
use super::statement::{self, Kind, Statement};
use super::tables::Tables;
use crate::target::{Gpu, Processor};

/// A kernel, a function or a fragment.
#[derive(Clone, Copy)]
pub struct Function<'a> {
    /// These four are of the whole listing.
    pub(super) directives: &'a Directives,
    pub(super) outcome: &'a Outcome,
    pub(super) all_definitions: &'a [Statement],
    pub(super) tables: &'a Tables,
    /// `statements` may go on with other functions, to which it branches.
    pub(super) own: &'a [Statement],
    pub(super) statements: &'a [Statement],
    /// Whether the `s_nop`s that align its code are read as instructions.
    pub(super) is_padded: bool,
}

impl<'a> Function<'a> {
    /// Its label, unless it is a fragment.
    pub fn name(self) -> Option<&'a str> {
        let heading = self.statements.iter().take_while(|statement| !statement.is_code());
        let labels = heading.filter(|label| matches!(label.kind, Kind::Entry | Kind::Label));
        labels.map(|label| &*label.text).filter(|name| !statement::is_local(name)).last()
    }

    pub fn last_line(self) -> u32 {
        Self { statements: self.own, ..self }.code().iter().map(Statement::outermost_line).max().unwrap_or(1)
    }

    pub fn first_line(self) -> u32 {
        let name = self.name();
        let first = self.statements.iter().find(|statement| statement.is_code() || Some(&*statement.text) == name);
        first.or(self.statements.first()).map_or(1, Statement::outermost_line)
    }

    /// If its macros ask which GPU they are assembled for, the one that they were told.
    pub fn expanded_for(self) -> Option<Processor> {
        self.outcome.gpu
    }

    /// The same, if nothing named that GPU.
    pub fn guessed_gpu(self) -> Option<&'static Gpu> {
        self.outcome.gpu.filter(|_| self.outcome.gpu_is_guess).map(|processor| processor.gpu)
    }

    /// The files that its listing includes and the text does not hold.
    pub fn absent_files(self) -> &'a [String] {
        &self.outcome.absent_files
    }

    /// The same function with the `s_nop`s that align its code, if it has a directive that may add any.
    pub fn padded(self) -> Option<Self> {
        let mut code = self.code().iter().skip_while(|statement| !statement.is_code());
        code.any(|statement| matches!(statement.kind, Kind::Alignment { .. }))
            .then_some(Self { is_padded: true, ..self })
    }

    /// The symbols as `statement` sees them.
    pub(super) fn scope(self, statement: &Statement) -> Scope<'a> {
        self.directives.symbols.at(statement.moment)
    }

    /// What the directives say about it, if they declare it a kernel.
    pub fn kernel(self) -> Option<Kernel> {
        self.directives.kernels.get(self.name()?).copied()
    }

    /// Without what pads the space after its end.
    pub(super) fn code(self) -> &'a [Statement] {
        let is_filler = |statement: &Statement| {
            statement.is_padding() || matches!(statement.kind, Kind::Gap | Kind::Alignment { .. })
        };
        let last = self.statements.iter().rposition(|statement| !is_filler(statement));
        match last.filter(|&last| self.statements[last].ends_function()) {
            Some(last) => &self.statements[..=last],
            None => {
                let padding = self.statements.iter().rev().take_while(|last| last.mnemonic() == Some("s_code_end"));
                &self.statements[..self.statements.len() - padding.count()]
            }
        }
    }
}
