//! The walk's place in the program, and the questions that a row's code can ask there.

use super::state::{Entry, State, Trails};
use super::triggers;
use crate::compilers::Model;
use crate::compilers::aco::finishing::gives_up_sgprs;
use crate::effort::Effort;
use crate::ir::{BlockId, DepctrField, Flow, Instr, InstrId, Program};
use crate::limits;
use crate::rules::HazardRule;
use crate::rules::hazards::{Relief, classes, cure};
use crate::target::Target;
use crate::trace::hazards::{Event, Watch};
use crate::trace::{GaveUp, Trace};

/// Effort is counted in instructions looked at. Every instruction may use a whole search's budget.
const EFFORT_PER_INSTRUCTION: usize = 300;

pub struct Visit<'a> {
    pub program: &'a mut Program,
    pub target: &'a Target,
    pub model: &'a Model,
    pub flow: &'a Flow,
    pub trace: &'a mut Trace<Event>,
    pub state: State,
    pub trails: Trails,
    pub block: BlockId,
    /// The position of `current`, which is where mitigations go. At an open end it is the block's length.
    pub at: usize,
    pub current: InstrId,
    pub repeat: bool,
    /// With `force-waitdeps`, the wait to put in front of everything.
    pub forced_wait: Option<Instr>,
    /// For each counter that the current instruction has just been made to wait for, the instruction that waits.
    pub added_waits: [Option<InstrId>; DepctrField::ALL.len()],
    /// Whether `mask-write-blind-spot` applies to this shader.
    pub has_blind_spot: bool,
    effort: Effort,
    inserted: usize,
}

impl<'a> Visit<'a> {
    pub fn new(
        program: &'a mut Program,
        target: &'a Target,
        model: &'a Model,
        flow: &'a Flow,
        trace: &'a mut Trace<Event>,
    ) -> Self {
        Self {
            effort: Effort::for_program(program.instr_count(), EFFORT_PER_INSTRUCTION),
            has_blind_spot: model.hazards.has_mask_blind_spot && gives_up_sgprs(program, target),
            program,
            target,
            model,
            flow,
            trace,
            state: State::default(),
            trails: Trails::default(),
            block: BlockId(0),
            at: 0,
            current: InstrId(0),
            repeat: false,
            forced_wait: model.hazards.force_waitdeps.then(|| cure::wait_for(DepctrField::ALL)),
            added_waits: Default::default(),
            inserted: 0,
        }
    }

    /// Returns whether the pass may go on.
    pub fn spend(&mut self, effort: usize) -> bool {
        if !self.effort.spend(effort) {
            self.trace.give_up(GaveUp::Effort);
        }
        self.trace.gave_up().is_none()
    }

    pub fn move_to(&mut self, current: InstrId) {
        (self.current, self.added_waits) = (current, Default::default());
    }

    /// The instruction that sees to it that `field` is 0 when the current one, `instr`, starts.
    pub fn wait_for(&self, field: DepctrField, instr: &Instr) -> Option<(InstrId, Relief)> {
        let stated = || classes::stated_waits(instr).drains(field).then_some(self.current);
        match self.added_waits[field as usize].or_else(stated) {
            Some(wait) => Some((wait, Relief::Wait(field))),
            None if field == DepctrField::SaSdst && !self.model.hazards.trusts_implicit_sa_sdst => None,
            None => classes::implies_wait(instr, field, self.target.generation())
                .then_some((self.current, Relief::ImplicitWait(field))),
        }
    }

    /// The youngest entry of `rule` that `instr` triggers.
    pub fn triggered(&self, rule: HazardRule, instr: &Instr) -> Option<Entry> {
        let youngest = |entries| triggers::youngest(entries, instr, self.target.wave);
        self.state.by_watch(rule).filter_map(youngest).min_by_key(|entry| entry.age)
    }

    pub fn youngest_triggered(&self, watch: Watch, instr: &Instr) -> Option<Entry> {
        triggers::youngest(self.state.of(watch), instr, self.target.wave)
    }

    /// A flag that the current instruction sets.
    pub fn entry(&self, watch: Watch) -> Entry {
        Entry::new(watch, Some(self.current))
    }

    /// Puts `instr` in front of the current instruction.
    pub fn insert(&mut self, instr: Instr) -> InstrId {
        let id = self.trace.insert(self.program, self.block, self.at, instr);
        self.at += 1;
        self.inserted += 1;
        if self.inserted >= limits::INSTRUCTIONS {
            self.trace.give_up(GaveUp::Growth);
        }
        id
    }

    /// Where a search for unresolved hazards starts: a jump counts as already run.
    pub fn after_current(&self) -> usize {
        self.program[self.block].instrs.len().min(self.at + 1)
    }
}
