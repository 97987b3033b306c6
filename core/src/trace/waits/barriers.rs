//! What the events of `waits` tell about barriers: those that wait where they stand, and those that leave a debt.

use serde::Serialize;

use crate::compilers::rule_subset;
use crate::ir::{InstrId, Storage};

rule_subset! {
    /// The rules by which a barrier ignores an unfinished access.
    Exemption of WaitRule: BarrierNarrow, BarrierOwnLds, BarrierSharedCache, BarrierAtomicOnly
}

rule_subset! {
    /// The rules by which an instruction leaves a debt unpaid.
    Reprieve of WaitRule: BarrierSamePath, BarrierSourceOnce, BarrierAtomicOnly, BarrierSubgroup
}

/// A `p_barrier`, which is taken out, or an access that acquires or releases.
#[derive(Clone, Debug, Serialize)]
pub struct Barrier {
    pub instr: InstrId,
    pub side: BarrierSide,
    pub one_wave: bool,
    /// Empty if it neither acquires nor releases.
    pub classes: Vec<BarrierClass>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum BarrierSide {
    /// The wait replaces it.
    Instead,
    Before,
    After,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct BarrierClass {
    pub storage: Storage,
    /// An unfinished access, if there is one.
    pub access: Option<InstrId>,
    /// The rule by which it is not waited for.
    pub spared: Option<Exemption>,
}

impl Barrier {
    /// The class that decides: one that it waits for, or else one that it spares.
    pub fn deciding(&self) -> Option<&BarrierClass> {
        self.classes.iter().filter(|class| class.access.is_some()).min_by_key(|class| class.spared.is_some())
    }
}

/// A `p_barrier`, which is taken out, or an access that acquires or releases, in a release that puts the waits off.
#[derive(Clone, Debug, Serialize)]
pub struct Debts {
    pub instr: InstrId,
    pub one_wave: bool,
    /// Whether it is the half of a split barrier that pays nothing.
    pub is_second_half: bool,
    /// One for each side that it has and each class that it names.
    pub classes: Vec<DebtClass>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum DebtSide {
    Release,
    Acquire,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct DebtClass {
    pub side: DebtSide,
    pub storage: Storage,
    /// An unfinished access, if there is one.
    pub access: Option<InstrId>,
    pub is_owed: bool,
    /// Why it is not owed. Without a rule, it is that an acquire is not concerned with it.
    pub spared: Option<Exemption>,
}

impl Debts {
    /// The class that decides: one that is owed, or else one that is spared.
    pub fn deciding(&self) -> Option<&DebtClass> {
        let unfinished = self.classes.iter().filter(|class| class.access.is_some());
        unfinished.min_by_key(|class| (!class.is_owed, class.spared.is_none()))
    }
}

/// A debt, met by an instruction that might have to pay it.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Due {
    pub payer: InstrId,
    pub storage: Storage,
    /// What noted the debt.
    pub barrier: InstrId,
    pub access: InstrId,
}
