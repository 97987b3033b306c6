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

use crate::ir::Program;
use crate::switches::Switches;
use crate::target::Target;
use crate::trace::Trace;
use crate::trace::waits::Event;

pub fn run(program: &mut Program, target: &Target, _switches: &Switches, trace: &mut Trace<Event>) {
    let mut sweep = sweep::Sweep::new(program);
    let mut inserter = insert::Inserter::new(program, target, trace);
    while let Some(visit) = sweep.next_visit() {
        let block = visit.block;
        let exit = inserter.walk(visit, &sweep);
        sweep.leave(block, exit);
    }
}
