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

pub use recover::strip;

// OLD
pub fn recover(program: &mut Program, target: &Target) {
    strip(program, target, &Model::default());
}

use crate::compilers::Model;
use crate::effort::Effort;
use crate::ir::Program;
use crate::target::Target;
use crate::trace::waits::Event;
use crate::trace::{GaveUp, Trace};

pub fn run(program: &mut Program, target: &Target, model: &Model, trace: &mut Trace<Event>) {
    run_within(&sweep::effort_for(program), program, target, model, trace);
}

fn run_within(effort: &Effort, program: &mut Program, target: &Target, model: &Model, trace: &mut Trace<Event>) {
    let mut sweep = sweep::Sweep::new(program);
    let shader = shader::Shader::of(program, target, model);
    let mut inserter = insert::Inserter::new(program, shader, trace);
    while let Some(visit) = sweep.next_visit(effort) {
        let block = visit.block;
        let exit = inserter.walk(visit, &sweep);
        sweep.leave(block, exit);
    }
    if effort.is_spent() {
        trace.give_up(GaveUp::Effort);
    }
}
