//! The events of `waits`.

mod barriers;

use serde::Serialize;
use smallvec::SmallVec;

pub use self::barriers::{Barrier, BarrierClass, BarrierSide, DebtClass, DebtSide, Debts, Due, Exemption, Reprieve};
use super::{Decision, Gist, Outcome};
use crate::analysis::memory_events::MemoryEvent;
use crate::compilers::rule_subset;
use crate::ir::{BlockId, Counter, InstrId, Reg, RegRange, Storage};
use crate::rules::WaitRule;

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Event {
    /// Several paths bring unfinished operations into the block. `pending` holds the first few.
    Joined { paths: u32, pending: Vec<Unfinished>, more: u32 },
    /// A VGPR is pending in `from`, but for lanes that do not run this block.
    OtherLanes { reg: Reg, producer: InstrId, from: BlockId },
    /// A VGPR is pending in `from`, but the wave waits for it while it runs other lanes, before it gets here.
    SettledBetween { reg: Reg, producer: InstrId, from: BlockId },
    /// The block is walked again, because more is pending at its top than last time.
    Repeated { walk: u32, gained: Option<Unfinished>, had_barrier: bool },
    /// The block has fixed waits, and is left alone.
    DiscardBlock,
    /// An operation starts.
    Issued(Box<Issue>),
    /// A barrier is judged.
    Barrier(Box<Barrier>),
    /// A barrier notes what later instructions owe.
    Owed(Box<Debts>),
    /// A debt needs no wait here.
    Unpaid { rule: Reprieve, due: Due },
    /// `vm_vsrc(0)`, which the code had already if nothing is `due`.
    SourceWaited { holder: InstrId, change: Change, due: Option<Due> },
    /// A memory wait moves above an `s_waitcnt_depctr`.
    Reordered { wait: InstrId, alu_wait: InstrId },
    /// A later LDS access of the row that `first` starts needs a wait, and will get it where it stands.
    NotHoisted { first: InstrId, member: InstrId },
    /// Whether the wave gives up its VGPRs before `end`.
    Deallocation { end: InstrId, vgprs: u32, limit: u32, verdict: Deallocation },
    /// It overwrites a pending register, but cannot disturb what the producer writes.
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
    Read, Overwrite, Barrier, BarrierPay, Acquire, Dealloc, Interlock, Jump, OrderedCount, ScalarWriteback, ScalarStore,
    Explicit, Recover
}

rule_subset! {
    /// The rules by which a pending register may be overwritten without a wait.
    InOrderRule of WaitRule: InOrderVmem, InOrderDs, OtherLanes, OtherHalf
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Deallocation {
    /// With the message that was inserted.
    Sent(InstrId),
    FewVgprs,
    NoStore,
    ExportPending(InstrId),
    /// The last store goes to scratch memory.
    ScratchLast(InstrId),
}

/// What an unfinished operation holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Held {
    Register(Reg),
    /// A single class, as in those below.
    Storage(Storage),
    /// The accesses by which the wave may learn of another's release.
    Observation(Storage),
    Debt(DebtSide, Storage),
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
    /// What noted the debt, if the need is to pay one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub barrier: Option<InstrId>,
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

impl Decision for Event {
    fn gist(&self) -> Gist {
        use Outcome::*;
        match self {
            Self::Joined { .. } => Started.by(WaitRule::Join.rule()),
            Self::OtherLanes { producer, .. } | Self::SettledBetween { producer, .. } => {
                Cleared.by(WaitRule::Join.rule()).due_to(*producer)
            }
            Self::Repeated { gained, .. } => Started.by(WaitRule::Loop.rule()).due_to(gained.map(|it| it.producer)),
            Self::DiscardBlock => Noted.by(WaitRule::DiscardBlock.rule()),
            Self::Issued(issue) => Armed.by(WaitRule::Issue.rule()).about(issue.instr),
            Self::Barrier(barrier) => {
                let gist = match barrier.deciding().and_then(|class| class.spared) {
                    Some(rule) => Cleared.by(rule.rule()),
                    None if barrier.side == BarrierSide::After => Noted.by(WaitRule::Acquire.rule()),
                    None => Noted.by(WaitRule::Barrier.rule()),
                };
                gist.about(barrier.instr).due_to(barrier.deciding().and_then(|class| class.access))
            }
            Self::Owed(debts) => {
                let gist = match debts.deciding().and_then(|class| class.spared) {
                    Some(rule) => Cleared.by(rule.rule()),
                    None if debts.is_second_half => Noted.by(WaitRule::BarrierSplit.rule()),
                    None => Noted.by(WaitRule::BarrierDebt.rule()),
                };
                gist.about(debts.instr).due_to(debts.deciding().and_then(|class| class.access))
            }
            Self::Unpaid { rule, due } => Cleared.by(rule.rule()).about(due.payer).due_to(due.access),
            Self::SourceWaited { holder, change, due } => Outcome::changed_if(*change != Change::Unchanged)
                .by(if due.is_some() { WaitRule::BarrierSamePath } else { WaitRule::Recover }.rule())
                .about(*holder)
                .due_to(due.map(|due| due.access))
                .serving(due.map(|due| due.payer)),
            Self::Reordered { wait, .. } => Changed.by(WaitRule::Spelling.rule()).about(*wait),
            Self::NotHoisted { first, member } => Noted.by(WaitRule::ClauseHoist.rule()).about(*first).due_to(*member),
            Self::Deallocation { end, verdict, .. } => match *verdict {
                Deallocation::Sent(message) => Changed.by(WaitRule::Dealloc.rule()).about(message).serving(Some(*end)),
                _ => Cleared.by(WaitRule::Dealloc.rule()).about(*end),
            },
            Self::InOrder { rule, writer, producer, .. } => Cleared.by(rule.rule()).about(*writer).due_to(*producer),
            Self::Covered { reader, producer, .. } => {
                Cleared.by(WaitRule::Retire.rule()).about(*reader).due_to(*producer)
            }
            Self::Waited(wait) => Outcome::changed_if(wait.change != Change::Unchanged)
                .by(wait.need.rule.rule())
                .about(wait.holder)
                .due_to(wait.need.producer.map(|(producer, _)| producer))
                .serving(wait.need.consumer.filter(|&consumer| consumer != wait.holder)),
            Self::DroppedEmpty { wait } => Changed.by(WaitRule::Explicit.rule()).about(*wait),
        }
    }
}
