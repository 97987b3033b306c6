//! The program as it was at any step.

use std::ops::Range;
use std::sync::Arc;

use crate::ir::{Edit, Instr, InstrId, Program};

/// The edits of a trace.
#[derive(Debug, Default)]
pub struct Changes {
    pub(super) edits: Vec<Edit>,
    /// For each step, how many edits have been made when it is over.
    pub(super) ends: Vec<u32>,
    /// The instructions that the pass made, in the order of their ids.
    pub(super) added: Vec<Arc<Instr>>,
}

/// What a pass did to an instruction. Of several, the last in this list says most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Touch {
    Moved,
    Rewritten,
    Inserted,
    Removed,
}

impl Changes {
    /// The step that puts `id` into the program, unless the input has it.
    pub fn step_inserting(&self, id: InstrId) -> Option<usize> {
        let edit = self.edits.iter().position(|edit| matches!(*edit, Edit::Insert { id: new, .. } if new == id))?;
        Some(self.ends.partition_point(|&end| end as usize <= edit))
    }

    /// By id, whether the pass moved the instruction, as opposed to moving others past it.
    pub fn movers(&self, input: &Program) -> Vec<bool> {
        let mut program = input.clone();
        let mut moved = vec![false; input.id_count() + self.added.len()];
        for edit in self.edits.iter().filter(|edit| !matches!(edit, Edit::Rewrite { .. })) {
            if let Edit::Move { block, from, .. } = *edit {
                moved[program[block].instrs[from].index()] = true;
            }
            program.apply(edit.clone());
        }
        moved
    }

    /// The instructions that `steps` touch, each once, in the order of their ids.
    pub fn touched(&self, input: &Program, steps: Range<usize>) -> Vec<(InstrId, Touch)> {
        let mut replay = Replay::new(input, self);
        replay.seek(self, steps.start);
        let mut program = replay.program;
        let mut touches = vec![None; program.id_count()];
        for edit in &self.edits[self.count_before(steps.start)..self.count_before(steps.end)] {
            let (id, touch) = match *edit {
                Edit::Move { from, to, .. } if from == to => continue,
                Edit::Move { block, from, .. } => (program[block].instrs[from], Touch::Moved),
                Edit::Insert { id, .. } => (id, Touch::Inserted),
                Edit::Remove { block, at } => (program[block].instrs[at], Touch::Removed),
                Edit::Rewrite { id, .. } => (id, Touch::Rewritten),
            };
            touches[id.index()] = match (touches[id.index()], touch) {
                (Some((_, Touch::Inserted)), Touch::Removed) => None,
                (Some((_, Touch::Removed)), Touch::Inserted) => Some((id, Touch::Moved)),
                (earlier, _) => earlier.max(Some((id, touch))),
            };
            program.apply(edit.clone());
        }
        touches.into_iter().flatten().collect()
    }

    fn count_before(&self, step: usize) -> usize {
        step.min(self.ends.len()).checked_sub(1).map_or(0, |last| self.ends[last] as usize)
    }
}

/// A cursor over a trace. Moving it costs only the edits between the two places.
#[derive(Debug)]
pub struct Replay {
    program: Program,
    undo: Vec<Edit>,
}

impl Replay {
    pub fn new(input: &Program, changes: &Changes) -> Self {
        let mut program = input.clone();
        for instr in &changes.added {
            program.add(Instr::clone(instr));
        }
        Self { program, undo: Vec::new() }
    }

    /// The program after the first `steps` steps.
    pub fn seek(&mut self, changes: &Changes, steps: usize) -> &Program {
        let wanted = changes.count_before(steps);
        for edit in self.undo.drain(wanted.min(self.undo.len())..).rev() {
            self.program.apply(edit);
        }
        for edit in &changes.edits[self.undo.len()..wanted] {
            self.undo.push(self.program.apply(edit.clone()));
        }
        &self.program
    }
}
