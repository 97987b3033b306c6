//! What `paths` has found out during one search, and which search must follow.
//!
//! The search follows only one of several like facts. If that one is refuted, another may be true, or be what a wait is
//! for. So the search is then run once more, and keeps the facts on those registers apart by their sources and counts.
//!
//! All of that can cost far more than a search that refutes nothing. So such a search comes first: it is the measure of
//! what the others may cost, and its findings stand if they cost more.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::need::{Field, Need};
use crate::analysis::memory_events::MemoryEvent;
use crate::effort::Effort;
use crate::ir::{Instr, InstrId, OpFlags, Program, Reg, RegRange};

/// The slack of a need until the walk backwards has passed a wait.
pub(super) const NO_WAIT_YET: u8 = u8::MAX;
/// The instructions that the walks of all rounds may step over together, and how many more for each one of the program.
/// Past that, findings stand.
const SPARE_STEPS: usize = 100_000;
const STEPS_PER_INSTRUCTION: usize = 100;
/// The effort of all later rounds together: this multiple of the first one's, and enough for any short program.
const TIMES_THE_PROBE: usize = 5;
const SPARE_EFFORT: usize = 300_000;

/// The origin of a fact in which no register has a part.
pub(super) const NO_REGS: RegRange = RegRange::new(Reg::NULL, 0);

pub(super) struct Trials {
    pub effort: Effort,
    pub ways_in: OnceCell<Vec<Vec<usize>>>,
    /// Whether each need that was tried is refuted.
    pub verdicts: RefCell<FxHashMap<Question, bool>>,
    /// By register, whether a fact on it was refuted or doubted. Empty if none was.
    contested: RefCell<Vec<bool>>,
    pub round: Round,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Round {
    /// Finds out whether anything can be refuted or doubted, but lets every finding stand.
    Probe,
    /// Finds out which facts are contested, once the refuted ones travel on.
    Trial,
    /// Keeps contested facts apart, and refutes only those.
    Apart,
    /// Refutes nothing.
    Plain,
}

impl Trials {
    pub fn of(program: &Program) -> Self {
        let instrs = || program.instrs().map(|(_, instr)| instr);
        // The text may leave out the `scc` that a scalar instruction sets.
        let sets_scc = |instr: &Instr| {
            let slots = instr.op().signature().map_or(&[][..], |signature| signature.results);
            let implied = slots.iter().filter_map(|slot| Some(slot.implied()?.first));
            instr.writes().chain(implied).any(|reg| reg == Reg::SCC)
        };
        // A branch can only contradict another branch, or an instruction that sets what it tests.
        let branches = instrs().filter(|instr| instr.is(OpFlags::TESTS_SCC)).count();
        let has_choices = branches > 1 || (branches == 1 && instrs().any(sets_scc));
        Self {
            effort: Effort::of(SPARE_STEPS + STEPS_PER_INSTRUCTION * program.instr_count()),
            ways_in: OnceCell::new(),
            verdicts: RefCell::default(),
            contested: RefCell::default(),
            round: if has_choices { Round::Trial } else { Round::Plain },
        }
    }

    /// Makes the next search the probe, unless there is nothing to refute with.
    pub fn begin(&mut self) {
        if self.round == Round::Trial {
            self.round = Round::Probe;
        }
    }

    /// What the rounds after a probe that took `spent` may take.
    pub fn allowance(spent: usize) -> Effort {
        Effort::of(spent.saturating_mul(TIMES_THE_PROBE).saturating_add(SPARE_EFFORT))
    }

    /// Goes on to the round that must follow the one just made, if any.
    pub fn next_round(&mut self) -> bool {
        self.round = match self.round {
            _ if self.contested.get_mut().is_empty() => return false,
            Round::Probe => Round::Trial,
            Round::Trial => Round::Apart,
            Round::Apart | Round::Plain => return false,
        };
        true
    }

    /// Whether like facts on `regs` must not be merged if their sources or counts differ.
    pub fn keeps_apart(&self, regs: RegRange) -> bool {
        self.round == Round::Apart && self.is_contested(regs)
    }

    pub fn contest(&self, regs: RegRange) {
        if self.round != Round::Apart {
            let (mut contested, places) = (self.contested.borrow_mut(), places(regs));
            let length = contested.len().max(places.end);
            contested.resize(length, false);
            contested[places].fill(true);
        }
    }

    pub fn is_contested(&self, regs: RegRange) -> bool {
        let contested = self.contested.borrow();
        places(regs).any(|at| contested.get(at) == Some(&true))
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

/// `NO_REGS` has a place too.
fn places(regs: RegRange) -> Range<usize> {
    let first = usize::from(regs.first.0);
    first..first + regs.iter().count().max(1)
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
