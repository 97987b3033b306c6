//! Directed graphs, before they are laid out.

use serde::{Deserialize, Serialize};

use super::Role;
use crate::ir::{InstrId, Unit};

/// It must have no cycle. Its nodes may come in any order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Diagram {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    /// What a click on it selects.
    pub instr: Option<InstrId>,
    pub label: String,
    /// A second, smaller line, if not empty.
    pub note: String,
    pub unit: Unit,
    /// Only in a pass's own diagram. The dependency graph takes roles and groups from the step's evidence.
    pub role: Option<Role>,
    pub group: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edge {
    /// Indices into `nodes`.
    pub from: u32,
    pub to: u32,
    pub kind: EdgeKind,
    pub label: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum EdgeKind {
    /// The later instruction reads what the earlier one writes.
    Data,
    /// The later one overwrites a register that the earlier one reads or writes.
    Reuse,
    /// They may touch the same memory, or keep their order for another reason.
    Order,
    Barrier,
    Exec,
}
