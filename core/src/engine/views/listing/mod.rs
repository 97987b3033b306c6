//! The rows on screen: of the program at a step, and of a pass's input beside its output.

mod folds;
mod index;
mod strides;
#[cfg(test)]
mod tests;

use std::ops::Range;

use rustc_hash::FxHashMap;

use self::folds::Cast;
use self::index::RowIndex;
use crate::compilers::aco::liveness::Liveness;
use crate::engine::run::{Alignment, Pair, Session};
use crate::explain::caveats;
use crate::explain::rows::{folded, row};
use crate::ir::{Block, BlockId, InstrId, Phase, Program};
use crate::pass::Pass;
use crate::sorting::Arrange;
use crate::view::{
    Around, BlockSummary, Difference, Folding, Folds, Listing, PairedRow, Position, Row, SideBySide, StepView,
};

/// More than the tallest screen shows, so that scrolling rarely waits.
const WINDOW_ROWS: usize = 200;

impl Session {
    /// `step` is the view of the step at `at`, if there is one.
    #[doc(hidden)]
    pub fn folded_listing(
        &self,
        at: Position,
        step: Option<&StepView>,
        selected: Option<InstrId>,
        around: Around,
        folding: Option<&Folding>,
    ) -> Listing {
        let Some(stage) = self.stage(at.pass) else { return Listing::default() };
        let guest = folding.and_then(|folding| self.follow(folding.guest?, at.pass));
        stage.program_at(at.step as usize, |program| {
            let index = RowIndex::of(program);
            let cast = Cast::of(&index, step, guest);
            // A step that numbers groups of instructions is about all of them.
            let folding = folding.filter(|_| step.is_some_and(|step| step.evidence.groups.is_empty()));
            let folds = folding.map_or_else(Vec::new, |folding| {
                let mut kept: Vec<_> =
                    folding.kept.iter().chain(&selected).filter_map(|&id| index.row_of(id)).collect();
                kept.arrange();
                cast.folds(folding, &kept)
            });
            let folds = Folds(folds.iter().map(|fold| fold.start as u32..fold.end as u32).collect());
            let shown = |row: usize| folds.shown(row as u32) as usize;
            let row_of = |id| index.row_of(id).map(shown);
            let centre = match cast.principals.first() {
                // A whole block's marks are in no order.
                Some(&first) if around == Around::Decision && guest.is_none() && step.is_some_and(is_about_block) => {
                    shown(first)
                }
                _ => centre(around, step, selected, &row_of, &|block| shown(index.start_of(block))),
            };
            let total = shown(index.rows.len());
            let window = window(centre, total);

            let row = |shown: usize| {
                let behind = folds.behind(shown as u32);
                let behind = behind.start as usize..behind.end as usize;
                match index.rows[behind.clone()] {
                    [(block, instr)] => Some(row(program, block, instr)),
                    ref rows => folded(program, rows, &cast.marks(behind).collect::<Vec<_>>()),
                }
            };
            let mut rows: Vec<Row> = window.clone().filter_map(row).collect();
            let pressure_scale = stage.pressure(&self.subject).map_or(0, |(liveness, peak)| {
                add_pressure(&mut rows, program, liveness, &index);
                peak.vgpr.max(1)
            });

            let evidence = step.iter().map(|step| &step.evidence);
            let marked = evidence.clone().flat_map(|evidence| &evidence.marks).map(|mark| mark.instr);
            let linked = evidence.flat_map(|evidence| &evidence.links).flat_map(|link| [link.from, link.to]);
            let [first, last] = [cast.principals.first(), cast.principals.last()]
                .map(|row| row.map_or(centre, |&row| shown(row)) as u32);
            Listing {
                total: total as u32,
                first: window.start as u32,
                rows,
                centre: centre as u32,
                places: marked.chain(linked).chain(selected).filter_map(|id| Some((id, row_of(id)? as u32))).collect(),
                principals: first..last.saturating_add(1),
                folds,
                pressure_scale,
            }
        })
    }

    #[doc(hidden)]
    pub fn before_and_after(
        &self,
        pass: Pass,
        step: Option<&StepView>,
        selected: Option<InstrId>,
        around: Around,
    ) -> SideBySide {
        self.stage(pass).map_or_else(SideBySide::default, |stage| {
            side_by_side(&stage.input, &stage.output, stage.alignment(), step, selected, around)
        })
    }

    #[doc(hidden)]
    pub fn blocks(&self, pass: Pass) -> Vec<BlockSummary> {
        let Some(stage) = self.stage(pass) else { return Vec::new() };
        let summary = |block: &Block| BlockSummary {
            name: block.name(),
            instructions: block.instrs.len() as u32,
            first_step: None,
            steps: 0,
        };
        let mut blocks: Vec<_> = stage.output.blocks.iter().map(summary).collect();
        for step in 0..stage.step_count() {
            let block = &mut blocks[stage.narrative.block(step).index()];
            block.first_step.get_or_insert(step as u32);
            block.steps += 1;
        }
        blocks
    }

    /// The program at a step, as text. Hardware code that may still lack waits or mitigations says so at its top.
    #[doc(hidden)]
    pub fn listing_text(&self, at: Position) -> String {
        let Some(stage) = self.stage(at.pass) else { return String::new() };
        let is_over = at.step as usize + 1 >= stage.step_count();
        let is_whole = stage.pass > Pass::Hazards || (stage.pass == Pass::Hazards && is_over);
        let warning = (stage.output.phase == Phase::Hardware && !is_whole).then(|| caveats::unfinished(at));
        warning.unwrap_or_default() + &stage.program_at(at.step as usize, |program| self.subject.print(program))
    }
}

pub(super) fn side_by_side(
    left: &Program,
    right: &Program,
    alignment: &Alignment,
    step: Option<&StepView>,
    selected: Option<InstrId>,
    around: Around,
) -> SideBySide {
    let pairs = &alignment.pairs;
    let row_of = |id| {
        let on = |side: fn(&Pair) -> Option<InstrId>| pairs.iter().position(|pair| side(pair) == Some(id));
        on(|pair| pair.right).or_else(|| on(|pair| pair.left))
    };
    let centre = centre(around, step, selected, &row_of, &|block| pairs.partition_point(|pair| pair.block < block));
    let window = window(centre, pairs.len());

    let moved = pairs.iter().enumerate().filter(|(_, pair)| pair.difference == Difference::Moved);
    let origins: FxHashMap<_, _> = moved.clone().filter_map(|(row, pair)| Some((pair.left?, row))).collect();
    let moves = moved.filter_map(|(to, pair)| Some((*origins.get(&pair.twin?)?, to)));
    let moves = moves.filter(|(from, to)| window.contains(from) || window.contains(to));
    let paired = |pair: &Pair| {
        let is_label = pair.left.is_none() && pair.right.is_none();
        let side =
            |program, instr: Option<InstrId>| (is_label || instr.is_some()).then(|| row(program, pair.block, instr));
        PairedRow { left: side(left, pair.left), right: side(right, pair.right), difference: pair.difference }
    };
    SideBySide {
        total: pairs.len() as u32,
        first: window.start as u32,
        centre: centre as u32,
        moves: moves.map(|(from, to)| (from as u32, to as u32)).collect(),
        rows: pairs[window].iter().map(paired).collect(),
    }
}

fn is_about_block(step: &StepView) -> bool {
    step.evidence.sums_up.is_some() && step.subject.is_none()
}

fn add_pressure(rows: &mut [Row], program: &Program, liveness: &Liveness, index: &RowIndex) {
    for rows in rows.chunk_by_mut(|a, b| a.block == b.block) {
        let (demands, title) = (liveness.block_demand(program, rows[0].block), index.start_of(rows[0].block));
        for row in rows {
            let demand = row.instr.and_then(|id| demands.get(index.row_of(id)? - title - 1));
            row.pressure = demand.map(|demand| (demand.vgpr, demand.sgpr));
        }
    }
}

fn centre(
    around: Around,
    step: Option<&StepView>,
    selected: Option<InstrId>,
    row_of: &dyn Fn(InstrId) -> Option<usize>,
    start_of: &dyn Fn(BlockId) -> usize,
) -> usize {
    let decision = || {
        let Some(step) = step else { return 0 };
        let mut involved = step.subject.into_iter().chain(step.evidence.marks.iter().map(|mark| mark.instr));
        involved.find_map(row_of).unwrap_or_else(|| start_of(step.block))
    };
    match around {
        Around::Decision => decision(),
        Around::Selection => selected.and_then(row_of).unwrap_or_else(decision),
        Around::Block(block) => start_of(block),
        Around::Row(row) => row as usize,
    }
}

/// The rows to send, of `total`, when row `centre` is wanted.
pub(super) fn window(centre: usize, total: usize) -> Range<usize> {
    let end = centre.saturating_add(WINDOW_ROWS / 2).max(WINDOW_ROWS).min(total);
    end.saturating_sub(WINDOW_ROWS)..end
}
