//! Turns the state into events. Nothing here changes the result.
//!
//! Nearly every instruction arms something, and most of it never matters. So arming gets a step only if an instruction
//! that could trigger it is close ahead, and clearing only if the arming had one: the hits and the near misses.

use smallvec::{SmallVec, smallvec};

use super::state::Pending;
use super::triggers::Contact;
use super::visit::Visit;
use crate::ir::{InstrId, Reg, RegRange};
use crate::rules::HazardRule;
use crate::trace::hazards::{Detail, Event, Finding, Held, Relief, Snapshot, Watch, What};

/// How many instructions ahead a possible trigger makes a hazard worth telling of.
pub const HORIZON: usize = 24;
/// The most rows in a list of armed hazards.
const ROWS: usize = 10;

impl Visit<'_> {
    pub fn report(&mut self, rule: HazardRule, what: impl FnOnce(&Self) -> What) {
        if self.trace.is_recording() {
            let event = Event { rule, repeat: self.repeat, what: what(self), armed: self.snapshot() };
            self.trace.record(self.block, || event);
        }
    }

    pub fn report_armed(&mut self, entries: &[Pending], threat: InstrId) {
        if let Some(held) = self.grouped(entries.iter()).held.pop() {
            // A VALU's read belongs to two rules, which differ in who overwrites the register.
            let is_read = matches!(held.watch, Watch::Mask | Watch::Exposed);
            let watch = if is_read && self.program[threat].is_valu() { Watch::ValuWritten } else { held.watch };
            self.report(watch.rule(self.generation), |_| What::Armed { held, threat });
        }
    }

    pub fn report_cleared(&mut self, entries: &[Pending], by: InstrId, relief: Relief) {
        let Some(first) = entries.first() else { return };
        let rule = match relief {
            Relief::ImplicitWait(_) => HazardRule::ImplicitWait,
            _ => first.watch.rule(self.generation),
        };
        // What was just inserted spares the current instruction too.
        let from = self.at + usize::from(by == self.current);
        let spared = entries.chunk_by(|a, b| a.watch == b.watch).find_map(|same| self.next_threat(from, same));
        let mut ahead = self.program[self.block].instrs.iter().skip(from).take(HORIZON);
        let elsewhere = spared.is_some_and(|spared| !ahead.any(|&id| id == spared));
        let held = self.grouped(entries.iter()).held;
        self.report(rule, |_| What::Cleared { by, relief, held, spared, elsewhere });
    }

    /// Tells of the results that the current transcendental has made safe, though their other age runs on.
    pub fn report_outrun(&mut self) {
        let results = self.state.of(Watch::TransResult).iter();
        let outrun: Vec<_> = results.filter(|entry| entry.shown && !self.is_live(entry)).copied().collect();
        self.state.hide(|entry| outrun.iter().any(|done| (done.watch, done.reg) == (entry.watch, entry.reg)));
        self.report_cleared(&outrun, self.current, Relief::Outrun);
    }

    pub fn report_mitigated(&mut self, fix: InstrId, findings: Vec<Finding>) {
        let Some(main) = findings.first() else { return };
        let rule = if main.detail == Detail::OutOfBudget { HazardRule::SearchBudget } else { main.rule };
        let (trigger, generation) = (self.current, self.generation);
        self.state.hide(|entry| {
            findings.iter().any(|finding| finding.culprit == entry.by && finding.rule == entry.watch.rule(generation))
        });
        self.report(rule, |_| What::Mitigated { trigger, fix, findings });
    }

    pub fn report_inherited(&mut self) {
        let told = self.state.entries().iter().filter(|entry| entry.shown && self.is_live(entry));
        let held = self.grouped(told).held;
        if !held.is_empty() {
            self.report(HazardRule::JoinPredecessors, |_| What::Inherited { held });
        }
    }

    pub fn finding(&self, entry: Pending) -> Finding {
        Finding {
            rule: entry.watch.rule(self.generation),
            reg: entry.reg,
            culprit: entry.by,
            partner: entry.partner,
            distance: entry.age,
            counted: self.trails.instrs(entry.trail),
            via: entry.via,
            detail: Detail::None,
        }
    }

    /// A finding for each instruction that has armed one of `watches`.
    pub fn findings(&self, watches: &[Watch]) -> Vec<Finding> {
        self.findings_among(watches.iter().flat_map(|&watch| self.state.of(watch)))
    }

    pub fn findings_among<'a>(&self, entries: impl Iterator<Item = &'a Pending>) -> Vec<Finding> {
        let mut findings: Vec<Finding> = Vec::new();
        for &entry in entries {
            if findings.len() < ROWS && findings.iter().all(|known| known.culprit != entry.by) {
                findings.push(self.finding(entry));
            }
        }
        findings
    }

    /// The nearest instruction from position `from` on that would trigger one of `entries`, which share a watch.
    pub fn next_threat(&self, from: usize, entries: &[Pending]) -> Option<InstrId> {
        let watch = entries.first().filter(|_| self.trace.is_recording())?.watch;
        let threatens = |id: &&InstrId| {
            let instr = &self.program[**id];
            Contact::of(watch, instr, self.generation)
                .is_some_and(|contact| entries.iter().any(|entry| contact.touches(instr, entry.reg)))
        };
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

    /// Exposed pairs never go away, and a transcendental's two ages make one row that ends with either.
    fn is_live(&self, entry: &Pending) -> bool {
        match entry.watch {
            Watch::Exposed | Watch::TransPipe => false,
            Watch::TransResult => self.state.get(Watch::TransPipe, entry.reg).is_some(),
            _ => true,
        }
    }

    fn snapshot(&self) -> Snapshot {
        self.grouped(self.state.entries().iter().filter(|entry| self.is_live(entry)))
    }

    fn grouped<'a>(&self, entries: impl Iterator<Item = &'a Pending>) -> Snapshot {
        let mut rows = Snapshot::default();
        for entry in entries {
            let &Pending { watch, reg, age, by, partner, via, .. } = entry;
            let known = rows.held.iter().position(|held| (held.watch, held.by) == (watch, by));
            if known.is_none() && rows.held.len() == ROWS {
                rows.cut_short = true;
                continue;
            }
            let at = known.unwrap_or_else(|| {
                let transcendentals = self.state.get(Watch::TransPipe, reg).map_or(0, |pipe| pipe.age);
                rows.held.push(Held { watch, regs: SmallVec::new(), by, partner, age, transcendentals, via });
                rows.held.len() - 1
            });
            let (regs, width) = (&mut rows.held[at].regs, if watch == Watch::Exposed { 2 } else { 1 });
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
