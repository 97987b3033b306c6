//! Words for the rows of a listing.

pub mod visit;

use std::cmp::Reverse;

use super::{count, inference, opcode};
use crate::ir::{BlockId, BlockKind, InstrId, Program, Unit};
use crate::sorting::Arrange;
use crate::text::print;
use crate::view::{Fold, Mark, Row};

/// A fold has room to name so many kinds of mark.
const MOST_MARKS: usize = 2;
/// Memory first, since that is what a reader would not want to miss.
pub(super) const UNITS: [(Unit, &str); 8] = [
    (Unit::VectorMemory, "VMEM"),
    (Unit::ScalarMemory, "SMEM"),
    (Unit::Lds, "LDS"),
    (Unit::Export, "export"),
    (Unit::Sync, "sync"),
    (Unit::Vector, "VALU"),
    (Unit::Scalar, "SALU"),
    (Unit::Other, "other"),
];

/// Without an instruction, it is the row that opens the block.
pub fn row(program: &Program, block: BlockId, instr: Option<InstrId>) -> Row {
    let text = instr.map_or_else(|| block_title(program, block), |id| print::compact(program, &program[id]));
    let about = instr.map(|id| opcode::about(&program[id])).unwrap_or_default();
    let inferred = instr.map(|id| &program[id]).and_then(|instr| {
        let label = if instr.is_memory_barrier() || instr.is_restored_mask() { "inferred" } else { "kept" };
        inference(instr).map(|(words, _)| (label.into(), words.replace('`', "")))
    });
    let source = instr.and_then(|id| program[id].source_line()).map(ToString::to_string);
    Row {
        block,
        instr,
        fold: None,
        source,
        inferred,
        line: instr.and_then(|id| program[id].line),
        text,
        about,
        pressure: None,
    }
}

/// The row that stands for `rows`, which begin and end with an instruction. `marks` are theirs.
pub fn folded(program: &Program, rows: &[(BlockId, Option<InstrId>)], marks: &[&Mark]) -> Option<Row> {
    let (&(block, first), &(_, last)) = (rows.first()?, rows.last()?);
    let mut units = [0; UNITS.len()];
    rows.iter().filter_map(|&(_, id)| id).for_each(|id| units[program[id].unit() as usize] += 1);
    let instrs: usize = units.iter().sum();
    let present: Vec<_> = UNITS.iter().filter(|(unit, _)| units[*unit as usize] > 0).collect();
    let blocks = if rows.len() > instrs { format!(" in {} blocks", rows.len() - instrs + 1) } else { String::new() };
    let text = if let [(_, name)] = present[..] {
        count(instrs, &format!("{name} instruction")) + &blocks
    } else {
        let parts: Vec<_> = present.iter().map(|&&(unit, name)| format!("{} {name}", units[unit as usize])).collect();
        format!("{}{blocks}: {}", count(instrs, "instruction"), parts.join(", "))
    };

    let mut kinds: Vec<(&Mark, usize)> = Vec::new();
    for &mark in marks.iter().filter(|mark| !mark.label.is_empty()) {
        match kinds.iter_mut().find(|(kind, _)| kind.label == mark.label) {
            Some((_, number)) => *number += 1,
            None => kinds.push((mark, 1)),
        }
    }
    kinds.arrange_by_key(|&(_, number)| Reverse(number));
    let is_uniform = kinds.first().is_some_and(|&(_, number)| number == instrs);
    let label = |&(mark, number): &(&Mark, usize)| (mark.role, format!("{number} × {}", mark.label));
    let fold = Fold { ends: [first?, last?], marks: kinds.iter().take(MOST_MARKS).map(label).collect(), is_uniform };
    let about = "Click to unfold".into();
    Some(Row {
        block,
        instr: None,
        fold: Some(fold),
        line: None,
        source: None,
        text,
        about,
        inferred: None,
        pressure: None,
    })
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
