//! Finds, for each instruction of one program, the same instruction in another.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::gaps;
use super::items::mix;
use crate::engine::run::longest_in_order;
use crate::view::{ItemKind, OutlineItem};

/// Pairs of places, on the left and on the right.
pub struct Matches {
    /// Those that have kept their order, in that order.
    pub steady: Vec<(usize, usize)>,
    /// For each item of a side, its place on the other.
    pub twins: [Vec<Option<usize>>; 2],
}

type Sides<'a> = [&'a [OutlineItem]; 2];
type Key = fn(&OutlineItem) -> u64;

/// So many equal lines in a row are no chance.
const STRETCH: usize = 4;

/// The surest evidence goes first, and each later step works only on what is left.
pub fn of(sides: Sides) -> Matches {
    let mut matches = Matches { steady: Vec::new(), twins: sides.map(|side| vec![None; side.len()]) };
    let same_start = sides[0].iter().zip(sides[1]).take_while(|(ours, theirs)| ours.exact == theirs.exact).count();
    (0..same_start).for_each(|place| matches.join(place, place));
    matches.join_stretches(sides);
    let by_ancestry: [Key; 3] = [|item| item.ancestry[0], |item| item.ancestry[1], |item| item.ancestry[2]];
    for key in by_ancestry.into_iter().chain([(|item| item.shape) as Key]) {
        matches.join_alike(sides, key, |counts| counts == [1, 1]);
    }
    matches.choose_steady();
    matches.fill_gaps(sides, &|ours, theirs| ours.kind == ItemKind::Work && ours.shape == theirs.shape);
    // Of several that compute the same, nothing tells which is which, so they are taken in their order.
    for key in by_ancestry {
        matches.join_alike(sides, key, |_| true);
    }
    // Those may outnumber what they cross. Labels and waits never count as moved, so they are joined only after this.
    matches.choose_steady();
    matches.part_stray_branches(sides[0]);
    matches.fill_gaps(sides, &|ours, theirs| ours.kind != ItemKind::Filler && ours.shape == theirs.shape);
    matches.fill_gaps(sides, &|ours, theirs| ours.opcode == theirs.opcode);
    matches
}

impl Matches {
    fn join(&mut self, left: usize, right: usize) {
        (self.twins[0][left], self.twins[1][right]) = (Some(right), Some(left));
    }

    fn choose_steady(&mut self) {
        // It gives each value before its index, so the right side's twins come out as left and right.
        self.steady = longest_in_order(&self.twins[1]);
    }

    /// Branches are much alike. One that seems to have moved without the instruction before it is another branch.
    fn part_stray_branches(&mut self, lefts: &[OutlineItem]) {
        let mut previous: Option<usize> = None;
        for (left, item) in lefts.iter().enumerate().filter(|(_, item)| item.kind == ItemKind::Work) {
            if let Some(right) = self.twins[0][left].filter(|_| item.is_branch) {
                let has_company = previous.is_some_and(|before| before < right && right - before <= STRETCH);
                if !has_company && self.steady.binary_search(&(left, right)).is_err() {
                    (self.twins[0][left], self.twins[1][right]) = (None, None);
                }
            }
            previous = self.twins[0][left];
        }
    }

    /// Joins the instructions of each stretch of text that both sides have just once, whatever wrote its operands.
    fn join_stretches(&mut self, sides: Sides) {
        let key = |stretch: &[OutlineItem]| stretch.iter().map(|item| item.exact).fold(0, mix);
        let mut starts = FxHashMap::<u64, [Vec<usize>; 2]>::default();
        for side in [0, 1] {
            for (start, stretch) in sides[side].windows(STRETCH).enumerate() {
                starts.entry(key(stretch)).or_default()[side].push(start);
            }
        }
        for stretch in sides[0].windows(STRETCH) {
            let [lefts, rights] = &starts[&key(stretch)];
            let (&[left], &[right]) = (&lefts[..], &rights[..]) else { continue };
            let work = || (0..STRETCH).filter(|&offset| stretch[offset].kind == ItemKind::Work);
            // Waits and hints are much alike, so one instruction among them is no evidence.
            if work().count() < 2 {
                continue;
            }
            for (left, right) in work().map(|offset| (left + offset, right + offset)) {
                if self.twins[0][left].is_none() && self.twins[1][right].is_none() {
                    self.join(left, right);
                }
            }
        }
    }

    /// Joins the free instructions that share a key, wherever they stand, if `suits` accepts how many each side has.
    fn join_alike(&mut self, sides: Sides, key: Key, suits: fn([usize; 2]) -> bool) {
        let mut groups = FxHashMap::<u64, [Vec<usize>; 2]>::default();
        for side in [0, 1] {
            for place in self.free(side, 0..sides[side].len()) {
                if sides[side][place].kind == ItemKind::Work {
                    groups.entry(key(&sides[side][place])).or_default()[side].push(place);
                }
            }
        }
        for [lefts, rights] in groups.values().filter(|[lefts, rights]| suits([lefts.len(), rights.len()])) {
            lefts.iter().zip(rights).for_each(|(&left, &right)| self.join(left, right));
        }
    }

    /// Joins free items that `may_join`, and that stand between the same two steady pairs.
    fn fill_gaps(&mut self, sides: Sides, may_join: &dyn Fn(&OutlineItem, &OutlineItem) -> bool) {
        let worth = |left: usize, right: usize| {
            let (ours, theirs) = (&sides[0][left], &sides[1][right]);
            if ours.kind != theirs.kind || !may_join(ours, theirs) {
                return 0;
            }
            let agreeing = (0..3).filter(|&depth| ours.ancestry[depth] == theirs.ancestry[depth]).count() as u32;
            // Many labels are alike, and so are not worth an instruction's place.
            if ours.kind == ItemKind::Label { 1 } else { 2 + 2 * agreeing + u32::from(ours.exact == theirs.exact) }
        };
        let (ends, mut next) = ((sides[0].len(), sides[1].len()), (0, 0));
        for (left, right) in std::mem::take(&mut self.steady).into_iter().chain([ends]) {
            for (left, right) in gaps::best(&self.free(0, next.0..left), &self.free(1, next.1..right), &worth) {
                self.join(left, right);
                self.steady.push((left, right));
            }
            self.steady.extend(((left, right) != ends).then_some((left, right)));
            next = (left + 1, right + 1);
        }
    }

    fn free(&self, side: usize, places: Range<usize>) -> Vec<usize> {
        places.filter(|&place| self.twins[side][place].is_none()).collect()
    }
}
