//! The `waits` pass: ACO's insertion of `s_waitcnt` and its relatives.
//!
//! A counter only tells how many operations are unfinished. But those of one kind finish in order, so an operation is
//! done once no more remain than came after it. The pass therefore keeps a *record* for each register and storage class
//! that an unfinished operation holds, with the count that proves it done. Each later operation of that kind adds one to
//! the count. An instruction that touches the register *needs* a wait for that count, which ends every record that it
//! proves. Where paths meet the smaller count wins, and loops are walked until nothing changes.
//!
//! Releases differ most in their barriers, which either wait where they stand (`fences`) or leave that to a later
//! instruction (`debts`).

mod deallocation;
mod debts;
mod entry;
mod fences;
mod history;
mod insert;
mod join;
mod needs;
mod record;
mod request;
mod settled;
mod shader;
mod spelling;
mod state;
mod strip;
mod sweep;
#[cfg(test)]
mod tests;
mod walker;

pub use strip::strip;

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
    let shader = shader::Shader::of(program, target, model);
    let mut sweep = sweep::Sweep::new(program, shader.rules);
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
