//! The rows on screen: of the program at a step, and of a pass's input beside its output.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::compilers::aco::liveness::Liveness;
use crate::engine::run::{Alignment, Pair, Session};
use crate::explain::caveats;
use crate::explain::rows::row;
use crate::ir::{Block, BlockId, InstrId, Phase, Program};
use crate::pass::Pass;
use crate::view::{Around, BlockSummary, Difference, Listing, PairedRow, Position, Row, SideBySide, StepView};

/// More than the tallest screen shows, so that scrolling rarely waits.
const WINDOW_ROWS: usize = 200;

impl Session {
    /// `step` is the view of the step at `at`, if there is one.
    #[doc(hidden)]
    pub fn listing(&self, at: Position, step: Option<&StepView>, selected: Option<InstrId>, around: Around) -> Listing {
        let Some(stage) = self.stage(at.pass) else { return Listing::default() };
        stage.program_at(at.step as usize, |program| {
            let mut all: Vec<(BlockId, Option<InstrId>)> = Vec::new();
            let mut rows_by_id = vec![None; program.id_count()];
            for block in program.block_ids() {
                all.push((block, None));
                for &id in &program[block].instrs {
                    rows_by_id[id.index()] = Some(all.len());
                    all.push((block, Some(id)));
                }
            }
            let row_of = |id: InstrId| rows_by_id.get(id.index()).copied().flatten();
            let start_of = |block| all.partition_point(|&(earlier, _)| earlier < block);
            let centre = centre(around, step, selected, &row_of, &start_of);
            let window = window(centre, all.len());

            let mut rows: Vec<Row> =
                all[window.clone()].iter().map(|&(block, instr)| row(program, block, instr)).collect();
            let pressure_scale = stage.pressure(&self.subject).map_or(0, |(liveness, peak)| {
                add_pressure(&mut rows, program, liveness);
                peak.vgpr.max(1)
            });

            let evidence = step.iter().map(|step| &step.evidence);
            let marked = evidence.clone().flat_map(|evidence| &evidence.marks).map(|mark| mark.instr);
            let linked = evidence.flat_map(|evidence| &evidence.links).flat_map(|link| [link.from, link.to]);
            Listing {
                total: all.len() as u32,
                first: window.start as u32,
                rows,
                centre: centre as u32,
                places: marked.chain(linked).filter_map(|id| Some((id, row_of(id)? as u32))).collect(),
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

fn add_pressure(rows: &mut [Row], program: &Program, liveness: &Liveness) {
    for rows in rows.chunk_by_mut(|a, b| a.block == b.block) {
        let block = rows[0].block;
        let first = rows.iter().find_map(|row| row.instr);
        let demands = program[block].instrs.iter().zip(liveness.block_demand(program, block));
        let demands = demands.skip_while(|(id, _)| Some(**id) != first);
        for (row, (_, demand)) in rows.iter_mut().filter(|row| row.instr.is_some()).zip(demands) {
            row.pressure = Some((demand.vgpr, demand.sgpr));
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
