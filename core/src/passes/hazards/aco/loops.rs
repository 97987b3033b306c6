//! Which blocks the compiler visits a second time, and when.

use std::cmp::Reverse;

use super::visit::Visit;
use crate::ir::{BlockId, BlockKind, Program};
use crate::sorting::Arrange;

#[derive(Clone, Copy)]
pub struct Loop {
    pub header: BlockId,
    pub last: BlockId,
    pub end_inferred: bool,
}

/// In the order in which they end. Of two that end together, the inner comes first.
pub fn find(visit: &mut Visit) -> Vec<Loop> {
    let mut loops = by_marks(visit.program).unwrap_or_else(|| by_edges(visit));
    loops.arrange_by_key(|found| (found.last, Reverse(found.header)));
    loops
}

/// Nothing, unless headers and exits pair up like brackets.
fn by_marks(program: &Program) -> Option<Vec<Loop>> {
    let (mut open, mut loops) = (Vec::new(), Vec::new());
    for block in program.block_ids() {
        if program[block].kind.contains(BlockKind::LOOP_EXIT) {
            loops.push(Loop { header: open.pop()?, last: BlockId(block.0 - 1), end_inferred: false });
        }
        if program[block].kind.contains(BlockKind::LOOP_HEADER) {
            open.push(block);
        }
    }
    open.is_empty().then_some(loops)
}

fn by_edges(visit: &mut Visit) -> Vec<Loop> {
    // `outermost` has the loops found so far that lie in no other, the earliest on top.
    let (mut loops, mut outermost) = (Vec::new(), Vec::<Loop>::new());
    for header in visit.program.block_ids().rev() {
        let (program, flow) = (&*visit.program, visit.flow);
        if !program[header].kind.contains(BlockKind::LOOP_HEADER) {
            continue;
        }
        let mut last = flow.linear_preds(header).iter().copied().fold(header, BlockId::max);
        while let Some(inner) = outermost.pop_if(|inner| inner.header <= last) {
            last = last.max(inner.last);
        }
        let is_outside = |block: BlockId| {
            program[block].kind.intersects(BlockKind::TOP_LEVEL | BlockKind::LOOP_EXIT | BlockKind::LOOP_HEADER)
                || flow.linear_preds(block).iter().any(|&pred| pred < header)
        };
        let mut effort = 0;
        for block in (last.0 + 1..program.blocks.len() as u32).map(BlockId).take_while(|&block| !is_outside(block)) {
            effort += 1 + flow.linear_preds(block).len();
            if program[block].kind.contains(BlockKind::BREAK) {
                last = block;
            }
        }
        let found = Loop { header, last, end_inferred: true };
        outermost.push(found);
        loops.push(found);
        if !visit.spend(effort) {
            break;
        }
    }
    loops
}
