//! Decides what stands on the main line of the path's picture, what is folded, and which stalls get a band.

use std::cmp::Reverse;
use std::ops::Range;

use crate::compilers::aco::cycles::bound::{Bound, Tie};
use crate::compilers::aco::cycles::{Cause, Played, Segment};
use crate::compilers::aco::finishing::is_hint;
use crate::engine::views::graph::pieces::{self, Piece, is_marker};
use crate::engine::views::graph::waits::{Reasons, is_wait};
use crate::explain::dependencies::path as words;
use crate::ir::{InstrId, OpFlags, Program, Unit};
use crate::sorting::Arrange;
use crate::target::Target;
use crate::trace::Gist;
use crate::view::{GraphFold, Idle, Moment};

/// A line of at most this many has nothing folded.
const SHORT: usize = 8;
/// How many are singled out for their time, and how many mitigations besides.
const MOST_ALONE: usize = 24;
const MOST_MITIGATIONS: usize = 8;
const MOST_BANDS: usize = 30;
/// A stall gets a band from this many cycles, or from a tenth of its block's if that is at least `SHORTEST_BAND`.
const LONG_STALL: i64 = 16;
const SHORTEST_BAND: i64 = 4;

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Nowhere,
    Side,
    /// On the line, in a fold.
    Run,
    Alone,
}

pub struct Line<'a> {
    played: &'a [Played],
    /// By position in the block.
    places: Vec<Place>,
    /// Each with the position that it comes before, in order.
    stalls: Vec<(usize, Idle)>,
}

impl<'a> Line<'a> {
    /// The line has the path, and the waits that stand between two of its instructions for their sake.
    pub fn of(program: &Program, bound: &'a Bound, target: &Target, reasons: &Reasons) -> Self {
        let played = &bound.alone.instrs[..];
        // By instruction of the path: how long the next one waits for its memory request, or 0.
        let mut memory_times = vec![None; program.id_count()];
        for (at, step) in bound.path.iter().enumerate() {
            let onward = bound.path.get(at + 1).and_then(|next| next.link).map(|link| link.tie);
            memory_times[step.instr.index()] = Some(if let Some(Tie::Memory { time }) = onward { time } else { 0 });
        }
        let is_on_path = |id: InstrId| memory_times[id.index()].is_some();
        let serves_path = |gist: &Gist| gist.culprit.is_some_and(is_on_path) && gist.anchor.is_none_or(is_on_path);
        let awaits_path = |part: &Segment| matches!(part.cause, Cause::Counter { request, .. } if memory_times[request.index()] > Some(0));
        let place = |row: &Played| {
            let (instr, gists) = (&program[row.instr], reasons.get(&row.instr).map_or(&[][..], |gists| gists));
            let is_for_path = || gists.iter().any(serves_path) || row.segments.iter().any(awaits_path);
            match is_on_path(row.instr) || (is_wait(instr, target) && is_for_path()) {
                _ if is_hint(instr) || is_marker(instr) => Place::Nowhere,
                true => Place::Run,
                false => Place::Side,
            }
        };
        let places: Vec<_> = played.iter().map(place).collect();
        let mut line = Self { played, stalls: long_stalls(program, bound, &places, is_on_path), places };
        line.single_out(program, target, &memory_times);
        line
    }

    /// Takes out of the folds what says most: the ends, what takes long, and mitigations with what they stand between.
    fn single_out(&mut self, program: &Program, target: &Target, memory_times: &[Option<u16>]) {
        const NOTABLE: u32 = 8;
        let line: Vec<usize> = (0..self.places.len()).filter(|&at| self.places[at] == Place::Run).collect();
        let is_mitigation = |&at: &usize| {
            let instr = &program[self.played[at].instr];
            is_wait(instr, target) && !instr.is(OpFlags::COUNTER_WAIT)
        };
        let weigh = |(index, &at): (usize, &usize)| {
            let (row, instr) = (&self.played[at], &program[self.played[at].instr]);
            let memory_time = memory_times[row.instr.index()].map_or(0, u32::from);
            let weight = if line.len() <= SHORT || index == 0 || index + 1 == line.len() {
                u32::MAX
            } else if memory_time > 0 || instr.unit() == Unit::Sync {
                NOTABLE.max(memory_time).max(row.clk())
            } else {
                NOTABLE * u32::from(instr.is_transcendental())
            };
            (Reverse(weight), at)
        };
        let mut ranked: Vec<_> = line.iter().enumerate().map(weigh).filter(|(weight, _)| weight.0 > 0).collect();
        ranked.arrange();
        ranked.iter().take(MOST_ALONE).for_each(|&(_, at)| self.places[at] = Place::Alone);
        for three in line.windows(3).filter(|three| is_mitigation(&three[1])).take(MOST_MITIGATIONS) {
            three.iter().for_each(|&at| self.places[at] = Place::Alone);
        }
    }

    /// The nodes, and the moments that they and the stalls make.
    pub fn moments(self, unfolded: &[GraphFold]) -> (Vec<Piece>, Vec<Moment>) {
        let (mut pieces, mut moments) = (Vec::new(), Vec::new());
        let mut stalls = self.stalls.iter().peekable();
        let mut from = 0;
        while from < self.places.len() {
            while let Some((_, stall)) = stalls.next_if(|stall| stall.0 <= from) {
                moments.push(Moment::Stall(stall.clone()));
            }
            // A stretch runs up to the next band or the next node of the line that cannot share its fold.
            let limit = stalls.peek().map_or(self.places.len(), |stall| stall.0);
            let ends = |&at: &usize| match self.places[at] {
                Place::Alone => true,
                Place::Run => self.places[from] != Place::Run,
                Place::Side | Place::Nowhere => false,
            };
            let until = (from + 1..limit).find(ends).unwrap_or(limit);
            self.add_stretch(from..until, unfolded, &mut pieces, &mut moments);
            from = until;
        }
        moments.extend(stalls.map(|(_, stall)| Moment::Stall(stall.clone())));
        (pieces, moments)
    }

    /// Each piece of the line, followed by the side work that issues before the next.
    fn add_stretch(
        &self,
        stretch: Range<usize>,
        unfolded: &[GraphFold],
        pieces: &mut Vec<Piece>,
        moments: &mut Vec<Moment>,
    ) {
        let ids = |range: Range<usize>, places: &[Place]| -> Vec<InstrId> {
            range.filter(|&at| places.contains(&self.places[at])).map(|at| self.played[at].instr).collect()
        };
        let mut main = Vec::new();
        pieces::push(&mut main, &ids(stretch.clone(), &[Place::Run, Place::Alone]), unfolded);
        let (mut main, mut from) = (main.into_iter().peekable(), stretch.start);
        while from < stretch.end {
            if let Some(piece) = main.next() {
                moments.push(Moment::Main(start(&self.played[from])));
                pieces.push(piece);
            }
            let next = main.peek().and_then(|piece| (from..stretch.end).find(|&at| self.played[at].instr == piece[0]));
            let (until, before) = (next.unwrap_or(stretch.end), pieces.len());
            pieces::push(pieces, &ids(from..until, &[Place::Side]), unfolded);
            moments.extend((before..pieces.len()).map(|_| Moment::Side));
            from = until;
        }
    }
}

/// When it issues.
fn start(row: &Played) -> u32 {
    let stalled = row.segments.iter().take_while(|part| !matches!(part.cause, Cause::Issue(_)));
    stalled.fold(u32::try_from(row.begin).unwrap_or(u32::MAX), |time, part| time.saturating_add(part.cycles))
}

/// Stalls for one unit are one band, as long as nothing of the line comes between them.
fn long_stalls(
    program: &Program,
    bound: &Bound,
    places: &[Place],
    is_on_path: impl Fn(InstrId) -> bool,
) -> Vec<(usize, Idle)> {
    let least = (bound.alone.cycles / 10).clamp(SHORTEST_BAND, LONG_STALL);
    let unit = |segment: &Segment| if let Cause::Unit { unit, .. } = segment.cause { Some(unit) } else { None };
    // Each with its position, its instruction, and how many stalls it stands for.
    let mut long: Vec<(usize, InstrId, Segment, u32)> = Vec::new();
    let mut is_adjacent = false;
    for (at, row) in bound.alone.instrs.iter().enumerate() {
        let mut has_issued = false;
        for &segment in &row.segments {
            match long.last_mut() {
                _ if matches!(segment.cause, Cause::Issue(_)) => has_issued = true,
                _ if i64::from(segment.cycles) < least => {}
                Some((.., last, times)) if is_adjacent && unit(last).is_some() && unit(last) == unit(&segment) => {
                    (last.cycles, *times) = (last.cycles.saturating_add(segment.cycles), *times + 1);
                }
                _ => {
                    long.push((at + usize::from(has_issued), row.instr, segment, 1));
                    is_adjacent = true;
                }
            }
        }
        is_adjacent &= places[at] != Place::Run;
    }
    long.arrange_by_key(|(_, _, segment, _)| Reverse(segment.cycles));
    long.truncate(MOST_BANDS);
    long.arrange_by_key(|&(at, ..)| at);
    let idle = |(at, id, segment, times)| (at, words::stall(program, id, segment, times, &is_on_path));
    long.into_iter().map(idle).collect()
}
