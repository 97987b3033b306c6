//! The `waits` pass: ACO's insertion of `s_waitcnt` and its relatives.

mod entry;
mod history;
mod insert;
mod needs;
mod record;
mod recover;
mod request;
mod settled;
mod shader;
mod spelling;
mod state;
mod sweep;
#[cfg(test)]
mod tests;

pub use recover::recover;

use crate::compilers::Model;
use crate::effort::Effort;
use crate::ir::Program;
use crate::target::Target;
use crate::trace::waits::Event;
use crate::trace::{GaveUp, Trace};

/// Effort is counted in pending registers, each carried over one edge or past one instruction.
const EFFORT_PER_INSTRUCTION: usize = 1000;

pub fn run(program: &mut Program, target: &Target, _model: &Model, trace: &mut Trace<Event>) {
    run_within(&effort_for(program), program, target, trace);
}

fn effort_for(program: &Program) -> Effort {
    Effort::for_program(program.instr_count(), EFFORT_PER_INSTRUCTION)
}

fn run_within(effort: &Effort, program: &mut Program, target: &Target, trace: &mut Trace<Event>) {
    let mut sweep = sweep::Sweep::new(program);
    let mut inserter = insert::Inserter::new(program, target, trace);
    while let Some(visit) = sweep.next_visit(effort) {
        let block = visit.block;
        let exit = inserter.walk(visit, &sweep);
        sweep.leave(block, exit);
    }
    if effort.is_spent() {
        trace.give_up(GaveUp::Effort);
    }
}
