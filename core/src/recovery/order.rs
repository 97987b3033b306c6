//! Sorts a block by origin, and what came from one instruction as lowering emits it.

use rustc_hash::FxHashSet;

use super::claims::Kinship;
use super::constraints::Constraints;
use super::dump::Source;
use super::origins::Origin;
use crate::ir::{Instr, Op, OpFlags};
use crate::sorting::Arrange;

/// The positions in the listing, in the order that the schedulers are thought to have found.
pub(super) fn sorted(
    listed: &[&Instr],
    origins: &[Origin],
    sources: &[Source],
    constraints: &Constraints,
) -> Vec<usize> {
    let rank = |at: usize| (origins[at].at as u64) << 32 | u64::from(turn(listed[at], origins[at], sources));
    let mut order = constraints.sorted(&rank);
    let is_copy = |at: usize| matches!(origins[at].kind, Kinship::Copy { .. });
    for copies in order.chunk_by_mut(|&a, &b| origins[a].at == origins[b].at && is_copy(a) && is_copy(b)) {
        keep_couples(copies, listed, origins, constraints);
    }
    order
}

/// Of a copy, the lowest destination goes first and the exchanges go last, the wide ones before the others.
fn turn(instr: &Instr, origin: Origin, sources: &[Source]) -> u32 {
    let is_spill = sources.get(origin.at).is_some_and(|source| matches!(source.instr.op(), Op::P_SPILL | Op::P_RELOAD));
    match origin.kind {
        Kinship::Copy { .. } => instr.definition_regs().next().map_or(0, |result| result.first_byte()),
        Kinship::Exchange { is_wide } => {
            let lowest = instr.writes().chain(instr.reads()).min().map_or(0, |reg| u32::from(reg.0));
            (2 - u32::from(is_wide)) << 16 | lowest
        }
        Kinship::Part if is_spill => {
            instr.operands.get(1).and_then(|lane| lane.integer()).map_or(0, |lane| u32::from(lane as u16))
        }
        // No write of `exec` holds a lane read in place, and lowering puts it after those.
        Kinship::Part => u32::from(instr.is(OpFlags::READLANE)),
        Kinship::Twin | Kinship::Stray => 0,
    }
}

/// The two moves of a couple wait for each other, for as long as any other move of the copy can go.
fn keep_couples(copies: &mut [usize], listed: &[&Instr], origins: &[Origin], constraints: &Constraints) {
    /// The work grows with the square of this. ACO's largest copies move all 256 VGPRs.
    const MOST_MOVES: usize = 256;
    let couple = |at: usize| if let Kinship::Copy { couple } = origins[at].kind { couple } else { None };
    if copies.len() > MOST_MOVES || !copies.iter().any(|&at| couple(at).is_some()) {
        return;
    }
    let mut left = copies.to_vec();
    left.arrange_by_key(|&at| listed[at].definition_regs().next().map(|result| result.first_byte()));
    let mut pending: FxHashSet<usize> = left.iter().copied().collect();
    for place in copies {
        let is_free = |at: usize| !constraints.before[at].iter().any(|&earlier| pending.contains(&(earlier as usize)));
        let is_whole = |index: usize| {
            let neighbours = left[index.saturating_sub(1)..left.len().min(index + 2)].iter();
            neighbours
                .filter(|&&other| couple(other).is_some() && couple(other) == couple(left[index]))
                .all(|&other| is_free(other))
        };
        let mut free = (0..left.len()).filter(|&index| is_free(left[index]));
        let next = free.clone().find(|&index| is_whole(index)).or(free.next()).unwrap_or(0);
        *place = left.remove(next);
        pending.remove(place);
    }
}
