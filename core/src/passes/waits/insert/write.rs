//! Turns the request into instructions.

use super::Inserter;
use crate::compilers::aco::finishing::folded_count;
use crate::ir::{Counter, Depctr, DepctrField, Format, Instr, InstrId};
use crate::passes::waits::deallocation;
use crate::passes::waits::request::Request;
use crate::passes::waits::shader::{Allocation, PRIVATE_MEMORY};
use crate::passes::waits::spelling::{Site, with_folded_count};
use crate::trace::waits::{Change, Deallocation, Event, NeedRule};

impl Inserter<'_> {
    /// Writes the request before `next`, or at the end of the block.
    pub(super) fn write_request(&mut self, next: Option<InstrId>) {
        if !self.walker.request.counts.is_empty() {
            self.write_counts(next);
        }
        if self.walker.request.drains_sources {
            self.write_source_wait();
        }
        self.walker.request.clear();
    }

    /// One counter at a time.
    fn write_counts(&mut self, next: Option<InstrId>) {
        let interpolation = next.filter(|&next| self.program[next].format() == Format::VinterpInreg);
        let mut spelled = self.site.counts();
        // Assembly that needs nothing more keeps its author's spelling.
        let keeps_spelling = spelled == self.walker.request.counts
            && self.site.waits.iter().all(|&(id, _)| self.program[id].written.is_some());
        for (counter, count) in self.walker.request.counts.iter() {
            let folds_into = interpolation.filter(|_| counter == Counter::Exp && !keeps_spelling);
            let (before, waits_before) = (spelled.get(counter), self.site.waits.len());
            spelled.set(counter, folds_into.is_none().then_some(count));
            let edited = !keeps_spelling && self.site.respell(spelled, &self.walker.shader, self.program, self.trace);
            let change = match (folds_into, before) {
                (Some(id), _) if self.fold(id, count) || edited => Change::Folded,
                (None, Some(from)) if count < from => Change::Tightened { from },
                (None, None) if self.site.waits.len() > waits_before => Change::Inserted,
                (None, None) => Change::Extended,
                _ if edited => Change::Respelled,
                _ => Change::Unchanged,
            };
            if let Some(holder) = folds_into.or_else(|| self.site.holder(counter)).filter(|_| self.trace.is_recording())
            {
                self.explain(counter, holder, change, next);
            }
        }
    }

    /// Returns whether the count is tighter than the one that the interpolation had.
    fn fold(&mut self, id: InstrId, count: u8) -> bool {
        let tightens =
            folded_count(&self.program[id], self.walker.shader.generation).is_none_or(|present| count < present);
        if tightens {
            self.trace.rewrite(self.program, id, with_folded_count(&self.program[id], count));
        }
        tightens
    }

    fn explain(&mut self, counter: Counter, holder: InstrId, change: Change, next: Option<InstrId>) {
        let is_awaited_by_next = |producer| {
            let mut needs = self.walker.request.needs.iter().map(|asked| asked.need);
            needs.any(|need| need.consumer == next && need.producer.is_some_and(|(known, _)| known == producer))
        };
        for (reg, proof) in self.walker.request.settled_results.iter().filter(|(_, proof)| proof.counter == counter) {
            if !is_awaited_by_next(proof.origin.producer) {
                self.settled.note(*reg, proof.origin.producer, holder);
            }
        }
        if (self.reports_all || change != Change::Unchanged)
            && let Some(wait) = self.walker.request.explain(
                counter,
                holder,
                change,
                &self.walker.history,
                self.walker.shader.generation,
            )
        {
            self.trace.record(self.site.block, || Event::Waited(wait.into()));
        }
    }

    /// An `s_waitcnt_depctr` that is there takes `vm_vsrc(0)` in.
    fn write_source_wait(&mut self) {
        let (due, field) = (self.walker.request.source_due, DepctrField::VmVsrc);
        let listed = self.site.alu_waits.iter().filter_map(|&id| Some((id, Depctr::of(&self.program[id])?)));
        let (holder, change) = match listed.max_by_key(|(_, wait)| wait.drains(field)) {
            Some((id, wait)) if wait.drains(field) => (id, Change::Unchanged),
            Some((id, wait)) => {
                let Instr { line, recovered, .. } = self.program[id];
                self.trace.rewrite(self.program, id, Instr { line, recovered, ..wait.with(field, 0).to_instr() });
                (id, Change::Extended)
            }
            None => {
                let wait = Depctr::draining([field]).to_instr();
                let id = self.trace.insert(self.program, self.site.block, self.site.end(), wait);
                self.site.alu_waits.push(id);
                (id, Change::Inserted)
            }
        };
        let may_be_barriers =
            Depctr::of(&self.program[holder]) == Some(Depctr::draining([field])) && !self.program[holder].recovered;
        if change != Change::Unchanged || (self.reports_all && (due.is_some() || may_be_barriers)) {
            self.trace.record(self.site.block, || Event::SourceWaited { holder, change, due });
        }
    }

    /// Decides on the message before the `s_endpgm` that is `end`. It goes before the waits that stand there.
    pub(super) fn deallocate(&mut self, end: InstrId, allocation: Allocation) {
        let event = |verdict| Event::Deallocation { end, vgprs: allocation.vgprs, limit: allocation.limit, verdict };
        if let Some(objection) = deallocation::objection(&self.walker.state, allocation) {
            return self.report(Some(event(objection)));
        }
        let block = self.site.block;
        // The message must not pass a wait that it relies on.
        if self.walker.request.settles(PRIVATE_MEMORY) {
            self.write_request(Some(end));
            self.site = Site::at(block, self.site.end());
        }
        let message = self.trace.insert(self.program, block, self.site.start, deallocation::message());
        self.trace.record(block, || event(Deallocation::Sent(message)));

        let before_message = Site::at(block, self.site.start);
        let site = std::mem::replace(&mut self.site, before_message);
        let request = std::mem::replace(&mut self.walker.request, Request::new(self.trace.is_recording()));
        let (needs, own) = self.walker.needs(Some(message));
        needs.storage(PRIVATE_MEMORY, NeedRule::Dealloc, own);
        self.write_request(Some(message));
        (self.site, self.walker.request) = (Site { start: self.site.end() + 1, ..site }, request);
    }
}
