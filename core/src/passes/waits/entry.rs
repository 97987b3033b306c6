//! What is worth telling about the state at the top of a block.

use super::sweep::{Sweep, Visit};
use crate::sorting::Arrange;
use crate::trace::waits::{Event, Held, Unfinished};

const PENDING_LIMIT: usize = 8;

pub fn events(visit: &Visit, sweep: &Sweep, had_barrier: bool) -> impl Iterator<Item = Event> + use<> {
    let events = match visit.walk {
        1 => [joined(visit, sweep), other_lanes(visit, sweep)],
        walk => [Some(Event::Repeated { walk, gained: visit.gained, had_barrier }), None],
    };
    events.into_iter().flatten()
}

fn joined(visit: &Visit, sweep: &Sweep) -> Option<Event> {
    let preds = [sweep.flow.linear_preds(visit.block), sweep.flow.logical_preds(visit.block)];
    let paths =
        preds.map(|preds| preds.iter().filter(|&&pred| sweep.exit(pred).is_some()).count()).into_iter().max()?;
    if paths < 2 || visit.state.records().is_empty() {
        return None;
    }
    let records = visit.state.records().iter();
    let mut pending: Vec<Unfinished> =
        records.flat_map(|record| record.proofs.iter().map(|proof| record.unfinished(proof))).collect();
    pending.arrange_by_key(|pending| (pending.counter, pending.producer));
    pending.dedup_by_key(|pending| (pending.counter, pending.producer));
    let shown = pending[..pending.len().min(PENDING_LIMIT)].to_vec();
    Some(Event::Joined { paths: paths as u32, more: (pending.len() - shown.len()) as u32, pending: shown })
}

fn other_lanes(visit: &Visit, sweep: &Sweep) -> Option<Event> {
    sweep.flow.linear_preds(visit.block).iter().find_map(|&from| {
        let left_out = sweep.exit(from)?.records().iter().find(|record| visit.state.record(record.held).is_none())?;
        let Held::Register(reg) = left_out.held else { return None };
        Some(Event::OtherLanes { reg, producer: left_out.proofs.first()?.origin.producer, from })
    })
}
