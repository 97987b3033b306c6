//! How far one instruction could move within its block, by the rules of the scheduler that would work on it.

use super::checks::QueryRule;
use super::hazard_query::{Direction, Traits};
use super::liveness::Liveness;
use super::memory_model::MemoryModel;
use super::mobility::{self, Kind};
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

/// By the pre-RA scheduler's rules, apart from the register limit. `at` is the instruction's position in `block`.
pub fn in_ssa(
    program: &Program,
    block: BlockId,
    at: usize,
    direction: Direction,
    liveness: &Liveness,
    model: MemoryModel,
) -> Leeway {
    let usage = liveness.block_usage(program, block);
    let instr = |position: usize| &program[program[block].instrs[position]];
    let traits = Traits::of(instr(at), model);
    walk(program, block, at, direction, |other| {
        let (earlier, later) = (at.min(other), at.max(other));
        if instr(at).bounds_scheduling() || instr(other).bounds_scheduling() {
            return Some(Obstacle::Boundary);
        }
        let crossed = Traits::of(instr(other), model);
        let refusal = traits
            .query(direction, &crossed)
            .map(|rule| Obstacle::Query(rule, traits.storage(rule, direction, crossed)));
        let is_read_later = |temp: &Temp| instr(later).temps_read().any(|read| read == *temp);
        refusal.or_else(|| instr(earlier).temps_defined().find(is_read_later).map(Obstacle::Value)).or_else(|| {
            instr(earlier).temps_read().find(|temp| usage[later].kills.contains(temp)).map(Obstacle::LastUse)
        })
    })
}

/// By the ILP scheduler's rules. The code must have lost its waits and mitigations, which depend on its order.
pub fn in_hardware(
    program: &Program,
    block: BlockId,
    at: usize,
    direction: Direction,
    generation: Generation,
) -> Leeway {
    let instr = |position: usize| &program[program[block].instrs[position]];
    let reads = |instr: &Instr, wanted: Reg| {
        instr.reads().chain(mobility::implied_reads(instr, generation)).any(|reg| reg == wanted)
    };
    walk(program, block, at, direction, |other| {
        let (earlier, later) = (instr(at.min(other)), instr(at.max(other)));
        let by_kind = match (mobility::kind(earlier), mobility::kind(later)) {
            (Kind::Free, Kind::Fence) => Some(Obstacle::Fence),
            (Kind::Free, _) | (_, Kind::Free) => None,
            _ => Some(Obstacle::PinnedOrder),
        };
        let raw = earlier.writes().find(|&reg| reads(later, reg)).map(Obstacle::ReadAfterWrite);
        raw.or_else(|| later.writes().find(|&reg| reads(earlier, reg)).map(Obstacle::WriteAfterRead))
            .or_else(|| {
                later.writes().find(|&reg| earlier.writes().any(|first| first == reg)).map(Obstacle::WriteAfterWrite)
            })
            .or(by_kind)
    })
}

fn walk(
    program: &Program,
    block: BlockId,
    at: usize,
    direction: Direction,
    obstacle: impl Fn(usize) -> Option<Obstacle>,
) -> Leeway {
    let ids = &program[block].instrs;
    let others: Vec<usize> =
        if direction == Direction::Up { (0..at).rev().collect() } else { (at + 1..ids.len()).collect() };
    let end = others.iter().enumerate().find_map(|(count, &other)| {
        let is_opaque = program[ids[at]].is_opaque() || program[ids[other]].is_opaque();
        Some((count, ids[other], if is_opaque { Obstacle::Opaque } else { obstacle(other)? }))
    });
    let crossed = others.iter().take(end.map_or(others.len(), |(count, ..)| count)).map(|&other| ids[other]).collect();
    Leeway { crossed, end: end.map(|(_, culprit, obstacle)| (culprit, obstacle)) }
}
