//! When each instruction of a block stalls, issues and finishes.

use serde::{Deserialize, Serialize};

use super::Prose;
use crate::ir::InstrId;

/// Times are cycles from the start of the block.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimelineRow {
    pub instr: InstrId,
    pub begin: u32,
    /// One after another, from `begin`.
    pub bars: Vec<Bar>,
    /// When its result or memory request is complete, if that is after the last bar.
    pub pending_until: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    pub cycles: u32,
    pub is_stall: bool,
    /// A word or two: the register, counter or unit that is waited for.
    pub label: String,
    pub sentence: Prose,
}

impl TimelineRow {
    pub fn end(&self) -> u32 {
        self.bars.iter().fold(self.begin, |time, bar| time.saturating_add(bar.cycles))
    }
}
