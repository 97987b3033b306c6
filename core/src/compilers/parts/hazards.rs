//! How a compiler deals with hardware hazards: which rows it knows, in what order, and how it keeps track of each.

use crate::rules::HazardRule;

#[derive(Clone, Debug, PartialEq)]
pub struct Hazards {
    /// In the order in which they are tried on each instruction. Those that do not apply to the GPU are skipped.
    pub set: &'static [(HazardRule, Tracking)],
    /// Waits also where no rule asks for it, as `ACO_DEBUG=force-waitdeps` does.
    pub force_waitdeps: bool,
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
    pub(in crate::compilers) const MESA_25_0: Self = Self { set: MESA_25_0_SET, force_waitdeps: false };
    pub(in crate::compilers) const MESA_26_1: Self = Self::MESA_25_0;
    pub(in crate::compilers) const MESA_26_2: Self = Self::MESA_26_1;

    pub fn lists(&self, rule: HazardRule) -> bool {
        self.set.iter().any(|&(listed, _)| listed == rule)
    }
}

const MESA_25_0_SET: &[(HazardRule, Tracking)] = {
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
