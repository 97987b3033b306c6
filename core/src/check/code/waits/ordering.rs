//! Which accesses a barrier orders, and which later instruction must find them finished.
//!
//! A barrier need not wait where it stands. This asks only for what every release of the compiler provides.

use super::unfinished::{Claim, Deadline, Debt, Unfinished};
use crate::analysis::memory_events::{self, MemoryEvent};
use crate::check::code::context::Context;
use crate::ir::{ExportTarget, Instr, InstrId, MemorySync, Op, Scope, Semantics, Storage};
use crate::rules::WaitRule;
use crate::target::{Generation, HardwareStage};

/// What one side of an instruction asks of the accesses before it.
pub(super) struct Fence {
    rule: WaitRule,
    storage: Storage,
    scope: Scope,
    deadline: Deadline,
}

impl Fence {
    fn releasing(MemorySync { storage, scope, semantics, .. }: MemorySync) -> Option<Self> {
        let (rule, deadline) = (WaitRule::Barrier, Deadline::Signal(storage));
        semantics.contains(Semantics::RELEASE).then_some(Self { rule, storage, scope, deadline })
    }

    fn acquiring(MemorySync { storage, scope, semantics, .. }: MemorySync, rule: WaitRule) -> Option<Self> {
        semantics.contains(Semantics::ACQUIRE).then_some(Self {
            rule,
            storage,
            scope,
            deadline: Deadline::Access(storage),
        })
    }

    pub fn before(instr: &Instr) -> impl Iterator<Item = Self> + use<> {
        let acquire = Self::acquiring(instr.sync, WaitRule::Barrier).filter(|_| instr.is_memory_barrier());
        Self::releasing(instr.sync).into_iter().chain(acquire)
    }

    pub fn after(instr: &Instr) -> Option<Self> {
        if instr.op() == Op::S_WAIT_EVENT {
            let (storage, scope) = (Storage::BUFFER | Storage::IMAGE, Scope::QueueFamily);
            Some(Self { rule: WaitRule::Acquire, storage, scope, deadline: Deadline::Access(storage) })
        } else if memory_events::ordered_count_releases(instr) == Some(false) {
            let (storage, scope) = (Storage::GDS, Scope::Device);
            Some(Self { rule: WaitRule::OrderedCount, storage, scope, deadline: Deadline::NextInstruction })
        } else {
            Self::acquiring(instr.sync, WaitRule::Acquire)
        }
    }

    /// `access` as a debt of `barrier`, if this fence orders it.
    pub fn owe(&self, access: &Unfinished, barrier: InstrId, context: &Context) -> Option<Unfinished> {
        let Claim::Storage(class) = access.claim else { return None };
        let (within_workgroup, one_wave) = (self.scope == Scope::Workgroup, context.sharing.one_wave);
        let is_unshared =
            self.scope <= Scope::Subgroup || (one_wave && (within_workgroup || access.event == MemoryEvent::Lds));
        let is_concerned = access.observes || !matches!(self.deadline, Deadline::Access(_));
        let claim = Claim::Owed(class, Debt { rule: self.rule, deadline: self.deadline, within_workgroup });
        (self.storage.contains(class) && is_concerned && !is_unshared).then_some(Unfinished {
            claim,
            barrier: Some(barrier),
            ..*access
        })
    }
}

/// Whether other waves wait at `instr` for this one, and then go ahead.
pub(super) fn is_meeting(instr: &Instr) -> bool {
    instr.is_memory_barrier() && instr.sync.exec_scope > Scope::Subgroup && instr.op() != Op::P_BARRIER_WAIT
}

/// What the instruction after a meeting needs because of `owed`.
pub(super) fn at_meeting(owed: &Unfinished, context: &Context) -> Option<Unfinished> {
    let Claim::Owed(class, debt @ Debt { deadline: Deadline::Signal(_), .. }) = owed.claim else { return None };
    let (on_one_unit, is_rdna) =
        (debt.within_workgroup && !context.target.wgp_mode(), context.generation >= Generation::Gfx10);
    let stays_in_order = match owed.event {
        MemoryEvent::Vmem | MemoryEvent::Store => on_one_unit,
        MemoryEvent::Lds => on_one_unit && is_rdna,
        _ => false,
    };
    let debt = match stays_in_order {
        true if owed.has_left || !is_rdna => return None,
        true => Debt { rule: WaitRule::BarrierSamePath, deadline: Deadline::Departure, ..debt },
        false => Debt { deadline: Deadline::NextInstruction, ..debt },
    };
    Some(Unfinished { claim: Claim::Owed(class, debt), ..*owed })
}

/// Whether `instr` must find an access to `class` finished, which is an `event` and is owed as `debt`.
pub(super) fn is_due(instr: &Instr, class: Storage, event: MemoryEvent, debt: Debt, context: &Context) -> bool {
    let MemorySync { storage, semantics, .. } = instr.sync;
    let is_reached = match debt.deadline {
        Deadline::NextInstruction | Deadline::Departure => return true,
        Deadline::Access(classes) => classes.intersects(storage) && !semantics.contains(Semantics::PRIVATE),
        Deadline::Signal(classes) => {
            let writes = instr.definitions.is_empty() || semantics.contains(Semantics::RMW);
            (writes && semantics.contains(Semantics::ATOMIC) && classes.intersects(storage))
                || (class != Storage::SHARED && starts_other_waves(instr, context))
        }
    };
    let follows_on_same_path = match event {
        MemoryEvent::Vmem | MemoryEvent::Store => {
            instr.is_vector_memory() && !memory_events::may_use_lds(instr) && !context.target.wgp_mode()
        }
        MemoryEvent::Lds => instr.is_ds() && !instr.is_gds(),
        _ => false,
    };
    is_reached && !(debt.within_workgroup && follows_on_same_path)
}

fn starts_other_waves(instr: &Instr, context: &Context) -> bool {
    let feeds_rasteriser =
        context.generation >= Generation::Gfx10 && context.target.stage.hardware != HardwareStage::Pixel;
    match instr.export_target() {
        Some(ExportTarget::Position | ExportTarget::Primitive) if feeds_rasteriser => true,
        _ => {
            leaves_interlock(instr, context)
                || (context.generation < Generation::Gfx11 && instr.message() == Some("gs_done"))
        }
    }
}

pub(super) fn leaves_interlock(instr: &Instr, context: &Context) -> bool {
    let is_last_export = || context.generation >= Generation::Gfx11 && instr.is_export() && instr.modifiers.has("done");
    context.sharing.uses_interlock && (instr.message() == Some("ordered_ps_done") || is_last_export())
}
