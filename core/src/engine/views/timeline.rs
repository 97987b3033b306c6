//! The cycle model's view of the rows on screen.

use std::ops::Range;

use crate::compilers::aco::cycles::{self, Setting};
use crate::engine::run::Session;
use crate::explain::cycles::timeline_row;
use crate::explain::{Scene, figures};
use crate::ir::{InstrId, Phase, Program};
use crate::view::{Position, Timeline, TimelineBlock};

impl Session {
    /// `wanted` are rows of the listing at the same step. Only hardware code has a timeline.
    #[doc(hidden)]
    pub fn timeline(&self, at: Position, wanted: Range<u32>) -> Timeline {
        let Some(stage) = self.stage(at.pass).filter(|stage| stage.input.phase == Phase::Hardware) else {
            return Timeline::default();
        };
        let subject = &self.subject;
        let setting = subject.setting(&stage.output, stage.has_compilers_registers());
        let blocks = stage.program_at(at.step as usize, |program| self.timeline_blocks(program, &setting, wanted));
        let of_pass = figures::timeline_caveat(at.pass, subject.target.generation(), &subject.model);
        let guess = figures::group_waves(subject.group_waves()).filter(|_| subject.times_barriers_of(&stage.output));
        Timeline { blocks, caveat: format!("{of_pass} {}", guess.unwrap_or_default()).trim().into() }
    }

    fn timeline_blocks(&self, program: &Program, setting: &Setting, wanted: Range<u32>) -> Vec<TimelineBlock> {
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
                let rows = in_window.map(|(row, played)| timeline_row(&scene, row, played, elsewhere)).collect();
                let cycles = u32::try_from(played.cycles).unwrap_or(u32::MAX);
                blocks.push(TimelineBlock { name: program[block].name(), cycles, row, rows });
            }
            if next_row >= wanted.end {
                break;
            }
        }
        blocks
    }
}

#[cfg(test)]
mod tests {
    use crate::view::Position;
    use crate::{Document, Options, Pass};

    #[test]
    fn rows_are_numbered_as_in_the_listing_and_name_causes_in_other_blocks() {
        let text = "; gpu: navi21 wave: 32\nBB0\nv1 = ds_read_b32 v0\nBB1\nv2 = v_mov_b32 0\nv3 = v_mov_b32 v1";
        let session = Document::read(text).unwrap().run(0, &[Pass::Waits], &Options::default()).unwrap();
        let timeline = session.timeline(Position { pass: Pass::Waits, step: u32::MAX }, 4..5);
        let [block] = &timeline.blocks[..] else { panic!("{timeline:?}") };
        let [wait] = &block.rows[..] else { panic!("{block:?}") };
        assert_eq!((block.row, block.cycles, wait.row, wait.begin, wait.start()), (2, 22, 4, 1, 20));
        let expected = "Stalls 19 cycles for `lgkmcnt(0)`: `ds_read_b32` (line 3) in `BB0` is taken to need 20 cycles.";
        assert_eq!(wait.bars[0].sentence.to_string(), expected);
    }
}
