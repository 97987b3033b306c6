//! The program as it was at any step.

use std::sync::Arc;

use crate::ir::{Edit, Instr, Program};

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
