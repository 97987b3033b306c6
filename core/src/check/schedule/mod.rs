//! Confirms that a scheduler only reordered, and kept every order that matters.
//!
//! It sees the program before and after, and nothing of the scheduler: no trace, no dependency graph, no hazard query.
//! Each dialect has its own statement of which pairs of instructions may not swap.

mod hardware;
mod mir;
mod order;
mod ssa;
#[cfg(test)]
mod tests;

use self::order::{Place, Step};
use crate::ir::{Dialect, InstrId, Phase, Program, Reg, Storage, Temp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Lost(InstrId),
    /// It is new, or there twice.
    Extra(InstrId),
    Altered(InstrId),
    LeftBlock(InstrId),
    /// `later` now comes before `earlier`.
    Swapped {
        earlier: InstrId,
        later: InstrId,
        tie: Tie,
    },
}

/// Why two instructions must keep their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    /// The later reads what the earlier writes.
    Result(Value),
    /// The later overwrites what the earlier reads.
    Input(Value),
    /// Both write it.
    Overwrite(Value),
    /// They may touch the same address, and one of them writes.
    Memory,
    /// One is a barrier, or an access that acquires or releases. The class is given where the tie depends on it.
    Barrier(Option<Storage>),
    /// The earlier enters the ordered section of a pixel interlock, and the later is an access inside it.
    SectionStart,
    /// The later leaves that section, and the earlier is an access inside it.
    SectionEnd,
    /// Both have effects that are seen in sequence, such as two exports.
    Sequence,
    /// Nothing may cross this one of the two.
    Boundary(InstrId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Register(Reg),
    Temp(Temp),
}

/// In the input's order, with at most one swap for each `later`. `output` must have the ids of `input`.
pub fn check(input: &Program, output: &Program) -> Vec<Fault> {
    let places = match places(input, output) {
        Ok(places) => places,
        Err(faults) => return faults,
    };
    match (input.dialect, input.phase) {
        (Dialect::Mir, _) => swaps(input, &places, mir::Rules::new(input)),
        (_, Phase::Hardware) => swaps(input, &places, hardware::Rules::new(input)),
        _ => swaps(input, &places, ssa::Rules::new(input)),
    }
}

/// What a dialect remembers of the instructions so far.
trait Rules<'a> {
    fn new(program: &'a Program) -> Self;

    /// Ties the step's instruction to earlier ones, and remembers it for later ones.
    fn visit(&mut self, step: &mut Step<'a>);
}

fn swaps<'a>(input: &'a Program, places: &[u32], mut rules: impl Rules<'a>) -> Vec<Fault> {
    let visit = |(id, instr): (InstrId, _)| {
        let mut step = Step::new(instr, Place { position: places[id.index()], id });
        rules.visit(&mut step);
        step.fault
    };
    input.instrs().filter_map(visit).collect()
}

/// Each instruction's position in the whole of `output`, if every block holds just what it held before.
fn places(input: &Program, output: &Program) -> Result<Vec<u32>, Vec<Fault>> {
    let mut homes = vec![None; input.id_count().max(output.id_count())];
    for block in input.block_ids() {
        input[block].instrs.iter().for_each(|id| homes[id.index()] = Some(block));
    }
    let (mut places, mut faults) = (vec![0; homes.len()], Vec::new());
    let placed = output.block_ids().flat_map(|block| output[block].instrs.iter().map(move |&id| (block, id)));
    for ((block, id), position) in placed.zip(0..) {
        places[id.index()] = position;
        faults.extend(match homes[id.index()].take() {
            None => Some(Fault::Extra(id)),
            Some(home) if home != block => Some(Fault::LeftBlock(id)),
            Some(_) if !input[id].same_as(&output[id]) || input[id].written != output[id].written => {
                Some(Fault::Altered(id))
            }
            Some(_) => None,
        });
    }
    faults.extend(input.instrs().filter(|(id, _)| homes[id.index()].is_some()).map(|(id, _)| Fault::Lost(id)));
    if faults.is_empty() { Ok(places) } else { Err(faults) }
}
