//! Turns a listing that has its waits back into an input of the pass.
//!
//! A survey walks the listing as the pass would, and notes what is needed at each place that has a wait. A listed count
//! that is no stricter can be derived again, and goes. A stricter one may be all that is left of a barrier, and stays.

use rustc_hash::FxHashMap;

use super::history::History;
use super::needs::{Needs, run_length};
use super::request::Request;
use super::shader::Shader;
use super::state::State;
use super::sweep::{Sweep, effort_for};
use crate::compilers::Model;
use crate::compilers::aco::finishing::{WAIT_EXP, folded_count, has_fixed_waits};
use crate::ir::{BlockId, BlockKind, Counter, Format, Instr, InstrId, Program, WaitCounts};
use crate::target::Target;
use crate::trace::waits::NeedRule;

/// Takes out every wait and `wait_exp:` that the pass would derive again. The counts that nothing in the text
/// explains stay, marked as `recovered`. What later passes added must have been taken out before. If the flow is
/// too tangled to survey, all waits stay as they are.
pub fn strip(program: &mut Program, target: &Target, model: &Model) {
    let shader = Shader::of(program, target, model);
    let mut survey = Survey { program, shader: &shader, history: History::new(false), places: FxHashMap::default() };
    let effort = effort_for(program);
    let mut sweep = Sweep::new(program);
    while let Some(mut visit) = sweep.next_visit(&effort) {
        if !has_fixed_waits(&program[visit.block]) {
            survey.walk(visit.block, &mut visit.state);
        }
        sweep.leave(visit.block, visit.state);
    }
    if effort.is_spent() {
        return;
    }
    let places = survey.places;
    for block in program.block_ids() {
        if !has_fixed_waits(&program[block]) {
            keep_unexplained(program, block, &places, &shader);
        }
    }
}

/// Whether a wait above it serves the instruction below it, since it does no work of its own.
fn is_transparent(instr: &Instr) -> bool {
    instr.is_memory_barrier() || (instr.is_kept_mitigation() && instr.format() == Format::Sopp)
}

/// The smallest counts that an instruction, or the rest of its clause, needed. They are kept by block and position, but
/// only for the places that have waits. A block's end is a place too.
type Places = FxHashMap<(BlockId, usize), WaitCounts>;

struct Survey<'a> {
    program: &'a Program,
    shader: &'a Shader,
    history: History,
    places: Places,
}

impl Survey<'_> {
    fn needs<'a>(&'a self, state: &'a State, consumer: Option<InstrId>) -> Needs<'a> {
        Needs { shader: self.shader, state, history: &self.history, consumer, hoisted_to: None }
    }

    fn walk(&mut self, block: BlockId, state: &mut State) {
        let (program, ids) = (self.program, &self.program[block].instrs);
        let (mut listed, mut own) = (WaitCounts::default(), Request::new(false));
        for (index, &id) in ids.iter().enumerate() {
            let instr = &program[id];
            if let Some(counts) = self.shader.listed(instr) {
                listed.merge(counts);
                continue;
            }
            self.needs(state, Some(id)).before(instr, &mut own);
            if is_transparent(instr) {
                continue;
            }
            if let Some(count) = folded_count(instr, self.shader.generation) {
                listed.tighten(Counter::Exp, count);
            }
            // A listed wait always starts a run, and where there is none the run does not matter.
            if !listed.is_empty() {
                let rest = &ids[index + 1..];
                self.note((block, index), state, &own, &rest[..run_length(program, instr, rest)]);
            }
            self.take_effect(state, std::mem::take(&mut listed), &mut own);
            state.issue(id, instr, self.shader, &mut self.history);
            self.needs(state, Some(id)).after(instr, &mut own);
        }
        if program[block].kind.contains(BlockKind::END_WITH_REGS) {
            self.needs(state, None).drain(&Counter::ALL, NeedRule::Jump, &mut own);
        }
        if !listed.is_empty() {
            self.note((block, ids.len()), state, &own, &[]);
        }
        self.take_effect(state, listed, &mut own);
    }

    fn note(&mut self, at: (BlockId, usize), state: &State, own: &Request, run: &[InstrId]) {
        let mut hoisted = Request::new(false);
        hoisted.counts = own.counts;
        run.iter().for_each(|&member| self.needs(state, Some(member)).before(&self.program[member], &mut hoisted));
        hoisted.account_for_flat_loads(state);
        self.places.entry(at).or_default().merge(hoisted.counts);
    }

    /// The needs take effect even where the listing lacks them, so that one missing wait does not explain later ones.
    fn take_effect(&self, state: &mut State, listed: WaitCounts, own: &mut Request) {
        own.counts.merge(listed);
        own.take_effect(state, self.shader);
        own.clear();
    }
}

fn keep_unexplained(program: &mut Program, block: BlockId, places: &Places, shader: &Shader) {
    let ids = std::mem::take(&mut program.blocks[block.index()].instrs);
    // Built backwards, so that each wait meets the place of the instruction that it precedes.
    let mut kept = Vec::with_capacity(ids.len());
    let place_at = |index| places.get(&(block, index)).copied().unwrap_or_default();
    let mut place = place_at(ids.len());
    for (index, &id) in ids.iter().enumerate().rev() {
        let instr = program.shared(id);
        if let Some(listed) = shader.listed(&instr) {
            let counts = unexplained(listed, place);
            if counts == listed && !counts.is_empty() {
                program.instr_mut(id).recovered = true;
                kept.push(id);
            } else if let Some(wait) = recovered_wait(counts, &instr, shader) {
                *program.instr_mut(id) = wait;
                kept.push(id);
            }
            continue;
        }
        kept.push(id);
        if !is_transparent(&instr) {
            place = place_at(index);
        }
        if instr.format() == Format::VinterpInreg {
            program.instr_mut(id).modifiers.remove(WAIT_EXP);
            let listed = folded_count(&instr, shader.generation).map(|count| WaitCounts::single(Counter::Exp, count));
            let wait = recovered_wait(unexplained(listed.unwrap_or_default(), place), &instr, shader);
            kept.extend(wait.map(|wait| program.add(wait)));
        }
    }
    kept.reverse();
    program.blocks[block.index()].instrs = kept;
}

fn unexplained(mut listed: WaitCounts, needed: WaitCounts) -> WaitCounts {
    for (counter, count) in listed.iter() {
        listed.set(counter, Some(count).filter(|_| needed.get(counter).is_none_or(|needed| count < needed)));
    }
    listed
}

/// `counts` are a part of what `source` waits for, so they fit in one instruction.
fn recovered_wait(counts: WaitCounts, source: &Instr, shader: &Shader) -> Option<Instr> {
    counts.to_instrs(shader.generation).pop().map(|wait| Instr { line: source.line, recovered: true, ..wait })
}
