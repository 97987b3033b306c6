//! One unfinished memory operation, on one counter.

use std::ops::Range;

use smallvec::SmallVec;

use super::counted;
use crate::analysis::memory_events::{self, Halves, LoadTypes, MemoryEvent};
use crate::check::code::context::Context;
use crate::check::code::graph::Lanes;
use crate::check::code::need::Doubt;
use crate::check::code::solve::Fact;
use crate::ir::{Counter, Dialect, Format, Instr, InstrId, Program, RegRange, Semantics, Storage};
use crate::rules::WaitRule;
use crate::target::Generation;

/// What the operation has not finished with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::check::code) enum Claim {
    /// It has yet to write these, or to read them if its event `locks`.
    Registers(RegRange),
    /// One storage class.
    Storage(Storage),
    /// The same, once a barrier has ordered it.
    Owed(Storage, Debt),
    /// Nothing in particular: only a wait for 0 proves that a counter is idle.
    Counter,
    /// A `flat_*` load before GFX10 that may return from LDS, which makes counting useless.
    Counting,
    ScalarStore,
    /// Not an operation of the text, but whatever the code before it left running.
    Unseen,
}

/// Why an access must finish, and by when.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::check::code) struct Debt {
    pub rule: WaitRule,
    pub deadline: Deadline,
    /// Whether only the waves of the workgroup have to see the order.
    pub within_workgroup: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::check::code) enum Deadline {
    /// Whatever tells other waves to go ahead, such as an atomic write to one of these classes.
    Signal(Storage),
    /// The next access to one of these classes.
    Access(Storage),
    NextInstruction,
    /// The same, but by then it only has to have left the wave.
    Departure,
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
    /// What it fills of the last of its registers.
    pub halves: Halves,
    /// Set if it concerns only the lanes that ran it.
    pub lanes: Option<Lanes>,
    /// For a claim on storage: whether it is an atomic that reads, and so may have seen another wave's release.
    pub observes: bool,
    /// For a claim on storage: whether a wait has proved that it has read its operands.
    pub has_left: bool,
    /// What made the claim `Owed`.
    pub barrier: Option<InstrId>,
    pub doubt: Option<Doubt>,
}

impl Fact for Unfinished {
    type Key = (Claim, MemoryEvent, Counter, (LoadTypes, Halves), Option<Lanes>, [bool; 3]);

    fn key(&self) -> Self::Key {
        let flags = [self.doubt.is_some(), self.observes, self.has_left];
        (self.claim, self.event, self.counter, (self.types, self.halves), self.lanes, flags)
    }

    fn slack(&self) -> u8 {
        self.younger
    }

    fn origin(&self) -> Option<(InstrId, RegRange)> {
        if let Claim::Registers(regs) = self.claim { Some((self.source, regs)) } else { None }
    }

    fn lanes(&self) -> Option<Lanes> {
        self.lanes
    }

    fn with_lanes(self, lanes: Lanes) -> Self {
        Self { lanes: Some(lanes), ..self }
    }
}

impl Unfinished {
    /// Everything that `instr` leaves unfinished.
    pub fn left_by(source: InstrId, instr: &Instr, context: &Context) -> SmallVec<[Self; 4]> {
        let (generation, gpu, returns) = (context.generation, context.target.gpu, !instr.definitions.is_empty());
        let mut all = SmallVec::new();
        for event in counted::events(instr, generation) {
            let plain = Self { event, ..Self::unseen(source, event.counters(generation)[0]) };
            let lds_path = (instr.format() == Format::Flat).then(|| lds_path(source, instr, context)).flatten();
            if let Some(doubt) = lds_path.filter(|_| returns && generation < Generation::Gfx10) {
                all.push(Self { claim: Claim::Counting, doubt, ..plain });
            }
            let plain = match lds_path {
                _ if event != MemoryEvent::Lds || instr.is_ds() => plain,
                Some(doubt) => Self { doubt, ..plain },
                None => continue,
            };
            for range in event.registers(instr) {
                let halves = range.iter().next_back().map_or(Halves::all(), |last| Halves::filled(instr, last, gpu));
                let on_range =
                    Self { claim: Claim::Registers(range), types: LoadTypes::of(instr, gpu), halves, ..plain };
                let is_per_lane = range.first.is_vector() && event.is_per_lane(generation);
                all.extend((!is_per_lane).then_some(on_range));
                // Even a load that holds every lane of a VGPR is safe from another load into other lanes.
                let is_vector_load = range.first.is_vector() && instr.is_vector_memory() && event != MemoryEvent::Lds;
                all.extend((is_per_lane || is_vector_load).then(|| on_range.with_lanes(Lanes::Active)));
            }
            let semantics = instr.sync.semantics;
            let observes = semantics.contains(Semantics::ATOMIC) && (returns || semantics.contains(Semantics::RMW));
            let classes = storage(instr, context).iter().filter(|_| event != MemoryEvent::GdsRead);
            all.extend(classes.map(|class| Self { claim: Claim::Storage(class), observes, ..plain }));
            let is_scalar_store = event == MemoryEvent::Smem && !returns && generation >= Generation::Gfx10;
            if is_scalar_store && memory_events::is_order_sensitive(instr) {
                all.push(Self { claim: Claim::ScalarStore, ..plain });
            }
            all.push(Self { claim: Claim::Counter, ..plain });
        }
        all
    }

    pub fn unseen(source: InstrId, counter: Counter) -> Self {
        Self {
            source,
            claim: Claim::Unseen,
            event: MemoryEvent::Smem,
            types: LoadTypes::empty(),
            counter,
            younger: 0,
            halves: Halves::all(),
            lanes: None,
            observes: false,
            has_left: false,
            barrier: None,
            doubt: None,
        }
    }

    /// Whether it follows the lanes of a load that is also followed for the whole wave.
    pub fn is_lane_twin(&self, generation: Generation) -> bool {
        self.lanes.is_some() && !self.event.is_per_lane(generation)
    }

    /// The operations that finish in order with it, if any do.
    pub fn queue(&self, generation: Generation) -> Option<MemoryEvent> {
        (!self.event.is_unordered(generation)).then_some(self.event)
    }

    /// Whether `instr` finishes it without being a wait on its counter.
    pub fn is_answered_by(&self, instr: &Instr, program: &Program) -> bool {
        self.claim != Claim::Unseen && counted::answers(instr, &program[self.source])
    }

    /// Accounts for `id` having issued.
    pub fn pass(&mut self, id: InstrId, issued: &Issued, context: &Context) {
        let generation = context.generation;
        let ages = matches!(self.claim, Claim::Registers(_) | Claim::Storage(_) | Claim::Owed(..));
        if ages && issued.events.contains(&self.event) && !self.event.is_unordered(generation) {
            self.younger = (self.younger + 1).min(memory_events::largest_count(self.counter, generation));
        }
        if issued.opaque {
            self.doubt.get_or_insert(Doubt::Unread(id));
        } else if self.lanes.is_some() && issued.leaves_behind.contains(&context.position(self.source)) {
            self.doubt.get_or_insert(Doubt::Lanes(id));
        }
    }
}

/// What an instruction means to the operations that started before it.
pub(in crate::check::code) struct Issued {
    events: SmallVec<[MemoryEvent; 2]>,
    opaque: bool,
    /// The positions of the operations whose lanes it may switch off.
    leaves_behind: Range<usize>,
}

impl Issued {
    /// Nothing, for most instructions.
    pub fn of(id: InstrId, context: &Context) -> Option<Self> {
        let instr = &context.program[id];
        let events = counted::events(instr, context.generation);
        let leaves_behind = if context.graph.shows_lanes {
            0..0
        } else {
            context.switches.leaves_behind(id, instr, context.position(id))
        };
        let opaque = instr.is_opaque();
        (!events.is_empty() || opaque || !leaves_behind.is_empty()).then_some(Self { events, opaque, leaves_behind })
    }

    pub fn has_events(&self) -> bool {
        !self.events.is_empty()
    }
}

/// `None` if the address of the flat access `instr` cannot lie in LDS, and a doubt if the text does not say.
fn lds_path(id: InstrId, instr: &Instr, context: &Context) -> Option<Option<Doubt>> {
    let is_marked = context.target.marks_flat_lds && context.program.dialect != Dialect::Assembly;
    if memory_events::may_use_lds(instr) { Some(None) } else { (!is_marked).then_some(Some(Doubt::FlatAddress(id))) }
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
