//! The `allocate` pass: an illustration, and not ACO's register allocation.
//!
//! It lets SSA that was pasted alone reach the passes that need registers. `assign` gives each value one home for its
//! whole life, and `lower` then rewrites the program.

mod assign;
mod copies;
mod fixed;
mod lower;
mod moves;
mod phis;
#[cfg(test)]
mod tests;

use crate::analysis::register_use::RegisterUse;
use crate::compilers::Model;
use crate::compilers::aco::liveness::Liveness;
use crate::ir::{BlockId, Dialect, Phase, Program};
use crate::target::Target;
use crate::trace::allocate::Event;
use crate::trace::{GaveUp, Trace};

pub fn run(program: &mut Program, target: &Target, _model: &Model, trace: &mut Trace<Event>) {
    if let Err(reason) = allocate(program, target, trace) {
        trace.give_up(reason);
    }
    (program.phase, program.dialect) = (Phase::Hardware, Dialect::AcoRegisters);
}

fn allocate(program: &mut Program, target: &Target, trace: &mut Trace<Event>) -> Result<(), GaveUp> {
    let Some(last) = program.block_ids().next_back() else { return Ok(()) };
    let liveness = Liveness::of(program, target);
    if !liveness.is_known() {
        return Err(GaveUp::Effort);
    }
    let fixed = fixed::survey(program);
    let registers = assign::assign(program, target, &liveness, &fixed)?;
    trace.record(BlockId(0), || Event::Started);
    lower::lower(program, registers, &fixed, trace)?;
    if RegisterUse::of(program).exceeds(target) {
        trace.record(last, || Event::Overflowed);
    }
    Ok(())
}
