//! One unfinished memory operation, on one counter.

use smallvec::SmallVec;

use crate::analysis::memory_events::{self, LoadTypes, MemoryEvent};
use crate::check::code::context::Context;
use crate::check::code::need::{Doubt, Field};
use crate::check::code::solve::{Carried, Excuse, Fact};
use crate::ir::{Counter, Dialect, Format, Instr, InstrId, RegRange, Semantics, Storage, WaitCounts};
use crate::rules::WaitRule;
use crate::target::Generation;

/// What the operation has not finished with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::check::code) enum Claim {
    /// It has yet to write these, or to read them if its event `locks`.
    Registers(RegRange),
    /// One storage class.
    Storage(Storage),
    /// The same, after a barrier that the next instruction must not pass.
    Owed(Storage, WaitRule),
    /// Nothing in particular: only a wait for 0 proves that a counter is idle.
    Counter,
    /// A `flat_*` load before GFX10, which makes counting useless.
    Counting,
    ScalarStore,
    /// Not an operation of the text, but whatever the code before it left running.
    Unseen,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::check::code) struct Unfinished {
    pub source: InstrId,
    pub claim: Claim,
    pub event: MemoryEvent,
    pub types: LoadTypes,
    pub counter: Counter,
    /// How many operations of its kind have started since. A wait for this many or fewer proves it finished.
    pub younger: u8,
    pub per_lane: bool,
    /// What made the claim `Owed`.
    pub barrier: Option<InstrId>,
    pub doubt: Option<Doubt>,
}

impl Fact for Unfinished {
    type Key = (Claim, MemoryEvent, LoadTypes, Counter, bool);

    fn key(&self) -> Self::Key {
        (self.claim, self.event, self.types, self.counter, self.doubt.is_some())
    }

    fn slack(&self) -> u8 {
        self.younger
    }

    fn is_per_lane(&self) -> bool {
        self.per_lane
    }

    fn drained_by(&self, waits: &[(InstrId, WaitCounts)]) -> Option<Excuse> {
        let &(by, _) = waits.iter().find(|(_, counts)| counts.get(self.counter) == Some(0))?;
        Some(Excuse { by, field: Field::Counter(self.counter), amount: 0 })
    }
}

impl Unfinished {
    /// Everything that `instr` leaves unfinished.
    pub fn left_by(source: InstrId, instr: &Instr, context: &Context) -> SmallVec<[Self; 4]> {
        let generation = context.generation;
        let mut all = SmallVec::new();
        for event in MemoryEvent::of(instr, generation) {
            let registers = event.registers(instr).into_iter().map(Claim::Registers);
            let classes = storage(instr, context).iter().filter(|_| event != MemoryEvent::GdsRead).map(Claim::Storage);
            let returns = !instr.definitions.is_empty();
            let special = match event {
                MemoryEvent::Flat if returns && generation < Generation::Gfx10 => Some(Claim::Counting),
                MemoryEvent::Smem if !returns && generation >= Generation::Gfx10 => {
                    memory_events::is_order_sensitive(instr).then_some(Claim::ScalarStore)
                }
                _ => None,
            };
            for claim in registers.chain(classes).chain(special).chain([Claim::Counter]) {
                let (types, per_lane) = match claim {
                    Claim::Registers(range) => (
                        LoadTypes::of(instr, context.target.gpu),
                        range.first.is_vector() && event.is_per_lane(generation),
                    ),
                    _ => (LoadTypes::empty(), false),
                };
                let on = |&counter| Self { claim, event, types, per_lane, ..Self::unseen(source, counter) };
                all.extend(event.counters(generation).iter().map(on));
            }
        }
        all
    }

    pub fn unseen(source: InstrId, counter: Counter) -> Self {
        let (claim, event, types) = (Claim::Unseen, MemoryEvent::Smem, LoadTypes::empty());
        Self { source, claim, event, types, counter, younger: 0, per_lane: false, barrier: None, doubt: None }
    }

    /// Accounts for `id` having issued. `uncountable` lists the counters on which a `flat_*` load is pending.
    pub fn pass(&mut self, id: InstrId, issued: &Issued, uncountable: &[Counter], generation: Generation) {
        let ages = match self.claim {
            Claim::Registers(_) => !uncountable.contains(&self.counter),
            Claim::Storage(_) | Claim::Owed(..) => true,
            _ => false,
        };
        if ages && issued.events.contains(&self.event) && !self.event.is_unordered(generation) {
            self.younger = (self.younger + 1).min(memory_events::largest_count(self.counter, generation));
        }
        if issued.opaque {
            self.doubt.get_or_insert(Doubt::Unread(id));
        } else if issued.switches_lanes && self.per_lane {
            self.doubt.get_or_insert(Doubt::Lanes(id));
        }
    }
}

/// What an instruction means to the operations that started before it.
pub(in crate::check::code) struct Issued {
    events: SmallVec<[MemoryEvent; 2]>,
    opaque: bool,
    switches_lanes: bool,
}

impl Issued {
    /// Nothing, for most instructions.
    pub fn of(instr: &Instr, context: &Context) -> Option<Self> {
        let events: SmallVec<_> = MemoryEvent::of(instr, context.generation).collect();
        let (opaque, switches_lanes) = (instr.is_opaque(), context.may_switch_lanes(instr));
        (!events.is_empty() || opaque || switches_lanes).then_some(Self { events, opaque, switches_lanes })
    }

    pub fn has_events(&self) -> bool {
        !self.events.is_empty()
    }
}

pub(super) fn uncountable(state: &[Carried<Unfinished>]) -> SmallVec<[Counter; 2]> {
    let flat_loads = state.iter().filter(|item| item.fact.claim == Claim::Counting && item.excuse.is_none());
    flat_loads.map(|item| item.fact.counter).collect()
}

/// The classes in which others may have to wait for this access.
fn storage(instr: &Instr, context: &Context) -> Storage {
    if context.program.dialect == Dialect::Assembly && instr.format() == Format::Scratch {
        Storage::SCRATCH
    } else if instr.sync.semantics.contains(Semantics::PRIVATE) {
        instr.sync.storage & (Storage::SCRATCH | Storage::VGPR_SPILL)
    } else {
        instr.sync.storage
    }
}
