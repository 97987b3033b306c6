//! Puts back the `p_barrier`s that the wait pass consumed. They emit no code, but the scheduler saw them.
//!
//! The "After RA" dump still has them, among code that has since been lowered and paired. Memory accesses, `s_barrier`s
//! and discards keep their order through all that, so they are *landmarks* that pair off between the dump and the
//! listing. A barrier goes into the same gap between landmarks, where the arithmetic in the gap votes on its place.

mod votes;

use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use self::votes::{Ballot, Signature};
use crate::compilers::aco::mobility;
use crate::ir::{BlockKind, Flow, Instr, Modifiers, Op, OpFlags, Program, Scope};
use crate::sorting::Arrange;
use crate::trace::ilp::Kind;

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

/// An instruction of the dump whose place in the listing is certain.
struct Landmark {
    in_dump: usize,
    in_listing: Range<usize>,
}

/// `allocated` is the shader's "After RA" dump. Each barrier is marked as `recovered`, and has the line of the dump
/// that it comes from, if any. A listing that has barriers of its own is left alone.
pub fn restore_barriers(listing: &mut Program, allocated: Option<&Program>) -> Restored {
    let mut restored = Restored::default();
    if listing.instrs().any(|(_, instr)| instr.is_memory_barrier()) {
        return restored;
    }
    let phi_copies = allocated.map(phi_copies).unwrap_or_default();
    let allocated = allocated.map(|dump| (dump, Flow::of(dump)));
    let exits = listing.blocks.iter().filter(|block| block.kind.contains(BlockKind::DISCARD_EARLY_EXIT));
    let exits: FxHashSet<u32> = exits.map(|block| block.number).collect();
    for block in listing.block_ids() {
        let twin =
            allocated.as_ref().and_then(|(dump, flow)| Some((dump, flow.block_numbered(listing[block].number)?)));
        let listed: Vec<_> = listing.instrs_of(block).map(|(_, instr)| instr).collect();
        let placements = match twin {
            Some((dump, twin)) => {
                let dumped = dump.instrs_of(twin).map(|(_, instr)| instr).chain(phi_copies.get(&dump[twin].number));
                place_as_in_dump(&dumped.collect::<Vec<_>>(), &listed, &exits)
            }
            None => before_hardware_barriers(&listed),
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

/// By block number, the copy that lowering adds at the block's end for the phis of its successors.
fn phi_copies(dump: &Program) -> FxHashMap<u32, Instr> {
    let mut copies = FxHashMap::default();
    for block in dump.block_ids() {
        for (_, phi) in dump.instrs_of(block).take_while(|(_, instr)| instr.is_phi()) {
            let Some(result) = phi.definitions.first() else { continue };
            for (&pred, operand) in dump[block].preds_of_phi(phi).iter().zip(&phi.operands) {
                if !operand.is_undefined() && operand.reg() != result.reg() {
                    let copy =
                        copies.entry(pred).or_insert_with(|| Instr::bare(Op::P_PARALLELCOPY, Modifiers::default()));
                    copy.definitions.push(result.clone());
                }
            }
        }
    }
    copies
}

pub(super) fn is_hardware_barrier(instr: &Instr) -> bool {
    matches!(instr.op(), Op::S_BARRIER | Op::S_BARRIER_SIGNAL)
}

fn before_hardware_barriers(listed: &[&Instr]) -> Vec<Placement> {
    let place = |at| Placement { at, barrier: Instr::bare(Op::P_BARRIER, Modifiers::default()), is_certain: true };
    (0..listed.len()).filter(|&at| is_hardware_barrier(listed[at])).map(place).collect()
}

/// The barriers keep the order that they have in the dump.
fn place_as_in_dump(dumped: &[&Instr], listed: &[&Instr], exits: &FxHashSet<u32>) -> Vec<Placement> {
    let mut placements: Vec<Placement> = Vec::new();
    if !dumped.iter().any(|instr| instr.is_memory_barrier()) {
        return placements;
    }
    let mut place = |in_dump: usize, at: usize, is_certain| {
        let at = placements.last().map_or(at, |last| last.at.max(at));
        placements.push(Placement { at, barrier: dumped[in_dump].clone(), is_certain });
    };
    let mut landmarks = paired_accesses(dumped, listed);
    landmarks.extend(paired_barriers(dumped, listed));
    landmarks.extend(paired_exits(dumped, listed, exits));
    landmarks.arrange_by_key(|landmark| landmark.in_dump);
    landmarks.push(Landmark { in_dump: dumped.len(), in_listing: listed.len()..listed.len() });

    let (mut dump_start, mut listing_start) = (0, 0);
    for Landmark { in_dump, in_listing } in landmarks {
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
        let is_split = listed.get(at + 1).is_some_and(|next| next.op() == Op::S_BARRIER_WAIT);
        Landmark { in_dump, in_listing: at..at + 1 + usize::from(is_split) }
    })
}

/// A discard becomes a branch, in the middle of its block, to one of the blocks `exits`.
fn paired_exits(dumped: &[&Instr], listed: &[&Instr], exits: &FxHashSet<u32>) -> impl Iterator<Item = Landmark> {
    let in_dump = (0..dumped.len()).filter(|&at| dumped[at].is(OpFlags::EARLY_EXIT));
    let in_listing = (0..listed.len()).filter(|&at| listed[at].branch_targets().any(|target| exits.contains(&target)));
    in_dump.zip(in_listing).map(|(in_dump, at)| Landmark { in_dump, in_listing: at..at + 1 })
}
