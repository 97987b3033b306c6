//! The counts of instructions and clauses that the driver reports. They are not weighted by loops.

use crate::compilers::Model;
use crate::ir::{Class, Format, Instr, Program};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub instructions: usize,
    pub branches: usize,
    pub valu: usize,
    pub vopd: usize,
    pub salu: usize,
    pub vmem: usize,
    pub smem: usize,
    pub vmem_clauses: usize,
    pub smem_clauses: usize,
}

impl Counts {
    /// Pseudo-instructions are left out, since they are not machine code.
    pub fn of(program: &Program, model: &Model) -> Self {
        let is_vmem = |instr: &Instr| model.cycles.vmem_formats.contains(&instr.format()) && !instr.operands.is_empty();
        let is_smem = |instr: &Instr| instr.is_smem() && !instr.operands.is_empty();
        let (vmem_clauses, smem_clauses) = (clauses(program, model, is_vmem), clauses(program, model, is_smem));
        let mut counts = Self { vmem_clauses, smem_clauses, ..Self::default() };
        for (_, instr) in program.instrs() {
            let (format, class) = (instr.format(), instr.class());
            counts.instructions += usize::from(!instr.is_pseudo());
            counts.branches += usize::from(format == Format::Sopp && class == Class::Branch);
            counts.valu += usize::from(instr.is_valu() || format == Format::Vintrp);
            counts.vopd += usize::from(instr.dual.is_some());
            counts.salu += usize::from(instr.is_salu() && format != Format::Sopp && class != Class::Waitcnt);
            counts.vmem += usize::from(is_vmem(instr));
            counts.smem += usize::from(is_smem(instr));
        }
        counts
    }
}

/// How many accesses have no mate earlier in their unbroken run.
fn clauses(program: &Program, model: &Model, is_access: impl Fn(&Instr) -> bool) -> usize {
    let mut total = 0;
    for block in program.block_ids() {
        // Mates of one instruction are mates of each other, so the first of each clause can stand for it.
        let mut firsts: Vec<&Instr> = Vec::new();
        for (_, instr) in program.instrs_of(block) {
            if !is_access(instr) {
                firsts.clear();
            } else if !firsts.iter().any(|first| model.clauses.are_mates(first, instr)) {
                firsts.push(instr);
                total += 1;
            }
        }
    }
    total
}
