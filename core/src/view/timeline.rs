//! When each instruction stalls, issues and finishes.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Prose;
use crate::ir::InstrId;

/// A stall of more than `LONGEST_UNFOLDED` cycles is drawn as if it had `FOLDED`.
const LONGEST_UNFOLDED: u32 = 32;
const FOLDED: u32 = 20;

/// A window on the program, with its rows numbered as in the listing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timeline {
    pub blocks: Vec<TimelineBlock>,
    pub has_matrix_unit: bool,
    /// What to bear in mind at this stage of the pipeline, if anything.
    pub caveat: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimelineBlock {
    pub name: String,
    pub cycles: u32,
    /// The listing's row that opens the block.
    pub row: u32,
    /// Those of its instructions that lie in the window.
    pub rows: Vec<TimelineRow>,
}

/// Times are cycles from the start of the block.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimelineRow {
    pub row: u32,
    pub instr: InstrId,
    pub name: Prose,
    pub begin: u32,
    /// One after another, from `begin`.
    pub bars: Vec<Bar>,
    /// When its result or memory request is complete, if that is after the last bar.
    pub pending_until: Option<u32>,
    /// Until when it keeps CDNA's matrix unit busy, from its start.
    pub matrix_until: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    pub cycles: u32,
    pub is_stall: bool,
    /// A word or two: the register, counter or unit that is waited for.
    pub label: String,
    pub sentence: Prose,
    pub rule: String,
}

impl Bar {
    pub fn is_folded(&self) -> bool {
        self.is_stall && self.cycles > LONGEST_UNFOLDED
    }
}

impl TimelineRow {
    /// Each bar with the cycles that it covers.
    pub fn spans(&self) -> impl Iterator<Item = (Range<u32>, &Bar)> {
        self.bars.iter().scan(self.begin, |time, bar| {
            let begin = std::mem::replace(time, time.saturating_add(bar.cycles));
            Some((begin..*time, bar))
        })
    }

    pub fn end(&self) -> u32 {
        self.spans().last().map_or(self.begin, |(span, _)| span.end)
    }

    /// The cycle at which it begins to issue, after any stalls.
    pub fn start(&self) -> u32 {
        self.spans().find(|(_, bar)| !bar.is_stall).map_or(self.begin, |(span, _)| span.start)
    }
}

/// Turns times into distances from the first of some consecutive rows, with their long stalls folded.
#[derive(Clone, Debug, PartialEq)]
pub struct TimeScale {
    pub origin: u32,
    /// In order.
    pub folds: Vec<Range<u32>>,
}

impl TimeScale {
    pub fn of(rows: &[TimelineRow]) -> Self {
        let folds = rows.iter().flat_map(TimelineRow::spans).filter(|(_, bar)| bar.is_folded()).map(|(span, _)| span);
        Self { origin: rows.first().map_or(0, |row| row.begin), folds: folds.collect() }
    }

    /// In unfolded cycles.
    pub fn distance(&self, time: u32) -> f64 {
        let saved = |fold: &Range<u32>| {
            let passed = time.clamp(fold.start, fold.end) - fold.start;
            f64::from(passed) * (1.0 - f64::from(FOLDED) / f64::from((fold.end - fold.start).max(FOLDED)))
        };
        f64::from(time.saturating_sub(self.origin)) - self.folds.iter().map(saved).sum::<f64>()
    }

    /// The multiples of `step` outside the folds, up to a distance of `reach`.
    pub fn ticks(&self, step: u32, reach: f64) -> impl Iterator<Item = u32> {
        let tick_from = move |mut time: u32| {
            for fold in &self.folds {
                time = time.checked_next_multiple_of(step)?;
                if fold.start < time && time < fold.end {
                    time = fold.end;
                }
            }
            time.checked_next_multiple_of(step)
        };
        let ticks = std::iter::successors(tick_from(self.origin), move |&last| tick_from(last.checked_add(1)?));
        ticks.take_while(move |&time| self.distance(time) <= reach)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_stall_takes_little_room_and_no_ticks() {
        let scale = TimeScale { origin: 5, folds: vec![15..335, 340..380] };
        assert_eq!(
            [5, 15, 175, 335, 340, 380, 390].map(|time| scale.distance(time)),
            [0., 10., 20., 30., 35., 55., 65.]
        );
        assert_eq!(scale.ticks(10, 70.0).collect::<Vec<_>>(), [10, 340, 380, 390]);
    }
}
