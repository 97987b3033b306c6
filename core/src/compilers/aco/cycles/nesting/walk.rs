//! One step of the walk over block numbers: given how a block ends, which block comes next, and inside what.

use rustc_hash::FxHashMap;

use crate::ir::BlockKind;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Depth {
    pub loops: u32,
    pub uniform_arms: u32,
    pub divergent_arms: u32,
}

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

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    OpensLoop,
    OpensDivergentArm,
    OpensUniformArm,
    OpensGuard,
    /// Or a divergent `continue`.
    DivergentBreak,
    ContinueOrBreak,
    /// It closes the innermost construct, if one is open.
    Closes,
}

impl Ending {
    pub fn shown_by(kind: BlockKind) -> Option<Self> {
        let jumps = kind.intersects(BlockKind::BREAK | BlockKind::CONTINUE);
        match kind {
            _ if kind.contains(BlockKind::LOOP_PREHEADER) => Some(Self::OpensLoop),
            _ if kind.contains(BlockKind::BRANCH) => Some(Self::OpensDivergentArm),
            _ if jumps && !kind.contains(BlockKind::UNIFORM) => Some(Self::DivergentBreak),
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
}

impl Position {
    pub const START: Self = Self { number: 0, open: None, role: None };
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
}

/// Each stack exists once, so that a `Position` is small and can be compared.
#[derive(Default)]
pub(super) struct Stacks {
    frames: Vec<Frame>,
    known: FxHashMap<(Stack, Construct), u32>,
}

impl Stacks {
    pub fn step(&mut self, from: Position, ending: Ending) -> Stride {
        use Construct::*;
        let (open, innermost) = (from.open, self.innermost(from.open));
        let outer = open.and_then(|frame| self.frames[frame as usize].outer);
        let (helpers, helpers_inside, next_open, role) = match (ending, innermost) {
            (Ending::OpensLoop, _) => (0, open, self.push(open, Loop), Some(Role::LoopHeader)),
            (Ending::OpensDivergentArm, _) => (0, open, self.push(open, DivergentThen), None),
            (Ending::OpensUniformArm, _) => (0, open, self.push(open, UniformThen), None),
            (Ending::OpensGuard, _) => (0, open, self.push(open, Guard), None),
            (Ending::DivergentBreak, _) => (1, open, open, None),
            (Ending::ContinueOrBreak, _) => (2, open, outer, Some(Role::LoopExit)),
            (Ending::Closes, Some(Loop)) => (0, outer, outer, Some(Role::LoopExit)),
            (Ending::Closes, Some(DivergentThen)) => (2, outer, self.push(outer, DivergentElse), None),
            (Ending::Closes, Some(DivergentElse)) => (1, outer, outer, Some(Role::Merge)),
            (Ending::Closes, Some(UniformThen)) => (0, outer, self.push(outer, UniformElse), None),
            (Ending::Closes, Some(Guard)) => (1, outer, outer, None),
            (Ending::Closes, Some(UniformElse) | None) => (0, outer, outer, None),
        };
        let invert = (ending == Ending::Closes && innermost == Some(DivergentThen)).then_some(from.number + helpers);
        Stride {
            from,
            to: Position { number: from.number + helpers + 1, open: next_open, role },
            helpers_inside,
            invert,
        }
    }

    /// Of the block that a stride starts from, and of its helpers.
    pub fn depths(&self, stride: &Stride) -> impl Iterator<Item = (u32, Depth)> + use<> {
        let of_helpers = self.depth(stride.helpers_inside);
        let helpers = stride.helpers().map(move |number| (number, of_helpers));
        helpers.chain([(stride.from.number, self.depth(stride.from.open))])
    }

    pub fn innermost(&self, stack: Stack) -> Option<Construct> {
        stack.map(|frame| self.frames[frame as usize].construct)
    }

    pub fn depth(&self, stack: Stack) -> Depth {
        stack.map_or_else(Depth::default, |frame| self.frames[frame as usize].depth)
    }

    fn push(&mut self, outer: Stack, construct: Construct) -> Stack {
        let mut depth = self.depth(outer);
        match construct {
            Construct::Loop => depth.loops += 1,
            Construct::DivergentThen | Construct::DivergentElse => depth.divergent_arms += 1,
            Construct::UniformThen | Construct::UniformElse => depth.uniform_arms += 1,
            Construct::Guard => {}
        }
        Some(*self.known.entry((outer, construct)).or_insert_with(|| {
            self.frames.push(Frame { construct, outer, depth });
            self.frames.len() as u32 - 1
        }))
    }
}
