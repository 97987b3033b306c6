//! ACO's pairing of simple vector instructions into VOPD pairs, which issue as one.
//!
//! It is a scheduler too. It rebuilds each block from the bottom up, and chooses the next instruction from a *window* of
//! the last 16 that have no place yet. Whenever it can, it chooses one that pairs with the instruction just placed.

mod inquiry;
#[cfg(test)]
mod tests;
mod window;

use std::ops::Range;

pub use self::inquiry::inquire;
use self::window::{Choice, Node, Window};
use crate::compilers::Model;
use crate::compilers::aco::mobility;
use crate::compilers::aco::pairing::{Form, Half, Rules};
use crate::ir::{BlockId, InstrId, Program};
use crate::target::Target;
use crate::trace::vopd::{Event, Pairing, Placing, Reason};
use crate::trace::{LeftAlone, Trace};

pub fn run(program: &mut Program, target: &Target, model: &Model, trace: &mut Trace<Event>) {
    let Some(rules) = Rules::of(target, model) else { return trace.leave_alone(LeftAlone::NoPairs) };
    if program.instrs().any(|(_, instr)| instr.inline_asm.is_some()) {
        return trace.leave_alone(LeftAlone::InlineAssembly);
    }
    for block in program.blocks_as_compiled() {
        run_on_block(program, block, target, rules, trace);
    }
}

pub fn run_on_block(program: &mut Program, block: BlockId, target: &Target, rules: Rules, trace: &mut Trace<Event>) {
    if program[block].unrecovered.is_some() {
        return trace.record(block, || Event::Unrecovered);
    }
    // A pair shortens its region, which shifts only the regions below it.
    for region in mobility::regions(program, block).into_iter().rev() {
        rebuild(program, block, region, Window::new(target, rules), trace);
    }
}

/// The region is always in three parts: what is still unseen, the window in input order, and what has its place.
fn rebuild(
    program: &mut Program,
    block: BlockId,
    mut unseen: Range<usize>,
    mut window: Window,
    trace: &mut Trace<Event>,
) {
    let mut waiting: Option<(InstrId, Half)> = None;
    loop {
        while let Some(at) = window.has_room().then(|| unseen.next_back()).flatten() {
            window.enter(program, program[block].instrs[at]);
        }
        let partner = waiting.take();
        let Some((index, choice)) = window.choose(partner.map(|(_, half)| half)) else { return };
        let standings = trace.is_recording().then(|| window.standings(program, partner.map(|(_, half)| half)));
        let Node { instr, half, .. } = window.take(index);
        let (from, to) = (unseen.end + index, unseen.end + window.len());
        if from < to {
            trace.move_instr(program, block, from, to);
        }
        let reason = match choice {
            Choice::Pair(form, halves) => Reason::Pairs(join(program, block, to, form, halves, trace)),
            Choice::Single(reason) => {
                waiting = half.ok().map(|half| (instr, half));
                reason
            }
        };
        trace.record(block, || {
            let (waiting, window) = (partner.map(|(id, _)| id), standings.unwrap_or_default());
            let (overtaken, unseen) = ((to - from) as u8, unseen.len() as u32);
            Event::Place(Box::new(Placing { instr, reason, waiting, window, overtaken, unseen }))
        });
    }
}

/// Makes one instruction of the two from position `at` on. It keeps the lower id, which for a pair that was taken apart
/// is the one that the listing has.
fn join(
    program: &mut Program,
    block: BlockId,
    at: usize,
    form: Form,
    halves: [Half; 2],
    trace: &mut Trace<Event>,
) -> Pairing {
    let singles = [at, at + 1].map(|at| program[block].instrs[at]).map(|id| (id, program.shared(id)));
    let kept = usize::from(singles[1].0 < singles[0].0);
    let (pair, single) = &singles[kept];
    let mut joined = form.join([0, 1].map(|side| (&*singles[side].1, halves[side])));
    (joined.line, joined.expansion) = (single.line, single.expansion.clone());
    trace.rewrite(program, *pair, joined);
    trace.remove(program, block, at + 1 - kept);
    Pairing { pair: *pair, form, singles, halves }
}
