//! Walks backwards from a trigger, to see whether any wave can come to it from the source with the need unmet.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::condition::{Condition, Dead};
use super::values::Values;
use crate::check::code::context::Context;
use crate::check::code::graph::is_call;
use crate::check::code::need::{Field, Hold};
use crate::check::code::trials::{NO_WAIT_YET, Question};
use crate::check::code::waits::counted;
use crate::ir::{Instr, Op, Reg};

/// The instructions that one walk may step over. Past that, the finding stands.
const MOST_STEPS: usize = 200_000;
/// How often the condition at one place may grow before the registers that keep changing are dropped.
const PATIENCE: u8 = 3;

/// How many more younger operations would let a wait that lies ahead settle the source, or for a hazard how many wait
/// states are still lacking. `None` once the walk is past the source.
///
/// Paths that issue different numbers of loads must not be merged, so each slack has its own conditions.
type Slack = Option<u8>;

struct Way {
    stretch: usize,
    /// The position before which it goes on.
    end: usize,
    slack: Slack,
    condition: Condition,
}

pub(super) struct Refutation<'a> {
    pub context: &'a Context<'a>,
    pub question: Question,
    /// For each stretch, those from which the wave can come.
    pub ways_in: &'a [Vec<usize>],
}

impl Refutation<'_> {
    pub fn succeeds(&self) -> bool {
        let Self { context: Context { graph, program, trials, .. }, question, .. } = self;
        let (end, slack) = (self.context.position(question.trigger), Some(question.slack));
        // A subroutine has a copy for each call.
        let copies = (graph.listed..graph.stretches.len()).filter(|&at| graph.stretches[at].positions.contains(&end));
        let start = |stretch| Way { stretch, end, slack, condition: Condition::default() };
        let mut open: Vec<Way> = copies.chain([graph.index_at(end)]).map(start).collect();
        if !trials.effort.spend(graph.stretches.len() - graph.listed) {
            return false;
        }
        let mut seen = FxHashMap::<(usize, Slack), (Condition, u8)>::default();
        let (mut steps, mut met_contradiction) = (0, false);
        'ways: while let Some(Way { stretch, end, mut slack, mut condition }) = open.pop() {
            for &id in graph.order[graph.stretches[stretch].positions.start..end].iter().rev() {
                steps += 1;
                if steps > MOST_STEPS || !trials.effort.spend(1) {
                    return false;
                }
                slack = slack.filter(|_| id != question.source).map(|slack| self.before(&program[id], slack));
                if slack == Some(0) {
                    continue 'ways;
                }
                if condition.step_back(&program[id]).is_err() {
                    met_contradiction = true;
                    continue 'ways;
                }
                if slack.is_none() && condition.is_empty() {
                    return false;
                }
            }
            let is_entry = stretch == 0 || self.ways_in[stretch].is_empty();
            if (slack.is_none() && is_entry) || !trials.effort.spend(self.ways_in[stretch].len()) {
                return false;
            }
            for &from in &self.ways_in[stretch] {
                let Ok(mut condition) = self.across(from, stretch, condition.clone()) else {
                    met_contradiction = true;
                    continue;
                };
                match seen.entry((from, slack)) {
                    Entry::Vacant(place) => _ = place.insert((condition.clone(), 0)),
                    Entry::Occupied(place) => {
                        let (known, changes) = place.into_mut();
                        if !known.widen(&condition, *changes >= PATIENCE) {
                            continue;
                        }
                        (*changes, condition) = (changes.saturating_add(1), known.clone());
                    }
                }
                open.push(Way { stretch: from, end: graph.stretches[from].positions.end, slack, condition });
            }
        }
        // Without one, this walk has only counted otherwise than the search, and the search is right.
        met_contradiction
    }

    /// The slack before `instr`, given that after it. At 0 the path is safe.
    fn before(&self, instr: &Instr, slack: u8) -> u8 {
        let (field, generation) = (self.question.field, self.context.generation);
        match field {
            Field::WaitStates => {
                slack.saturating_sub(instr.nop_states(generation).unwrap_or((!instr.is_pseudo()).into()))
            }
            Field::Counter(_) if is_call(instr) => 0,
            Field::Counter(_) | Field::Depctr(_) => {
                let ages = |queue| counted::events(instr, generation).contains(&queue);
                let slack = slack - u8::from(slack != NO_WAIT_YET && self.question.queue.is_some_and(ages));
                let waits = Hold::written_in(instr, generation).into_iter().filter(|hold| hold.field == field);
                waits.fold(slack, |slack, hold| slack.min(hold.amount))
            }
            Field::Separator | Field::Priority => slack,
        }
    }

    /// `condition`, and what it takes for the wave to go on at `to` when it leaves `from`.
    fn across(&self, from: usize, to: usize, mut condition: Condition) -> Result<Condition, Dead> {
        let Context { graph, program, .. } = self.context;
        if let Some((branch, is_taken)) = graph.decision(program, from, to)
            && let Op::S_CBRANCH_SCC0 | Op::S_CBRANCH_SCC1 = branch.op()
        {
            condition.narrow(Reg::SCC, Values::only((is_taken == (branch.op() == Op::S_CBRANCH_SCC1)).into()))?;
        }
        Ok(condition)
    }
}
