//! The stalls of the cycle model, gathered by what causes them and counted as often as they happen.

use rustc_hash::FxHashMap;

use super::cycles::nesting::Nesting;
use super::cycles::{Cause, Limit, PlayedBlock, Segment};
use super::mobility;
use super::timing::Resource;
use crate::ir::{BlockId, Instr, InstrId, Op, Program};
use crate::sorting::Arrange;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// One wait, for this access.
    Memory(InstrId),
    /// The end of the program waits for this access.
    Drain(InstrId),
    /// All of a block's waiting for results of arithmetic.
    Arithmetic,
    /// All of a block's waiting for one unit.
    Unit(Resource),
    Barrier,
    /// All the program's instructions of this opcode, which only keep others apart.
    Mitigation(Op),
}

#[derive(Clone, Copy, Debug)]
pub struct Stall {
    pub kind: Kind,
    /// The costliest of those that are gathered here.
    pub block: BlockId,
    pub instr: InstrId,
    pub segment: Segment,
    /// How often that one is counted.
    pub weight: f64,
    /// Whether it is in a loop and waits for an access from before the loop, which only the first trip does.
    pub is_on_entry: bool,
    /// How many are gathered, and their cycles with and without weights.
    pub count: u32,
    pub cycles: u64,
    pub cost: f64,
}

pub fn stalled(segment: &Segment) -> u32 {
    if matches!(segment.cause, Cause::Issue(_)) { 0 } else { segment.cycles }
}

/// The costliest first. `played` has each block of `program`.
pub fn gather(program: &Program, played: &[PlayedBlock], nesting: &Nesting) -> Vec<Stall> {
    let mut homes = vec![BlockId(0); program.id_count()];
    for block in program.block_ids() {
        program[block].instrs.iter().for_each(|id| homes[id.index()] = block);
    }
    let (mut stalls, mut known) = (Vec::<Stall>::new(), FxHashMap::default());
    for (block, time) in program.block_ids().zip(played) {
        for instr in &time.instrs {
            let (id, mut is_counted) = (instr.instr, false);
            for &segment in &instr.segments {
                let Some(kind) = kind_of(program, &program[id], segment.cause) else { continue };
                let entered = match kind {
                    Kind::Memory(access) => trips_entered(nesting, program, homes[access.index()], block),
                    _ => None,
                };
                let weight = time.weight / entered.unwrap_or(1.0);
                let (cycles, cost) = (u64::from(segment.cycles), f64::from(segment.cycles) * weight);
                let is_on_entry = entered.is_some();
                let own =
                    Stall { kind, block, instr: id, segment, weight, is_on_entry, count: 0, cycles: 0, cost: 0.0 };
                let scope = match kind {
                    Kind::Arithmetic | Kind::Unit(_) => block.0,
                    Kind::Mitigation(_) => 0,
                    _ => id.0,
                };
                let at = *known.entry((kind, scope)).or_insert_with(|| {
                    stalls.push(own);
                    stalls.len() - 1
                });
                let all = stalls[at];
                let costliest = if cost > f64::from(all.segment.cycles) * all.weight { own } else { all };
                let is_new = !matches!(kind, Kind::Mitigation(_)) || !std::mem::replace(&mut is_counted, true);
                stalls[at] = Stall {
                    count: all.count + u32::from(is_new),
                    cycles: all.cycles + cycles,
                    cost: all.cost + cost,
                    ..costliest
                };
            }
        }
    }
    stalls.arrange_by(|a, b| b.cost.total_cmp(&a.cost));
    stalls
}

fn kind_of(program: &Program, instr: &Instr, cause: Cause) -> Option<Kind> {
    let is_mitigation = matches!(instr.op(), Op::S_NOP | Op::S_WAITCNT_DEPCTR | Op::V_NOP);
    let access = match cause {
        Cause::Issue(_) | Cause::Padding => return is_mitigation.then(|| Kind::Mitigation(instr.op())),
        Cause::Cadence => return None,
        Cause::Barrier { .. } | Cause::BarrierWait { .. } => return Some(Kind::Barrier),
        Cause::Unit { unit, .. } => return Some(Kind::Unit(unit)),
        Cause::Counter { request, limit: Limit::Drain, .. } => return Some(Kind::Drain(request)),
        Cause::Counter { request, .. } => request,
        Cause::Register { writer, .. } if mobility::is_memory(&program[writer]) => writer,
        Cause::Register { .. } => return Some(Kind::Arithmetic),
    };
    Some(if instr.ends_program() { Kind::Drain(access) } else { Kind::Memory(access) })
}

/// The product of the trips of the loops that lie around `to` and not around `from`, if there are any.
fn trips_entered(nesting: &Nesting, program: &Program, from: BlockId, to: BlockId) -> Option<f64> {
    if from == to {
        return None;
    }
    let shared: Vec<usize> = nesting.loops_around(program[from].number).collect();
    let entered = nesting.loops_around(program[to].number).take_while(|region| !shared.contains(region));
    entered.map(|region| f64::from(nesting.trips(region))).reduce(|a, b| a * b)
}
