//! Where the scheduling of one region sends its moves and events.

use crate::compilers::llvm::regions::{Dag, Node, Region};
use crate::ir::{BlockId, InstrId, Program};
use crate::trace::si_blocks::{Event, Obstacle};
use crate::trace::{LeftAlone, Trace};

/// Without its `Live` part, it drops everything.
pub struct Sink<'a>(Option<Live<'a>>);

struct Live<'a> {
    program: &'a mut Program,
    trace: &'a mut Trace<Event>,
    block: BlockId,
    start: usize,
    /// The position after the last instruction placed.
    end: usize,
}

impl<'a> Sink<'a> {
    pub fn new(region: &Region, program: &'a mut Program, trace: &'a mut Trace<Event>) -> Self {
        Self(Some(Live { program, trace, block: region.block, start: region.start, end: region.start }))
    }

    /// For a trial: nothing is moved or recorded.
    pub fn silent() -> Self {
        Self(None)
    }

    pub fn record(&mut self, event: impl FnOnce() -> Event) {
        if let Some(live) = &mut self.0 {
            live.trace.record(live.block, event);
        }
    }

    pub fn abandon(&mut self, reason: LeftAlone) {
        let rule = if reason == LeftAlone::LargeRegion { Obstacle::TooLarge } else { Obstacle::Cycle };
        self.record(|| Event::Abandoned { rule });
        self.0.iter_mut().for_each(|live| live.trace.leave_alone(reason));
    }

    /// Moves `node` to just after those placed so far, and returns how many lines it rose.
    pub fn place(&mut self, node: &Node) -> usize {
        let Some(live) = &mut self.0 else { return 0 };
        let distance = live.raise(node, live.end);
        live.end += 1 + node.debug_lines;
        distance
    }

    pub fn move_before(&mut self, node: &Node, earlier: &Node) {
        if let Some(live) = &mut self.0 {
            live.raise(node, live.start + live.distance(live.start, earlier));
        }
    }
}

impl Live<'_> {
    fn distance(&self, from: usize, node: &Node) -> usize {
        self.program[self.block].instrs[from..].iter().take_while(|&&id| id != node.instr).count()
    }

    fn raise(&mut self, node: &Node, to: usize) -> usize {
        let distance = self.distance(to, node);
        for line in (to..=to + node.debug_lines).filter(|_| distance > 0) {
            self.trace.move_instr(self.program, self.block, line + distance, line);
        }
        distance
    }
}

pub fn ids(dag: &Dag, nodes: impl IntoIterator<Item = usize>) -> Box<[InstrId]> {
    nodes.into_iter().map(|node| dag.nodes[node].instr).collect()
}
