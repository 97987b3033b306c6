//! Helpers for unit tests.

use crate::compilers::Model;
use crate::explain::{Explain, Scene};
use crate::ir::Program;
use crate::target::{Gpu, Target, WaveSize};
use crate::text::{self, Line};
use crate::trace::{Replay, Trace};
use crate::view::{Evidence, Headline};

/// Reads ACO text that must be flawless.
pub fn aco(text: &str) -> Program {
    let lines = text.lines().zip(1..).map(|(text, number)| Line { number, offset: 0, text: text.trim() });
    let mut diagnostics = Vec::new();
    let program = text::aco::read(lines, &mut diagnostics);
    assert_eq!(diagnostics, []);
    program
}

/// Reads MIR that must have no unreadable line.
pub fn mir(text: &str) -> Program {
    let program = first_program(text);
    assert!(program.machine.is_some() && program.instrs().all(|(_, instr)| !instr.is_opaque()));
    program
}

/// The earliest dump of the first shader, in any dialect.
pub fn first_program(text: &str) -> Program {
    let paste = text::Paste::clean(text.into()).unwrap();
    text::Shader::read(&paste, &text::log::split(&paste, None, &mut Default::default()).unwrap()[0])
        .unwrap()
        .programs
        .remove(0)
}

pub fn target(gpu: &str, lanes: u32) -> Target {
    Target::new(Gpu::named(gpu).unwrap(), if lanes == 32 { WaveSize::Wave32 } else { WaveSize::Wave64 })
}

/// Every instruction's text, in listing order.
pub fn listing(program: &Program) -> Vec<String> {
    program.instrs().map(|(_, instr)| text::print::instruction(program, instr)).collect()
}

/// Runs a pass, and checks that it gives the same result unrecorded, and that its trace replays to that result.
pub fn run<Event>(
    pass: fn(&mut Program, &Target, &Model, &mut Trace<Event>),
    input: &Program,
    target: &Target,
    model: &Model,
) -> (Program, Trace<Event>) {
    let (mut output, mut trace) = (input.clone(), Trace::new(true));
    pass(&mut output, target, model, &mut trace);
    let mut unrecorded = input.clone();
    pass(&mut unrecorded, target, model, &mut Trace::new(false));
    assert_eq!(listing(&unrecorded), listing(&output), "recording changed the result");
    let mut replayed = Replay::new(input, trace.changes()).seek(trace.changes(), trace.steps().len()).clone();
    replayed.dialect = output.dialect;
    assert_eq!(listing(&replayed), listing(&output), "the trace does not replay to the result");
    (output, trace)
}

/// Runs a pass on ACO text in which `+` starts the lines that it must add, and `-` those that it must remove.
/// Returns the input and the trace.
#[track_caller]
pub fn assert_edits<Event>(
    pass: fn(&mut Program, &Target, &Model, &mut Trace<Event>),
    target: &Target,
    diff: &str,
) -> (Program, Trace<Event>) {
    assert_edits_in(&Model::default(), pass, target, diff)
}

#[track_caller]
pub fn assert_edits_in<Event>(
    model: &Model,
    pass: fn(&mut Program, &Target, &Model, &mut Trace<Event>),
    target: &Target,
    diff: &str,
) -> (Program, Trace<Event>) {
    let without = |sign: char| {
        let lines = diff.lines().map(str::trim).filter(|line| !line.starts_with(sign));
        aco(&lines.map(|line| line.trim_start_matches(['+', '-'])).collect::<Vec<_>>().join("\n"))
    };
    let input = without('+');
    let (output, trace) = run(pass, &input, target, model);
    assert_eq!(listing(&output), listing(&without('-')));
    (input, trace)
}

/// Each step's words, as the page would get them with the default switches.
pub fn explanations<Event: Explain>(
    input: &Program,
    target: &Target,
    trace: &Trace<Event>,
) -> Vec<(Headline, Evidence)> {
    explanations_in(&Model::default(), input, target, trace)
}

pub fn explanations_in<Event: Explain>(
    model: &Model,
    input: &Program,
    target: &Target,
    trace: &Trace<Event>,
) -> Vec<(Headline, Evidence)> {
    let mut replay = Replay::new(input, trace.changes());
    let explain = |(index, step): (usize, &crate::trace::Step<Event>)| {
        let scene = Scene { program: replay.seek(trace.changes(), index + 1), block: step.block, target, model };
        (step.event.headline(&scene), step.event.evidence(&scene, &trace.steps()[..index]))
    };
    trace.steps().iter().enumerate().map(explain).collect()
}
