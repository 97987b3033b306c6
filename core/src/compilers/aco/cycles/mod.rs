//! ACO's estimate of how long a shader takes: one wave is played through each block on a simplified GPU.
//! The compiler keeps only the totals. Here every cycle also has its cause.

mod machine;
mod memory;
mod nesting;
mod passes;
#[cfg(test)]
mod tests;
mod totals;

use smallvec::SmallVec;

use self::machine::{InFlight, Machine, Time};
pub use self::nesting::{Nesting, NestingSource};
pub use self::totals::{Estimate, workgroup_size_for};
use super::timing::Resource;
use crate::compilers::Model;
use crate::ir::{Counter, Flow, InstrId, Program, Reg};
use crate::target::Target;

/// One instruction's share of its block's time. Times count from the start of the block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    pub instr: InstrId,
    /// When the instruction before it was through.
    pub begin: i64,
    /// One after another, from `begin`.
    pub segments: SmallVec<[Segment; 4]>,
    /// When the last of its results and memory requests is complete.
    pub done: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    pub cycles: u32,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// `request` completes last among those that `limit` does not let stay.
    Counter {
        counter: Counter,
        limit: Limit,
        request: InstrId,
        memory_time: u16,
    },
    Register {
        reg: Reg,
        writer: InstrId,
        latency: u16,
    },
    Cadence,
    Unit {
        unit: Resource,
        holder: InstrId,
    },
    Issue(Lanes),
}

/// Why a counter may keep only so many entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Explicit(u8),
    Full,
    Drain,
}

/// The part of the wave that one issue covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lanes {
    All,
    /// All of a wave64, on two ALUs.
    DualIssued,
    LowHalf,
    HighHalf,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedBlock {
    pub instrs: Vec<Played>,
    pub cycles: i64,
    /// For how long each `Resource` is busy.
    pub usage: [i64; Resource::ALL.len()],
}

impl Played {
    /// The compiler's `clk` column.
    pub fn clk(&self) -> u32 {
        self.segments.iter().map(|segment| segment.cycles).sum()
    }
}

/// Plays the blocks in listing order, as far as the iterator is driven.
pub fn play<'a>(program: &'a Program, target: &'a Target, model: &'a Model) -> impl Iterator<Item = PlayedBlock> {
    let (flow, mut machine) = (Flow::of(program), Machine::new(target, model));
    let mut left_over: Vec<InFlight> = Vec::new();
    program.block_ids().map(move |block| {
        // A back edge comes from a block that has not been played yet.
        let preds = flow.linear_preds(block).iter().filter_map(|pred| left_over.get(pred.index()));
        preds.for_each(|pred| machine.join(pred));
        let instrs = program.instrs_of(block).map(|(id, instr)| machine.play(id, instr)).collect();
        let (Time { cycles, usage }, in_flight) = machine.finish_block();
        left_over.push(in_flight);
        PlayedBlock { instrs, cycles, usage }
    })
}
