//! What one row of the barrier view is, what it may not cross, and what it has crossed.

use super::picture::Picture;
use crate::compilers::aco::memory_model::Conflict;
use crate::compilers::aco::memory_order::{Member, Part};
use crate::explain::{list, prose};
use crate::ir::{Class, Op, Scope, Semantics};
use crate::view::{MemoryFocus, Prose, Span};

const MOST_NAMED: usize = 3;

impl Picture<'_> {
    pub fn focus(&self, row: usize) -> MemoryFocus {
        let member = &self.members[row];
        let properties = |row: usize| self.memory.properties(&self.scene.program[self.members[row].id]);
        let (own, is_bounded) = (properties(row), !self.is_hardware());
        let above =
            (0..row).rev().filter(|_| is_bounded).find_map(|other| Some((other, properties(other).conflict(own)?)));
        let mut below = (row + 1..self.members.len()).filter(|_| is_bounded);
        let below = below.find_map(|other| Some((other, own.conflict(properties(other))?)));

        let mut lines = vec![prose![self.scene.name(member.id), " ", self.description(member)]];
        if is_bounded && !own.is_empty() {
            lines.extend([self.bound(above, "above"), self.bound(below, "below")]);
        }
        lines.extend(self.history(row));
        let index = |found: Option<(usize, Conflict)>| found.map(|(row, _)| row as u32);
        MemoryFocus { row: row as u32, stop_above: index(above), stop_below: index(below), is_bounded, lines }
    }

    fn bound(&self, found: Option<(usize, Conflict)>, side: &str) -> Prose {
        let Some((row, conflict)) = found else {
            return format!("No memory rule stops it from moving past anything {side} it.").into();
        };
        let rule = conflict.rule.rule();
        let link = Span::Rule { id: rule.id.into(), text: rule.title.into() };
        prose![format!("It may not move {side} "), self.scene.name(self.members[row].id), ": ", link, "."]
    }

    fn description(&self, member: &Member) -> String {
        let instr = &self.scene.program[member.id];
        let sync = self.memory.sync(instr);
        let (storage, has) = (sync.storage, |semantic| sync.semantics.contains(semantic));
        let remark = match member.part {
            _ if self.is_hardware() => "",
            _ if !self.memory.pops_rules => " With “Interlock rules” off, it orders nothing.",
            Part::InterlockEnd => " It is never itself moved down.",
            _ if instr.modifiers.has("wait_export_ready") => " It is never itself moved up.",
            _ => "",
        };
        match member.part {
            Part::Barrier => {
                let fence = match (has(Semantics::RELEASE), has(Semantics::ACQUIRE)) {
                    _ if storage.is_empty() => "has no fence".into(),
                    (true, true) => format!("releases and acquires `{storage}` memory"),
                    (true, false) => format!("releases `{storage}` memory"),
                    (false, true) => format!("acquires `{storage}` memory"),
                    (false, false) => format!("is a fence on `{storage}` memory"),
                };
                match sync.exec_scope {
                    _ if instr.op() == Op::P_BARRIER_SIGNAL => {
                        format!(
                            "{fence}, and tells the other waves that this one has arrived. It does not wait for them."
                        )
                    }
                    _ if instr.op() == Op::P_BARRIER_WAIT => {
                        format!("waits until every wave has signalled, and {fence}.")
                    }
                    Scope::Invocation => format!("{fence}."),
                    scope => format!("{fence}, and waits for the whole {}.", scope.name()),
                }
            }
            Part::HardwareBarrier => "is where the waves of the workgroup meet.".into(),
            Part::InterlockStart => format!("starts the section in which overlapping pixels take turns.{remark}"),
            Part::InterlockEnd if instr.is_export() => "is the last export, which ends the interlock section.".into(),
            Part::InterlockEnd => format!("ends the section in which overlapping pixels take turns.{remark}"),
            Part::Access if storage.is_empty() => "has no storage class, so every memory rule ignores it.".into(),
            Part::Access => {
                let freedom = match (has(Semantics::PRIVATE), has(Semantics::REORDER)) {
                    (true, true) => " It is `private` and has `reorder`, so every memory rule ignores it.",
                    (true, false) => " It counts as `private`, so barriers ignore it.",
                    (false, true) => {
                        " It is marked `reorder`, so it may pass other accesses, and only barriers hold it."
                    }
                    (false, false) => "",
                };
                let place = if member.in_section { " inside the interlock section" } else { "" };
                format!("accesses `{storage}` memory{place}.{freedom}")
            }
            Part::Upkeep if instr.class() == Class::Waitcnt => {
                "holds the wave until enough of the earlier accesses are done.".into()
            }
            Part::Upkeep => "empties a cache or writes it out to memory, so that waves see each other's data.".into(),
            Part::Signal if !self.is_hardware() && self.memory.is_interlock_control(instr) => {
                let end = if instr.is_export() { "end" } else { "start" };
                format!(
                    "may {end} the interlock section, so it counts as a control barrier: a point at which waves wait for one another."
                )
            }
            Part::Signal if self.memory.launches_waves(instr) => {
                "may start the waves of the next shader in the pipeline.".into()
            }
            Part::Signal => "is an export, which the memory rules ignore.".into(),
        }
    }

    /// The barriers that an access has changed places with, or the rows that a barrier has.
    fn history(&self, row: usize) -> Option<Prose> {
        let own = &self.members[row];
        let swapped = self.members.iter().enumerate().filter(|&(index, other)| {
            let (upper, lower) = if index < row { (other.id, own.id) } else { (own.id, other.id) };
            (own.part.is_wall() || other.part.is_wall()) && self.crossings.was_before(lower, upper) == Some(true)
        });
        let total = swapped.clone().count();
        let names = swapped.take(MOST_NAMED).map(|(_, other)| prose![self.scene.name(other.id)]);
        let rest = (total > MOST_NAMED).then(|| prose![format!("{} more", total - MOST_NAMED)]);
        (total > 0).then(|| prose!["It has changed places with ", list(names.chain(rest)), "."])
    }
}
