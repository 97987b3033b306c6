//! Walks a block, and writes the waits that its instructions need.

mod report;
mod write;

use super::needs::run_length;
use super::settled::Settled;
use super::shader::Shader;
use super::spelling::Site;
use super::state::State;
use super::sweep::{Sweep, Visit};
use super::walker::{Ordering, Walker};
use super::{deallocation, entry};
use crate::compilers::aco::finishing::has_fixed_waits;
use crate::ir::{BlockId, BlockKind, DepctrField, Instr, InstrId, Op, Program};
use crate::trace::Trace;
use crate::trace::waits::{Event, NeedRule, Reprieve};

/// A wait inside a run of accesses has the rest of the run looked at again. Unbounded, that takes quadratic time where
/// thousands of loads overwrite one register. A member further on gets a wait of its own.
const REVISITED_MEMBERS: usize = 256;

pub struct Inserter<'a> {
    program: &'a mut Program,
    trace: &'a mut Trace<Event>,
    walker: Walker,
    settled: Settled,
    /// By block, whether a `p_barrier` was taken out of it.
    had_barrier: Vec<bool>,
    site: Site,
    /// Whether this is the block's first walk, and is recorded. A later one reports only what it changes.
    reports_all: bool,
    /// Why a debt was last left unpaid, and whose it was.
    last_unpaid: Option<(Reprieve, InstrId)>,
}

impl<'a> Inserter<'a> {
    pub fn new(program: &'a mut Program, shader: Shader, trace: &'a mut Trace<Event>) -> Self {
        Self {
            walker: Walker::new(shader, trace.is_recording()),
            settled: Settled::new(),
            had_barrier: vec![false; program.blocks.len()],
            site: Site::at(BlockId(0), 0),
            reports_all: false,
            last_unpaid: None,
            program,
            trace,
        }
    }

    /// Returns the state at the end of the block.
    #[inline(never)] // For speed: a browser optimises a function only for its next call.
    pub fn walk(&mut self, visit: Visit, sweep: &Sweep) -> State {
        let (block, kind) = (visit.block, self.program[visit.block].kind);
        if visit.walk > 1 || sweep.flow.linear_preds(block) != [self.site.block] {
            self.settled.forget_all();
        }
        self.site = Site::at(block, 0);
        self.reports_all = visit.walk == 1 && self.trace.is_recording();
        if has_fixed_waits(&self.program[block]) {
            self.report(Some(Event::DiscardBlock));
            return visit.state;
        }
        let ids = self.program[block].instrs.clone();
        if self.trace.is_recording() && !ids.is_empty() {
            for event in entry::events(&visit, sweep, &self.walker.shader, self.had_barrier[block.index()]) {
                self.trace.record(block, || event);
            }
        }
        self.walker.state = visit.state;
        // The end of the run of accesses that could be a clause. Its waits are all *hoisted* to before its start.
        let mut run_end = 0_usize;
        // A block that has the message gets no second one.
        let mut allocation = self.walker.shader.allocation;
        for (index, &id) in ids.iter().enumerate() {
            let instr = self.program.shared(id);
            if self.take_listed_wait(id, &instr) || self.take_listed_alu_wait(id, &instr) {
                continue;
            }
            self.gather(id, &instr);
            run_end = self.hoist(&instr, &ids[index..], run_end.saturating_sub(index)) + index;
            allocation.take_if(|_| deallocation::is_message(&instr));
            if let Some(allocation) = allocation.filter(|_| instr.op() == Op::S_ENDPGM) {
                self.deallocate(id, allocation);
            }
            if !instr.is_memory_barrier() {
                self.write_request(Some(id));
                self.issue(id, &instr);
            }
        }
        if kind.contains(BlockKind::END_WITH_REGS) {
            let (needs, request) = self.walker.needs(None);
            needs.hand_over(request);
        }
        self.write_request(None);
        std::mem::take(&mut self.walker.state)
    }

    /// If `instr` is a memory wait, adds its counts to the request. Returns whether it was one.
    fn take_listed_wait(&mut self, id: InstrId, instr: &Instr) -> bool {
        let (Some(counts), block) = (self.walker.shader.listed(instr), self.site.block) else { return false };
        let is_inline = instr.inline_asm.is_some();
        if counts.is_empty() && (self.walker.shader.keeps_padding || is_inline) {
            return false;
        }
        // A wait in inline assembly shares its place with no other, so it is never merged or tightened.
        if is_inline {
            self.write_request(None);
            self.site = Site::at(block, self.site.end());
        }
        if counts.is_empty() {
            self.trace.remove(self.program, block, self.site.end());
            self.trace.record(block, || Event::DroppedEmpty { wait: id });
            return true;
        }
        match self.site.alu_waits.first() {
            // Assembly keeps its author's order.
            Some(_) if instr.written.is_some() => {
                self.write_request(None);
                self.site = Site::at(block, self.site.end());
            }
            Some(&alu_wait) => {
                self.trace.move_instr(self.program, block, self.site.end(), self.site.middle());
                self.trace.record(block, || Event::Reordered { wait: id, alu_wait });
            }
            None => {}
        }
        let (needs, request) = self.walker.needs(None);
        needs.given(counts, if instr.recovered { NeedRule::Recover } else { NeedRule::Explicit }, request);
        self.walker.take_effect();
        self.site.waits.push((id, counts));
        if is_inline {
            self.write_request(None);
            self.site = Site::at(block, self.site.end());
        }
        true
    }

    /// ACO keeps only the last of several in a row. All stay here, since each may be needed.
    fn take_listed_alu_wait(&mut self, id: InstrId, instr: &Instr) -> bool {
        let Some(wait) = self.walker.shader.listed_alu_wait(instr) else { return false };
        self.walker.request.drains_sources |= wait.drains(DepctrField::VmVsrc);
        self.walker.take_effect();
        self.site.alu_waits.push(id);
        true
    }

    /// Adds the needs of `instr` to the request. A `p_barrier` has then done its work, and goes.
    fn gather(&mut self, id: InstrId, instr: &Instr) {
        let Ordering { judged, unpaid } = self.walker.ask_before(id, instr, None);
        match judged {
            Some(event) if instr.is_memory_barrier() => {
                self.trace.remove(self.program, self.site.block, self.site.end());
                self.trace.record(self.site.block, || event);
                self.had_barrier[self.site.block.index()] = true;
            }
            judged => self.report_ordering(judged),
        }
        self.report_unpaid(unpaid);
        self.walker.take_effect();
    }

    /// Adds the needs of the run that `first` starts, if it starts one. `ids` begin with its own, and `left` of them
    /// belong to the run so far. Returns how many belong to it now.
    fn hoist(&mut self, first: &Instr, ids: &[InstrId], left: usize) -> usize {
        let hoists = self.walker.shader.hoists_for(first);
        if left > 0 && (self.walker.request.counts.is_empty() || !hoists) {
            return left;
        }
        let (members, left) = if left > 1 + REVISITED_MEMBERS {
            (&ids[1..][..REVISITED_MEMBERS], left)
        } else {
            let length = run_length(self.program, &self.walker.shader, first, &ids[1..]);
            (&ids[1..][..length], 1 + length)
        };
        if hoists {
            for &member in members {
                self.walker.ask_before(member, &self.program[member], Some(ids[0]));
                self.walker.take_effect();
            }
        } else if self.reports_all {
            self.report_unhoisted(ids[0], members);
        }
        left
    }

    fn issue(&mut self, id: InstrId, instr: &Instr) {
        self.site = Site::at(self.site.block, self.site.end() + 1);
        if self.reports_all {
            self.report_spared_waits(id, instr);
        }
        self.settled.overwrite(instr);
        let acquired = self.walker.issue(id, instr);
        if self.reports_all {
            self.report_issue(id, instr);
            self.report_ordering(acquired);
        }
    }
}
