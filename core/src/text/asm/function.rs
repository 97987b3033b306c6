//! One function of a listing.

use super::directive::{Directives, Kernel};
use super::statement::{self, Kind, Statement};

/// A kernel, a function or a fragment.
#[derive(Clone, Copy)]
pub struct Function<'a> {
    /// These two are of the whole listing.
    pub(super) directives: &'a Directives,
    pub(super) all_definitions: &'a [Statement],
    pub(super) statements: &'a [Statement],
}

impl<'a> Function<'a> {
    /// Its label, unless it is a fragment.
    pub fn name(self) -> Option<&'a str> {
        let heading = self.statements.iter().take_while(|statement| !statement.is_code());
        let labels = heading.filter(|label| matches!(label.kind, Kind::Entry | Kind::Label));
        labels.map(|label| &*label.text).filter(|name| !statement::is_local(name)).last()
    }

    pub fn last_line(self) -> u32 {
        self.code().last().map_or(1, |statement| statement.number)
    }

    pub fn first_line(self) -> u32 {
        let name = self.name();
        let first = self.statements.iter().find(|statement| statement.is_code() || Some(&*statement.text) == name);
        first.map_or(1, |statement| statement.number)
    }

    /// What the directives say about it, if they declare it a kernel.
    pub fn kernel(self) -> Option<Kernel> {
        self.directives.kernels.get(self.name()?).copied()
    }

    /// Without what pads the space after its end.
    pub(super) fn code(self) -> &'a [Statement] {
        let is_filler = |statement: &Statement| statement.is_padding() || statement.kind == Kind::Gap;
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
