//! The order in which blocks are visited, and the state that each starts from.
//!
//! A block starts from the merged ends of its predecessors. A back edge has no end yet when its header is first visited,
//! so after a loop's last block the loop is visited a second time. The compiler stops there, short of a fixed point.

use super::loops::{self, Loop};
use super::plan::Plan;
use super::scalar::{self, EXPOSED};
use super::state::{Entry, State};
use super::visit::Visit;
use crate::ir::{BlockId, BlockKind, Dialect};
use crate::rules::HazardRule;
use crate::rules::hazards::Writer;
use crate::trace::hazards::{Part, Watch, What};

/// What it costs to put one instruction through the rules, and to carry one entry of the state into a block.
const VISIT_EFFORT: usize = 16;
const ENTRY_EFFORT: usize = 8;

struct Walk<'a> {
    visit: Visit<'a>,
    plan: &'a Plan,
    /// The state at the end of each block. It is empty until the block is visited.
    ends: Vec<State>,
    /// For assembly only: all that each block has started with so far.
    starts: Vec<State>,
}

pub fn walk(mut visit: Visit, plan: &Plan) {
    let mut loops = loops::find(&mut visit).into_iter().peekable();
    let ends = vec![State::default(); visit.program.blocks.len()];
    let starts = if visit.program.dialect == Dialect::Assembly { ends.clone() } else { Vec::new() };
    let mut walk = Walk { visit, plan, ends, starts };
    for block in walk.visit.program.block_ids() {
        walk.visit.repeat = false;
        walk.ends[block.index()] = walk.visit_block(block);
        while let Some(finished) = loops.next_if(|next| next.last == block) {
            walk.revisit(finished);
        }
    }
    if !walk.starts.is_empty() {
        walk.settle();
    }
}

impl Walk<'_> {
    fn revisit(&mut self, Loop { header, last, end_inferred }: Loop) {
        if !self.visit.spend(1) {
            return;
        }
        self.visit.repeat = true;
        self.enter(header);
        self.visit.report(HazardRule::LoopSecondVisit, |_| What::LoopRevisited { last, end_inferred });
        let end = self.go_through();
        // The compiler leaves this one set of registers out of the comparison.
        let same = end.same_as(&self.ends[header.index()], Part::ExposedWritten(Writer::Valu));
        if last != header {
            self.visit.report(HazardRule::LoopSecondVisit, |_| What::HeaderCompared { same });
        }
        if !same {
            self.ends[header.index()] = end;
            for block in (header.0 + 1..=last.0).map(BlockId) {
                self.ends[block.index()] = self.visit_block(block);
            }
        }
    }

    /// Visits blocks until none starts with anything new. Other compilers jump into loops, where two visits are too few.
    fn settle(&mut self) {
        self.visit.repeat = true;
        self.visit.forced_wait = None;
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for block in self.visit.program.block_ids() {
                if self.enter(block) {
                    self.visit.report(HazardRule::LoopSecondVisit, |_| What::Unsettled);
                    self.ends[block.index()] = self.go_through();
                    changed = true;
                }
            }
        }
    }

    fn visit_block(&mut self, block: BlockId) -> State {
        self.enter(block);
        if !matches!(self.visit.flow.linear_preds(block), [only] if only.0 + 1 == block.0) {
            self.visit.report_inherited();
        }
        self.go_through()
    }

    /// Merges the ends of the predecessors. Returns whether a block of assembly starts with something new.
    fn enter(&mut self, block: BlockId) -> bool {
        let visit = &mut self.visit;
        (visit.block, visit.at, visit.state) = (block, 0, State::default());
        for &pred in visit.flow.linear_preds(block) {
            let end = &self.ends[pred.index()];
            if !visit.spend(1 + end.entries().len() * ENTRY_EFFORT) {
                return false;
            }
            visit.state.join(end, pred);
        }
        let takes_over = block.index() == 0 || visit.program[block].kind.contains(BlockKind::RESUME);
        if visit.target.continues && takes_over {
            if self.plan.has(EXPOSED.rule) {
                scalar::expose_all(visit, None);
            }
            for rule in self.plan.rules().filter(|rule| rule.row().on_entry.is_some()) {
                visit.state.put(Entry::new(Watch { rule, part: Part::Case(0) }, None));
            }
        }
        visit.spend(1) && self.starts.get_mut(block.index()).is_some_and(|start| start.join(&visit.state, block))
    }

    /// Puts the block just entered through the rules, and returns the state at its end.
    fn go_through(&mut self) -> State {
        let visit = &mut self.visit;
        let mut is_open = visit.at < visit.program[visit.block].instrs.len();
        while let Some(&id) = visit.program[visit.block].instrs.get(visit.at) {
            if !visit.spend(VISIT_EFFORT) {
                return State::default();
            }
            let instr = visit.program.shared(id);
            visit.move_to(id);
            self.plan.apply(visit, &instr);
            if instr.jumps_outside() {
                self.plan.resolve(visit);
                is_open = false;
            } else if instr.calls_outside() && visit.model.hazards.minds_calls {
                self.plan.resolve(visit);
            }
            is_open &= !instr.ends_program();
            visit.at += 1;
        }
        if is_open && visit.flow.linear_succs(visit.block).is_empty() {
            self.plan.resolve(visit);
        }
        visit.state.clone()
    }
}
