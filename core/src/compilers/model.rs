//! A compiler as a value: every figure and condition in which one release may differ from another.
//!
//! A pass reads the fields that concern it, and never asks which release it runs for. So a field is named for the
//! behaviour that it sets. The texts of rules cite fields by their paths: see `Model::fill`.

use serde::{Serialize, Serializer};

use super::aco::occupancy::OccupancyPolicy;
use super::aco::timing::{Latencies, LatencyRow, Timings};
use super::hazards::Hazards;
use super::si_blocks::SiBlocks;
use crate::analysis::memory_events::LoadPaths;
use crate::ir::{Class, Format};

#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// As the fact `compiler` spells it.
    pub id: &'static str,
    /// For people.
    pub name: &'static str,
    /// The very version that the model is measured against.
    pub exact_name: &'static str,
    pub pre_ra: PreRa,
    pub ilp: Ilp,
    /// What the compiler believes about vector loads. The wait pass and the cycle model go by this.
    pub load_paths: LoadPaths,
    pub hazards: Hazards,
    pub delays: Delays,
    /// Shared by the ILP scheduler, the delay pass and the cycle model.
    pub timings: Timings,
    pub cycles: Cycles,
    pub si_blocks: SiBlocks,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PreRa {
    pub occupancy: OccupancyPolicy,
    pub smem: ScanLimits,
    pub vmem: ScanLimits,
    pub lds: ScanLimits,
    /// Replaces the budget of `lds` for an LDS-direct load.
    pub lds_direct_budget: ByWaves,
    pub position_reach: ByWaves,
    pub ngg_position_reach: ByWaves,
    /// How many hardware instructions a store may cross to join a clause.
    pub store_budget: ByWaves,
    /// A load joins a clause from fewer positions above it than this, plus one for each move so far.
    pub clause_reach: ByWaves,
    /// An SMEM scan moves a VMEM instruction down by fewer positions than this.
    pub vmem_postponement: ByWaves,
    /// Later scans take no work away from an SMEM load that has at most this many instructions to cover it.
    pub smem_cover: ByWaves,
    /// A barrier ends a scan instead of being skipped.
    pub barriers_stop_scans: bool,
    /// Accesses stay inside the ordered section of a pixel interlock, and other work stays out of it.
    pub pops_rules: bool,
    /// The user's replacements for the scaled wave count N and for the VGPR limit.
    pub waves: Option<u32>,
    pub vgpr_limit: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct ScanLimits {
    /// How many positions away from its anchor a scan looks.
    pub reach: ByWaves,
    /// How many instructions it finds to cover the anchor's latency.
    pub budget: ByWaves,
}

/// A figure that depends on the scaled wave count N. More waves hide more latency, so there is less to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ByWaves {
    pub base: i32,
    pub per_wave: i32,
}

impl ByWaves {
    pub fn signed(self, waves: u32) -> i32 {
        self.base + self.per_wave * waves.cast_signed()
    }

    /// Never below 0.
    pub fn at(self, waves: u32) -> u32 {
        self.signed(waves).max(0).cast_unsigned()
    }
}

/// As the formula that a rule shows: `349 − 35N`, `4N` or `64`.
impl Serialize for ByWaves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let factor = if self.per_wave.abs() == 1 { String::new() } else { self.per_wave.abs().to_string() };
        serializer.serialize_str(&match (self.base, self.per_wave) {
            (base, 0) => base.to_string(),
            (0, 1..) => format!("{factor}N"),
            (base, 1..) => format!("{base} + {factor}N"),
            (base, _) => format!("{base} − {factor}N"),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Ilp {
    pub latencies: Latencies,
    /// Whose figure each `LatencyRow` holds. Only explanations read this.
    #[serde(skip)]
    pub sources: [Source; LatencyRow::COUNT],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Release,
    Legacy,
    User,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Delays {
    /// The vector classes whose results `s_delay_alu` names as transcendental.
    #[serde(skip)]
    pub transcendental: &'static [Class],
    /// Whether a matrix multiplication counts in the distance back to a VALU result.
    pub counts_wmma: bool,
    /// An atomic with one of these in its name shares a clause with loads or stores, as if it were none.
    pub overlooked_atomics: &'static [&'static str],
    /// The most instructions under one `s_clause`.
    pub longest_clause_gfx10: usize,
    pub longest_clause_since_gfx11: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cycles {
    pub latencies: Latencies,
    pub export_latency: u16,
    /// What the statistics count as VMEM.
    #[serde(skip)]
    pub vmem_formats: &'static [Format],
}
