//! The pre-RA scheduler of each release.

use serde::{Serialize, Serializer};

use crate::compilers::aco::occupancy::{Aim, OccupancyPolicy, WaveChoice};
use crate::rules::PreRaRule;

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
    /// Whether a scan ends at its first mate, and brings that one's whole clause. Otherwise it gathers mates one by one.
    pub fetches_whole_clauses: bool,
    /// Whether stores take their turn among the loads, rather than get a walk of their own afterwards.
    pub stores_in_main_walk: bool,
    /// Whether the signal and the wait of a split barrier are anchors.
    pub scans_split_barriers: bool,
    pub barrier_reach: ByWaves,
    /// Whether nothing crosses a pinned instruction. Otherwise it only stays put itself.
    pub pinned_stop_scans: bool,
    /// Whether a jump to other code counts as depending on `exec`.
    pub jumps_need_exec: bool,
    /// Whether its SSA groups operands into vectors. Liveness follows the brackets of the text in any case.
    pub has_operand_vectors: bool,
    /// Whether the ends of an interlock section hold fences back as a control barrier does. It is one of `pops_rules`.
    pub interlock_is_control: bool,
    /// A barrier ends a scan instead of being skipped.
    pub barriers_stop_scans: bool,
    /// Accesses stay inside the ordered section of a pixel interlock, and other work stays out of it.
    pub pops_rules: bool,
    /// The user's replacements for the waves to plan for, for the scaled wave count N and for the VGPR limit.
    pub target_waves: Option<u32>,
    pub waves: Option<u32>,
    pub vgpr_limit: Option<u32>,
}

impl PreRa {
    pub(in crate::compilers) const MESA_25_0: Self = Self {
        occupancy: OccupancyPolicy {
            aims: [Aim { from_vgprs: 0, waves: 7 }, Aim { from_vgprs: 25, waves: 6 }, Aim { from_vgprs: 29, waves: 5 }],
            headroom: 12,
            least_vgprs: 24,
            least_waves: 4,
            choice: WaveChoice::Stepped,
            counts_fixed_vgprs: false,
            spare_vgprs: 2,
            ray_tracing_vgprs: [128; 2],
            stream_out_sgprs: None,
        },
        smem: ScanLimits { reach: by_waves(349, -35), budget: by_waves(64, -4) },
        vmem: ScanLimits { reach: by_waves(1023, -64), budget: by_waves(256, -16) },
        lds: ScanLimits { reach: by_waves(64, 0), budget: by_waves(32, 0) },
        lds_direct_budget: by_waves(10, 0),
        position_reach: by_waves(511, 0),
        ngg_position_reach: by_waves(127, 0),
        store_budget: by_waves(0, 4),
        clause_reach: by_waves(0, 2),
        vmem_postponement: by_waves(0, 4),
        smem_cover: by_waves(10, -1),
        fetches_whole_clauses: false,
        stores_in_main_walk: false,
        scans_split_barriers: false,
        barrier_reach: by_waves(128, 0),
        pinned_stop_scans: false,
        jumps_need_exec: false,
        has_operand_vectors: false,
        interlock_is_control: false,
        barriers_stop_scans: false,
        pops_rules: true,
        target_waves: None,
        waves: None,
        vgpr_limit: None,
    };
    pub(in crate::compilers) const MESA_26_1: Self = Self {
        occupancy: OccupancyPolicy {
            choice: WaveChoice::WithHeadroom,
            counts_fixed_vgprs: true,
            ray_tracing_vgprs: [128, 144],
            stream_out_sgprs: Some(104),
            ..Self::MESA_25_0.occupancy
        },
        smem: ScanLimits { reach: by_waves(255, -16), budget: by_waves(128, -8) },
        fetches_whole_clauses: true,
        stores_in_main_walk: true,
        pinned_stop_scans: true,
        jumps_need_exec: true,
        has_operand_vectors: true,
        interlock_is_control: true,
        ..Self::MESA_25_0
    };
    pub(in crate::compilers) const MESA_26_2: Self = Self { scans_split_barriers: true, ..Self::MESA_26_1 };

    /// Whether a decision of this release can follow `rule`.
    pub fn has(&self, rule: PreRaRule) -> bool {
        use PreRaRule::*;
        match rule {
            VectorTwice => self.has_operand_vectors,
            PopsControl => self.interlock_is_control,
            Pinned => !self.pinned_stop_scans,
            StopPinned => self.pinned_stop_scans,
            VmemTightBiggerClause => !self.fetches_whole_clauses,
            ClauseRun | ClauseTakesKill | VmemClauseFar | StoreStopMemory => self.fetches_whole_clauses,
            StoreNear => self.stores_in_main_walk,
            BarrierHalves | ScanSignal | SignalNeedsWait | ScanWait | WaitStopLoad => self.scans_split_barriers,
            _ => true,
        }
    }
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
    /// Whether a switch has set it. Only explanations read this.
    pub is_users: bool,
}

impl ByWaves {
    pub fn signed(self, waves: u32) -> i32 {
        self.base + self.per_wave * waves.cast_signed()
    }

    /// Never below 0.
    pub fn at(self, waves: u32) -> u32 {
        self.signed(waves).max(0).cast_unsigned()
    }

    /// `349 − 35N`, `4N` or `64`.
    pub fn formula(self) -> String {
        let factor = if self.per_wave.abs() == 1 { String::new() } else { self.per_wave.abs().to_string() };
        match (self.base, self.per_wave) {
            (base, 0) => base.to_string(),
            (0, 1..) => format!("{factor}N"),
            (base, 1..) => format!("{base} + {factor}N"),
            (base, _) => format!("{base} − {factor}N"),
        }
    }
}

/// As the formula that a rule shows.
impl Serialize for ByWaves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.formula())
    }
}

const fn by_waves(base: i32, per_wave: i32) -> ByWaves {
    ByWaves { base, per_wave, is_users: false }
}
