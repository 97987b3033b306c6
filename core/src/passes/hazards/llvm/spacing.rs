//! Works out how many wait states an instruction lacks, and supplies them.

use super::search::{Hit, Reach, nearest};
use super::view::{is_inline, is_lds_transfer, writes};
use super::visit::Visit;
use crate::ir::{Instr, InstrId, RegRange};
use crate::rules::HazardRule;
use crate::rules::hazards::{Figure, cure};
use crate::trace::llvm_hazards::{Quirk, Spacing, Usage, What};

/// No figure is higher. One limit is lower.
const LONGEST_FIGURE: u8 = 20;

/// A long statement of inline assembly can have any number of reasons. Past this many, only a stronger one is noted.
const MOST_SPACINGS: usize = 32;

/// One search of one rule.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub rule: HazardRule,
    pub regs: Option<RegRange>,
    pub role: Usage,
    pub is_producer: &'a dyn Fn(&Instr) -> bool,
    /// Where the figure depends on the producer.
    pub figure: Option<&'a dyn Fn(&Instr) -> u8>,
    /// Where the search goes further than the row's figure.
    pub limit: Option<u8>,
    pub basis: Basis<'a>,
    /// What else is odd about a finding with this producer.
    pub quirk: &'a dyn Fn(&Instr) -> Option<Quirk>,
}

/// Whose figure counts, if the search sees several instructions that have one.
#[derive(Clone, Copy)]
pub enum Basis<'a> {
    LastProducer,
    /// The last that it looked at of this kind, whether a producer or not.
    LastOf(&'a dyn Fn(&Instr) -> bool),
    /// Of this kind, the one with the most passes.
    LongestOf(&'a dyn Fn(&Instr) -> bool),
}

impl<'a> Query<'a> {
    pub fn new(rule: HazardRule, (regs, role): (RegRange, Usage), is_producer: &'a dyn Fn(&Instr) -> bool) -> Self {
        Self { regs: Some(regs), role, ..Self::bare(rule, is_producer) }
    }

    pub fn bare(rule: HazardRule, is_producer: &'a dyn Fn(&Instr) -> bool) -> Self {
        let (regs, role, figure, limit, basis) = (None, Usage::None, None, None, Basis::LastProducer);
        Self { rule, regs, role, is_producer, figure, limit, basis, quirk: &|_| None }
    }
}

#[derive(Default)]
pub struct Found {
    lacking: u8,
    /// Only while recording.
    spacings: Vec<Spacing>,
}

/// What the rules have asked for so far, on behalf of one instruction.
pub struct Needs<'a> {
    pub visit: &'a Visit<'a>,
    pub consumer: InstrId,
    pub found: Found,
}

impl<'a> Needs<'a> {
    pub fn new(visit: &'a Visit<'a>, consumer: InstrId) -> Self {
        Self { visit, consumer, found: Found::default() }
    }

    pub fn has(&self, rule: HazardRule) -> bool {
        rule.applies_to(self.visit.target)
    }

    /// The fixed figures that the row has for this chip, and that LLVM pads for.
    pub fn figures(&self, rule: HazardRule) -> impl Iterator<Item = u8> {
        let own = rule.row().spacings.iter().filter(|it| it.is_on(self.visit.target.gpu) && it.is_llvms());
        own.filter_map(|it| if let Figure::Fixed(figure) = it.figure { Some(figure) } else { None })
    }

    pub fn figure(&self, rule: HazardRule) -> u8 {
        self.figures(rule).next().unwrap_or(rule.row().window.limit())
    }

    /// The commonest query: for an instruction of some kind that writes the registers.
    pub fn after_write(&mut self, rule: HazardRule, used: (RegRange, Usage), kind: fn(&Instr) -> bool) -> u8 {
        self.ask(Query::new(rule, used, &|instr| kind(instr) && writes(instr, used.0)))
    }

    /// Returns the wait states that are lacking by this query alone.
    pub fn ask(&mut self, query: Query) -> u8 {
        if !self.has(query.rule) {
            return 0;
        }
        let (visit, fixed) = (self.visit, self.figure(query.rule));
        let figure = |id: InstrId| query.figure.map_or(fixed, |figure| figure(&visit.program[id]));
        let limit = query.limit.unwrap_or(fixed);
        let mut basis: Option<InstrId> = None;
        let hits = visit.within(Reach::BlocksOnce, limit, &mut |id, instr| {
            let is_producer = (query.is_producer)(instr);
            let takes_over = match query.basis {
                Basis::LastProducer => is_producer,
                Basis::LastOf(kind) => kind(instr),
                Basis::LongestOf(kind) => kind(instr) && basis.is_none_or(|old| self.passes(id) > self.passes(old)),
            };
            basis = if takes_over { Some(id) } else { basis };
            is_producer
        });
        let found = nearest(hits).zip(basis);
        let lacking = found.as_ref().map_or(0, |(hit, basis)| figure(*basis).saturating_sub(hit.tally.count));
        self.found.lacking = self.found.lacking.max(lacking);
        if !visit.trace.is_recording() {
            return lacking;
        }

        // What the same search finds without its quirks tells whether one of them decided.
        let lack = |hit: &Hit| figure(hit.instr).saturating_sub(hit.tally.count);
        let full_limit = if limit + 1 == LONGEST_FIGURE { LONGEST_FIGURE } else { limit };
        let all = visit.within(Reach::EveryPath, full_limit, &mut |_, instr| (query.is_producer)(instr));
        let worst = all.into_iter().rev().max_by_key(lack);
        let owed = worst.as_ref().map_or(0, lack);
        let missed = |worst: &Hit| match worst.tally.count {
            distance if distance >= limit => Quirk::Limit { owed },
            distance => Quirk::EnteredOnce { nearest: worst.instr, distance, owed },
        };
        let (hit, needed, quirk) = match (found, worst) {
            (Some((hit, basis)), _) if figure(basis) != figure(hit.instr) && lacking != owed => {
                let quirk = Quirk::FigureOf { other: basis, own: figure(hit.instr), owed };
                (hit, figure(basis), Some(quirk))
            }
            (Some((hit, basis)), Some(worst)) if owed > lacking && lacking > 0 => {
                (hit, figure(basis), Some(missed(&worst)))
            }
            (_, Some(worst)) if owed > lacking => {
                // As LLVM has it, nothing is needed.
                let (quirk, distance) = (missed(&worst), worst.tally.count);
                (worst, distance, Some(quirk))
            }
            (Some((hit, basis)), _) => (hit, figure(basis), None),
            (None, _) => return lacking,
        };
        let quirk = quirk.or((query.quirk)(&visit.program[hit.instr]));
        self.note(query, hit, needed, None, quirk);
        lacking
    }

    /// For a rule that does its own searching.
    pub fn note(&mut self, query: Query, hit: Hit, needed: u8, partner: Option<InstrId>, quirk: Option<Quirk>) {
        let lacking = needed.saturating_sub(hit.tally.count);
        self.found.lacking = self.found.lacking.max(lacking);
        let is_spare =
            self.found.spacings.len() >= MOST_SPACINGS && self.found.spacings.iter().any(|it| it.lacking() >= lacking);
        if !self.visit.trace.is_recording() || is_spare {
            return;
        }
        let Hit { instr: producer, tally, has_untaken_branch, between: counted, path } = hit;
        let (Query { rule, regs, role, .. }, consumer) = (query, self.consumer);
        let meets_assembly = counted.iter().chain([&producer, &consumer]).any(|&id| is_inline(&self.visit.program[id]));
        let quirk = quirk.or(meets_assembly.then_some(Quirk::InlineAssembly));
        let is_for_valus =
            matches!(rule, HazardRule::TransThenValu | HazardRule::PartWriteThenValu | HazardRule::ValuSgprThenValu);
        let quirk =
            quirk.or((is_for_valus && is_lds_transfer(&self.visit.program[consumer])).then_some(Quirk::FillAsValu));
        let quirk = quirk.or(has_untaken_branch.then_some(Quirk::UntakenBranch));
        let (passes, present) = (self.passes(producer), tally.count);
        let spacing =
            Spacing { rule, producer, passes, consumer, partner, regs, role, needed, present, counted, path, quirk };
        self.found.spacings.push(spacing);
    }

    fn passes(&self, id: InstrId) -> Option<u8> {
        self.visit.program[id].matrix(self.visit.target.gpu).map(|matrix| matrix.passes)
    }
}

impl Visit<'_> {
    /// Puts the wait states that are lacking in front of the current instruction.
    pub fn pad(&mut self, Found { lacking, spacings: mut others }: Found) {
        let fixes: Vec<_> = cure::nops(lacking).map(|nop| self.insert(nop)).collect();
        // Most lacking first, and each pair of instructions once for each rule.
        let mut spacings: Vec<Spacing> = Vec::new();
        while let Some(at) = (0..others.len()).rev().max_by_key(|&at| (others[at].lacking(), others[at].owed())) {
            let next = others.remove(at);
            let is_new = !spacings.iter().any(|known| (known.rule, known.producer) == (next.rule, next.producer));
            spacings.extend(is_new.then_some(next));
        }
        let Some(main) = spacings.first() else { return };
        let (rule, is_overlooked) = (main.rule, main.owed() > 0);
        let what = if lacking > 0 {
            spacings.retain(|spacing| spacing.lacking() > 0 || spacing.owed() > lacking);
            What::Padded { trigger: self.current(), fixes, spacings }
        } else if is_overlooked {
            What::Overlooked { spacing: spacings.swap_remove(0) }
        } else {
            let just_safe =
                spacings.into_iter().find(|spacing| spacing.passes.is_some() && spacing.needed == spacing.present);
            let Some(spacing) = just_safe else { return };
            return self.report(spacing.rule, What::FarEnough { spacing });
        };
        self.report(rule, what);
    }
}
