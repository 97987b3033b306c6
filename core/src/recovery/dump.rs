//! The "After RA" dump, block by block, as lowering met it.

use rustc_hash::FxHashMap;

use crate::compilers::parts::lowering::Lowering;
use crate::ir::{Block, Flow, Format, Instr, InstrId, Modifiers, Op, Program};

/// An instruction of the dump, or a copy that stands for phis and so has no id.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub id: Option<InstrId>,
    pub instr: &'a Instr,
}

pub(super) struct Dump<'a> {
    program: &'a Program,
    flow: Flow,
    /// By a block's number, the copies for the phis of its successors. The last is for the linear ones.
    phi_copies: FxHashMap<u32, [Instr; 2]>,
    no_copies: [Instr; 2],
}

impl<'a> Dump<'a> {
    pub fn new(program: &'a Program, lowering: Lowering) -> Self {
        let mut phi_copies = FxHashMap::<u32, [Instr; 2]>::default();
        let no_copies = [(); 2].map(|()| Instr::bare(Op::P_PARALLELCOPY, Modifiers::default()));
        for block in program.block_ids() {
            for (_, phi) in program.instrs_of(block).take_while(|(_, instr)| instr.is_phi()) {
                let Some(result) = phi.definitions.first() else { continue };
                let is_in_last = phi.op() == Op::P_LINEAR_PHI || lowering.merges_phi_copies;
                for (&pred, operand) in program[block].preds_of_phi(phi).iter().zip(&phi.operands) {
                    if !operand.is_undefined() && operand.reg() != result.reg() {
                        let copy =
                            &mut phi_copies.entry(pred).or_insert_with(|| no_copies.clone())[usize::from(is_in_last)];
                        copy.definitions.push(result.clone());
                        copy.operands.push(operand.clone());
                    }
                }
            }
        }
        Self { program, flow: Flow::of(program), phi_copies, no_copies }
    }

    /// What became `block` of the listing. Lowering adds the blocks to which discarded pixels jump, so those have nothing.
    pub fn sources(&self, block: &Block) -> Vec<Source<'_>> {
        let Some(own) = block.compilers_number().and_then(|number| self.flow.block_numbered(number)) else {
            return Vec::new();
        };
        let instrs = self.program.instrs_of(own).filter(|(_, instr)| !instr.is_phi());
        let mut sources: Vec<_> = instrs.map(|(id, instr)| Source { id: Some(id), instr }).collect();
        let ends_in_branch = sources.last().is_some_and(|last| last.instr.format() == Format::PseudoBranch);
        let end = sources.len() - usize::from(ends_in_branch);
        let copies = self.phi_copies.get(&self.program[own].number).unwrap_or(&self.no_copies);
        sources.splice(end..end, copies.iter().map(|instr| Source { id: None, instr }));
        sources
    }
}
