//! Runs the passes on an order, and measures how far their result is from the listing.

use super::draft::{Drafts, Maker};
use crate::compilers::aco::pairing::Rules;
use crate::ir::{BlockId, InstrId, Program, Unrecovered};
use crate::passes::ilp::{Memory, Scheduler};
use crate::passes::vopd;
use crate::target::Target;
use crate::trace::Trace;

/// Which of the two passes a listing has been through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct History {
    pub is_paired: bool,
    pub is_scheduled: bool,
}

impl History {
    /// The likeliest first.
    pub(super) const ALL: [Self; 4] = [
        Self { is_paired: true, is_scheduled: true },
        Self { is_paired: true, is_scheduled: false },
        Self { is_paired: false, is_scheduled: true },
        Self { is_paired: false, is_scheduled: false },
    ];

    pub(super) fn last_reordering(self) -> Option<Unrecovered> {
        self.is_scheduled.then_some(Unrecovered::Scheduled).or(self.is_paired.then_some(Unrecovered::Paired))
    }
}

/// One order of a block, and what each pass made of it.
pub(super) struct Attempt {
    pub lowered: Vec<InstrId>,
    pub paired: Vec<InstrId>,
    pub listed: Vec<InstrId>,
    /// How many instructions have the wrong neighbour or partner.
    pub faults: usize,
    /// The position in the listing up to which all is right.
    pub sound: u32,
    pub is_confirmed: bool,
}

pub(super) struct Outcome {
    pub history: History,
    pub attempts: Vec<(BlockId, Attempt)>,
}

impl Outcome {
    pub fn faults(&self) -> usize {
        self.attempts.iter().map(|(_, attempt)| attempt.faults).sum()
    }

    pub fn unconfirmed(&self) -> usize {
        self.attempts.iter().filter(|(_, attempt)| !attempt.is_confirmed).count()
    }
}

/// Looks for a better attempt, and tries orders with the function that it is given.
pub(super) type Repair<'a> = &'a mut dyn FnMut(Attempt, &mut dyn FnMut(Vec<InstrId>) -> Attempt) -> Attempt;

pub(super) struct Rehearsal<'a> {
    drafts: &'a Drafts,
    target: &'a Target,
    history: History,
    rules: Option<Rules>,
    scheduler: Option<Scheduler<'a>>,
    program: Program,
}

impl<'a> Rehearsal<'a> {
    pub fn new(drafts: &'a Drafts, Maker { target, model }: Maker<'a>, history: History) -> Self {
        let rules = Rules::of(target, model).filter(|_| history.is_paired);
        let scheduler = history.is_scheduled.then(|| Scheduler::new(&drafts.split, target, model, false));
        Self { drafts, target, history, rules, scheduler, program: drafts.split.clone() }
    }

    /// Goes through the blocks as the compiler did, since each inherits the results that are in flight.
    pub fn run(mut self, repair: Repair) -> Outcome {
        let mut attempts = Vec::new();
        for block in self.program.blocks_as_compiled() {
            let memory = self.scheduler.as_ref().map(|scheduler| scheduler.memory(&self.program, block));
            let mut best = self.attempt(block, self.drafts.split[block].instrs.clone(), &None);
            if !best.is_confirmed {
                best = repair(best, &mut |order| self.attempt(block, order, &memory));
                match best.is_confirmed {
                    true => _ = self.attempt(block, best.lowered.clone(), &memory),
                    false => self.pass_over(block, &best, &memory),
                }
            }
            attempts.push((block, best));
        }
        Outcome { history: self.history, attempts }
    }

    /// `memory` is that of the scheduler before the block, if an earlier attempt has changed it since.
    fn attempt(&mut self, block: BlockId, lowered: Vec<InstrId>, memory: &Option<Memory>) -> Attempt {
        lowered.iter().for_each(|&id| self.program.share(id, &self.drafts.split));
        self.program.blocks[block.index()].instrs.clone_from(&lowered);
        if let Some(rules) = self.rules {
            vopd::run_on_block(&mut self.program, block, self.target, rules, &mut Trace::new(false));
        }
        let paired = self.program[block].instrs.clone();
        self.schedule(block, memory);

        let (mut faults, mut sound, mut due) = (0, 0, 0);
        for (id, instr) in self.program.instrs_of(block) {
            let Some(place) = self.drafts.places[id.index()] else { continue };
            let wanted = &self.drafts.listing[id];
            let is_whole = (instr.dual.is_none() && wanted.dual.is_none()) || instr.same_as(wanted);
            faults += usize::from(place != due) + usize::from(!is_whole);
            sound += u32::from(faults == 0);
            due = place + 1;
        }
        let is_confirmed = faults == 0 && !self.drafts.tainted.contains(&block);
        Attempt { lowered, paired, listed: self.program[block].instrs.clone(), faults, sound, is_confirmed }
    }

    /// Leaves the scheduler as the real run will, which takes such a block as it is listed.
    fn pass_over(&mut self, block: BlockId, best: &Attempt, memory: &Option<Memory>) {
        let order = self.drafts.listing_order(block, &best.listed);
        order.iter().for_each(|&id| self.program.share(id, &self.drafts.listing));
        let own = &mut self.program.blocks[block.index()];
        (own.instrs, own.unrecovered) = (order, Some(Unrecovered::Scheduled));
        self.schedule(block, memory);
    }

    fn schedule(&mut self, block: BlockId, memory: &Option<Memory>) {
        if let Some(scheduler) = &mut self.scheduler {
            memory.iter().for_each(|memory| scheduler.recall(memory));
            scheduler.run_on_block(&mut self.program, block, &mut Trace::new(false));
        }
    }
}
