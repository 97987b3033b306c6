//! A counter, drawn as the operations that it counts.

use super::names::kind_name;
use crate::explain::{Scene, prose};
use crate::ir::Counter;
use crate::trace::waits::{Queue, Queued};
use crate::view::{Panel, PanelBody, QueueEntry, Role};

/// How many entries in a row are shown on either side of a fold.
const SHOWN: usize = 3;

/// `role` is that of the operation that the step is about.
pub fn panel(queue: &Queue, counter: Counter, role: Role, scene: &Scene) -> Panel {
    let generation = scene.target.generation();
    let operations = &queue.operations;
    let is_mixed = operations.windows(2).any(|pair| pair[0].event != pair[1].event);
    let entry = |operation: &Queued| {
        let mut text = prose![scene.text(operation.instr)];
        if is_mixed {
            text.push(format!(" ({})", kind_name(operation.event, scene)));
        }
        QueueEntry { text, awaited: operation.awaited, role: operation.wanted.then_some(role) }
    };
    let note = |text: String, awaited| QueueEntry { text: text.into(), awaited, role: None };
    let mut entries = Vec::new();
    if queue.truncated {
        entries.push(note("… older ones".into(), operations.first().is_some_and(|oldest| oldest.awaited)));
    }
    for alike in operations.chunk_by(|a, b| (a.event, a.awaited, a.wanted) == (b.event, b.awaited, b.wanted)) {
        match alike.len().checked_sub(2 * SHOWN).filter(|&folded| folded > 1) {
            Some(folded) => {
                entries.extend(alike[..SHOWN].iter().map(entry));
                entries.push(note(format!("… {folded} more"), alike[0].awaited));
                entries.extend(alike[SHOWN + folded..].iter().map(entry));
            }
            None => entries.extend(alike.iter().map(entry)),
        }
    }
    Panel::new(format!("May be unfinished on {}", counter.name(generation)), PanelBody::Queue(entries))
}
