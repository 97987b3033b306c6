//! Barriers that wait where they stand.

use super::needs::Needs;
use super::record::Record;
use super::request::Request;
use super::shader::{Events, Shader};
use crate::analysis::memory_events::{MemoryEvent, Sharing};
use crate::compilers::aco::memory_model::sends;
use crate::ir::{Counter, Instr, Op, Scope, Semantics, Storage};
use crate::target::Generation;
use crate::trace::waits::{Barrier, BarrierClass, BarrierSide, Exemption, Held, NeedRule};

impl Needs<'_> {
    /// What `instr` needs before it, for the sake of other waves.
    pub fn fence_before(&self, instr: &Instr, request: &mut Request) -> Option<Barrier> {
        let barrier = self.release(instr).inspect(|barrier| self.barrier(barrier, NeedRule::Barrier, request));
        let is_last_export =
            || self.shader.generation >= Generation::Gfx11 && instr.is_export() && instr.modifiers.has("done");
        if self.shader.sharing.uses_interlock && (sends(instr, "ordered_ps_done") || is_last_export()) {
            self.drain(&[Counter::Vm, Counter::Vs], NeedRule::Interlock, request);
            if self.shader.sharing.loads_scalar_buffers {
                self.drain(&[Counter::Lgkm], NeedRule::Interlock, request);
            }
        }
        barrier
    }

    pub fn fence_after(&self, instr: &Instr, request: &mut Request) -> Option<Barrier> {
        self.acquire(instr).inspect(|barrier| self.barrier(barrier, NeedRule::Acquire, request))
    }

    /// What must be finished before `instr`, if it is a `p_barrier` or an access that releases.
    fn release(&self, instr: &Instr) -> Option<Barrier> {
        let sync = instr.sync;
        if instr.is_memory_barrier() {
            let orders = sync.semantics.intersects(Semantics::ACQUIRE | Semantics::RELEASE);
            return self.judge(BarrierSide::Instead, if orders { sync.storage } else { Storage::empty() }, sync.scope);
        }
        let releases = sync.semantics.contains(Semantics::RELEASE);
        releases.then(|| self.judge(BarrierSide::Before, sync.storage, sync.scope))?
    }

    /// What must be finished right after `instr`, if it acquires.
    fn acquire(&self, instr: &Instr) -> Option<Barrier> {
        if instr.op() == Op::S_WAIT_EVENT {
            return self.judge(BarrierSide::After, Storage::BUFFER | Storage::IMAGE, Scope::QueueFamily);
        }
        let sync = instr.sync;
        sync.semantics.contains(Semantics::ACQUIRE).then(|| self.judge(BarrierSide::After, sync.storage, sync.scope))?
    }

    /// For each class of `storage`, whether an access is unfinished, and whether a barrier of `scope` may ignore it.
    fn judge(&self, side: BarrierSide, storage: Storage, scope: Scope) -> Option<Barrier> {
        let Shader { sharing: Sharing { one_wave, .. }, wgp_mode, generation, .. } = *self.shader;
        let narrow = scope <= Scope::Subgroup || (scope == Scope::Workgroup && one_wave);
        let shares_cache = generation < Generation::Gfx11 && !wgp_mode && scope == Scope::Workgroup;
        let cached = Events::of(&[MemoryEvent::Vmem, MemoryEvent::Store, MemoryEvent::Smem]);
        let spared = |record: &Record| match record.facts.events {
            _ if narrow => Some(Exemption::BarrierNarrow),
            events if one_wave && events == MemoryEvent::Lds.into() => Some(Exemption::BarrierOwnLds),
            events if shares_cache && cached.contains(events) => Some(Exemption::BarrierSharedCache),
            _ => None,
        };
        let class = |storage| {
            let record = self.state.record(Held::Storage(storage));
            let access = record.and_then(|record| record.proofs.last()).map(|proof| proof.origin.producer);
            BarrierClass { storage, access, spared: record.and_then(spared) }
        };
        Some(Barrier { instr: self.consumer?, side, one_wave, classes: storage.iter().map(class).collect() })
    }

    fn barrier(&self, barrier: &Barrier, rule: NeedRule, request: &mut Request) {
        for class in barrier.classes.iter().filter(|class| class.spared.is_none()) {
            self.storage(class.storage, rule, request);
        }
    }
}
