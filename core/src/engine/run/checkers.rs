//! Puts the result of a pass to the checker for its kind.

use super::subject::Subject;
use crate::check::code::{Doubt, Half};
use crate::check::{self, code};
use crate::compilers::aco::rounding;
use crate::explain::{self, finishing};
use crate::ir::Program;
use crate::view::Verdict;

pub fn schedule(_: &Subject, input: &Program, output: &Program) -> Verdict {
    explain::schedule::verdict(&check::schedule::check(input, output), input, output)
}

pub fn pairs(subject: &Subject, input: &Program, output: &Program) -> Verdict {
    explain::vopd::verdict(check::pairs::check(input, output, subject.target.generation()), input, output)
}

pub fn allocation(_: &Subject, input: &Program, output: &Program) -> Verdict {
    explain::allocate::verdict(check::allocation::check(input, output), output)
}

pub fn lanes(_: &Subject, input: &Program, output: &Program) -> Verdict {
    explain::wqm_switch::verdict(check::lanes::check(input, output), output)
}

pub fn rounding(_: &Subject, input: &Program, output: &Program) -> Verdict {
    let is_left = |instr| rounding::sets_mode(instr) || rounding::suffix(instr).is_some();
    if output.instrs().any(|(id, instr)| id.index() < input.id_count() && is_left(instr)) {
        return explain::float_mode::left_unchecked();
    }
    explain::float_mode::verdict(check::rounding::check(input, output), output)
}

pub fn waits(subject: &Subject, _: &Program, output: &Program) -> Verdict {
    finished(subject, output, Half::Waits)
}

pub fn hazards(subject: &Subject, _: &Program, output: &Program) -> Verdict {
    finished(subject, output, Half::Hazards)
}

/// Each pass answers only for what it is there to add.
fn finished(subject: &Subject, program: &Program, half: Half) -> Verdict {
    let checked = subject.under_check(program);
    let Ok(mut found) = code::gaps(program, &subject.target, &[half]) else { return finishing::too_tangled(half) };
    // Only the pairing of instructions avoids this, and no pass here changes that.
    found.gaps.retain(|gap| gap.need.doubt != Some(Doubt::WindowUnknown));
    found.gaps.retain(|gap| gap.need.cause.concerns_passes());
    let omissions = subject.omissions(program, &found);
    finishing::verdict(half, &checked, &found, &omissions, &subject.model)
}
