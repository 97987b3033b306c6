//! One step of the walk over block numbers: given how a block ends, which block comes next, and inside what.

use rustc_hash::FxHashMap;

use super::regions::{Depth, Region, RegionKind, Regions};
use crate::compilers::parts::cycles::JumpingArms;
use crate::ir::BlockKind;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Construct {
    Loop,
    DivergentThen,
    DivergentElse,
    UniformThen,
    UniformElse,
    /// A jump over code while no lane is active.
    Guard,
}

impl Construct {
    fn kind(self) -> RegionKind {
        let is_else = matches!(self, Self::DivergentElse | Self::UniformElse);
        match self {
            Self::Loop => RegionKind::Loop,
            Self::DivergentThen | Self::DivergentElse => RegionKind::Arm { is_divergent: true, is_else },
            Self::UniformThen | Self::UniformElse => RegionKind::Arm { is_divergent: false, is_else },
            Self::Guard => RegionKind::Skippable,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    OpensLoop,
    OpensDivergentArm,
    OpensUniformArm,
    OpensGuard,
    /// Or a divergent `continue`.
    DivergentBreak,
    /// Where such arms stand alone: it closes a uniform then-arm, with no else-arm to follow, or a loop.
    UniformBreak,
    ContinueOrBreak,
    /// It closes the innermost construct, if one is open.
    Closes,
}

impl Ending {
    pub fn shown_by(kind: BlockKind, arms: JumpingArms) -> Option<Self> {
        let jumps = kind.intersects(BlockKind::BREAK | BlockKind::CONTINUE);
        match kind {
            _ if kind.contains(BlockKind::LOOP_PREHEADER) => Some(Self::OpensLoop),
            _ if kind.contains(BlockKind::BRANCH) => Some(Self::OpensDivergentArm),
            _ if jumps && !kind.contains(BlockKind::UNIFORM) => Some(Self::DivergentBreak),
            _ if jumps && arms == JumpingArms::StandAlone => Some(Self::UniformBreak),
            _ if kind.contains(BlockKind::CONTINUE_OR_BREAK) => Some(Self::ContinueOrBreak),
            _ => None,
        }
    }
}

/// The constructs that are open: an index into `Stacks`, or `None` at the top level.
pub(super) type Stack = Option<u32>;

/// Where the walk stands: at which block number, and inside what.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub number: u32,
    pub open: Stack,
    pub role: Option<Role>,
}

/// What a block is to the construct that has just opened or closed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    LoopHeader,
    LoopExit,
    Merge,
    /// It follows a divergent break and its helper, and ends an arm that stands alone.
    AfterBreak,
}

impl Position {
    pub const START: Self = Self { number: 0, open: None, role: None };

    /// Whether a block of this kind can stand here.
    pub fn fits(self, kind: BlockKind) -> bool {
        let told =
            BlockKind::INVERT | BlockKind::TOP_LEVEL | BlockKind::MERGE | BlockKind::LOOP_HEADER | BlockKind::LOOP_EXIT;
        let mut expected = match self.role {
            Some(Role::LoopHeader) => BlockKind::LOOP_HEADER,
            Some(Role::LoopExit) => BlockKind::LOOP_EXIT,
            Some(Role::Merge) => BlockKind::MERGE,
            Some(Role::AfterBreak) | None => BlockKind::empty(),
        };
        expected.set(BlockKind::TOP_LEVEL, self.open.is_none());
        kind & told == expected
    }
}

/// One step of the walk. The numbers between `from` and `to` are *helpers*: blocks that only carry edges.
pub(super) struct Stride {
    pub from: Position,
    pub to: Position,
    helpers_inside: Stack,
    /// The number of the helper that flips the exec mask for an else-arm.
    pub invert: Option<u32>,
}

impl Stride {
    pub fn helpers(&self) -> std::ops::Range<u32> {
        self.from.number + 1..self.to.number
    }
}

struct Frame {
    construct: Construct,
    outer: Stack,
    depth: Depth,
    /// A block number by which it must have closed, if it and those around it are to close in time.
    end: u32,
}

/// Each stack exists once, so that a `Position` is small and can be compared.
pub(super) struct Stacks {
    pub arms: JumpingArms,
    frames: Vec<Frame>,
    known: FxHashMap<(Stack, Construct, u32), u32>,
}

impl Stacks {
    pub fn new(arms: JumpingArms) -> Self {
        Self { arms, frames: Vec::new(), known: FxHashMap::default() }
    }

    /// `end` is a block number that is known to lie beyond whatever opens here.
    pub fn step(&mut self, from: Position, ending: Ending, end: Option<u32>) -> Stride {
        use Construct::*;
        let after_break = (self.arms == JumpingArms::StandAlone).then_some(Role::AfterBreak);
        let stands_alone = ending == Ending::UniformBreak || from.role == Some(Role::AfterBreak);
        let (open, innermost) = (from.open, self.innermost(from.open));
        let outer = open.and_then(|frame| self.frames[frame as usize].outer);
        let (helpers, helpers_inside, next_open, role) = match (ending, innermost) {
            (Ending::OpensLoop, _) => (0, open, self.push(open, Loop, None), Some(Role::LoopHeader)),
            (Ending::OpensDivergentArm, _) => (0, open, self.push(open, DivergentThen, end), None),
            (Ending::OpensUniformArm, _) => (0, open, self.push(open, UniformThen, end), None),
            (Ending::OpensGuard, _) => (0, open, self.push(open, Guard, end), None),
            (Ending::DivergentBreak, _) => (1, open, open, after_break),
            (Ending::ContinueOrBreak, _) => (2, open, outer, Some(Role::LoopExit)),
            (_, Some(DivergentThen)) if stands_alone => (1, outer, outer, Some(Role::Merge)),
            (_, Some(UniformThen)) if stands_alone => (0, outer, outer, None),
            (_, Some(Loop)) => (0, outer, outer, Some(Role::LoopExit)),
            (_, Some(DivergentThen)) => (2, outer, self.push(outer, DivergentElse, None), None),
            (_, Some(DivergentElse)) => (1, outer, outer, Some(Role::Merge)),
            (_, Some(UniformThen)) => (0, outer, self.push(outer, UniformElse, None), None),
            (_, Some(Guard)) => (1, outer, outer, None),
            (_, Some(UniformElse) | None) => (0, outer, outer, None),
        };
        let invert = (ending == Ending::Closes && innermost == Some(DivergentThen) && !stands_alone)
            .then_some(from.number + helpers);
        Stride {
            from,
            to: Position { number: from.number + helpers + 1, open: next_open, role },
            helpers_inside,
            invert,
        }
    }

    /// What a whole walk has gone through. One frame can stand for several regions, one after another.
    pub fn regions<'a>(&self, walk: impl Iterator<Item = &'a Stride>) -> Regions {
        let (mut regions, mut open) = (Regions::default(), Vec::<(u32, usize)>::new());
        for stride in walk {
            let helpers = stride.helpers().map(|number| (number, stride.helpers_inside));
            for (number, stack) in [(stride.from.number, stride.from.open)].into_iter().chain(helpers) {
                let Some(frame) = stack else {
                    open.clear();
                    continue;
                };
                let Frame { construct, outer, .. } = self.frames[frame as usize];
                while open.pop_if(|&mut (top, _)| top != frame && Some(top) != outer).is_some() {}
                if open.last().is_none_or(|&(top, _)| top != frame) {
                    let outer = open.last().map(|&(_, region)| region);
                    open.push((frame, regions.all.len()));
                    regions.all.push(Region { kind: construct.kind(), outer, entry: number });
                }
                regions.innermost.extend(open.last().map(|&(_, region)| (number, region)));
            }
        }
        regions
    }

    pub fn innermost(&self, stack: Stack) -> Option<Construct> {
        stack.map(|frame| self.frames[frame as usize].construct)
    }

    pub fn depth(&self, stack: Stack) -> Depth {
        stack.map_or_else(Depth::default, |frame| self.frames[frame as usize].depth)
    }

    /// Whether something is still open that must have closed by now.
    pub fn is_overdue(&self, position: Position) -> bool {
        position.number >= self.end(position.open)
    }

    fn end(&self, stack: Stack) -> u32 {
        stack.map_or(u32::MAX, |frame| self.frames[frame as usize].end)
    }

    fn push(&mut self, outer: Stack, construct: Construct, end: Option<u32>) -> Stack {
        let depth = self.depth(outer);
        let may_stand_alone = self.arms == JumpingArms::StandAlone && depth.loops > 0;
        let fewest_to_close = match construct {
            Construct::DivergentThen if !may_stand_alone => 5,
            Construct::UniformThen if !may_stand_alone => 2,
            Construct::DivergentThen | Construct::DivergentElse | Construct::Guard => 2,
            Construct::UniformThen | Construct::UniformElse | Construct::Loop => 1,
        };
        let end = self.end(outer).saturating_sub(fewest_to_close).min(end.unwrap_or(u32::MAX));
        let depth = depth.within(construct.kind());
        Some(*self.known.entry((outer, construct, end)).or_insert_with(|| {
            self.frames.push(Frame { construct, outer, depth, end });
            self.frames.len() as u32 - 1
        }))
    }
}
