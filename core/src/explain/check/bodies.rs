//! Where a fix may go when its instruction comes from a macro, a loop or an included file.
//!
//! A line there may be assembled many times, so a change to it is offered only if every copy needs that very change. If
//! the instruction is the first or last that a use stands for, new code can go beside the use instead.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Checked;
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
        for (id, fix) in fixes.into_iter().filter(|(_, fix)| fix.side_effect.is_none()) {
            let objection =
                |&site: &Site| self.objection(site, fix.action, wanted.get(&change(site.0, fix)).copied().unwrap_or(1));
            let sites = self.sites(id, fix.action, neighbours[id.index()]);
            match sites.iter().find(|site| objection(site).is_none()) {
                Some(&(line, _)) => fix.line = line,
                None => fix.side_effect = objection(&sites[0]),
            }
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
    fn objection(&self, (line, within): Site, action: FixAction, wanted: usize) -> Option<Prose> {
        let (body_line, within) = self.program.body_lines.get(&line).zip(within)?;
        let copies = body_line.copies as usize;
        let words = if action == FixAction::Replace && body_line.template.is_some() {
            "that line is made from arguments, which this would write over. Change the argument instead.".into()
        } else if wanted < copies {
            format!("that line is assembled {copies} times, and this is not known to suit them all.")
        } else {
            within.file.as_ref()?;
            "that line is in an included file, which other kernels may use too.".into()
        };
        Some(Prose::from(words))
    }
}
