//! The macros and symbols of a listing, as they were written.
//!
//! Mostly they are used up in reading. But a line that is not expanded may depend on any of them, so a function with such
//! a line is printed with them all, each in its place.

use super::Function;
use super::expression::symbols_in;
use super::statement::{Kind, Statement};

impl<'a> Function<'a> {
    pub(super) fn keeps_definitions(self) -> bool {
        let names_distance = |statement: &Statement| {
            symbols_in(&statement.text).any(|name| self.scope(statement).is_left_to_assembler(name))
        };
        let may_name_distance = self.directives.symbols.has_any_without_value();
        self.statements.iter().any(|statement| {
            statement.may_hide_code()
                || statement.kind == Kind::MacroUse
                || may_name_distance && statement.is_code() && names_distance(statement)
        })
    }

    /// The lines that must be printed before it.
    pub fn earlier_definitions(self) -> impl Iterator<Item = &'a str> {
        self.definitions().0.iter().map(|statement| &*statement.text)
    }

    /// Those before its first instruction, and the rest.
    pub(super) fn definitions(self) -> (&'a [Statement], &'a [Statement]) {
        let all = if self.keeps_definitions() { self.all_definitions } else { &[] };
        let first = self.statements.iter().find(|statement| statement.is_code() || statement.may_hide_code());
        all.split_at(all.partition_point(|definition| first.is_none_or(|first| definition.moment < first.moment)))
    }
}
