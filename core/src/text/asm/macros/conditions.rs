//! `.if` and its kin.

use super::body::Kept;
use crate::text::asm::expression::Symbols;
use crate::text::words::Cut;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arm {
    Taken,
    /// No arm has been taken yet.
    Passed,
    /// An earlier arm was taken, or the whole lies in one that is skipped.
    Over,
    /// The text does not show which arm counts, so all that are left are read.
    Undecided,
}

impl Arm {
    pub fn of(holds: Option<bool>) -> Self {
        holds.map_or(Self::Undecided, |holds| if holds { Self::Taken } else { Self::Passed })
    }
}

pub(super) struct Condition {
    pub arm: Arm,
    pub had_else: bool,
    /// Whether it lies in an undecided arm.
    pub is_in_doubt: bool,
    pub opener: Kept,
}

/// Whether the condition of a directive holds, if that can be told. `form` is what follows `.if` in its name.
///
/// After text that was not read, a symbol may be defined though nothing here defines it.
pub(super) fn holds(form: &str, operand: &str, symbols: &Symbols, has_read_all: bool) -> Option<bool> {
    let value = || symbols.now().evaluate(operand).ok().filter(|_| !symbols.doubts(operand));
    let is_defined = || {
        let is_defined = symbols.is_defined(operand);
        (!symbols.doubts(operand) && (is_defined || has_read_all)).then_some(is_defined)
    };
    let is_same = || operand.cut(",").map(|(one, other)| one.trim() == other.trim());
    let strings_match = || {
        let (one, rest) = operand.strip_prefix('"')?.cut("\"")?;
        Some(rest.trim_start().strip_prefix(',')?.trim_start().strip_prefix('"')?.strip_suffix('"')? == one)
    };
    Some(match form {
        "" | "ne" => value()? != 0,
        "eq" => value()? == 0,
        "gt" => value()? > 0,
        "ge" => value()? >= 0,
        "lt" => value()? < 0,
        "le" => value()? <= 0,
        "def" => is_defined()?,
        "ndef" | "notdef" => !is_defined()?,
        "b" => operand.is_empty(),
        "nb" => !operand.is_empty(),
        "c" => is_same()?,
        "nc" => !is_same()?,
        "eqs" => strings_match()?,
        _ => !strings_match()?,
    })
}

/// What follows `.if` in the name of a directive that opens a condition.
pub(super) fn form(directive: &str) -> Option<&str> {
    const FORMS: [&str; 16] =
        ["", "ne", "eq", "gt", "ge", "lt", "le", "def", "ndef", "notdef", "b", "nb", "c", "nc", "eqs", "nes"];
    directive.strip_prefix(".if").filter(|form| FORMS.contains(form))
}
