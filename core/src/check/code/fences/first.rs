//! The way from a kernel's entry to its first LDS read.
//!
//! Until then there is no other buffer, so if nothing that writes LDS has finished, the read can find nothing of use.

use super::open::{Open, Shape};
use super::step::{Kind, Point, Step, Steps};
use crate::analysis::memory_events::largest_count;
use crate::check::code::context::Context;
use crate::check::code::ledger::{Ledger, solve_and_record};
use crate::check::code::need::{Doubt, MemoryDoubt, Need};
use crate::check::code::solve::{Carried, Fact, Trail};
use crate::ir::{Format, InstrId, Reg, RegRange};
use crate::rules::WaitRule;

/// What has happened to LDS on one path.
#[derive(Clone, Copy, Default)]
struct Start {
    /// The oldest write or fill on each counter, the very first in front. If any has finished, one of these has.
    oldest: [Option<Open>; 3],
    /// The first barrier with any of them open, and the way to it.
    crossed: Option<(InstrId, Trail)>,
    /// Whether one has finished since then.
    has_finished: bool,
    /// Whether one had left the wave by then.
    has_left: bool,
    has_m0: bool,
}

impl Fact for Start {
    type Key = ([Option<Shape>; 3], Option<InstrId>, [bool; 3]);

    fn key(&self) -> Self::Key {
        let flags = [self.has_finished, self.has_left, self.has_m0];
        (self.oldest.map(|open| Some(open?.shape())), self.crossed.map(|(barrier, _)| barrier), flags)
    }

    fn slack(&self) -> u8 {
        self.oldest.iter().flatten().map(|open| open.younger).sum()
    }

    fn origin(&self) -> Option<(InstrId, RegRange)> {
        Some(self.oldest[0]?.origin())
    }
}

/// One need for each instruction and counter.
pub(super) fn check(context: &Context, steps: &Steps, ledger: &mut Ledger) -> Vec<Need> {
    let mut found: Vec<Need> = Vec::new();
    solve_and_record(context, ledger, |stretch, state: &mut Vec<Carried<Start>>, recorder| {
        state.extend((stretch == 0).then(|| Carried::from(Start::default())));
        state.retain_mut(|item| {
            for step in steps.within(stretch) {
                if !item.fact.wait(step, context) {
                    return false;
                }
                if step.is(Kind::LdsRead) {
                    if let (Some(recorder), Some((need, trail))) = (&recorder, need_of(item, step, context)) {
                        keep_gravest(&mut found, context.doubting(recorder.with_path(need, trail)));
                    }
                    return false;
                }
                if !pass(item, step, context) {
                    return false;
                }
            }
            true
        });
    });
    found
}

fn keep_gravest(found: &mut Vec<Need>, need: Need) {
    match found.iter_mut().find(|known| (known.trigger, known.hold) == (need.trigger, need.hold)) {
        Some(known) if need.doubt.is_none() && known.doubt.is_some() => *known = need,
        Some(_) => {}
        None => found.push(need),
    }
}

impl Start {
    /// Applies the waits of `step`, and returns whether a finding is still possible.
    fn wait(&mut self, step: &Step, context: &Context) -> bool {
        let opens = || self.oldest.iter().flatten();
        let leaves = opens().any(|open| open.is_seen_off_by(step, context));
        if opens().any(|open| open.finished_by(step).is_some()) || (leaves && !context.target.launch.spans_two_units) {
            self.has_finished = true;
            return self.crossed.is_some();
        }
        self.has_left |= leaves && self.crossed.is_none();
        true
    }
}

/// Moves the path past `step`, and returns whether it goes on.
fn pass(Carried { fact, trail, .. }: &mut Carried<Start>, step: &Step, context: &Context) -> bool {
    let may_write_lds = step.instr.format() == Format::Flat && (step.is(Kind::Store) || step.is(Kind::Atomic));
    // A barrier in LDS can learn of a fill's end without any wait.
    let meets_in_lds = step.is(Kind::Atomic) && step.instr.is_ds();
    // A kernel starts with nothing of use in `m0`, so a fill that reads it unset follows code that is not in the text.
    let is_misplaced = step.is(Kind::Fill) && !fact.has_m0 && step.instr.reads().any(|reg| reg == Reg::M0);
    let is_unshared = step.is(Kind::LdsWrite) && context.is_one_wave();
    match step.point {
        _ if may_write_lds || meets_in_lds || is_misplaced || is_unshared => return false,
        Some(Point::UnseenCode) => return false,
        Some(Point::Barrier) if fact.has_finished => return false,
        Some(Point::Barrier) if fact.oldest[0].is_some() => _ = fact.crossed.get_or_insert((step.id, *trail)),
        _ => {}
    }
    fact.has_m0 |= step.sets_m0;
    for open in fact.oldest.iter_mut().flatten() {
        open.pass(step, largest_count(open.counter, context.generation));
    }
    for open in Open::left_by(step, context.generation).into_iter().filter(|open| open.access.kind.writes_lds()) {
        if fact.oldest[0].is_none() {
            *trail = Trail::default();
        }
        if let Some(slot) = fact.oldest.iter_mut().find(|slot| slot.is_none_or(|it| it.counter == open.counter)) {
            slot.get_or_insert(open);
        }
    }
    true
}

fn need_of(Carried { fact, trail, .. }: &Carried<Start>, read: &Step, context: &Context) -> Option<(Need, Trail)> {
    let first = fact.oldest[0]?;
    let (need, trail) = match fact.crossed {
        Some((barrier, trail)) => {
            (Need { others: [Some(read.id), None], ..first.need(WaitRule::FirstWrite, barrier) }, trail)
        }
        None if fact.oldest.iter().flatten().any(|open| open.access.kind == Kind::LdsWrite) => return None,
        None => (first.need(WaitRule::FirstFill, read.id), *trail),
    };
    let doubt =
        fact.has_left.then_some(MemoryDoubt::TwoUnits).or(context.starts_midway.then_some(MemoryDoubt::EarlierData));
    (!first.is_refuted(&need, context)).then(|| (Need { doubt: doubt.map(Doubt::Memory), ..need }, trail))
}
