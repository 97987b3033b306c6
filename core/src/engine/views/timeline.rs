//! The cycle model's view of the rows on screen.

use std::ops::Range;

use crate::compilers::aco::cycles::{self, Cause, Played, Setting};
use crate::engine::run::Session;
use crate::explain::cycles::timeline_row;
use crate::explain::{Scene, figures};
use crate::ir::{InstrId, Phase, Program};
use crate::plural::count;
use crate::target::Features;
use crate::view::{Bar, Folds, Position, Timeline, TimelineBlock, TimelineRow};

impl Session {
    /// `wanted` are rows of the listing at the same step, which has these `folds`. Only hardware code has a timeline.
    #[doc(hidden)]
    pub fn timeline(&self, at: Position, wanted: Range<u32>, folds: &Folds) -> Timeline {
        let Some(stage) = self.stage(at.pass).filter(|stage| stage.input.phase == Phase::Hardware) else {
            return Timeline::default();
        };
        let subject = &self.subject;
        let setting = subject.setting(&stage.output, stage.has_compilers_registers());
        let blocks =
            stage.program_at(at.step as usize, |program| self.timeline_blocks(program, &setting, wanted, folds));
        let of_pass = figures::timeline_caveat(at.pass, subject.target.generation(), &subject.model);
        let guess = figures::group_waves(subject.group_waves()).filter(|_| subject.times_barriers_of(&stage.output));
        let has_matrix_unit = subject.target.gpu.has(Features::MFMA);
        let of_chip = figures::chip_caveat(subject.target.gpu).unwrap_or_default();
        let caveat = format!("{of_chip} {of_pass} {}", guess.unwrap_or_default()).trim().into();
        Timeline { blocks, has_matrix_unit, caveat }
    }

    fn timeline_blocks(
        &self,
        program: &Program,
        setting: &Setting,
        wanted: Range<u32>,
        folds: &Folds,
    ) -> Vec<TimelineBlock> {
        let wanted = folds.behind(wanted.start).start..folds.behind(wanted.end).start;
        let (target, model) = (&setting.target, setting.model);
        let mut homes = vec![None; program.id_count()];
        for block in program.block_ids() {
            program[block].instrs.iter().for_each(|id| homes[id.index()] = Some(block));
        }
        let (mut blocks, mut next_row) = (Vec::new(), 0);
        for (block, played) in program.block_ids().zip(cycles::play(program, setting)) {
            let row = next_row;
            next_row += 1 + played.instrs.len() as u32;
            if next_row > wanted.start {
                let scene = Scene { program, block, target, model };
                let elsewhere = |id: InstrId| homes[id.index()].filter(|&home| home != block);
                let in_window = (row + 1..).zip(&played.instrs).filter(|(row, _)| wanted.contains(row));
                let row_or_fold = |(own, instr): (u32, &Played)| {
                    let shown = folds.shown(own);
                    match folds.behind(shown) {
                        behind if behind.start != own => None,
                        behind if behind.len() == 1 => Some(timeline_row(&scene, shown, instr, elsewhere)),
                        behind => {
                            let rest = &played.instrs[(own - row - 1) as usize..];
                            let goes_on = behind.len() > rest.len();
                            Some(folded_time(shown, instr, &rest[..behind.len().min(rest.len())], goes_on))
                        }
                    }
                };
                let rows = in_window.filter_map(row_or_fold).collect();
                let cycles = u32::try_from(played.cycles).unwrap_or(u32::MAX);
                blocks.push(TimelineBlock { name: program[block].name(), cycles, row: folds.shown(row), rows });
            }
            if next_row >= wanted.end {
                break;
            }
        }
        blocks
    }
}

/// One bar for the `instrs` of a fold. If that `goes_on` into other blocks, they are those of its first.
fn folded_time(row: u32, first: &Played, instrs: &[Played], goes_on: bool) -> TimelineRow {
    let (mut cycles, mut stalled) = (0u32, 0u32);
    for segment in instrs.iter().flat_map(|played| &played.segments) {
        cycles = cycles.saturating_add(segment.cycles);
        stalled = stalled.saturating_add(if matches!(segment.cause, Cause::Issue(_)) { 0 } else { segment.cycles });
    }
    let extent = if goes_on { " to the block's end" } else { "" };
    let label = format!("{}{extent}, {stalled} stalled", count(cycles, "cycle"));
    TimelineRow {
        row,
        instr: first.instr,
        name: count(instrs.len(), "instruction").into(),
        begin: u32::try_from(first.begin).unwrap_or(u32::MAX),
        bars: vec![Bar { cycles, is_stall: false, sentence: label.as_str().into(), label, rule: String::new() }],
        pending_until: None,
        matrix_until: None,
    }
}

#[cfg(test)]
mod tests {
    use crate::view::{Folds, Position};
    use crate::{Document, Options, Pass};

    #[test]
    fn only_the_next_matrix_instruction_waits_for_the_matrix_unit() {
        let text = "; gpu: gfx942\nv_mfma_f32_32x32x8_f16 a[0:15], v[0:1], v[2:3], a[0:15]\nv_mov_b32 v9, 0\n\
            v_mfma_f32_32x32x8_f16 a[0:15], v[0:1], v[2:3], a[0:15]\ns_nop 10\nv_accvgpr_read_b32 v4, a0";
        let session = Document::read(text).unwrap().run(0, &[Pass::Hazards], &Options::default()).unwrap();
        let timeline = session.timeline(Position { pass: Pass::Hazards, step: u32::MAX }, 0..9, &Folds::default());
        let times = timeline.blocks[0].rows.iter().map(|row| (row.start(), row.matrix_until, row.pending_until));
        let expected =
            [(0, Some(32), Some(48)), (4, None, None), (32, Some(64), Some(80)), (36, None, None), (80, None, None)];
        assert_eq!(times.collect::<Vec<_>>(), expected);
    }

    #[test]
    fn a_fold_is_one_bar_and_the_rows_below_it_close_up() {
        let text = "; gpu: navi21 wave: 32\nv1 = v_mov_b32 0\nv2 = v_mov_b32 0\nv3 = v_mov_b32 0\nv4 = v_mov_b32 0\nv5 = v_mov_b32 0";
        let session = Document::read(text).unwrap().run(0, &[Pass::Waits], &Options::default()).unwrap();
        let folds = Folds(std::iter::once(2..5).collect());
        let timeline = session.timeline(Position { pass: Pass::Waits, step: u32::MAX }, 0..4, &folds);
        let rows: Vec<_> = timeline.blocks[0].rows.iter().map(|row| (row.row, row.begin, row.end())).collect();
        assert_eq!(rows, [(1, 0, 1), (2, 1, 4), (3, 4, 5)]);
    }

    #[test]
    fn rows_are_numbered_as_in_the_listing_and_name_causes_in_other_blocks() {
        let text = "; gpu: navi21 wave: 32\nBB0\nv1 = ds_read_b32 v0\nBB1\nv2 = v_mov_b32 0\nv3 = v_mov_b32 v1";
        let session = Document::read(text).unwrap().run(0, &[Pass::Waits], &Options::default()).unwrap();
        let timeline = session.timeline(Position { pass: Pass::Waits, step: u32::MAX }, 4..5, &Folds::default());
        let [block] = &timeline.blocks[..] else { panic!("{timeline:?}") };
        let [wait] = &block.rows[..] else { panic!("{block:?}") };
        assert_eq!((block.row, block.cycles, wait.row, wait.begin, wait.start()), (2, 22, 4, 1, 20));
        let expected =
            "Stalls 19 cycles for `lgkmcnt(0)`: `ds_read_b32` (line 3) in `BB0` is assumed to take 20 cycles.";
        assert_eq!(wait.bars[0].sentence.to_string(), expected);
    }
}
