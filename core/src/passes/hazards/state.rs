//! What is armed at one point of the program. Flags, register sets, ages and countdowns all take the same form here,
//! so that one piece of code joins, compares and reports them.

use crate::ir::{BlockId, InstrId, Reg};
use crate::trace::hazards::Watch;

/// One armed flag or register. Only `watch`, `reg` and `age` decide anything; the rest is evidence.
#[derive(Clone, Copy, Debug)]
pub struct Pending {
    pub watch: Watch,
    pub reg: Option<Reg>,
    pub age: u8,
    pub by: Option<InstrId>,
    pub partner: Option<InstrId>,
    pub via: Option<BlockId>,
    pub trail: Trail,
    /// Whether the trace has told of it, and so owes the reader its end.
    pub shown: bool,
}

impl Pending {
    pub fn new(watch: Watch, reg: Option<Reg>, by: Option<InstrId>) -> Self {
        Self { watch, reg, age: 0, by, partner: None, via: None, trail: Trail::default(), shown: false }
    }

    fn key(&self) -> (Watch, Option<Reg>) {
        (self.watch, self.reg)
    }
}

#[derive(Clone, Debug, Default)]
pub struct State {
    /// Sorted by `key`, which is unique.
    entries: Vec<Pending>,
    /// A bit for each watch that has an entry, since most questions are about one that has none.
    present: u64,
}

fn bits(watches: &[Watch]) -> u64 {
    watches.iter().fold(0, |bits, &watch| bits | 1 << watch as u8)
}

impl State {
    pub fn entries(&self) -> &[Pending] {
        &self.entries
    }

    pub fn has_any(&self, watches: &[Watch]) -> bool {
        self.present & bits(watches) != 0
    }

    pub fn of(&self, watch: Watch) -> &[Pending] {
        &self.entries[self.range(watch)]
    }

    /// For changing ages and evidence, not keys.
    pub fn of_mut(&mut self, watch: Watch) -> &mut [Pending] {
        let range = self.range(watch);
        &mut self.entries[range]
    }

    fn range(&self, watch: Watch) -> std::ops::Range<usize> {
        if !self.has_any(&[watch]) {
            return 0..0;
        }
        let start = self.entries.partition_point(|entry| entry.watch < watch);
        start..start + self.entries[start..].partition_point(|entry| entry.watch == watch)
    }

    pub fn get(&self, watch: Watch, reg: Option<Reg>) -> Option<&Pending> {
        self.position((watch, reg)).ok().map(|at| &self.entries[at])
    }

    fn position(&self, key: (Watch, Option<Reg>)) -> Result<usize, usize> {
        self.entries.binary_search_by_key(&key, Pending::key)
    }

    pub fn put(&mut self, entry: Pending) {
        self.present |= bits(&[entry.watch]);
        match self.position(entry.key()) {
            Ok(at) => self.entries[at] = entry,
            Err(at) => self.entries.insert(at, entry),
        }
    }

    /// Takes out the entries of `watches` that `leaves` accepts, and returns those that the trace has told of.
    pub fn remove(&mut self, watches: &[Watch], leaves: impl Fn(&Pending) -> bool) -> Vec<Pending> {
        let (wanted, mut shown) = (bits(watches), Vec::new());
        if self.present & wanted != 0 {
            self.present = 0;
            self.entries.retain(|entry| {
                let bit = bits(&[entry.watch]);
                let stays = wanted & bit == 0 || !leaves(entry);
                if stays {
                    self.present |= bit;
                } else if entry.shown {
                    shown.push(*entry);
                }
                stays
            });
        }
        shown
    }

    pub fn forget(&mut self, watches: &[Watch]) {
        self.remove(watches, |_| true);
    }

    pub fn keep_only(&mut self, watch: Watch) {
        self.entries.retain(|entry| entry.watch == watch);
        self.present &= bits(&[watch]);
    }

    /// Spares the trace the end of the entries that `explained` accepts.
    pub fn hide(&mut self, explained: impl Fn(&Pending) -> bool) {
        self.entries.iter_mut().filter(|entry| entry.shown && explained(entry)).for_each(|entry| entry.shown = false);
    }

    /// Adds what `other` has, and of two ages keeps the younger. Returns whether that made a difference.
    pub fn join(&mut self, other: &Self, via: BlockId) -> bool {
        let mut grew = false;
        for entry in &other.entries {
            if self.get(entry.watch, entry.reg).is_none_or(|ours| entry.age < ours.age) {
                self.put(Pending { via: Some(via), ..*entry });
                grew = true;
            }
        }
        grew
    }

    pub fn same_as(&self, other: &Self, ignored: Option<Watch>) -> bool {
        let [ours, theirs] = [self, other].map(|state| {
            state.entries.iter().filter(move |entry| Some(entry.watch) != ignored).map(|entry| (entry.key(), entry.age))
        });
        ours.eq(theirs)
    }
}

/// The instructions that have aged an entry, as a position in `Trails`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trail(Option<u32>);

/// Lists that share their tails, so that copying a state does not copy them.
#[derive(Default)]
pub struct Trails(Vec<(InstrId, Trail)>);

impl Trails {
    pub fn extend(&mut self, trail: Trail, id: InstrId) -> Trail {
        self.0.push((id, trail));
        Trail(Some(self.0.len() as u32 - 1))
    }

    /// Oldest first.
    pub fn instrs(&self, trail: Trail) -> Vec<InstrId> {
        let link = |trail: Trail| trail.0.map(|at| self.0[at as usize]);
        let mut ids: Vec<_> = std::iter::successors(link(trail), |&(_, rest)| link(rest)).map(|(id, _)| id).collect();
        ids.reverse();
        ids
    }
}
