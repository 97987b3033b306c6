//! What `paths` has found out during one search, and which search must follow.
//!
//! The search follows only one of several like facts. If that one is refuted, another may be true, or be what a wait is
//! for. So the search is then run once more, and keeps the facts on those registers apart by their sources and counts.

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashMap;

use super::need::{Field, Need};
use crate::analysis::memory_events::MemoryEvent;
use crate::effort::Effort;
use crate::ir::{InstrId, OpFlags, Program, Reg, RegRange};

/// The slack of a need until the walk backwards has passed a wait.
pub(super) const NO_WAIT_YET: u8 = u8::MAX;
/// The instructions that all walks of one search may step over together. Past that, findings stand.
const MOST_STEPS: usize = 4_000_000;

/// The origin of a fact in which no register has a part.
pub(super) const NO_REGS: RegRange = RegRange::new(Reg::NULL, 0);

pub(super) struct Trials {
    pub effort: Effort,
    pub ways_in: OnceCell<Vec<Vec<usize>>>,
    /// Whether each need that was tried is refuted.
    pub verdicts: RefCell<FxHashMap<Question, bool>>,
    /// The registers of the facts that were refuted or doubted.
    contested: RefCell<Vec<RegRange>>,
    pub round: Round,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Round {
    /// Finds out whether anything can be refuted.
    Trial,
    /// Keeps contested facts apart, and refutes only those.
    Apart,
    /// Refutes nothing.
    Plain,
}

impl Trials {
    pub fn of(program: &Program) -> Self {
        let has_choices = program.instrs().any(|(_, instr)| instr.is(OpFlags::TESTS_SCC));
        Self {
            effort: Effort::of(MOST_STEPS),
            ways_in: OnceCell::new(),
            verdicts: RefCell::default(),
            contested: RefCell::default(),
            round: if has_choices { Round::Trial } else { Round::Plain },
        }
    }

    /// The round that must follow the one just made, if any. `is_whole` is false if that ran out of effort.
    pub fn next_round(&mut self, is_whole: bool) -> bool {
        self.round = match self.round {
            Round::Trial if is_whole && !self.contested.get_mut().is_empty() => Round::Apart,
            Round::Apart if !is_whole => Round::Plain,
            _ => return false,
        };
        self.effort = Effort::of(MOST_STEPS);
        if self.round == Round::Plain {
            self.verdicts.get_mut().clear();
        }
        true
    }

    /// Whether like facts on `regs` must not be merged if their sources or counts differ.
    pub fn keeps_apart(&self, regs: RegRange) -> bool {
        self.round == Round::Apart && self.is_contested(regs)
    }

    pub fn contest(&self, regs: RegRange) {
        if self.round == Round::Trial && !self.contested.borrow().contains(&regs) {
            self.contested.borrow_mut().push(regs);
        }
    }

    pub fn is_contested(&self, regs: RegRange) -> bool {
        self.contested.borrow().iter().any(|&known| known == regs || known.overlaps(regs))
    }

    /// The instructions at which a finding was dropped.
    pub fn spared(&self) -> Vec<InstrId> {
        self.verdicts
            .borrow()
            .iter()
            .filter(|&(_, &is_refuted)| is_refuted)
            .map(|(question, _)| question.trigger)
            .collect()
    }
}

/// All that decides whether a need can be refuted.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Question {
    pub source: InstrId,
    pub trigger: InstrId,
    pub field: Field,
    /// The operations that make the source older.
    pub queue: Option<MemoryEvent>,
    /// At the trigger.
    pub slack: u8,
}

impl Question {
    pub fn about(&Need { source, trigger, hold, distance, .. }: &Need, queue: Option<MemoryEvent>) -> Self {
        let slack = if hold.field == Field::WaitStates { distance.saturating_add(hold.amount) } else { NO_WAIT_YET };
        Self { source, trigger, field: hold.field, queue, slack }
    }
}
