//! The windows, budgets and clause limits of the pre-RA scheduler, each under the key of its switch.

use super::figures::{ByWaves, PreRa};
use crate::target::{Generation, HardwareStage, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constant {
    SmemWindow,
    SmemMoves,
    SmemCover,
    SmemVmemDelay,
    VmemWindow,
    VmemMoves,
    VmemClauseWindow,
    LdsWindow,
    LdsMoves,
    LdsDirectMoves,
    StoreClauseWindow,
    ExportWindow,
    BarrierWindow,
}

/// Why no scan reads a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absence {
    NotInRelease,
    Before(Generation),
}

impl Constant {
    pub const ALL: [Self; 13] = [
        Self::SmemWindow,
        Self::SmemMoves,
        Self::SmemCover,
        Self::SmemVmemDelay,
        Self::VmemWindow,
        Self::VmemMoves,
        Self::VmemClauseWindow,
        Self::LdsWindow,
        Self::LdsMoves,
        Self::LdsDirectMoves,
        Self::StoreClauseWindow,
        Self::ExportWindow,
        Self::BarrierWindow,
    ];

    pub fn key(self) -> &'static str {
        match self {
            Self::SmemWindow => "smem.window",
            Self::SmemMoves => "smem.moves",
            Self::SmemCover => "smem.cover",
            Self::SmemVmemDelay => "smem.vmem-delay",
            Self::VmemWindow => "vmem.window",
            Self::VmemMoves => "vmem.moves",
            Self::VmemClauseWindow => "vmem.clause-window",
            Self::LdsWindow => "lds.window",
            Self::LdsMoves => "lds.moves",
            Self::LdsDirectMoves => "lds.direct-moves",
            Self::StoreClauseWindow => "store.clause-window",
            Self::ExportWindow => "export.window",
            Self::BarrierWindow => "barrier.window",
        }
    }

    /// The figure by which a shader for `target` is scheduled.
    pub fn of(self, pre_ra: &PreRa, target: &Target) -> ByWaves {
        match self {
            Self::ExportWindow if target.stage.hardware == HardwareStage::NextGenGeometry => pre_ra.ngg_position_reach,
            _ => *self.field(&mut pre_ra.clone()),
        }
    }

    /// Makes it `value` at any wave count. A release that lacks the constant stays as it is.
    pub fn set(self, pre_ra: &mut PreRa, value: u16) {
        let figure = ByWaves { base: value.into(), per_wave: 0, is_users: true };
        if self == Self::ExportWindow {
            pre_ra.ngg_position_reach = figure;
        }
        if self.is_in(pre_ra) {
            *self.field(pre_ra) = figure;
        }
    }

    pub fn absence(self, pre_ra: &PreRa, generation: Generation) -> Option<Absence> {
        let first = match self {
            _ if !self.is_in(pre_ra) => return Some(Absence::NotInRelease),
            Self::LdsDirectMoves | Self::StoreClauseWindow => Generation::Gfx11,
            Self::BarrierWindow => Generation::Gfx12,
            _ => return None,
        };
        (generation < first).then_some(Absence::Before(first))
    }

    fn is_in(self, pre_ra: &PreRa) -> bool {
        self != Self::BarrierWindow || pre_ra.scans_split_barriers
    }

    fn field(self, pre_ra: &mut PreRa) -> &mut ByWaves {
        match self {
            Self::SmemWindow => &mut pre_ra.smem.reach,
            Self::SmemMoves => &mut pre_ra.smem.budget,
            Self::SmemCover => &mut pre_ra.smem_cover,
            Self::SmemVmemDelay => &mut pre_ra.vmem_postponement,
            Self::VmemWindow => &mut pre_ra.vmem.reach,
            Self::VmemMoves => &mut pre_ra.vmem.budget,
            Self::VmemClauseWindow => &mut pre_ra.clause_reach,
            Self::LdsWindow => &mut pre_ra.lds.reach,
            Self::LdsMoves => &mut pre_ra.lds.budget,
            Self::LdsDirectMoves => &mut pre_ra.lds_direct_budget,
            Self::StoreClauseWindow => &mut pre_ra.store_budget,
            Self::ExportWindow => &mut pre_ra.position_reach,
            Self::BarrierWindow => &mut pre_ra.barrier_reach,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::target;

    #[test]
    fn each_key_sets_its_own_figure_and_only_in_a_release_that_has_it() {
        let target = target("gfx1201", 32);
        for constant in Constant::ALL {
            let mut pre_ra = PreRa::MESA_26_2;
            constant.set(&mut pre_ra, 7);
            let set: Vec<_> = Constant::ALL.into_iter().filter(|other| other.of(&pre_ra, &target).is_users).collect();
            assert_eq!((set, constant.of(&pre_ra, &target).at(3)), (vec![constant], 7));
        }
        let mut old = PreRa::MESA_26_1;
        Constant::BarrierWindow.set(&mut old, 7);
        assert_eq!(old, PreRa::MESA_26_1);
    }
}
