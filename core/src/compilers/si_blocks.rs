//! The choices that LLVM's SI scheduler leaves open.

use std::fmt;

use serde::{Serialize, Serializer};

#[derive(Clone, Debug, PartialEq)]
pub struct SiBlocks {
    pub grouping: Grouping,
    /// `None` chooses as llc does.
    pub variant: Option<Variant>,
}

/// Which dependencies keep two loads out of one group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grouping {
    Data,
    Order,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant {
    pub colouring: Colouring,
    pub picking: Picking,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colouring {
    Alone,
    Grouped,
    Consecutive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picking {
    Latency,
    Registers,
    RegistersOnly,
}

impl Variant {
    pub fn all() -> impl Iterator<Item = Self> {
        let pickings = [Picking::Latency, Picking::Registers, Picking::RegistersOnly];
        let colourings = [Colouring::Alone, Colouring::Grouped, Colouring::Consecutive];
        colourings.into_iter().flat_map(move |colouring| pickings.map(|picking| Self { colouring, picking }))
    }
}

/// As the `variant` switch spells it.
impl fmt::Display for Variant {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colouring = ["alone", "grouped", "consecutive"][self.colouring as usize];
        write!(out, "{colouring}-{}", ["latency", "registers", "registers-only"][self.picking as usize])
    }
}

impl Serialize for Variant {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
