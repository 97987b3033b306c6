//! Sets the rounding mode for the few instructions that ask for another one than the rest.
//!
//! It goes from the end of the program to its start, and carries upwards what the code below needs. A setter comes only
//! where two needs clash. What is still needed at the top is the mode in which the driver starts the wave.

mod strip;
#[cfg(test)]
mod tests;

pub use self::strip::strip;
use crate::compilers::Model;
use crate::compilers::aco::rounding::{self, Needs, Rounding};
use crate::ir::{BlockId, BlockKind, Flow, InstrId, Program};
use crate::target::{Generation, Target};
use crate::trace::float_mode::{Event, Need};
use crate::trace::{LeftAlone, Trace};

/// What the code below some point needs, and no setter provides yet.
#[derive(Clone, Copy, Default)]
struct Open {
    needs: Needs,
    /// The nearest instruction that asks for `needs.rounding_16`.
    need: Option<Need>,
    /// The rounding that was needed last. It outlasts a setter.
    value: Rounding,
}

impl Open {
    fn take_on(&mut self, needs: Needs, need: Option<Need>) {
        (self.needs, self.need) = (self.needs.with(needs), need.or(self.need));
        self.value = needs.rounding_16.unwrap_or(self.value);
    }

    /// What is open here and cannot hold together with `other`.
    fn against(&self, other: Option<Need>) -> Option<(Need, Need)> {
        self.need.zip(other).filter(|(open, other)| open.rounding != other.rounding)
    }
}

struct Walk<'a> {
    program: &'a mut Program,
    trace: &'a mut Trace<Event>,
    generation: Generation,
    pairs_need_mode: bool,
    /// For each block that is done, what is open at its top.
    tops: Vec<Open>,
    /// A setter of the earliest block that has one.
    first_setter: Option<(BlockId, InstrId)>,
}

pub fn run(program: &mut Program, target: &Target, model: &Model, trace: &mut Trace<Event>) {
    if !model.lowering.sets_float_mode {
        return trace.leave_alone(LeftAlone::NotInRelease);
    }
    if !program.instrs().any(|(_, instr)| rounding::suffix(instr).is_some()) {
        return;
    }
    if program.instrs().any(|(_, instr)| rounding::sets_mode(instr)) {
        return trace.leave_alone(LeftAlone::OwnFloatMode);
    }
    let (flow, tops) = (Flow::of(program), vec![Open::default(); program.blocks.len()]);
    let (generation, pairs_need_mode) = (target.generation(), model.lowering.pairs_need_mode);
    let mut walk = Walk { program, trace, generation, pairs_need_mode, tops, first_setter: None };
    for block in walk.program.block_ids().rev() {
        let mut open = walk.inherit(block, flow.linear_succs(block));
        walk.climb(block, &mut open);
        if walk.program[block].kind.contains(BlockKind::LOOP_HEADER) {
            walk.restore_for_loop(block, flow.linear_preds(block), &mut open);
        }
        walk.tops[block.index()] = open;
    }
    if let Some(open) = walk.tops[0].need {
        walk.trace.record(BlockId(0), || Event::Started { open });
    }
}

impl Walk<'_> {
    fn inherit(&mut self, block: BlockId, successors: &[BlockId]) -> Open {
        let mut open = Open::default();
        // The compiler lists the target of a conditional branch last. That need not be the later block, as in a loop's break.
        let branch = self.program.instrs_of(block).rev().find(|(_, instr)| instr.name().starts_with("s_cbranch"));
        let taken = branch.and_then(|(_, branch)| branch.branch_targets().next());
        let ahead = successors.iter().copied().filter(|&successor| successor > block);
        let (last, first): (Vec<_>, Vec<_>) =
            ahead.partition(|&successor| Some(self.program[successor].number) == taken);
        for successor in first.into_iter().chain(last) {
            let mut top = self.tops[successor.index()];
            if let Some((rival, theirs)) = open.against(top.need) {
                let setter = self.close(successor, 0, &mut top);
                self.tops[successor.index()] = top;
                self.trace.record(successor, || Event::Forked { open: theirs, rival, fork: block, setter });
            } else if let Some(theirs) = top.need.filter(|_| open.need.is_none()) {
                self.trace.record(block, || Event::Inherited { open: theirs, successor });
            }
            open.take_on(top.needs, open.need.or(top.need));
        }
        open
    }

    fn climb(&mut self, block: BlockId, open: &mut Open) {
        for at in (0..self.program[block].instrs.len()).rev() {
            let id = self.program[block].instrs[at];
            let instr = &self.program[id];
            let (needs, by_suffix) = (Needs::of(instr, self.pairs_need_mode), rounding::suffix(instr).is_some());
            let need = needs.rounding_16.map(|rounding| Need { instr: id, rounding, by_suffix });
            if by_suffix {
                let plain = rounding::without_suffix(instr, self.generation);
                self.trace.rewrite(self.program, id, plain);
            }
            let event = match (open.against(need), need, open.need) {
                (Some((below, need)), ..) => {
                    Some(Event::Clashed { need, open: below, setter: self.close(block, at + 1, open) })
                }
                (_, Some(need), None) => Some(Event::Opened { need }),
                (_, Some(need), Some(open)) if by_suffix => Some(Event::Shared { need, open }),
                _ => None,
            };
            event.into_iter().for_each(|event| self.trace.record(block, || event));
            open.take_on(needs, need);
        }
    }

    /// The way back to the header was not followed, so the mode that it brings is unknown if the loop ever changes it.
    fn restore_for_loop(&mut self, header: BlockId, preds: &[BlockId], open: &mut Open) {
        let inner = self.first_setter.filter(|(block, _)| preds.last().is_some_and(|last| block <= last));
        if let Some((_, inner)) = inner.filter(|_| open.needs != open.needs.above_setter(self.generation)) {
            let (need, setter) = (open.need, self.close(header, 0, open));
            self.trace.record(header, || Event::Looped { open: need, inner, setter });
        }
    }

    fn close(&mut self, block: BlockId, at: usize, open: &mut Open) -> InstrId {
        let setter = self.trace.insert(self.program, block, at, open.value.setter(self.generation));
        (open.needs, open.need) = (open.needs.above_setter(self.generation), None);
        self.first_setter = self.first_setter.filter(|&(first, _)| first < block).or(Some((block, setter)));
        setter
    }
}
