//! The backward search, which is `llvm-search`.

use rustc_hash::FxHashSet;

use super::view::is_inline;
use super::visit::Visit;
use crate::ir::{BlockId, Instr, InstrId};

/// The evidence lists at most this many instructions of a path, those nearest to its start.
const LONGEST_TRAIL: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// A block is entered only by the first path that comes to it.
    BlocksOnce,
    /// It is entered again by each path that has counted differently.
    EveryPath,
    /// The same, until the first finding.
    AnyPath,
}

/// What one path has counted so far. The notes mean what the rule makes them mean.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Tally {
    pub count: u8,
    pub notes: [u8; 7],
}

pub enum Look {
    Found,
    Ends,
    Passes,
}

pub struct Hit {
    pub instr: InstrId,
    pub tally: Tally,
    /// Whether the path counts a branch that the wave would have jumped over.
    pub has_untaken_branch: bool,
    /// While recording: what lies between it and the current instruction, oldest first, and the blocks on the way.
    pub between: Vec<InstrId>,
    pub path: Vec<BlockId>,
}

/// A path that has come to the end of a block.
struct Branch {
    block: BlockId,
    tally: Tally,
    trail_length: usize,
    has_untaken_branch: bool,
}

impl Visit<'_> {
    /// Goes back from the current instruction, depth first. `look` sees each instruction, and may count it.
    pub fn search(&self, reach: Reach, look: &mut dyn FnMut(&mut Tally, InstrId, &Instr) -> Look) -> Vec<Hit> {
        self.search_hopeful(reach, &|_, _| true, look)
    }

    /// The same, but a path enters only the blocks from which `has_hope` says that it could find something.
    pub fn search_hopeful(
        &self,
        reach: Reach,
        has_hope: &dyn Fn(BlockId, &Tally) -> bool,
        look: &mut dyn FnMut(&mut Tally, InstrId, &Instr) -> Look,
    ) -> Vec<Hit> {
        let (mut hits, mut open, mut entered) = (Vec::new(), Vec::new(), FxHashSet::default());
        let (mut trail, is_recording) = (Vec::<(BlockId, InstrId)>::new(), self.trace.is_recording());
        let mut branch =
            Branch { block: self.block, tally: Tally::default(), trail_length: 0, has_untaken_branch: false };
        let mut ids = &self.program[self.block].instrs[..self.at];
        loop {
            let Branch { block, mut tally, has_untaken_branch, .. } = branch;
            let mut looked_at = 1;
            let goes_on = ids.iter().rev().all(|&id| {
                looked_at += 1;
                if self.blocks.unseen.contains(id.index()) {
                    return true;
                }
                match look(&mut tally, id, &self.program[id]) {
                    Look::Passes => {
                        trail.extend((is_recording && trail.len() < LONGEST_TRAIL).then_some((block, id)));
                        return true;
                    }
                    Look::Found => {
                        let between = trail.iter().rev().map(|&(_, id)| id).collect();
                        let blocks = [block].into_iter().chain(trail.iter().rev().map(|&(block, _)| block));
                        let mut path: Vec<_> = blocks.chain([self.block]).filter(|_| is_recording).collect();
                        path.dedup();
                        // A path that ends where it starts may still have gone round a loop.
                        path.extend((path.len() == 1 && !entered.is_empty()).then_some(block));
                        hits.push(Hit { instr: id, tally, has_untaken_branch, between, path });
                    }
                    Look::Ends => {}
                }
                false
            });
            if goes_on {
                let before = open.len();
                open.extend(self.blocks.predecessors(block).rev().map(|(block, is_untaken)| Branch {
                    block,
                    tally,
                    trail_length: trail.len(),
                    has_untaken_branch: has_untaken_branch || is_untaken,
                }));
                looked_at += open.len() - before;
                // Any finding will do, and the nearest is seldom behind a branch that skips code.
                let is_above = |way: &Branch| reach == Reach::AnyPath && way.block.0 + 1 == block.0;
                if let Some(above) = open[before..].iter().position(is_above) {
                    open[before + above..].rotate_left(1);
                }
            }
            if !self.effort.spend(looked_at) || (reach == Reach::AnyPath && !hits.is_empty()) {
                return hits;
            }
            branch = loop {
                let Some(next) = open.pop() else { return hits };
                if has_hope(next.block, &next.tally)
                    && entered
                        .insert((next.block, if reach == Reach::BlocksOnce { Tally::default() } else { next.tally }))
                {
                    break next;
                }
            };
            trail.truncate(branch.trail_length);
            ids = &self.program[branch.block].instrs;
        }
    }

    /// The first producer on any path that `ends` does not cut off before.
    pub fn find(&self, is_producer: &dyn Fn(&Instr) -> bool, ends: &dyn Fn(&Instr) -> bool) -> Option<Hit> {
        let look = &mut |_: &mut Tally, _, instr: &Instr| match () {
            () if is_producer(instr) => Look::Found,
            () if ends(instr) => Look::Ends,
            () => Look::Passes,
        };
        self.search(Reach::AnyPath, look).pop()
    }

    /// The first producer of each path that is fewer than `limit` wait states away. `count` is its distance.
    pub fn within(&self, reach: Reach, limit: u8, is_producer: &mut dyn FnMut(InstrId, &Instr) -> bool) -> Vec<Hit> {
        self.search(reach, &mut |tally, id, instr| {
            if is_producer(id, instr) {
                return Look::Found;
            }
            tally.count = tally.count.saturating_add(self.wait_states(instr));
            if tally.count >= limit { Look::Ends } else { Look::Passes }
        })
    }

    /// A line that was not read may be no instruction at all.
    pub fn wait_states(&self, instr: &Instr) -> u8 {
        let is_timeless = is_inline(instr) || instr.is_opaque() || instr.is_pseudo();
        if is_timeless { 0 } else { instr.nop_states(self.target.generation()).unwrap_or(1) }
    }
}

/// Of several that are as near, the first.
pub fn nearest(hits: Vec<Hit>) -> Option<Hit> {
    hits.into_iter().min_by_key(|hit| hit.tally.count)
}
