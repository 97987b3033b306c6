//! The barrier view: a block's memory accesses and barriers at a step, what may not cross what, and what did.

mod crossings;
mod focus;
mod rows;
#[cfg(test)]
mod tests;

use crossings::Crossings;

use super::session::Session;
use crate::compilers::aco::memory_model::MemoryModel;
use crate::compilers::aco::memory_order::{self, Member, Part};
use crate::explain::{Scene, code, count, list, prose};
use crate::ir::{BlockId, InstrId, Phase};
use crate::view::{Around, Barriers, Position, Prose};

const WINDOW_ROWS: usize = 200;
const MOST_OTHER_BLOCKS: usize = 6;

/// One block at one step.
struct Picture<'a> {
    scene: Scene<'a>,
    model: MemoryModel,
    members: &'a [Member],
    crossings: Crossings,
}

impl Session {
    /// The rows are those around `row` or, without one, around the focus.
    #[doc(hidden)]
    pub fn barriers(&self, at: Position, selected: Option<InstrId>, around: Around, row: Option<u32>) -> Barriers {
        let Some(stage) = self.stage(at.pass) else { return Barriers::default() };
        let (target, model) = (&self.subject.target, &self.subject.model);
        stage.program_at(at.step as usize, |program| {
            let all = memory_order::members(program, target.generation());
            let walled =
                program.block_ids().filter(|block| all[block.index()].iter().any(|member| member.part.is_wall()));
            let walled: Vec<BlockId> = walled.collect();
            let spotlight = stage.spotlight(program, at.step as usize, selected, around);
            let busiest =
                |blocks: &[BlockId]| blocks.iter().copied().rev().max_by_key(|block| all[block.index()].len());
            let fallback = || busiest(&walled).or_else(|| busiest(&program.block_ids().collect::<Vec<_>>()));
            let Some(block) = spotlight.block.or_else(fallback) else { return Barriers::default() };
            let members = &all[block.index()];
            let picture = Picture {
                scene: Scene { program, block, target, model },
                model: MemoryModel::of(target, model),
                members,
                crossings: Crossings::of(&stage.input, program, block, members),
            };

            let focus = spotlight.instrs.iter().find_map(|&id| members.iter().position(|member| member.id == id));
            let centre = row.map(|row| row as usize).or(focus).unwrap_or(0);
            let end = centre.saturating_add(WINDOW_ROWS / 2).max(WINDOW_ROWS).min(members.len());
            let first = end.saturating_sub(WINDOW_ROWS);
            let columns = picture.columns();
            let others = walled.iter().filter(|&&other| other != block).take(MOST_OTHER_BLOCKS);
            Barriers {
                summary: picture.summary(),
                elsewhere: others.map(|&other| (other, program[other].name())).collect(),
                classes: columns.iter().map(|&class| rows::column_name(class)).collect(),
                total: members.len() as u32,
                first: first as u32,
                rows: members[first..end].iter().map(|member| picture.row(member, &columns)).collect(),
                focus: focus.map(|row| picture.focus(row)),
                note: picture.note(),
            }
        })
    }
}

impl Picture<'_> {
    fn is_hardware(&self) -> bool {
        self.scene.program.phase == Phase::Hardware
    }

    fn summary(&self) -> Prose {
        let with = |wanted: fn(Part) -> bool| self.members.iter().filter(move |member| wanted(member.part));
        let counted = |number: usize, noun| if number == 0 { format!("no {noun}") } else { count(number, noun) };
        let barriers = with(|part| matches!(part, Part::Barrier | Part::HardwareBarrier)).count();
        let accesses = with(|part| part == Part::Access);
        let ends = [with(|part| part == Part::InterlockStart).count(), with(|part| part == Part::InterlockEnd).count()];
        let section = match ends {
            [0, 0] if self.members.iter().any(|member| member.in_section) => Some("part of an interlock section"),
            [0, 0] => None,
            [_, 0] => Some("the start of an interlock section"),
            [0, _] => Some("the end of an interlock section"),
            _ => Some("an interlock section"),
        };
        let contents = [counted(accesses.clone().count(), "memory access"), counted(barriers, "barrier")];
        let name = code(self.scene.program[self.scene.block].name());
        let mut summary = prose![name, " has ", list(contents.into_iter().chain(section.map(String::from))), "."];
        let wall = match (barriers, ends) {
            (0, [0, 0]) => return summary,
            (0, _) => "the section's edge",
            (_, [0, 0]) => "a barrier",
            _ => "a barrier or edge",
        };
        match (self.crossings.count(), accesses.filter(|member| self.crossings.direction(member.id).is_some()).count())
        {
            (0, _) if self.is_hardware() => {}
            (0, _) => summary.push(format!(" Nothing has crossed {wall} yet.")),
            (all, crossed) => {
                let kinds = [(crossed, "access"), (all - crossed, "non-memory instruction")];
                let kinds =
                    kinds.into_iter().filter(|&(number, _)| number > 0).map(|(number, noun)| count(number, noun));
                summary.push(prose![" So far ", list(kinds), format!(" crossed {wall}.")]);
            }
        }
        summary
    }

    fn note(&self) -> Prose {
        let has_classes = || self.scene.program.instrs().any(|(_, instr)| !instr.sync.storage.is_empty());
        match self.is_hardware() {
            true if has_classes() => {
                "In hardware code, a barrier has become waits, cache operations and `s_barrier`.".into()
            }
            true => "This code has no `storage:` fields, so it does not show what each access is ordered with.".into(),
            false => Prose::default(),
        }
    }
}
