//! The events of `float-mode`.

use serde::Serialize;

use super::{Decision, Gist, Outcome};
use crate::compilers::aco::rounding::Rounding;
use crate::ir::{BlockId, InstrId};
use crate::rules::FloatModeRule;

/// An instruction, and how it needs 16- and 64-bit results to be rounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Need {
    pub instr: InstrId,
    pub rounding: Rounding,
    /// Whether its opcode asked for that. Other instructions round to nearest.
    pub by_suffix: bool,
}

/// The pass goes from the bottom up. A need is *open* until a setter above provides for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Event {
    /// No rounding was needed below it.
    Opened { need: Need },
    /// It loses its suffix, and needs what is open already.
    Shared { need: Need, open: Need },
    /// `setter` goes directly after it, and provides for what was open.
    Clashed { need: Need, open: Need, setter: InstrId },
    /// The block takes on what is open at the top of `successor`.
    Inherited { open: Need, successor: BlockId },
    /// The step's block needs `open`, but another successor of `fork` needs `rival`.
    Forked { open: Need, rival: Need, fork: BlockId, setter: InstrId },
    /// The step's block is the header of a loop in which `inner` changes the mode.
    Looped { open: Option<Need>, inner: InstrId, setter: InstrId },
    /// What is open at the top of the program.
    Started { open: Need },
}

impl Decision for Event {
    fn gist(&self) -> Gist {
        use FloatModeRule::*;
        match *self {
            Self::Opened { need } if !need.by_suffix => Outcome::Armed.by(Needs.rule()).about(need.instr),
            Self::Opened { need } | Self::Shared { need, .. } => Outcome::Changed.by(Suffix.rule()).about(need.instr),
            Self::Clashed { need, open, setter } => {
                Outcome::Changed.by(Clash.rule()).about(setter).due_to(need.instr).serving(open.instr)
            }
            Self::Inherited { open, .. } => Outcome::Noted.by(Successors.rule()).serving(open.instr),
            Self::Forked { open, rival, setter, .. } => {
                Outcome::Changed.by(Successors.rule()).about(setter).due_to(rival.instr).serving(open.instr)
            }
            Self::Looped { open, inner, setter } => {
                Outcome::Changed.by(Loop.rule()).about(setter).due_to(inner).serving(open.map(|open| open.instr))
            }
            Self::Started { open } => Outcome::Cleared.by(Start.rule()).about(open.instr),
        }
    }
}
