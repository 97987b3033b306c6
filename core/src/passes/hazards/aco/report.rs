//! Turns the state into events. Nothing here changes the result.
//!
//! Nearly every instruction arms something, and most of it never matters. So arming gets a step only if an instruction
//! that could trigger it is close ahead, and clearing only if the arming had one: the hits and the near misses.

use smallvec::{SmallVec, smallvec};

use super::state::Entry;
use super::triggers;
use super::visit::Visit;
use crate::ir::{InstrId, Reg, RegRange};
use crate::rules::HazardRule;
use crate::rules::hazards::{Relief, Window};
use crate::trace::hazards::{Detail, Event, Finding, Held, Omission, Part, Snapshot, Watch, What};

/// How many instructions ahead a possible trigger makes a hazard worth telling of.
pub const HORIZON: usize = 24;
/// The most rows in a list of armed hazards.
const ROWS: usize = 10;

impl Visit<'_> {
    pub fn report(&mut self, rule: HazardRule, what: impl FnOnce(&Self) -> What) {
        if self.trace.is_recording() {
            let event = Event { rule, repeat: self.repeat, what: what(self), armed: self.grouped(self.listed()) };
            self.trace.record(self.block, || event);
        }
    }

    pub fn report_armed(&mut self, entries: &[Entry], threat: InstrId) {
        if let Some(held) = self.grouped(entries.iter()).held.pop() {
            // A VALU's read belongs to two rules, which differ in who overwrites the register.
            let rule = match (held.watch.part, self.program[threat].is_valu()) {
                (Part::Mask, true) => HazardRule::ValuMaskWriteValu,
                (Part::Exposed, true) => HazardRule::ValuReadSgprValu,
                _ => held.watch.rule,
            };
            self.report(rule, |_| What::Armed { held, threat });
        }
    }

    pub fn report_cleared(&mut self, entries: &[Entry], by: InstrId, relief: Relief) {
        let Some(first) = entries.first() else { return };
        let rule = if let Relief::ImplicitWait(_) = relief { HazardRule::ImplicitWait } else { first.watch.rule };
        // What was just inserted spares the current instruction too.
        let from = self.at + usize::from(by == self.current);
        let spared = entries.chunk_by(|a, b| a.watch == b.watch).find_map(|same| self.next_threat(from, same));
        let mut ahead = self.program[self.block].instrs.iter().skip(from).take(HORIZON);
        let elsewhere = spared.is_some_and(|spared| !ahead.any(|&id| id == spared));
        let held = self.grouped(entries.iter()).held;
        self.report(rule, |_| What::Cleared { by, relief, held, spared, elsewhere });
    }

    /// Tells of the results that the current transcendental has made safe, though their other age runs on.
    pub fn report_outrun(&mut self, results: Watch) {
        let results = self.state.of(results).iter();
        let outrun: Vec<_> = results.filter(|entry| entry.shown && !self.is_live(entry)).copied().collect();
        self.state.hide(|entry| outrun.iter().any(|done| (done.watch, done.reg) == (entry.watch, entry.reg)));
        self.report_cleared(&outrun, self.current, Relief::Outrun);
    }

    pub fn report_mitigated(&mut self, fix: InstrId, findings: Vec<Finding>) {
        let Some(main) = findings.first() else { return };
        let rule = if main.detail == Detail::OutOfBudget { HazardRule::SearchBudget } else { main.rule };
        let trigger = self.current;
        self.state.hide(|entry| {
            findings.iter().any(|finding| finding.culprit == entry.by && finding.rule == entry.watch.rule)
        });
        self.report(rule, |_| What::Mitigated { trigger, fix, findings });
    }

    /// Tells that the current instruction triggers `entry`, and gets no wait for it.
    pub fn report_left_out(&mut self, entry: Entry, reason: Omission) {
        let rule = match reason {
            Omission::OwnWait { .. } => {
                self.state.hide(|other| (other.watch, other.by) == (entry.watch, entry.by));
                HazardRule::OwnWaitExcuses
            }
            Omission::BlindSpot => HazardRule::MaskWriteBlindSpot,
        };
        self.report(rule, |visit| What::LeftOut {
            trigger: visit.current,
            finding: Box::new(visit.finding(entry)),
            reason,
        });
    }

    pub fn report_inherited(&mut self) {
        let held = self.grouped(self.listed().filter(|entry| entry.shown)).held;
        if !held.is_empty() {
            self.report(HazardRule::JoinPredecessors, |_| What::Inherited { held });
        }
    }

    pub fn finding(&self, entry: Entry) -> Finding {
        Finding {
            rule: entry.watch.rule,
            reg: entry.reg,
            culprit: entry.by,
            partner: entry.partner,
            distance: entry.age,
            counted: self.trails.instrs(entry.trail),
            via: entry.via,
            detail: Detail::None,
        }
    }

    /// A finding for each instruction that has armed an entry that `counts` accepts.
    pub fn findings(&self, counts: impl Fn(&Entry) -> bool) -> Vec<Finding> {
        let mut findings: Vec<Finding> = Vec::new();
        for &entry in self.state.entries().iter().filter(|entry| counts(entry)) {
            if findings.len() < ROWS && findings.iter().all(|known| known.culprit != entry.by) {
                findings.push(self.finding(entry));
            }
        }
        findings
    }

    /// The nearest instruction from position `from` on that would trigger one of `entries`, which share a watch.
    pub fn next_threat(&self, from: usize, entries: &[Entry]) -> Option<InstrId> {
        if !self.trace.is_recording() {
            return None;
        }
        let threatens =
            |id: &&InstrId| triggers::triggered(entries, &self.program[**id], self.target.wave).next().is_some();
        let mut ahead: SmallVec<[_; 8]> = smallvec![(self.block, from)];
        let (mut next, mut left) = (0, HORIZON);
        while let Some(&(block, from)) = ahead.get(next).filter(|_| left > 0) {
            let instrs = self.program[block].instrs.get(from..).unwrap_or_default();
            if let Some(&threat) = instrs.iter().take(left).find(threatens) {
                return Some(threat);
            }
            left = left.saturating_sub(instrs.len().max(1));
            ahead.extend(self.flow.linear_succs(block).iter().take(left).map(|&successor| (successor, 0)));
            next += 1;
        }
        None
    }

    /// Whether `entry` is worth a row. Exposed pairs never go away, and two ages make one row that ends with either.
    fn is_live(&self, entry: &Entry) -> bool {
        let Watch { rule, part } = entry.watch;
        let has_two_ages = matches!(rule.row().window, Window::Valus { .. });
        !matches!(part, Part::Exposed | Part::TranscendentalAge)
            && (!has_two_ages || self.state.get(Watch { rule, part: Part::TranscendentalAge }, entry.reg).is_some())
    }

    /// The live entries, with queued accesses first.
    fn listed(&self) -> impl Iterator<Item = &Entry> {
        let is_queued = |entry: &&Entry| matches!(entry.watch.part, Part::Queued(_));
        let entries = self.state.entries().iter().filter(|entry| self.is_live(entry));
        entries.clone().filter(is_queued).chain(entries.filter(move |entry| !is_queued(entry)))
    }

    /// One row for each watch and instruction.
    fn grouped<'a>(&self, entries: impl Iterator<Item = &'a Entry>) -> Snapshot {
        let mut rows = Snapshot::default();
        for entry in entries {
            let &Entry { watch, reg, age, lifetime, by, partner, via, .. } = entry;
            let known = rows.held.iter().position(|held| (held.watch, held.by) == (watch, by));
            if known.is_none() && rows.held.len() == ROWS {
                rows.cut_short = true;
                continue;
            }
            let at = known.unwrap_or_else(|| {
                let is_twin = |twin: &&Entry| twin.watch.part == Part::TranscendentalAge && twin.reg == reg;
                let transcendentals = self.state.entries().iter().find(is_twin).map_or(0, |twin| twin.age);
                rows.held.push(Held { watch, regs: SmallVec::new(), by, partner, age, lifetime, transcendentals, via });
                rows.held.len() - 1
            });
            let (regs, width) = (&mut rows.held[at].regs, if watch.part == Part::Exposed { 2 } else { 1 });
            match (reg, regs.last_mut()) {
                (Some(reg), Some(last)) if last.contains(reg) => {}
                (Some(reg), Some(last)) if last.first.0 + last.count == reg.0 && joins(*last, reg) => {
                    last.count += width
                }
                (Some(reg), _) => regs.push(RegRange::new(reg, width)),
                (None, _) => {}
            }
        }
        rows
    }
}

/// Whether `range` still has a readable name with `reg` at its end.
fn joins(range: RegRange, reg: Reg) -> bool {
    reg.is_plain_sgpr() || range.first.is_vector() || reg == Reg::VCC_HI || reg == Reg::EXEC_HI
}
