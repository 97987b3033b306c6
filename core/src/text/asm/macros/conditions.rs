//! `.if` and its kin.

use super::body::Kept;
use super::step::{Next, Step};
use crate::text::Line;
use crate::text::asm::expression::Symbols;
use crate::text::words::Cut;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Arm {
    Taken,
    /// No arm has been taken yet.
    Passed,
    /// An earlier arm was taken, or the whole lies in one that is skipped.
    Over,
    /// The text does not show which arm counts, so all that are left are read.
    Undecided,
}

impl Arm {
    fn of(holds: Option<bool>) -> Self {
        holds.map_or(Self::Undecided, |holds| if holds { Self::Taken } else { Self::Passed })
    }
}

struct Condition {
    arm: Arm,
    had_else: bool,
    /// Whether it lies in an undecided arm.
    is_in_doubt: bool,
    opener: Kept,
}

/// Those that are open, from the outermost inwards.
#[derive(Default)]
pub(super) struct Conditions {
    open: Vec<Condition>,
}

impl Conditions {
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    pub fn truncate(&mut self, depth: usize) {
        self.open.truncate(depth);
    }

    pub fn is_skipping(&self) -> bool {
        self.open.last().is_some_and(|open| matches!(open.arm, Arm::Passed | Arm::Over))
    }

    pub fn is_in_undecided_arm(&self) -> bool {
        self.open.last().is_some_and(|open| open.is_in_doubt || open.arm == Arm::Undecided)
    }

    /// Gives up the innermost, at the end of the text.
    pub fn unended(&mut self) -> Option<Next> {
        let Condition { arm, opener, .. } = self.open.pop()?;
        let step = if arm == Arm::Undecided { Step::Done } else { Step::Refused("this has no `.endif`".into()) };
        Some(Next::Remark(opener, step))
    }

    /// `None` if the line neither opens, continues nor ends a condition.
    pub fn take(
        &mut self,
        directive: &str,
        operand: &str,
        line: Line,
        symbols: &Symbols,
        has_read_all: bool,
    ) -> Option<Step> {
        let decide = |form| Arm::of(holds(form, operand, symbols, has_read_all));
        let stays_if = |is_undecided: bool, text: &str| match is_undecided {
            true => Step::Undecided(text.into()),
            false => Step::Done,
        };
        if let Some(form) = form(directive) {
            let (arm, is_in_doubt) =
                (if self.is_skipping() { Arm::Over } else { decide(form) }, self.is_in_undecided_arm());
            self.open.push(Condition { arm, had_else: false, is_in_doubt, opener: Kept::new(line) });
            return Some(stays_if(arm == Arm::Undecided, line.text));
        }
        if !matches!(directive, ".elseif" | ".else" | ".endif") {
            return None;
        }
        // A fragment may start inside a condition.
        let Some(open) = self.open.last_mut() else { return Some(stays_if(true, line.text)) };
        let was = open.arm;
        if directive == ".endif" {
            self.open.pop();
            return Some(stays_if(was == Arm::Undecided, line.text));
        }
        if std::mem::replace(&mut open.had_else, directive == ".else") {
            open.arm = if was == Arm::Undecided { was } else { Arm::Over };
            return Some(Step::Refused("this follows the `.else` of its condition".into()));
        }
        open.arm = match was {
            Arm::Passed if open.had_else => Arm::Taken,
            Arm::Passed => decide(""),
            Arm::Taken | Arm::Over => Arm::Over,
            Arm::Undecided => was,
        };
        // The arms before it are gone, so an `.elseif` that is the first to stay opens the condition.
        let text = if was == Arm::Passed { &format!(".if {operand}") } else { line.text };
        Some(stays_if(open.arm == Arm::Undecided, text))
    }
}

/// Whether the condition of a directive holds, if that can be told. `form` is what follows `.if` in its name.
///
/// After text that was not read, a symbol may be defined though nothing here defines it.
fn holds(form: &str, operand: &str, symbols: &Symbols, has_read_all: bool) -> Option<bool> {
    let value = || symbols.sure_value(operand);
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
fn form(directive: &str) -> Option<&str> {
    const FORMS: [&str; 16] =
        ["", "ne", "eq", "gt", "ge", "lt", "le", "def", "ndef", "notdef", "b", "nb", "c", "nc", "eqs", "nes"];
    directive.strip_prefix(".if").filter(|form| FORMS.contains(form))
}
