//! The wait pass of each release, and what it believes about the order in which operations finish.

use serde::Serialize;

use crate::analysis::memory_events::LoadPaths;
use crate::ir::Op;
use crate::rules::WaitRule;
use crate::target::{Generation, Generations};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Waits {
    /// Without these, a barrier waits where it stands.
    #[serde(skip)]
    pub debts: Option<Debts>,
    /// Whether every register follows the wave's edges, and only the lanes of its events those of a single lane.
    /// If not, each register as a whole follows one kind of edge.
    pub tracks_lanes: bool,
    /// Whether it knows which half of a register a 16-bit load fills.
    pub tracks_halves: bool,
    /// Whether a new load type at the top of a block is reason enough to walk it again.
    pub rewalks_for_load_types: bool,
    /// The pass itself lets a wave give up its VGPRs early, if it has more than the register file divided by this.
    pub deallocates_above_share: Option<u32>,
    /// Whether jumps and calls wait for pending registers. If not, jumps drain every counter and calls do nothing.
    pub jumps_wait_for_registers: bool,
    pub orders_scalar_stores: bool,
    /// Whether the waits of LDS accesses in a row go before the first.
    pub hoists_for_lds: bool,
}

/// How barriers put their waits off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Debts {
    /// Whether another wave may act on any access that is not private, and not only on an atomic one.
    pub plain_accesses_synchronise: bool,
    /// Whether a barrier pays although only the lanes of one wave meet at it.
    pub subgroup_barriers_pay: bool,
    /// Whether it is this pass that narrows the scope `workgroup` where the workgroup is one wave.
    pub narrows_lone_workgroups: bool,
    /// Whether a barrier may come as a signal and a wait, of which only the first pays.
    pub splits_barriers: bool,
    /// Whether it remembers that `vm_vsrc(0)` has seen an access off.
    pub remembers_source_waits: bool,
}

impl Waits {
    pub(in crate::compilers) const MESA_25_0: Self = Self {
        debts: None,
        tracks_lanes: false,
        tracks_halves: false,
        rewalks_for_load_types: false,
        deallocates_above_share: None,
        jumps_wait_for_registers: false,
        orders_scalar_stores: true,
        hoists_for_lds: true,
    };
    pub(in crate::compilers) const MESA_26_1: Self = Self {
        debts: Some(Debts {
            plain_accesses_synchronise: true,
            subgroup_barriers_pay: true,
            narrows_lone_workgroups: true,
            splits_barriers: false,
            remembers_source_waits: false,
        }),
        tracks_lanes: true,
        tracks_halves: true,
        rewalks_for_load_types: true,
        deallocates_above_share: Some(16),
        jumps_wait_for_registers: true,
        orders_scalar_stores: false,
        hoists_for_lds: false,
    };
    pub(in crate::compilers) const MESA_26_2: Self = Self {
        debts: Some(Debts {
            plain_accesses_synchronise: false,
            subgroup_barriers_pay: false,
            narrows_lone_workgroups: false,
            splits_barriers: true,
            remembers_source_waits: true,
        }),
        ..Self::MESA_26_1
    };

    /// Whether the pass writes `s_waitcnt_depctr`, which only the paying of debts calls for. It then takes those that
    /// the code has for waits too.
    pub fn writes_alu_waits(&self) -> bool {
        self.debts.is_some()
    }

    /// Whether a decision of this release can follow `rule`.
    pub fn has(&self, rule: WaitRule) -> bool {
        use WaitRule::*;
        let debts = |has: fn(Debts) -> bool| self.debts.is_some_and(has);
        match rule {
            Barrier | BarrierSharedCache | Acquire | Interlock => self.debts.is_none(),
            BarrierDebt | BarrierPay | BarrierSamePath => self.debts.is_some(),
            BarrierAtomicOnly => debts(|debts| !debts.plain_accesses_synchronise),
            BarrierSubgroup => debts(|debts| !debts.subgroup_barriers_pay),
            BarrierSplit => debts(|debts| debts.splits_barriers),
            BarrierSourceOnce => debts(|debts| debts.remembers_source_waits),
            Lanes | OtherLanes => self.tracks_lanes,
            OtherHalf => self.tracks_halves,
            ScalarWriteback | ScalarStore => self.orders_scalar_stores,
            _ => !rule.is_only_checked(),
        }
    }
}

impl LoadPaths {
    pub(in crate::compilers) const MESA_25_0: Self = Self {
        only_bvh: Some(Op::IMAGE_BVH64_INTERSECT_RAY),
        msaa_loads_sample_on: Generations::since(Generation::Gfx12),
        fast_point_samples_on: Some(Generation::Gfx11_5),
        splits_flat: false,
        has_finer_events: false,
    };
    pub(in crate::compilers) const MESA_26_1: Self = Self::HARDWARE;
    pub(in crate::compilers) const MESA_26_2: Self = Self::MESA_26_1;
}
