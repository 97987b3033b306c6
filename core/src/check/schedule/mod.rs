//! Confirms that a scheduler only reordered, and kept every order that matters.
//!
//! It sees the program before and after, and nothing of the scheduler: no trace, no dependency graph, no hazard query.
//! Each dialect has its own statement of which pairs of instructions may not swap.

mod fault;
mod hardware;
mod mir;
mod order;
mod ssa;
#[cfg(test)]
mod tests;

pub use self::fault::{Fault, Tie, Value};
use self::order::{Position, Step};
use crate::ir::{Dialect, Instr, InstrId, Operand, Phase, Program};

/// In the input's order, with at most one swap for each `later`. `output` must have the ids of `input`.
pub fn check(input: &Program, output: &Program) -> Vec<Fault> {
    let positions = match positions(input, output) {
        Ok(positions) => positions,
        Err(faults) => return faults,
    };
    match (input.dialect, input.phase) {
        (Dialect::Mir, _) => swaps(input, &positions, mir::Rules::visit),
        (_, Phase::Hardware) => swaps(input, &positions, hardware::Rules::visit),
        _ => swaps(input, &positions, ssa::Rules::visit),
    }
}

/// `visit` ties an instruction to the earlier ones that `Rules` remembers, and adds it to them.
fn swaps<'a, Rules: Default>(
    input: &'a Program,
    positions: &[u32],
    visit: impl Fn(&mut Rules, &mut Step<'a>),
) -> Vec<Fault> {
    let mut rules = Rules::default();
    let fault_at = |(id, instr): (InstrId, _)| {
        let mut step = Step { instr, position: Position { index: positions[id.index()], id }, fault: None };
        visit(&mut rules, &mut step);
        step.fault
    };
    input.instrs().filter_map(fault_at).collect()
}

/// Each instruction's position in the whole of `output`, if every block holds just what it held before.
fn positions(input: &Program, output: &Program) -> Result<Vec<u32>, Vec<Fault>> {
    let mut homes = vec![None; input.id_count().max(output.id_count())];
    for block in input.block_ids() {
        input[block].instrs.iter().for_each(|id| homes[id.index()] = Some(block));
    }
    let (mut positions, mut faults) = (vec![0; homes.len()], Vec::new());
    let placed = output.block_ids().flat_map(|block| output[block].instrs.iter().map(move |&id| (block, id)));
    for ((block, id), position) in placed.zip(0..) {
        positions[id.index()] = position;
        faults.extend(match homes[id.index()].take() {
            None => Some(Fault::Extra(id)),
            Some(home) if home != block => Some(Fault::LeftBlock(id)),
            Some(_) if is_altered(&input[id], &output[id]) => Some(Fault::Altered(id)),
            Some(_) => None,
        });
    }
    faults.extend(input.instrs().filter(|(id, _)| homes[id.index()].is_some()).map(|(id, _)| Fault::Lost(id)));
    if faults.is_empty() { Ok(positions) } else { Err(faults) }
}

/// Kill flags only describe the order, so they may change with it.
fn is_altered(before: &Instr, after: &Instr) -> bool {
    let unflagged = |instr: &Instr| {
        let mut instr = instr.clone();
        instr.operands.iter_mut().for_each(Operand::forget_kill);
        instr
    };
    before.written != after.written || !(before.same_as(after) || unflagged(before).same_as(&unflagged(after)))
}
