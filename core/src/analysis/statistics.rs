//! The counts of instructions and clauses that the driver reports. They are not weighted by loops.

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
}

impl Counts {
    /// Pseudo-instructions are left out, since they are not machine code.
    pub fn of(program: &Program) -> Self {
        let mut counts = Self::default();
        for (_, instr) in program.instrs() {
            let (format, class) = (instr.format(), instr.class());
            counts.instructions += usize::from(!instr.is_pseudo());
            counts.branches += usize::from(format == Format::Sopp && class == Class::Branch);
            counts.valu += usize::from(instr.is_valu() || format == Format::Vintrp);
            counts.vopd += usize::from(instr.dual.is_some());
            counts.salu += usize::from(instr.is_salu() && format != Format::Sopp && class != Class::Waitcnt);
            counts.vmem += usize::from(counts_as_vmem(instr));
            counts.smem += usize::from(counts_as_smem(instr));
        }
        counts
    }
}

pub use super::register_use::registers_used;

pub fn vmem_clauses(program: &Program) -> usize {
    clauses(program, counts_as_vmem)
}

pub fn smem_clauses(program: &Program) -> usize {
    clauses(program, counts_as_smem)
}

fn counts_as_vmem(instr: &Instr) -> bool {
    instr.is_vector_memory() && instr.format() != Format::Flat && !instr.operands.is_empty()
}

fn counts_as_smem(instr: &Instr) -> bool {
    instr.is_smem() && !instr.operands.is_empty()
}

/// How many accesses have no mate earlier in their unbroken run.
fn clauses(program: &Program, is_access: fn(&Instr) -> bool) -> usize {
    let mut total = 0;
    for block in program.block_ids() {
        // Mates of one instruction are mates of each other, so the first of each clause can stand for it.
        let mut firsts: Vec<&Instr> = Vec::new();
        for (_, instr) in program.instrs_of(block) {
            if !is_access(instr) {
                firsts.clear();
            } else if !firsts.iter().any(|first| first.is_clause_mate(instr)) {
                firsts.push(instr);
                total += 1;
            }
        }
    }
    total
}
