//! Where a fix may go when its instruction comes from a macro, a loop or an included file.
//!
//! A line there may be assembled many times, so a change to it is offered only if every copy needs that very change. If
//! the instruction is the first or last that a use stands for, new code can go beside the use instead.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Checked;
use crate::check::code::Hold;
use crate::explain::{code, list, prose};
use crate::ir::{Expansion, ExpansionKind, InstrId};
use crate::view::{Fix, FixAction, Prose};

/// A line that a fix could be made at, and what that line lies in.
type Site<'a> = (u32, Option<&'a Expansion>);

impl Checked<'_> {
    /// Moves each fix to a line where it is right, or else says what speaks against it. Each comes with its instruction.
    /// Fixes that only add safety may be made `together`, unlike those that each weaken a wait.
    pub(super) fn fit_to_bodies(&self, fixes: Vec<(InstrId, &mut Fix)>, together: bool) {
        if self.program.body_lines.is_empty() {
            return;
        }
        let mut neighbours = vec![[None; 2]; self.program.id_count()];
        for pair in self.program.blocks.iter().flat_map(|block| block.instrs.windows(2)) {
            (neighbours[pair[1].index()][0], neighbours[pair[0].index()][1]) = (Some(pair[0]), Some(pair[1]));
        }
        let change = |line: u32, fix: &Fix| format!("{line} {} {}", fix.action as u8, fix.code.join(";"));
        let (mut wanted, mut counted) = (FxHashMap::<String, usize>::default(), FxHashSet::default());
        for &(id, ref fix) in fixes.iter().filter(|(_, fix)| together && fix.side_effect.is_none()) {
            for (line, _) in self.sites(id, fix.action, neighbours[id.index()]) {
                *wanted.entry(change(line, fix)).or_default() += usize::from(counted.insert((id.0, change(line, fix))));
            }
        }
        for (id, fix) in fixes {
            let wanted = |line| wanted.get(&change(line, fix)).copied().unwrap_or(1);
            let objection = |&site: &Site| self.objection(site, id, fix, wanted(site.0));
            let sites = self.sites(id, fix.action, neighbours[id.index()]);
            if let Some(&(line, _)) = sites.iter().find(|site| fix.side_effect.is_none() && objection(site).is_none()) {
                fix.line = line;
                continue;
            }
            let is_for_one_copy =
                wanted(fix.line) < self.program.body_lines.get(&fix.line).map_or(1, |it| it.copies as usize);
            let side_effect = fix.side_effect.clone().or_else(|| objection(&sites[0]));
            (fix.is_for_one_copy, fix.side_effect) = (is_for_one_copy, side_effect);
        }
    }

    /// From the instruction's own line outwards. `neighbours` stand before and after it in its block.
    fn sites(&self, id: InstrId, action: FixAction, neighbours: [Option<InstrId>; 2]) -> Vec<Site<'_>> {
        let around = |id: InstrId| self.program[id].expansion.iter().flat_map(|inner| inner.outwards());
        let is_at_edge = |expansion: &&Expansion| {
            let neighbour = match (action, expansion.kind) {
                (FixAction::Replace, _) | (_, ExpansionKind::Round(2..)) => None,
                (FixAction::InsertBefore, _) => neighbours[0],
                (FixAction::InsertAfter, ExpansionKind::Round(_)) => None,
                (FixAction::InsertAfter, _) => neighbours[1],
            };
            neighbour.is_some_and(|neighbour| !around(neighbour).any(|other| std::ptr::eq(other, *expansion)))
        };
        let uses = around(id).take_while(is_at_edge).map(|inner| (inner.line, inner.outer.as_deref()));
        [(self.line(id), around(id).next())].into_iter().chain(uses).collect()
    }

    /// `wanted` is how many copies of the line need the change.
    fn objection(&self, (line, within): Site, id: InstrId, fix: &Fix, wanted: usize) -> Option<Prose> {
        let (body_line, within) = self.program.body_lines.get(&line).zip(within)?;
        let (copies, replaces) = (body_line.copies as usize, fix.action == FixAction::Replace);
        let has_arguments = replaces && body_line.template.is_some();
        if wanted < copies {
            let mut words =
                prose![format!("that line is assembled {copies} times, and an edit would change every copy.")];
            // The text of the copy may be an expression, so the counts are told as the hardware gets them.
            let holds = Hold::written_in(&self.program[id], self.target.generation());
            if replaces && !holds.is_empty() {
                let has = list(holds.into_iter().map(|hold| self.hold(hold)));
                words.push(prose![" This copy has ", has, " and needs ", code(fix.code.join("; ")), "."]);
            }
            words.push(" The others may need something else.");
            words.push(if has_arguments { " Change the argument instead." } else { "" });
            Some(words)
        } else if has_arguments {
            Some("that line is made from arguments, which this would write over. Change the argument instead.".into())
        } else {
            within.file.as_ref().map(|_| "that line is in an included file, which other kernels may use too.".into())
        }
    }
}
