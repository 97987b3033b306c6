//! The events of `ilp`.

mod slots;

use serde::Serialize;

pub use self::slots::{Slots, WINDOW};
use super::{Decision, Gist, Outcome};
pub use crate::compilers::aco::mobility::Kind;
use crate::compilers::aco::timing::LatencyRow;
use crate::ir::{InstrId, Reg, RegRange};
use crate::rules::IlpRule;

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Event {
    /// A block's first instructions fill the window.
    Fill { entered: Vec<Entry>, window: Vec<Occupant>, unseen: u32 },
    /// One instruction issues, and the next one enters.
    Pick(Box<Pick>),
    /// The block stays as the listing has it, since its earlier order was not recovered.
    Unrecovered,
}

/// An instruction comes into the window.
#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    pub instr: InstrId,
    pub slot: u8,
    pub kind: Kind,
    /// How many instructions after it share its slot.
    pub riders: u32,
    pub blockers: Vec<Blocker>,
    pub wait: i16,
    /// The result in flight that gives it that wait.
    pub awaits: Option<(Reg, InstrId)>,
    /// Whether a quicker result has overwritten that one since.
    pub is_overwritten: bool,
    /// How long its own result is expected to take.
    pub latency: u16,
    /// The instructions whose latency becomes its wait when they issue.
    pub feeders: Vec<InstrId>,
    pub misfeed: Option<Misfeed>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Blocker {
    pub instr: InstrId,
    #[serde(flatten)]
    pub dependency: Dependency,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "dependency", rename_all = "kebab-case")]
pub enum Dependency {
    ReadAfterWrite { reg: Reg, implied: bool },
    WriteAfterRead { reg: Reg },
    WriteAfterWrite { reg: Reg },
    Fence,
    Inherited { through: InstrId },
}

/// A wide operand takes its latency from another instruction than `writer`, or from none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Misfeed {
    pub operand: RegRange,
    pub writer: InstrId,
    pub credited: Option<InstrId>,
}

/// An instruction in the window. Lists of these are in input order.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Occupant {
    pub instr: InstrId,
    pub slot: u8,
    pub kind: Kind,
    pub wait: i16,
    /// The instruction whose latency last set the wait.
    pub awaits: Option<InstrId>,
    pub blockers: Slots,
}

#[derive(Clone, Debug, Serialize)]
pub struct Pick {
    pub picked: Occupant,
    pub reason: Reason,
    /// As it was before the pick, with how each instruction fared.
    pub window: Vec<(Occupant, Standing)>,
    /// What the scheduler was working towards. There is no plan when a clause simply goes on.
    pub plan: Option<Plan>,
    /// Whether the pick rests on `buffer_*` and `tbuffer_*` being mates.
    pub joins_formats: bool,
    /// How many instructions that came before it in the input are still waiting.
    pub overtaken: u8,
    pub issue: Issue,
    pub entered: Option<Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "by", rename_all = "kebab-case")]
pub enum Reason {
    /// It is the head, and a mate of the instruction that has just issued.
    ContinuesClause { mate: InstrId },
    /// No other candidate is ready.
    OnlyCandidate,
    /// It has a lower wait than the next best candidate, which is in slot `runner_up`.
    LeastWait { runner_up: u8 },
    /// It has the same wait as that one.
    LowerSlot { runner_up: u8 },
    /// The one in slot `displaced` would have won otherwise.
    KeepsInterpolating { displaced: u8 },
    /// That one would have won, but for a slow result that has been overwritten and still counts as in flight.
    AvoidsOldResult { displaced: u8 },
    /// No candidate is ready, so the head goes.
    Head,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    Picked,
    Blocked,
    /// Pinned, and not the oldest such.
    BehindHead,
    /// The head, which could issue but lets candidates go first.
    HeldBack,
    NotCandidate,
    /// A clause went on, so nothing competed.
    NotAsked,
    NotInterpolation,
    LongerWait,
    HigherSlot,
}

/// The pinned instructions that the scheduler is working towards.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Plan {
    pub head: Option<u8>,
    /// Begins with the head, if that is a memory instruction.
    pub clause: Slots,
    pub clause_end: Option<ClauseEnd>,
    pub candidates: Slots,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "because", rename_all = "kebab-case")]
pub enum ClauseEnd {
    /// The `next` pinned instruction is of another kind.
    NoMate { next: InstrId },
    /// It is a mate, but depends on a `member` of the clause.
    NeedsMember { next: InstrId, member: InstrId },
    /// Nothing else in the window is pinned.
    EndOfQueue,
    /// Its last member was the last to enter the window.
    Open,
}

/// What issuing the picked instruction does to the clock and to the waits of others.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Issue {
    pub cost: u16,
    pub stall: u16,
    pub latency: u16,
    pub latency_row: LatencyRow,
    /// Whose waits rose to the latency.
    pub raised: Slots,
}

impl Event {
    /// The instructions that came into the window in this step.
    pub fn entries(&self) -> &[Entry] {
        match self {
            Self::Fill { entered, .. } => entered,
            Self::Pick(pick) => pick.entered.as_slice(),
            Self::Unrecovered => &[],
        }
    }
}

impl Kind {
    pub fn rule(self) -> IlpRule {
        match self {
            Self::Free => IlpRule::Free,
            Self::Load => IlpRule::Load,
            Self::Fence => IlpRule::Fence,
        }
    }
}

impl Dependency {
    pub fn rule(self) -> IlpRule {
        match self {
            Self::ReadAfterWrite { implied: false, .. } => IlpRule::DepRaw,
            Self::ReadAfterWrite { implied: true, .. } => IlpRule::ImplicitReads,
            Self::WriteAfterRead { .. } => IlpRule::DepWar,
            Self::WriteAfterWrite { .. } => IlpRule::DepWaw,
            Self::Fence => IlpRule::DepFence,
            Self::Inherited { .. } => IlpRule::DepInherited,
        }
    }
}

impl Pick {
    pub fn occupants(&self) -> impl DoubleEndedIterator<Item = &Occupant> + Clone {
        self.window.iter().map(|(occupant, _)| occupant)
    }

    pub fn in_slot(&self, slot: u8) -> &Occupant {
        self.occupants().find(|occupant| occupant.slot == slot).unwrap_or(&self.picked)
    }

    pub fn head(&self) -> Option<&Occupant> {
        self.occupants().find(|occupant| occupant.kind != Kind::Free)
    }

    /// The first instruction of the plan that `slot` blocks.
    pub fn needed_by(&self, slot: u8) -> Option<&Occupant> {
        let plan = self.plan?;
        let is_planned = |other: &&Occupant| plan.head == Some(other.slot) || plan.clause.contains(other.slot);
        self.occupants().filter(is_planned).find(|planned| planned.blockers.contains(slot))
    }

    /// The rule under which the candidate in `slot` is one.
    pub fn candidacy(&self, slot: u8) -> IlpRule {
        match (self.plan.and_then(|plan| plan.head), self.needed_by(slot)) {
            (None, _) => IlpRule::CandidatesAll,
            (Some(head), Some(needy)) if needy.slot == head => IlpRule::CandidatesHead,
            (Some(_), Some(_)) => IlpRule::CandidatesClause,
            (Some(_), None) => IlpRule::CandidatesOpenClause,
        }
    }
}

impl Decision for Event {
    fn gist(&self) -> Gist {
        let pick = match self {
            Self::Fill { .. } => return Outcome::Started.by(IlpRule::Window.rule()),
            Self::Unrecovered => return Outcome::Noted.by(IlpRule::Unrecovered.rule()),
            Self::Pick(pick) => pick,
        };
        let rule = match pick.reason {
            _ if pick.joins_formats => IlpRule::ClauseMates,
            Reason::AvoidsOldResult { .. } => IlpRule::ResultLatency,
            Reason::ContinuesClause { .. } => IlpRule::ContinueClause,
            Reason::OnlyCandidate => pick.candidacy(pick.picked.slot),
            Reason::LeastWait { .. } => IlpRule::LeastWait,
            Reason::LowerSlot { .. } => IlpRule::TieSlot,
            Reason::KeepsInterpolating { .. } => IlpRule::KeepVintrp,
            Reason::Head => IlpRule::IssueHead,
        };
        let gist = Outcome::changed_if(pick.overtaken > 0).by(rule.rule()).about(pick.picked.instr);
        let needy = pick.needed_by(pick.picked.slot).map(|needy| needy.instr);
        gist.due_to(pick.picked.awaits.filter(|_| pick.issue.stall > 0)).serving(needy)
    }
}
