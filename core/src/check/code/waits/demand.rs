//! Which unfinished operations an instruction must wait for.

use super::unfinished::{Claim, Unfinished};
use crate::analysis::memory_events::{self, LoadTypes, MemoryEvent};
use crate::check::code::context::Context;
use crate::check::code::graph::is_jump;
use crate::check::code::need::{Cause, Doubt, Hold, Need, Path, Subject, common};
use crate::ir::{Counter, Instr, InstrId, MemorySync, Op, RegRange, Scope, Semantics, Storage};
use crate::rules::WaitRule;
use crate::rules::hazards::Cure;
use crate::target::Generation;

/// An instruction as the user of what others have started.
pub(in crate::check::code) struct Consumer<'a> {
    context: &'a Context<'a>,
    id: InstrId,
    instr: &'a Instr,
    /// Its rule about memory rather than registers, if it has one.
    special: Option<WaitRule>,
}

impl<'a> Consumer<'a> {
    pub fn new(id: InstrId, context: &'a Context) -> Self {
        let instr = &context.program[id];
        let modern = context.generation >= Generation::Gfx11;
        let leaves_interlock = || match instr.message() {
            Some(message) => message == "ordered_ps_done",
            None => modern && instr.is_export() && instr.modifiers.has("done"),
        };
        let special = match instr.op() {
            _ if is_jump(instr) => Some(WaitRule::Jump),
            _ if context.sharing.uses_interlock && leaves_interlock() => Some(WaitRule::Interlock),
            Op::S_SENDMSG if modern && instr.message() == Some("dealloc_vgprs") => Some(WaitRule::Dealloc),
            Op::S_DCACHE_WB => Some(WaitRule::ScalarWriteback),
            _ if memory_events::ordered_count_releases(instr) == Some(true) => Some(WaitRule::OrderedCount),
            _ if instr.is_smem() && !instr.definitions.is_empty() && memory_events::is_order_sensitive(instr) => {
                Some(WaitRule::ScalarStore)
            }
            _ => None,
        };
        Self { context, id, instr, special }
    }

    /// The need has no path yet.
    pub fn need(&self, operation: &Unfinished, uncountable: &[Counter]) -> Option<Need> {
        let (rule, subject) = self.rule(operation)?;
        let count = if uncountable.contains(&operation.counter) { 0 } else { operation.younger };
        Some(Need {
            cause: Cause::Wait(rule),
            source: operation.source,
            trigger: self.id,
            others: [operation.barrier, None],
            subject,
            hold: Hold::counter(operation.counter, count),
            cure: Cure::Nothing,
            distance: operation.younger,
            doubt: if rule == WaitRule::Jump { Some(Doubt::LaterCode) } else { operation.doubt },
            path: Path::default(),
        })
    }

    fn rule(&self, operation: &Unfinished) -> Option<(WaitRule, Subject)> {
        let applies = match (operation.claim, self.special) {
            (Claim::Registers(range), _) => return self.register_rule(range, operation),
            (Claim::Owed(class, rule), _) => return Some((rule, Subject::Storage(class))),
            (Claim::Storage(class), Some(rule @ (WaitRule::Dealloc | WaitRule::OrderedCount))) => {
                let private = Storage::SCRATCH | Storage::VGPR_SPILL;
                let classes = if rule == WaitRule::Dealloc { private } else { Storage::GDS };
                return classes.contains(class).then_some((rule, Subject::Storage(class)));
            }
            (Claim::Counter, Some(WaitRule::Jump)) | (Claim::ScalarStore, Some(WaitRule::ScalarStore)) => true,
            (Claim::Counter, Some(WaitRule::ScalarWriteback)) => operation.counter == Counter::Lgkm,
            (Claim::Counter, Some(WaitRule::Interlock)) => match operation.counter {
                Counter::Vm | Counter::Vs => true,
                counter => counter == Counter::Lgkm && self.context.sharing.loads_scalar_buffers,
            },
            _ => false,
        };
        self.special.filter(|_| applies).map(|rule| (rule, Subject::Nothing))
    }

    fn register_rule(&self, range: RegRange, operation: &Unfinished) -> Option<(WaitRule, Subject)> {
        let shared = |ranges: &mut dyn Iterator<Item = RegRange>| {
            ranges.filter_map(|ours| common(ours, range)).next().map(Subject::Registers)
        };
        if let Some(read) = shared(&mut self.instr.operand_regs()).filter(|_| !operation.event.locks()) {
            return Some((WaitRule::Read, read));
        }
        let written = shared(&mut self.instr.definition_regs())?;
        self.in_order(operation).is_none().then_some((WaitRule::Overwrite, written))
    }

    /// The rule by which its own result is certain to land after that of `operation`.
    pub fn in_order(&self, operation: &Unfinished) -> Option<WaitRule> {
        let generation = self.context.generation;
        let types = LoadTypes::of(self.instr, self.context.target.gpu);
        match operation.event {
            MemoryEvent::Vmem if generation < Generation::Gfx12 && types.is_single() && types == operation.types => {
                Some(WaitRule::InOrderVmem)
            }
            MemoryEvent::Lds | MemoryEvent::Gds if self.instr.is_ds() => {
                (self.instr.is_gds() == (operation.event == MemoryEvent::Gds)).then_some(WaitRule::InOrderDs)
            }
            _ => None,
        }
    }
}

/// Accesses that must be finished at one side of an instruction.
pub(super) struct Fence {
    pub rule: WaitRule,
    sync: MemorySync,
}

impl Fence {
    pub fn before(instr: &Instr) -> Option<Self> {
        let acquire = if instr.is_memory_barrier() { Semantics::ACQUIRE } else { Semantics::empty() };
        let orders = instr.sync.semantics.intersects(acquire | Semantics::RELEASE);
        orders.then_some(Self { rule: WaitRule::Barrier, sync: instr.sync })
    }

    pub fn after(instr: &Instr) -> Option<Self> {
        let fence = |rule, storage, scope| Some(Self { rule, sync: MemorySync { storage, scope, ..instr.sync } });
        if instr.op() == Op::S_WAIT_EVENT {
            fence(WaitRule::Acquire, Storage::BUFFER | Storage::IMAGE, Scope::QueueFamily)
        } else if memory_events::ordered_count_releases(instr) == Some(false) {
            fence(WaitRule::OrderedCount, Storage::GDS, Scope::Device)
        } else if instr.sync.semantics.contains(Semantics::ACQUIRE) {
            fence(WaitRule::Acquire, instr.sync.storage, instr.sync.scope)
        } else {
            None
        }
    }

    pub fn covers(&self, class: Storage, event: MemoryEvent, context: &Context) -> bool {
        let workgroup = self.sync.scope == Scope::Workgroup;
        let one_cache = workgroup && context.generation < Generation::Gfx11 && !context.target.wgp_mode();
        let in_order_anyway = match event {
            _ if self.sync.scope <= Scope::Subgroup || (workgroup && context.sharing.one_wave) => true,
            MemoryEvent::Lds => context.sharing.one_wave,
            MemoryEvent::Vmem | MemoryEvent::Store | MemoryEvent::Smem => one_cache,
            _ => false,
        };
        self.sync.storage.contains(class) && !in_order_anyway
    }
}
