//! Order edges between memory accesses and barriers, made while walking a region backwards.
//!
//! A plain access gets an edge to each later one that may touch the same bytes, up to the next barrier. A barrier gets an
//! edge to all of them, and then stands for them: what comes earlier needs only an edge to the barrier.

use super::dependence::{Dependence, DependenceKind};
use super::facts::{Facts, MayConflict, MemoryOrder};

/// Accesses are compared in pairs, so this many in a row is the most that stay apart. LLVM gives up at the same count,
/// though in another way.
const WINDOW: usize = 1000;
/// After this many pairs in one region, the window shrinks to `SMALL_WINDOW`.
const PAIR_BUDGET: usize = 2_000_000;
const SMALL_WINDOW: usize = 16;

/// The accesses up to the next barrier, by object in order of discovery. `None` stands for an unknown object.
#[derive(Default)]
struct ByObject(Vec<(Option<u32>, Vec<usize>)>);

impl ByObject {
    fn all(&self) -> impl Iterator<Item = usize> {
        self.0.iter().flat_map(|(_, nodes)| nodes).copied()
    }

    fn of(&self, object: Option<u32>) -> impl Iterator<Item = usize> {
        self.0.iter().filter(move |(known, _)| *known == object).flat_map(|(_, nodes)| nodes).copied()
    }

    fn add(&mut self, object: Option<u32>, node: usize) {
        match self.0.iter_mut().find(|(known, _)| *known == object) {
            Some((_, nodes)) => nodes.push(node),
            None => self.0.push((object, vec![node])),
        }
    }
}

pub struct MemoryEdges<'a> {
    facts: &'a [&'a Facts<'a>],
    may_conflict: MayConflict,
    barrier: Option<usize>,
    stores: ByObject,
    loads: ByObject,
    waiting: usize,
    pairs: usize,
    pub coarsened: bool,
}

impl<'a> MemoryEdges<'a> {
    pub fn new(facts: &'a [&'a Facts<'a>], may_conflict: MayConflict) -> Self {
        let (stores, loads) = Default::default();
        Self { facts, may_conflict, barrier: None, stores, loads, waiting: 0, pairs: 0, coarsened: false }
    }

    pub fn visit(&mut self, node: usize, edges: &mut Vec<Dependence>) {
        let facts = self.facts[node];
        if facts.order == MemoryOrder::Free {
            return;
        }
        let all_facts = self.facts;
        let edge = |kind| {
            move |later: usize| {
                let cycles = u32::from(facts.traits.stores && all_facts[later].traits.loads);
                Dependence { node: later, kind, register: None, cycles }
            }
        };
        edges.extend(self.barrier.map(edge(DependenceKind::Barrier)));
        let is_full = self.waiting >= if self.pairs < PAIR_BUDGET { WINDOW } else { SMALL_WINDOW };
        if facts.order == MemoryOrder::Barrier || is_full {
            self.coarsened |= is_full;
            edges.extend(self.stores.all().chain(self.loads.all()).map(edge(DependenceKind::Barrier)));
            (self.barrier, self.waiting) = (Some(node), 0);
            (self.stores, self.loads) = Default::default();
            return;
        }
        let rivals = self.rivals(facts);
        self.pairs += rivals.len();
        let conflicts = rivals.into_iter().filter(|&later| (self.may_conflict)(facts, self.facts[later]));
        edges.extend(conflicts.map(edge(DependenceKind::Memory)));
        let own = if facts.traits.stores { &mut self.stores } else { &mut self.loads };
        if facts.objects.is_empty() {
            own.add(None, node);
        }
        facts.objects.iter().for_each(|&object| own.add(Some(object), node));
        self.waiting += 1;
    }

    /// The later accesses that may lie in the same object, unless both only load.
    fn rivals(&self, facts: &Facts) -> Vec<usize> {
        let no_loads = ByObject::default();
        let (stores, loads) = (&self.stores, if facts.traits.stores { &self.loads } else { &no_loads });
        if facts.objects.is_empty() {
            return stores.all().chain(loads.all()).collect();
        }
        let same = facts.objects.iter().flat_map(|&object| stores.of(Some(object)).chain(loads.of(Some(object))));
        same.chain(loads.of(None)).chain(stores.of(None)).collect()
    }
}
