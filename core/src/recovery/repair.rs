//! Searches near an order that was not confirmed.
//!
//! The dump settles the order of twins, so only what was lowered or rewritten is moved, one instruction at a time. A move
//! is kept if fewer instructions then have the wrong neighbour or partner.

use std::cmp::Reverse;

use super::draft::Drafts;
use super::rehearsal::Attempt;
use crate::compilers::aco::mobility::{self, Kind};
use crate::effort::Effort;
use crate::ir::InstrId;
use crate::sorting::Arrange;
use crate::trace::ilp::WINDOW;

/// For one block.
const MOST_TRIES: usize = 300;
/// How many instructions may be scheduled on trial, in a whole shader. That takes about a tenth of a second.
const MOST_SCHEDULED: usize = 100_000;
/// How far from the first difference a mover may be.
const REACH: usize = 2 * WINDOW;

pub(super) fn allowance() -> Effort {
    Effort::of(MOST_SCHEDULED)
}

/// A confirmed attempt, or else `first`.
pub(super) fn repair(
    drafts: &Drafts,
    first: Attempt,
    attempt: &mut dyn FnMut(Vec<InstrId>) -> Attempt,
    effort: &Effort,
) -> Attempt {
    let standing = |attempt: &Attempt| (attempt.faults, Reverse(attempt.sound));
    let (mut best, mut tries) = (None, 0..MOST_TRIES);
    loop {
        let current: &Attempt = best.as_ref().unwrap_or(&first);
        if current.faults == 0 {
            return best.filter(|best| best.is_confirmed).unwrap_or(first);
        }
        let affordable = moves(drafts, current)
            .into_iter()
            .take_while(|_| tries.next().is_some() && effort.spend(current.lowered.len()));
        let mut attempts = affordable.map(|(from, to)| {
            let mut order = current.lowered.clone();
            let mover = order.remove(from);
            order.insert(to, mover);
            attempt(order)
        });
        match attempts.find(|attempt| standing(attempt) < standing(current)) {
            Some(better) => best = Some(better),
            None => return first,
        }
    }
}

/// The positions from and to which an instruction may move. Short moves near the first difference come first.
fn moves(drafts: &Drafts, attempt: &Attempt) -> Vec<(usize, usize)> {
    let (order, program) = (&attempt.lowered, &drafts.split);
    let centre = order.iter().position(|id| drafts.places[id.index()] == Some(attempt.sound)).unwrap_or(0);
    let mut moves = Vec::new();
    for from in centre.saturating_sub(REACH)..order.len().min(centre + REACH) {
        let mover = &program[order[from]];
        if drafts.is_settled[order[from].index()] || mobility::kind(mover) != Kind::Free {
            continue;
        }
        let may_pass = |&to: &usize| {
            let other = &program[order[to]];
            let is_wall =
                mobility::kind(other) == Kind::Fence && !mobility::is_memory(other) && !other.is_memory_barrier();
            !is_wall && mobility::tie(mover, other, drafts.generation).is_none()
        };
        let (up, down) = ((0..from).rev().take(WINDOW), (from + 1..order.len()).take(WINDOW));
        moves.extend(up.take_while(may_pass).chain(down.take_while(may_pass)).map(|to| (from, to)));
    }
    moves.arrange_by_key(|&(from, to)| from.abs_diff(centre) + 2 * from.abs_diff(to));
    moves
}
