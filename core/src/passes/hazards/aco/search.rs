//! Backward searches through the control flow graph, depth first.

use std::hash::Hash;
use std::ops::ControlFlow;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::visit::Visit;
use crate::ir::{BlockId, BlockKind, Instr, InstrId, Program};
use crate::rules::HazardRule;
use crate::trace::hazards::{Detail, Finding};

/// The compiler's limits on one path.
const INSTRUCTION_BUDGET: u16 = 256;
const BLOCK_BUDGET: u8 = 32;
/// Following an edge takes about as long as this many instructions, and takes memory too.
const EDGE_EFFORT: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// Until the rule ends the path.
    Unlimited,
    /// Within `search-budget`, and around each loop only once.
    Budgeted,
}

/// An instruction that a path has come to.
pub struct Met<'a> {
    pub id: InstrId,
    pub instr: &'a Instr,
    pub out_of_budget: bool,
    program: &'a Program,
    /// What the path passed before, nearest to its start first.
    passed: &'a [InstrId],
    via: Option<BlockId>,
}

impl Met<'_> {
    /// Blames this instruction, at a distance made up of the instructions passed that `counts` accepts.
    pub fn finding(&self, rule: HazardRule, distance: u8, counts: fn(&Instr) -> bool) -> Finding {
        let counted = self.passed.iter().rev().copied().filter(|&id| counts(&self.program[id])).collect();
        Finding { culprit: Some(self.id), distance, counted, via: self.via, ..Finding::bare(rule) }
    }

    pub fn gave_up(&self, rule: HazardRule, distance: u8) -> Finding {
        Finding { culprit: None, detail: Detail::OutOfBudget, ..self.finding(rule, distance, Instr::is_valu) }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Path<Counts> {
    block: BlockId,
    counts: Counts,
    instructions: u16,
    blocks: u8,
}

impl Visit<'_> {
    /// Whether so many VALUs come before the current instruction in its block, within a search's budget, with nothing among
    /// or after them that `is_risky`. A search that looks no further can then be spared.
    pub fn is_sheltered(&self, valus: u8, is_risky: impl Fn(&Instr) -> bool) -> bool {
        let before = self.program[self.block].instrs[..self.at].iter().rev().take(INSTRUCTION_BUDGET.into());
        let harmless = before.map(|&id| &self.program[id]).take_while(|instr| !is_risky(instr));
        harmless.filter(|instr| instr.is_valu()).nth(usize::from(valus) - 1).is_some()
    }

    /// Shows `meet` the instructions before position `before`, and then those of every path that leads there. Each path
    /// has its own copy of `counts`, and ends when `meet` says so.
    pub fn search<Counts: Clone + Eq + Hash>(
        &mut self,
        before: usize,
        reach: Reach,
        counts: Counts,
        mut meet: impl FnMut(&mut Counts, Met) -> ControlFlow<()>,
    ) {
        let budgeted = reach == Reach::Budgeted;
        let mut passed: SmallVec<[InstrId; 32]> = SmallVec::new();
        let (mut waiting, mut entered, mut headers) = (Vec::new(), FxHashSet::default(), FxHashSet::default());
        let mut next = Some((Path { block: self.block, counts, instructions: 0, blocks: 0 }, 0, None));
        while let Some((mut path, depth, via)) = next.take().or_else(|| waiting.pop()) {
            // Paths multiply at every join. But one that enters a block just as another did can find nothing new.
            if via.is_some() && !entered.insert(path.clone()) {
                continue;
            }
            passed.truncate(depth);
            let program = &*self.program;
            let block = &program[path.block];
            let instrs = if via.is_some() { &block.instrs[..] } else { &block.instrs[..before] };
            let ended = instrs.iter().rev().try_for_each(|&id| {
                path.instructions = path.instructions.saturating_add(budgeted.into());
                let out_of_budget = path.instructions > INSTRUCTION_BUDGET || path.blocks > BLOCK_BUDGET;
                meet(&mut path.counts, Met { id, instr: &program[id], out_of_budget, program, passed: &passed, via })?;
                passed.push(id);
                ControlFlow::Continue(())
            });
            let is_header = budgeted && block.kind.contains(BlockKind::LOOP_HEADER);
            let goes_on = ended.is_continue() && (!is_header || headers.insert(path.block));
            let preds = if goes_on { self.flow.linear_preds(path.block) } else { &[] };
            if !self.spend(passed.len() - depth + preds.len() * EDGE_EFFORT) {
                return;
            }
            path.blocks = (path.blocks + u8::from(budgeted)).min(BLOCK_BUDGET + 1);
            let onward = |&block| (Path { block, ..path.clone() }, passed.len(), via.or(Some(block)));
            waiting.extend(preds.iter().rev().map(onward));
        }
    }
}

pub fn end_if(ends: bool) -> ControlFlow<()> {
    if ends { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}
