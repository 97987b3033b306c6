//! The walk through a block, which picks the anchors and runs their scans.

use super::facts::Kind;
use super::scan::{Plan, StallGuard};
use super::scheduler::Scheduler;
use super::{down, up};
use crate::ir::{ExportTarget, InstrId, MemorySync, Op, Scope, Semantics, Storage};
use crate::target::Generation;
use crate::trace::pre_ra::{Event, Exemption, Scan};

/// The storage classes that vector memory instructions access.
const CACHED: Storage = Storage::BUFFER.union(Storage::IMAGE).union(Storage::VMEM_OUTPUT).union(Storage::TASK_PAYLOAD);

pub fn block(scheduler: &mut Scheduler, position_exports: bool) {
    let clauses_stores = scheduler.target.generation() >= Generation::Gfx11;
    let in_main_walk = scheduler.model.pre_ra.stores_in_main_walk;
    main_walk(scheduler, position_exports, clauses_stores && in_main_walk);
    if clauses_stores && !in_main_walk {
        gather_stores(scheduler);
    }
}

/// Each instruction is an anchor at most once, but for a barrier's wait: that sinks, and so is met again.
fn main_walk(scheduler: &mut Scheduler, position_exports: bool, stores: bool) {
    let (mut guard, mut last_store) = (None, None);
    let barriers = scheduler.model.pre_ra.scans_split_barriers;
    for position in 0..scheduler.order().len() {
        let anchor = scheduler.order()[position];
        let (instr, kind) = (&scheduler.program[anchor], scheduler.facts(anchor).kind);
        let has_result = !instr.definitions.is_empty();
        let scan = match kind {
            Kind::LogicalEnd => break,
            Kind::Smem if has_result && !matches!(instr.op(), Op::S_MEMTIME | Op::S_MEMREALTIME) => Ok(Scan::Smem),
            Kind::VmemLoad => Ok(Scan::Vmem),
            Kind::VmemStore if stores => match last_store.replace((anchor, position)) {
                Some((previous, met_at)) => store_scan(scheduler, previous, (position - met_at) as u32),
                None => continue,
            },
            Kind::LdsDirect => Ok(Scan::Lds),
            Kind::Ds if has_result && !instr.is_gds() => Ok(Scan::Lds),
            Kind::BarrierSignal if barriers => signal_scan(instr.sync, scheduler.target.wgp_mode()),
            Kind::BarrierWait if barriers => Ok(Scan::Wait),
            Kind::Other if position_exports && instr.export_target() == Some(ExportTarget::Position) => {
                Ok(Scan::PositionExport)
            }
            _ => continue,
        };
        match scan {
            Ok(scan) => run(scheduler, scan, position, &mut guard),
            Err(reason) => scheduler.record(|| Event::NoScan { anchor, reason }),
        }
    }
}

fn run(scheduler: &mut Scheduler, scan: Scan, position: usize, guard: &mut Option<StallGuard>) {
    let mut plan = Plan::new(scheduler, scan, position);
    if scan != Scan::Wait {
        down::scan(scheduler, &mut plan, guard.as_mut().filter(|_| matches!(scan, Scan::Smem | Scan::Vmem)));
    }
    if scan == Scan::Wait || scan.has_both_parts() {
        let first_user = up::scan(scheduler, &mut plan);
        if scan == Scan::Smem {
            *guard = first_user.map(|until| StallGuard::new(scheduler, &plan, until));
        }
    }
}

/// `distance` is from where the walk met the `previous` store. Like ACO, we do not follow that when it moves.
fn store_scan(scheduler: &Scheduler, previous: InstrId, distance: u32) -> Result<Scan, Exemption> {
    let reach = scheduler.model.pre_ra.store_budget.at(scheduler.waves);
    if distance <= reach { Ok(Scan::Stores) } else { Err(Exemption::LoneStore { previous, distance, reach }) }
}

/// Within one compute unit, accesses are seen in order. A release that reaches further has to wait for them.
fn signal_scan(sync: MemorySync, wgp_mode: bool) -> Result<Scan, Exemption> {
    let awaited = match sync.scope {
        scope if scope < Scope::Workgroup || !sync.semantics.contains(Semantics::RELEASE) => Storage::empty(),
        _ if wgp_mode => CACHED | Storage::SHARED,
        Scope::Device => CACHED,
        _ => Storage::empty(),
    };
    let storage = sync.storage & awaited;
    if storage.is_empty() { Ok(Scan::Signal) } else { Err(Exemption::SignalNeedsWait { storage }) }
}

/// A walk of their own, from the bottom up.
fn gather_stores(scheduler: &mut Scheduler) {
    let is_store = |scheduler: &Scheduler, id| scheduler.facts(id).kind == Kind::VmemStore;
    if scheduler.order().iter().filter(|&&id| is_store(scheduler, id)).count() < 2 {
        return;
    }
    let mut end = scheduler.order().len();
    while let Some(position) = scheduler.order()[..end].iter().rposition(|&id| is_store(scheduler, id)) {
        let mut plan = Plan::new(scheduler, Scan::Stores, position);
        end = down::scan(scheduler, &mut plan, None);
    }
}
