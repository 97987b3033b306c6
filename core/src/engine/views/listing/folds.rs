//! Chooses the rows to fold away, so that the instructions that a step is about fit on one screen.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::index::RowIndex;
use crate::ir::InstrId;
use crate::sorting::Arrange;
use crate::view::{Folding, MOST_ARCS, Mark, Role, StepView};

/// So many rows with the same mark are folded even where there is room for them.
const LONG_RUN: usize = 8;
/// A fold that saves fewer rows than this one does is not worth a click.
const SHORT_RUN: usize = 3;
/// A mark that at most so many rows have singles them out.
const MOST_SINGLED_OUT: usize = 2;
/// The unmarked rows that are left at either end of their fold, where there is room, and at the edges of the screen.
const MARGIN: usize = 2;

/// The parts that the rows play in a step. Rows count as if nothing were folded.
pub struct Cast<'a> {
    index: &'a RowIndex,
    /// By row, the mark that is shown.
    marks: Vec<Option<&'a Mark>>,
    /// The rows that should be on screen together, in order.
    pub principals: Vec<usize>,
}

impl<'a> Cast<'a> {
    /// `guest` is an instruction to show along with the step.
    pub fn of(index: &'a RowIndex, step: Option<&'a StepView>, guest: Option<InstrId>) -> Self {
        let mut cast = Self { index, marks: vec![None; index.rows.len()], principals: Vec::new() };
        let Some(step) = step else { return cast };
        let mut alike: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        for mark in &step.evidence.marks {
            let Some(row) = index.row_of(mark.instr).filter(|&row| cast.marks[row].is_none()) else { continue };
            cast.marks[row] = Some(mark);
            if mark.role != Role::Context {
                alike.entry(likeness(mark)).or_default().push(row);
            }
        }
        for ((role, _), rows) in alike {
            // Of a crowd, the first stands for all. What was changed earlier needs no such spokesman.
            let wanted = if rows.len() <= MOST_SINGLED_OUT { rows.len() } else { usize::from(role != Role::Changed) };
            cast.principals.extend(&rows[..wanted]);
        }
        let linked = step.evidence.links.iter().take(MOST_ARCS).flat_map(|link| [link.from, link.to]);
        cast.principals.extend(linked.chain(step.subject).filter_map(|id| index.row_of(id)));
        if cast.principals.is_empty() {
            let first_marked = cast.marks.iter().position(Option::is_some);
            cast.principals.push(first_marked.unwrap_or_else(|| index.start_of(step.block)));
        }
        cast.principals.extend(guest.and_then(|id| index.row_of(id)));
        cast.principals.retain(|&row| row < index.rows.len());
        cast.principals.arrange();
        cast.principals.dedup();
        cast
    }

    pub fn marks(&self, rows: Range<usize>) -> impl Iterator<Item = &'a Mark> {
        self.marks[rows].iter().flatten().copied()
    }

    /// In order. The `kept` rows split a fold that they lie in, and change no other, so selecting a row moves nothing.
    pub fn folds(&self, folding: &Folding, kept: &[usize]) -> Vec<Range<usize>> {
        let is_opened = |fold: &Range<usize>| {
            folding.opened.iter().any(|opened| (opened.start as usize) < fold.end && fold.start < opened.end as usize)
        };
        let mut folds = Vec::new();
        for fold in self.needed(folding.room as usize) {
            let mut start = fold.start;
            for end in kept.iter().copied().filter(|row| fold.contains(row)).chain([fold.end]) {
                folds.extend(self.tidied(start..end).filter(|piece| !is_opened(piece)));
                start = end + 1;
            }
        }
        folds
    }

    /// Folds no more than it must: runs of one mark, then unmarked runs, and at last all between two principals.
    fn needed(&self, room: usize) -> Vec<Range<usize>> {
        let (Some(&first), Some(&last)) = (self.principals.first(), self.principals.last()) else { return Vec::new() };
        if self.index.rows.len() <= room + 2 * MARGIN {
            return Vec::new();
        }
        let start = self.marks.iter().position(Option::is_some).map_or(first, |row| row.min(first));
        let end = self.marks.iter().rposition(Option::is_some).map_or(last, |row| row.max(last)) + 1;
        let shortest = if end - start > room { SHORT_RUN } else { LONG_RUN };
        let (mut folds, mut unmarked) = (Vec::new(), Vec::new());
        for run in self.runs(start..end) {
            match self.marks[run.start] {
                Some(_) if run.len() >= shortest => folds.push(run),
                None if first < run.start && run.end <= last && run.len() >= SHORT_RUN + 2 * MARGIN => {
                    unmarked.push(run.start + MARGIN..run.end - MARGIN);
                }
                _ => {}
            }
        }
        let gaps = self.principals.windows(2).map(|pair| pair[0] + 1..pair[1]).collect();
        for mut choices in [unmarked, gaps] {
            choices.arrange_by_key(|choice| Reverse(self.height(choice.clone(), &folds)));
            for choice in choices.into_iter().flat_map(|choice| self.tidied(choice)) {
                if self.height(first..last + 1, &folds) <= room {
                    break;
                }
                folds.retain(|fold| !choice.contains(&fold.start));
                folds.push(choice);
            }
        }
        folds.arrange_by_key(|fold| fold.start);
        folds
    }

    /// Cuts `rows` into runs that have one mark or none, and leaves the principals out.
    fn runs(&self, rows: Range<usize>) -> Vec<Range<usize>> {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for row in rows.filter(|row| self.principals.binary_search(row).is_err()) {
            match runs.last_mut() {
                Some(run) if run.end == row && self.marks[run.start].map(likeness) == self.marks[row].map(likeness) => {
                    run.end += 1;
                }
                _ => runs.push(row..row + 1),
            }
        }
        runs
    }

    /// How many rows of the screen these take.
    fn height(&self, rows: Range<usize>, folds: &[Range<usize>]) -> usize {
        let saved = folds.iter().filter(|fold| rows.contains(&fold.start)).map(|fold| fold.len() - 1);
        rows.len().saturating_sub(saved.sum())
    }

    /// A fold begins and ends with an instruction. It parts at the title of a block of which it leaves a row in view.
    fn tidied(&self, fold: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let title = self.index.rows.get(fold.end).map(|&(block, _)| self.index.start_of(block));
        let cut = title.filter(|title| fold.contains(title)).unwrap_or(fold.end);
        let is_instr = |row: &usize| self.index.rows[*row].1.is_some();
        let trimmed = move |mut rows: Range<usize>| Some(rows.clone().find(is_instr)?..rows.rfind(is_instr)? + 1);
        [fold.start..cut, cut..fold.end].into_iter().filter_map(trimmed).filter(|piece| piece.len() >= SHORT_RUN)
    }
}

fn likeness(mark: &Mark) -> (Role, &str) {
    (mark.role, &mark.label)
}
