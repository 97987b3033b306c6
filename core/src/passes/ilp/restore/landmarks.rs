//! Lines a listing's blocks up with those of the "After RA" dump.

use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::votes::Signature;
use crate::compilers::aco::mobility::{self, Kind};
use crate::ir::{Block, BlockKind, Flow, Instr, Modifiers, Op, OpFlags, Program, Scope};
use crate::sorting::Arrange;

/// An instruction of the dump whose place in the listing is certain.
pub(super) struct Landmark {
    pub in_dump: usize,
    pub in_listing: Range<usize>,
}

pub(super) struct Dump<'a> {
    program: &'a Program,
    flow: Flow,
    phi_copies: FxHashMap<u32, Instr>,
    /// The numbers of the listing's blocks to which discarded pixels jump.
    exits: FxHashSet<u32>,
}

impl<'a> Dump<'a> {
    pub fn new(program: &'a Program, listing: &Program) -> Self {
        let exits = listing.blocks.iter().filter(|block| block.kind.contains(BlockKind::DISCARD_EARLY_EXIT));
        let exits = exits.map(|block| block.number).collect();
        Self { program, flow: Flow::of(program), phi_copies: phi_copies(program), exits }
    }

    /// What the dump has in this block of the listing.
    pub fn instrs_of(&self, block: &Block) -> Option<Vec<&Instr>> {
        let instrs = self.program.instrs_of(self.flow.block_numbered(block.number)?).map(|(_, instr)| instr);
        Some(instrs.chain(self.phi_copies.get(&block.number)).collect())
    }

    /// In the dump's order. The last stands for the end of the block.
    pub fn landmarks(&self, dumped: &[&Instr], listed: &[&Instr]) -> Vec<Landmark> {
        let mut landmarks = paired_accesses(dumped, listed);
        landmarks.extend(paired_barriers(dumped, listed));
        landmarks.extend(paired_exits(dumped, listed, &self.exits));
        landmarks.extend(interlock_end(dumped, listed));
        landmarks.arrange_by_key(|landmark| landmark.in_dump);
        landmarks.push(Landmark { in_dump: dumped.len(), in_listing: listed.len()..listed.len() });
        landmarks
    }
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

pub fn is_hardware_barrier(instr: &Instr) -> bool {
    matches!(instr.op(), Op::S_BARRIER | Op::S_BARRIER_SIGNAL)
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

/// A whole barrier stands for both of GFX12's instructions, and half a barrier for one of them.
fn paired_barriers(dumped: &[&Instr], listed: &[&Instr]) -> impl Iterator<Item = Landmark> {
    let syncing = |is_wait: bool| {
        let syncs_workgroup = |instr: &Instr| instr.is_memory_barrier() && instr.sync.exec_scope == Scope::Workgroup;
        (0..dumped.len())
            .filter(move |&at| syncs_workgroup(dumped[at]) && (dumped[at].op() == Op::P_BARRIER_WAIT) == is_wait)
    };
    let signals = syncing(false).zip((0..listed.len()).filter(|&at| is_hardware_barrier(listed[at])));
    let waits = syncing(true).zip((0..listed.len()).filter(|&at| listed[at].op() == Op::S_BARRIER_WAIT));
    signals.chain(waits).map(|(in_dump, at)| {
        let covers_wait = dumped[in_dump].op() == Op::P_BARRIER
            && listed.get(at + 1).is_some_and(|next| next.op() == Op::S_BARRIER_WAIT);
        Landmark { in_dump, in_listing: at..at + 1 + usize::from(covers_wait) }
    })
}

/// Before GFX11, the end of an ordered section becomes a message.
fn interlock_end(dumped: &[&Instr], listed: &[&Instr]) -> Option<Landmark> {
    let in_dump = dumped.iter().position(|instr| instr.op() == Op::P_POPS_GFX9_ORDERED_SECTION_DONE)?;
    let at = listed.iter().position(|instr| instr.message() == Some("ordered_ps_done"))?;
    Some(Landmark { in_dump, in_listing: at..at + 1 })
}

/// A discard becomes a branch, in the middle of its block, to one of the blocks `exits`.
fn paired_exits(dumped: &[&Instr], listed: &[&Instr], exits: &FxHashSet<u32>) -> impl Iterator<Item = Landmark> {
    let in_dump = (0..dumped.len()).filter(|&at| dumped[at].is(OpFlags::EARLY_EXIT));
    let in_listing = (0..listed.len()).filter(|&at| listed[at].branch_targets().any(|target| exits.contains(&target)));
    in_dump.zip(in_listing).map(|(in_dump, at)| Landmark { in_dump, in_listing: at..at + 1 })
}
