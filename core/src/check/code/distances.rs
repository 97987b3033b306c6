//! The places where a new instruction would upset a distance that the text spells out as a number.

use std::ops::Range;

use super::context::Context;
use crate::ir::{Flow, InstrId, SpeltDistance};

pub(super) struct Distances {
    /// For each position in the listing, an instruction whose number counts across the place before it.
    counted_by: Vec<Option<InstrId>>,
}

impl Distances {
    pub fn of(context: &Context) -> Self {
        let mut spans = spans(context);
        spans.retain(|(span, _)| !span.is_empty());
        let mut furthest_from = vec![None; if spans.is_empty() { 0 } else { context.graph.order.len() + 1 }];
        for (span, id) in spans {
            furthest_from[span.start] = furthest_from[span.start].max(Some((span.end, id)));
        }
        let cover = |furthest: &mut Option<(usize, InstrId)>, (position, starting)| {
            *furthest = Ord::max(*furthest, starting);
            Some(furthest.filter(|&(end, _)| position < end).map(|(_, id)| id))
        };
        Self { counted_by: furthest_from.into_iter().enumerate().scan(None, cover).collect() }
    }

    pub fn counted_across(&self, position: usize) -> Option<InstrId> {
        self.counted_by.get(position).copied().flatten()
    }
}

fn spans(context @ Context { program, graph, .. }: &Context) -> Vec<(Range<usize>, InstrId)> {
    let flow = Flow::of(program);
    let sizes = program.blocks.iter().map(|block| block.instrs.len());
    let starts: Vec<usize> = sizes.scan(0, |next, size| Some(std::mem::replace(next, *next + size))).collect();
    let (mut spans, mut program_counter) = (Vec::new(), None);
    for (position, &id) in graph.order.iter().enumerate() {
        let instr = &program[id];
        if instr.reads_program_counter() {
            program_counter = Some(position);
        } else if instr.counts_from_program_counter() {
            spans.extend(program_counter.map(|read| (read + 1..position + 1, id)));
        } else if let Some(SpeltDistance::Between(origin, target)) = instr.spelt_distance {
            let (after, target) = (context.position(origin) + 1, context.position(target));
            spans.push((if target >= after { after..target } else { target..after }, id));
        } else if instr.spelt_distance == Some(SpeltDistance::ToBranchTarget) {
            let target = instr.branch_targets().find_map(|number| flow.block_numbered(number));
            // A forward branch lands on what is put right before its target, as it would with a label.
            spans.push(match target.map(|block| starts[block.index()]) {
                Some(target) if target > position => (position + 1..target, id),
                Some(target) => (target..position + 1, id),
                None => (0..graph.order.len() + 1, id),
            });
        }
    }
    spans
}
