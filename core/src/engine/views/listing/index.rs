//! The rows of a program with nothing folded: for each block its title, and then its instructions.

use crate::ir::{BlockId, InstrId, Program};

pub struct RowIndex {
    pub rows: Vec<(BlockId, Option<InstrId>)>,
    by_id: Vec<Option<u32>>,
}

impl RowIndex {
    pub fn of(program: &Program) -> Self {
        let (mut rows, mut by_id) = (Vec::new(), vec![None; program.id_count()]);
        for block in program.block_ids() {
            rows.push((block, None));
            for &id in &program[block].instrs {
                by_id[id.index()] = Some(rows.len() as u32);
                rows.push((block, Some(id)));
            }
        }
        Self { rows, by_id }
    }

    pub fn row_of(&self, id: InstrId) -> Option<usize> {
        Some((*self.by_id.get(id.index())?)? as usize)
    }

    /// The row of the block's title.
    pub fn start_of(&self, block: BlockId) -> usize {
        self.rows.partition_point(|&(earlier, _)| earlier < block)
    }
}
