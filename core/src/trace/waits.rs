//! The events of `waits`.

use serde::Serialize;
use smallvec::SmallVec;

use super::{Decision, Outcome};
use crate::analysis::memory_events::MemoryEvent;
use crate::compilers::rule_subset;
use crate::ir::{BlockId, Counter, InstrId, Reg, RegRange, Storage};
use crate::rules::{Rule, WaitRule};

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Event {
    /// Several paths bring unfinished operations into the block. `pending` holds the first few.
    Joined { paths: u32, pending: Vec<Unfinished>, more: u32 },
    /// A VGPR is pending in `from`, but for lanes that do not run this block.
    OtherLanes { reg: Reg, producer: InstrId, from: BlockId },
    /// The block is walked again, because more is pending at its top than last time.
    Repeated { walk: u32, gained: Option<Unfinished>, had_barrier: bool },
    /// The block has fixed waits, and is left alone.
    DiscardBlock,
    /// An operation starts.
    Issued(Box<Issue>),
    /// A barrier is judged.
    Barrier(Box<Barrier>),
    /// It overwrites a pending register, but cannot overtake the producer.
    InOrder { rule: InOrderRule, writer: InstrId, reg: Reg, producer: InstrId },
    /// It is the first to read a result, which an earlier wait has settled.
    Covered { reader: InstrId, reg: Reg, producer: InstrId, wait: InstrId },
    /// One counter of a wait.
    Waited(Box<Wait>),
    /// A wait in the code that waits for nothing is taken out.
    DroppedEmpty { wait: InstrId },
}

rule_subset! {
    /// The rules by which something needs a wait.
    NeedRule of WaitRule:
    Read, Overwrite, Barrier, Acquire, Dealloc, Interlock, Jump, OrderedCount, ScalarWriteback, ScalarStore, Explicit, Recover
}

rule_subset! {
    /// The rules by which a barrier ignores an unfinished access.
    Exemption of WaitRule: BarrierNarrow, BarrierOwnLds, BarrierSharedCache
}

rule_subset! {
    /// The rules by which a pending register may be overwritten without a wait.
    InOrderRule of WaitRule: InOrderVmem, InOrderDs
}

/// What an unfinished operation holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Held {
    Register(Reg),
    /// A single class.
    Storage(Storage),
}

/// An unfinished operation, and the count that proves it finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Unfinished {
    pub held: Held,
    pub producer: InstrId,
    pub event: MemoryEvent,
    pub counter: Counter,
    pub count: u8,
    /// The block from which it entered the current one, if it did.
    pub from: Option<BlockId>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Issue {
    pub instr: InstrId,
    pub event: MemoryEvent,
    pub registers: SmallVec<[RegRange; 5]>,
    pub storage: Storage,
    /// Of the event's first counter.
    pub queue: Queue,
}

/// The operations that may be unfinished on a counter, along one path.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Queue {
    /// Oldest first.
    pub operations: Vec<Queued>,
    /// Whether there are older ones, which were left out.
    pub truncated: bool,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Queued {
    pub instr: InstrId,
    pub event: MemoryEvent,
    /// Whether the wait proves it finished.
    pub awaited: bool,
    /// Whether it is the one that the wait is for. In a loop, its instruction can be in the queue twice.
    pub wanted: bool,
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

#[derive(Clone, Debug, Serialize)]
pub struct Wait {
    /// The instruction that holds the count: a wait, or an interpolation.
    pub holder: InstrId,
    pub counter: Counter,
    pub count: u8,
    pub change: Change,
    /// The need with the smallest count.
    pub need: Need,
    pub reason: Reason,
    /// Set if the count depends on the way into a block.
    pub arrival: Option<Arrival>,
    /// The first few other needs that it satisfies.
    pub covers: Vec<Need>,
    /// The classes whose accesses on this counter it proves finished.
    pub settles: Storage,
    pub queue: Queue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    Inserted,
    /// The counter was added to a wait that had others.
    Extended,
    Tightened {
        from: u8,
    },
    /// Into `wait_exp:`.
    Folded,
    /// The code had this count, but spelled it otherwise.
    Respelled,
    Unchanged,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Need {
    pub rule: NeedRule,
    /// The instruction that has the need, or `None` for the end of a block.
    pub consumer: Option<InstrId>,
    /// The first instruction of the clause, if the consumer is a later one.
    pub hoisted_to: Option<InstrId>,
    pub held: Option<Held>,
    pub producer: Option<(InstrId, MemoryEvent)>,
    pub count: u8,
}

/// Why the count is what it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// The count is the number of operations of the producer's kind that came after it.
    Younger,
    Unordered,
    /// More came after it, but were not counted, since its register or class is pending from another kind too.
    Mixed,
    /// More came after it than the counter can tell.
    Capped,
    /// A flat load is in flight.
    Flat,
    /// The rule asks for everything on the counter.
    Drain,
    /// The code said so.
    Given,
}

/// The edge that gave a count its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Arrival {
    pub from: BlockId,
    pub into: BlockId,
    /// Another predecessor, from which a larger count would do.
    pub looser: Option<BlockId>,
}

impl Arrival {
    pub fn is_back_edge(self) -> bool {
        self.from >= self.into
    }
}

impl Barrier {
    /// The class that decides: one that it waits for, or else one that it spares.
    pub fn deciding(&self) -> Option<&BarrierClass> {
        self.classes.iter().filter(|class| class.access.is_some()).min_by_key(|class| class.spared.is_some())
    }
}

impl Decision for Event {
    fn rule(&self) -> &'static Rule {
        match self {
            Self::Joined { .. } | Self::OtherLanes { .. } => WaitRule::Join,
            Self::Repeated { .. } => WaitRule::Loop,
            Self::DiscardBlock => WaitRule::DiscardBlock,
            Self::Issued(_) => WaitRule::Issue,
            Self::Barrier(barrier) => match barrier.deciding().and_then(|class| class.spared) {
                Some(rule) => return rule.rule(),
                None if barrier.side == BarrierSide::After => WaitRule::Acquire,
                None => WaitRule::Barrier,
            },
            Self::InOrder { rule, .. } => return rule.rule(),
            Self::Covered { .. } => WaitRule::Retire,
            Self::Waited(wait) => return wait.need.rule.rule(),
            Self::DroppedEmpty { .. } => WaitRule::Explicit,
        }
        .rule()
    }

    fn outcome(&self) -> Outcome {
        match self {
            Self::Joined { .. } | Self::Repeated { .. } => Outcome::Started,
            Self::Issued(_) => Outcome::Armed,
            Self::OtherLanes { .. } | Self::InOrder { .. } | Self::Covered { .. } => Outcome::Cleared,
            Self::Barrier(barrier) if barrier.deciding().is_some_and(|class| class.spared.is_some()) => {
                Outcome::Cleared
            }
            Self::Barrier(_) | Self::DiscardBlock => Outcome::Noted,
            Self::Waited(wait) if wait.change == Change::Unchanged => Outcome::Noted,
            Self::Waited(_) | Self::DroppedEmpty { .. } => Outcome::Changed,
        }
    }

    fn subject(&self) -> Option<InstrId> {
        match self {
            Self::Joined { .. } | Self::OtherLanes { .. } | Self::Repeated { .. } | Self::DiscardBlock => None,
            Self::Issued(issue) => Some(issue.instr),
            Self::Barrier(barrier) => Some(barrier.instr),
            Self::InOrder { writer: instr, .. } | Self::Covered { reader: instr, .. } => Some(*instr),
            Self::Waited(wait) => Some(wait.holder),
            Self::DroppedEmpty { wait } => Some(*wait),
        }
    }

    fn culprit(&self) -> Option<InstrId> {
        match self {
            Self::Joined { .. } | Self::DiscardBlock | Self::Issued(_) | Self::DroppedEmpty { .. } => None,
            Self::Repeated { gained, .. } => gained.map(|pending| pending.producer),
            Self::Barrier(barrier) => barrier.deciding()?.access,
            Self::OtherLanes { producer, .. } | Self::InOrder { producer, .. } | Self::Covered { producer, .. } => {
                Some(*producer)
            }
            Self::Waited(wait) => wait.need.producer.map(|(producer, _)| producer),
        }
    }

    fn anchor(&self) -> Option<InstrId> {
        match self {
            Self::Waited(wait) => wait.need.consumer.filter(|&consumer| consumer != wait.holder),
            _ => None,
        }
    }
}
