//! The walk's place in the program, and the things that a rule can do there.

use smallvec::SmallVec;

use super::state::{Entry, State, Trails};
use super::triggers;
use crate::effort::Effort;
use crate::ir::{BlockId, Depctr, DepctrField, Flow, Instr, InstrId, Program, Reg, RegRange};
use crate::limits;
use crate::rules::HazardRule;
use crate::rules::hazards::classes::{self, Queue};
use crate::rules::hazards::{Relief, Window, cure};
use crate::target::Target;
use crate::trace::hazards::{Event, Finding, Part, Watch, What};
use crate::trace::{GaveUp, Trace};

/// Effort is counted in instructions looked at. Every instruction may use a whole search's budget.
const EFFORT_PER_INSTRUCTION: usize = 300;

pub struct Visit<'a> {
    pub program: &'a mut Program,
    pub target: &'a Target,
    pub flow: &'a Flow,
    pub trace: &'a mut Trace<Event>,
    pub state: State,
    pub trails: Trails,
    pub block: BlockId,
    /// The position of `current`, which is where mitigations go. At an open end it is the block's length.
    pub at: usize,
    pub current: InstrId,
    pub repeat: bool,
    /// With `force-waitdeps`, the wait to put in front of everything.
    pub forced_wait: Option<Instr>,
    /// For each counter that the current instruction has just been made to wait for, the instruction that waits.
    added_waits: [Option<InstrId>; DepctrField::ALL.len()],
    effort: Effort,
    inserted: usize,
}

impl<'a> Visit<'a> {
    pub fn new(
        program: &'a mut Program,
        target: &'a Target,
        flow: &'a Flow,
        trace: &'a mut Trace<Event>,
        force_waitdeps: bool,
    ) -> Self {
        Self {
            effort: Effort::for_program(program.instr_count(), EFFORT_PER_INSTRUCTION),
            program,
            target,
            flow,
            trace,
            state: State::default(),
            trails: Trails::default(),
            block: BlockId(0),
            at: 0,
            current: InstrId(0),
            repeat: false,
            forced_wait: force_waitdeps.then(|| cure::wait_for(DepctrField::ALL)),
            added_waits: Default::default(),
            inserted: 0,
        }
    }

    /// Returns whether the pass may go on.
    pub fn spend(&mut self, effort: usize) -> bool {
        if !self.effort.spend(effort) {
            self.trace.give_up(GaveUp::Effort);
        }
        self.trace.gave_up().is_none()
    }

    pub fn move_to(&mut self, current: InstrId) {
        (self.current, self.added_waits) = (current, Default::default());
    }

    /// The instruction that sees to it that `field` is 0 when the current one, `instr`, starts.
    pub fn wait_for(&self, field: DepctrField, instr: &Instr) -> Option<(InstrId, Relief)> {
        let stated = || classes::stated_waits(instr).drains(field).then_some(self.current);
        match self.added_waits[field as usize].or_else(stated) {
            Some(wait) => Some((wait, Relief::Wait(field))),
            None => classes::implies_wait(instr, field, self.target.generation())
                .then_some((self.current, Relief::ImplicitWait(field))),
        }
    }

    /// The youngest entry of `rule` that `instr` triggers.
    pub fn triggered(&self, rule: HazardRule, instr: &Instr) -> Option<Entry> {
        let all = self.state.by_watch(rule).flat_map(|entries| triggers::triggered(entries, instr, self.target.wave));
        all.min_by_key(|entry| entry.age).copied()
    }

    pub fn youngest_triggered(&self, watch: Watch, instr: &Instr) -> Option<Entry> {
        self.all_triggered(watch, instr).min_by_key(|entry| entry.age).copied()
    }

    pub fn all_triggered(&self, watch: Watch, instr: &Instr) -> impl Iterator<Item = &Entry> {
        triggers::triggered(self.state.of(watch), instr, self.target.wave)
    }

    /// A flag that the current instruction sets.
    pub fn entry(&self, watch: Watch) -> Entry {
        Entry::new(watch, Some(self.current))
    }

    /// Arms each case of a pair of which the current instruction, `instr`, is the first side.
    pub fn arm_pair(&mut self, rule: HazardRule, instr: &Instr, lifetime: Option<u8>) {
        let (row, by) = (rule.row(), Some(self.current));
        let entry = |part| Entry { lifetime, ..Entry::new(Watch { rule, part }, by) };
        for (case, index) in row.cases().iter().zip(0..).filter(|(case, _)| case.first.accepts(instr)) {
            let mut regs = case.first.ranges(instr, self.target.wave).flat_map(RegRange::iter);
            if row.window == Window::Queued {
                let (queue, second) = Queue::of(instr, self.target.generation());
                second.inspect(|&queue| self.arm_quietly(entry(Part::Queued(queue)), regs.clone()));
                self.arm(entry(Part::Queued(queue)), regs);
            } else if !triggers::is_flag(case) {
                self.arm(entry(Part::Case(index)), regs);
            } else if !case.first.names_registers() || regs.next().is_some() {
                self.arm_entries(&[entry(Part::Case(index))]);
            }
        }
    }

    /// Arms an entry like `like` for each register.
    pub fn arm(&mut self, like: Entry, regs: impl Iterator<Item = Reg>) {
        self.arm_entries(&regs.map(|reg| Entry { reg: Some(reg), ..like }).collect::<SmallVec<[_; 16]>>());
    }

    /// The entries are all of one watch.
    pub fn arm_entries(&mut self, entries: &[Entry]) {
        let Some(first) = entries.first() else { return };
        let is_shown = |entry: &Entry| self.state.get(entry.watch, entry.reg).is_some_and(|old| old.shown);
        // Arming again what is known to be armed is news only if it restarts a count.
        let known = first.lifetime.is_none() && entries.iter().all(is_shown);
        let threat = if known { None } else { self.next_threat(self.at + 1, entries) };
        for &entry in entries {
            self.state.put(Entry { shown: known || threat.is_some(), ..entry });
        }
        if let Some(threat) = threat {
            self.report_armed(entries, threat);
        }
    }

    /// Arms without a step of its own, as the twin of something that has one.
    pub fn arm_quietly(&mut self, like: Entry, regs: impl Iterator<Item = Reg>) {
        regs.for_each(|reg| self.state.put(Entry { reg: Some(reg), ..like }));
    }

    /// `by` clears those entries of `rule` that `leaves` accepts.
    pub fn clear(&mut self, rule: HazardRule, by: InstrId, relief: Relief, leaves: impl Fn(&Entry) -> bool) {
        if self.state.may_have(rule) {
            self.clear_where(by, relief, |entry| entry.watch.rule == rule && leaves(entry));
        }
    }

    /// The same, if the current instruction, `instr`, waits for `field`.
    pub fn clear_by_wait(
        &mut self,
        rule: HazardRule,
        field: DepctrField,
        instr: &Instr,
        leaves: impl Fn(&Entry) -> bool,
    ) {
        if self.state.may_have(rule)
            && let Some((by, relief)) = self.wait_for(field, instr)
        {
            self.clear(rule, by, relief, leaves);
        }
    }

    pub fn clear_where(&mut self, by: InstrId, relief: Relief, leaves: impl Fn(&Entry) -> bool) {
        let shown = self.state.remove(leaves);
        self.report_cleared(&shown, by, relief);
    }

    /// `by` makes the entries that `ages` accepts older by `amount`, and some may run out.
    pub fn age(&mut self, by: InstrId, amount: u8, ages: impl Fn(&Entry) -> bool) {
        for entry in self.state.entries_mut().iter_mut().filter(|entry| ages(entry)) {
            entry.age = entry.age.saturating_add(amount);
            if self.trace.is_recording() {
                entry.trail = self.trails.extend(entry.trail, by);
            }
        }
        self.clear_where(by, Relief::Expired, |entry| entry.lifetime.is_some_and(|end| entry.age >= end));
    }

    fn insert(&mut self, instr: Instr) -> InstrId {
        let id = self.trace.insert(self.program, self.block, self.at, instr);
        self.at += 1;
        self.inserted += 1;
        if self.inserted >= limits::INSTRUCTIONS {
            self.trace.give_up(GaveUp::Growth);
        }
        id
    }

    /// With `force-waitdeps`, inserts the full wait.
    pub fn force_wait(&mut self) {
        let Some(wait) = self.forced_wait.clone() else { return };
        let (before, fix) = (self.current, self.insert(wait));
        self.report(HazardRule::ForceWaitdeps, |_| What::Forced { before, fix });
        // It waits for everything, but the compiler takes note of only these.
        for field in [DepctrField::VaVdst, DepctrField::VmVsrc, DepctrField::SaSdst] {
            self.added_waits[field as usize] = Some(fix);
        }
    }

    /// Inserts `fix` in front of the current instruction. The first finding is the main one.
    pub fn mitigate(&mut self, fix: Instr, findings: Vec<Finding>) -> InstrId {
        let (waits, fix) = (Depctr::of(&fix).unwrap_or(Depctr::NO_WAIT), self.insert(fix));
        waits.waits().for_each(|(field, _)| self.added_waits[field as usize] = Some(fix));
        self.report_mitigated(fix, findings);
        fix
    }

    /// Gives the current instruction, an LDS-direct load, a tighter bound for `field`.
    pub fn tighten(&mut self, field: DepctrField, bound: u8, finding: Finding) -> InstrId {
        let load = cure::with_bound(&self.program[self.current], field, bound);
        self.trace.rewrite(self.program, self.current, load);
        if bound == 0 {
            self.added_waits[field as usize] = Some(self.current);
        }
        self.report_mitigated(self.current, vec![finding]);
        self.current
    }

    /// Inserts `fix` because unknown code follows, unless there are no findings. Returns whether it did.
    pub fn resolve(&mut self, rule: HazardRule, fix: Instr, findings: Vec<Finding>) -> bool {
        if findings.is_empty() {
            return false;
        }
        let fix = self.insert(fix);
        let jump = self.program[self.block].instrs.get(self.at).copied();
        self.report(rule, |_| What::Resolved { jump, fix, findings });
        true
    }

    /// Where a search for unresolved hazards starts: a jump counts as already run.
    pub fn after_current(&self) -> usize {
        self.program[self.block].instrs.len().min(self.at + 1)
    }
}
