//! The sink through which a pass changes its program and reports its decisions.

use std::sync::Arc;

use super::replay::Changes;
use crate::ir::{BlockId, Edit, Instr, InstrId, Program};
use crate::limits;

#[derive(Clone, Debug)]
pub struct Step<Event> {
    pub block: BlockId,
    pub event: Event,
}

/// Why a pass stopped before it was done. Its result is then incomplete.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GaveUp {
    #[error("it would add more than {} instructions", limits::INSTRUCTIONS)]
    Growth,
    #[error("the control flow is too tangled to follow in reasonable time")]
    Effort,
    #[error("so many instructions are ready at once that they cannot be compared in reasonable time")]
    Choices,
    #[error("the program needs more registers than Wavelens can name")]
    Registers,
    #[error("finding which values are live takes more than the limit of {} steps", limits::LIVE_VALUES)]
    Liveness,
}

/// Why a pass left some code as it was, where the compiler would have worked on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeftAlone {
    LargeRegion,
    CyclicRegion,
    /// A new order might complete a hazard that the scheduler's compiler does not know.
    UnknownHazards,
    /// No pass knows the counters, banks and hazards of GFX12.5.
    UnknownChip,
    /// No pass knows the waits of scheduling mode 2.
    SchedulingMode,
    InlineAssembly,
    /// The target has no VOPD pairs.
    NoPairs,
    /// The release does not have the pass.
    NotInRelease,
    /// The code both asks for roundings and sets the mode itself.
    OwnFloatMode,
}

/// A pass makes its edits here, then `record`s the event that explains them. So a replay cannot differ from the run.
#[derive(Debug)]
pub struct Trace<Event> {
    recording: bool,
    overflowed: bool,
    gave_up: Option<GaveUp>,
    left_alone: Option<LeftAlone>,
    steps: Vec<Step<Event>>,
    changes: Changes,
}

impl<Event> Trace<Event> {
    /// With `recording` off, edits are still made, but no event is even built.
    pub fn new(recording: bool) -> Self {
        let (steps, changes) = Default::default();
        Self { recording, overflowed: false, gave_up: None, left_alone: None, steps, changes }
    }

    /// Lets a pass skip work that serves only as evidence.
    pub fn is_recording(&self) -> bool {
        self.recording
    }

    /// Whether recording was given up at `limits::STEPS`.
    pub fn overflowed(&self) -> bool {
        self.overflowed
    }

    /// For a pass that must stop early. This is kept even when nothing is recorded.
    pub fn give_up(&mut self, reason: GaveUp) {
        self.gave_up.get_or_insert(reason);
    }

    pub fn gave_up(&self) -> Option<GaveUp> {
        self.gave_up
    }

    /// This too is kept when nothing is recorded.
    pub fn leave_alone(&mut self, reason: LeftAlone) {
        self.left_alone.get_or_insert(reason);
    }

    pub fn left_alone(&self) -> Option<LeftAlone> {
        self.left_alone
    }

    /// Ends a step. The edits made since the step before belong to it.
    #[inline]
    pub fn record(&mut self, block: BlockId, event: impl FnOnce() -> Event) {
        if !self.recording {
            return;
        }
        if self.steps.len() == limits::STEPS {
            *self = Self { overflowed: true, gave_up: self.gave_up, ..Self::new(false) };
            return;
        }
        self.steps.push(Step { block, event: event() });
        self.changes.ends.push(self.changes.edits.len() as u32);
    }

    /// Afterwards the instruction is at `to`.
    pub fn move_instr(&mut self, program: &mut Program, block: BlockId, from: usize, to: usize) {
        self.edit(program, Edit::Move { block, from, to });
    }

    pub fn insert(&mut self, program: &mut Program, block: BlockId, at: usize, instr: Instr) -> InstrId {
        let id = program.add(instr);
        if self.recording {
            self.changes.added.push(program.shared(id));
        }
        self.edit(program, Edit::Insert { block, at, id });
        id
    }

    pub fn remove(&mut self, program: &mut Program, block: BlockId, at: usize) {
        self.edit(program, Edit::Remove { block, at });
    }

    pub fn rewrite(&mut self, program: &mut Program, id: InstrId, instr: Instr) {
        self.edit(program, Edit::Rewrite { id, instr: Arc::new(instr) });
    }

    fn edit(&mut self, program: &mut Program, edit: Edit) {
        if self.recording {
            self.changes.edits.push(edit.clone());
        }
        program.apply(edit);
    }

    pub fn steps(&self) -> &[Step<Event>] {
        &self.steps
    }

    pub fn changes(&self) -> &Changes {
        &self.changes
    }
}
