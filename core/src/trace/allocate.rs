//! The events of `allocate`.

use serde::Serialize;
use smallvec::SmallVec;

use super::{Decision, Outcome};
use crate::ir::{BlockId, InstrId, RegRange, Temp};
use crate::rules::{AllocateRule, Rule};

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Event {
    Started,
    /// `instr` stays, now with registers. `before` and `after` are the moves around it.
    Assigned {
        instr: InstrId,
        results: Homes,
        before: Vec<InstrId>,
        after: Vec<InstrId>,
        pinned: bool,
    },
    /// `moves` stand in place of `copy`.
    Copied {
        copy: InstrId,
        results: Homes,
        moves: Vec<InstrId>,
    },
    /// `phi` is gone. It has no `result` if nothing reads it, and `moves` only if it lies on a critical edge.
    PhiRemoved {
        phi: InstrId,
        result: Option<RegRange>,
        moves: Vec<InstrId>,
    },
    /// This block's share of the phis of `successor`.
    PhisFed {
        successor: BlockId,
        logical: bool,
        moves: Vec<InstrId>,
    },
    /// `jumps` is empty if the branch only led to the next block.
    Branched {
        branch: InstrId,
        jumps: Vec<InstrId>,
        before: Vec<InstrId>,
    },
    MarkersDropped {
        count: usize,
    },
    /// The program uses registers that the hardware does not have.
    Overflowed,
}

pub type Homes = SmallVec<[Home; 2]>;

/// Where a value lives.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Home {
    pub temp: Temp,
    pub reg: RegRange,
    pub choice: Choice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Choice {
    LowestFree,
    /// The same, among the VGPRs that no ordinary value uses.
    Linear,
    /// The register that the instruction has to write.
    Fixed,
    /// Moved there from the register that the instruction has to write.
    Saved,
    /// The register of its tied operand, which is not needed afterwards.
    TakenOver,
    /// A new one, into which its tied operand is copied.
    TiedCopy,
    /// Where the other end of a copy or a phi is.
    SavesMove,
}

impl Decision for Event {
    fn rule(&self) -> &'static Rule {
        let rule = match self {
            Self::Started => AllocateRule::Illustration,
            Self::Assigned { pinned: true, .. } => AllocateRule::Pinned,
            Self::Assigned { results, before, .. } => match results.first().map(|home| home.choice) {
                Some(Choice::TakenOver | Choice::TiedCopy) => AllocateRule::TiedOperand,
                Some(Choice::Fixed | Choice::Saved) => AllocateRule::FixedRegister,
                _ if !before.is_empty() => AllocateRule::FixedRegister,
                _ => AllocateRule::LowestFree,
            },
            Self::Copied { .. } => AllocateRule::Copy,
            Self::PhiRemoved { .. } | Self::PhisFed { .. } => AllocateRule::Phi,
            Self::Branched { .. } => AllocateRule::Branch,
            Self::MarkersDropped { .. } => AllocateRule::Marker,
            Self::Overflowed => AllocateRule::NoSpilling,
        };
        rule.rule()
    }

    /// Every instruction gets registers, so only the steps that add or remove one count as changes.
    fn outcome(&self) -> Outcome {
        match self {
            Self::Started => Outcome::Started,
            Self::Assigned { pinned: true, .. } | Self::Overflowed => Outcome::Refused,
            Self::Assigned { before, after, .. } if before.is_empty() && after.is_empty() => Outcome::Noted,
            _ => Outcome::Changed,
        }
    }

    fn subject(&self) -> Option<InstrId> {
        match self {
            Self::Assigned { instr, .. } => Some(*instr),
            Self::Copied { copy: gone, moves, .. }
            | Self::PhiRemoved { phi: gone, moves, .. }
            | Self::Branched { branch: gone, jumps: moves, .. } => Some(*moves.first().unwrap_or(gone)),
            Self::PhisFed { moves, .. } => moves.first().copied(),
            Self::Started | Self::MarkersDropped { .. } | Self::Overflowed => None,
        }
    }

    fn culprit(&self) -> Option<InstrId> {
        None
    }
}
