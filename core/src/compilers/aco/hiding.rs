//! What a wave does while one load is under way, in ACO's cycle model.

use super::cycles::{self, Cause, Setting};
use super::mobility;
use crate::ir::{InstrId, Program};

/// Cycles, which add up to the load's latency.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hiding {
    /// Spent on other instructions.
    pub hidden: i64,
    /// Spent waiting for memory, be it for this load or another.
    pub exposed: i64,
    /// Still to go when the block ends.
    pub beyond_block: i64,
}

/// `None` if `load` leaves nothing pending.
pub fn of(program: &Program, setting: Setting, load: InstrId) -> Option<Hiding> {
    let (block, at) = program.locate(load)?;
    // In code that has no waits yet, a reader would otherwise seem to get its value at once.
    let mut model = setting.model.clone();
    model.cycles.results_await_memory = true;
    let played = cycles::play(program, &Setting { model: &model, ..setting }).nth(block.index())?.instrs;
    let mut left = played[at].done? - played[at].begin - i64::from(played[at].clk());
    let mut hiding = Hiding::default();
    for segment in played[at + 1..].iter().flat_map(|later| &later.segments) {
        let waits_for_memory = match segment.cause {
            Cause::Counter { .. } => true,
            Cause::Register { writer, .. } => mobility::is_memory(&program[writer]),
            _ => false,
        };
        let cycles = i64::from(segment.cycles).min(left.max(0));
        *if waits_for_memory { &mut hiding.exposed } else { &mut hiding.hidden } += cycles;
        left -= cycles;
    }
    Some(Hiding { beyond_block: left.max(0), ..hiding })
}
