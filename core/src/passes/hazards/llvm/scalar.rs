//! CDNA's rules about scalar registers, hardware registers, and runs of accesses that XNACK may replay.

use super::search::{Hit, Tally};
use super::spacing::{Needs, Query};
use super::view::{has, implied_reads, is_inline, is_lds_transfer, is_salu, is_valu, is_vmem, operands};
use crate::ir::{BlockId, Instr, InstrId, Op, OpFlags, Reg, RegRange};
use crate::rules::HazardRule;
use crate::rules::hazards::cdna_classes::{TRAP_STATUS_REGISTER, addresses_lds_by_m0, hardware_register, sends_m0};
use crate::trace::llvm_hazards::{Quirk, Usage};

/// How many instructions LLVM remembers: more in a function that uses `a0`.
const MEMORY: [usize; 2] = [5, 19];

pub fn memory_operands(needs: &mut Needs, instr: &Instr) {
    if !is_vmem(instr) {
        return;
    }
    let implied = implied_reads(instr).map(|regs| (regs, Usage::Implies));
    for used in operands(instr).into_iter().chain(implied).filter(|(regs, _)| regs.first.is_scalar()) {
        let rule = if used.1 == Usage::Implies { HazardRule::ValuExecThenVmem } else { HazardRule::ValuSgprThenVmem };
        needs.after_write(rule, used, is_valu);
    }
}

pub fn hardware_registers(needs: &mut Needs, instr: &Instr) {
    let (rule, register) = match hardware_register(instr) {
        Some(register) => (HazardRule::SetregThenGetsetreg, register),
        None if instr.op() == Op::S_RFE_B64 => (HazardRule::SetregThenRfe, TRAP_STATUS_REGISTER),
        None => return,
    };
    needs.ask(Query::bare(rule, &|it| has(it, OpFlags::SETREG) && hardware_register(it) == Some(register)));
}

/// Returns whether `instr` is one of those that pick up `m0` early.
pub fn m0(needs: &mut Needs, instr: &Instr) -> bool {
    let rule = match () {
        () if sends_m0(instr) => HazardRule::SaluM0ThenMessage,
        () if addresses_lds_by_m0(instr) => HazardRule::SaluM0ThenLds,
        () if instr.is_salu() && instr.is(OpFlags::MOVREL) => HazardRule::SaluM0ThenMovrel,
        () => return false,
    };
    needs.after_write(rule, (RegRange::single(Reg::M0), Usage::Implies), is_salu);
    true
}

/// This goes by the listing, whatever the control flow.
pub fn replayed_run(needs: &mut Needs, instr: &Instr) {
    let (rule, is_member): (_, fn(&Instr) -> bool) = match () {
        () if instr.is_smem() => (HazardRule::SmemClauseXnack, |it| it.is_smem() && !is_inline(it)),
        () if instr.is_vector_memory() => (HazardRule::VmemClauseXnack, is_vmem),
        () => return,
    };
    let (visit, consumer) = (needs.visit, needs.consumer);
    if !visit.target.xnack.may_be_on() {
        return;
    }
    let program = &*visit.program;
    let earlier = (0..=visit.block.0).rev().map(BlockId).flat_map(|block| {
        visit.effort.spend(1);
        let ids = &program[block].instrs;
        ids[..if block == visit.block { visit.at } else { ids.len() }].iter().rev().map(move |&id| (block, id))
    });
    let remembered = earlier.take(MEMORY[usize::from(visit.uses(Reg::FIRST_AGPR))]);
    let run: Vec<(BlockId, InstrId)> = remembered.take_while(|&(_, id)| is_member(&program[id])).collect();
    let Some(&(_, load)) = run.iter().find(|&&(_, id)| !program[id].definitions.is_empty()) else { return };

    let members = || [consumer].into_iter().chain(run.iter().map(|&(_, id)| id));
    let reads =
        |id: InstrId| operands(&program[id]).into_iter().map(|(regs, _)| regs).chain(implied_reads(&program[id]));
    let clash = members().find_map(|writer| {
        let results = || program[writer].definition_regs();
        members().find_map(|reader| {
            Some((writer, reader, reads(reader).find(|&read| results().any(|it| it.overlaps(read)))?))
        })
    });
    let stores = is_lds_transfer(instr) || instr.is(OpFlags::ATOMIC) || instr.name().contains("store");
    let (producer, partner, regs, role) = match clash {
        Some((writer, reader, regs)) => (writer, Some(reader), Some(regs), Usage::Reads),
        None if stores => (load, None, None, Usage::None),
        None => return,
    };
    let between = run.iter().rev().map(|&(_, id)| id).collect();
    let hit =
        Hit { instr: producer, tally: Tally::default(), has_untaken_branch: false, between, path: vec![visit.block] };
    let quirk = run.iter().any(|&(block, _)| block != visit.block).then_some(Quirk::RunCrossesLabel);
    needs.note(Query { regs, role, ..Query::bare(rule, &is_member) }, hit, needs.figure(rule), partner, quirk);
}
