//! The graph, and what its edges stand for.

use crate::compilers::aco::memory_model::Conflict;
use crate::ir::{InstrId, RegRange, Temp};

/// A block's dependency graph. It has every use of a value, but no other edge that a chain of edges implies, unless
/// that chain is too long to find cheaply.
#[derive(Debug, Default)]
pub struct Dependencies {
    /// The nodes, in program order. Markers are left out, and so is what passes add after scheduling.
    pub instrs: Vec<InstrId>,
    /// At most one for each pair of nodes.
    pub edges: Vec<Dependency>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dependency {
    /// Indices into `instrs`, the earlier first.
    pub from: u32,
    pub to: u32,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The later one reads what the earlier one writes.
    Value(Temp),
    Register(RegRange),
    /// The later one writes what the earlier one reads or writes.
    Reuse(RegRange),
    /// One writes the exec mask, and the other depends on it.
    Exec,
    Memory(Conflict),
    Spills,
    Messages,
    Exports,
    /// The pre-RA scheduler moves neither.
    Pinned,
    /// It moves nothing across one of them.
    StopsScans,
    /// The ILP scheduler keeps all but arithmetic in order.
    Queue,
    /// It lets no arithmetic sink below a store, an export or the like.
    Fence,
    /// As `Queue` or `Fence`, where a barrier is the reason.
    Barrier,
    /// Nothing is known about one of them.
    Opaque,
}
