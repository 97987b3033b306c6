//! Paths that cannot run.
//!
//! Generated kernels test one loop count many times: "skip the second load if it is 1", and later "if it is 1, wait for 0".
//! The search takes every edge, so it also finds the path that takes the first branch and not the second. Each need that it
//! finds unmet is therefore put to `refute` first, and the path of one that stands to `doubt`.

mod condition;
mod doubt;
mod refute;
mod values;

use refute::Refutation;

use super::context::Context;
use super::need::{Doubt, Need, Subject};
use super::solve::Fact;
use super::trials::{NO_REGS, Question, Round};
use crate::analysis::memory_events::MemoryEvent;
use crate::ir::RegRange;

impl Context<'_> {
    /// Whether no wave can go a way on which `need`, which `fact` gave rise to, is unmet. `queue` has the operations that
    /// make its source older.
    pub(super) fn refutes(&self, need: &Need, fact: &impl Fact, queue: Option<MemoryEvent>) -> bool {
        fact.origin().is_some_and(|(_, regs)| self.refutes_on(need, regs, queue))
    }

    pub(super) fn refutes_on(&self, need: &Need, regs: RegRange, queue: Option<MemoryEvent>) -> bool {
        let (trials, question) = (&self.trials, Question::about(need, queue));
        let may_try = matches!(trials.round, Round::Probe | Round::Trial) || trials.keeps_apart(regs);
        if !may_try || matches!(need.doubt, Some(Doubt::Entry | Doubt::EarlierCode)) {
            return false;
        }
        let walk =
            || Refutation { context: self, question, ways_in: trials.ways_in.get_or_init(|| self.graph.ways_in()) };
        let is_refuted = *trials
            .verdicts
            .borrow_mut()
            .entry(question)
            .or_insert_with(|| !trials.effort.is_spent() && walk().succeeds());
        if is_refuted {
            trials.contest(regs);
        }
        is_refuted && trials.round != Round::Probe
    }

    /// `need`, which has its path, with a doubt if that path may be one that cannot run.
    pub(super) fn doubting(&self, need: Need) -> Need {
        let may_doubt = need.doubt.is_none() && self.trials.round != Round::Plain;
        let Some((one, other)) = may_doubt.then(|| doubt::linked_branches(&need.path, self)).flatten() else {
            return need;
        };
        self.trials.contest(if let Subject::Registers(regs) = need.subject { regs } else { NO_REGS });
        Need { doubt: (self.trials.round != Round::Probe).then_some(Doubt::Branches(one, other)), ..need }
    }
}
