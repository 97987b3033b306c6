//! Diagnostics on the macro language: how the assembler came to a line, and why a directive was not carried out.

use std::fmt::Write;

use rustc_hash::FxHashSet;

use super::expression::{Scope, split_name, symbols_in};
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

pub(super) fn why_unexpanded(directive: &str, scope: Scope) -> String {
    let (name, operand) = split_name(directive);
    let cause = match &*name.to_ascii_lowercase() {
        "" => {
            return "the C preprocessor is not run, so the code is read as it stands; paste its output instead".into();
        }
        ".include" => {
            return format!(
                "the file {operand} is not at hand; name its directory with `-I`, or in the page open it too"
            );
        }
        ".else" | ".endif" | ".endr" | ".endm" | ".endmacro" | ".exitm" | ".end" => {
            return "the text does not show whether, or how often, the code before this line is assembled".into();
        }
        ".ifdef" | ".ifndef" | ".ifnotdef" => "text that was not read may define this",
        name if name == ".macro" || name.starts_with(".irp") => "this has no end in the text",
        _ => match symbols_in(operand).find(|symbol| scope.value(symbol).is_none()) {
            Some(symbol) => &format!("`{symbol}` has no value here, which `.set` or `--defsym` would give it"),
            None => "this has no end, or rests on lines that may not be assembled",
        },
    };
    format!("{cause}; the code after this line is read once, as it stands")
}
