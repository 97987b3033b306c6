//! Makes a diagnostic on a line of a macro tell how the assembler came to that line.

use std::fmt::Write;

use rustc_hash::FxHashSet;

use super::statement::Statement;
use crate::ir::Program;
use crate::text::{Diagnostic, Unjudged};

#[derive(Default)]
pub(super) struct Trail {
    /// What has been said, by line. A fault in a body is told only for the first use that has it.
    said: FxHashSet<(u32, String)>,
}

impl Trail {
    /// Those of `diagnostics` from `first` on were made in reading `statement`.
    pub fn extend(&mut self, statement: &Statement, diagnostics: &mut Vec<Diagnostic>, first: usize) {
        if statement.expansion.is_none() || diagnostics.len() == first {
            return;
        }
        for mut diagnostic in diagnostics.split_off(first) {
            if diagnostic.line == statement.number {
                if !self.said.insert((diagnostic.line, diagnostic.message.clone())) {
                    continue;
                }
                // An unknown opcode is unknown wherever it is used, and has one warning for all its uses.
                if diagnostic.unjudged != Some(Unjudged::UnknownOpcode) {
                    diagnostic = with_trail(diagnostic, statement);
                }
            }
            diagnostics.push(diagnostic);
        }
    }
}

/// `diagnostic` is about `statement`.
pub(super) fn with_trail(mut diagnostic: Diagnostic, statement: &Statement) -> Diagnostic {
    if let Some(expansion) = &statement.expansion {
        _ = write!(diagnostic.message, " (read as `{}` {})", statement.text, expansion.trail());
    }
    diagnostic
}

/// Where arguments were put into a line, its columns are not those of the text, so all its code is marked.
pub(super) fn fit_to_templates(diagnostics: &mut [Diagnostic], program: &Program) {
    for diagnostic in diagnostics {
        if let Some(code) = program.body_lines.get(&diagnostic.line).and_then(|line| line.template.as_ref()) {
            (diagnostic.column, diagnostic.length) = (code.start + 1, code.len() as u32);
        }
    }
}
