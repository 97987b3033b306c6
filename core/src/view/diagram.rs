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
    /// It leads into or out of a wait or a mitigation, which stands between the two that need it.
    Wait,
    /// No dependency, but the step relates the two.
    Reason,
    /// A link of the critical path.
    Path,
}

/// A diagram whose nodes happen one after another.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TimedDiagram {
    pub diagram: Diagram,
    /// In order of time. Each but a stall stands for the next of the diagram's nodes.
    pub moments: Vec<Moment>,
    /// The cycle at which it all ends.
    pub end: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Moment {
    /// A node of the main line, and the cycle at which it starts.
    Main(u32),
    /// A node beside that line.
    Side,
    Stall(Idle),
}

/// A stretch in which nothing issues.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Idle {
    /// The one that stalls.
    pub instr: InstrId,
    pub cycles: u32,
    pub label: String,
    /// What it waits for.
    pub note: String,
}
