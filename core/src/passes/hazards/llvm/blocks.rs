//! The control flow as LLVM sees it. Ours ends a block at every branch. In LLVM's, a conditional branch and the branches
//! directly after it end one block together, so all their edges leave from behind the last.

use fixedbitset::FixedBitSet;

use crate::ir::{BlockId, Class, Flow, OpFlags, Program};

/// By id, the instructions that LLVM added after its hazard passes, to stretch a branch that could not reach its target.
/// They bring their own waits. The jump at their end is left out where it stands for an `s_branch` that the passes saw.
pub fn long_branches(program: &Program) -> FixedBitSet {
    let mut added = FixedBitSet::with_capacity(program.id_count());
    for (index, pair) in program.blocks.windows(2).enumerate() {
        let ([.., start], [sums @ .., jump]) = (&pair[0].instrs[..], &pair[1].instrs[..]) else { continue };
        let is_llvms = pair[1].label.as_ref().is_some_and(|label| label.starts_with(".Lpost_getpc"));
        if !is_llvms || !program[*start].reads_program_counter() || program[*jump].branch_targets().next().is_none() {
            continue;
        }
        added.extend(sums.iter().chain([start]).map(|id| id.index()));
        // A conditional branch is turned round, to jump over the long one.
        let before = index.checked_sub(1).and_then(|index| program.blocks[index].instrs.last());
        added.set(
            jump.index(),
            pair[0].instrs.len() == 1 && before.is_some_and(|&id| program[id].is(OpFlags::CONDITIONAL_BRANCH)),
        );
    }
    added
}

pub struct Blocks {
    pub flow: Flow,
    /// For each of our blocks, the last of those that are one block with it.
    ends: Vec<BlockId>,
    /// See `long_branches`.
    pub unseen: FixedBitSet,
}

impl Blocks {
    pub fn of(program: &Program) -> Self {
        let mut ends: Vec<BlockId> = program.block_ids().collect();
        for next in program.block_ids().rev().filter(|next| next.0 > 0) {
            let block = BlockId(next.0 - 1);
            let may_jump =
                program.instrs_of(block).next_back().is_some_and(|(_, it)| it.is(OpFlags::CONDITIONAL_BRANCH));
            let jumps = program.instrs_of(next).next().is_some_and(|(_, it)| {
                it.class() == Class::Branch && it.branch_targets().next().is_some() && it.inline_asm.is_none()
            });
            if may_jump && jumps && program[next].is_unlabelled() {
                ends[block.index()] = ends[next.index()];
            }
        }
        Self { flow: Flow::of(program), ends, unseen: long_branches(program) }
    }

    pub fn end_of(&self, block: BlockId) -> BlockId {
        self.ends[block.index()]
    }

    /// Whether it only holds a further branch of the block before.
    pub fn is_continuation(&self, block: BlockId) -> bool {
        block.0 > 0 && self.ends[block.index() - 1] >= block
    }

    /// In listing order. The flag says that the wave does not really pass through that block.
    pub fn predecessors(&self, block: BlockId) -> impl DoubleEndedIterator<Item = (BlockId, bool)> {
        let goes_on = self.is_continuation(block);
        let entry =
            move |&pred: &BlockId| if goes_on { (pred, false) } else { (self.end_of(pred), self.end_of(pred) != pred) };
        self.flow.linear_preds(block).iter().map(entry)
    }

    /// Of the block that starts with `first`: the targets of its branches in their order, and then the next block.
    pub fn successors(&self, program: &Program, first: BlockId) -> Vec<BlockId> {
        let end = self.end_of(first);
        let instrs = (first.0..=end.0).flat_map(|part| program.instrs_of(BlockId(part)));
        let targets = instrs.flat_map(|(_, it)| it.branch_targets()).filter_map(|it| self.flow.block_numbered(it));
        let next = self.flow.linear_succs(end).iter().copied().filter(|next| next.0 == end.0 + 1);
        targets.chain(next).collect()
    }

    pub fn has_one_predecessor(&self, block: BlockId) -> bool {
        let mut ways = self.predecessors(block).map(|(pred, _)| pred);
        ways.next().is_some_and(|first| ways.all(|other| other == first))
    }
}
