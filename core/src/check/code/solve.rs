//! Carries facts along every path until nothing new reaches any stretch.
//!
//! Each stretch keeps the facts that have arrived at its start, one for each key. Whenever it gains one, it is walked again
//! and what comes out is offered to its successors. There are finitely many keys, so this ends.

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::graph::{Graph, Lanes};
use super::need::{Field, Leg, Path};
use crate::effort::Effort;
use crate::ir::{InstrId, RegRange};
use crate::limits;
use crate::sorting::Arrange;

/// Limits how many waits of unknown use are followed at once. Facts that bear on safety have no limit.
pub(super) const EXCUSED_PER_STRETCH: usize = 256;
/// How many jumps take as much memory as one fact.
const JUMPS_PER_FACT: usize = 4;
const JUMPS_SHOWN: usize = 8;

/// Something that holds on one path, whatever else does.
pub(super) trait Fact: Copy {
    type Key: Hash + Eq;

    /// There are finitely many keys, however long the program.
    fn key(&self) -> Self::Key;

    /// Of two facts with one key, the one with less slack needs at least as much.
    fn slack(&self) -> u8 {
        0
    }

    /// The instruction that began it and the registers that it is about, if a need that it gives rise to may be refuted.
    fn origin(&self) -> Option<(InstrId, RegRange)> {
        None
    }

    /// If it concerns only some lanes, where they are. That must be part of its key.
    fn lanes(&self) -> Option<Lanes> {
        None
    }

    fn with_lanes(self, _lanes: Lanes) -> Self {
        self
    }
}

/// The wait or mitigation that settled a fact. The fact travels on, to show whether that was needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Excuse {
    pub by: InstrId,
    pub field: Field,
    /// The weakest amount that would have settled it.
    pub amount: u8,
}

/// The last jump that a fact has taken.
#[derive(Clone, Copy, Default)]
pub(super) struct Trail(Option<u32>);

impl Trail {
    pub fn has_jumped(self) -> bool {
        self.0.is_some()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Carried<F> {
    pub fact: F,
    pub excuse: Option<Excuse>,
    pub trail: Trail,
}

impl<F> From<F> for Carried<F> {
    fn from(fact: F) -> Self {
        Self { fact, excuse: None, trail: Trail::default() }
    }
}

impl<F: Fact> Carried<F> {
    /// The fact's origin and slack, while it can still lead to a finding.
    fn history(&self) -> Option<(InstrId, RegRange, u8)> {
        self.fact.origin().filter(|_| self.excuse.is_none()).map(|(source, regs)| (source, regs, self.fact.slack()))
    }
}

struct Jump {
    from: u32,
    to: u32,
    before: Trail,
    /// The stretch that the trail's first jump left.
    origin: u32,
}

pub(super) struct Solution<F> {
    /// What holds at the start of each stretch.
    pub entries: Vec<Vec<Carried<F>>>,
    pub trails: Trails,
    /// Waits whose use was not followed to the end.
    pub undecided: Vec<Excuse>,
}

pub(super) struct Trails(Vec<Jump>);

/// `walk` turns what holds at the start of a stretch into what holds at its end. If `effort` runs out, the solution
/// is incomplete. Facts on registers for which `keeps_apart` holds are merged only if they have the same source and slack.
pub(super) fn solve<F: Fact>(
    graph: &Graph,
    effort: &Effort,
    keeps_apart: &dyn Fn(RegRange) -> bool,
    mut walk: impl FnMut(usize, &mut Vec<Carried<F>>),
) -> Solution<F> {
    let count = graph.stretches.len();
    let (mut entries, mut trails, mut undecided) = (vec![Vec::new(); count], Trails(Vec::new()), Vec::new());
    // Where each key is among the facts of one stretch. Kept for all stretches, it would be larger than the facts.
    let mut slots = FxHashMap::default();
    let slot_of = |item: &Carried<F>| {
        let apart = item.history().filter(|&(_, regs, _)| keeps_apart(regs)).map(|(source, _, slack)| (source, slack));
        (item.fact.key(), item.excuse, apart)
    };
    let mut held = 0;
    let mut stale = BTreeSet::new();
    stale.extend(0..count);
    while let Some(from) = stale.pop_first() {
        let exits = &graph.stretches[from].exits;
        if exits.is_empty() {
            continue;
        }
        let mut state = entries[from].clone();
        walk(from, &mut state);
        if held + trails.0.len() / JUMPS_PER_FACT > limits::FLOW_FACTS {
            effort.exhaust();
        }
        if !effort
            .spend((1 + entries[from].len()) * graph.instrs(from).len() + (1 + state.len()) * graph.ways_out(from))
        {
            break;
        }
        for &exit in exits.iter().filter(|exit| exit.for_wave && !state.is_empty()) {
            let known = &mut entries[exit.to];
            effort.spend(known.len().saturating_sub(state.len()));
            slots.clear();
            slots.extend(known.iter().map(slot_of).zip(0..));
            let mut excused = known.iter().filter(|item| item.excuse.is_some()).count();
            let cross = |&item: &Carried<F>| {
                let facts: SmallVec<[F; 2]> = match item.fact.lanes() {
                    Some(lanes) => {
                        graph.lanes_after(lanes, from, exit).into_iter().map(|it| item.fact.with_lanes(it)).collect()
                    }
                    None => smallvec![item.fact],
                };
                facts.into_iter().map(move |fact| Carried { fact, ..item })
            };
            for item in state.iter().flat_map(cross) {
                let mut arrive = || Carried { trail: trails.extend(graph, item.trail, from, exit.to), ..item };
                match slots.entry(slot_of(&item)) {
                    Entry::Occupied(slot) => {
                        let present: &mut Carried<F> = &mut known[*slot.get()];
                        if present.fact.slack() <= item.fact.slack() {
                            continue;
                        }
                        *present = arrive();
                    }
                    Entry::Vacant(_) if item.excuse.is_some() && excused == EXCUSED_PER_STRETCH => {
                        undecided.extend(item.excuse);
                        continue;
                    }
                    Entry::Vacant(slot) => {
                        excused += usize::from(item.excuse.is_some());
                        held += 1;
                        slot.insert(known.len());
                        known.push(arrive());
                    }
                }
                stale.insert(exit.to);
            }
            known.shrink_to_fit();
        }
    }
    Solution { entries, trails, undecided }
}

impl Trails {
    fn extend(&mut self, graph: &Graph, before: Trail, from: usize, to: usize) -> Trail {
        if to == from + 1 && graph.stretches[from].positions.end == graph.stretches[to].positions.start {
            return before;
        }
        let origin = self.jump(before).map_or(from as u32, |jump| jump.origin);
        self.0.push(Jump { from: from as u32, to: to as u32, before, origin });
        Trail(Some(self.0.len() as u32 - 1))
    }

    fn jump(&self, trail: Trail) -> Option<&Jump> {
        self.0.get(trail.0? as usize)
    }

    pub fn path(&self, graph: &Graph, source: InstrId, trail: Trail, trigger: InstrId) -> Path {
        let positions = |stretch: u32| &graph.stretches[stretch as usize].positions;
        let end_of = |stretch| graph.order.get(positions(stretch).end.checked_sub(1)?).copied();
        let (mut legs, mut last, mut next) = (Vec::new(), Some(trigger), self.jump(trail));
        let mut after = usize::MAX;
        for _ in 0..JUMPS_SHOWN {
            let Some(jump) = next else { break };
            let start = positions(jump.to).start;
            let first = graph.order.get(start).copied().filter(|_| start < after);
            legs.extend(first.zip(last).map(|(first, last)| Leg { first, last }));
            (last, after, next) = (end_of(jump.from), positions(jump.from).end, self.jump(jump.before));
        }
        let last = next.map_or(last, |jump| end_of(jump.origin));
        legs.extend(last.map(|last| Leg { first: source, last }));
        legs.reverse();
        Path { legs, shortened: next.is_some() }
    }
}

/// Leaves one of each group of facts that have come to share a key and a history.
pub(super) fn keep_strictest<F: Fact>(state: &mut Vec<Carried<F>>) {
    state.arrange_by_key(|item| item.fact.slack());
    let mut seen = rustc_hash::FxHashSet::default();
    state.retain(|item| seen.insert((item.fact.key(), item.excuse, item.history())));
}
