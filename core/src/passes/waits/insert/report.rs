//! The steps that change nothing.

use super::Inserter;
use crate::ir::{Instr, InstrId};
use crate::passes::waits::request::Request;
use crate::trace::waits::{Event, Held, Issue};

/// How much of the queue is shown when an operation joins it.
const ISSUE_QUEUE_LIMIT: usize = 10;

impl Inserter<'_> {
    pub(super) fn report(&mut self, event: Option<Event>) {
        if let Some(event) = event.filter(|_| self.reports_all) {
            self.trace.record(self.site.block, || event);
        }
    }

    /// An access that acquires or releases is worth a step only if it has something to order.
    pub(super) fn report_ordering(&mut self, judged: Option<Event>) {
        self.report(judged.filter(|event| match event {
            Event::Barrier(barrier) => barrier.deciding().is_some(),
            Event::Owed(debts) => debts.deciding().is_some(),
            _ => false,
        }));
    }

    /// Accesses in a row often pass one debt for one reason, which is told only of the first.
    pub(super) fn report_unpaid(&mut self, unpaid: Option<Event>) {
        let Some(Event::Unpaid { rule, due }) = unpaid else { return };
        let is_new = self.last_unpaid.replace((rule, due.barrier)) != Some((rule, due.barrier));
        self.report(unpaid.filter(|_| is_new || self.program[due.payer].is_memory_barrier()));
    }

    pub(super) fn report_unhoisted(&mut self, first: InstrId, members: &[InstrId]) {
        let (needs, _) = self.walker.needs(None);
        let member = members.iter().copied().find(|&member| {
            let mut request = Request::new(false);
            needs.of_its_own(&self.program[member], &mut request);
            !request.counts.is_empty()
        });
        self.report(member.map(|member| Event::NotHoisted { first, member }));
    }

    pub(super) fn report_spared_waits(&mut self, id: InstrId, instr: &Instr) {
        let covered = self.settled.first_read(self.program, id).filter(|_| !self.has_own_wait(id));
        self.report(covered);
        let (needs, _) = self.walker.needs(Some(id));
        let in_order = instr.writes().find_map(|reg| {
            let record = needs.state.record(Held::Register(reg))?;
            let (counter, rule) = needs.in_order(instr, record)?;
            let proof = record.proof(counter).filter(|_| record.concerns_active_lanes(counter, needs.shader))?;
            Some(Event::InOrder { rule, writer: id, reg, producer: proof.origin.producer })
        });
        self.report(in_order);
    }

    /// Whether the latest step wrote a wait for the sake of `id`, which says all that there is to say.
    fn has_own_wait(&self, id: InstrId) -> bool {
        let mut last_two = self.trace.steps().iter().rev().take(2).map(|step| &step.event);
        let latest = last_two.find(|event| !matches!(event, Event::SourceWaited { .. }));
        matches!(latest, Some(Event::Waited(wait)) if wait.need.consumer == Some(id))
    }

    pub(super) fn report_issue(&mut self, id: InstrId, instr: &Instr) {
        for event in self.walker.shader.events_of(instr) {
            let shader = &self.walker.shader;
            let trail = self.walker.state.counter(event.counters(shader.generation)[0]).trail;
            let queue = self.walker.history.queue(trail, trail.newest, ISSUE_QUEUE_LIMIT);
            let (registers, storage) = (shader.registers(instr, event), shader.storage(instr, event));
            let issue = Issue { instr: id, event, registers, storage, queue };
            self.report(Some(Event::Issued(issue.into())));
        }
    }
}
