//! Turns a listing that has its waits back into an input of the pass.
//!
//! A survey walks the listing as the pass would, and notes what is needed at each place that has a wait. A listed count
//! that is no stricter can be derived again, and goes. A stricter one may be all that is left of a barrier, and stays.

use rustc_hash::FxHashMap;

use super::deallocation;
use super::needs::run_length;
use super::request::Request;
use super::shader::Shader;
use super::sweep::{Sweep, effort_for};
use super::walker::Walker;
use crate::compilers::Model;
use crate::compilers::aco::finishing::{WAIT_EXP, folded_count, has_fixed_waits};
use crate::ir::{BlockId, BlockKind, Counter, DepctrField, Format, Instr, InstrId, Op, Program, WaitCounts};
use crate::target::Target;

/// Takes out every wait, `wait_exp:` and message that the pass would derive again. The counts that nothing in the text
/// explains stay, marked as `recovered`. What later passes added must have been taken out before. If the flow is
/// too tangled to survey, all waits stay as they are.
pub fn strip(program: &mut Program, target: &Target, model: &Model) {
    let walker = Walker::new(Shader::of(program, target, model), false);
    let mut survey = Survey { program, walker, places: FxHashMap::default() };
    let effort = effort_for(program);
    let mut sweep = Sweep::new(program, model.waits);
    while let Some(visit) = sweep.next_visit(&effort) {
        survey.walker.state = visit.state;
        if !has_fixed_waits(&program[visit.block]) {
            survey.walk(visit.block);
        }
        sweep.leave(visit.block, std::mem::take(&mut survey.walker.state));
    }
    if effort.is_spent() {
        return;
    }
    let Survey { places, walker: Walker { shader, .. }, .. } = survey;
    for block in program.block_ids() {
        if !has_fixed_waits(&program[block]) {
            keep_unexplained(program, block, &places, &shader);
            if shader.allocation.is_some() {
                take_out_deallocation(program, block);
            }
        }
    }
}

/// Whether a wait above it serves the instruction below it, since it does no work of its own.
fn is_transparent(instr: &Instr, shader: &Shader) -> bool {
    let is_padding = instr.is_kept_mitigation() && instr.format() == Format::Sopp;
    instr.is_memory_barrier() || is_padding || shader.listed_alu_wait(instr).is_some()
}

/// The smallest counts that an instruction, or the rest of its clause, needed. They are kept by block and position, but
/// only for the places that have waits. A block's end is a place too.
type Places = FxHashMap<(BlockId, usize), WaitCounts>;

struct Survey<'a> {
    program: &'a Program,
    walker: Walker,
    places: Places,
}

impl Survey<'_> {
    fn walk(&mut self, block: BlockId) {
        let (program, ids) = (self.program, &self.program[block].instrs);
        let mut listed = WaitCounts::default();
        for (index, &id) in ids.iter().enumerate() {
            let instr = &program[id];
            if let Some(counts) = self.walker.shader.listed(instr) {
                listed.merge(counts);
                continue;
            }
            self.walker.ask_before(id, instr, None);
            let Walker { shader, request, .. } = &mut self.walker;
            request.drains_sources |=
                shader.listed_alu_wait(instr).is_some_and(|wait| wait.drains(DepctrField::VmVsrc));
            if is_transparent(instr, shader) {
                continue;
            }
            if let Some(count) = folded_count(instr, shader.generation) {
                listed.tighten(Counter::Exp, count);
            }
            // A listed wait always starts a run, and where there is none the run does not matter.
            if !listed.is_empty() {
                let rest = &ids[index + 1..];
                let members = if shader.hoists_for(instr) { run_length(program, shader, instr, rest) } else { 0 };
                self.note((block, index), &rest[..members]);
            }
            self.take_effect(std::mem::take(&mut listed));
            self.walker.issue(id, instr);
        }
        if program[block].kind.contains(BlockKind::END_WITH_REGS) {
            let (needs, own) = self.walker.needs(None);
            needs.hand_over(own);
        }
        if !listed.is_empty() {
            self.note((block, ids.len()), &[]);
        }
        self.take_effect(listed);
    }

    fn note(&mut self, at: (BlockId, usize), run: &[InstrId]) {
        let own = std::mem::replace(&mut self.walker.request, Request::new(false));
        self.walker.request.counts = own.counts;
        for &member in run {
            self.walker.ask_before(member, &self.program[member], None);
        }
        let mut hoisted = std::mem::replace(&mut self.walker.request, own);
        hoisted.account_for_flat_loads(&self.walker.state);
        self.places.entry(at).or_default().merge(hoisted.counts);
    }

    /// The needs take effect even where the listing lacks them, so that one missing wait does not explain later ones.
    fn take_effect(&mut self, listed: WaitCounts) {
        self.walker.request.counts.merge(listed);
        self.walker.take_effect();
        self.walker.request.clear();
    }
}

/// The pass decides anew on a message at the end of the program. But it would put it above a wait that was kept, so
/// one that follows such a wait stays.
fn take_out_deallocation(program: &mut Program, block: BlockId) {
    let ids = &program[block].instrs;
    let Some(at) = ids.iter().position(|&id| deallocation::is_message(&program[id])) else { return };
    let next_work = ids[at + 1..].iter().map(|&id| &program[id]).find(|instr| !instr.is_bare_wait());
    let follows_wait = ids[..at].last().is_some_and(|&id| program[id].is_bare_wait());
    if next_work.is_some_and(|instr| instr.op() == Op::S_ENDPGM) && !follows_wait {
        program.blocks[block.index()].instrs.remove(at);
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
        if instr.inline_asm.is_some() {
            kept.push(id);
            place = if shader.listed(&instr).is_some() { WaitCounts::default() } else { place_at(index) };
            continue;
        }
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
        if !is_transparent(&instr, shader) {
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
