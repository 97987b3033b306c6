//! Barriers that leave their waits to later instructions.
//!
//! A barrier copies the records of the accesses that it orders into a *debt*. That ages and retires like any record, so
//! an ordinary wait often settles it. If not, the first instruction whose effect depends on the order *pays* it.

use smallvec::SmallVec;

use super::needs::Needs;
use super::record::{Facts, Origin, Proof, Record};
use super::request::Request;
use super::shader::{Events, Shader};
use super::state::{State, synchronises};
use crate::analysis::memory_events::MemoryEvent;
use crate::compilers::aco::memory_model::sends;
use crate::compilers::parts::waits::Debts as Rules;
use crate::ir::{ExportTarget, Instr, InstrId, MemorySync, Op, Scope, Semantics, Storage};
use crate::target::Generation;
use crate::trace::waits::{DebtClass, DebtSide, Debts, Due, Exemption, Held, NeedRule, Reprieve};

/// What `instr` says about memory. Entering an interlock section acquires what the earlier waves have written.
fn sync_of(instr: &Instr) -> MemorySync {
    if instr.op() != Op::S_WAIT_EVENT {
        return instr.sync;
    }
    let storage = Storage::BUFFER | Storage::IMAGE;
    MemorySync { storage, semantics: Semantics::ACQUIRE, scope: Scope::QueueFamily, ..instr.sync }
}

fn is_second_half(instr: &Instr, rules: Rules) -> bool {
    rules.splits_barriers && instr.op() == Op::P_BARRIER_WAIT
}

/// Notes the debts that `instr` has on these `sides`. Returns what it found, if it is a barrier or has such a side.
pub fn note(
    state: &mut State,
    id: InstrId,
    instr: &Instr,
    sides: &[DebtSide],
    shader: &Shader,
    rules: Rules,
) -> Option<Debts> {
    let (sync, one_wave) = (sync_of(instr), shader.sharing.one_wave);
    let is_narrow =
        sync.scope <= Scope::Subgroup || (sync.scope == Scope::Workgroup && one_wave && rules.narrows_lone_workgroups);
    let mut classes = Vec::new();
    for &side in sides {
        let (semantic, source): (_, fn(Storage) -> Held) = match side {
            DebtSide::Release => (Semantics::RELEASE, Held::Storage),
            DebtSide::Acquire => (Semantics::ACQUIRE, Held::Observation),
        };
        if !sync.semantics.contains(semantic) {
            continue;
        }
        let mut owed = SmallVec::<[(Storage, Record); 2]>::new();
        for storage in sync.storage.iter() {
            let record = state.record(source(storage));
            let access = record.or(state.record(Held::Storage(storage))).and_then(|record| record.proofs.last());
            let spared = access.and_then(|access| match record {
                _ if is_narrow => Some(Exemption::BarrierNarrow),
                Some(record) => {
                    (one_wave && record.facts.events == MemoryEvent::Lds.into()).then_some(Exemption::BarrierOwnLds)
                }
                None => {
                    (access.origin.returns && !rules.plain_accesses_synchronise).then_some(Exemption::BarrierAtomicOnly)
                }
            });
            let record = record.filter(|_| spared.is_none());
            let access = access.map(|proof| proof.origin.producer);
            classes.push(DebtClass { side, storage, access, is_owed: record.is_some(), spared });
            owed.extend(record.map(|record| (storage, record.clone())));
        }
        for (accessed, record) in &owed {
            for class in sync.storage.iter() {
                let facts =
                    Facts { scope: sync.scope, unread: record.facts.unread && class == *accessed, ..record.facts };
                add_to_debt(state.record_for(Held::Debt(side, class)), facts, &record.proofs, id);
            }
        }
    }
    let is_second_half = is_second_half(instr, rules);
    (instr.is_memory_barrier() || !classes.is_empty()).then_some(Debts { instr: id, one_wave, is_second_half, classes })
}

fn add_to_debt(debt: &mut Record, facts: Facts, proofs: &[Proof], barrier: InstrId) {
    debt.facts.merge(facts);
    for proof in proofs {
        if debt.proof(proof.counter).is_none_or(|present| proof.count <= present.count) {
            debt.set_proof(Proof { origin: Origin { barrier: Some(barrier), ..proof.origin }, ..*proof });
        }
    }
}

impl Needs<'_> {
    /// Asks for what `instr` must pay. If it pays nothing although it meets a debt, returns why.
    pub fn pay(&self, instr: &Instr, rules: Rules, request: &mut Request) -> Option<(Reprieve, Due)> {
        let sync = sync_of(instr);
        let (releases, excuse) = self.releases_due(instr, sync, rules);
        let is_visible = !instr.is_memory_barrier() && !sync.semantics.contains(Semantics::PRIVATE);
        let acquires = if is_visible { sync.storage } else { Storage::empty() };
        let (mut reprieve, mut has_paid) = (None, false);
        for (side, classes, excuse) in [(DebtSide::Release, releases, excuse), (DebtSide::Acquire, acquires, None)] {
            for storage in classes.iter() {
                let Some(debt) = self.state.record(Held::Debt(side, storage)) else { continue };
                let Origin { producer: access, barrier, .. } = debt.proofs.last()?.origin;
                let due = Due { payer: self.consumer?, storage, barrier: barrier?, access };
                match excuse.or_else(|| self.pay_one(instr, debt, due, rules, request)) {
                    Some(rule) => reprieve = reprieve.or(Some((rule, due))),
                    None => has_paid = true,
                }
            }
        }
        reprieve.filter(|_| !has_paid)
    }

    /// The classes in which `instr` may tell another wave that a release is complete, and a rule that says it does not.
    fn releases_due(&self, instr: &Instr, sync: MemorySync, rules: Rules) -> (Storage, Option<Reprieve>) {
        if instr.is_memory_barrier() {
            let meets = sync.exec_scope > Scope::Invocation && !is_second_half(instr, rules);
            let is_alone = sync.exec_scope == Scope::Subgroup && !rules.subgroup_barriers_pay;
            return (
                if meets { Storage::all() } else { Storage::empty() },
                is_alone.then_some(Reprieve::BarrierSubgroup),
            );
        }
        if self.lets_other_waves_go(instr) {
            return (Storage::all() - Storage::SHARED, None);
        }
        let writes = instr.definitions.is_empty() || sync.semantics.contains(Semantics::RMW);
        match synchronises(sync.semantics, rules) {
            true if writes => (sync.storage, None),
            false if writes && !sync.semantics.contains(Semantics::PRIVATE) => {
                (sync.storage, Some(Reprieve::BarrierAtomicOnly))
            }
            _ => (Storage::empty(), None),
        }
    }

    /// Whether the next stage, or the next wave at this pixel, may start once `instr` has run.
    fn lets_other_waves_go(&self, instr: &Instr) -> bool {
        let generation = self.shader.generation;
        match instr.export_target() {
            Some(ExportTarget::Primitive) if self.shader.is_pixel_shader => false,
            Some(ExportTarget::Position | ExportTarget::Primitive) => generation >= Generation::Gfx10,
            Some(ExportTarget::Colour) => generation >= Generation::Gfx11 && self.shader.sharing.uses_interlock,
            Some(ExportTarget::Parameter) => false,
            None => sends(instr, "ordered_ps_done") || (generation < Generation::Gfx11 && sends(instr, "gs_done")),
        }
    }

    /// Returns the rule by which that takes no wait at all.
    fn pay_one(&self, payer: &Instr, debt: &Record, due: Due, rules: Rules, request: &mut Request) -> Option<Reprieve> {
        let in_order = if debt.facts.scope == Scope::Workgroup { self.on_same_path(payer) } else { Events::empty() };
        let only_sends_off = payer.is_memory_barrier()
            && self.shader.generation >= Generation::Gfx10
            && debt.facts.events.intersects(in_order);
        let drains_sources = only_sends_off && (debt.facts.unread || !rules.remembers_source_waits);
        if drains_sources {
            request.drains_sources = true;
            request.source_due.get_or_insert(due);
        }
        if !in_order.contains(debt.facts.events) {
            self.all_counts(debt, NeedRule::BarrierPay, request);
            return None;
        }
        (!drains_sources).then_some(if only_sends_off {
            Reprieve::BarrierSourceOnce
        } else {
            Reprieve::BarrierSamePath
        })
    }

    /// The events that nothing in the workgroup can overtake by way of `payer`, once they have left the wave.
    fn on_same_path(&self, payer: &Instr) -> Events {
        let (is_barrier, one_unit) = (payer.is_memory_barrier(), !self.shader.wgp_mode);
        let mut events = Events::empty();
        let takes_cache = is_barrier || (payer.is_vector_memory() && !self.shader.may_use_lds(payer));
        events.set(Events::of(&[MemoryEvent::Vmem, MemoryEvent::Store]), one_unit && takes_cache);
        let shares_lds_queue = is_barrier && one_unit && self.shader.generation >= Generation::Gfx10;
        events.set(MemoryEvent::Lds.into(), shares_lds_queue || (payer.is_ds() && !payer.is_gds()));
        events
    }
}
