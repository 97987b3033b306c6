//! What is armed at one point of the program. Flags, register sets, ages and countdowns all take the same form here,
//! so that one piece of code joins, compares and reports them.

use std::rc::Rc;

use crate::ir::{BlockId, InstrId, Reg};
use crate::rules::HazardRule;
use crate::rules::hazards::Cure;
use crate::trace::hazards::{Part, Watch};

/// One armed flag or register. The fields from `by` on are only evidence for the trace, and decide nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub watch: Watch,
    pub reg: Option<Reg>,
    pub age: u8,
    /// The age at which it runs out, if it does.
    pub lifetime: Option<u8>,
    pub by: Option<InstrId>,
    pub partner: Option<InstrId>,
    pub via: Option<BlockId>,
    pub trail: Trail,
    /// Whether the trace has told of it, and so must tell how it ends.
    pub shown: bool,
}

impl Entry {
    pub fn new(watch: Watch, by: Option<InstrId>) -> Self {
        let trail = Trail::default();
        Self { watch, reg: None, age: 0, lifetime: None, by, partner: None, via: None, trail, shown: false }
    }

    /// What makes it safe for any instruction to follow.
    pub fn cure(&self) -> Cure {
        match self.watch.part {
            Part::Mask => Cure::RetireMask,
            Part::Exposed => Cure::Nothing,
            _ => self.watch.rule.row().cure.on(self.reg.unwrap_or(Reg::NULL)),
        }
    }

    fn key(&self) -> (Watch, Option<Reg>) {
        (self.watch, self.reg)
    }
}

#[derive(Clone, Debug, Default)]
pub struct State {
    /// Sorted by `key`, which is unique.
    entries: Vec<Entry>,
    /// The `filter_bit` of each rule that has an entry, since most questions are about one that has none.
    present: u64,
}

impl State {
    /// Each piece has entries of one watch.
    pub fn of_sorted(pieces: &[Rc<[Entry]>]) -> Self {
        let present = pieces.iter().fold(0, |bits, piece| bits | piece[0].watch.rule.filter_bit());
        Self { entries: pieces.concat(), present }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// For changing ages and evidence, not keys.
    pub fn entries_mut(&mut self) -> &mut [Entry] {
        &mut self.entries
    }

    /// If not, it has no entry of `rule`.
    pub fn may_have(&self, rule: HazardRule) -> bool {
        self.present & rule.filter_bit() != 0
    }

    pub fn of(&self, watch: Watch) -> &[Entry] {
        self.run(watch.rule, |entry| entry.watch.cmp(&watch))
    }

    /// The entries of `rule`, one watch at a time.
    pub fn by_watch(&self, rule: HazardRule) -> impl Iterator<Item = &[Entry]> {
        self.run(rule, |entry| entry.watch.rule.cmp(&rule)).chunk_by(|a, b| a.watch == b.watch)
    }

    /// Those entries of `rule` that `compare` finds equal.
    fn run(&self, rule: HazardRule, compare: impl Fn(&Entry) -> std::cmp::Ordering) -> &[Entry] {
        if !self.may_have(rule) {
            return &[];
        }
        let rest = &self.entries[self.entries.partition_point(|entry| compare(entry).is_lt())..];
        &rest[..rest.partition_point(|entry| compare(entry).is_eq())]
    }

    pub fn get(&self, watch: Watch, reg: Option<Reg>) -> Option<&Entry> {
        self.position((watch, reg)).ok().map(|at| &self.entries[at])
    }

    fn position(&self, key: (Watch, Option<Reg>)) -> Result<usize, usize> {
        self.entries.binary_search_by_key(&key, Entry::key)
    }

    pub fn put(&mut self, entry: Entry) {
        self.present |= entry.watch.rule.filter_bit();
        match self.position(entry.key()) {
            Ok(at) => self.entries[at] = entry,
            Err(at) => self.entries.insert(at, entry),
        }
    }

    /// Takes out the entries that `leaves` accepts, and returns those that the trace has told of.
    pub fn remove(&mut self, leaves: impl Fn(&Entry) -> bool) -> Vec<Entry> {
        let shown = self.entries.extract_if(.., |entry| leaves(entry)).filter(|entry| entry.shown).collect();
        self.present = self.entries.iter().fold(0, |bits, entry| bits | entry.watch.rule.filter_bit());
        shown
    }

    /// Keeps the trace from telling how the entries that `explained` accepts end.
    pub fn hide(&mut self, explained: impl Fn(&Entry) -> bool) {
        self.entries.iter_mut().filter(|entry| entry.shown && explained(entry)).for_each(|entry| entry.shown = false);
    }

    /// Adds what `other` has, and of two ages keeps the younger. Returns whether that made a difference.
    pub fn join(&mut self, other: Self, via: BlockId) -> bool {
        let (mut grew, mut at) = (false, 0);
        self.entries.reserve(other.entries.len().saturating_sub(self.entries.len()));
        for entry in other.entries.into_iter().map(|entry| Entry { via: Some(via), ..entry }) {
            at += self.entries[at..].iter().take_while(|ours| ours.key() < entry.key()).count();
            match self.entries.get_mut(at).filter(|ours| ours.key() == entry.key()) {
                Some(ours) if ours.age <= entry.age => continue,
                Some(ours) => *ours = entry,
                None => self.entries.insert(at, entry),
            }
            grew = true;
        }
        self.present |= other.present;
        grew
    }

    pub fn without_evidence(&self) -> Self {
        let bare = |&Entry { watch, reg, age, .. }: &Entry| Entry { reg, age, ..Entry::new(watch, None) };
        Self { entries: self.entries.iter().map(bare).collect(), present: self.present }
    }

    pub fn same_as(&self, other: &Self, ignored: Part) -> bool {
        let [ours, theirs] = [self, other].map(|state| {
            state.entries.iter().filter(move |entry| entry.watch.part != ignored).map(|entry| (entry.key(), entry.age))
        });
        ours.eq(theirs)
    }
}

/// The instructions that have aged an entry, as a position in `Trails`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
