//! Recovers the code that `vopd` and `ilp` started from, which the compiler never prints.
//!
//! The "After RA" dump has the order from before those passes, but still holds pseudo-instructions. The final listing has
//! the real instructions, in a later order. So each instruction of the listing is traced to its *origin* in the dump, and
//! the listing is sorted by origin. The passes then run on that order, and it is *confirmed* if they give the listing.

mod claims;
mod constraints;
mod disassembly;
mod draft;
mod dump;
mod order;
mod origins;
mod rehearsal;
mod repair;
mod switches;
#[cfg(test)]
mod tests;
mod twins;
mod writes;

pub use self::disassembly::with_compilers_blocks;
use self::draft::Drafts;
pub use self::draft::Maker;
pub use self::rehearsal::History;
use self::rehearsal::{Outcome, Rehearsal};
pub use self::switches::{count_marked, count_switched, undo_switches};
use crate::compilers::aco::pairing::Rules;
use crate::ir::{InstrId, Program, Unrecovered};

/// The listing at three stages. They share their ids, and each has the barriers and masks that later passes used up.
pub struct Recovery {
    /// Which of the makers it was confirmed with.
    pub maker: usize,
    pub history: History,
    /// Before `vopd`. A pair's id belongs to one of its halves here.
    pub lowered: Program,
    /// Before `ilp`.
    pub paired: Program,
    /// In the listing's order.
    pub listed: Program,
    /// By id, the instruction of the dump that it stands for or was lowered from.
    pub origins: Vec<Option<InstrId>>,
    /// By the id of a pair, the id that its other half has in `lowered`.
    pub other_halves: Vec<Option<InstrId>>,
}

pub struct Request<'a> {
    /// It must have nothing of the passes after `ilp` but the switches of helper lanes.
    pub listing: Program,
    pub dump: &'a Program,
    /// Who may have written the listing, the likeliest first. There is at least one.
    pub makers: &'a [Maker<'a>],
    /// Whether the ILP scheduler ran, if the user says.
    pub is_scheduled: Option<bool>,
    /// Whether to search for another order where the first is not confirmed.
    pub repairs: bool,
}

pub fn recover(Request { listing, dump, makers, is_scheduled, repairs }: Request) -> Recovery {
    let drafts = Drafts::new(listing, dump, makers[0]);
    let (mut maker, mut best) = (0, best_history(&drafts, makers[0], is_scheduled));
    for (other, &rival) in makers.iter().enumerate().skip(1) {
        if best.unconfirmed() > 0 {
            let rival = best_history(&drafts, rival, is_scheduled);
            (maker, best) = if rival.unconfirmed() < best.unconfirmed() { (other, rival) } else { (maker, best) };
        }
    }
    if repairs && best.unconfirmed() > 0 && best.history.last_reordering().is_some() {
        let effort = repair::allowance();
        best = Rehearsal::new(&drafts, makers[maker], best.history)
            .run(&mut |first, attempt| repair::repair(&drafts, first, attempt, &effort));
    }
    assemble(drafts, maker, best)
}

/// No log says which schedulers were switched off, so the history is the one that comes closest to the listing.
fn best_history(drafts: &Drafts, maker: Maker, is_scheduled: Option<bool>) -> Outcome {
    let may_pair = Rules::of(maker.target, maker.model).is_some();
    let has_pairs = drafts.listing.instrs().any(|(_, instr)| instr.dual.is_some());
    let is_possible = |history: &History| {
        let suits_pairs = if history.is_paired { may_pair } else { !(may_pair && has_pairs) };
        suits_pairs && is_scheduled.is_none_or(|known| known == history.is_scheduled)
    };
    let mut outcomes = History::ALL
        .into_iter()
        .filter(is_possible)
        .map(|history| Rehearsal::new(drafts, maker, history).run(&mut |first, _| first));
    let mut best = outcomes.next().expect("some history suits any listing");
    while let Some(rival) = (best.faults() > 0).then(|| outcomes.next()).flatten() {
        let is_closer = rival.faults() < best.faults() + usize::from(rival.history.is_paired == best.history.is_paired);
        best = if is_closer { rival } else { best };
    }
    best
}

fn assemble(drafts: Drafts, maker: usize, Outcome { history, attempts }: Outcome) -> Recovery {
    let (mut lowered, mut paired, mut listed) = (drafts.split.clone(), drafts.listing.clone(), drafts.listing.clone());
    for (block, attempt) in attempts {
        let orders = if attempt.is_confirmed {
            [attempt.lowered, attempt.paired, attempt.listed]
        } else {
            let order = drafts.listing_order(block, &attempt.listed);
            order.iter().for_each(|&id| lowered.share(id, &drafts.listing));
            lowered.blocks[block.index()].unrecovered = history.last_reordering();
            paired.blocks[block.index()].unrecovered = history.is_scheduled.then_some(Unrecovered::Scheduled);
            [order.clone(), order.clone(), order]
        };
        for (program, order) in [&mut lowered, &mut paired, &mut listed].into_iter().zip(orders) {
            program.blocks[block.index()].instrs = order;
        }
    }
    Recovery { maker, history, lowered, paired, listed, origins: drafts.origins, other_halves: drafts.other_halves }
}
