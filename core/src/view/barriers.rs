//! A block's barriers, interlock sections and memory accesses, by storage class.

use serde::{Deserialize, Serialize};

use super::{BlockId, InstrId, Prose, Unit};

/// A window on the instructions of one block that bear on memory ordering, in their order at a step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Barriers {
    pub summary: Prose,
    /// Other blocks that have a barrier or an end of an interlock section, by name.
    pub elsewhere: Vec<(BlockId, String)>,
    /// The names of the storage classes, one for each column.
    pub classes: Vec<String>,
    pub total: u32,
    /// The index of `rows[0]`.
    pub first: u32,
    pub rows: Vec<MemoryRow>,
    pub focus: Option<MemoryFocus>,
    /// What the text does not show, if anything.
    pub note: Prose,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MemoryRow {
    pub instr: InstrId,
    pub line: Option<u32>,
    /// The opcode and, for a wait, what it waits for.
    pub label: String,
    pub text: String,
    pub unit: Unit,
    /// One for each column.
    pub cells: Vec<Option<MemoryEffect>>,
    pub section: Option<SectionPart>,
    /// How it has moved against the barriers, since the pass began.
    pub crossing: Option<Crossing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MemoryEffect {
    /// It is `unordered` if no memory rule keeps it in order with anything.
    Access {
        kind: AccessKind,
        unordered: bool,
    },
    Barrier {
        acquires: bool,
        releases: bool,
    },
    /// Waves wait for each other here, without a fence on this class.
    Control,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AccessKind {
    Read,
    Write,
    Atomic,
}

/// Where a row is in an interlock section.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SectionPart {
    Start,
    Inside,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Crossing {
    Up,
    Down,
    /// It has left an interlock section, which only a rule that is switched off would have prevented.
    Unsafe,
}

/// The selected row or, failing that, the one that the step is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MemoryFocus {
    pub row: u32,
    /// The nearest rows that the memory rules do not let it cross.
    pub stop_above: Option<u32>,
    pub stop_below: Option<u32>,
    /// Whether such rows were looked for at all. The memory rules are about SSA, so they are not for hardware code.
    pub is_bounded: bool,
    pub lines: Vec<Prose>,
}
