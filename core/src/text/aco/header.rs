//! The lines of a dump that are not instructions.

use super::releases;
use crate::ir::{Block, BlockKind, Phase};
use crate::target::{HardwareStage, SoftwareStages, Stage};
use crate::text::words::Cut;

pub const STAGE_PREFIX: &str = "ACO shader stage:";
pub(super) const FINAL_HEADING: &str = "After lowering to hw instructions:";

/// In print order.
pub(super) const KINDS: [(BlockKind, &str); 18] = [
    (BlockKind::UNIFORM, "uniform"),
    (BlockKind::TOP_LEVEL, "top-level"),
    (BlockKind::LOOP_PREHEADER, "loop-preheader"),
    (BlockKind::LOOP_HEADER, "loop-header"),
    (BlockKind::LOOP_LATCH, "loop-latch"),
    (BlockKind::LOOP_EXIT, "loop-exit"),
    (BlockKind::CONTINUE, "continue"),
    (BlockKind::BREAK, "break"),
    (BlockKind::CONTINUE_OR_BREAK, "continue_or_break"),
    (BlockKind::BRANCH, "branch"),
    (BlockKind::MERGE, "merge"),
    (BlockKind::INVERT, "invert"),
    (BlockKind::DISCARD_EARLY_EXIT, "discard_early_exit"),
    (BlockKind::DISCARD, "discard"),
    (BlockKind::RESUME, "resume"),
    (BlockKind::EXPORT_END, "export_end"),
    (BlockKind::END_WITH_REGS, "end_with_regs"),
    (BlockKind::CONTAINS_CALL, "contains_call"),
];

/// The phase that a dump's heading announces.
pub fn heading(line: &str) -> Option<Phase> {
    match line.strip_prefix("After ")? {
        "Instruction Selection:" => Some(Phase::Selected),
        "Spilling:" => Some(Phase::Ssa),
        "RA:" => Some(Phase::Allocated),
        "lowering to hw instructions:" => Some(Phase::Hardware),
        _ => None,
    }
}

/// Reads `ACO shader stage: SW (VS+GS+), HW (NEXT_GEN_GEOMETRY_SHADER)`.
pub fn stage(line: &str) -> Option<Stage> {
    let text = line.strip_prefix(STAGE_PREFIX)?.trim();
    let Some(stages) = text.strip_prefix("SW (") else { return releases::stage(text) };
    let (software, hardware) = stages.cut("), HW (")?;
    let software = software.split_terminator('+').map(SoftwareStages::from_name).collect::<Option<_>>()?;
    Some(Stage { software, hardware: HardwareStage::named(hardware.strip_suffix(')')?)? })
}

/// The 3 of `BB3`.
pub(super) fn label(line: &str) -> Option<u32> {
    line.strip_prefix("BB")?.trim_end_matches(':').parse().ok()
}

/// Reads `/* logical preds: BB1, / linear preds: BB1, BB2, / kind: uniform, */` into `block`.
pub(super) fn block_comment(line: &str, block: &mut Block) -> Option<()> {
    let (logical, rest) = line.strip_prefix("/* logical preds:")?.cut("/ linear preds:")?;
    let (linear, kinds) = rest.strip_suffix("*/")?.cut("/ kind:")?;
    let numbers = |list| entries(list).map(label).collect::<Option<Vec<_>>>();
    (block.logical_preds, block.linear_preds) = (numbers(logical)?, numbers(linear)?);
    // Other releases have further kinds, on which no pass here depends.
    let kind = |name| KINDS.iter().find(|(_, known)| *known == name).map(|&(kind, _)| kind);
    block.kind = entries(kinds).filter_map(kind).collect();
    Some(())
}

fn entries(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|entry| !entry.is_empty())
}

/// Whether it is one of the lines that `ACO_DEBUG=liveinfo` adds to a block.
pub(super) fn is_liveness(line: &str) -> bool {
    ["live in:", "live out:", "demand:"].iter().any(|start| line.starts_with(start))
}

/// Whether it is a line of constant data, of the figures that `ACO_DEBUG=perfinfo` adds, or of LLVM's complaints.
pub(super) fn is_trailer(line: &str) -> bool {
    let is_figure = |(word, value): (&str, &str)| {
        word.strip_suffix(':').is_some_and(|name| name.len() > 3) && value.trim().parse::<f64>().is_ok()
    };
    line == "/* constant data */"
        || line.ends_with("(ignoring processor)")
        || is_constant_row(line)
        || line.cut(" ").is_some_and(is_figure)
}

pub fn is_constant_row(line: &str) -> bool {
    let row = line.strip_prefix('[').and_then(|rest| rest.cut("]"));
    row.is_some_and(|(offset, words)| {
        offset.parse::<u32>().is_ok() && words.chars().all(|c| c == ' ' || c.is_ascii_hexdigit())
    })
}

/// Drops the `(  3 vgpr,   5 sgpr)` or `(  1 clk)` column.
pub fn without_column(line: &str) -> &str {
    match column(line) {
        Some((column, rest)) if column.ends_with(" clk") || column.ends_with(" sgpr") => rest.trim_ascii_start(),
        _ => line,
    }
}

/// What stands in brackets at the start of a line, and the rest.
#[inline]
pub fn column(line: &str) -> Option<(&str, &str)> {
    let rest = line.strip_prefix('(')?;
    let end = rest.bytes().position(|byte| byte == b')')?;
    Some((&rest[..end], &rest[end + 1..]))
}
