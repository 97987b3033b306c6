//! The rules about matrix instructions and dot products, from gfx90a on.

use super::search::{Reach, nearest};
use super::spacing::{Basis, Needs, Query};
use super::vector::EXEC;
use super::view::{has, is_drain, is_memory, is_mfma, is_valu, operands, writes};
use crate::ir::{Instr, MatrixUnit, OpFlags, RegRange};
use crate::rules::HazardRule as Row;
use crate::rules::hazards::cdna_classes::is_double_fma;
use crate::rules::hazards::{MatrixUse, matrix_wait_states};
use crate::target::Gpu;
use crate::trace::llvm_hazards::{Quirk, Usage};

/// How far the searches go, which on gfx950 is one short of the longest figure. Once an instruction lacks exactly this
/// many wait states, its other operands are skipped.
const LIMIT: u8 = 19;
const LIMIT_FOR_C: u8 = 15;

pub fn ask(needs: &mut Needs, instr: &Instr) {
    if is_mfma(instr) {
        for_mfma(needs, instr);
    } else if is_valu(instr) || is_drain(instr) {
        for_other(needs, instr);
    }
}

/// Its vector operands in order, a tied C last.
pub fn matrix_operands(instr: &Instr) -> impl Iterator<Item = (RegRange, Usage)> {
    let role = |index| match instr.matrix_c_index() {
        Some(c) if c == index => Usage::Accumulator,
        Some(_) => Usage::Factor,
        None => Usage::Reads,
    };
    let operands = (0..instr.operands.len()).filter_map(move |index| Some((instr.operand_reg(index)?, role(index))));
    operands.filter(|(regs, _)| regs.first.is_vector())
}

/// The wait states that must follow `producer`, a matrix instruction.
pub fn figure(gpu: &Gpu, producer: &Instr, used: MatrixUse) -> u8 {
    producer.matrix(gpu).map_or(0, |matrix| matrix_wait_states(gpu, matrix, used))
}

fn for_mfma(needs: &mut Needs, instr: &Instr) {
    let gpu = needs.visit.target.gpu;
    let Some(own) = instr.matrix(gpu) else { return };
    let mut lacking = needs.after_write(Row::ValuExecThenMfma, EXEC, |it| is_valu(it) && !it.is_mfma());
    for used @ (regs, role) in matrix_operands(instr) {
        let is_plain = |it: &Instr| is_valu(it) && !it.is_mfma() && !it.is(OpFlags::DOT) && writes(it, regs);
        lacking =
            lacking.max(needs.ask(Query { limit: Some(LIMIT), ..Query::new(Row::ValuVgprThenMfma, used, &is_plain) }));
        let figure = |producer: &Instr| match role {
            Usage::Factor => figure(gpu, producer, MatrixUse::Factor),
            _ if producer.definition_regs().next() == Some(regs) => figure(gpu, producer, MatrixUse::SameC(own)),
            _ => figure(gpu, producer, MatrixUse::OverlappingC(own)),
        };
        let rule = if role == Usage::Factor { Row::MfmaThenMfmaAb } else { Row::MfmaThenMfmaC };
        let is_producer = |it: &Instr| is_mfma(it) && writes(it, regs);
        let query = Query { figure: Some(&figure), limit: Some(LIMIT), ..Query::new(rule, used, &is_producer) };
        lacking = lacking.max(needs.ask(Query { basis: Basis::LastOf(&is_mfma), ..query }));
        if lacking == LIMIT {
            break;
        }
    }
}

fn for_other(needs: &mut Needs, instr: &Instr) {
    let (mut lacking, gpu) = (0, needs.visit.target.gpu);
    let read = if is_drain(instr) { MatrixUse::MemoryRead } else { MatrixUse::ValuRead };
    for (index, used) in operands(instr).into_iter().enumerate().filter(|(_, (regs, _))| regs.first.is_vector()) {
        // A constant is no register, so the sum is counted from the end. Only a like dot product asks.
        let is_sum = index + 1 == instr.operand_regs().count() && instr.operand_reg(2).is_some();
        lacking = lacking.max(after_dot(needs, Row::DotThenRead, used, is_sum.then_some(instr)));
        if is_memory(instr) {
            hidden_write(needs, used);
        }
        lacking = lacking.max(after_result(needs, Row::MfmaThenRead, used, read));
        if lacking == LIMIT {
            break;
        }
    }
    if is_double_fma(instr) {
        needs.ask(Query::bare(Row::DgemmThenFma64, &|it| has(it, OpFlags::DGEMM)));
    }
    for regs in instr.definition_regs().filter(|regs| regs.first.is_vector()) {
        let used = (regs, Usage::Writes);
        lacking = lacking.max(after_dot(needs, Row::DotThenWrite, used, Some(instr)));
        lacking = lacking.max(after_result(needs, Row::MfmaThenWrite, used, MatrixUse::Write));
        if lacking == LIMIT {
            break;
        }
        let is_xdl = |it: &Instr| it.matrix(gpu).is_some_and(|matrix| matrix.unit == MatrixUnit::Xdl);
        let reads_as_c = |it: &Instr| is_mfma(it) && it.matrix_c().is_some_and(|c| c.overlaps(regs)) && is_xdl(it);
        let figure = |it: &Instr| figure(gpu, it, MatrixUse::WriteOfC);
        needs.ask(Query {
            figure: Some(&figure),
            limit: Some(LIMIT_FOR_C),
            ..Query::new(Row::MfmaCThenWrite, used, &reads_as_c)
        });
    }
}

fn after_result(needs: &mut Needs, rule: Row, used: (RegRange, Usage), how: MatrixUse) -> u8 {
    let gpu = needs.visit.target.gpu;
    let figure = |it: &Instr| figure(gpu, it, how);
    let is_producer = |it: &Instr| is_mfma(it) && writes(it, used.0);
    needs.ask(Query { figure: Some(&figure), limit: Some(LIMIT), ..Query::new(rule, used, &is_producer) })
}

/// A dot product of the same opcode and encoding as `exempt` needs nothing.
fn after_dot(needs: &mut Needs, rule: Row, used: (RegRange, Usage), exempt: Option<&Instr>) -> u8 {
    let is_long = |it: &Instr| {
        it.written.as_deref().and_then(|text| text.split(' ').next()).is_some_and(|it| it.contains("_e64"))
    };
    let form = |it: &Instr| (it.op(), it.is_dpp(), is_long(it));
    let fixed = needs.figure(rule);
    let figure = |it: &Instr| if exempt.map(form) == Some(form(it)) { 0 } else { fixed };
    let is_producer = |it: &Instr| has(it, OpFlags::DOT) && writes(it, used.0);
    needs.ask(Query { figure: Some(&figure), limit: Some(LIMIT), ..Query::new(rule, used, &is_producer) })
}

/// A DGEMM that was met on one path counts on the later paths too.
fn hidden_write(needs: &mut Needs, used: (RegRange, Usage)) {
    let (rule, mut dgemm) = (Row::DgemmHidesValuWrite, None);
    if !needs.has(rule) {
        return;
    }
    let hits = needs.visit.within(Reach::BlocksOnce, needs.figure(rule), &mut |id, it| {
        dgemm = dgemm.or(has(it, OpFlags::DGEMM).then_some(id));
        dgemm.is_some() && is_valu(it) && writes(it, used.0)
    });
    // A DGEMM's own result needs far more.
    if let Some(hit) = nearest(hits).filter(|hit| !needs.visit.program[hit.instr].is(OpFlags::DGEMM)) {
        let on_path = hit.between.iter().copied().find(|&id| has(&needs.visit.program[id], OpFlags::DGEMM));
        let quirk = on_path.is_none().then_some(Quirk::PartnerElsewhere);
        needs.note(Query::new(rule, used, &is_valu), hit, needs.figure(rule), on_path.or(dgemm), quirk);
    }
}
