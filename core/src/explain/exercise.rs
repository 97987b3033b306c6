//! Tells a learner why a repair does not count yet.

use super::{code, prose};
use crate::check::meaning::Change;
use crate::compilers::aco::mobility::Tie;
use crate::ir::{InstrId, Program};
use crate::text::print;
use crate::view::Prose;

/// "`v_mul_f32` on line 4".
pub fn located(program: &Program, id: InstrId) -> Prose {
    let line = program[id].line.map(|line| format!(" on line {line}")).unwrap_or_default();
    prose![code(print::mnemonic(program, &program[id])), line]
}

pub fn change(change: Change, original: &Program, edited: &Program) -> Prose {
    let (was, is) = (|id| code(print::compact(original, &original[id])), |id| located(edited, id));
    match change {
        Change::Gone(id) => prose![was(id), " is gone, so the program no longer does its job. Put it back."],
        Change::Rewritten { original, edited } => {
            prose![is(edited), " used to be ", was(original), ". It now computes something else, or puts it elsewhere."]
        }
        Change::Added(id) => {
            prose![is(id), " is new, and does work of its own. Add only waits, or instructions that do nothing."]
        }
        Change::OtherPaths(id) => {
            prose![is(id), " has passed a label, a branch or the end. It no longer runs just when it used to."]
        }
        Change::OtherTarget(id) => prose![is(id), " now lands somewhere else, so other instructions run after it."],
        Change::Swapped { earlier, later, tie } => {
            let harm = match tie {
                Some((Tie::ReadsResult, reg)) => {
                    prose![", which makes its input ", code(reg), ". It would read an old value."]
                }
                Some((Tie::OverwritesOperand, reg)) => {
                    prose![", and overwrites ", code(reg), " before that has read it."]
                }
                Some((Tie::OverwritesResult, reg)) => {
                    prose![". Both write ", code(reg), ", so it ends up with the wrong value."]
                }
                None => prose![". Both touch memory or the state of the wave, so their order matters."],
            };
            prose![is(later), " now comes before ", is(earlier), harm]
        }
    }
}

pub fn other_gpu(original: &str) -> Prose {
    prose![
        format!("The code is no longer for {original}. Put back the "),
        code("; gpu:"),
        " line: it must be safe there."
    ]
}

pub fn not_understood(line: Option<u32>) -> Prose {
    line.map_or("Not all of this can be checked yet.".into(), |line| {
        format!("Line {line} is not understood yet.").into()
    })
}

pub fn not_safe() -> Prose {
    "Not safe yet. The check runs as you type.".into()
}

pub fn waits_too_much(line: u32) -> Prose {
    format!("That is safe, but line {line} waits for more than it has to. Can you make do with less?").into()
}

pub fn added(edited: &Program, id: InstrId) -> Prose {
    prose!["That is safe, but you have added ", located(edited, id), ". Take it out, and move a line instead."]
}
