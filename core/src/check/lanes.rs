//! Confirms that `wqm-switch` changed nothing but which lanes run the marked instructions.
//!
//! Input and output are run side by side, a block at a time, on symbols in place of the values of scalar registers.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::compilers::aco::helper_lanes::{Masks, exec_like};
use crate::ir::{BlockId, Instr, InstrId, Op, Program, Reg, RegRange};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It finds another value in this register than it should.
    Sees(InstrId, Reg),
    /// The block ends with another value in this register.
    Leaves(BlockId, Reg),
    /// It is gone or out of order, and did more than make a mask.
    Lost(InstrId),
}

type Symbol = u64;

#[derive(Default)]
struct Machine {
    /// The registers that the block has written.
    values: FxHashMap<Reg, Symbol>,
    /// For the result of an `and`, its second input.
    subset_of: FxHashMap<Symbol, Symbol>,
}

/// The first fault. `output` must have the ids of `input`.
pub fn check(input: &Program, output: &Program) -> Result<(), Fault> {
    input.block_ids().try_for_each(|block| check_block(input, output, block))
}

fn check_block(input: &Program, output: &Program, block: BlockId) -> Result<(), Fault> {
    let (mut due, mut real) = (Machine::default(), Machine::default());
    let present: FxHashSet<_> = output[block].instrs.iter().collect();
    let mut results = output.instrs_of(block).peekable();
    let is_new = |(id, _): &(InstrId, _)| id.index() >= input.id_count();
    for (id, instr) in input.instrs_of(block) {
        if !present.contains(&id) && matches!(instr.op(), Op::S_AND_B32 | Op::S_AND_B64 | Op::S_MOV_B32 | Op::S_MOV_B64)
        {
            due.run(id, instr);
            continue;
        }
        std::iter::from_fn(|| results.next_if(is_new)).for_each(|(id, new)| real.run(id, new));
        let (_, result) = results.next().filter(|&(next, _)| next == id).ok_or(Fault::Lost(id))?;
        let masks = Masks::of(instr);
        // The whole-quad mask may come from another block. That it is a copy of `exec` is taken on trust.
        for (copy, exec) in masks.iter().flat_map(|masks| masks.whole_quad.iter().zip(RegRange::EXEC.iter())) {
            if real.get(copy) == due.get(copy) {
                real.values.insert(copy, due.get(exec));
            }
            due.values.insert(copy, due.get(exec));
        }
        let lanes = masks.map_or(RegRange::EXEC, |masks| masks.exact);
        let active = lanes.iter().zip(exec_like(lanes).iter()).filter(|_| result.needs_exec());
        let mut inputs = active.chain(result.reads().map(|reg| (reg, reg)));
        if let Some((_, reg)) = inputs.find(|&(source, reg)| due.get(source) != real.get(reg)) {
            return Err(Fault::Sees(id, reg));
        }
        due.run(id, instr);
        real.run(id, result);
    }
    results.for_each(|(id, new)| real.run(id, new));
    let written = due.values.keys().chain(real.values.keys()).filter(|&&reg| reg != Reg::SCC);
    let differing = written.filter(|&&reg| due.get(reg) != real.get(reg)).min();
    differing.map_or(Ok(()), |&reg| Err(Fault::Leaves(block, reg)))
}

fn symbol(of: impl Hash) -> Symbol {
    FxBuildHasher.hash_one(of)
}

impl Machine {
    fn get(&self, reg: Reg) -> Symbol {
        self.values.get(&reg).copied().unwrap_or_else(|| symbol(("at the top", reg)))
    }

    fn run(&mut self, id: InstrId, instr: &Instr) {
        let mut writes: Vec<_> =
            instr.writes().filter(|reg| !reg.is_vector()).map(|reg| (reg, symbol((id, reg)))).collect();
        let result = instr.definition_regs().next().into_iter().flat_map(RegRange::iter);
        for ((half, reg), exec) in result.enumerate().zip(RegRange::EXEC.iter()) {
            let [a, b] = [0, 1].map(|index| match instr.operand_reg(index).and_then(|range| range.iter().nth(half)) {
                Some(reg) => self.get(reg),
                None => symbol((instr.operands.get(index), half)),
            });
            let both = symbol(("and", a, b));
            match instr.op() {
                Op::S_MOV_B32 | Op::S_MOV_B64 => writes.push((reg, a)),
                Op::S_AND_B32 | Op::S_AND_B64 => writes.push((reg, both)),
                Op::S_AND_SAVEEXEC_B32 | Op::S_AND_SAVEEXEC_B64 => {
                    self.subset_of.insert(both, b);
                    writes.extend([(reg, b), (exec, both)]);
                }
                Op::S_OR_SAVEEXEC_B32 | Op::S_OR_SAVEEXEC_B64 if self.subset_of.get(&b) == Some(&a) => {
                    writes.extend([(reg, b), (exec, a)]);
                }
                _ => {}
            }
        }
        self.values.extend(writes);
    }
}
