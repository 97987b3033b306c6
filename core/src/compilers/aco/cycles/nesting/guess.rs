//! Finds a nesting that fits a final listing, in which empty blocks and some branches are gone.
//!
//! It is a depth-first search. At each block number it tries the endings that the block may have, and backs up when a
//! later block's kind contradicts the walk.

use rustc_hash::FxHashSet;

use super::regions::Regions;
use super::walk::{Construct, Ending, Position, Role, Stacks, Stride};
use crate::compilers::parts::cycles::JumpingArms;
use crate::ir::{Block, BlockId, BlockKind, Flow, Instr, OpFlags, Program};

/// How many positions the search may visit. Missing blocks can make it exponential.
const BUDGET: usize = 20_000;
const BUDGET_PER_BLOCK: usize = 32;

struct Search<'a> {
    listing: &'a Program,
    flow: Flow,
    /// By block: the numbers of the later blocks that a lane can go on to.
    logical_succs: Vec<Vec<u32>>,
    last: u32,
    stacks: Stacks,
}

pub(super) fn regions(listing: &Program, arms: JumpingArms) -> Option<Regions> {
    let last = listing.blocks.iter().filter(|block| !is_discard(block)).map(|block| block.number).max()?;
    let (flow, mut logical_succs) = (Flow::of(listing), vec![Vec::new(); listing.blocks.len()]);
    for block in listing.block_ids() {
        for pred in flow.logical_preds(block).iter().filter(|&&pred| pred < block) {
            logical_succs[pred.index()].push(listing[block].number);
        }
    }
    let mut search = Search { listing, flow, logical_succs, last, stacks: Stacks::new(arms) };
    let budget = BUDGET + BUDGET_PER_BLOCK * listing.blocks.len();
    // Numbers only rise along a path, so a position that is met again has failed before.
    let mut visited = FxHashSet::default();
    let mut path: Vec<(Stride, &[Ending])> = Vec::new();
    let (mut position, mut untried) = (Position::START, search.endings(Position::START));
    while position.number <= last || position.open.is_some() {
        let Some((&ending, rest)) = untried.split_first() else {
            let (undone, rest) = path.pop()?;
            (position, untried) = (undone.from, rest);
            continue;
        };
        untried = rest;
        let stride = search.stacks.step(position, ending, search.end_of_arm(position.number));
        if search.allows(&stride, ending) && visited.insert(stride.to) {
            (position, untried) = (stride.to, search.endings(stride.to));
            path.push((stride, rest));
        }
        if visited.len() > budget {
            return None;
        }
    }
    let mut regions = search.stacks.regions(path.iter().map(|(stride, _)| stride));
    regions.innermost.retain(|&number, _| number <= last);
    Some(regions)
}

fn is_discard(block: &Block) -> bool {
    block.kind.contains(BlockKind::DISCARD_EARLY_EXIT)
}

fn resumes(block: &Block) -> bool {
    block.kind.contains(BlockKind::RESUME)
}

impl Search<'_> {
    fn printed(&self, number: u32) -> Option<&Block> {
        self.flow.block_numbered(number).map(|block| &self.listing[block])
    }

    /// In the order in which they are tried; none if the block there contradicts the walk.
    fn endings(&self, position: Position) -> &'static [Ending] {
        use Ending::*;
        if position.number > self.last || self.stacks.is_overdue(position) {
            return &[];
        }
        if position.role == Some(Role::AfterBreak) {
            let fits = |block: &Block| position.fits(block.kind) && block.logical_preds.is_empty();
            return if self.printed(position.number).is_none_or(fits) { &[Closes] } else { &[] };
        }
        let arms_stand_alone = self.stacks.arms == JumpingArms::StandAlone;
        let Some(block) = self.flow.block_numbered(position.number) else {
            return match arms_stand_alone {
                true => &[Closes, UniformBreak, DivergentBreak, OpensGuard],
                false => &[Closes, DivergentBreak, OpensGuard],
            };
        };
        let kind = self.listing[block].kind;
        match Ending::shown_by(kind, self.stacks.arms) {
            _ if !position.fits(kind) => &[],
            Some(OpensLoop) => &[OpensLoop],
            Some(OpensDivergentArm) => &[OpensDivergentArm],
            Some(DivergentBreak) => &[DivergentBreak],
            Some(UniformBreak) => &[UniformBreak],
            Some(_) => &[ContinueOrBreak],
            None if kind.intersects(BlockKind::BREAK | BlockKind::CONTINUE) => &[Closes],
            None => match self.final_branch(block) {
                Some(branch) if branch.is(OpFlags::TESTS_EXEC) => &[OpensGuard, Closes, OpensUniformArm],
                // A block from which lanes go on in two ways closes nothing.
                Some(_) if arms_stand_alone && self.end_of_arm(position.number).is_none() => &[OpensUniformArm, Closes],
                Some(_) => &[OpensUniformArm],
                None => &[Closes, OpensGuard, OpensUniformArm],
            },
        }
    }

    /// If lanes leave this block in two ways, the second leads past its then-arm. Without that limit, each link of an
    /// else-if chain would double the search.
    fn end_of_arm(&self, number: u32) -> Option<u32> {
        self.logical_succs[self.flow.block_numbered(number)?.index()].get(1).copied()
    }

    /// The conditional branch that ends the block, unless it only leaves for a discard.
    fn final_branch(&self, block: BlockId) -> Option<&Instr> {
        let discards = |instr: &Instr| instr.branch_targets().any(|to| self.printed(to).is_some_and(is_discard));
        let mut last_two = self.listing.instrs_of(block).rev().take(2).map(|(_, instr)| instr);
        last_two.find(|instr| instr.is(OpFlags::CONDITIONAL_BRANCH) && !discards(instr))
    }

    fn allows(&self, stride: &Stride, ending: Ending) -> bool {
        let Position { number, open, .. } = stride.from;
        let is_possible = match ending {
            Ending::OpensGuard => open.is_some(),
            Ending::DivergentBreak => self.stacks.depth(open).loops > 0,
            Ending::ContinueOrBreak => return self.stacks.innermost(open) == Some(Construct::Loop),
            Ending::UniformBreak => {
                let closes = matches!(self.stacks.innermost(open), Some(Construct::UniformThen | Construct::Loop));
                closes && self.stacks.depth(open).loops > 0
            }
            // A ray-tracing shader goes on in a new top-level block after each shader that it calls.
            Ending::Closes => open.is_some() || number == self.last || self.printed(number + 1).is_some_and(resumes),
            _ => true,
        };
        let can_be_helper = |number: u32| {
            let inverts = stride.invert == Some(number);
            let fits =
                |block: &Block| block.logical_preds.is_empty() && block.kind.contains(BlockKind::INVERT) == inverts;
            number <= self.last && self.printed(number).is_none_or(fits)
        };
        is_possible && stride.helpers().all(can_be_helper)
    }
}
