//! What a row's code can do at a visit: arm, clear and age entries, and change the program. Each action reports itself.

use smallvec::SmallVec;

use super::state::Entry;
use super::triggers;
use super::visit::Visit;
use crate::analysis::memory_events::LoadTypes;
use crate::ir::{Depctr, DepctrField, Instr, InstrId, Reg};
use crate::rules::HazardRule;
use crate::rules::hazards::classes::Queue;
use crate::rules::hazards::{Relief, Window, cure};
use crate::trace::hazards::{Finding, Part, Watch, What};

impl Visit<'_> {
    /// Arms each case of a pair of which the current instruction, `instr`, is the first side.
    pub fn arm_pair(&mut self, rule: HazardRule, instr: &Instr, lifetime: Option<u8>) {
        let row = rule.row();
        for (index, case) in row.cases().iter().enumerate() {
            if !case.first.accepts(instr) {
                continue;
            }
            let (by, ranges) = (Some(self.current), case.first.ranges(instr, self.target.wave));
            if case.first.names_registers() && ranges.is_empty() {
                continue;
            }
            let entry = |part| Entry { lifetime, ..Entry::new(Watch { rule, part }, by) };
            let regs = || ranges.iter().flat_map(|range| range.iter());
            if row.window == Window::Queued {
                let is_bvh = self.model.load_paths.types(instr, self.target.gpu) == LoadTypes::BVH;
                let (queue, second) = Queue::of(instr, self.target.generation(), is_bvh);
                second.inspect(|&queue| self.arm_quietly(entry(Part::Queued(queue)), regs()));
                self.arm(entry(Part::Queued(queue)), regs());
            } else if triggers::is_flag(case) {
                self.arm_entries(&[entry(Part::Case(index as u8))]);
            } else {
                self.arm(entry(Part::Case(index as u8)), regs());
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

    /// With `force-waitdeps`, inserts the full wait.
    pub fn force_wait(&mut self) {
        let Some(wait) = self.forced_wait.clone() else { return };
        let (before, fix) = (self.current, self.insert(wait));
        self.report(HazardRule::ForceWaitdeps, |_| What::Forced { before, fix });
        for &field in self.model.hazards.forced_counters {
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
}
