//! What an adapter says about one instruction.

use std::borrow::Cow;

use crate::ir::{Instr, InstrId, RegisterUse};

/// The part that an instruction plays in a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Node,
    /// No node: it follows the instruction before it wherever that goes.
    Debug,
    Boundary,
    /// A boundary that control does not simply run past: a call, a return, an unconditional branch.
    Departure,
}

impl Part {
    pub fn is_boundary(self) -> bool {
        matches!(self, Self::Boundary | Self::Departure)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemoryOrder {
    /// It touches no memory, or only memory that never changes.
    Free,
    /// It keeps its order with the stores that may touch the same bytes.
    Plain,
    /// It keeps its order with every access that is not free.
    Barrier,
}

/// The kind of memory that an opcode accesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Buffer,
    Image,
    Flat,
    Global,
    Scratch,
    Scalar,
    Lds,
    Export,
    Other,
}

impl Family {
    pub fn is_vector_memory(self) -> bool {
        matches!(self, Self::Buffer | Self::Image | Self::Flat | Self::Global | Self::Scratch)
    }
}

/// The facts that go by the opcode.
#[derive(Clone, Copy, Debug)]
pub struct Traits {
    pub family: Family,
    pub part: Part,
    pub loads: bool,
    pub stores: bool,
    pub side_effects: bool,
    pub high_latency: bool,
    pub is_copy: bool,
    pub cycles: u32,
    /// What a result after the first one takes.
    pub further_result_cycles: u32,
}

pub struct Facts<'a> {
    pub id: InstrId,
    pub instr: &'a Instr,
    pub part: Part,
    pub traits: Traits,
    pub order: MemoryOrder,
    pub registers: Cow<'a, [RegisterUse]>,
    /// The allocations that a plain access may touch. Empty if they are not known.
    pub objects: &'a [u32],
    /// Of a scalar access.
    pub offset: i64,
}

/// Whether two plain accesses, the earlier one first, may touch the same bytes.
pub type MayConflict = fn(&Facts, &Facts) -> bool;
