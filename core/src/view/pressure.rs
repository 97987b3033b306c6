//! Register demand along a block or program.

use serde::{Deserialize, Serialize};

use super::InstrId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pressure {
    /// The name of the block in view, whether or not the charts go beyond it.
    pub block: String,
    pub instructions: u32,
    /// Each point of a curve stands for a run of instructions, and has their highest demand. These are the
    /// instructions with the most VGPRs at this step.
    pub points: Vec<InstrId>,
    /// VGPRs, then SGPRs.
    pub charts: [PressureChart; 2],
    /// The selected instruction or, failing that, the one that the step is about.
    pub cursor: Option<PressureCursor>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PressureChart {
    pub before: Vec<u32>,
    pub now: Vec<u32>,
    pub after: Vec<u32>,
    /// What no move may exceed, if the pass has such a limit.
    pub limit: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PressureCursor {
    pub point: u32,
    pub sentence: super::Prose,
}
