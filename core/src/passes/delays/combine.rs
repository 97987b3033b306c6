//! Merges pairs of nearby `s_delay_alu`.

use crate::ir::{AluDelay, BlockId, Instr, Program};
use crate::trace::Trace;
use crate::trace::delays::Event;

/// The largest value of the skip field.
const FURTHEST: usize = 5;

pub fn run(program: &mut Program, block: BlockId, trace: &mut Trace<Event>) {
    // The position and contents of a delay that has room for a second condition.
    let mut open: Option<(usize, AluDelay)> = None;
    let mut at = 0;
    while let Some(&id) = program[block].instrs.get(at) {
        let single = AluDelay::of(&program[id]).filter(|delay| delay.first.is_some() && delay.second.is_none());
        match (single, open) {
            _ if program[id].inline_asm.is_some() => open = None,
            (Some(later), Some((start, earlier))) if at - start - 1 <= FURTHEST => {
                let (delay, between) = (program[block].instrs[start], (at - start - 1) as u8);
                let both = AluDelay { skip: between, second: later.first, ..earlier }.to_instr();
                trace.rewrite(program, delay, Instr { line: program[delay].line, ..both });
                trace.remove(program, block, at);
                let consumers = [start + 1, at].map(|position| program[block].instrs.get(position).copied());
                trace.record(block, || Event::Combined { delay, removed: id, consumers, between });
                open = None;
                continue;
            }
            (Some(single), _) => open = Some((at, single)),
            // It may stand for any number of instructions, so no distance across it is known.
            (None, _) if program[id].is_opaque() => open = None,
            (None, _) => {}
        }
        at += 1;
    }
}
