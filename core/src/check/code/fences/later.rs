//! Open LDS writes, fills and write-backs anywhere in a program. Only the last can be beyond doubt.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::open::{Open, Shape};
use super::step::{Kind, Point, Step, Steps};
use crate::check::code::context::Context;
use crate::check::code::graph::is_call;
use crate::check::code::ledger::{Ledger, Recorder, solve_and_record};
use crate::check::code::need::{Cause, Doubt, Field, Hold, MemoryDoubt, Need};
use crate::check::code::solve::{Carried, Fact, Trail};
use crate::ir::{Format, InstrId, RegRange};
use crate::rules::WaitRule;
use crate::sorting::Arrange;

/// Up to this many, the fills of a program are followed one by one.
const MOST_SINGLE_FILLS: usize = 512;

/// What an access is followed for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Goal {
    /// An LDS write, to a barrier.
    Barrier,
    /// From there on to an LDS read.
    ReadAfter(InstrId),
    /// A fill, to any LDS access.
    LdsAccess,
    /// A fill, to an LDS read with no wait on its counter.
    UnwaitedRead,
    /// From there on back to the fill.
    Round(InstrId),
    /// A write-back, to a store or an atomic.
    Release,
}

#[derive(Clone, Copy)]
struct Watch {
    open: Open,
    goal: Goal,
    /// The way to the instruction that `goal` names.
    way: Trail,
    /// A line on the way that was not understood.
    unread: Option<InstrId>,
    /// Whether it gets a finding of its own. Otherwise the youngest of its kind speaks for all.
    is_single: bool,
}

impl Fact for Watch {
    type Key = (Shape, Goal, Option<InstrId>, bool);

    fn key(&self) -> Self::Key {
        let own = self.is_single.then_some(self.open.source);
        let goal = if let Goal::Round(_) = self.goal { Goal::Round(self.open.source) } else { self.goal };
        (self.open.shape(), goal, own, self.unread.is_some())
    }

    fn slack(&self) -> u8 {
        self.open.younger
    }

    fn origin(&self) -> Option<(InstrId, RegRange)> {
        Some(self.open.origin())
    }
}

/// The waits that `supposed` asks for are taken to be there, so that one fault is reported once.
pub(super) fn check(context: &Context, steps: &Steps, supposed: &[Need], ledger: &mut Ledger) -> Vec<Need> {
    let mut found = FxHashMap::default();
    let supposed: FxHashSet<_> = supposed.iter().map(|need| (need.trigger, need.hold.field)).collect();
    let has_few_fills = steps.all().filter(|step| step.is(Kind::Fill)).count() <= MOST_SINGLE_FILLS;
    solve_and_record(context, ledger, |stretch, state, recorder| {
        let mut walk = Walk { context, recorder: recorder.as_deref(), found: &mut found };
        for step in steps.within(stretch) {
            if !context.effort.spend(state.len()) {
                return;
            }
            let mut born = Vec::new();
            state.retain_mut(|item: &mut Carried<Watch>| {
                let is_supposed = supposed.contains(&(step.id, Field::Counter(item.fact.open.counter)));
                (!is_supposed || item.fact.is_past_waiting()) && walk.visit(item, step, &mut born)
            });
            born.extend(begin(step, has_few_fills, context).map(Carried::from));
            for item in born {
                let key = item.fact.key();
                state.retain(|old| old.fact.key() != key);
                state.push(item);
            }
        }
    });
    let mut found: Vec<Need> = found.into_values().collect();
    found.arrange_by_key(|need| context.position(need.source));
    found
}

fn begin(step: &Step, has_few_fills: bool, context: &Context) -> impl Iterator<Item = Watch> {
    let goals: &[Goal] = match step.access.map(|access| access.kind) {
        Some(Kind::LdsWrite) if !context.is_one_wave() => &[Goal::Barrier],
        Some(Kind::Fill) => &[Goal::LdsAccess, Goal::UnwaitedRead],
        Some(Kind::WriteBack) => &[Goal::Release],
        _ => &[],
    };
    let open = goals.first().and_then(|_| Open::left_by(step, context.generation).first().copied());
    let is_single = has_few_fills && step.is(Kind::Fill);
    goals
        .iter()
        .filter_map(move |&goal| Some(Watch { open: open?, goal, way: Trail::default(), unread: None, is_single }))
}

impl Watch {
    /// Whether a wait would come too late.
    fn is_past_waiting(&self) -> bool {
        matches!(self.goal, Goal::ReadAfter(_))
    }

    fn is_ended_by(&self, step: &Step, context: &Context) -> bool {
        match self.goal {
            _ if is_call(step.instr) => true,
            Goal::ReadAfter(_) => step.point == Some(Point::Barrier),
            Goal::UnwaitedRead | Goal::Round(_) => {
                step.holds.iter().any(|hold| hold.field == Field::Counter(self.open.counter))
            }
            _ => {
                self.open.finished_by(step).is_some()
                    || (self.open.is_seen_off_by(step, context) && !context.target.launch.spans_two_units)
            }
        }
    }
}

struct Walk<'a, 'r> {
    context: &'a Context<'a>,
    recorder: Option<&'a Recorder<'r>>,
    /// By the barrier, fill or write-back that they are about.
    found: &'a mut FxHashMap<InstrId, Need>,
}

impl Walk<'_, '_> {
    /// Moves `item` past `step`, and returns whether it goes on.
    fn visit(&mut self, item: &mut Carried<Watch>, step: &Step, born: &mut Vec<Carried<Watch>>) -> bool {
        let (Watch { open, goal, way, unread, .. }, trail) = (item.fact, item.trail);
        if item.fact.is_ended_by(step, self.context) {
            return false;
        }
        let doubted = |doubt, need| Need { doubt: Some(Doubt::Memory(doubt)), ..need };
        let (context, is_write) = (self.context, step.is(Kind::Store) || step.is(Kind::Atomic));
        let can_run = || !open.is_refuted(&open.need(WaitRule::PathRefute, step.id), context);
        match goal {
            Goal::Barrier if step.point == Some(Point::Barrier) && can_run() => {
                born.push(Carried { fact: Watch { goal: Goal::ReadAfter(step.id), way: trail, ..item.fact }, ..*item });
            }
            Goal::ReadAfter(barrier) if step.is(Kind::LdsRead) => {
                let doubt = if open.has_left { MemoryDoubt::TwoUnits } else { MemoryDoubt::Addresses };
                let need = Need { others: [Some(step.id), None], ..open.need(WaitRule::OpenWrite, barrier) };
                self.report(barrier, doubted(doubt, need), way);
                return false;
            }
            Goal::ReadAfter(_) => return true,
            Goal::LdsAccess if (step.is(Kind::LdsRead) || step.is(Kind::LdsWrite)) && can_run() => {
                let need =
                    Need { hold: Hold::counter(open.counter, open.younger), ..open.need(WaitRule::LdsDma, step.id) };
                self.report(open.source, doubted(MemoryDoubt::Addresses, need), trail);
                return false;
            }
            Goal::UnwaitedRead if step.is(Kind::LdsRead) && can_run() => {
                (item.fact.goal, item.fact.way) = (Goal::Round(step.id), trail)
            }
            Goal::Round(read) if step.id == open.source => {
                self.report(open.source, doubted(MemoryDoubt::Addresses, open.need(WaitRule::NeverWaited, read)), way);
                return false;
            }
            // No other wave can see scratch memory.
            Goal::Release if is_write && step.instr.format() != Format::Scratch && can_run() => {
                let need = Need { doubt: unread.map(Doubt::Unread), ..open.need(WaitRule::ReleaseWriteback, step.id) };
                if step.is(Kind::Atomic) || step.access.is_some_and(|access| access.is_marked) {
                    self.report(open.source, need, trail);
                    return false;
                }
                self.report(open.source, doubted(MemoryDoubt::PlainStore, need), trail);
            }
            _ => {}
        }
        let (watch, capacity) = (&mut item.fact, open.counter.capacity(self.context.generation));
        watch.unread = unread.or(step.instr.is_opaque().then_some(step.id));
        watch.open.has_left |= open.is_seen_off_by(step, self.context);
        // A fill with as many operations behind it as the counter can hold is let go, so that only so many are followed.
        watch.open.pass(step, capacity - u8::from(open.access.kind != Kind::Fill));
        watch.open.younger < capacity
    }

    /// Keeps the gravest need about `subject`, and of those the first in the listing.
    fn report(&mut self, subject: InstrId, need: Need, trail: Trail) {
        let Some(recorder) = self.recorder else { return };
        let need = self.context.doubting(recorder.with_path(need, trail));
        let rank = |need: &Need| (need.doubt.is_none(), need.cause == Cause::Wait(WaitRule::NeverWaited));
        match self.found.entry(subject) {
            Entry::Occupied(known) if rank(known.get()) >= rank(&need) => {}
            entry => _ = entry.insert_entry(need),
        }
    }
}
