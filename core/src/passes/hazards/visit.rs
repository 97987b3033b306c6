//! The walk's place in the program, and the things that a rule can do there.

use smallvec::SmallVec;

use super::state::{Pending, State, Trails};
use super::triggers::Contact;
use crate::effort::Effort;
use crate::ir::{BlockId, Counter, Depctr, DepctrField, Flow, Instr, InstrId, Program, Reg};
use crate::limits;
use crate::rules::HazardRule;
use crate::target::{Generation, Target};
use crate::trace::hazards::{Event, Finding, Relief, Watch, What};
use crate::trace::{GaveUp, Trace};

/// The registers of queued memory accesses, each with the counter whose draining frees them.
pub const QUEUES: [Watch; 5] = [Watch::Load, Watch::Store, Watch::Lds, Watch::Sample, Watch::Bvh];
const QUEUE_COUNTERS: [Counter; 5] = [Counter::Vm, Counter::Vs, Counter::Lgkm, Counter::Sample, Counter::Bvh];

/// Effort is counted in instructions looked at. Every instruction may use a whole search's budget.
const EFFORT_PER_INSTRUCTION: usize = 300;

pub struct Visit<'a> {
    pub program: &'a mut Program,
    pub target: &'a Target,
    pub generation: Generation,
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
            generation: target.generation(),
            flow,
            trace,
            state: State::default(),
            trails: Trails::default(),
            block: BlockId(0),
            at: 0,
            current: InstrId(0),
            repeat: false,
            forced_wait: force_waitdeps.then(|| Depctr::draining(DepctrField::ALL).to_instr()),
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

    /// The youngest entry of `watches` that `instr` triggers.
    pub fn triggered(&self, watches: &[Watch], instr: &Instr) -> Option<Pending> {
        watches.iter().flat_map(|&watch| self.all_triggered(watch, instr)).min_by_key(|entry| entry.age).copied()
    }

    pub fn all_triggered(&self, watch: Watch, instr: &Instr) -> impl Iterator<Item = &Pending> {
        let entries = self.state.of(watch);
        let contact = if entries.is_empty() { None } else { Contact::of(watch, instr, self.generation) };
        contact
            .into_iter()
            .flat_map(move |contact| entries.iter().filter(move |entry| contact.touches(instr, entry.reg)))
    }

    pub fn arm_flag(&mut self, watch: Watch) {
        self.arm_entries(&[Pending::new(watch, None, Some(self.current))]);
    }

    pub fn arm(&mut self, watch: Watch, regs: impl Iterator<Item = Reg>, partner: Option<InstrId>) {
        let entry = |reg| Pending { partner, ..Pending::new(watch, Some(reg), Some(self.current)) };
        self.arm_entries(&regs.map(entry).collect::<SmallVec<[_; 16]>>());
    }

    /// The entries are all of one watch.
    pub fn arm_entries(&mut self, entries: &[Pending]) {
        let Some(first) = entries.first() else { return };
        let is_shown = |entry: &Pending| self.state.get(entry.watch, entry.reg).is_some_and(|old| old.shown);
        // Arming again what is known to be armed is news only if it restarts a count.
        let known = first.watch.lifetime(self.generation).is_none() && entries.iter().all(is_shown);
        let threat = if known { None } else { self.next_threat(self.at + 1, entries) };
        for &entry in entries {
            self.state.put(Pending { shown: known || threat.is_some(), ..entry });
        }
        if let Some(threat) = threat {
            self.report_armed(entries, threat);
        }
    }

    /// Arms without a step of its own, as the twin of something that has one.
    pub fn arm_quietly(&mut self, watch: Watch, regs: impl Iterator<Item = Reg>) {
        regs.for_each(|reg| self.state.put(Pending::new(watch, Some(reg), Some(self.current))));
    }

    /// The current instruction clears `watches`.
    pub fn clear(&mut self, watches: &[Watch], relief: Relief) {
        self.clear_where(watches, self.current, relief, |_| true);
    }

    pub fn clear_where(&mut self, watches: &[Watch], by: InstrId, relief: Relief, leaves: impl Fn(&Pending) -> bool) {
        let shown = self.state.remove(watches, leaves);
        self.report_cleared(&shown, by, relief);
    }

    /// If `instr` is a memory wait, frees the registers of the queues that it drains.
    pub fn drain_queues(&mut self, instr: &Instr) {
        for (queue, counter) in QUEUES.into_iter().zip(QUEUE_COUNTERS) {
            if self.state.has_any(&[queue]) && super::classes::drains(instr, counter) {
                self.clear(&[queue], Relief::Drained(counter));
            }
        }
    }

    /// `by` makes the entries of `watches` older by `amount`, and some may run out.
    pub fn age(&mut self, watches: &[Watch], by: InstrId, amount: u8) {
        if !self.state.has_any(watches) {
            return;
        }
        for &watch in watches {
            for entry in self.state.of_mut(watch) {
                entry.age = entry.age.saturating_add(amount);
                if self.trace.is_recording() {
                    entry.trail = self.trails.extend(entry.trail, by);
                }
            }
        }
        let generation = self.generation;
        let is_over = |entry: &Pending| entry.watch.lifetime(generation).is_some_and(|end| entry.age >= end);
        self.clear_where(watches, by, Relief::Expired, is_over);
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
    pub fn force_wait(&mut self) -> Option<InstrId> {
        let (before, fix) = (self.current, self.insert(self.forced_wait.clone()?));
        self.report(HazardRule::ForceWaitdeps, |_| What::Forced { before, fix });
        Some(fix)
    }

    /// Inserts `fix` in front of the current instruction. The first finding is the main one.
    pub fn mitigate(&mut self, fix: Instr, findings: Vec<Finding>) -> InstrId {
        let fix = self.insert(fix);
        self.report_mitigated(fix, findings);
        fix
    }

    /// Gives the current instruction, an LDS-direct load, a tighter bound in `field`.
    pub fn tighten(&mut self, field: &str, bound: u8, finding: Finding) {
        let mut load = self.program[self.current].clone();
        load.modifiers.remove(field);
        let follows =
            |word: &str| ["wait_vsrc:", "storage:", "semantics:", "scope:"].iter().any(|next| word.starts_with(next));
        load.modifiers.insert_before(format!("{field}:{bound}"), follows);
        self.trace.rewrite(self.program, self.current, load);
        self.report_mitigated(self.current, vec![finding]);
    }

    /// Inserts `fix` because unknown code follows, unless there are no findings. Returns whether it did.
    pub fn resolve(&mut self, rule: HazardRule, fix: impl FnOnce() -> Instr, findings: Vec<Finding>) -> bool {
        if findings.is_empty() {
            return false;
        }
        let fix = self.insert(fix());
        let jump = self.program[self.block].instrs.get(self.at).copied();
        self.report(rule, |_| What::Resolved { jump, fix, findings });
        true
    }

    /// Where a search for unresolved hazards starts: a jump counts as already run.
    pub fn after_current(&self) -> usize {
        self.program[self.block].instrs.len().min(self.at + 1)
    }
}

pub fn nop(wait_states: u8) -> Instr {
    Instr::bare("s_nop", (wait_states > 1).then(|| format!("imm:{}", wait_states - 1)).into_iter().collect())
}

pub fn wait_for(fields: impl IntoIterator<Item = DepctrField>) -> Instr {
    Depctr::draining(fields).to_instr()
}
