//! The order in which blocks are visited, and the state that each starts from.
//!
//! A block starts from the merged ends of its predecessors. A back edge has no end yet when its header is first visited,
//! so after a loop's last block the loop is visited a second time. The compiler stops there, short of a fixed point.

use super::kept::Kept;
use super::loops::{self, Loop};
use super::plan::Plan;
use super::scalar::{self, EXPOSED};
use super::state::{Entry, State};
use super::visit::Visit;
use crate::ir::{BlockId, BlockKind, Dialect};
use crate::rules::HazardRule;
use crate::rules::hazards::Writer;
use crate::trace::hazards::{Part, Watch, What};

/// What it costs to put one instruction through the rules, and how many entries go into a block for one step.
const VISIT_EFFORT: usize = 16;
const ENTRIES_PER_STEP: usize = 4;

struct Walk<'a> {
    visit: Visit<'a>,
    plan: &'a Plan,
    /// The state at the end of each block. It is empty until the block is visited.
    ends: Kept,
    /// For assembly only: all that each block has started with so far.
    starts: Option<Kept>,
}

pub fn walk(mut visit: Visit, plan: &Plan) {
    let mut loops = loops::find(&mut visit).into_iter().peekable();
    let ends = Kept::for_blocks(visit.program.blocks.len());
    let starts = (visit.program.dialect == Dialect::Assembly).then(|| Kept::for_blocks(visit.program.blocks.len()));
    let mut walk = Walk { visit, plan, ends, starts };
    for block in walk.visit.program.block_ids() {
        walk.visit.repeat = false;
        walk.visit_block(block);
        while let Some(finished) = loops.next_if(|next| next.last == block) {
            walk.revisit(finished);
        }
    }
    if walk.starts.is_some() {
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
        self.go_through();
        // The compiler leaves this one set of registers out of the comparison.
        let same = self.visit.state.same_as(&self.ends.get(header), Part::ExposedWritten(Writer::Valu));
        if last != header {
            self.visit.report(HazardRule::LoopSecondVisit, |_| What::HeaderCompared { same });
        }
        if !same {
            self.keep_end();
            (header.0 + 1..=last.0).map(BlockId).for_each(|block| self.visit_block(block));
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
                    self.go_through();
                    self.keep_end();
                    changed = true;
                }
            }
        }
    }

    fn visit_block(&mut self, block: BlockId) {
        self.enter(block);
        if !matches!(self.visit.flow.linear_preds(block), [only] if only.0 + 1 == block.0) {
            self.visit.report_inherited();
        }
        self.go_through();
        self.keep_end();
    }

    fn keep_end(&mut self) {
        self.ends.set(self.visit.block, std::mem::take(&mut self.visit.state));
    }

    /// Merges the ends of the predecessors. Returns whether a block of assembly starts with something new.
    fn enter(&mut self, block: BlockId) -> bool {
        let visit = &mut self.visit;
        (visit.block, visit.at, visit.state) = (block, 0, State::default());
        for &pred in visit.flow.linear_preds(block) {
            let end = self.ends.get(pred);
            if !visit.spend(1 + end.entries().len() / ENTRIES_PER_STEP) {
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
        let goes_on = visit.spend(1);
        let Some(starts) = self.starts.as_mut().filter(|_| goes_on) else { return false };
        let mut start = starts.get(block);
        let grew = start.join(visit.state.without_evidence(), block);
        if grew {
            starts.set(block, start);
        }
        grew
    }

    /// Puts the block just entered through the rules.
    fn go_through(&mut self) {
        let visit = &mut self.visit;
        let mut is_open = visit.at < visit.program[visit.block].instrs.len();
        while let Some(&id) = visit.program[visit.block].instrs.get(visit.at) {
            if !visit.spend(VISIT_EFFORT) {
                return;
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
    }
}
