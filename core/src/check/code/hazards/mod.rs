//! Follows every hazard from the instruction that begins it to wherever it ends.
//!
//! Each `OpenHazard` steps through the instructions on its own, as `life` says. This file does the accounting: when one
//! meets its trigger, either a mitigation has excused it on the way and gets the credit, or something is lacking.

mod disputes;
mod gfx1250;
mod life;
mod open;
mod replay;
mod scalar;
mod sequences;
mod spaced;
mod step;
mod vector;

pub use open::End;
pub(super) use open::{OpenHazard, Stage};
use smallvec::SmallVec;
pub(super) use step::Step;

use super::context::Context;
use super::graph::{is_call, is_jump};
use super::ledger::{Ledger, Recorder, solve_and_record_some};
use super::need::{Cause, Doubt, Field, Hold, Need};
use super::remedy;
use super::solve::{Carried, Excuse, Fact};
use crate::ir::{InstrId, RegRange};
use crate::rules::HazardRule;
use crate::sorting::Arrange;
use crate::target::Generation;

pub(super) fn check(context: &Context, ledger: &mut Ledger) {
    check_neighbours(context, ledger);
    solve_and_record_some(context, ledger, |stretch, state, recorder| {
        let mut walk = Walk { context, stretch, state, recorder, lacks: false };
        walk.state.extend(at_start(stretch, context).map(Carried::from));
        for &id in context.graph.instrs(stretch) {
            walk.visit(&Step::new(id, &context.program[id], context));
        }
        walk.lacks || context.judges_waits
    });
}

/// The rules that need no walk along paths.
pub(super) fn check_neighbours(context: &Context, ledger: &mut Ledger) {
    sequences::check(context, ledger);
    replay::check(context, ledger);
}

/// What `step` needs if it completes `open`, with any dispute about it.
pub(super) fn judged_need(open: &OpenHazard, step: &Step) -> Option<Need> {
    let need = open.need(step)?;
    let doubt = disputes::about(&need, step).map(Doubt::Disputed).or_else(|| gfx1250::doubt(&need, step));
    Some(Need { doubt: doubt.or(need.doubt), ..need })
}

/// The hazards that unseen code may have begun before `stretch`.
pub(super) fn at_start(stretch: usize, context: &Context) -> impl Iterator<Item = OpenHazard> {
    let first = context.graph.order.first().filter(|_| stretch == 0 && context.starts_midway);
    first
        .into_iter()
        .flat_map(|&first| scalar::unseen_reads(first, context).chain(OpenHazard::on_entry(first, context)))
}

struct Walk<'a, 'r> {
    context: &'a Context<'a>,
    stretch: usize,
    state: &'a mut Vec<Carried<OpenHazard>>,
    recorder: Option<&'a mut Recorder<'r>>,
    lacks: bool,
}

impl Walk<'_, '_> {
    fn visit(&mut self, step: &Step) {
        self.excuse_waited(step);
        self.trigger(step, |item| match item.excuse {
            // LLVM's form of this rule would end at the very wait that is being judged.
            Some(_) if item.fact.shape.rule == HazardRule::ValuPartialForwarding => item.fact.need(step),
            _ => judged_need(&item.fact, step),
        });
        self.pass(step);
        OpenHazard::begin(step, self.context.hazards_ahead_of(step.id), &mut |open| add(self.state, open.into()));
        if is_jump(step.instr) || is_call(step.instr) {
            // Unknown code follows, so the jump or call stands in for every trigger.
            let rule = match self.context.generation {
                Generation::Gfx8 | Generation::Gfx9 => HazardRule::ResolveAllGfx8,
                Generation::Gfx10 | Generation::Gfx10_3 => HazardRule::ResolveAllGfx10,
                Generation::Gfx11 | Generation::Gfx11_5 | Generation::Gfx12 => HazardRule::ResolveAllGfx11,
                // Only ACO asks for this, and it does not compile for these chips.
                Generation::Gfx12_5 => return self.state.retain(|_| !is_call(step.instr)),
            };
            let (cause, doubt) = (Cause::Hazard(rule), Some(Doubt::LaterCode));
            let certain = |open: &&OpenHazard| open.doubt.is_none() && open.source != step.id;
            self.trigger(step, |item| {
                let need = match Some(&item.fact).filter(certain)? {
                    open if open.is_spaced() => spaced::need_on_leaving(open, step)?,
                    open => open.need_of(step.id, RegRange { bits: None, ..open.shape.regs })?,
                };
                Some(Need { cause, doubt, others: [None; 2], ..need })
            });
        }
        if is_call(step.instr) {
            // Called code is taken to cure what can be cured, and may read any register.
            self.state.retain(|item| item.fact.hold().is_none());
            scalar::unseen_reads(step.id, self.context).for_each(|open| add(self.state, open.into()));
        }
    }

    /// Of several waits that would each end a hazard, the last one gets the credit.
    fn excuse_waited(&mut self, step: &Step) {
        if step.holds.is_empty() || self.state.is_empty() {
            return;
        }
        self.state.retain_mut(|item| {
            let Some(field) = item.fact.waited_by(step) else { return true };
            item.excuse = Some(Excuse { by: step.id, field, amount: 0 });
            self.context.judges_waits
        });
        super::solve::keep_strictest(self.state);
    }

    /// Accounts for the hazards that `step` completes. Most of them end there.
    fn trigger(&mut self, step: &Step, need_of: impl Fn(&Carried<OpenHazard>) -> Option<Need>) {
        if self.state.is_empty() {
            return;
        }
        let mut confirmed: SmallVec<[Excuse; 2]> = SmallVec::new();
        let mut unmet: Vec<Need> = Vec::new();
        self.state.retain(|item| {
            let Some(mut need) = need_of(item) else { return true };
            // An LDS-direct load has bounds of its own, and only those can be above 0.
            let own = step.holds.iter().find(|own| own.field == need.hold.field && step.instr.is_lds_direct());
            let met_here = own.is_some_and(|own| own.amount <= need.hold.amount);
            // Once one path has given ACO a bound, it searches the others no further than that, and may miss this.
            let is_beyond = !met_here && own.is_some_and(|own| own.amount <= need.distance);
            if is_beyond && (item.trail.has_jumped() || !self.context.graph.instrs(self.stretch).contains(&need.source))
            {
                need.doubt.get_or_insert(Doubt::SearchOrder);
            }
            // A later trigger may need more than this one, or need it beyond dispute.
            let may_need_more =
                item.fact.doubt.is_none() && (item.fact.is_spaced() || matches!(need.doubt, Some(Doubt::Disputed(_))));
            let credit = match item.excuse {
                _ if met_here => Some((step.id, need.hold)),
                Some(Excuse { by, field, amount }) => {
                    let amount = if field == Field::WaitStates { amount.min(need.hold.amount) } else { amount };
                    confirmed.extend(item.excuse.filter(|excuse| excuse.amount == amount && need.doubt.is_none()));
                    Some((by, Hold { field, amount }))
                }
                None => None,
            };
            if credit.is_none() && self.context.refutes(&need, &item.fact, None) {
                return true;
            }
            self.lacks |= credit.is_none();
            let is_unmet = credit.is_none() && need.doubt.is_none();
            let stays = is_unmet && self.context.tolerates(step.id);
            unmet.extend((is_unmet && !stays).then(|| need.clone()));
            if let Some(recorder) = &mut self.recorder {
                let need = recorder.with_path(need, item.trail);
                match credit {
                    Some((wait, hold)) => _ = recorder.ledger.credit(wait, Need { hold, ..need }),
                    None => recorder.ledger.lack(self.context.doubting(need)),
                }
            }
            // What wait states have excused goes on, since a later trigger may need more of them than this one.
            item.excuse.is_some_and(|excuse| excuse.field == Field::WaitStates)
                || (met_here && item.excuse.is_none())
                || may_need_more
                || stays
        });
        // A mitigation that is needed stays, so whatever else it settles is settled for good.
        self.state.retain(|item| item.excuse.is_none_or(|excuse| !confirmed.contains(&excuse)));
        unmet.arrange_by_key(|need| std::cmp::Reverse(need.hold.strictness()));
        let mut cured: SmallVec<[Field; 2]> = SmallVec::new();
        for need in unmet {
            if !cured.contains(&need.hold.field) {
                cured.push(need.hold.field);
                self.suppose_cure(&need);
            }
        }
    }

    /// Goes on as if the missing mitigation were there, so that one fault is reported once.
    fn suppose_cure(&mut self, need: &Need) {
        if self.context.program[need.trigger].is_lds_direct() && need.hold.amount > 0 {
            return;
        }
        for instr in remedy::instructions(need, self.context) {
            let cure = Step::new(need.trigger, &instr, self.context);
            self.state
                .retain_mut(|item| item.fact.waited_by(&cure).is_none() && item.fact.pass(&cure, &mut |_| ()).is_ok());
        }
    }

    /// Moves every hazard past `step`.
    fn pass(&mut self, step: &Step) {
        if self.state.is_empty() {
            return;
        }
        let spacing = step.spacing().filter(|_| self.context.judges_waits).map(|Hold { field, amount }| Excuse {
            by: step.id,
            field,
            amount,
        });
        let mut born: SmallVec<[Carried<OpenHazard>; 4]> = SmallVec::new();
        self.state.retain_mut(|item| {
            let before = *item;
            let goes_on = item.fact.pass(step, &mut |fact| born.push(follower(&before, fact))).is_ok();
            if spacing.is_none() || (goes_on && item.fact.shape == before.fact.shape) {
                return goes_on;
            }
            // To learn whether this padding is needed, an excused copy of the hazard goes on as if it were not there.
            match before.excuse {
                None => born.push(Carried { excuse: spacing, ..before }),
                Some(_) if goes_on => *item = before,
                Some(Excuse { field: Field::WaitStates | Field::Separator, .. }) => {
                    born.push(Carried { excuse: spacing, ..before });
                }
                Some(_) => born.push(before),
            }
            goes_on
        });
        let may_repeat = born.iter().any(|item| item.fact.is_spaced());
        born.into_iter().for_each(|item| add(self.state, item));
        if may_repeat {
            super::solve::keep_strictest(self.state);
        }
    }
}

/// The next stage of `parent`. Its path starts anew if its source does.
fn follower(parent: &Carried<OpenHazard>, fact: OpenHazard) -> Carried<OpenHazard> {
    let trail = if fact.source == parent.fact.source { parent.trail } else { Default::default() };
    Carried { fact, excuse: parent.excuse, trail }
}

/// Replaces an older hazard that can do nothing which this one cannot.
fn add(state: &mut Vec<Carried<OpenHazard>>, item: Carried<OpenHazard>) {
    let key = item.fact.key();
    // Spaced hazards are many, and one that has just begun is like no other.
    if !item.fact.is_spaced() {
        state.retain(|old| old.fact.key() != key || (item.excuse.is_some() && old.excuse != item.excuse));
    }
    state.push(item);
}

/// Whether code outside the text may have begun a hazard that the mitigation `id` is there for.
pub(super) fn may_be_for_unseen(id: InstrId, field: Field, near_unseen: &[InstrId], context: &Context) -> bool {
    use crate::ir::DepctrField::{SaSdst, VaSdst, VaVcc};
    let lasts_for_ever = HazardRule::ValuReadSgprSalu.applies_to(context.target)
        && matches!(field, Field::Depctr(SaSdst | VaSdst | VaVcc));
    !matches!(field, Field::Counter(_))
        && (near_unseen.binary_search(&id).is_ok() || (lasts_for_ever && (context.starts_midway || context.has_calls)))
}
