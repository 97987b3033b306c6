//! Picks from a ready list: each entry in turn challenges the best so far, and the first test to tell them apart decides.

use std::cmp::Ordering;

use crate::rules::{Rule, SiRule};
use crate::trace::si_blocks::Contest;

/// How much of the ready list an event keeps.
const LISTED: usize = 8;

pub struct Pick<Test: 'static> {
    /// In the ready list.
    pub place: usize,
    /// The place of the entry that held out longest against the winner, and the index of the test that it lost.
    closest: Option<(usize, usize)>,
    tests: &'static [Test],
}

/// `compare` takes the challenger, then the best; the lesser is preferred. The last test also keeps the best on a tie.
pub fn pick<Entry, Test: Copy>(
    ready: &[Entry],
    tests: &'static [Test],
    compare: impl Fn(Test, &Entry, &Entry) -> Ordering,
) -> Pick<Test> {
    let mut pick = Pick { place: 0, closest: None, tests };
    for (place, challenger) in ready.iter().enumerate().skip(1) {
        let mut results = tests.iter().map(|&test| compare(test, challenger, &ready[pick.place])).enumerate();
        let (test, result) = results.find(|(_, result)| result.is_ne()).unwrap_or((tests.len() - 1, Ordering::Greater));
        if result.is_lt() {
            pick = Pick { place, closest: Some((pick.place, test)), tests };
        } else if pick.closest.is_none_or(|(_, closest)| test > closest) {
            pick.closest = Some((place, test));
        }
    }
    pick
}

impl<Test: Copy> Pick<Test> {
    pub fn contest<Entry: Copy>(&self, ready: &[Entry], rule: fn(Test) -> &'static Rule) -> Contest<Entry, Test> {
        Contest {
            winner: ready[self.place],
            rival: self.closest.map(|(place, _)| ready[place]),
            rule: self.closest.map_or(SiRule::OnlyReady.rule(), |(_, test)| rule(self.tests[test])),
            deciding: self.closest.map_or(0, |(_, test)| test),
            tests: self.tests,
            ready: ready.iter().copied().take(LISTED).collect(),
            ready_count: ready.len(),
        }
    }
}
