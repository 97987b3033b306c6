//! Where the cycles of a block went.

use smallvec::SmallVec;

use crate::compilers::aco::timing::Resource;
use crate::ir::{Counter, InstrId, Reg};

/// One instruction's share of its block's time. Times count from the start of the block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    pub instr: InstrId,
    /// When the instruction before it had issued.
    pub begin: i64,
    /// One after another, from `begin`.
    pub segments: SmallVec<[Segment; 4]>,
    /// When the last of its results and memory requests is complete.
    pub done: Option<i64>,
    /// Until when it keeps CDNA's matrix unit busy.
    pub matrix_busy: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    pub cycles: u32,
    pub cause: Cause,
    /// Whether the cause lies in a block that runs less often, so that only a share of its time counts.
    pub is_discounted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// It waits for a counter to fall to `limit`. Of the requests that must complete for that, `request` is the last.
    Counter { counter: Counter, limit: Limit, request: InstrId, memory_time: u16 },
    /// It waits for an operand.
    Register { reg: Reg, writer: InstrId, latency: u16 },
    /// It waits for the wave's turn, which on GCN comes every fourth cycle.
    Cadence,
    /// It waits for a unit that `holder` keeps busy.
    Unit { unit: Resource, holder: InstrId },
    /// It waits for the rest of the `waves` that its workgroup has on this SIMD. Each has `since` cycles of work.
    Barrier { waves: u32, since: i64 },
    /// The same at the second half of a split barrier. At the first half, they still `needed` so many cycles.
    BarrierWait { waves: u32, needed: i64 },
    /// It is an `s_nop` on CDNA, and these are its wait states after the first.
    Padding,
    /// It does not stall, but issues.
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

#[derive(Default)]
pub struct PlayedBlock {
    pub instrs: Vec<Played>,
    pub cycles: i64,
    /// How often it is supposed to run.
    pub weight: f64,
    /// For how long each `Resource` is busy.
    pub usage: [i64; Resource::ALL.len()],
}

impl Played {
    /// The compiler's `clk` column.
    pub fn clk(&self) -> u32 {
        self.segments.iter().map(|segment| segment.cycles).sum()
    }
}
