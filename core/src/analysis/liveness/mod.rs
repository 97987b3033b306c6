//! Which temporaries are live at the top and at the end of each block.
//!
//! Each temporary is followed backwards from its uses to its definition, so the work is the size of the answer,
//! however deep the loops are. Scalars go along the edges that the wave takes, and VGPRs along those of a single lane.

mod demand;
mod tied;

pub use demand::Demand;
pub use tied::tied_operands;

use crate::ir::{BlockId, Flow, Instr, Program, RegClass, Temp};
use crate::limits;
use crate::sorting::Arrange;

/// By block. Each set is in rising order.
#[derive(Clone, Debug)]
pub struct LiveSets {
    pub live_in: Vec<Vec<Temp>>,
    pub live_out: Vec<Vec<Temp>>,
}

/// What a block does with a temporary. Definitions sort first, since a walk has to know where to end.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mention {
    Defines,
    NeedsAtTop,
    NeedsAtEnd,
}

/// `classes` is by temporary. `None` if the sets would hold more than `limits::LIVE_VALUES`.
pub fn solve(program: &Program, classes: &[RegClass]) -> Option<LiveSets> {
    let flow = Flow::of(program);
    let empty = vec![Vec::new(); program.blocks.len()];
    let mut sets = LiveSets { live_in: empty.clone(), live_out: empty };
    let mut defines = vec![None; program.blocks.len()];
    let mut allowance = limits::LIVE_VALUES;
    let mut to_visit = Vec::new();
    for (temp, mention, block) in mentions(program, &flow) {
        to_visit.push((mention, block));
        while let Some((mention, block)) = to_visit.pop() {
            allowance = allowance.checked_sub(1)?;
            let at = block.index();
            match mention {
                Mention::Defines => defines[at] = Some(temp),
                Mention::NeedsAtTop if add(&mut sets.live_in[at], temp) => {
                    let linear = classes[temp.index()].is_linear();
                    let preds = if linear { flow.linear_preds(block) } else { flow.logical_preds(block) };
                    to_visit.extend(preds.iter().map(|&pred| (Mention::NeedsAtEnd, pred)));
                }
                Mention::NeedsAtEnd if add(&mut sets.live_out[at], temp) && defines[at] != Some(temp) => {
                    to_visit.push((Mention::NeedsAtTop, block));
                }
                _ => {}
            }
        }
    }
    Some(sets)
}

/// Returns whether `temp` is new. Temporaries are handled in rising order, so only the last entry can be the same.
fn add(set: &mut Vec<Temp>, temp: Temp) -> bool {
    let is_new = set.last() != Some(&temp);
    if is_new {
        set.push(temp);
    }
    is_new
}

fn mentions(program: &Program, flow: &Flow) -> Vec<(Temp, Mention, BlockId)> {
    let needed = needed_temps(program);
    let mut defined_in = vec![None; program.temp_count()];
    let mut mentions = Vec::new();
    for block in program.block_ids() {
        for (_, instr) in program.instrs_of(block) {
            if !instr.is_phi() {
                let from_above = instr.temps_read().filter(|temp| defined_in[temp.index()] != Some(block));
                mentions.extend(from_above.map(|temp| (temp, Mention::NeedsAtTop, block)));
            } else if instr.temps_defined().any(|temp| needed[temp.index()]) {
                let preds = program[block].preds_of_phi(instr);
                mentions.extend(instr.operands.iter().zip(preds).filter_map(|(operand, &pred)| {
                    Some((operand.temp()?, Mention::NeedsAtEnd, flow.block_numbered(pred)?))
                }));
            }
            for temp in instr.temps_defined() {
                defined_in[temp.index()] = Some(block);
                mentions.push((temp, Mention::Defines, block));
            }
        }
    }
    // Most values never leave their block.
    let mut leaves = vec![false; program.temp_count()];
    mentions.iter().for_each(|&(temp, mention, _)| leaves[temp.index()] |= mention != Mention::Defines);
    mentions.retain(|(temp, ..)| leaves[temp.index()]);
    mentions.arrange();
    mentions
}

/// For each temporary, whether anything but dead phis reads it.
fn needed_temps(program: &Program) -> Vec<bool> {
    let mut phi_of: Vec<Option<&Instr>> = vec![None; program.temp_count()];
    let mut to_visit = Vec::new();
    for (_, instr) in program.instrs() {
        if !instr.is_phi() {
            to_visit.extend(instr.temps_read());
        } else if let Some(result) = instr.temps_defined().next() {
            phi_of[result.index()] = Some(instr);
        }
    }
    let mut needed = vec![false; program.temp_count()];
    while let Some(temp) = to_visit.pop() {
        needed[temp.index()] = true;
        to_visit.extend(phi_of[temp.index()].take().into_iter().flat_map(Instr::temps_read));
    }
    needed
}
