//! Picks, of all that the scans for one load refused, the refusal that tells the most.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::compilers::aco::checks::{QueryRule, Verdict};
use crate::explain::survey::{Obstacle, Scans};
use crate::trace::pre_ra::{Event, Reason};

/// A refusal that the scan went on past counts only if data holds at most so many times as much.
const DATA_OUTWEIGHS: u32 = 3;

/// `events` are those of one anchor, each with its step. Gives the step of that refusal.
pub(super) fn judge<'a>(events: impl Iterator<Item = (usize, &'a Event)> + Clone) -> Option<(usize, Scans)> {
    // An instruction that stays because of another one's refusal is put down to that refusal. `None` stands for data.
    let (mut roots, mut held) = (FxHashMap::default(), FxHashMap::<Option<(usize, Obstacle)>, u32>::default());
    for (step, event) in events.clone() {
        let Event::Skipped { candidate, reason, .. } = *event else { continue };
        let inherited = reason.culprit().and_then(|culprit| *roots.get(&culprit)?);
        let root = inherited.or((!is_data(reason)).then(|| (step, of_skip(reason))));
        roots.insert(candidate, root);
        *held.entry(root).or_default() += 1;
    }
    let by_data = held.get(&None).copied().unwrap_or(0);
    let heaviest = held.iter().filter_map(|(&root, &count)| Some((Reverse(count), root?))).min();
    let skip = heaviest.filter(|&(Reverse(count), _)| count * DATA_OUTWEIGHS >= by_data);
    // A scan that ends because it has its clause was not kept from anything, so data says more where there is some.
    let tells = |(_, event): &(usize, &Event)| by_data == 0 || event.reason() != Some(Reason::ClauseDone);
    let ends = events.clone().filter(tells).filter_map(|(step, event)| Some((of_end(event)?, step)));
    let (obstacle, step) = ends.chain(skip.map(|(_, (step, obstacle))| (obstacle, step))).min()?;
    let scans = Scans {
        moved: events.filter(|(_, event)| matches!(event, Event::Moved { at, .. } if !at.for_clause)).count() as u32,
        left: held.values().sum(),
        by_data,
        by_obstacle: skip.filter(|&(_, (own, _))| own == step).map_or(0, |(Reverse(count), _)| count),
        obstacle,
    };
    Some((step, scans))
}

/// An export is refused before its data is looked at, and nearly always needs the load anyway.
fn is_data(reason: Reason) -> bool {
    matches!(reason, Reason::Ssa { .. } | Reason::OtherLoad { .. })
        || reason.hazard().is_some_and(|hazard| hazard.rule == QueryRule::Export)
}

fn of_skip(reason: Reason) -> Obstacle {
    match reason {
        Reason::Pressure { .. } => Obstacle::Registers,
        _ if reason.hazard().is_some_and(|hazard| hazard.rule.verdict() == Verdict::Barrier) => Obstacle::Barrier,
        _ => Obstacle::Refusal,
    }
}

fn of_end(event: &Event) -> Option<Obstacle> {
    Some(match *event {
        Event::FirstUser { .. } => Obstacle::FirstUser,
        Event::Stopped { reason: Reason::Boundary, .. } => Obstacle::BlockEnds,
        Event::Stopped { reason: Reason::Budget | Reason::Window { .. }, .. } => Obstacle::Limit,
        Event::Stopped { reason, .. } => of_skip(reason).min(Obstacle::Stop),
        _ => return None,
    })
}
