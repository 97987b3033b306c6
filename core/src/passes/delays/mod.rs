//! The `delays` pass: ACO's `s_delay_alu` and `s_clause`. Both are hints for speed, and neither affects a result.

mod clauses;
mod combine;
mod implicit;
mod insert;
mod marks;
#[cfg(test)]
mod tests;

use crate::compilers::Model;
use crate::compilers::aco::finishing::is_hint;
use crate::ir::Program;
use crate::target::{Generation, Target};
use crate::trace::Trace;
use crate::trace::delays::Event;

pub fn run(program: &mut Program, target: &Target, model: &Model, trace: &mut Trace<Event>) {
    let generation = target.generation();
    if generation >= Generation::Gfx11 {
        insert::run(program, target, model, trace);
    }
    if generation >= Generation::Gfx10 {
        program.block_ids().for_each(|block| clauses::form(program, block, target.gpu, model, trace));
    }
    // This comes last, since an `s_clause` counts in the distance between two delays.
    if generation >= Generation::Gfx11 {
        program.block_ids().for_each(|block| combine::run(program, block, trace));
    }
}

/// Takes out what the pass adds. Inline assembly is left as it is, here and in the pass.
pub fn strip(program: &mut Program) {
    program.retain(|_, instr| !is_hint(instr) || instr.inline_asm.is_some());
}
