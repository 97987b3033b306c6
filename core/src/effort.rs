//! A budget for work that odd input could make endless.

use std::cell::Cell;

/// The steps that are left, or `None` once the budget has been overdrawn.
#[derive(Debug)]
pub struct Effort(Cell<Option<usize>>);

impl Effort {
    pub fn of(steps: usize) -> Self {
        Self(Cell::new(Some(steps)))
    }

    /// Every program gets about a second of work, and a long one gets more.
    pub fn for_program(instructions: usize, steps_per_instruction: usize) -> Self {
        Self::of(crate::limits::SPARE_EFFORT.saturating_add(instructions.saturating_mul(steps_per_instruction)))
    }

    /// Returns whether the work may go on.
    pub fn spend(&self, steps: usize) -> bool {
        self.0.update(|left| left?.checked_sub(steps));
        !self.is_spent()
    }

    pub fn left(&self) -> usize {
        self.0.get().unwrap_or(0)
    }

    pub fn exhaust(&self) {
        self.0.set(None);
    }

    pub fn is_spent(&self) -> bool {
        self.0.get().is_none()
    }
}
