//! Puts back the `p_barrier`s that the wait pass consumed. They emit no code, but the scheduler saw them.

mod votes;

use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::FxHashMap;

use self::votes::{Ballot, Signature};
use crate::analysis::mobility;
use crate::ir::{Flow, Instr, InstrId, Modifiers, Program, Scope};
use crate::trace::ilp::Kind;

/// Keeps the work linear. Between two memory accesses, further barriers go where the one before them went.
const MOST_VOTES_PER_GAP: usize = 256;

/// What a restored barrier was inferred from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// Only the `s_barrier` that follows it.
    HardwareBarrier(InstrId),
    /// A line of the "After RA" dump, matched with an `s_barrier`.
    Matched { line: Option<u32> },
    /// A line of the "After RA" dump, placed by the code around it.
    Voted { line: Option<u32> },
}

struct Placement {
    /// The position in the listing's block that it goes before.
    at: usize,
    barrier: Instr,
    evidence: Evidence,
}

/// An instruction of the dump whose place in the listing is certain.
struct Landmark {
    in_dump: usize,
    in_listing: Range<usize>,
}

/// `allocated` is the shader's "After RA" dump. A listing that has barriers of its own is left alone.
pub fn restore_barriers(listing: &mut Program, allocated: Option<&Program>) -> Vec<(InstrId, Evidence)> {
    let mut restored = Vec::new();
    if listing.instrs().any(|(_, instr)| instr.is_memory_barrier()) {
        return restored;
    }
    let allocated = allocated.map(|dump| (dump, Flow::of(dump)));
    for block in listing.block_ids() {
        let twin =
            allocated.as_ref().and_then(|(dump, flow)| Some((dump, flow.block_numbered(listing[block].number)?)));
        let placements = match twin {
            Some((dump, twin)) => {
                let [dumped, listed] = [dump.instrs_of(twin), listing.instrs_of(block)]
                    .map(|instrs| instrs.map(|(_, instr)| instr).collect::<Vec<_>>());
                place_as_in_dump(&dumped, &listed)
            }
            None => before_hardware_barriers(listing.instrs_of(block)),
        };
        let mut rest = std::mem::take(&mut listing.blocks[block.index()].instrs).into_iter();
        let (mut merged, mut taken) = (Vec::new(), 0);
        for Placement { at, barrier, evidence } in placements {
            merged.extend(rest.by_ref().take(at - taken));
            taken = at;
            let id = listing.add(barrier);
            merged.push(id);
            restored.push((id, evidence));
        }
        merged.extend(rest);
        listing.blocks[block.index()].instrs = merged;
    }
    restored
}

fn is_hardware_barrier(instr: &Instr) -> bool {
    matches!(instr.name(), "s_barrier" | "s_barrier_signal")
}

fn before_hardware_barriers<'a>(listed: impl Iterator<Item = (InstrId, &'a Instr)>) -> Vec<Placement> {
    let barriers = listed.enumerate().filter(|(_, (_, instr))| is_hardware_barrier(instr));
    let barrier = || Instr::bare("p_barrier", Modifiers::default());
    barriers
        .map(|(at, (id, _))| Placement { at, barrier: barrier(), evidence: Evidence::HardwareBarrier(id) })
        .collect()
}

/// In the dump's order, and never going back in the listing.
fn place_as_in_dump(dumped: &[&Instr], listed: &[&Instr]) -> Vec<Placement> {
    let mut placements: Vec<Placement> = Vec::new();
    if !dumped.iter().any(|instr| instr.is_memory_barrier()) {
        return placements;
    }
    let mut place = |in_dump: usize, at: usize, evidence| {
        let at = placements.last().map_or(at, |last| last.at.max(at));
        placements.push(Placement { at, barrier: Instr { line: None, ..dumped[in_dump].clone() }, evidence });
    };
    let mut landmarks = paired_accesses(dumped, listed);
    landmarks.extend(paired_barriers(dumped, listed));
    landmarks.sort_by_key(|landmark| landmark.in_dump);
    landmarks.push(Landmark { in_dump: dumped.len(), in_listing: listed.len()..listed.len() });

    let (mut dump_start, mut listing_start) = (0, 0);
    for Landmark { in_dump, in_listing } in landmarks {
        let gap = &dumped[dump_start..in_dump];
        let mut ballot = None;
        for (nth, offset) in (0..gap.len()).filter(|&offset| gap[offset].is_memory_barrier()).enumerate() {
            let voters = listed.get(listing_start..in_listing.start).unwrap_or_default();
            let ballot = ballot.get_or_insert_with(|| Ballot::new(gap, voters));
            let best = if nth < MOST_VOTES_PER_GAP { ballot.best_place(offset) } else { 0 };
            place(dump_start + offset, listing_start + best, Evidence::Voted { line: gap[offset].line });
        }
        if let Some(barrier) = dumped.get(in_dump).filter(|instr| instr.is_memory_barrier()) {
            place(in_dump, in_listing.start, Evidence::Matched { line: barrier.line });
        }
        (dump_start, listing_start) = (in_dump + 1, listing_start.max(in_listing.end));
    }
    placements
}

/// Pinned instructions keep their order through lowering and scheduling.
fn paired_accesses(dumped: &[&Instr], listed: &[&Instr]) -> Vec<Landmark> {
    let mut places: FxHashMap<Signature, VecDeque<usize>> = FxHashMap::default();
    for (at, instr) in listed.iter().enumerate() {
        places.entry(Signature::of_results(instr)).or_default().push_back(at);
    }
    let mut next = 0;
    let pinned =
        dumped.iter().enumerate().filter(|(_, instr)| !instr.is_pseudo() && mobility::kind(instr) != Kind::Free);
    let pair = |(in_dump, instr): (usize, &&Instr)| {
        let places = places.get_mut(&Signature::of_results(instr))?;
        let at = std::iter::from_fn(|| places.pop_front()).find(|&at| at >= next)?;
        next = at + 1;
        Some(Landmark { in_dump, in_listing: at..next })
    };
    pinned.filter_map(pair).collect()
}

fn paired_barriers(dumped: &[&Instr], listed: &[&Instr]) -> impl Iterator<Item = Landmark> {
    let syncs_workgroup = |instr: &Instr| instr.is_memory_barrier() && instr.sync.exec_scope == Scope::Workgroup;
    let in_dump = (0..dumped.len()).filter(move |&at| syncs_workgroup(dumped[at]));
    let in_listing = (0..listed.len()).filter(|&at| is_hardware_barrier(listed[at]));
    in_dump.zip(in_listing).map(|(in_dump, at)| {
        let is_split = listed.get(at + 1).is_some_and(|next| next.name() == "s_barrier_wait");
        Landmark { in_dump, in_listing: at..at + 1 + usize::from(is_split) }
    })
}
