//! Confirms that after `float-mode` every instruction is rounded as its input asked, along every path.
//!
//! The pass works backwards from needs. This goes forwards, with the set of modes in which the wave can be.

use crate::compilers::aco::rounding::{Needs, Rounding, sets_mode};
use crate::ir::{BlockId, Flow, Instr, InstrId, Op, Program};

/// A bit for each `Rounding`, and `AT_START`.
type Modes = u8;

/// The one mode in which the driver starts the wave. It can be any, but must suit all that it reaches.
const AT_START: Modes = 1 << Rounding::ALL.len();

/// The first instruction that some path reaches in a wrong mode, and the rounding that it needs.
pub fn check(input: &Program, output: &Program) -> Result<(), (InstrId, Rounding)> {
    let (entries, mut start) = (modes_at_tops(output), None);
    for block in output.block_ids() {
        let mut modes = entries[block.index()];
        for (id, instr) in output.instrs_of(block) {
            modes = mode_set_by(instr).unwrap_or(modes);
            let needs = (id.index() < input.id_count()).then(|| Needs::of(&input[id], true));
            let Some(wanted) = needs.and_then(|needs| needs.rounding_16) else { continue };
            let suits_start = modes & AT_START == 0 || *start.get_or_insert(wanted) == wanted;
            if modes & !(AT_START | 1 << wanted as u8) != 0 || !suits_start {
                return Err((id, wanted));
            }
        }
    }
    Ok(())
}

fn modes_at_tops(program: &Program) -> Vec<Modes> {
    let last_set = |block| program.instrs_of(block).rev().find_map(|(_, instr)| mode_set_by(instr));
    let (flow, last_set): (_, Vec<_>) = (Flow::of(program), program.block_ids().map(last_set).collect());
    let mut tops = vec![0; program.blocks.len()];
    let mut arrivals = Vec::from_iter((!tops.is_empty()).then_some((BlockId(0), AT_START)));
    while let Some((block, modes)) = arrivals.pop() {
        let top = &mut tops[block.index()];
        if modes & !*top != 0 {
            *top |= modes;
            let leaving = last_set[block.index()].unwrap_or(*top);
            arrivals.extend(flow.linear_succs(block).iter().map(|&next| (next, leaving)));
        }
    }
    tops
}

/// Bits 2 and 3 of the mode round 16- and 64-bit results.
fn mode_set_by(instr: &Instr) -> Option<Modes> {
    let mode = match instr.op() {
        Op::S_ROUND_MODE => instr.immediate(),
        Op::S_SETREG_IMM32_B32 if sets_mode(instr) => instr.operands.first()?.integer()?,
        _ => return None,
    };
    Some(1 << (mode >> 2 & 3))
}
