//! Helpers for unit tests.

use crate::ir::Program;
use crate::switches::Switches;
use crate::target::{Gpu, Target, WaveSize};
use crate::text::{self, Line};
use crate::trace::{Replay, Trace};

/// Reads ACO text that must be flawless.
pub fn aco(text: &str) -> Program {
    let lines = text.lines().zip(1..).map(|(text, number)| Line { number, offset: 0, text: text.trim() });
    let mut diagnostics = Vec::new();
    let program = text::aco::read(lines, &mut diagnostics);
    assert_eq!(diagnostics, []);
    program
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
    pass: fn(&mut Program, &Target, &Switches, &mut Trace<Event>),
    input: &Program,
    target: &Target,
    switches: &Switches,
) -> (Program, Trace<Event>) {
    let (mut output, mut trace) = (input.clone(), Trace::new(true));
    pass(&mut output, target, switches, &mut trace);
    let mut unrecorded = input.clone();
    pass(&mut unrecorded, target, switches, &mut Trace::new(false));
    assert_eq!(listing(&unrecorded), listing(&output), "recording changed the result");
    let mut replayed = Replay::new(input, trace.changes()).seek(trace.changes(), trace.steps().len()).clone();
    replayed.dialect = output.dialect;
    assert_eq!(listing(&replayed), listing(&output), "the trace does not replay to the result");
    (output, trace)
}
