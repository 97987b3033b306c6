//! Which memory accesses each release keeps together.

use crate::ir::Instr;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clauses {
    /// Whether `buffer_*` and `tbuffer_*` count as one format.
    pub mixes_typed_buffers: bool,
}

impl Clauses {
    pub(in crate::compilers) const MESA_25_0: Self = Self { mixes_typed_buffers: false };
    pub(in crate::compilers) const MESA_26_1: Self = Self { mixes_typed_buffers: true };

    /// Whether the two probably touch nearby addresses, in code that has its registers.
    pub fn are_mates(self, first: &Instr, later: &Instr) -> bool {
        let are_buffers = self.mixes_typed_buffers && first.is_buffer() && later.is_buffer();
        let go_one_way = first.definitions.is_empty() == later.definitions.is_empty();
        let share_descriptor = || !first.operands.is_empty() && first.operand_reg(0) == later.operand_reg(0);
        first.is_clause_mate(later) || (are_buffers && go_one_way && share_descriptor())
    }
}
