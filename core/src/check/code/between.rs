//! Why a hazard or a wait does or does not apply between two given instructions.
//!
//! It follows only the facts that the first instruction has a part in, and asks of each that reaches the second what became
//! of it on the way.

use super::context::Context;
use super::graph::{Lanes, is_call};
use super::hazards::{self, End, OpenHazard, Stage, Step};
use super::ledger::{Ledger, Usage};
use super::locks;
use super::need::{Cause, Doubt, Field, Hold, MemoryDoubt, Need, Subject};
use super::solve::{Carried, Fact, Solution, solve};
use super::trials::NO_REGS;
use super::waits::{Claim, Consumer, Issued, Unfinished};
use super::{fences, upkeep};
use crate::ir::{DepctrField, InstrId, Program, Storage};
use crate::rules::{HazardRule, WaitRule};
use crate::sorting::Arrange;
use crate::target::Target;

/// What one rule says about the pair.
#[derive(Clone, Debug, PartialEq)]
pub enum Relation {
    /// On some path nothing stands between them.
    Open(Need),
    /// The same, but no wave can take such a path.
    Refuted(Need),
    /// It would apply, but on every path something ends it first. This is one of them.
    Ended { need: Need, by: InstrId, how: Ending },
    /// Both write one register, and by this rule neither disturbs the other.
    InOrder(WaitRule),
    /// The first begins this hazard, and the second does not complete it.
    Incomplete(HazardRule),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Waited(Field),
    Called,
    Passed(End),
}

/// `None` if the wave cannot run `second` after `first`.
pub fn between(program: &Program, target: &Target, first: InstrId, second: InstrId) -> Option<Vec<Relation>> {
    let context = Context::new(program, target);
    if !context.graph.leads(first, second) {
        return None;
    }
    let mut found = by_waits(&context, first, second);
    found.extend(by_hazards(&context, first, second));
    found.extend(by_neighbours(&context, first, second));
    found.extend(by_locks(&context, [first, second]));
    found.extend(by_order(&context, first, second));
    let mut found: Vec<Relation> = found.into_iter().map(|relation| relation.on_real_paths(&context)).collect();
    let rank = |relation: &Relation| match relation {
        Relation::Open(need) => (0, need.doubt.is_some(), u8::MAX - need.hold.strictness()),
        Relation::Refuted(need) | Relation::Ended { need, .. } => (1, need.doubt.is_some(), 0),
        _ => (2, false, 0),
    };
    found.arrange_by_key(rank);
    let mut seen = rustc_hash::FxHashSet::default();
    found.retain(|relation| seen.insert(relation.cause()));
    Some(found)
}

impl Relation {
    fn on_real_paths(self, context: &Context) -> Self {
        let Self::Open(need) = self else { return self };
        let operations = Unfinished::left_by(need.source, &context.program[need.source], context);
        let waited_for = operations.iter().find(|operation| need.hold.field == Field::Counter(operation.counter));
        match context.refutes_on(&need, NO_REGS, waited_for.and_then(|it| it.queue(context.generation))) {
            true => Self::Refuted(need),
            false => Self::Open(context.doubting(need)),
        }
    }

    pub fn cause(&self) -> Cause {
        match self {
            Self::Open(need) | Self::Refuted(need) | Self::Ended { need, .. } => need.cause,
            Self::InOrder(rule) => Cause::Wait(*rule),
            Self::Incomplete(rule) => Cause::Hazard(*rule),
        }
    }
}

/// A fact that travels on unchanged once it has ended, so that it can tell how.
#[derive(Clone, Copy)]
struct Traced<F> {
    fact: F,
    ended: Option<(InstrId, Ending)>,
}

impl<F: Fact> Fact for Traced<F> {
    type Key = (F::Key, bool);

    fn key(&self) -> Self::Key {
        (self.fact.key(), self.ended.is_some())
    }

    fn slack(&self) -> u8 {
        self.fact.slack()
    }

    fn lanes(&self) -> Option<Lanes> {
        self.fact.lanes()
    }

    fn with_lanes(self, lanes: Lanes) -> Self {
        Self { fact: self.fact.with_lanes(lanes), ..self }
    }
}

type State<F> = Vec<Carried<Traced<F>>>;

fn live<F>(fact: F) -> Carried<Traced<F>> {
    Traced { fact, ended: None }.into()
}

/// The facts that reach `second`, each with its relation if `need_of` finds one.
fn arrivals<F: Fact>(
    context: &Context,
    second: InstrId,
    visit: impl Fn(InstrId, &mut State<F>),
    waits_at: impl Fn(InstrId, &mut State<F>),
    need_of: impl Fn(&F) -> Option<Need>,
) -> Vec<(F, Option<Relation>)> {
    let graph = &context.graph;
    let walk = |ids: &[InstrId], state: &mut State<F>| {
        for &id in ids {
            waits_at(id, state);
            visit(id, state);
            super::solve::keep_strictest(state);
        }
    };
    let Solution { mut entries, trails, .. } =
        solve(graph, &context.effort, &|_| false, |stretch, state| walk(graph.instrs(stretch), state));
    let Some(stretch) = (0..entries.len()).find(|&stretch| graph.instrs(stretch).contains(&second)) else {
        return Vec::new();
    };
    let mut state = entries.swap_remove(stretch);
    walk(graph.instrs(stretch).split(|&id| id == second).next().unwrap_or_default(), &mut state);
    waits_at(second, &mut state);
    let relate = |item: Carried<Traced<F>>| {
        let relation = need_of(&item.fact.fact).map(|need| {
            let need = Need { path: trails.path(graph, need.source, item.trail, second), ..need };
            match item.fact.ended {
                Some((by, how)) => Relation::Ended { need, by, how },
                None => Relation::Open(need),
            }
        });
        (item.fact.fact, relation)
    };
    state.into_iter().map(relate).collect()
}

fn unended<F>(state: &mut State<F>) -> impl Iterator<Item = &mut Traced<F>> {
    state.iter_mut().map(|item| &mut item.fact).filter(|traced| traced.ended.is_none())
}

fn by_waits(context: &Context, first: InstrId, second: InstrId) -> Vec<Relation> {
    const ORDERED: Claim = Claim::Storage(Storage::SHARED);
    let (program, generation) = (context.program, context.generation);
    let ordering = fences::rule_between(context, first, second);
    let waits_at = |id, state: &mut State<Unfinished>| {
        let holds = Hold::written_in(&program[id], generation);
        for traced in unended(state) {
            let field = Field::Counter(traced.fact.counter);
            if holds.iter().any(|hold| hold.field == field && hold.amount <= traced.fact.younger)
                || traced.fact.is_answered_by(&program[id], program)
            {
                traced.ended = Some((id, Ending::Waited(field)));
            } else if let Some(&hold) = holds.iter().find(|&&hold| hold == Hold::draining(DepctrField::VmVsrc))
                && (traced.fact.claim, ordering) == (ORDERED, Some(WaitRule::OpenWrite))
                && program[first].is_ds()
                && !context.target.launch.spans_two_units
            {
                traced.ended = Some((id, Ending::Waited(hold.field)));
            }
        }
    };
    let visit = |id, state: &mut State<Unfinished>| {
        if is_call(&program[id]) {
            unended(state).for_each(|traced| traced.ended = Some((id, Ending::Called)));
        } else if let Some(issued) = Issued::of(id, context) {
            unended(state).for_each(|traced| traced.fact.pass(id, &issued, context));
        }
        if id == first {
            // An operation of which only the order matters is followed as one on LDS, so that it is counted.
            let counted = |operation: Unfinished| match operation.claim {
                Claim::Counter if ordering.is_some() => Unfinished { claim: ORDERED, ..operation },
                _ => operation,
            };
            state.extend(Unfinished::left_by(id, &program[id], context).into_iter().map(counted).map(live));
        }
    };
    let consumer = Consumer::new(second, context);
    let in_order = |operation: &Unfinished| {
        let Claim::Registers(range) = operation.claim else { return None };
        let overwrites = program[second].definition_regs().any(|result| result.overlaps(range));
        consumer.in_order(operation).filter(|_| overwrites).map(Relation::InOrder)
    };
    let in_doubt = |operation: &Unfinished| {
        let rule = ordering.filter(|_| operation.claim == ORDERED)?;
        let doubt = if rule == WaitRule::ReleaseWriteback { MemoryDoubt::PlainStore } else { MemoryDoubt::Addresses };
        Some(Need { doubt: Some(Doubt::Memory(doubt)), ..consumer.need_by(rule, Subject::Nothing, operation) })
    };
    let arrived = arrivals(context, second, visit, waits_at, |it| consumer.need(it).or_else(|| in_doubt(it)));
    arrived.into_iter().filter_map(|(operation, relation)| relation.or_else(|| in_order(&operation))).collect()
}

/// What `check` says of the pair under the rules that no pass has.
fn by_order(context: &Context, first: InstrId, second: InstrId) -> Vec<Relation> {
    let mut ledger = Ledger::default();
    fences::check(context, &mut ledger);
    upkeep::check(context, &mut ledger);
    let is_pair = |need: &Need| need.source == first && (need.trigger == second || need.others[0] == Some(second));
    ledger.further.into_iter().filter(is_pair).map(Relation::Open).collect()
}

/// The pair's part in a run of accesses that may be replayed.
fn by_neighbours(context: &Context, first: InstrId, second: InstrId) -> Option<Relation> {
    let mut ledger = Ledger::default();
    hazards::check_neighbours(context, &mut ledger);
    let is_pair = |need: &Need| (need.source, need.trigger) == (first, second);
    let open = ledger.unmet.into_values().find(is_pair).map(Relation::Open);
    let ended = |((by, _), usage): ((InstrId, Field), Usage)| {
        Some(Relation::Ended { need: usage.need.filter(is_pair)?, by, how: Ending::Passed(End::Cleared) })
    };
    open.or_else(|| ledger.usage.into_iter().find_map(ended))
}

fn by_hazards(context: &Context, first: InstrId, second: InstrId) -> Vec<Relation> {
    let step = |id| Step::new(id, &context.program[id], context);
    let trigger = step(second);
    let involves = |open: &OpenHazard| open.source == first || open.others.contains(&Some(first));
    // In these stages, `first` may yet come to have a part in it.
    let keeps = |open: &OpenHazard| {
        use Stage::*;
        involves(open)
            || matches!(open.shape.stage, MaskRead | PairRead | PairReadByUnseenCode | FirstWrite | ExecChanged)
    };
    let waits_at = |id, state: &mut State<OpenHazard>| {
        let step = step(id);
        let own_bound = |open: &OpenHazard| {
            let need = open.need(&step).filter(|_| id == second && step.instr.is_lds_direct())?.hold;
            step.holds.iter().any(|own| own.field == need.field && own.amount <= need.amount).then_some(need.field)
        };
        for traced in unended(state) {
            let field = traced.fact.waited_by(&step).or_else(|| own_bound(&traced.fact));
            traced.ended = field.map(|field| (id, Ending::Waited(field)));
        }
    };
    let visit = |id, state: &mut State<OpenHazard>| {
        let (step, mut born) = (step(id), Vec::new());
        if context.graph.order.first() == Some(&id) {
            state.extend(hazards::at_start(0, context).map(live));
        }
        for item in state.iter_mut().filter(|item| item.fact.ended.is_none()) {
            let (parent, mut after) = (*item, item.fact.fact);
            let mut follow = |open: OpenHazard| {
                born.push(Carried {
                    trail: if open.source == id { Default::default() } else { parent.trail },
                    ..live(open)
                });
            };
            match after.pass(&step, &mut follow) {
                Err(end) => item.fact.ended = Some((id, Ending::Passed(end))),
                Ok(()) if is_call(step.instr) && after.hold().is_some() => item.fact.ended = Some((id, Ending::Called)),
                // It goes on for other triggers, but is over for this one.
                Ok(())
                    if after.is_spaced()
                        && after.need(&trigger).is_none()
                        && parent.fact.fact.need(&trigger).is_some() =>
                {
                    let end =
                        if after.shape.spent == parent.fact.fact.shape.spent { End::Expired } else { End::Overwritten };
                    item.fact.ended = Some((id, Ending::Passed(end)));
                }
                Ok(()) => item.fact.fact = after,
            }
        }
        let mut begun = Vec::new();
        OpenHazard::begin(&step, context.hazards.iter().copied(), &mut |open| begun.push(open));
        // An answer names pairs in the order of the results that they are about.
        begun.arrange_by_key(|open| {
            let is_pair = matches!(open.shape.stage, Stage::Pair { .. }) && step.results.len() > 1;
            step.results.iter().position(|result| is_pair && result.overlaps(open.shape.regs)).unwrap_or(usize::MAX)
        });
        born.extend(begun.into_iter().map(live));
        state.retain(|item| item.fact.ended.is_none() || involves(&item.fact.fact));
        // Of facts with one key the foremost is kept, and that must be the one that `first` has a part in.
        state.extend(born.into_iter().filter(|item| keeps(&item.fact.fact)));
        state.arrange_by_key(|item| !involves(&item.fact.fact));
    };
    let arrived = arrivals(context, second, visit, waits_at, |open| hazards::judged_need(open, &trigger));
    let about_the_pair = arrived.into_iter().filter(|(open, _)| involves(open));
    about_the_pair.map(|(open, relation)| relation.unwrap_or(Relation::Incomplete(open.shape.rule))).collect()
}

fn by_locks(context: &Context, pair: [InstrId; 2]) -> Vec<Relation> {
    let mut ledger = Ledger::default();
    locks::follow(context, &mut ledger, Some(pair));
    let mut found: Vec<_> = ledger.unmet.into_values().map(Relation::Open).collect();
    for ((by, field), usage) in ledger.usage {
        found.extend(usage.need.map(|need| Relation::Ended { need, by, how: Ending::Waited(field) }));
    }
    found
}
