//! Finds which shader of one text is which of the other: by hash, then by name, and then by likeness.

use rustc_hash::FxHashMap;

use super::items::{hash, mix};
use super::likeness::{self, ALIKE, ALIKE_WHEN_ALONE, stage_key};
use crate::view::{Bond, Outline};

type Key<'a> = &'a dyn Fn(&Outline) -> Option<u64>;
type Group = [Vec<usize>; 2];

pub struct Pairing<'a> {
    sides: [&'a [Outline]; 2],
    pub pairs: Vec<([usize; 2], Bond)>,
    pub is_paired: [Vec<bool>; 2],
}

impl<'a> Pairing<'a> {
    pub fn of(sides: [&'a [Outline]; 2]) -> Self {
        let mut pairing = Self { sides, pairs: Vec::new(), is_paired: sides.map(|side| vec![false; side.len()]) };
        let all: Group = sides.map(|side| (0..side.len()).filter(|&shader| side[shader].failure.is_none()).collect());
        let within_stage =
            |outline: &Outline, word: &Option<String>| Some(mix(stage_key(outline), hash(word.as_ref()?)));
        // One source may be in several pipelines. Then the code tells its variants apart, but all are the same shader.
        for group in pairing.groups(&all, &|outline| within_stage(outline, &outline.summary.hash)) {
            pairing.join_alike(&group, 0, Bond::Hash);
            pairing.join_in_order(&group, Bond::Hash);
        }
        // A name that several shaders have, such as `main`, proves nothing.
        for group in pairing.groups(&all, &|outline| within_stage(outline, &outline.summary.own_name)) {
            if group.iter().all(|members| members.len() == 1) {
                pairing.join_in_order(&group, Bond::Name);
            } else {
                pairing.join_alike(&group, ALIKE, Bond::Likeness);
            }
        }
        let is_lone =
            |side: &[Outline]| matches!(side, [only] if only.summary.hash.is_none() && only.summary.own_name.is_none());
        pairing.join_alike(&all, if sides.into_iter().all(is_lone) { ALIKE_WHEN_ALONE } else { ALIKE }, Bond::Likeness);
        pairing
    }

    /// The shaders among `members` that share a key, if both sides have some.
    fn groups(&self, members: &Group, key: Key) -> Vec<Group> {
        let mut groups = FxHashMap::<u64, Group>::default();
        for side in [0, 1] {
            for &shader in &members[side] {
                if let Some(key) = key(&self.sides[side][shader]) {
                    groups.entry(key).or_default()[side].push(shader);
                }
            }
        }
        groups.into_values().filter(|group| group.iter().all(|members| !members.is_empty())).collect()
    }

    /// The very same code goes first, since likeness is blind to order and registers.
    fn join_alike(&mut self, members: &Group, least: u32, bond: Bond) {
        let code = |outline: &Outline| Some(outline.items.iter().map(|item| item.exact).fold(stage_key(outline), mix));
        for group in self.groups(&self.free(members), &code) {
            self.join_in_order(&group, bond);
        }
        let [lefts, rights] = self.free(members);
        likeness::pairs(self.sides, [&lefts, &rights], least).into_iter().for_each(|pair| self.join(pair, bond));
    }

    fn join_in_order(&mut self, members: &Group, bond: Bond) {
        let [lefts, rights] = self.free(members);
        lefts.into_iter().zip(rights).for_each(|pair| self.join(pair.into(), bond));
    }

    fn join(&mut self, pair: [usize; 2], bond: Bond) {
        (self.is_paired[0][pair[0]], self.is_paired[1][pair[1]]) = (true, true);
        self.pairs.push((pair, bond));
    }

    fn free(&self, members: &Group) -> Group {
        [0, 1].map(|side| members[side].iter().copied().filter(|&shader| !self.is_paired[side][shader]).collect())
    }
}
