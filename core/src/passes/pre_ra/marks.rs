//! For each temporary, an instruction that a scan has seen use it.

use crate::ir::{InstrId, Temp};

/// A dense table that is emptied in constant time, since every scan starts afresh: an entry counts only if
/// it was made in the current round.
pub struct Marks {
    round: u32,
    table: Vec<(u32, InstrId)>,
}

impl Marks {
    pub fn new(temps: usize) -> Self {
        Self { round: 1, table: vec![(0, InstrId(0)); temps] }
    }

    pub fn clear(&mut self) {
        self.round += 1;
    }

    #[inline(always)]
    pub fn set(&mut self, temps: &[Temp], by: InstrId) {
        for temp in temps {
            self.table[temp.index()] = (self.round, by);
        }
    }

    /// The first of `temps` that is marked, and by whom.
    #[inline(always)]
    pub fn find(&self, temps: &[Temp]) -> Option<(Temp, InstrId)> {
        for &temp in temps {
            let (round, by) = self.table[temp.index()];
            if round == self.round {
                return Some((temp, by));
            }
        }
        None
    }
}
