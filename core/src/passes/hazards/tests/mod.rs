//! Programs are written as their result: a line that starts with `+` is one that the pass must insert. Each single row
//! is tested by its file of examples, in `rules::hazards`.

mod flow;
mod releases;
mod rules;

use crate::compilers::Model;
use crate::ir::Program;
use crate::target::Target;
use crate::testing::{self, aco, listing};
use crate::trace::Trace;
use crate::trace::hazards::{Event, Finding, What};

/// Lines are also separated by `;`. `BB1 after 0 1 loop-header` starts a block.
fn program(text: &str, with_insertions: bool) -> Program {
    let lines = text.split([';', '\n']).map(str::trim).filter(|line| with_insertions || !line.starts_with('+'));
    let expand = |line: &str| match line.split_once(" after") {
        Some((label, rest)) => {
            let (preds, kinds): (Vec<_>, Vec<_>) =
                rest.split_whitespace().partition(|word| word.parse::<u32>().is_ok());
            let preds: String = preds.iter().flat_map(|number| ["BB", number, ", "]).collect();
            format!("{label}\n/* logical preds: / linear preds: {preds}/ kind: {} */\n", kinds.join(", "))
        }
        None => format!("{}\n", line.trim_start_matches('+')),
    };
    aco(&lines.map(expand).collect::<String>())
}

#[track_caller]
fn check(target: &Target, text: &str) -> Trace<Event> {
    check_in(&Model::default(), target, text)
}

#[track_caller]
fn check_in(model: &Model, target: &Target, text: &str) -> Trace<Event> {
    let (output, trace) = testing::run(super::run, &program(text, false), target, model);
    assert_eq!(listing(&output), listing(&program(text, true)));
    assert_eq!(trace.gave_up(), None);
    trace
}

fn forced() -> Model {
    Model::changed(|model| model.hazards.force_waitdeps = true)
}

fn findings(trace: &Trace<Event>) -> Vec<&Finding> {
    let of_steps = trace.steps().iter().filter_map(|step| match &step.event.what {
        What::Mitigated { findings, .. } | What::Resolved { findings, .. } => Some(findings),
        _ => None,
    });
    of_steps.flatten().collect()
}
