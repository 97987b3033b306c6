//! Pairs whose wait states depend on the chip, on what the two instructions are, or on whom one asks.

use super::side::Side;
use crate::ir::Instr;
use crate::target::{CdnaSet, Gpu};

/// One way in which two instructions must be kept apart. If both sides name registers, they must share one.
#[derive(Clone, Copy)]
pub struct Spacing {
    pub chips: Chips,
    pub first: Side,
    pub second: Side,
    pub figure: Figure,
    /// What must stand directly behind the first instruction for there to be a hazard.
    pub via: Option<fn(&Instr) -> bool>,
    pub lapse: Lapse,
    /// Set unless the sources agree that the hardware needs it.
    pub dispute: Option<Dispute>,
}

#[derive(Clone, Copy)]
pub enum Chips {
    Cdna(CdnaSet),
    /// All of the rule's generations.
    Every,
}

pub(super) const CDNA: Chips = Chips::Cdna(CdnaSet::ALL);
pub(super) const CDNA1: Chips = Chips::Cdna(CdnaSet::of(&[1]));
pub(super) const CDNA2: Chips = Chips::Cdna(CdnaSet::of(&[2]));
pub(super) const CDNA3: Chips = Chips::Cdna(CdnaSet::of(&[3]));
pub(super) const CDNA4: Chips = Chips::Cdna(CdnaSet::of(&[4]));
pub(super) const UNTIL_CDNA2: Chips = Chips::Cdna(CdnaSet::of(&[1, 2]));
pub(super) const FROM_CDNA2: Chips = Chips::Cdna(CdnaSet::of(&[2, 3, 4]));
pub(super) const FROM_CDNA3: Chips = Chips::Cdna(CdnaSet::of(&[3, 4]));

/// The wait states that must lie strictly between the two.
#[derive(Clone, Copy)]
pub enum Figure {
    Fixed(u8),
    /// At most the limit of the row's window.
    Varies(fn(Meeting) -> u8),
}

/// The two instructions of a pair, on one chip.
#[derive(Clone, Copy)]
pub struct Meeting<'a> {
    pub gpu: &'a Gpu,
    pub first: &'a Instr,
    pub second: &'a Instr,
}

/// When a register stops being at stake before the wait states are over.
#[derive(Clone, Copy)]
pub enum Lapse {
    Never,
    /// Anything writes it. LLVM does not notice, and pads all the same.
    Overwritten,
    /// Another instruction of the first kind writes it, and so takes it over.
    Rewritten,
    /// A later XDL has it in its C.
    ReadAsC,
}

/// Why a pair is a difference between sources, and not a proven fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dispute {
    // LLVM asks for these.
    /// No other source mentions it.
    LlvmAlone,
    ImpliedRead,
    WrittenSince,
    NotDppSource,
    NotValuResult,
    PackedResult,
    OnlyOverwrites,
    FillAsValu,
    MaskOperand,
    OtherHalfOfVcc,
    LoadOverwrites,
    XnackMayBeOff,
    StoreInClause,
    OnlyVectorNop,
    CarryOut,
    ShorterSince22,
    // LLVM came to ask for this after release 22.
    SgprOffset,
    LongerSince22,
    DroppedBanks,
    // AMD's guides ask for these.
    AmdAlone,
    Cdna3Guide,
    UnlikeAccumulation,
    // ACO asks for these.
    OtherHardwareRegister,
    NotFirstWrite,
    OtherHalf,
    OtherForwarding,
    VccRewritten,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asker {
    Llvm,
    LaterLlvm,
    Amd,
    Aco,
}

impl Dispute {
    pub fn asker(self) -> Asker {
        match self {
            Self::SgprOffset | Self::LongerSince22 | Self::DroppedBanks => Asker::LaterLlvm,
            Self::AmdAlone | Self::Cdna3Guide | Self::UnlikeAccumulation => Asker::Amd,
            Self::OtherHardwareRegister
            | Self::NotFirstWrite
            | Self::OtherHalf
            | Self::OtherForwarding
            | Self::VccRewritten => Asker::Aco,
            _ => Asker::Llvm,
        }
    }
}

pub(super) const fn apart(chips: Chips, first: Side, second: Side, wait_states: u8) -> Spacing {
    Spacing { chips, first, second, figure: Figure::Fixed(wait_states), via: None, lapse: Lapse::Never, dispute: None }
}

pub(super) const fn apart_by(chips: Chips, first: Side, second: Side, figure: fn(Meeting) -> u8) -> Spacing {
    Spacing { figure: Figure::Varies(figure), ..apart(chips, first, second, 0) }
}

impl Spacing {
    pub(super) const fn via(self, middle: fn(&Instr) -> bool) -> Self {
        Self { via: Some(middle), ..self }
    }

    pub(super) const fn until(self, lapse: Lapse) -> Self {
        Self { lapse, ..self }
    }

    pub(super) const fn disputed(self, dispute: Dispute) -> Self {
        Self { dispute: Some(dispute), ..self }
    }

    pub fn is_on(&self, gpu: &Gpu) -> bool {
        match self.chips {
            Chips::Cdna(chips) => chips.contains(gpu),
            Chips::Every => true,
        }
    }

    /// Whether LLVM 22 pads for it.
    pub fn is_llvms(&self) -> bool {
        self.dispute.is_none_or(|dispute| dispute.asker() == Asker::Llvm)
    }

    pub fn wait_states(&self, meeting: Meeting) -> u8 {
        match self.figure {
            Figure::Fixed(wait_states) => wait_states,
            Figure::Varies(figure) => figure(meeting),
        }
    }
}
