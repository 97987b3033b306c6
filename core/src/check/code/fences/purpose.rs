//! What the part of a wait that no register needs is for.
//!
//! Each access that this part finishes is followed on as if the part were gone, until a wait that a register does need
//! finishes it. What it meets on the way decides. Of several waits that would each do, the first gets the credit.

use rustc_hash::FxHashMap;

use super::open::{Open, Shape};
use super::step::{Access, Kind, Point, Step, Steps};
use crate::check::code::context::Context;
use crate::check::code::ledger::{Ledger, MayOrder, Recorder, solve_and_record};
use crate::check::code::need::{Field, Hold, Need};
use crate::check::code::solve::{Carried, EXCUSED_PER_STRETCH, Excuse, Fact, keep_strictest};
use crate::ir::{Counter, DepctrField, InstrId};
use crate::rules::WaitRule;
use crate::target::{Features, Generation};

const SOURCES: Field = Field::Depctr(DepctrField::VmVsrc);

/// What a wait has done to an access.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Fate {
    Open,
    Finished,
    /// By a count of 0 on a counter that no register needs, which is how a fence looks.
    Drained,
    /// It has only left the wave.
    SeenOff,
}

#[derive(Clone, Copy)]
struct Followed {
    open: Open,
    fate: Fate,
}

impl Fact for Followed {
    type Key = (Shape, Fate, u8);

    fn key(&self) -> Self::Key {
        // A wait may finish an older access and spare a younger, so until one has, each age counts.
        (self.open.shape(), self.fate, if self.fate == Fate::Open { self.open.younger } else { 0 })
    }

    fn slack(&self) -> u8 {
        self.open.younger
    }
}

/// Notes in `ledger`, which has the needs of all registers and hazards, the waits that order memory or may do so.
pub(in crate::check::code) fn credit(context: &Context, ledger: &mut Ledger) {
    let steps = Steps::of(context);
    let (mut needed, mut surplus, mut oldest) = (FxHashMap::default(), Vec::new(), [0; Counter::ALL.len()]);
    for (id, hold) in steps.all().flat_map(|step| step.holds.iter().map(|&hold| (step.id, hold))) {
        let need = ledger.usage.get(&(id, hold.field)).and_then(|usage| Some(usage.need.as_ref()?.hold.amount));
        needed.extend(need.map(|count| ((id, hold.field), count)));
        if let Field::Counter(counter) = hold.field {
            oldest[counter as usize] = oldest[counter as usize].max(need.unwrap_or(hold.amount));
        }
        let is_for_memory = matches!(hold.field, SOURCES | Field::Counter(_));
        surplus.extend((is_for_memory && need != Some(hold.amount)).then_some((id, hold.field)));
    }
    if surplus.is_empty() {
        return;
    }
    let has_barriers = steps.all().any(|step| step.point == Some(Point::Barrier));
    let walker = Walker { context, needed, oldest, has_barriers };
    solve_and_record(context, ledger, |stretch, state, mut recorder| {
        for step in steps.within(stretch) {
            if !context.effort.spend(state.len()) {
                return;
            }
            walker.wait(step, state);
            state.retain(|item| walker.meet(item, step, &mut recorder));
            walker.issue(step, state);
            give_up_on_oldest(state, &mut recorder);
        }
        let ends = context.graph.instrs(stretch).last().is_some_and(|&last| context.program[last].ends_program());
        if let Some(recorder) = recorder.filter(|_| !ends && context.graph.stretches[stretch].exits.is_empty()) {
            // The text stops, but the code goes on.
            for item in
                state.iter().filter(|item| item.fact.fate != Fate::SeenOff && is_observed(item.fact.open.access))
            {
                may_order(item, None, recorder);
            }
        }
    });
    if context.effort.is_spent() {
        surplus.into_iter().for_each(|(id, field)| ledger.usage(id, field).undecided = true);
    }
}

struct Walker<'a> {
    context: &'a Context<'a>,
    /// For each part of a wait that something needs, the largest count that would do.
    needed: FxHashMap<(InstrId, Field), u8>,
    /// For each counter, the age beyond which no wait tells two accesses apart.
    oldest: [u8; Counter::ALL.len()],
    has_barriers: bool,
}

impl Walker<'_> {
    fn wait(&self, step: &Step, state: &mut Vec<Carried<Followed>>) {
        if step.holds.is_empty() {
            return;
        }
        let mut seen_off = Vec::new();
        state.retain_mut(|item| {
            let Followed { open, fate } = item.fact;
            if let Some(Hold { field, amount }) = open.finished_by(step) {
                let needed = self.needed.get(&(step.id, field));
                if fate == Fate::SeenOff || needed.is_some_and(|&count| count <= open.younger) {
                    return false;
                }
                if fate == Fate::Open {
                    item.fact.fate = if amount == 0 && needed.is_none() { Fate::Drained } else { Fate::Finished };
                    item.excuse = Some(Excuse { by: step.id, field, amount });
                }
            } else if fate == Fate::Open && !open.has_left && self.has_barriers && step.sees_off() {
                item.fact.open.has_left = true;
                let excuse = Some(Excuse { by: step.id, field: SOURCES, amount: 0 });
                let copy = Carried { fact: Followed { open, fate: Fate::SeenOff }, excuse, ..*item };
                seen_off.extend((!self.needed.contains_key(&(step.id, SOURCES))).then_some(copy));
            }
            true
        });
        state.append(&mut seen_off);
        keep_strictest(state);
    }

    /// Notes what it means that `item` would be open at `step`, and returns whether there is more to learn from it.
    fn meet(&self, item: &Carried<Followed>, step: &Step, recorder: &mut Option<&mut Recorder>) -> bool {
        let Followed { open, fate } = item.fact;
        let Some(Excuse { by, field, amount }) = item.excuse else { return true };
        let (at_barrier, barrier_rule) = (step.point == Some(Point::Barrier), self.rule_at_barrier(&item.fact));
        let releases = open.access.kind == Kind::WriteBack && (step.is(Kind::Store) || step.is(Kind::Atomic));
        if let Some(rule) = barrier_rule.filter(|_| at_barrier).or(releases.then_some(WaitRule::ReleaseWriteback)) {
            if let Some(recorder) = recorder {
                let need = Need { hold: Hold { field, amount }, ..open.need(rule, step.id) };
                let need = recorder.with_path(need, item.trail);
                recorder.ledger.credit(by, need);
                recorder.ledger.usage(by, field).orders = true;
            }
            return false;
        }
        let matters = match fate {
            Fate::SeenOff => at_barrier,
            _ => step.point.is_some() || may_clash(&item.fact, step),
        };
        if let Some(recorder) = recorder.as_mut().filter(|_| matters) {
            may_order(item, Some(step.id), recorder);
        }
        !matters || (barrier_rule.is_some() && self.has_barriers) || open.access.kind == Kind::WriteBack
    }

    /// The rule by which a barrier needs the wait that settled `access`.
    fn rule_at_barrier(&self, Followed { open, fate }: &Followed) -> Option<WaitRule> {
        let backs_off = self.context.generation >= Generation::Gfx10 || self.context.target.gpu.has(Features::CDNA2);
        match open.access.kind {
            Kind::LdsWrite if *fate == Fate::SeenOff => Some(WaitRule::LeftWave),
            _ if *fate == Fate::SeenOff => None,
            Kind::LdsWrite | Kind::Fill => Some(WaitRule::OpenWrite),
            _ => (!backs_off).then_some(WaitRule::BarrierDrains),
        }
    }

    fn issue(&self, step: &Step, state: &mut Vec<Carried<Followed>>) {
        if step.events.is_empty() && step.access.is_none() {
            return;
        }
        for Followed { open, .. } in state.iter_mut().map(|item| &mut item.fact) {
            open.pass(step, self.oldest[open.counter as usize]);
        }
        let is_scalar_load = step.instr.is_smem() && step.is(Kind::Load);
        let begun = Open::left_by(step, self.context.generation).into_iter().filter(|_| !is_scalar_load);
        // In front, so that it is the one that stays of those with its key.
        state.splice(0..0, begun.map(|open| Followed { open, fate: Fate::Open }.into()));
        keep_strictest(state);
    }
}

/// If too many finished accesses are followed, leaves the waits of the oldest unjudged.
fn give_up_on_oldest(state: &mut Vec<Carried<Followed>>, recorder: &mut Option<&mut Recorder>) {
    let mut room = EXCUSED_PER_STRETCH;
    state.retain(|item| {
        let Some(Excuse { by, field, .. }) = item.excuse else { return true };
        let fits = room > 0;
        room -= usize::from(fits);
        if let Some(recorder) = recorder.as_mut().filter(|_| !fits) {
            recorder.ledger.usage(by, field).undecided = true;
        }
        fits
    });
}

fn may_order(item: &Carried<Followed>, meets: Option<InstrId>, recorder: &mut Recorder) {
    if let Some(Excuse { by, field, .. }) = item.excuse {
        recorder.ledger.usage(by, field).may_order.get_or_insert(MayOrder { access: item.fact.open.source, meets });
    }
}

/// Whether any later access may be meant to see it done.
fn is_observed(access: Access) -> bool {
    access.is_marked || !matches!(access.kind, Kind::Load | Kind::LdsRead)
}

/// Whether the order of the two may matter although nothing says so.
fn may_clash(Followed { open, fate }: &Followed, step: &Step) -> bool {
    let Some(later) = step.access else {
        // An export lets the next stage start, which may read what this one has stored.
        return step.instr.is_export() && matches!(open.access.kind, Kind::Store | Kind::Atomic);
    };
    let overwrites = match later.kind {
        Kind::Fill => open.access.kind == Kind::LdsRead,
        Kind::Store | Kind::LdsWrite => *fate == Fate::Drained,
        _ => false,
    };
    !(open.access.is_ds && later.is_ds) && (is_observed(open.access) || overwrites)
}
