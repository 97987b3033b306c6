//! Puts back the `p_barrier`s that the wait pass consumed. They emit no code, but the scheduler saw them.

use super::landmarks::{Dump, Landmark, is_hardware_barrier};
use super::votes::Ballot;
use crate::compilers::Model;
use crate::ir::{Instr, Modifiers, Op, Program};

/// Each vote looks at the whole gap, so this keeps the work linear. Further barriers go beside the one before them.
const MOST_VOTES_PER_GAP: usize = 256;

/// How many barriers were put back, by how sure their places are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Restored {
    /// Directly before an `s_barrier`.
    pub certain: usize,
    /// By the code around them in the "After RA" dump.
    pub voted: usize,
}

struct Placement {
    /// The position in the listing's block that it goes before.
    at: usize,
    barrier: Instr,
    is_certain: bool,
}

/// `allocated` is the shader's "After RA" dump. Each barrier is marked as `recovered`, and has the line of the dump
/// that it comes from, if any. A listing that has barriers of its own is left alone.
pub fn restore_barriers(listing: &mut Program, allocated: Option<&Program>, model: &Model) -> Restored {
    let mut restored = Restored::default();
    if listing.instrs().any(|(_, instr)| instr.is_memory_barrier()) {
        return restored;
    }
    let dump = allocated.map(|dump| Dump::new(dump, listing));
    for block in listing.block_ids() {
        let listed: Vec<_> = listing.instrs_of(block).map(|(_, instr)| instr).collect();
        let placements = match dump.as_ref().and_then(|dump| Some((dump, dump.instrs_of(&listing[block])?))) {
            Some((dump, dumped)) => place_as_in_dump(dump, &dumped, &listed),
            None => before_hardware_barriers(&listed, model.ilp.sees_barrier_halves),
        };
        let mut rest = std::mem::take(&mut listing.blocks[block.index()].instrs).into_iter();
        let (mut merged, mut taken) = (Vec::new(), 0);
        for Placement { at, barrier, is_certain } in placements {
            merged.extend(rest.by_ref().take(at - taken));
            taken = at;
            merged.push(listing.add(Instr { recovered: true, ..barrier }));
            *if is_certain { &mut restored.certain } else { &mut restored.voted } += 1;
        }
        merged.extend(rest);
        listing.blocks[block.index()].instrs = merged;
    }
    restored
}

fn before_hardware_barriers(listed: &[&Instr], in_halves: bool) -> Vec<Placement> {
    let place = |(at, instr): (usize, &&Instr)| {
        let op = match instr.op() {
            Op::S_BARRIER_SIGNAL if in_halves => Op::P_BARRIER_SIGNAL,
            Op::S_BARRIER_WAIT if in_halves => Op::P_BARRIER_WAIT,
            _ => is_hardware_barrier(instr).then_some(Op::P_BARRIER)?,
        };
        Some(Placement { at, barrier: Instr::bare(op, Modifiers::default()), is_certain: true })
    };
    listed.iter().enumerate().filter_map(place).collect()
}

/// The barriers keep the order that they have in the dump.
fn place_as_in_dump(dump: &Dump, dumped: &[&Instr], listed: &[&Instr]) -> Vec<Placement> {
    let mut placements: Vec<Placement> = Vec::new();
    if !dumped.iter().any(|instr| instr.is_memory_barrier()) {
        return placements;
    }
    let mut place = |in_dump: usize, at: usize, is_certain| {
        let at = placements.last().map_or(at, |last| last.at.max(at));
        placements.push(Placement { at, barrier: dumped[in_dump].clone(), is_certain });
    };
    let (mut dump_start, mut listing_start) = (0, 0);
    for Landmark { in_dump, in_listing } in dump.landmarks(dumped, listed) {
        let gap = &dumped[dump_start..in_dump];
        let mut ballot = None;
        for (nth, offset) in (0..gap.len()).filter(|&offset| gap[offset].is_memory_barrier()).enumerate() {
            let voters = listed.get(listing_start..in_listing.start).unwrap_or_default();
            let ballot = ballot.get_or_insert_with(|| Ballot::new(gap, voters));
            let best = if nth < MOST_VOTES_PER_GAP { ballot.best_place(offset) } else { 0 };
            place(dump_start + offset, listing_start + best, false);
        }
        if dumped.get(in_dump).is_some_and(|instr| instr.is_memory_barrier()) {
            place(in_dump, in_listing.start, true);
        }
        (dump_start, listing_start) = (in_dump + 1, listing_start.max(in_listing.end));
    }
    placements
}
