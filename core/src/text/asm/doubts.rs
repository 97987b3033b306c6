//! Settles which of the lines that are no instructions may still be executed.
//!
//! A `.long` is a machine word among instructions, and data anywhere else. Likewise a line that cannot be understood may
//! use a macro from another file. So such a line counts as code exactly where the wave can get to it.

use super::directive::Directives;
use super::expression::is_symbol;
use super::jumps::{Certainty, labels_jumped_to};
use super::statement::{Kind, Statement, first_word, is_local};
use crate::text::remarks;

/// Keeps the data and the unknown directives that lie in the wave's way, and drops the rest. Returns the
/// data among that.
pub(super) fn settle(statements: &mut Vec<Statement>, directives: &Directives) -> Vec<Statement> {
    let is_doubtful = |statement: &Statement| match statement.kind {
        Kind::Data(_) | Kind::StrayUse => true,
        Kind::Prose => statement.text.starts_with('.') || !remarks::is_chatter(&statement.text),
        _ => false,
    };
    if !statements.iter().any(is_doubtful) {
        return Vec::new();
    }
    let named = labels_jumped_to(statements, Certainty::Likely);
    let mut is_reached = false;
    let mut reached: Vec<bool> = Vec::with_capacity(statements.len());
    for statement in statements.iter() {
        let name = &*statement.text;
        is_reached = match statement.kind {
            Kind::Entry => true,
            Kind::Label if name.starts_with(".Lfunc_end") => false,
            Kind::Label => is_reached || named.contains(name) || directives.functions.contains(name),
            Kind::Instruction(_) if statement.is_padding() => is_reached,
            Kind::Instruction(_) | Kind::MacroUse => statement.falls_through(),
            _ => is_reached,
        };
        reached.push(is_reached);
    }
    // A fragment may also start with one, which then runs into its first instruction.
    // Or it may have nothing else.
    let mut leads_to_code = !statements.iter().any(|statement| statement.mnemonic().is_some());
    let has_instructions = !leads_to_code;
    for (statement, reached) in statements.iter().zip(&mut reached).rev() {
        let is_inside = match statement.kind {
            Kind::Label => is_local(&statement.text) || named.contains(&*statement.text),
            kind => matches!(kind, Kind::Alignment { .. } | Kind::BlockComment),
        };
        if has_instructions && !is_doubtful(statement) && !is_inside {
            leads_to_code = statement.is_code() && !statement.is_padding();
        }
        *reached |= leads_to_code && statement.text.starts_with('.');
    }
    let (mut reached, mut data) = (reached.into_iter(), Vec::new());
    statements.retain_mut(|statement| {
        let is_reached = reached.next() == Some(true);
        if !is_doubtful(statement) {
            return true;
        }
        let word = first_word(&statement.text).0;
        let may_be_macro = word.starts_with('.') && is_symbol(word) && !directives.is_for_clrx;
        // Amid a function's code, what stands in a section of data is data.
        if statement.kind == Kind::StrayUse || statement.kind == Kind::Prose && !is_reached && may_be_macro {
            statement.kind = Kind::StrayUse;
            return !is_reached && may_be_macro;
        }
        if is_reached && statement.kind == Kind::Prose {
            statement.kind = Kind::MacroUse;
        }
        let is_kept = is_reached || !statement.text.starts_with('.');
        data.extend((!is_kept && statement.is_code()).then(|| statement.clone()));
        is_kept
    });
    data
}
