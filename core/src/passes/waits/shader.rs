//! The facts about the whole shader that the rules depend on.

use smallvec::SmallVec;

use crate::analysis::memory_events::{LoadPaths, MemoryEvent, Sharing, largest_count, may_use_lds};
use crate::compilers::Model;
use crate::compilers::parts::clauses::Clauses;
use crate::compilers::parts::waits::Waits;
use crate::ir::{Counter, Depctr, Dialect, Format, Instr, Program, Reg, RegRange, Semantics, Storage, WaitCounts};
use crate::target::{Features, Generation, Gpu, HardwareStage, Target};

bitflags::bitflags! {
    /// A set of `MemoryEvent`s.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Events: u32 { const _ = !0; }
}

impl From<MemoryEvent> for Events {
    fn from(event: MemoryEvent) -> Self {
        Self::from_bits_retain(1 << event as u32)
    }
}

impl Events {
    pub const fn of(events: &[MemoryEvent]) -> Self {
        match events {
            [] => Self::empty(),
            [first, rest @ ..] => Self::from_bits_retain(1 << *first as u32).union(Self::of(rest)),
        }
    }
}

/// The memory that a wave gives up with its registers.
pub const PRIVATE_MEMORY: Storage = Storage::SCRATCH.union(Storage::VGPR_SPILL);

/// How many VGPRs the shader has, and above how many it is worth giving them up early.
#[derive(Clone, Copy)]
pub struct Allocation {
    pub vgprs: u32,
    pub limit: u32,
}

pub struct Shader {
    pub rules: Waits,
    pub clauses: Clauses,
    pub gpu: &'static Gpu,
    pub generation: Generation,
    pub load_paths: LoadPaths,
    pub sharing: Sharing,
    pub wgp_mode: bool,
    /// Whether a redundant wait stays. It is also a wait state, which the padding of CDNA's hazards may count on.
    pub keeps_padding: bool,
    pub is_pixel_shader: bool,
    /// Set if it is up to the pass to send the deallocation message.
    pub allocation: Option<Allocation>,
    is_assembly: bool,
    /// Assembly from anyone but ACO, whose flat addresses may lie anywhere.
    is_foreign: bool,
    pub unordered: Events,
    /// The events that hold all lanes of a VGPR, whichever were active.
    pub wave_wide: Events,
    events_by_counter: [Events; Counter::ALL.len()],
}

impl Shader {
    pub fn of(program: &Program, target: &Target, model: &Model) -> Self {
        let generation = target.generation();
        let events = |accepts: &dyn Fn(&MemoryEvent) -> bool| {
            MemoryEvent::ALL.into_iter().filter(accepts).map(Events::from).collect()
        };
        let is_assembly = program.dialect == Dialect::Assembly;
        let is_foreign = is_assembly && !program.blocks.iter().any(|block| block.name() == "BB0");
        let share = model.waits.deallocates_above_share.filter(|_| generation >= Generation::Gfx11 && !is_foreign);
        Self {
            rules: model.waits,
            clauses: model.clauses,
            is_pixel_shader: target.stage.hardware == HardwareStage::Pixel,
            allocation: share.map(|share| Allocation {
                vgprs: vgprs_named(program),
                limit: target.gpu.vgpr_file(target.wave) / share,
            }),
            is_assembly,
            is_foreign,
            wave_wide: events(&|event| !event.is_per_lane(generation)),
            gpu: target.gpu,
            generation,
            load_paths: model.load_paths,
            sharing: Sharing::of(program, target),
            wgp_mode: target.wgp_mode(),
            keeps_padding: target.gpu.has(Features::MFMA),
            unordered: events(&|event| event.is_unordered(generation)),
            events_by_counter: Counter::ALL
                .map(|counter| events(&|event| event.counters(generation).contains(&counter))),
        }
    }

    pub fn events_of(&self, instr: &Instr) -> impl Iterator<Item = MemoryEvent> + use<> {
        self.load_paths.events(instr, self.generation)
    }

    /// Whether it is a flat access that is taken to return from either LDS or memory.
    pub fn may_use_lds(&self, instr: &Instr) -> bool {
        instr.format() == Format::Flat && (!self.load_paths.splits_flat || self.is_foreign || may_use_lds(instr))
    }

    /// The registers that this event of `instr` holds.
    pub fn registers(&self, instr: &Instr, event: MemoryEvent) -> SmallVec<[RegRange; 5]> {
        let only_counts = event == MemoryEvent::Lds && !instr.is_ds() && !self.may_use_lds(instr);
        if only_counts { SmallVec::new() } else { event.registers(instr) }
    }

    /// The classes that a barrier or the deallocation would have to wait for after this event of `instr`.
    pub fn storage(&self, instr: &Instr, event: MemoryEvent) -> Storage {
        match instr.sync.storage {
            _ if event == MemoryEvent::GdsRead => Storage::empty(),
            _ if self.is_assembly && self.allocation.is_some() && instr.format() == Format::Scratch => Storage::SCRATCH,
            storage if instr.sync.semantics.contains(Semantics::PRIVATE) => storage & PRIVATE_MEMORY,
            storage => storage,
        }
    }

    /// Whether the waits of a run that starts with `first` go before it.
    pub fn hoists_for(&self, first: &Instr) -> bool {
        self.rules.hoists_for_lds || !first.is_ds()
    }

    /// What `instr` waits for, if it is an `s_waitcnt_depctr` and the pass takes those for waits.
    pub fn listed_alu_wait(&self, instr: &Instr) -> Option<Depctr> {
        Depctr::of(instr).filter(|_| self.rules.writes_alu_waits())
    }

    pub fn events_on(&self, counter: Counter) -> Events {
        self.events_by_counter[counter as usize]
    }

    /// What `instr` waits for, if it is a wait that this GPU has. Counts that wait for nothing are left out.
    pub fn listed(&self, instr: &Instr) -> Option<WaitCounts> {
        let mut counts = WaitCounts::of(instr)?;
        for (counter, count) in counts.iter() {
            if !self.has(counter) {
                return None;
            }
            counts.set(counter, Some(count).filter(|&count| count <= largest_count(counter, self.generation)));
        }
        Some(counts)
    }

    fn has(&self, counter: Counter) -> bool {
        match counter {
            Counter::Exp | Counter::Lgkm | Counter::Vm => true,
            Counter::Vs => self.generation >= Generation::Gfx10,
            Counter::Sample | Counter::Bvh | Counter::Km => self.generation >= Generation::Gfx12,
            Counter::Async | Counter::Tensor | Counter::X => false,
        }
    }
}

fn vgprs_named(program: &Program) -> u32 {
    let named = program.instrs().flat_map(|(_, instr)| instr.reads().chain(instr.writes()));
    named.filter(|reg| reg.is_vector()).max().map_or(0, |highest| u32::from(highest.0 - Reg::vgpr(0).0) + 1)
}
