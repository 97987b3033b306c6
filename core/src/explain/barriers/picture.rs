//! One block at one step, and the sentences that sum it up.

use super::crossings::Crossings;
use crate::compilers::aco::memory_model::MemoryModel;
use crate::compilers::aco::memory_order::{Member, Part};
use crate::explain::{Scene, code, count, list, prose};
use crate::ir::{Op, Phase, Program};
use crate::view::Prose;

pub struct Picture<'a> {
    pub(super) scene: Scene<'a>,
    pub(super) memory: MemoryModel,
    pub(super) members: &'a [Member],
    pub(super) crossings: Crossings,
}

impl<'a> Picture<'a> {
    /// `members` are the block's accesses and barriers, and `input` is the program before the pass.
    pub fn new(scene: Scene<'a>, members: &'a [Member], input: &Program) -> Self {
        let crossings = Crossings::of(input, scene.program, scene.block, members);
        Self { memory: MemoryModel::of(scene.program, scene.target, scene.model), scene, members, crossings }
    }

    pub(super) fn is_hardware(&self) -> bool {
        self.scene.program.phase == Phase::Hardware
    }

    pub fn summary(&self) -> Prose {
        let with = |wanted: fn(Part) -> bool| self.members.iter().filter(move |member| wanted(member.part));
        let counted = |number: usize, noun| if number == 0 { format!("no {noun}") } else { count(number, noun) };
        let halves = |op| self.members.iter().filter(|member| self.scene.program[member.id].op() == op).count();
        let pairs = halves(Op::P_BARRIER_SIGNAL).min(halves(Op::P_BARRIER_WAIT));
        let barriers = with(|part| matches!(part, Part::Barrier | Part::HardwareBarrier)).count() - pairs;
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
        match pairs {
            0 => {}
            _ if pairs == barriers => summary.push(" A barrier here is two rows: a signal, and then a wait."),
            _ => summary.push(" A signal and the wait after it count as one barrier."),
        }
        let wall = match (barriers, ends) {
            (0, [0, 0]) => return summary,
            (0, _) => "an end of the interlock section",
            (_, [0, 0]) if pairs > 0 => "a barrier or half of one",
            (_, [0, 0]) => "a barrier",
            _ => "a barrier or an end of the interlock section",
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

    pub fn note(&self) -> Prose {
        let has_classes = || self.scene.program.instrs().any(|(_, instr)| !instr.sync.storage.is_empty());
        match self.is_hardware() {
            true if has_classes() => {
                "In hardware code, a barrier has become waits, cache operations and `s_barrier`.".into()
            }
            true => {
                "This code has no `storage:` fields, so it does not show which accesses must keep their order.".into()
            }
            false => Prose::default(),
        }
    }
}
