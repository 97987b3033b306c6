//! The events of `allocate`.

use serde::Serialize;
use smallvec::SmallVec;

use super::{Decision, Gist, Outcome};
use crate::ir::{BlockId, InstrId, RegRange, Temp};
use crate::rules::AllocateRule;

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
    fn gist(&self) -> Gist {
        use {AllocateRule::*, Outcome::*};
        let made_or = |made: &[InstrId], gone: &InstrId| *made.first().unwrap_or(gone);
        match self {
            Self::Started => Started.by(Illustration.rule()),
            Self::Assigned { instr, pinned: true, .. } => Refused.by(Pinned.rule()).about(*instr),
            Self::Assigned { instr, results, before, after, .. } => {
                let rule = match results.first().map(|home| home.choice) {
                    Some(Choice::TakenOver | Choice::TiedCopy) => TiedOperand,
                    Some(Choice::Fixed | Choice::Saved) => FixedRegister,
                    _ if !before.is_empty() => FixedRegister,
                    _ => LowestFree,
                };
                // Every instruction gets registers, so only the steps that add an instruction count as changes.
                Outcome::changed_if(!before.is_empty() || !after.is_empty()).by(rule.rule()).about(*instr)
            }
            Self::Copied { copy, moves, .. } => Changed.by(Copy.rule()).about(made_or(moves, copy)),
            Self::PhiRemoved { phi, moves, .. } => Changed.by(Phi.rule()).about(made_or(moves, phi)),
            Self::PhisFed { moves, .. } => Changed.by(Phi.rule()).about(moves.first().copied()),
            Self::Branched { branch, jumps, .. } => Changed.by(Branch.rule()).about(made_or(jumps, branch)),
            Self::MarkersDropped { .. } => Changed.by(Marker.rule()),
            Self::Overflowed => Refused.by(NoSpilling.rule()),
        }
    }
}
