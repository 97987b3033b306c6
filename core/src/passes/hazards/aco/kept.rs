//! A state for each block. Neighbouring blocks differ in few of their entries, so they share the rest.

use std::rc::Rc;

use super::state::{Entry, State};
use crate::ir::BlockId;

const ENTRIES_PER_PIECE: usize = 16;

pub struct Kept {
    pieces: Vec<Vec<Rc<[Entry]>>>,
    latest: usize,
}

impl Kept {
    /// Each state is empty at first.
    pub fn for_blocks(count: usize) -> Self {
        Self { pieces: vec![Vec::new(); count], latest: 0 }
    }

    pub fn get(&self, block: BlockId) -> State {
        State::of_sorted(&self.pieces[block.index()])
    }

    pub fn set(&mut self, block: BlockId, mut state: State) {
        // Entering a block sets this anew, and it would make all neighbours differ.
        state.entries_mut().iter_mut().for_each(|entry| entry.via = None);
        let watches = state.entries().chunk_by(|a, b| a.watch == b.watch);
        let share = |piece: &[Entry]| {
            let known = self.pieces[self.latest].iter().find(|known| known[..] == *piece);
            known.cloned().unwrap_or_else(|| piece.into())
        };
        let pieces = watches.flat_map(|entries| entries.chunks(ENTRIES_PER_PIECE)).map(share).collect();
        (self.pieces[block.index()], self.latest) = (pieces, block.index());
    }
}
