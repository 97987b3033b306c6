//! Lines up two versions of a program, so that as few instructions as possible count as moved.
//!
//! It is a diff in which both sides know which instruction is which. In each block, the longest run of instructions that
//! have kept their order stands still, and all others count as moved, added or removed.

use crate::ir::{BlockId, InstrId, Program};
use crate::view::Difference;

pub(crate) struct Alignment {
    pub pairs: Vec<Pair>,
}

/// With neither side, it stands for the start of its block.
pub(crate) struct Pair {
    pub block: BlockId,
    pub left: Option<InstrId>,
    pub right: Option<InstrId>,
    /// The left program's id for `right`, wherever it stands.
    pub twin: Option<InstrId>,
    pub difference: Difference,
}

impl Alignment {
    /// For programs with the same blocks, in which an id names the same instruction. Where two have changed places, it
    /// is one of `movers` that counts as moved.
    pub fn by_id(left: &Program, right: &Program, movers: &[bool]) -> Self {
        let same = (0..right.id_count()).map(|index| (index < left.id_count()).then_some(InstrId(index as u32)));
        Self::new(left, right, &same.collect::<Vec<_>>(), movers)
    }

    /// `twins` has, for each id of `right`, the id of the same instruction in `left`.
    pub fn by_twins(left: &Program, right: &Program, twins: &[Option<InstrId>]) -> Self {
        Self::new(left, right, twins, &[])
    }

    fn new(left: &Program, right: &Program, twins: &[Option<InstrId>], movers: &[bool]) -> Self {
        let twin = |id: InstrId| twins[id.index()];
        let mut places = vec![None; left.id_count()];
        let mut on_right = vec![false; places.len()];
        right.instrs().filter_map(|(id, _)| twin(id)).for_each(|id| on_right[id.index()] = true);
        let mut pairs = Vec::new();
        for block in left.block_ids().take(right.blocks.len()) {
            let (lefts, rights) = (&left[block].instrs, &right[block].instrs);
            lefts.iter().enumerate().for_each(|(place, id)| places[id.index()] = Some(place));
            let sources: Vec<Option<usize>> = rights.iter().map(|&id| places[twin(id)?.index()].take()).collect();
            let steady = without_movers(&sources, |at| movers.get(rights[at].index()) == Some(&true));
            let mut push = |left, right: Option<_>, difference| {
                pairs.push(Pair { block, left, right, twin: right.and_then(twin), difference })
            };
            let elsewhere = |present: bool| if present { Difference::Moved } else { Difference::Alone };
            push(None, None, Difference::Same);
            let (mut next_left, mut next_right) = (0, 0);
            for (at_left, at_right) in longest_in_order(&steady).into_iter().chain([(lefts.len(), rights.len())]) {
                for &id in &lefts[next_left..at_left] {
                    push(Some(id), None, elsewhere(on_right[id.index()]));
                }
                for at in next_right..at_right {
                    push(None, Some(rights[at]), elsewhere(sources[at].is_some()));
                }
                if let Some((&ours, &theirs)) = lefts.get(at_left).zip(rights.get(at_right)) {
                    let same = std::ptr::eq(&left[ours], &right[theirs]) || left[ours].same_as(&right[theirs]);
                    push(Some(ours), Some(theirs), if same { Difference::Same } else { Difference::Rewritten });
                }
                (next_left, next_right) = (at_left + 1, at_right + 1);
            }
            lefts.iter().for_each(|id| places[id.index()] = None);
        }
        Self { pairs }
    }
}

/// `sources` without the movers that have ended up on the other side of some instruction.
fn without_movers(sources: &[Option<usize>], is_mover: impl Fn(usize) -> bool) -> Vec<Option<usize>> {
    let mut steady = sources.to_vec();
    let present = || sources.iter().enumerate().filter_map(|(at, source)| Some((at, (*source)?)));
    let (mut latest, mut earliest) = (0, usize::MAX);
    for (at, source) in present() {
        latest = latest.max(source);
        steady[at].take_if(|_| source < latest && is_mover(at));
    }
    for (at, source) in present().rev() {
        earliest = earliest.min(source);
        steady[at].take_if(|_| source > earliest && is_mover(at));
    }
    steady
}

/// A longest rising run of the values present, each with its index.
pub fn longest_in_order(values: &[Option<usize>]) -> Vec<(usize, usize)> {
    let mut ends: Vec<(usize, usize)> = Vec::new();
    let mut before = vec![None; values.len()];
    for (index, value) in values.iter().enumerate().filter_map(|(index, value)| Some((index, (*value)?))) {
        let length = ends.partition_point(|&(end, _)| end < value);
        before[index] = length.checked_sub(1).map(|shorter| ends[shorter]);
        match ends.get_mut(length) {
            Some(end) => *end = (value, index),
            None => ends.push((value, index)),
        }
    }
    let mut run: Vec<_> = std::iter::successors(ends.last().copied(), |&(_, index)| before[index]).collect();
    run.reverse();
    run
}
