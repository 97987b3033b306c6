//! Which operations were issued on a counter, along each path. It only serves to explain the waits.

use crate::analysis::memory_events::MemoryEvent;
use crate::ir::InstrId;
use crate::target::Generation;
use crate::trace::waits::{Queue, Queued};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OperationId(u32);

/// One path's operations on one counter.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trail {
    pub newest: Option<OperationId>,
    /// How many of the newest may be unfinished.
    pub unfinished: u8,
}

struct Operation {
    instr: InstrId,
    event: MemoryEvent,
    previous: Option<OperationId>,
}

/// Trails share their common past, so a state can be copied without it.
pub struct History {
    recording: bool,
    operations: Vec<Operation>,
    /// Where the operations since the latest `begin` start. `extend` reuses those, so that equal trails stay equal.
    latest: usize,
}

impl History {
    pub fn new(recording: bool) -> Self {
        Self { recording, operations: Vec::new(), latest: 0 }
    }

    /// Comes before all the trails of a counter are extended by the same operation.
    pub fn begin(&mut self) {
        self.latest = self.operations.len();
    }

    pub fn extend(&mut self, trail: &mut Trail, instr: InstrId, event: MemoryEvent) {
        if !self.recording {
            return;
        }
        let made = self.operations[self.latest..].iter().position(|operation| operation.previous == trail.newest);
        let index = made.map_or(self.operations.len(), |offset| self.latest + offset);
        if made.is_none() {
            self.operations.push(Operation { instr, event, previous: trail.newest });
        }
        *trail = Trail { newest: Some(OperationId(index as u32)), unfinished: trail.unfinished.saturating_add(1) };
    }

    pub fn newest(&self, trail: Trail) -> Option<(InstrId, MemoryEvent)> {
        trail.newest.map(|id| &self.operations[id.0 as usize]).map(|operation| (operation.instr, operation.event))
    }

    /// At most `limit` of the unfinished operations, going back at least as far as `wanted`.
    pub fn queue(&self, trail: Trail, mut wanted: Option<OperationId>, limit: usize) -> Queue {
        let mut queue = Queue::default();
        let mut next = trail.newest;
        while let Some(id) = next.filter(|_| wanted.is_some() || queue.operations.len() < trail.unfinished.into()) {
            if queue.operations.len() == limit {
                queue.truncated = true;
                break;
            }
            let Operation { instr, event, previous } = self.operations[id.0 as usize];
            let wanted = wanted.take_if(|wanted| *wanted == id).is_some();
            queue.operations.push(Queued { instr, event, awaited: false, wanted });
            next = previous;
        }
        queue.operations.reverse();
        queue
    }
}

/// Marks the operations that are certain to be finished when at most `count` remain.
pub fn mark_awaited(queue: &mut Queue, count: u8, generation: Generation) {
    let mut younger = [0_u8; MemoryEvent::ALL.len()];
    for operation in queue.operations.iter_mut().rev() {
        let of_its_kind = &mut younger[operation.event as usize];
        operation.awaited = count == 0 || (*of_its_kind >= count && !operation.event.is_unordered(generation));
        *of_its_kind = of_its_kind.saturating_add(1);
    }
}
