//! Words for the rows of a listing.

use super::{inference, opcode};
use crate::ir::{BlockId, BlockKind, InstrId, Program};
use crate::text::print;
use crate::view::Row;

/// Without an instruction, it is the row that opens the block.
pub fn row(program: &Program, block: BlockId, instr: Option<InstrId>) -> Row {
    let text = instr.map_or_else(|| block_title(program, block), |id| print::compact(program, &program[id]));
    let about = instr.map(|id| opcode::about(&program[id])).unwrap_or_default();
    let inferred = instr.map(|id| &program[id]).and_then(|instr| {
        let label = if instr.is_memory_barrier() || instr.is_restored_mask() { "inferred" } else { "kept" };
        inference(instr).map(|(words, _)| (label.into(), words.replace('`', "")))
    });
    Row { block, instr, inferred, line: instr.and_then(|id| program[id].line), text, about, pressure: None }
}

/// "BB3 · loop header · after BB2, BB7".
fn block_title(program: &Program, id: BlockId) -> String {
    let block = &program[id];
    let name_of = |&number: &u32| {
        let at = program.blocks.binary_search_by_key(&number, |block| block.number);
        at.map_or_else(|_| format!("BB{number}"), |at| program.blocks[at].name())
    };
    let preds: Vec<String> = block.linear_preds.iter().take(6).map(name_of).collect();
    let more = if block.linear_preds.len() > preds.len() { " and others" } else { "" };
    let parts = [
        Some(block.name()),
        block.kind.contains(BlockKind::LOOP_HEADER).then(|| "loop header".into()),
        block.unrecovered.map(|_| "order not recovered".into()),
        (!preds.is_empty()).then(|| format!("after {}{more}", preds.join(", "))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}
