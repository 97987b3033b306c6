//! The block being scheduled, and the two things that every move needs: the hazard query and the pressure check.

use super::facts::Facts;
use super::marks::Marks;
use crate::analysis::liveness::Demand;
use crate::compilers::Model;
use crate::compilers::aco::hazard_query::{Direction, Traits};
use crate::compilers::aco::memory_model::MemoryModel;
use crate::compilers::aco::occupancy::Occupancy;
use crate::ir::{BlockId, InstrId, Program};
use crate::rules::PreRaRule;
use crate::target::Target;
use crate::trace::Trace;
use crate::trace::pre_ra::{Event, Hazard, Progress, Reason};

pub struct Scheduler<'a> {
    pub program: &'a mut Program,
    pub target: &'a Target,
    pub model: &'a Model,
    trace: &'a mut Trace<Event>,
    pub facts: Vec<Facts>,
    block: BlockId,
    /// The scaled wave count.
    pub waves: u32,
    limit: Demand,
    pub uses: Uses,
}

/// What the instructions that a candidate would cross do with each temporary.
pub struct Uses {
    pub read: Marks,
    pub defined: Marks,
    pub killed: Marks,
    /// Kept apart, since a clause candidate does not cross the clause.
    pub killed_by_clause: Marks,
    /// Results of the other loads that an upward VMEM scan has met, crossed or not.
    pub loaded: Marks,
}

/// A summary of adjacent instructions, so that a candidate is checked against all of them at once.
#[derive(Clone, Copy, Default)]
pub struct Run {
    traits: Traits,
    /// The members with the most VGPRs and the most SGPRs. A move shifts all demands alike, so they stay on top.
    peaks: Option<[InstrId; 2]>,
}

/// A move that has passed every check.
pub struct Move {
    from: usize,
    to: usize,
    own_demand: Demand,
    peak: Demand,
}

impl<'a> Scheduler<'a> {
    pub fn new(
        program: &'a mut Program,
        target: &'a Target,
        model: &'a Model,
        trace: &'a mut Trace<Event>,
        facts: Vec<Facts>,
        occupancy: &Occupancy,
    ) -> Self {
        let marks = || Marks::new(program.temp_count());
        let uses =
            Uses { read: marks(), defined: marks(), killed: marks(), killed_by_clause: marks(), loaded: marks() };
        let limit = Demand { vgpr: occupancy.vgpr_limit, sgpr: occupancy.sgpr_limit };
        Self { program, target, model, trace, facts, block: BlockId(0), waves: occupancy.scaled_waves, limit, uses }
    }

    pub fn enter(&mut self, block: BlockId) {
        self.block = block;
    }

    #[inline(always)]
    pub fn order(&self) -> &[InstrId] {
        &self.program.blocks[self.block.index()].instrs
    }

    pub fn facts(&self, id: InstrId) -> &Facts {
        &self.facts[id.index()]
    }

    #[inline]
    pub fn record(&mut self, event: impl FnOnce() -> Event) {
        self.trace.record(self.block, event);
    }

    pub fn forget_uses(&mut self) {
        let Uses { read, defined, killed, killed_by_clause, loaded } = &mut self.uses;
        [read, defined, killed, killed_by_clause, loaded].into_iter().for_each(Marks::clear);
    }

    #[inline(always)]
    pub fn add(&self, run: &mut Run, id: InstrId) {
        let Facts { traits, demand, .. } = self.facts(id);
        run.traits = run.traits | *traits;
        let [vector, scalar] = run.peaks.get_or_insert([id; 2]);
        if demand.vgpr >= self.facts(*vector).demand.vgpr {
            *vector = id;
        }
        if demand.sgpr >= self.facts(*scalar).demand.sgpr {
            *scalar = id;
        }
    }

    /// Of equal peaks, that of `later` counts.
    pub fn joined(&self, mut run: Run, later: &Run) -> Run {
        let higher = |a, b, part: fn(Demand) -> u32| {
            if part(self.facts(b).demand) >= part(self.facts(a).demand) { b } else { a }
        };
        let both = run.peaks.zip(later.peaks);
        let both = both.map(|(a, b)| [higher(a[0], b[0], |d| d.vgpr), higher(a[1], b[1], |d| d.sgpr)]);
        run.traits = run.traits | later.traits;
        run.peaks = both.or(run.peaks).or(later.peaks);
        run
    }

    /// The hazard query for a move between two positions. `run` sums up what it crosses.
    #[inline(always)]
    pub fn query(&self, from: usize, to: usize, run: &Run) -> Option<Hazard> {
        let rule = self.facts(self.order()[from]).traits.query(direction(from, to), &run.traits)?;
        Some(self.blame(rule, from, to, |id| self.facts(id).traits))
    }

    #[inline(never)]
    fn blame(&self, rule: PreRaRule, from: usize, to: usize, traits_of: impl Fn(InstrId) -> Traits) -> Hazard {
        let (candidate, direction) = (traits_of(self.order()[from]), direction(from, to));
        let fires_alone = candidate.fires(rule, direction, Traits::default());
        let mut crossed = self.crossed(from, to).iter().copied();
        let fires = |&id: &InstrId| candidate.fires(rule, direction, traits_of(id));
        let culprit = match direction {
            _ if fires_alone || !self.trace.is_recording() => None,
            Direction::Down => crossed.find(fires),
            Direction::Up => crossed.rfind(fires),
        };
        let storage = culprit.map(|id| candidate.storage(rule, direction, traits_of(id))).unwrap_or_default();
        Hazard { rule, culprit, storage }
    }

    fn crossed(&self, from: usize, to: usize) -> &[InstrId] {
        if from <= to { &self.order()[from + 1..=to] } else { &self.order()[to..from] }
    }

    /// The last check of a move. It looks at the demands afterwards, however they compare with those before.
    pub fn check_pressure(&self, from: usize, to: usize, run: &Run) -> Result<Move, Reason> {
        let id = self.order()[from];
        let candidate = self.facts(id);
        let own_demand = match direction(from, to) {
            Direction::Down => self.facts(self.order()[to]).after() + candidate.overhead,
            Direction::Up => {
                self.facts(self.order()[to - 1]).after() + candidate.made + candidate.overhead - candidate.freed
            }
        };
        let crossed = run.peaks.into_iter().flatten();
        let crossed = crossed.map(|id| (id, shifted(self.facts(id).demand, candidate, direction(from, to))));
        let mut peak = Demand::default();
        for (culprit, demand) in crossed.chain([(id, own_demand)]) {
            if demand.exceeds(self.limit) {
                let vector = demand.vgpr > self.limit.vgpr;
                let part = |demand: Demand| if vector { demand.vgpr } else { demand.sgpr };
                let (before, limit) =
                    (part(self.facts(culprit).demand), part(self.limit).try_into().unwrap_or(u16::MAX));
                return Err(Reason::Pressure { culprit, vector, before, after: part(demand), limit });
            }
            peak = peak.max(demand);
        }
        Ok(Move { from, to, own_demand, peak })
    }

    /// Makes the move and records it.
    pub fn commit(&mut self, Move { from, to, own_demand, peak }: Move, mut at: Progress, beside: InstrId) {
        let candidate = self.order()[from];
        let ignored = self.ignored_pops_rule(from, to).map(Box::new);
        let facts = std::mem::take(&mut self.facts[candidate.index()]);
        for id in &self.program[self.block].instrs[from.min(to)..=from.max(to)] {
            let demand = &mut self.facts[id.index()].demand;
            *demand = shifted(*demand, &facts, at.direction);
        }
        self.facts[candidate.index()] = Facts { demand: own_demand, ..facts };
        if from != to {
            self.trace.move_instr(self.program, self.block, from, to);
        }
        at.anchor_demand = self.facts(at.anchor).demand;
        self.record(|| Event::Moved { at, candidate, beside, crossed: from.abs_diff(to) as u32, peak, ignored });
    }

    /// The move has passed the query without the interlock rules, so any refusal with them is theirs.
    fn ignored_pops_rule(&self, from: usize, to: usize) -> Option<Hazard> {
        if self.model.pre_ra.pops_rules || !self.trace.is_recording() {
            return None;
        }
        let model = MemoryModel::of(self.target, self.model).with_pops_rules();
        let traits_of = |id: InstrId| match &self.program[id] {
            instr if instr.is_pseudo() || instr.is_salu() => Traits::of(instr, model),
            _ => self.facts(id).traits,
        };
        let group = self.crossed(from, to).iter().fold(Traits::default(), |group, &id| group | traits_of(id));
        let rule = traits_of(self.order()[from]).query(direction(from, to), &group)?;
        Some(self.blame(rule, from, to, traits_of))
    }
}

/// A clause candidate that is in place already counts as moving down.
fn direction(from: usize, to: usize) -> Direction {
    if from <= to { Direction::Down } else { Direction::Up }
}

/// An instruction's demand once `candidate` has crossed it.
fn shifted(demand: Demand, candidate: &Facts, direction: Direction) -> Demand {
    match direction {
        Direction::Down => demand + candidate.freed - candidate.made,
        Direction::Up => demand + candidate.made - candidate.freed,
    }
}
