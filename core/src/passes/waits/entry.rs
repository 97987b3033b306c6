//! What is worth telling about the state at the top of a block.

use super::record::Record;
use super::shader::Shader;
use super::sweep::{Sweep, Visit};
use crate::ir::{InstrId, Reg};
use crate::sorting::Arrange;
use crate::trace::waits::{Event, Held, Unfinished};

const PENDING_LIMIT: usize = 8;

pub fn events(visit: &Visit, sweep: &Sweep, shader: &Shader, had_barrier: bool) -> impl Iterator<Item = Event> + use<> {
    let events = match visit.walk {
        1 => [joined(visit, sweep), other_lanes(visit, sweep, shader), settled_between(visit, sweep)],
        walk => [Some(Event::Repeated { walk, gained: visit.gained, had_barrier }), None, None],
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

fn other_lanes(visit: &Visit, sweep: &Sweep, shader: &Shader) -> Option<Event> {
    let concerns_lanes =
        |record: &Record| record.proofs.iter().any(|proof| record.concerns_active_lanes(proof.counter, shader));
    let is_left_out = |record: &&Record| match visit.state.record(record.held) {
        Some(ours) => concerns_lanes(record) && !concerns_lanes(ours),
        None => concerns_lanes(record),
    };
    sweep.flow.linear_preds(visit.block).iter().find_map(|&from| {
        let (reg, producer) = register_and_producer(sweep.exit(from)?.register_records().find(is_left_out)?)?;
        Some(Event::OtherLanes { reg, producer, from })
    })
}

fn settled_between(visit: &Visit, sweep: &Sweep) -> Option<Event> {
    let is_gone = |record: &&Record| !record.facts.lane_events.is_empty() && visit.state.record(record.held).is_none();
    sweep.flow.logical_preds(visit.block).iter().filter(|_| sweep.rules.tracks_lanes).find_map(|&from| {
        let mut gone = sweep.exit(from)?.register_records().filter(is_gone).filter_map(register_and_producer);
        gone.find(|(reg, _)| reg.is_vector()).map(|(reg, producer)| Event::SettledBetween { reg, producer, from })
    })
}

fn register_and_producer(record: &Record) -> Option<(Reg, InstrId)> {
    let Held::Register(reg) = record.held else { return None };
    Some((reg, record.proofs.first()?.origin.producer))
}
