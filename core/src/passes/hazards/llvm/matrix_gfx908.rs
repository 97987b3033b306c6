//! The rules about matrix instructions on gfx908, where only they and two moves can touch accumulation registers.

use super::matrix::{figure, matrix_operands};
use super::search::{Reach, nearest};
use super::spacing::{Basis, Needs, Query};
use super::vector::EXEC;
use super::view::{has, is_inline, is_memory, is_mfma, is_valu, is_vgpr, operands, writes};
use crate::ir::{Instr, OpFlags, RegRange};
use crate::rules::HazardRule as Row;
use crate::rules::hazards::MatrixUse;
use crate::trace::llvm_hazards::{Quirk, Usage};

const LIMIT: u8 = 18;
const LIMIT_FOR_C: u8 = 13;
const MOVES: OpFlags = OpFlags::ACC_READ.union(OpFlags::ACC_WRITE);

pub fn ask(needs: &mut Needs, instr: &Instr) {
    if is_memory(instr) {
        operands(instr).into_iter().filter(|&(regs, _)| is_vgpr(regs)).for_each(|used| for_memory(needs, used));
    }
    if !instr.is_mfma() && !instr.is(MOVES) {
        return;
    }
    if !instr.is(OpFlags::ACC_READ) {
        let may_be_valu = |it: &Instr| is_valu(it) || is_inline(it);
        needs.after_write(Row::ValuExecThenMfma, EXEC, may_be_valu);
        for used in matrix_operands(instr).filter(|&(regs, _)| is_vgpr(regs)) {
            needs.after_write(Row::ValuVgprThenMfma, used, may_be_valu);
        }
    }
    let result =
        instr.definition_regs().next().filter(|_| instr.is(OpFlags::ACC_WRITE)).map(|regs| (regs, Usage::Writes));
    for used in result.into_iter().chain(matrix_operands(instr)).filter(|(regs, _)| regs.first.is_accumulator()) {
        for_accumulator(needs, instr, used);
    }
    if let Some(used @ (regs, _)) = result {
        let gpu = needs.visit.target.gpu;
        let reads_as_c = |it: &Instr| is_mfma(it) && it.matrix_c().is_some_and(|c| c.overlaps(regs));
        let query = Query { limit: Some(LIMIT_FOR_C), ..Query::new(Row::MfmaCThenWrite, used, &reads_as_c) };
        let figure = |it: &Instr| figure(gpu, it, MatrixUse::WriteOfC);
        needs.ask(Query { figure: Some(&figure), basis: Basis::LongestOf(&is_mfma), ..query });
    }
}

fn for_accumulator(needs: &mut Needs, instr: &Instr, used @ (regs, role): (RegRange, Usage)) {
    let gpu = needs.visit.target.gpu;
    let (rule, how) = match (role, instr.matrix(gpu)) {
        (Usage::Accumulator, Some(own)) => (Row::MfmaThenMfmaC, MatrixUse::OverlappingC(own)),
        (Usage::Factor, _) => (Row::MfmaThenMfmaAb, MatrixUse::Factor),
        (Usage::Writes, _) => (Row::MfmaThenWrite, MatrixUse::Write),
        _ => (Row::MfmaThenRead, MatrixUse::ValuRead),
    };
    // The search goes on past a matrix instruction whose result is exactly the operand.
    let is_other = |it: &Instr| is_mfma(it) && it.definition_regs().next() != Some(regs);
    let (is_producer, figure) = (|it: &Instr| is_other(it) && writes(it, regs), |it: &Instr| figure(gpu, it, how));
    let query = Query { limit: Some(LIMIT), ..Query::new(rule, used, &is_producer) };
    needs.ask(Query { figure: Some(&figure), basis: Basis::LongestOf(&is_other), ..query });

    let rule = if role == Usage::Writes { Row::AccWriteThenWrite } else { Row::AccWriteThenRead };
    // C is read last, and has the row's lowest figure.
    let fixed = needs.figures(rule).min().filter(|_| role == Usage::Accumulator).unwrap_or(needs.figure(rule));
    let is_move = |it: &Instr| has(it, OpFlags::ACC_WRITE) && writes(it, regs);
    needs.ask(Query { figure: Some(&|_| fixed), limit: Some(LIMIT), ..Query::new(rule, used, &is_move) });
}

fn for_memory(needs: &mut Needs, used @ (regs, _): (RegRange, Usage)) {
    needs.after_write(Row::AccReadThenMemory, used, |it| has(it, OpFlags::ACC_READ));

    // The write and the move have a search each, so they may lie on different paths.
    let (rule, visit) = (Row::AccMoveHidesValuWrite, needs.visit);
    let limit = needs.figure(rule);
    let is_write = |it: &Instr| is_valu(it) && !it.is_mfma() && !it.is(MOVES) && writes(it, regs);
    let Some(write) = nearest(visit.within(Reach::BlocksOnce, limit, &mut |_, it| is_write(it))) else { return };
    let Some(hider) = nearest(visit.within(Reach::BlocksOnce, limit, &mut |_, it| has(it, MOVES))) else { return };
    if hider.tally.count == 0 {
        // One wait state is given, however far the write is.
        let (needed, quirk) =
            (write.tally.count + 1, (!write.between.contains(&hider.instr)).then_some(Quirk::PartnerElsewhere));
        needs.note(Query::new(rule, used, &is_write), write, needed, Some(hider.instr), quirk);
    }
}
