//! What each instruction means for the order of memory accesses.

use smallvec::SmallVec;

use crate::analysis::memory_events::MemoryEvent;
use crate::check::code::context::Context;
use crate::check::code::graph::{is_call, is_jump};
use crate::check::code::need::Hold;
use crate::check::code::waits::counted;
use crate::ir::{Class, DepctrField, Format, Instr, InstrId, Op, OpFlags, Reg, Semantics, Storage};
use crate::target::Generation;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Load,
    Store,
    /// On memory, on GDS, or on a barrier that lies in LDS. Any other on LDS is an `LdsWrite`.
    Atomic,
    LdsRead,
    LdsWrite,
    /// A load into LDS.
    Fill,
    /// Of the cache that the whole device shares.
    WriteBack,
    OtherCache,
}

impl Kind {
    pub fn writes_lds(self) -> bool {
        matches!(self, Self::LdsWrite | Self::Fill)
    }

    /// Whether some rule asks for a wait for it.
    pub fn is_awaited(self) -> bool {
        self.writes_lds() || self == Self::WriteBack
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Access {
    pub kind: Kind,
    /// Whether its flags say that other waves take part.
    pub is_marked: bool,
    /// DS instructions keep their order among themselves.
    pub is_ds: bool,
}

/// A place at which it may matter whether earlier accesses are done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Point {
    /// The wave arrives at a barrier. Where that comes in two halves, it arrives when it signals.
    Barrier,
    /// A call, a return or a line that was not understood.
    UnseenCode,
    /// Anything else that other waves or a clock can observe.
    Signal,
}

pub(super) struct Step<'a> {
    pub id: InstrId,
    pub instr: &'a Instr,
    pub access: Option<Access>,
    pub point: Option<Point>,
    pub events: SmallVec<[MemoryEvent; 2]>,
    /// The waits that it spells out.
    pub holds: SmallVec<[Hold; 2]>,
    pub sets_m0: bool,
}

impl<'a> Step<'a> {
    /// `None` for an instruction that has no bearing on the order.
    pub fn of(id: InstrId, context: &Context<'a>) -> Option<Self> {
        let (instr, generation) = (&context.program[id], context.generation);
        let (access, sets_m0) = (access(instr), instr.definition_regs().any(|regs| regs.contains(Reg::M0)));
        let point = point(instr, access, generation);
        let (events, holds) = (counted::events(instr, generation), Hold::written_in(instr, generation));
        let matters = access.is_some() || point.is_some() || sets_m0 || !events.is_empty() || !holds.is_empty();
        matters.then_some(Self { id, instr, access, point, events, holds, sets_m0 })
    }

    pub fn is(&self, kind: Kind) -> bool {
        self.access.is_some_and(|access| access.kind == kind)
    }

    /// Whether it waits until every access has left the wave.
    pub fn sees_off(&self) -> bool {
        self.holds.contains(&Hold::draining(DepctrField::VmVsrc))
    }
}

/// By stretch, the instructions that bear on the order. Arithmetic is left out, so that walks are short.
pub(super) struct Steps<'a>(Vec<Vec<Step<'a>>>);

impl<'a> Steps<'a> {
    pub fn of(context: &Context<'a>) -> Self {
        let step = |&id: &InstrId| Step::of(id, context);
        let graph = &context.graph;
        Self((0..graph.stretches.len()).map(|at| graph.instrs(at).iter().filter_map(step).collect()).collect())
    }

    pub fn within(&self, stretch: usize) -> &[Step<'a>] {
        &self.0[stretch]
    }

    pub fn all(&self) -> impl Iterator<Item = &Step<'a>> {
        self.0.iter().flatten()
    }
}

pub(super) fn access(instr: &Instr) -> Option<Access> {
    let is_memory = instr.is_vector_memory() || instr.is_smem();
    if !is_memory && !instr.is_ds() && !instr.is_fill() {
        return None;
    }
    let named = |words: &[&str]| words.iter().any(|word| instr.name().contains(word));
    let kind = match instr.op() {
        Op::GLOBAL_WB | Op::GLOBAL_WBINV | Op::BUFFER_WBL2 => Kind::WriteBack,
        _ if instr.is(OpFlags::INVALIDATES_CACHE | OpFlags::WRITES_BACK_CACHE) => Kind::OtherCache,
        _ if instr.is_fill() => Kind::Fill,
        _ if instr.is(OpFlags::ATOMIC) || instr.is_gds() || named(&["gws", "gs_reg", "barrier_arrive"]) => Kind::Atomic,
        _ if named(&["store_lds", "from_lds"]) => Kind::LdsRead,
        _ if is_memory && named(&["store"]) => Kind::Store,
        _ if is_memory && !instr.definitions.is_empty() => Kind::Load,
        // A spilt register is no other wave's business.
        _ if is_memory || instr.sync.storage == Storage::VGPR_SPILL => return None,
        _ if named(&["permute", "swizzle", "ds_nop", "bvh_stack"]) => return None,
        _ if named(&["ds_read", "ds_load"]) => Kind::LdsRead,
        _ => Kind::LdsWrite,
    };
    // The last three are how ACO spells the scopes above one compute unit.
    const MARKS: [&str; 7] = ["glc", "dlc", "sc0", "sc1", "se", "device", "memory"];
    let is_marked = instr.modifiers.iter().any(|word| MARKS.contains(&word))
        || instr.sync.semantics.intersects(Semantics::ATOMIC | Semantics::VOLATILE);
    Some(Access { kind, is_marked, is_ds: instr.is_ds() })
}

fn point(instr: &Instr, access: Option<Access>, generation: Generation) -> Option<Point> {
    /// The hardware registers that count cycles.
    const CLOCKS: [i64; 2] = [29, 30];
    let is_signal = match instr.op() {
        Op::S_BARRIER | Op::S_BARRIER_SIGNAL | Op::S_BARRIER_SIGNAL_ISFIRST => return Some(Point::Barrier),
        _ if is_call(instr) || is_jump(instr) || instr.is_opaque() => return Some(Point::UnseenCode),
        Op::S_SLEEP | Op::S_SLEEP_VAR | Op::S_WAKEUP | Op::S_TRAP | Op::S_MEMTIME | Op::S_MEMREALTIME => true,
        Op::S_GETREG_B32 => generation >= Generation::Gfx10 && CLOCKS.contains(&(instr.immediate() & 63)),
        _ if instr.is(OpFlags::MESSAGE) => instr.message() != Some("dealloc_vgprs"),
        _ if instr.class() == Class::Barrier || instr.is(OpFlags::INVALIDATES_CACHE) => true,
        _ if instr.format() == Format::Sop1 => instr.name().ends_with("cycles_u64"),
        _ => access.is_some_and(|Access { kind, is_marked, .. }| match kind {
            Kind::Atomic | Kind::WriteBack | Kind::OtherCache => true,
            // Every DS instruction that is neither a read nor a plain write is an atomic.
            Kind::LdsWrite => is_marked || !["ds_write", "ds_store"].iter().any(|it| instr.name().starts_with(it)),
            _ => is_marked,
        }),
    };
    is_signal.then_some(Point::Signal)
}
