//! The barrier view: a block's memory accesses and barriers at a step, what may not cross what, and what did.

#[cfg(test)]
mod tests;

use super::listing::window;
use crate::compilers::aco::memory_model::MemoryModel;
use crate::compilers::aco::memory_order;
use crate::engine::run::Session;
use crate::explain::Scene;
use crate::explain::barriers::{Picture, column_name};
use crate::ir::{BlockId, InstrId};
use crate::view::{Around, Barriers, Position};

const MOST_OTHER_BLOCKS: usize = 6;

impl Session {
    /// The rows are those around `row` or, without one, around the focus.
    #[doc(hidden)]
    pub fn barriers(&self, at: Position, selected: Option<InstrId>, around: Around, row: Option<u32>) -> Barriers {
        let Some(stage) = self.stage(at.pass) else { return Barriers::default() };
        let (target, model) = (&self.subject.target, &self.subject.model);
        stage.program_at(at.step as usize, |program| {
            let all = memory_order::members(program, MemoryModel::of(program, target, model));
            let walled =
                program.block_ids().filter(|block| all[block.index()].iter().any(|member| member.part.is_wall()));
            let walled: Vec<BlockId> = walled.collect();
            let spotlight = stage.spotlight(program, at.step as usize, selected, around);
            let busiest =
                |blocks: &[BlockId]| blocks.iter().copied().rev().max_by_key(|block| all[block.index()].len());
            let fallback = || busiest(&walled).or_else(|| busiest(&program.block_ids().collect::<Vec<_>>()));
            let Some(block) = spotlight.block.or_else(fallback) else { return Barriers::default() };
            let members = &all[block.index()];
            let picture = Picture::new(Scene { program, block, target, model }, members, &stage.input);

            let focus = spotlight.instrs.iter().find_map(|&id| members.iter().position(|member| member.id == id));
            let centre = row.map(|row| row as usize).or(focus).unwrap_or(0);
            let shown = window(centre, members.len());
            let columns = picture.columns();
            let others = walled.iter().filter(|&&other| other != block).take(MOST_OTHER_BLOCKS);
            Barriers {
                summary: picture.summary(),
                elsewhere: others.map(|&other| (other, program[other].name())).collect(),
                classes: columns.iter().map(|&class| column_name(class)).collect(),
                total: members.len() as u32,
                first: shown.start as u32,
                rows: members[shown].iter().map(|member| picture.row(member, &columns)).collect(),
                focus: focus.map(|row| picture.focus(row)),
                note: picture.note(),
            }
        })
    }
}
