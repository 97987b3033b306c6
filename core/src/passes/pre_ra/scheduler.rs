//! The block being scheduled, and the two things that every move needs: the hazard query and the pressure check.

use super::facts::{Facts, are_mates};
use super::marks::Marks;
use crate::analysis::liveness::Demand;
use crate::compilers::Model;
use crate::compilers::aco::checks::QueryRule;
use crate::compilers::aco::hazard_query::{Direction, Traits};
use crate::compilers::aco::liveness::Liveness;
use crate::compilers::aco::memory_model::MemoryModel;
use crate::compilers::aco::occupancy::Occupancy;
use crate::ir::{BlockId, InstrId, Program};
use crate::target::Target;
use crate::trace::Trace;
use crate::trace::pre_ra::{Event, Hazard, Progress, Reason};

pub struct Scheduler<'a> {
    pub program: &'a mut Program,
    pub target: &'a Target,
    pub model: &'a Model,
    pub trace: &'a mut Trace<Event>,
    pub liveness: &'a Liveness,
    memory: MemoryModel,
    pub facts: Vec<Facts>,
    pub block: BlockId,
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
    pub peaks: Option<[InstrId; 2]>,
}

/// A move that is being considered, between two positions of the block.
#[derive(Clone, Copy)]
pub struct Move {
    pub from: usize,
    pub to: usize,
    pub crossed: Run,
}

impl Move {
    /// A clause candidate that is in place already counts as moving down.
    fn direction(&self) -> Direction {
        if self.from <= self.to { Direction::Down } else { Direction::Up }
    }
}

impl<'a> Scheduler<'a> {
    pub fn new(
        program: &'a mut Program,
        target: &'a Target,
        model: &'a Model,
        trace: &'a mut Trace<Event>,
        (liveness, memory): (&'a Liveness, MemoryModel),
        facts: Vec<Facts>,
        occupancy: &Occupancy,
    ) -> Self {
        let marks = || Marks::new(program.temp_count());
        let uses =
            Uses { read: marks(), defined: marks(), killed: marks(), killed_by_clause: marks(), loaded: marks() };
        let limit = Demand { vgpr: occupancy.vgpr_limit, sgpr: occupancy.sgpr_limit };
        let (block, waves) = (BlockId(0), occupancy.scaled_waves);
        Self { program, target, model, trace, liveness, memory, facts, block, waves, limit, uses }
    }

    #[inline(always)]
    pub fn order(&self) -> &[InstrId] {
        &self.program.blocks[self.block.index()].instrs
    }

    #[inline]
    pub fn facts(&self, id: InstrId) -> &Facts {
        &self.facts[id.index()]
    }

    #[inline]
    pub fn record(&mut self, event: impl FnOnce() -> Event) {
        self.trace.record(self.block, event);
    }

    pub fn is_mate(&self, anchor: InstrId, id: InstrId) -> bool {
        self.facts(id).kind.is_vmem() && are_mates(&self.program[anchor], &self.program[id], self.model.clauses)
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

    /// The summary of two runs together. Where their peaks are equal, that of `later` is kept.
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

    #[inline(always)]
    pub fn query(&self, attempt: &Move) -> Option<Hazard> {
        let rule = self.facts(self.order()[attempt.from]).traits.query(attempt.direction(), &attempt.crossed.traits)?;
        Some(self.blame(rule, attempt, |id| self.facts(id).traits))
    }

    /// The query judges a whole run at once. This finds the nearest member for which `rule` fires.
    #[inline(never)] // For speed: it is the rare case, and `query` is inlined into the scans.
    fn blame(&self, rule: QueryRule, attempt: &Move, traits_of: impl Fn(InstrId) -> Traits) -> Hazard {
        let (candidate, direction) = (traits_of(self.order()[attempt.from]), attempt.direction());
        let fires_alone = candidate.fires(rule, direction, Traits::default());
        let mut crossed = self.crossed(attempt).iter().copied();
        let fires = |&id: &InstrId| candidate.fires(rule, direction, traits_of(id));
        let culprit = match direction {
            _ if fires_alone || !self.trace.is_recording() => None,
            Direction::Down => crossed.find(fires),
            Direction::Up => crossed.rfind(fires),
        };
        let storage = culprit.map(|id| candidate.storage(rule, direction, traits_of(id))).unwrap_or_default();
        Hazard { rule, culprit, storage }
    }

    fn crossed(&self, &Move { from, to, .. }: &Move) -> &[InstrId] {
        if from <= to { &self.order()[from + 1..=to] } else { &self.order()[to..from] }
    }

    /// The candidate's own demand after the move.
    #[inline]
    fn own_demand(&self, attempt: &Move) -> Demand {
        let candidate = self.facts(self.order()[attempt.from]);
        match attempt.direction() {
            Direction::Down => self.facts(self.order()[attempt.to]).after() + candidate.overhead,
            Direction::Up => {
                self.facts(self.order()[attempt.to]).before() + candidate.made + candidate.overhead - candidate.freed
            }
        }
    }

    /// A move that leaves a demand above the limit is refused, even if it lowers that demand.
    pub fn over_limit(&self, attempt: &Move) -> Option<Reason> {
        let id = self.order()[attempt.from];
        let after = |peak| (peak, shifted(self.facts(peak).demand, self.facts(id), attempt.direction()));
        let crossed = attempt.crossed.peaks.into_iter().flatten().map(after);
        self.first_over_limit(crossed.chain([(id, self.own_demand(attempt))]))
    }

    /// `demands` are what some instructions would need after a move.
    #[inline(always)]
    pub fn first_over_limit(&self, mut demands: impl Iterator<Item = (InstrId, Demand)>) -> Option<Reason> {
        let (culprit, demand) = demands.find(|(_, demand)| demand.exceeds(self.limit))?;
        let vector = demand.vgpr > self.limit.vgpr;
        let part = |demand: Demand| if vector { demand.vgpr } else { demand.sgpr };
        let (before, limit) = (part(self.facts(culprit).demand), part(self.limit).try_into().unwrap_or(u16::MAX));
        Some(Reason::Pressure { culprit, vector, before, after: part(demand), limit })
    }

    /// Makes a move that has passed every check, and records it.
    pub fn commit(&mut self, attempt: &Move, mut at: Progress, beside: InstrId) {
        let Move { from, to, .. } = *attempt;
        let (candidate, own) = (self.order()[from], self.own_demand(attempt));
        let ignored = self.ignored_pops_rule(attempt).map(Box::new);
        let facts = std::mem::take(&mut self.facts[candidate.index()]);
        for id in &self.program[self.block].instrs[from.min(to)..=from.max(to)] {
            let demand = &mut self.facts[id.index()].demand;
            *demand = shifted(*demand, &facts, at.direction);
        }
        self.facts[candidate.index()] = Facts { demand: own, ..facts };
        if from != to {
            self.trace.move_instr(self.program, self.block, from, to);
        }
        self.trace.record(self.block, || {
            at.anchor_demand = self.facts[at.anchor.index()].demand;
            let peaks = attempt.crossed.peaks.into_iter().flatten().map(|id| self.facts[id.index()].demand);
            let (crossed, peak) = (from.abs_diff(to) as u32, peaks.fold(own, Demand::max));
            Event::Moved { at, candidate, beside, crossed, peak, ignored, clause: None }
        });
    }

    /// With the interlock rules off, asks the query again with them on, so that the step can warn of the move.
    pub fn ignored_pops_rule(&self, attempt: &Move) -> Option<Hazard> {
        if self.model.pre_ra.pops_rules || !self.trace.is_recording() {
            return None;
        }
        let model = self.memory.with_pops_rules();
        let traits_of = |id: InstrId| match &self.program[id] {
            instr if instr.is_pseudo() || instr.is_salu() || instr.is_export() => Traits::of(instr, model),
            _ => self.facts(id).traits,
        };
        let group = self.crossed(attempt).iter().fold(Traits::default(), |group, &id| group | traits_of(id));
        let rule = traits_of(self.order()[attempt.from]).query(attempt.direction(), &group)?;
        Some(self.blame(rule, attempt, traits_of))
    }
}

/// An instruction's demand once `candidate` has crossed it.
fn shifted(demand: Demand, candidate: &Facts, direction: Direction) -> Demand {
    match direction {
        Direction::Down => demand + candidate.freed - candidate.made,
        Direction::Up => demand + candidate.made - candidate.freed,
    }
}
