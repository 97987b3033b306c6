//! The changes that a pass can make to a program.

use std::sync::Arc;

use super::{BlockId, Instr, InstrId, Program};

/// Positions count a block's instructions from 0.
#[derive(Clone, Debug)]
pub enum Edit {
    /// Afterwards the instruction is at `to`.
    Move {
        block: BlockId,
        from: usize,
        to: usize,
    },
    Insert {
        block: BlockId,
        at: usize,
        id: InstrId,
    },
    Remove {
        block: BlockId,
        at: usize,
    },
    /// The instruction keeps its id and place.
    Rewrite {
        id: InstrId,
        instr: Arc<Instr>,
    },
}

impl Program {
    /// Makes the change, and returns the one that undoes it.
    pub fn apply(&mut self, edit: Edit) -> Edit {
        match edit {
            Edit::Move { block, from, to } => {
                let instrs = &mut self.blocks[block.index()].instrs;
                if from < to {
                    instrs[from..=to].rotate_left(1);
                } else {
                    instrs[to..=from].rotate_right(1);
                }
                Edit::Move { block, from: to, to: from }
            }
            Edit::Insert { block, at, id } => {
                self.blocks[block.index()].instrs.insert(at, id);
                Edit::Remove { block, at }
            }
            Edit::Remove { block, at } => Edit::Insert { block, at, id: self.blocks[block.index()].instrs.remove(at) },
            Edit::Rewrite { id, instr } => {
                Edit::Rewrite { id, instr: std::mem::replace(&mut Arc::make_mut(&mut self.instrs)[id.index()], instr) }
            }
        }
    }
}
