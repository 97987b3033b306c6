//! How a compiler deals with hardware hazards: which rows it knows, in what order, and how it keeps track of each.

use super::driver::Driver;
use crate::compilers::llvm;
use crate::ir::DepctrField::{self, SaSdst, VaVdst, VmVsrc};
use crate::rules::HazardRule;
use crate::rules::hazards::Kind;
use crate::target::{Generation, Generations};

#[derive(Clone, Debug, PartialEq)]
pub struct Hazards {
    /// Whether the pass is LLVM's, which has a walker of its own. The other fields are about ACO's.
    pub follows_llvm: bool,
    /// In the order in which they are tried on each instruction. Those that do not apply to the GPU are skipped.
    set: &'static [(HazardRule, Tracking)],
    /// The rows of the set that only later releases have.
    lacks: &'static [HazardRule],
    /// On the others the pass does not run at all.
    pub generations: Generations,
    /// Waits also where no rule asks for it, as `ACO_DEBUG=force-waitdeps` does.
    pub force_waitdeps: bool,
    /// That wait is for every counter, but the rules take note of only these.
    pub forced_counters: &'static [DepctrField],
    /// Whether it counts on the instructions that wait for `sa_sdst` by their nature.
    pub trusts_implicit_sa_sdst: bool,
    /// Whether a reader that waits for a VALU's scalar result anyway is spared a wait for it.
    pub own_wait_excuses: bool,
    /// Whether on GFX12 it watches a VALU's last result, which may be a carry-out, rather than its first.
    pub watches_carry_out: bool,
    /// Whether a call counts as unknown code, which may complete any hazard and read any SGPR.
    pub minds_calls: bool,
    /// Whether it loses sight of the highest lane masks in a shader that gives up some SGPRs.
    pub has_mask_blind_spot: bool,
    /// Whether the compiler makes blocks that the assembler moves, and that mislead `export-priority`.
    pub meets_latches: bool,
}

/// How ACO finds a hazard. The row says what is dangerous, and this decides what the compiler misses or overdoes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tracking {
    /// In wait states. Rows of this kind that follow one another in the set share one `s_nop`.
    Padded(Padding),
    /// It looks only at the instruction before, so a mitigation just inserted between the two does not count.
    Neighbour,
    /// As a flag or a set of registers, which stays until something clears it.
    Carried(ForcedWaitCounts),
    /// By two ages for each register. Here the instruction is tested against them.
    TestsAges,
    /// Here the instruction makes them older, after the rows in between have had their turn to insert a wait.
    AdvancesAges,
    /// By the code that the row's kind names.
    Code,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Padding {
    /// By a search backwards from each operand of the second instruction.
    Searched,
    /// By a count that each first instruction starts anew.
    Countdown,
    /// The same, but the count runs on behind the `s_nop` that a call gets for it.
    CountdownPastCalls,
    /// Until something other than scalar memory comes.
    Clause,
    /// The same, but only plain loads are remembered, and nothing is done for them in front of unknown code.
    ClauseOfLoads,
}

/// In front of which instructions the wait of `force-waitdeps` is taken to end the hazard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ForcedWaitCounts {
    Always,
    /// A SALU or scalar memory instruction that is no memory wait.
    AtScalarWork,
    /// Anything that is no VALU and does not name `exec`.
    AtBystanders,
}

impl Hazards {
    pub(in crate::compilers) const MESA_25_0: Self = Self {
        follows_llvm: false,
        set: ACO_SET,
        lacks: &[HazardRule::FpAtomicThenDenormMode, HazardRule::SaluExecThenNsa, HazardRule::ValuReadSgprEntry],
        generations: Generations::until(Generation::Gfx10).or(Generations::since(Generation::Gfx11)),
        force_waitdeps: false,
        forced_counters: &[VaVdst, VmVsrc, SaSdst],
        trusts_implicit_sa_sdst: false,
        own_wait_excuses: false,
        watches_carry_out: false,
        minds_calls: false,
        has_mask_blind_spot: false,
        meets_latches: false,
    };
    pub(in crate::compilers) const MESA_26_1: Self = Self {
        lacks: &[],
        generations: Generations::ALL,
        forced_counters: &DepctrField::ALL,
        trusts_implicit_sa_sdst: true,
        own_wait_excuses: true,
        watches_carry_out: true,
        minds_calls: true,
        has_mask_blind_spot: true,
        meets_latches: true,
        ..Self::MESA_25_0
    };
    pub(in crate::compilers) const MESA_26_2: Self = Self::MESA_26_1;
    pub(in crate::compilers) const LLVM_22: Self = Self { follows_llvm: true, ..Self::MESA_26_2 };

    pub fn rows(&self) -> impl Iterator<Item = (HazardRule, Tracking)> {
        self.set.iter().copied().filter(|(rule, _)| !self.lacks.contains(rule))
    }

    pub fn lists(&self, rule: HazardRule) -> bool {
        self.rows().any(|(listed, _)| listed == rule)
    }

    /// Whether the rule can show in what this release compiles.
    pub fn has(&self, rule: HazardRule, driver: Driver) -> bool {
        match rule {
            _ if self.follows_llvm => llvm::hazards::has(rule),
            HazardRule::LlvmSearch => false,
            HazardRule::OwnWaitExcuses => self.own_wait_excuses,
            HazardRule::MaskWriteBlindSpot => self.has_mask_blind_spot,
            HazardRule::ExportPriorityLatch => self.meets_latches,
            HazardRule::SmemClauseXnack if !driver.enables_xnack => false,
            _ => matches!(rule.row().kind, Kind::Habit) || self.lists(rule),
        }
    }
}

const ACO_SET: &[(HazardRule, Tracking)] = {
    use {ForcedWaitCounts::*, HazardRule as Row, Padding::*, Tracking::*};
    &[
        (Row::ValuSgprThenVmem, Padded(Searched)),
        (Row::ValuSgprThenLaneSelect, Padded(Searched)),
        (Row::ValuVgprThenDpp, Padded(Searched)),
        (Row::ValuExecThenDpp, Padded(Countdown)),
        (Row::ValuVccThenDivFmas, Padded(Countdown)),
        (Row::WideStoreThenDataWrite, Padded(Countdown)),
        (Row::SaluM0ThenMessage, Padded(Countdown)),
        (Row::SaluM0ThenLds, Padded(Countdown)),
        (Row::SaluM0ThenMovrel, Padded(Countdown)),
        (Row::SetregThenGetsetreg, Padded(Countdown)),
        (Row::VskipThenVector, Padded(Countdown)),
        (Row::SmemClauseBreak, Padded(Clause)),
        (Row::SmemClauseXnack, Padded(ClauseOfLoads)),
        (Row::DeallocVgprsNop, Code),
        (Row::VcmpxPermlaneGfx11, Carried(Always)),
        (Row::ForceWaitdeps, Code),
        (Row::FpAtomicThenDenormMode, Padded(CountdownPastCalls)),
        (Row::SaluExecThenNsa, Neighbour),
        (Row::VmemToScalarWrite, Carried(AtScalarWork)),
        (Row::VcmpxPermlaneGfx10, Carried(Always)),
        (Row::VcmpxExecWar, Carried(AtBystanders)),
        (Row::SmemToVectorWrite, Carried(Always)),
        (Row::LdsBranchVmemWar, Code),
        (Row::NsaToVmem, Neighbour),
        (Row::NsaAfterWritelane, Neighbour),
        (Row::LdsDirectValu, Code),
        (Row::ValuTransUse, TestsAges),
        (Row::ValuPartialForwarding, Code),
        (Row::ValuMaskWriteSalu, Code),
        (Row::ValuMaskWriteValu, Code),
        (Row::ValuTransUse, AdvancesAges),
        (Row::ValuReadSgprSalu, Code),
        (Row::ValuReadSgprValu, Code),
        (Row::ValuReadSgprEntry, Code),
        (Row::LdsDirectVmem, Carried(Always)),
        (Row::LdsDirectVmemGfx12, Carried(Always)),
        (Row::WmmaResultAsInput, Carried(Always)),
        (Row::ResolveAllGfx8, Code),
        (Row::ResolveAllGfx10, Code),
        (Row::ResolveAllGfx11, Code),
        (Row::ExportPriorityEntry, Code),
        (Row::ExportPriority, Code),
    ]
};
