//! What an instruction leaves unfinished when it issues, and on which counters.
//!
//! These are facts about the hardware, on which `check` relies. Where a compiler believes otherwise, its model has
//! `LoadPaths` of its own.

use serde::Serialize;
use smallvec::SmallVec;

use crate::ir::{Counter, ExportTarget, Format, Instr, Op, OpFlags, Program, Reg, RegRange, Scope, Semantics};
use crate::target::{Features, Generation, Generations, Gpu, HardwareStage, Target};

/// A kind of operation. Those of one kind finish in order, unless it `is_unordered`. Two kinds may overtake each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum MemoryEvent {
    Smem,
    Message,
    /// A message that has an answer.
    MessageReturn,
    Lds,
    Gds,
    /// A GDS instruction fetching its operands.
    GdsRead,
    LdsDirect,
    ExportColour,
    ExportPosition,
    /// A parameter export, and any other that has no event of its own.
    ExportOther,
    /// In a pixel shader, a dual-source export. No stage has both.
    ExportPrimitive,
    /// Only for a compiler that does not see a flat access as a `Vmem` or `Store` followed by an `Lds`.
    Flat,
    /// From GFX10. Before that a store is `Vmem`.
    Store,
    /// From GFX12, like `Bvh`.
    Sample,
    Bvh,
    Vmem,
    /// From GFX12.5, like the rest: copies between memory and LDS, with counters of their own.
    AsyncLoad,
    AsyncStore,
    TensorLoad,
    TensorStore,
}

impl MemoryEvent {
    pub const ALL: [Self; 20] = {
        use MemoryEvent::*;
        let [colour, position, other, primitive] = [ExportColour, ExportPosition, ExportOther, ExportPrimitive];
        let answer = MessageReturn;
        [
            Smem,
            Message,
            answer,
            Lds,
            Gds,
            GdsRead,
            LdsDirect,
            colour,
            position,
            other,
            primitive,
            Flat,
            Store,
            Sample,
            Bvh,
            Vmem,
            AsyncLoad,
            AsyncStore,
            TensorLoad,
            TensorStore,
        ]
    };

    /// The events of `instr`, in the order in which they happen. Only GDS and flat instructions have two.
    pub fn of(instr: &Instr, generation: Generation) -> impl Iterator<Item = Self> + Clone + use<> {
        LoadPaths::HARDWARE.events(instr, generation)
    }

    fn first_of(paths: &LoadPaths, instr: &Instr, generation: Generation) -> Option<Self> {
        Some(match instr.format() {
            Format::Smem => Self::Smem,
            _ if instr.is(OpFlags::PREFETCH) => return None,
            _ if instr.is(OpFlags::TENSOR) => {
                if instr.is_fill() {
                    Self::TensorLoad
                } else {
                    Self::TensorStore
                }
            }
            // An arrival at a barrier in LDS goes behind the loads that it announces.
            _ if instr.is(OpFlags::ASYNC) => {
                if instr.is_fill() || instr.is_ds() {
                    Self::AsyncLoad
                } else {
                    Self::AsyncStore
                }
            }
            Format::Sop1 if instr.is(OpFlags::MESSAGE) && paths.has_finer_events => Self::MessageReturn,
            Format::Sopp | Format::Sop1 if instr.is(OpFlags::MESSAGE) => Self::Message,
            Format::Ds if instr.is_gds() => Self::Gds,
            Format::Ds => Self::Lds,
            Format::Ldsdir => Self::LdsDirect,
            Format::Exp => match instr.export_target()? {
                ExportTarget::Colour => Self::ExportColour,
                ExportTarget::Position => Self::ExportPosition,
                ExportTarget::Primitive if paths.has_finer_events => Self::ExportPrimitive,
                ExportTarget::Parameter | ExportTarget::Primitive => Self::ExportOther,
            },
            Format::Flat if !paths.splits_flat => Self::Flat,
            _ if !instr.is_vector_memory() => return None,
            _ if instr.definitions.is_empty() && generation >= Generation::Gfx10 => Self::Store,
            _ if generation < Generation::Gfx12 => Self::Vmem,
            _ => match paths.usual_type(instr, generation) {
                LoadTypes::SAMPLER => Self::Sample,
                LoadTypes::BVH => Self::Bvh,
                _ => Self::Vmem,
            },
        })
    }

    /// The counters that it raises. Only `Flat` has two.
    pub fn counters(self, generation: Generation) -> &'static [Counter] {
        match self {
            Self::Smem | Self::Message | Self::MessageReturn if generation >= Generation::Gfx12 => &[Counter::Km],
            Self::Smem | Self::Message | Self::MessageReturn | Self::Lds | Self::Gds => &[Counter::Lgkm],
            Self::GdsRead | Self::LdsDirect => &[Counter::Exp],
            Self::ExportColour | Self::ExportPosition | Self::ExportOther | Self::ExportPrimitive => &[Counter::Exp],
            Self::Flat => &[Counter::Vm, Counter::Lgkm],
            Self::Store => &[Counter::Vs],
            Self::Sample => &[Counter::Sample],
            Self::Bvh => &[Counter::Bvh],
            Self::Vmem => &[Counter::Vm],
            Self::AsyncLoad | Self::AsyncStore => &[Counter::Async],
            Self::TensorLoad | Self::TensorStore => &[Counter::Tensor],
        }
    }

    /// Whether even two of this kind may finish in either order.
    pub fn is_unordered(self, generation: Generation) -> bool {
        self == Self::Smem || (self == Self::Flat && generation < Generation::Gfx10)
    }

    /// Whether it has yet to read its `registers`, as opposed to writing them. Others may then still read them.
    pub fn locks(self) -> bool {
        self == Self::GdsRead || self.is_export()
    }

    pub fn is_export(self) -> bool {
        matches!(self, Self::ExportColour | Self::ExportPosition | Self::ExportOther | Self::ExportPrimitive)
    }

    /// Whether it leaves the inactive lanes of its VGPRs free for the other side of a divergent branch.
    pub fn is_per_lane(self, generation: Generation) -> bool {
        let returns_data = matches!(self, Self::Lds | Self::Gds | Self::Flat | Self::Vmem | Self::Sample | Self::Bvh);
        generation < Generation::Gfx11 || !returns_data
    }

    /// The registers that this event of `instr` leaves pending, or `locks`. `null` is never among them.
    pub fn registers(self, instr: &Instr) -> SmallVec<[RegRange; 5]> {
        let mut ranges: SmallVec<[RegRange; 5]> = match self {
            Self::GdsRead => instr.operand_regs().chain([RegRange::EXEC]).collect(),
            _ if self.locks() => exported(instr).chain([RegRange::EXEC]).collect(),
            _ => instr.definition_regs().collect(),
        };
        ranges.retain(|range| range.first != Reg::NULL);
        ranges
    }
}

/// The operands of an export's enabled channels.
fn exported(instr: &Instr) -> impl Iterator<Item = RegRange> {
    let mask = instr.modifiers.value("en").unwrap_or_default().as_bytes();
    let channels_per_operand = if instr.modifiers.has("compr") { 2 } else { 1 };
    let enabled = (0..4).filter(move |&channel| mask.get(channel) != Some(&b'*'));
    enabled.filter_map(move |channel| instr.operand_reg(channel / channels_per_operand))
}

bitflags::bitflags! {
    /// The paths by which a vector load may return. Only loads on the same single path write their registers in order.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct LoadTypes: u8 {
        const PLAIN = 1;
        const SAMPLER = 1 << 1;
        const BVH = 1 << 2;
    }
}

impl LoadTypes {
    pub fn of(instr: &Instr, gpu: &Gpu) -> Self {
        LoadPaths::HARDWARE.types(instr, gpu)
    }

    pub fn is_single(self) -> bool {
        self.bits().is_power_of_two()
    }
}

bitflags::bitflags! {
    /// The 16-bit halves of a register.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Halves: u8 {
        const LOW = 1;
        const HIGH = 1 << 1;
    }
}

impl Halves {
    /// What the vector load `instr` writes of `reg`, which is one of its results.
    pub fn filled(instr: &Instr, reg: Reg, gpu: &Gpu) -> Self {
        let is_partial = instr.is(OpFlags::FILLS_LOW_HALF | OpFlags::FILLS_HIGH_HALF);
        match is_partial && !gpu.has(Features::SRAM_ECC) && instr.writes().last() == Some(reg) {
            true if instr.is(OpFlags::FILLS_LOW_HALF) => Self::LOW,
            true => Self::HIGH,
            false => Self::all(),
        }
    }
}

/// Which operations are taken to go the same way, and so to finish in order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LoadPaths {
    /// The one ray intersection that is known to have a path of its own, if not all are.
    pub only_bvh: Option<Op>,
    /// Where `image_msaa_load` goes through the sampler, although it names none.
    pub msaa_loads_sample_on: Generations,
    /// Where every chip is taken to have `Features::FAST_POINT_SAMPLES`.
    pub fast_point_samples_on: Option<Generation>,
    /// Whether a flat access is one operation on memory and one on LDS, each in order with its kind.
    pub splits_flat: bool,
    /// Whether `MessageReturn` and `ExportPrimitive` are told apart from their relatives.
    pub has_finer_events: bool,
}

impl LoadPaths {
    pub const HARDWARE: Self = Self {
        only_bvh: None,
        msaa_loads_sample_on: Generations::ALL,
        fast_point_samples_on: None,
        splits_flat: true,
        has_finer_events: true,
    };

    /// `MemoryEvent::of`, for a compiler that believes in these paths.
    pub fn events(&self, instr: &Instr, generation: Generation) -> impl Iterator<Item = MemoryEvent> + Clone + use<> {
        let first = MemoryEvent::first_of(self, instr, generation);
        let second = match first {
            Some(MemoryEvent::Gds) => Some(MemoryEvent::GdsRead),
            None => None,
            _ => (self.splits_flat && instr.format() == Format::Flat).then_some(MemoryEvent::Lds),
        };
        first.into_iter().chain(second)
    }

    /// Empty for `flat_*`, and for what is not vector memory.
    pub fn types(&self, instr: &Instr, gpu: &Gpu) -> LoadTypes {
        let is_point_sample = matches!(instr.op(), Op::IMAGE_SAMPLE | Op::IMAGE_SAMPLE_L | Op::IMAGE_SAMPLE_LZ);
        let is_fast = gpu.has(Features::FAST_POINT_SAMPLES) || self.fast_point_samples_on == Some(gpu.generation);
        if is_point_sample && is_fast {
            return LoadTypes::SAMPLER | LoadTypes::PLAIN;
        }
        self.usual_type(instr, gpu.generation)
    }

    fn usual_type(&self, instr: &Instr, generation: Generation) -> LoadTypes {
        match instr.op() {
            _ if !instr.is_vector_memory() || instr.format() == Format::Flat => LoadTypes::empty(),
            op if instr.is(OpFlags::BVH) && self.only_bvh.is_none_or(|known| known == op) => LoadTypes::BVH,
            Op::IMAGE_MSAA_LOAD if self.msaa_loads_sample_on.contains(generation) => LoadTypes::SAMPLER,
            _ if instr.has_sampler() => LoadTypes::SAMPLER,
            _ => LoadTypes::PLAIN,
        }
    }
}

/// How a shader shares memory with other waves, which decides what its barriers wait for.
#[derive(Clone, Copy)]
pub struct Sharing {
    /// Whether a workgroup is no larger than a wave.
    pub one_wave: bool,
    pub uses_interlock: bool,
    pub loads_scalar_buffers: bool,
}

impl Sharing {
    pub fn of(program: &Program, target: &Target) -> Self {
        let instrs = || program.instrs().map(|(_, instr)| instr);
        // The compiler leaves out the `s_barrier` of a workgroup barrier only if there is no other wave to meet.
        let mut rest = instrs();
        let is_alone = || {
            matches!(target.stage.hardware, HardwareStage::Pixel | HardwareStage::Vertex)
                || (rest.any(|instr| instr.op() == Op::P_BARRIER && instr.sync.exec_scope == Scope::Workgroup)
                    && !rest.any(|instr| instr.is(OpFlags::WORKGROUP_BARRIER)))
        };
        let reads_buffer = |instr: &Instr| instr.is(OpFlags::SCALAR_BUFFER_LOAD) || !instr.sync.storage.is_empty();
        Self {
            one_wave: target.workgroup_size.map_or_else(is_alone, |size| size <= target.wave.lanes()),
            uses_interlock: instrs().any(|it| it.op() == Op::S_WAIT_EVENT || it.message() == Some("ordered_ps_done")),
            loads_scalar_buffers: instrs().any(|instr| instr.is_smem() && reads_buffer(instr)),
        }
    }
}

/// Whether it is a flat access whose address, by the compiler's word, may lie in LDS.
pub fn may_use_lds(instr: &Instr) -> bool {
    instr.format() == Format::Flat && instr.modifiers.has("may_use_lds")
}

/// Whether the access must keep its place among others to the same memory.
pub fn is_order_sensitive(instr: &Instr) -> bool {
    let semantics = instr.sync.semantics;
    semantics.intersects(Semantics::ACQUIRE | Semantics::RELEASE | Semantics::VOLATILE)
        || (!instr.sync.storage.is_empty() && !semantics.contains(Semantics::REORDER))
}

/// For a `ds_ordered_count`: whether it passes the turn at GDS on to the next wave.
pub fn ordered_count_releases(instr: &Instr) -> Option<bool> {
    let bit = |name, position: u32| instr.modifiers.number(name).is_some_and(|offset| (offset >> position) % 2 == 1);
    (instr.op() == Op::DS_ORDERED_COUNT).then(|| bit("offset1", 0) || bit("offset0", 8))
}

/// The largest count that still waits for something.
pub fn largest_count(counter: Counter, generation: Generation) -> u8 {
    counter.capacity(generation).saturating_sub(1)
}
