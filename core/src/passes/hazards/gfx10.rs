//! The hazards of GFX10.

use super::classes::{self, Access};
use super::state::{Pending, State};
use super::visit::{QUEUES, Visit, nop, wait_for};
use crate::ir::DepctrField::{SaSdst, VmVsrc};
use crate::ir::{Counter, Definition, Depctr, DepctrField, Format, Instr, InstrId, Modifiers, Opcode, Operand};
use crate::ir::{Reg, RegRange, WaitCounts};
use crate::rules::HazardRule::ResolveAllGfx10;
use crate::target::Generation;
use crate::trace::hazards::{Relief, Watch};

const ACCESSES: [Watch; 4] = [Watch::LdsAccess, Watch::VmemAccess, Watch::LdsBehindBranch, Watch::VmemBehindBranch];
const NEIGHBOURS: [Watch; 2] = [Watch::LongNsa, Watch::Writelane];
const LONG_NSA_ADDRESSES: usize = 6;

pub fn apply(visit: &mut Visit, instr: &Instr) {
    let (forced, current) = (visit.force_wait(), visit.current);
    let wait = |field| forced.or_else(|| Depctr::of(instr)?.drains(field).then_some(current));
    vmem_to_scalar_write(visit, instr, wait(VmVsrc));
    vcmpx_permlane(visit, instr);
    vcmpx_exec_war(visit, instr, wait(SaSdst));
    smem_to_vector_write(visit, instr);
    lds_branch_vmem_war(visit, instr);
    nsa_neighbours(visit, instr);
}

pub fn resolve(visit: &mut Visit) {
    let first_vgpr = RegRange::single(Reg::FIRST_VGPR);
    let mut added = visit.resolve(ResolveAllGfx10, || self_move(first_vgpr), visit.findings(&[Watch::Vcmpx]));
    if added {
        visit.state.forget(&QUEUES);
    }
    let (queued, exec_read) = (visit.findings(&QUEUES), visit.findings(&[Watch::ExecRead]));
    let fields = [(!queued.is_empty()).then_some(VmVsrc), (!exec_read.is_empty()).then_some(SaSdst)];
    added |= visit.resolve(ResolveAllGfx10, || wait_for(fields.into_iter().flatten()), [queued, exec_read].concat());
    added |= visit.resolve(ResolveAllGfx10, null_move, visit.findings(&[Watch::SmemSource]));
    added |= visit.resolve(ResolveAllGfx10, store_wait, visit.findings(&ACCESSES));
    if !added {
        visit.resolve(ResolveAllGfx10, || nop(1), visit.findings(&NEIGHBOURS));
    }
    visit.state = State::default();
}

/// If `instr` triggers one of `watches`, inserts `fix`.
fn mitigate(visit: &mut Visit, watches: &[Watch], instr: &Instr, fix: impl FnOnce() -> Instr) -> Option<InstrId> {
    let finding = visit.finding(visit.triggered(watches, instr)?);
    Some(visit.mitigate(fix(), vec![finding]))
}

fn clear_by_wait(visit: &mut Visit, watches: &[Watch], wait: Option<InstrId>, field: DepctrField) {
    if let Some(wait) = wait {
        visit.clear_where(watches, wait, Relief::Wait(field), |_| true);
    }
}

fn vmem_to_scalar_write(visit: &mut Visit, instr: &Instr, wait: Option<InstrId>) {
    if instr.is_vector_memory() || instr.is_ds() {
        let exec = RegRange::lane_mask(Reg::EXEC_LO, visit.target.wave);
        let sources = instr.reads().filter(|reg| reg.is_scalar()).chain(exec.iter());
        if instr.format() == Format::Flat {
            visit.arm_quietly(Watch::Lds, sources.clone());
        }
        let queue = match instr.definitions[..] {
            _ if instr.is_ds() => Watch::Lds,
            [] => Watch::Store,
            _ => Watch::Load,
        };
        visit.arm(queue, sources, None);
    } else if instr.is_valu() {
        visit.clear(&QUEUES, Relief::Valu);
    } else if WaitCounts::of(instr).is_some() {
        visit.drain_queues(instr);
    } else if instr.is_salu() || instr.is_smem() {
        let wait = wait.or_else(|| mitigate(visit, &QUEUES, instr, || wait_for([VmVsrc])));
        clear_by_wait(visit, &QUEUES, wait, VmVsrc);
    }
}

fn vcmpx_permlane(visit: &mut Visit, instr: &Instr) {
    if classes::is_exec_compare(instr) {
        visit.arm_flag(Watch::Vcmpx);
    } else if instr.is_valu() && instr.name() != "v_nop" {
        let source = instr.operand_reg(0).map(|source| source.first).filter(|source| source.is_vector());
        mitigate(visit, &[Watch::Vcmpx], instr, || self_move(RegRange::single(source.unwrap_or(Reg::FIRST_VGPR))));
        visit.clear(&[Watch::Vcmpx], Relief::Valu);
    }
}

fn vcmpx_exec_war(visit: &mut Visit, instr: &Instr, wait: Option<InstrId>) {
    if instr.is_valu() {
        mitigate(visit, &[Watch::ExecRead], instr, || wait_for([SaSdst]));
        if instr.writes().any(Reg::is_scalar) {
            visit.clear(&[Watch::ExecRead], Relief::ScalarResult);
        }
    } else if instr.names_exec() {
        visit.arm_flag(Watch::ExecRead);
    } else {
        clear_by_wait(visit, &[Watch::ExecRead], wait, SaSdst);
    }
}

fn smem_to_vector_write(visit: &mut Visit, instr: &Instr) {
    if instr.is_smem() {
        visit.arm(Watch::SmemSource, instr.reads(), None);
    } else if let Some(fix) = mitigate(visit, &[Watch::SmemSource], instr, null_move) {
        visit.clear_where(&[Watch::SmemSource], fix, Relief::ScalarResult, |_| true);
    } else if instr.is_salu() && !instr.definitions.is_empty() {
        visit.clear(&[Watch::SmemSource], Relief::ScalarResult);
    } else if classes::drains(instr, Counter::Lgkm) {
        visit.clear(&[Watch::SmemSource], Relief::Drained(Counter::Lgkm));
    }
}

fn lds_branch_vmem_war(visit: &mut Visit, instr: &Instr) {
    if let Some(access) = Access::of(instr) {
        let other = access.other();
        mitigate(visit, &[other.behind_branch()], instr, store_wait);
        visit.state.forget(&[access.behind_branch()]);
        visit.clear(&[other.seen(), other.behind_branch()], Relief::NewerAccess);
        visit.arm_flag(access.seen());
    } else if classes::is_branch(instr) {
        for access in [Access::Lds, Access::Vmem] {
            if let Some(&seen) = visit.state.get(access.seen(), None) {
                visit.state.forget(&[access.seen()]);
                visit.arm_entries(&[Pending { watch: access.behind_branch(), partner: Some(visit.current), ..seen }]);
            }
        }
    } else if classes::drains(instr, Counter::Vs) {
        visit.clear(&ACCESSES, Relief::Drained(Counter::Vs));
    }
}

fn nsa_neighbours(visit: &mut Visit, instr: &Instr) {
    mitigate(visit, &NEIGHBOURS, instr, || nop(1));
    visit.clear(&NEIGHBOURS, Relief::Parted);
    if instr.image_addresses().len() >= LONG_NSA_ADDRESSES && instr.is_nsa() {
        visit.arm_flag(Watch::LongNsa);
    } else if instr.name() == "v_writelane_b32_e64" {
        visit.arm_flag(Watch::Writelane);
    }
}

fn plain_move(name: &str, to: RegRange, from: Operand) -> Instr {
    Instr::new(Opcode::named(name), vec![Definition::new(to)], vec![from], Modifiers::default())
}

pub fn self_move(vgpr: RegRange) -> Instr {
    plain_move("v_mov_b32", vgpr, Operand::reading(vgpr))
}

pub fn null_move() -> Instr {
    plain_move("s_mov_b32", RegRange::single(Reg::NULL), Operand::constant(0))
}

fn store_wait() -> Instr {
    WaitCounts::single(Counter::Vs, 0).to_instrs(Generation::Gfx10).swap_remove(0)
}
