//! How far one instruction could move within its block, by the rules of the scheduler that would work on it.

use super::checks::QueryRule;
use super::hazard_query::{Direction, Traits};
use super::liveness::Liveness;
use super::memory_model::MemoryModel;
use super::mobility::{self, Kind};
use super::rounding::sets_mode;
use crate::ir::{BlockId, Instr, InstrId, Program, Reg, Storage, Temp};
use crate::target::Generation;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leeway {
    /// What it can cross, the nearest first.
    pub crossed: Vec<InstrId>,
    /// The first that it cannot cross, and why. `None` if it can reach the end of the block.
    pub end: Option<(InstrId, Obstacle)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Boundary,
    Opaque,
    /// The earlier of the two sets the float mode.
    ModeSetter,
    /// This one of the two ends every scan.
    Pinned(InstrId),
    Query(QueryRule, Storage),
    /// The later of the two reads what the earlier defines.
    Value(Temp),
    /// The later of the two is the last reader of what both read.
    LastUse(Temp),
    ReadAfterWrite(Reg),
    WriteAfterRead(Reg),
    WriteAfterWrite(Reg),
    PinnedOrder,
    Fence,
}

/// `at` is the instruction's position in `block`. With `liveness` this goes by the pre-RA scheduler's rules, apart from
/// the register limit. Without, it goes by the ILP scheduler's, and the code must have lost its waits and mitigations.
pub fn of(
    program: &Program,
    block: BlockId,
    at: usize,
    direction: Direction,
    liveness: Option<&Liveness>,
    model: MemoryModel,
) -> Leeway {
    let (ids, usage) = (&program[block].instrs, liveness.map(|liveness| liveness.block_usage(program, block)));
    let others: Vec<usize> =
        if direction == Direction::Up { (0..at).rev().collect() } else { (at + 1..ids.len()).collect() };
    let stops_scans = |position: usize| Traits::of(&program[ids[position]], model).stops_scans();
    let mut crossed = Vec::new();
    for other in others {
        let (earlier, later) = (&program[ids[at.min(other)]], &program[ids[at.max(other)]]);
        let obstacle = match &usage {
            _ if earlier.is_opaque() || later.is_opaque() => Some(Obstacle::Opaque),
            Some(_) if stops_scans(at) => Some(Obstacle::Pinned(ids[at])),
            Some(_) if stops_scans(other) => Some(Obstacle::Pinned(ids[other])),
            Some(usage) => in_ssa(earlier, later, &usage[at.max(other)].kills, direction, model),
            None => in_hardware(earlier, later, model.generation),
        };
        if let Some(obstacle) = obstacle {
            return Leeway { crossed, end: Some((ids[other], obstacle)) };
        }
        crossed.push(ids[other]);
    }
    Leeway { crossed, end: None }
}

/// `kills` are the values of which `later` is the last reader.
fn in_ssa(
    earlier: &Instr,
    later: &Instr,
    kills: &[Temp],
    direction: Direction,
    model: MemoryModel,
) -> Option<Obstacle> {
    if earlier.bounds_scheduling() || later.bounds_scheduling() {
        return Some(Obstacle::Boundary);
    }
    let pair = if direction == Direction::Down { [earlier, later] } else { [later, earlier] };
    let [mover, crossed] = pair.map(|instr| Traits::of(instr, model));
    let refusal = |rule| Obstacle::Query(rule, mover.storage(rule, direction, crossed));
    let value =
        || earlier.temps_defined().find(|&temp| later.temps_read().any(|read| read == temp)).map(Obstacle::Value);
    let last_use = || earlier.temps_read().find(|temp| kills.contains(temp)).map(Obstacle::LastUse);
    mover.query(direction, &crossed).map(refusal).or_else(value).or_else(last_use)
}

fn in_hardware(earlier: &Instr, later: &Instr, generation: Generation) -> Option<Obstacle> {
    let reads = |instr: &Instr, wanted: Reg| {
        instr.reads().chain(mobility::implied_reads(instr, generation)).any(|reg| reg == wanted)
    };
    let by_kind = match (mobility::kind(earlier), mobility::kind(later)) {
        _ if sets_mode(earlier) => Some(Obstacle::ModeSetter),
        (Kind::Free, Kind::Fence) => Some(Obstacle::Fence),
        (Kind::Free, _) | (_, Kind::Free) => None,
        _ => Some(Obstacle::PinnedOrder),
    };
    let raw = earlier.writes().find(|&reg| reads(later, reg)).map(Obstacle::ReadAfterWrite);
    let war = || later.writes().find(|&reg| reads(earlier, reg)).map(Obstacle::WriteAfterRead);
    let waw = || later.writes().find(|&reg| earlier.writes().any(|first| first == reg)).map(Obstacle::WriteAfterWrite);
    raw.or_else(war).or_else(waw).or(by_kind)
}
