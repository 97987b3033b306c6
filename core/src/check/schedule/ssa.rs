//! What may not swap in ACO's SSA, where each access and barrier states the memory that it concerns.

use super::order::{Boundaries, Last, Step, Values};
use super::{Tie, Value};
use crate::ir::{Format, Instr, Op, OpFlags, Reg, Scope, Semantics, Storage};

/// What a pixel interlock protects. The two can also be views of the same bytes.
const RESOURCES: Storage = Storage::BUFFER.union(Storage::IMAGE);
/// What a barrier that only makes invocations meet is still expected to order.
const SHARED_BY_INVOCATIONS: Storage = RESOURCES.union(Storage::SHARED).union(Storage::TASK_PAYLOAD);

/// For each storage class, where the output has the last instruction of one sort.
#[derive(Default)]
struct ByClass([Last; u8::BITS as usize]);

impl ByClass {
    fn slot(class: Storage) -> usize {
        class.bits().trailing_zeros() as usize
    }

    fn precede(&self, step: &mut Step, classes: Storage, tie: impl Fn(Storage) -> Tie) {
        classes.iter().for_each(|class| step.follows(self.0[Self::slot(class)], tie(class)));
    }

    fn add(&mut self, step: &Step, classes: Storage) {
        classes.iter().for_each(|class| step.joins(&mut self.0[Self::slot(class)]));
    }
}

#[derive(Default)]
struct Aliases {
    loads: ByClass,
    stores: ByClass,
}

#[derive(Default)]
struct Synchronisation {
    /// Accesses that another invocation can observe or affect.
    visible: ByClass,
    acquires: ByClass,
    fence: Last,
    releasing_fence: Last,
    /// An atomic, or a barrier at which invocations meet.
    signal: Last,
    meeting: Last,
    section_start: Last,
    /// The two halves of split barriers.
    arrival: Last,
    departure: Last,
}

#[derive(Default)]
pub struct Rules {
    values: Values,
    boundaries: Boundaries,
    /// ACO assumes that scalar and vector accesses never alias, so each kind is checked by itself.
    vector_aliases: Aliases,
    scalar_aliases: Aliases,
    sync: Synchronisation,
    sequences: [Last; SEQUENCES.len()],
}

/// Opcodes whose effects are seen in the order of issue.
const SEQUENCES: [&[Op]; 5] = [
    &[Op::P_CALL, Op::P_RELOAD_PRESERVED, Op::P_RETURN],
    &[Op::EXP, Op::P_DUAL_SRC_EXPORT_GFX11],
    &[Op::S_SENDMSG],
    &[Op::P_SPILL, Op::P_RELOAD],
    &[Op::S_MEMTIME, Op::S_MEMREALTIME, Op::S_GETREG_B32, Op::S_SENDMSG_RTN_B32, Op::S_SENDMSG_RTN_B64],
];

impl Rules {
    pub fn visit(&mut self, step: &mut Step) {
        let instr = step.instr;
        self.sync.interlock(step);
        self.dependencies(step);
        self.sync.barriers(step);
        self.sync.halves(step);
        if instr.is_smem() { &mut self.scalar_aliases } else { &mut self.vector_aliases }.visit(step);
        if let Some(sequence) = SEQUENCES.iter().position(|opcodes| opcodes.contains(&instr.op())) {
            step.continues(&mut self.sequences[sequence]);
        }
        let is_edge = matches!(instr.op(), Op::P_STARTPGM | Op::P_LOGICAL_START | Op::P_LOGICAL_END | Op::S_ENDPGM);
        self.boundaries
            .visit(step, is_edge || instr.is_phi() || instr.is_opaque() || instr.format() == Format::PseudoBranch);
    }

    /// Of the fixed registers only `exec` counts. The allocator copies values in and out of the others as needed.
    fn dependencies(&mut self, step: &mut Step) {
        const EXEC: Value = Value::Register(Reg::EXEC_LO);
        let instr = step.instr;
        // A phi reads at the end of a predecessor.
        if !instr.is_phi() {
            instr.temps_read().for_each(|temp| self.values.read(step, Value::Temp(temp)));
        }
        instr.temps_defined().for_each(|temp| self.values.define(step, Value::Temp(temp)));
        if instr.needs_exec() {
            self.values.read(step, EXEC);
        }
        if instr.writes_exec() {
            self.values.write(step, EXEC);
        }
    }
}

/// Whether an access changes memory, or must be treated as if it did.
fn writes_memory(instr: &Instr) -> bool {
    instr.definitions.is_empty()
        || instr.sync.semantics.intersects(Semantics::ATOMIC | Semantics::RMW | Semantics::VOLATILE)
}

/// The classes that it accesses. A load of memory that never changes has none, since it may happen at any time.
fn accessed(instr: &Instr) -> Storage {
    let is_constant = instr.sync.semantics.contains(Semantics::REORDER) && !writes_memory(instr);
    if instr.is_memory_barrier() || is_constant { Storage::empty() } else { instr.sync.storage }
}

/// The classes in which other invocations can observe or affect its access.
fn visible(instr: &Instr) -> Storage {
    if instr.sync.semantics.contains(Semantics::PRIVATE) || instr.is(OpFlags::SCALAR_BUFFER) {
        Storage::empty()
    } else {
        accessed(instr)
    }
}

impl Aliases {
    fn visit(&mut self, step: &mut Step) {
        let own = if step.instr.sync.semantics.contains(Semantics::REORDER) {
            Storage::empty()
        } else {
            accessed(step.instr)
        };
        let reach = if own.intersects(RESOURCES) { own | RESOURCES } else { own };
        self.stores.precede(step, reach, |_| Tie::Memory);
        if writes_memory(step.instr) {
            self.loads.precede(step, reach, |_| Tie::Memory);
            self.stores.add(step, own);
        } else {
            self.loads.add(step, own);
        }
    }
}

impl Synchronisation {
    fn interlock(&mut self, step: &mut Step) {
        match step.instr.op() {
            Op::S_WAIT_EVENT | Op::P_POPS_GFX9_OVERLAPPED_WAVE_WAIT_DONE => step.joins(&mut self.section_start),
            Op::P_POPS_GFX9_ORDERED_SECTION_DONE => self.visible.precede(step, RESOURCES, |_| Tie::SectionEnd),
            _ if visible(step.instr).intersects(RESOURCES) => step.follows(self.section_start, Tie::SectionStart),
            _ => {}
        }
    }

    /// A wave that waits before it has signalled waits for itself, and one that signals early is counted twice.
    fn halves(&mut self, step: &mut Step) {
        let (own, other) = match step.instr.op() {
            Op::P_BARRIER_SIGNAL => (&mut self.arrival, self.departure),
            Op::P_BARRIER_WAIT => (&mut self.departure, self.arrival),
            _ => return,
        };
        step.follows(other, Tie::Sequence);
        step.joins(own);
    }

    fn barriers(&mut self, step: &mut Step) {
        let (instr, sync) = (step.instr, step.instr.sync);
        let with = |semantics| if sync.semantics.contains(semantics) { sync.storage } else { Storage::empty() };
        let (acquired, released, visible) = (with(Semantics::ACQUIRE), with(Semantics::RELEASE), visible(instr));
        let is_fence = instr.is_memory_barrier() && !sync.storage.is_empty();
        let is_meeting = instr.is_memory_barrier() && sync.exec_scope != Scope::Invocation;
        let is_signal = is_meeting || (sync.semantics.contains(Semantics::ATOMIC) && !visible.is_empty());
        let on_class = |class| Tie::Barrier(Some(class));

        self.acquires.precede(step, visible, on_class);
        self.visible.precede(step, released, on_class);
        let orders = [
            (visible.intersects(SHARED_BY_INVOCATIONS), self.meeting),
            (is_fence || !released.is_empty(), self.fence),
            (is_fence && !acquired.is_empty(), self.signal),
            (is_signal, self.releasing_fence),
        ];
        for (_, earlier) in orders.into_iter().filter(|&(applies, _)| applies) {
            step.follows(earlier, Tie::Barrier(None));
        }
        if is_fence {
            self.acquires.precede(step, Storage::all(), on_class);
        }

        self.visible.add(step, visible);
        self.acquires.add(step, acquired);
        let sorts = [
            (is_fence, &mut self.fence),
            (is_fence && !released.is_empty(), &mut self.releasing_fence),
            (is_signal, &mut self.signal),
            (is_meeting, &mut self.meeting),
        ];
        sorts.into_iter().filter(|(is, _)| *is).for_each(|(_, sort)| step.joins(sort));
    }
}
