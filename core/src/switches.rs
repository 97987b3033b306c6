//! What the user can change about the passes. The defaults are the compilers' behaviour.

use std::fmt;

use serde::{Serialize, Serializer};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Switches {
    /// `barriers=stop`: a barrier ends a pre-RA scan instead of being skipped.
    pub barriers_stop_scans: bool,
    pub pops_rules: bool,
    /// Replaces the pre-RA scheduler's scaled wave count.
    pub waves: Option<u32>,
    pub vgpr_limit: Option<u32>,
    pub latencies: Latencies,
    pub latency: LatencyOverrides,
    pub force_waitdeps: bool,
    pub grouping: Grouping,
    /// `None` chooses as llc does.
    pub variant: Option<Variant>,
}

impl Default for Switches {
    fn default() -> Self {
        Self {
            barriers_stop_scans: false,
            pops_rules: true,
            waves: None,
            vgpr_limit: None,
            latencies: Latencies::Realistic,
            latency: LatencyOverrides::default(),
            force_waitdeps: false,
            grouping: Grouping::Data,
            variant: None,
        }
    }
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
