//! Pairs shaders by how much of their code they share.

use rustc_hash::FxHashMap;

use super::items::{hash, mix};
use crate::sorting::Arrange;
use crate::view::Outline;

/// In thousandths. Below this, two shaders are taken to be different ones: unrelated small ones share up to so much.
pub const ALIKE: u32 = 667;
/// The same where each text is one shader without a name or a hash. Whoever compares those suspects a kinship.
pub const ALIKE_WHEN_ALONE: u32 = 500;
/// A shader is held against this many others on either side of its own size, so that the work stays linear.
const NEIGHBOURS: usize = 1000;
/// Of those, only the most alike are remembered.
const CANDIDATES: usize = 64;

/// In thousandths: the share of their traits that both have.
pub fn between(ours: &Outline, theirs: &Outline) -> u32 {
    let shared = ours.traits.iter().filter(|it| theirs.traits.binary_search(it).is_ok()).count();
    share(shared, ours, theirs)
}

fn share(shared: usize, ours: &Outline, theirs: &Outline) -> u32 {
    (2000 * shared as u64).checked_div((ours.traits.len() + theirs.traits.len()) as u64).unwrap_or(1000) as u32
}

/// Pairs among `members`, the most alike first, each at least `least` alike. Of equal shaders, the first gets the first.
pub fn pairs(sides: [&[Outline]; 2], members: [&[usize]; 2], least: u32) -> Vec<[usize; 2]> {
    let mut kinds = [0, 1].map(|side| kinds(sides[side], members[side]));
    let sample = |side: usize, kind: &[usize]| &sides[side][kind[0]];
    kinds[1].arrange_by_key(|kind| sample(1, kind).traits.len());
    let mut having = FxHashMap::<u64, Vec<usize>>::default();
    for (index, kind) in kinds[1].iter().enumerate() {
        sample(1, kind).traits.iter().for_each(|&it| having.entry(it).or_default().push(index));
    }

    let mut candidates = Vec::new();
    for (left, kind) in kinds[0].iter().enumerate() {
        let ours = sample(0, kind);
        let middle = kinds[1].partition_point(|kind| sample(1, kind).traits.len() < ours.traits.len());
        let near = middle.saturating_sub(NEIGHBOURS)..(middle + NEIGHBOURS).min(kinds[1].len());
        let mut shared = vec![0; near.len()];
        for holders in ours.traits.iter().filter_map(|it| having.get(it)) {
            let holders = &holders[holders.partition_point(|&right| right < near.start)..];
            holders.iter().take_while(|&&right| right < near.end).for_each(|right| shared[right - near.start] += 1);
        }
        let scored = near.zip(shared).filter_map(|(right, shared)| {
            let theirs = sample(1, &kinds[1][right]);
            let stages = ours.summary.stage.as_ref().zip(theirs.summary.stage.as_ref());
            let likeness = share(shared, ours, theirs);
            let distance = kind[0].abs_diff(kinds[1][right][0]);
            (likeness >= least && stages.is_none_or(|(a, b)| a == b)).then_some((
                1000 - likeness,
                distance,
                left,
                right,
            ))
        });
        let mut scored: Vec<_> = scored.collect();
        scored.arrange();
        candidates.extend(scored.into_iter().take(CANDIDATES));
    }

    candidates.arrange();
    let (mut pairs, mut free) =
        (Vec::new(), kinds.map(|kinds| kinds.into_iter().map(Vec::into_iter).collect::<Vec<_>>()));
    for (_, _, left, right) in candidates {
        let ([lefts, rights], count) = (&mut free, |kind: &std::vec::IntoIter<usize>| kind.len());
        let both = count(&lefts[left]).min(count(&rights[right]));
        pairs.extend(lefts[left].by_ref().zip(&mut rights[right]).take(both).map(<[usize; 2]>::from));
    }
    pairs
}

/// Groups the shaders that have the same stage and traits, each group and the groups in the order of the text.
fn kinds(outlines: &[Outline], members: &[usize]) -> Vec<Vec<usize>> {
    let (mut kinds, mut known) = (Vec::<Vec<usize>>::new(), FxHashMap::<u64, usize>::default());
    for &member in members {
        let key = outlines[member].traits.iter().copied().fold(stage_key(&outlines[member]), mix);
        let kind = *known.entry(key).or_insert(kinds.len());
        kinds.resize_with(kinds.len().max(kind + 1), Vec::new);
        kinds[kind].push(member);
    }
    kinds
}

pub fn stage_key(outline: &Outline) -> u64 {
    outline.summary.stage.as_deref().map_or(0, hash)
}
