//! Puts the result of a pass to the checker for its kind.

use super::standing::tally;
use super::subject::Subject;
use crate::check::code::Cause;
use crate::check::{self, code};
use crate::explain::check::Checked;
use crate::explain::{self, finishing};
use crate::ir::Program;
use crate::view::Verdict;

pub fn schedule(_: &Subject, input: &Program, output: &Program) -> Verdict {
    explain::schedule::verdict(&check::schedule::check(input, output), input, output)
}

pub fn allocation(_: &Subject, input: &Program, output: &Program) -> Verdict {
    explain::allocate::verdict(check::allocation::check(input, output), output)
}

pub fn waits(subject: &Subject, _: &Program, output: &Program) -> Verdict {
    finished(subject, output, true)
}

pub fn hazards(subject: &Subject, _: &Program, output: &Program) -> Verdict {
    finished(subject, output, false)
}

/// Each pass answers only for what it is there to add.
fn finished(subject: &Subject, program: &Program, half: bool) -> Verdict {
    let checked = Checked { program, target: &subject.target };
    let Ok(mut found) = code::check(program, &subject.target) else { return finishing::too_tangled(half) };
    found.gaps.retain(|gap| matches!(gap.need.cause, Cause::Wait(_)) == half);
    let omissions = subject.omissions(program, &found);
    finishing::verdict(half, &checked, &found, tally(&found, &omissions), &omissions)
}
