//! ACO's memory model: what an access or barrier orders, and which of them may not change places.
//!
//! ACO never compares addresses. It knows only an access's *storage classes*, such as `buffer` or `shared`. Later
//! accesses to a class stay below an *acquire* of it, and earlier ones stay above a *release*. Two accesses to one
//! class keep their order, unless one is marked `reorder`.

#[cfg(test)]
mod tests;

use std::ops::BitOr;

use super::checks::{QueryRule, Verdict};
use crate::compilers::Model;
use crate::ir::{ExportTarget, Instr, MemorySync, Op, Program, Scope, Semantics, Storage};
use crate::target::{Generation, Target};

/// Buffers and images can be views of the same memory.
const GLOBAL: Storage = Storage::BUFFER.union(Storage::IMAGE);
/// What a control barrier orders even without a fence.
pub const ORDERED_BY_CONTROL: Storage = GLOBAL.union(Storage::SHARED).union(Storage::TASK_PAYLOAD);

#[derive(Clone, Copy, Debug)]
pub struct MemoryModel {
    pub generation: Generation,
    /// Whether entering and leaving an interlock section count as an acquire and a release.
    pub pops_rules: bool,
    /// With `pops_rules`, whether they count as control too.
    interlock_is_control: bool,
    /// Whether a colour export of this program may be what leaves an interlock section.
    exports_end_interlock: bool,
    /// These two are for the hazard query. `PreRa` describes them.
    pub pinned_stop_scans: bool,
    pub jumps_need_exec: bool,
}

/// What an instruction means for memory ordering. `|` gives the properties of a run of instructions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Properties {
    /// Whether it is a control barrier or the like, which other waves may be waiting for.
    pub control: bool,
    /// Whether it is the first or the second half of a split barrier.
    pub signals: bool,
    pub waits: bool,
    /// The classes that a `p_barrier` names. The next two repeat them if it acquires or releases.
    pub fence: Storage,
    pub fence_acquire: Storage,
    pub fence_release: Storage,
    pub access_acquire: Storage,
    pub access_release: Storage,
    /// Accessed where other invocations can see it.
    pub visible: Storage,
    pub atomic: Storage,
    /// Accessed without `reorder`. SMEM is kept apart, since ACO takes it never to alias other accesses.
    pub ordered_smem: Storage,
    pub ordered_other: Storage,
}

/// Why two instructions keep their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict {
    pub rule: QueryRule,
    /// The classes that made the rule fire. Only the halves of a barrier conflict with none.
    pub storage: Storage,
}

impl Conflict {
    /// As opposed to two accesses that may alias.
    pub fn is_barrier(self) -> bool {
        self.rule.verdict() == Verdict::Barrier
    }
}

/// Whether it waits until the overlapped pixels have left their interlock section.
pub fn enters_interlock(instr: &Instr) -> bool {
    matches!(instr.op(), Op::S_WAIT_EVENT | Op::P_POPS_GFX9_OVERLAPPED_WAVE_WAIT_DONE)
}

/// Whether it ends an interlock section. From GFX11 nothing does but the export marked `done`.
pub fn leaves_interlock(instr: &Instr) -> bool {
    instr.op() == Op::P_POPS_GFX9_ORDERED_SECTION_DONE
}

pub fn sends(instr: &Instr, message: &str) -> bool {
    instr.op() == Op::S_SENDMSG && instr.message() == Some(message)
}

/// SMEM through a buffer descriptor, as opposed to a pointer.
pub fn is_smem_buffer_load(instr: &Instr) -> bool {
    instr.is_smem() && instr.operands.first().and_then(|base| base.class()).is_some_and(|class| class.dwords() == 4)
}

impl MemoryModel {
    /// This looks through the whole program.
    pub fn of(program: &Program, target: &Target, model: &Model) -> Self {
        let (generation, pre_ra) = (target.generation(), &model.pre_ra);
        let has_interlock = || program.instrs().any(|(_, instr)| instr.op() == Op::S_WAIT_EVENT);
        Self {
            generation,
            pops_rules: pre_ra.pops_rules,
            interlock_is_control: pre_ra.interlock_is_control,
            exports_end_interlock: pre_ra.interlock_is_control && generation >= Generation::Gfx11 && has_interlock(),
            pinned_stop_scans: pre_ra.pinned_stop_scans,
            jumps_need_exec: pre_ra.jumps_need_exec,
        }
    }

    /// That of Mesa 25.0.
    #[cfg(test)]
    pub const fn plain(generation: Generation, pops_rules: bool) -> Self {
        Self {
            generation,
            pops_rules,
            interlock_is_control: false,
            exports_end_interlock: false,
            pinned_stop_scans: false,
            jumps_need_exec: false,
        }
    }

    pub fn with_pops_rules(self) -> Self {
        Self { pops_rules: true, ..self }
    }

    /// The printed fields, as the scheduler adjusts them.
    pub fn sync(self, instr: &Instr) -> MemorySync {
        let printed = instr.sync;
        if is_smem_buffer_load(instr) {
            let semantics = (printed.semantics | Semantics::PRIVATE) - Semantics::REORDER;
            MemorySync { storage: printed.storage | Storage::BUFFER, semantics, ..printed }
        } else if self.pops_rules && enters_interlock(instr) {
            MemorySync { storage: GLOBAL, semantics: Semantics::ACQUIRE, ..printed }
        } else if self.pops_rules && leaves_interlock(instr) {
            MemorySync { storage: GLOBAL, semantics: Semantics::RELEASE, ..printed }
        } else {
            printed
        }
    }

    pub fn properties(self, instr: &Instr) -> Properties {
        let MemorySync { storage, semantics, exec_scope, .. } = self.sync(instr);
        let when = |condition: bool| if condition { storage } else { Storage::empty() };
        let has = |semantic| semantics.contains(semantic);
        if instr.is_memory_barrier() {
            let (signals, waits) = (instr.op() == Op::P_BARRIER_SIGNAL, instr.op() == Op::P_BARRIER_WAIT);
            return Properties {
                control: signals || waits || exec_scope != Scope::Invocation,
                signals,
                waits,
                fence: storage,
                fence_acquire: when(has(Semantics::ACQUIRE)),
                fence_release: when(has(Semantics::RELEASE)),
                ..Properties::default()
            };
        }
        Properties {
            control: self.launches_waves(instr) || self.is_interlock_control(instr),
            access_acquire: when(has(Semantics::ACQUIRE)),
            access_release: when(has(Semantics::RELEASE)),
            visible: when(!has(Semantics::PRIVATE)),
            atomic: when(has(Semantics::ATOMIC) && !has(Semantics::PRIVATE)),
            ordered_smem: when(!has(Semantics::REORDER) && instr.is_smem()),
            ordered_other: when(!has(Semantics::REORDER) && !instr.is_smem()),
            ..Properties::default()
        }
    }

    /// Whether it counts as control because it may enter or leave an interlock section.
    pub fn is_interlock_control(self, instr: &Instr) -> bool {
        let may_leave = || self.exports_end_interlock && instr.export_target() == Some(ExportTarget::Colour);
        let enters = instr.op() == Op::P_POPS_GFX9_ADD_EXITING_WAVE_ID;
        self.pops_rules && self.interlock_is_control && (enters || may_leave())
    }

    /// Whether the next stage may start once this has run.
    pub fn launches_waves(self, instr: &Instr) -> bool {
        match instr.export_target() {
            Some(ExportTarget::Position | ExportTarget::Primitive) => self.generation >= Generation::Gfx10,
            Some(_) => false,
            None => self.generation <= Generation::Gfx10_3 && sends(instr, "gs_done"),
        }
    }
}

impl Properties {
    /// Whether every memory rule ignores it.
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn acquires(self) -> Storage {
        self.fence_acquire | self.access_acquire
    }

    pub fn releases(self) -> Storage {
        self.fence_release | self.access_release
    }

    pub fn ordered(self) -> Storage {
        self.ordered_smem | self.ordered_other
    }

    /// Whether another invocation may be waiting for it, or it for another.
    pub fn synchronises(self) -> bool {
        self.control || !self.atomic.is_empty()
    }

    /// Whether one has the signal of a split barrier, and the other a wait.
    pub fn has_other_half(self, other: Self) -> bool {
        (self.signals && other.waits) || (self.waits && other.signals)
    }

    /// The first rule that keeps `self` above `later`, whichever of the two would move.
    pub fn conflict(self, later: Self) -> Option<Conflict> {
        if self.is_empty() || later.is_empty() {
            return None;
        }
        let mut found = QueryRule::ALL.iter().map(|&rule| Conflict { rule, storage: self.ordered_by(rule, later) });
        let are_halves = |conflict: &Conflict| conflict.rule == QueryRule::BarrierHalves && self.has_other_half(later);
        found.find(|conflict| !conflict.storage.is_empty() || are_halves(conflict))
    }

    /// The classes for which `rule` keeps `self` above `later`: none if it does not apply.
    pub fn ordered_by(self, rule: QueryRule, later: Self) -> Storage {
        use QueryRule::*;
        let when = |condition: bool, storage: Storage| if condition { storage } else { Storage::empty() };
        match rule {
            AcquireAfterSync => when(self.synchronises(), later.fence_acquire),
            AcquireThenBarrier => when(!later.fence.is_empty(), self.acquires()),
            AcquireThenAccess => self.acquires() & later.visible,
            ReleaseBeforeSync => when(later.synchronises(), self.fence_release),
            BarrierThenRelease => when(!self.fence.is_empty(), later.releases()),
            AccessThenRelease => self.visible & later.releases(),
            BarrierBarrier => when(!self.fence.is_empty() && !later.fence.is_empty(), self.fence | later.fence),
            ControlThenAccess => when(self.control, later.visible & ORDERED_BY_CONTROL),
            AliasLds => self.overlap(later) & Storage::SHARED,
            AliasMem => self.overlap(later),
            DiscardDown | PopsWaitUp | PopsDoneDown | ExecWrite | ExecUse => Storage::empty(),
            Export | Pinned | Spill | Sendmsg | BarrierHalves => Storage::empty(),
        }
    }

    fn overlap(self, other: Self) -> Storage {
        let shared = |ours: Storage, theirs: Storage| {
            let global = if ours.intersects(GLOBAL) && theirs.intersects(GLOBAL) { GLOBAL } else { Storage::empty() };
            (ours & theirs) | ((ours | theirs) & global)
        };
        shared(self.ordered_smem, other.ordered_smem) | shared(self.ordered_other, other.ordered_other)
    }
}

impl BitOr for Properties {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            control: self.control | other.control,
            signals: self.signals | other.signals,
            waits: self.waits | other.waits,
            fence: self.fence | other.fence,
            fence_acquire: self.fence_acquire | other.fence_acquire,
            fence_release: self.fence_release | other.fence_release,
            access_acquire: self.access_acquire | other.access_acquire,
            access_release: self.access_release | other.access_release,
            visible: self.visible | other.visible,
            atomic: self.atomic | other.atomic,
            ordered_smem: self.ordered_smem | other.ordered_smem,
            ordered_other: self.ordered_other | other.ordered_other,
        }
    }
}
