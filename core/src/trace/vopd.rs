//! The events of `vopd`.

use std::sync::Arc;

use serde::Serialize;

use super::{Decision, Gist, Outcome};
use crate::compilers::aco::mobility::Tie;
use crate::compilers::aco::pairing::{Clash, Clashes, Form, Half, Unfit};
use crate::ir::{Instr, InstrId, Reg};
use crate::rules::{IlpRule, VopdRule};

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Event {
    /// The block stays as the listing has it, since its earlier order was not recovered.
    Unrecovered,
    Place(Box<Placing>),
}

/// One instruction goes directly above those that have their places.
#[derive(Clone, Debug, Serialize)]
pub struct Placing {
    pub instr: InstrId,
    pub reason: Reason,
    /// What was placed in the step before, if that is a half in want of a partner.
    pub waiting: Option<InstrId>,
    /// As it was before this step, from the top down.
    pub window: Vec<(InstrId, Standing)>,
    /// How many instructions it moves down past.
    pub overtaken: u8,
    /// How many are above the window.
    pub unseen: u32,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "by", rename_all = "kebab-case")]
pub enum Reason {
    /// It is pinned, and nothing is left below it.
    Pinned,
    Pairs(Pairing),
    Unfit {
        why: Unfit,
    },
    /// Of the candidates that can be halves, `alike` have its parity and fewer have the other.
    CommonParity {
        alike: u8,
        others: u8,
    },
    Lowest,
}

#[derive(Clone, Debug, Serialize)]
pub struct Pairing {
    /// The pair takes over the id of one of its halves.
    pub pair: InstrId,
    pub form: Form,
    /// The earlier and the later instruction, as they were.
    #[serde(skip)]
    pub singles: [(InstrId, Arc<Instr>); 2],
    #[serde(skip)]
    pub halves: [Half; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "is", rename_all = "kebab-case")]
pub enum Standing {
    Ready {
        prospect: Prospect,
    },
    /// It must stay above `by`, the nearest candidate with which it shares a register.
    Blocked {
        by: InstrId,
        tie: Tie,
        reg: Reg,
    },
    /// It is pinned, and there are candidates below it.
    Pinned,
    Above {
        pinned: InstrId,
    },
}

/// Whether a ready instruction could pair in this step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Prospect {
    Unfit(Unfit),
    /// No half is waiting for a partner.
    Capable,
    Clashes(Clash),
    Fits,
}

/// All that bears on whether two instructions of the pass's input pair. Sides are 0 for the earlier and 1 for the later.
pub struct Inquiry {
    pub instrs: [InstrId; 2],
    pub halves: [Result<Half, Unfit>; 2],
    /// If both can be halves.
    pub fit: Option<Result<Form, Clashes>>,
    /// An instruction that must stay between them.
    pub middle: Option<InstrId>,
    /// Whether something between them overwrites the earlier one's result.
    pub is_overwritten: bool,
    pub course: Course,
    /// The step within their block that settled `course`.
    pub step: Option<usize>,
}

/// How the two fared, whether or not they fit together. The lower of them is the one that the pass placed first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    Paired,
    OtherBlocks,
    PinnedBetween(InstrId),
    /// The lower became the partner of what was placed before it.
    Taken {
        lower: usize,
        partner: InstrId,
    },
    /// When the lower waited for a partner, the other was above the window, with so many instructions below it.
    OutOfView {
        lower: usize,
        between: usize,
    },
    /// Then, the other had to stay above `by`.
    Blocked {
        lower: usize,
        by: InstrId,
    },
    /// Then, the other was ready, but `winner` was placed.
    PassedOver {
        lower: usize,
        winner: InstrId,
    },
    /// The order in which the compiler met them is not known.
    Unknown,
}

impl Clash {
    pub fn rule(self) -> VopdRule {
        match self {
            Self::BothY => VopdRule::Places,
            Self::Parity => VopdRule::Parity,
            Self::Banks { .. } | Self::SwapLeavesNoX { .. } => VopdRule::Banks,
            Self::Literals { .. } => VopdRule::Literal,
            Self::Reads { .. } | Self::Overwrites { .. } => VopdRule::Dependence,
        }
    }
}

impl Decision for Event {
    fn gist(&self) -> Gist {
        let Self::Place(placing) = self else { return Outcome::Noted.by(IlpRule::Unrecovered.rule()) };
        let rule = match &placing.reason {
            Reason::Pinned => VopdRule::Pinned,
            Reason::Pairs(_) => VopdRule::Pair,
            Reason::Unfit { .. } => VopdRule::UnfitFirst,
            Reason::CommonParity { .. } => VopdRule::CommonParity,
            Reason::Lowest => VopdRule::Pick,
        };
        let pairs = rule == VopdRule::Pair;
        let gist = Outcome::changed_if(pairs || placing.overtaken > 0).by(rule.rule()).about(placing.instr);
        placing.window.iter().fold(
            gist.serving(placing.waiting.filter(|_| pairs)),
            |gist, (_, standing)| match standing {
                Standing::Ready { prospect: Prospect::Clashes(clash) } => gist.despite(clash.rule()),
                _ => gist,
            },
        )
    }
}
