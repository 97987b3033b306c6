//! How far back the first instruction of a hazard lies at the least, so that a search can leave out hopeless blocks.
//!
//! Where every VALU can be branched over, a search that counts VALUs would otherwise go through the whole program.
//! Mitigations only lengthen these distances.

use super::blocks::Blocks;
use super::view::{is_salu, is_transcendental, is_valu};
use crate::ir::{BlockId, Instr, Program};

/// Beyond the window of every rule.
const FAR: u8 = 16;

/// For the end of each block, the fewest VALUs since such an instruction.
pub struct Leads {
    pub exec_write: Vec<u8>,
    pub transcendental: Vec<u8>,
}

impl Leads {
    pub fn of(program: &Program, blocks: &Blocks) -> Self {
        Self {
            exec_write: valus_since(program, blocks, |it| is_salu(it) && it.writes_exec()),
            transcendental: valus_since(program, blocks, is_transcendental),
        }
    }
}

fn valus_since(program: &Program, blocks: &Blocks, begins: fn(&Instr) -> bool) -> Vec<u8> {
    let mut onward = vec![Vec::new(); program.blocks.len()];
    for block in program.block_ids() {
        blocks.predecessors(block).for_each(|(pred, _)| onward[pred.index()].push(block));
    }
    let (mut starts, mut ends) = (vec![FAR + 1; program.blocks.len()], vec![FAR; program.blocks.len()]);
    let mut stale: Vec<(BlockId, u8)> = program.block_ids().rev().map(|block| (block, FAR)).collect();
    while let Some((block, start)) = stale.pop() {
        if start >= starts[block.index()] {
            continue;
        }
        starts[block.index()] = start;
        let seen = program.instrs_of(block).filter(|(id, _)| !blocks.unseen.contains(id.index()));
        let end =
            seen.fold(start, |since, (_, it)| if begins(it) { 0 } else { FAR.min(since + u8::from(is_valu(it))) });
        if end < ends[block.index()] {
            ends[block.index()] = end;
            stale.extend(onward[block.index()].iter().map(|&next| (next, end)));
        }
    }
    ends
}
