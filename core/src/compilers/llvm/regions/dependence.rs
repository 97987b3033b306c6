//! An edge of the dependence graph.

use crate::ir::Register;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DependenceKind {
    /// The later node reads what the earlier one writes.
    Data,
    /// The later node overwrites what the earlier one reads.
    Anti,
    /// Both write the register.
    Output,
    /// They may touch the same memory.
    Memory,
    /// One of them is volatile, atomic or has side effects.
    Barrier,
}

/// An edge, as seen from one of its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dependence {
    /// The other end.
    pub node: usize,
    pub kind: DependenceKind,
    pub register: Option<Register>,
    pub cycles: u32,
}

impl Dependence {
    pub fn is_data(&self) -> bool {
        self.kind == DependenceKind::Data
    }
}
