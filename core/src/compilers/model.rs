//! A compiler as a value: every figure and condition in which one release may differ from another.

use std::fmt;

use serde::{Serialize, Serializer};

use super::hazards::Hazards;

#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// As the fact `compiler` spells it.
    pub id: &'static str,
    /// For people.
    pub name: &'static str,
    pub pre_ra: PreRa,
    pub ilp: Ilp,
    pub hazards: Hazards,
    pub si_blocks: SiBlocks,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PreRa {
    /// A barrier ends a scan instead of being skipped.
    pub barriers_stop_scans: bool,
    pub pops_rules: bool,
    /// Replaces the scaled wave count.
    pub waves: Option<u32>,
    pub vgpr_limit: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ilp {
    pub latencies: Latencies,
    pub latency: LatencyOverrides,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SiBlocks {
    pub grouping: Grouping,
    /// `None` chooses as llc does.
    pub variant: Option<Variant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Latencies {
    Realistic,
    Legacy,
}

/// Cycles that replace single entries of the ILP scheduler's table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LatencyOverrides {
    pub vmem: Option<u16>,
    pub smem: Option<u16>,
    pub smem_cached: Option<u16>,
    pub lds: Option<u16>,
    pub ldsdir: Option<u16>,
}

/// Which dependencies keep two loads out of one group of the SI scheduler.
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
