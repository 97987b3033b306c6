//! The program as it was at any step.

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
