mod compiler;
mod instructions;
mod listings;
mod macros;

use super::Listing;
use crate::ir::Program;
use crate::testing::target;
use crate::text::{Diagnostic, Line, aco};

fn listing(text: &str) -> Listing {
    Listing::new(
        text.lines().zip(1..).map(|(text, number)| Line { number, offset: 0, text: text.trim() }),
        None,
        &mut super::Allowance::default(),
    )
    .unwrap()
}

fn read(text: &str, gpu: &str, lanes: u32) -> (Program, Vec<Diagnostic>) {
    let (target, mut diagnostics) = (target(gpu, lanes), Vec::new());
    (listing(text).function(0).read(target.gpu, target.wave, &mut diagnostics), diagnostics)
}

fn flawless(text: &str, gpu: &str, lanes: u32) -> Program {
    let (program, diagnostics) = read(text, gpu, lanes);
    assert_eq!(diagnostics, [], "{text}");
    program
}

fn in_aco_terms(program: &Program) -> Vec<String> {
    let printed =
        |instr: &crate::ir::Instr| aco::print::compact(program, &crate::ir::Instr { written: None, ..instr.clone() });
    program.instrs().map(|(_, instr)| printed(instr)).collect()
}
