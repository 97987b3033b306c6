//! Why two instructions are a VOPD pair, or are not.

use serde::{Deserialize, Serialize};

use super::{Check, Prose};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pairing {
    /// The earlier and the later instruction, each with its line.
    pub instrs: [(String, Option<u32>); 2],
    pub outcome: PairingOutcome,
    /// The outcome and its first cause.
    pub sentence: Prose,
    /// Every condition of a pair.
    pub checks: Vec<Check>,
    /// The step of `vopd` that joined them or that parted them, from 0.
    pub step: Option<u32>,
}

/// That they are a pair, or what keeps them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PairingOutcome {
    Paired,
    /// The GPU or the wave size has no pairs.
    Target,
    Opcode,
    Parity,
    Bank,
    Literal,
    Dependence,
    Distance,
    /// One of them found another partner first.
    Taken,
    /// No rule keeps them apart, and the text does not show the pass's decisions.
    Unknown,
}

impl PairingOutcome {
    pub fn label(self) -> &'static str {
        match self {
            Self::Paired => "A pair",
            Self::Target => "No pair: target",
            Self::Opcode => "No pair: opcode",
            Self::Parity => "No pair: result parity",
            Self::Bank => "No pair: source bank",
            Self::Literal => "No pair: literal",
            Self::Dependence => "No pair: dependence",
            Self::Distance => "No pair: distance",
            Self::Taken => "No pair: another came first",
            Self::Unknown => "No pair, though they fit",
        }
    }
}
