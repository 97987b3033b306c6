//! GFX8 and GFX9, where certain pairs of instructions need a number of wait states between them.

use std::cmp::Reverse;
use std::hash::Hash;

use super::classes::{self, wait_states};
use super::search::{Reach, end_if};
use super::state::Pending;
use super::visit::{Visit, nop};
use crate::ir::{Instr, InstrId, Reg, RegRange};
use crate::rules::HazardRule;
use crate::sorting::Arrange;
use crate::target::Generation;
use crate::trace::hazards::{Detail, Finding, Relief, Watch, What};

const COUNTDOWNS: [Watch; 8] = [
    Watch::ExecWrite,
    Watch::VccWrite,
    Watch::StoreData,
    Watch::M0ForMessage,
    Watch::M0ForLds,
    Watch::M0ForMovrel,
    Watch::Setreg,
    Watch::Vskip,
];
/// The current run of scalar memory instructions.
const CLAUSE: [Watch; 4] = [Watch::SmemLoad, Watch::SmemAlone, Watch::ClauseReads, Watch::ClauseWrites];

/// The rules that search backwards, with the wait states that they require.
type Searched = (HazardRule, u8);
const SGPR_THEN_VMEM: Searched = (HazardRule::ValuSgprThenVmem, 5);
const SGPR_THEN_LANE_SELECT: Searched = (HazardRule::ValuSgprThenLaneSelect, 4);
const VGPR_THEN_DPP: Searched = (HazardRule::ValuVgprThenDpp, 2);
/// Searches look this much further than they must, to tell of near misses.
const NEAR_MISS: u8 = 2;

pub fn apply(visit: &mut Visit, instr: &Instr) {
    let mut findings = search_operands(visit, instr);
    let triggered = COUNTDOWNS.iter().chain(&CLAUSE).filter_map(|&watch| visit.triggered(&[watch], instr));
    findings.extend(triggered.map(|entry| countdown(visit, entry)));
    findings.arrange_by_key(|finding| Reverse(missing(finding)));
    match findings.first().map(missing) {
        None => {}
        Some(0) => {
            let (trigger, finding) = (visit.current, Box::new(findings.swap_remove(0)));
            visit.report(finding.rule, |_| What::FarEnough { trigger, finding });
        }
        Some(most) => {
            findings.retain(|finding| missing(finding) > 0);
            let fix = visit.mitigate(nop(most), findings);
            pass_time(visit, fix, most, true);
        }
    }
    pass_time(visit, visit.current, wait_states(instr), !instr.is_smem());
    arm(visit, instr);
}

pub fn resolve(visit: &mut Visit) {
    let armed = COUNTDOWNS.iter().chain(&CLAUSE[..2]).filter_map(|&watch| visit.state.of(watch).first());
    let mut findings: Vec<_> = armed.map(|&entry| countdown(visit, entry)).collect();
    for (searched, is_watched) in [(SGPR_THEN_VMEM, Reg::is_scalar as fn(Reg) -> bool), (VGPR_THEN_DPP, Reg::is_vector)]
    {
        let written = |_: &mut (), instr: &Instr| Some(instr.writes().find(|&reg| is_watched(reg)));
        findings.extend(nearest_write(visit, visit.after_current(), searched, (), written));
    }
    findings.retain(|finding| missing(finding) > 0);
    findings.arrange_by_key(|finding| Reverse(missing(finding)));
    let most = findings.first().map_or(0, missing);
    visit.resolve(HazardRule::ResolveAllGfx8, || nop(most), findings);
    visit.state.forget(&COUNTDOWNS);
    visit.state.forget(&CLAUSE);
}

fn missing(finding: &Finding) -> u8 {
    match finding.detail {
        Detail::WaitStatesRequired(required) => required.saturating_sub(finding.distance),
        _ => 0,
    }
}

fn countdown(visit: &Visit, entry: Pending) -> Finding {
    let required = entry.watch.lifetime(visit.generation).unwrap_or(1);
    Finding { detail: Detail::WaitStatesRequired(required), ..visit.finding(entry) }
}

fn pass_time(visit: &mut Visit, by: InstrId, wait_states: u8, ends_clause: bool) {
    visit.age(&COUNTDOWNS, by, wait_states);
    if ends_clause {
        visit.clear_where(&CLAUSE, by, Relief::Parted, |_| true);
    }
}

fn arm(visit: &mut Visit, instr: &Instr) {
    if classes::is_smem_with_effect(instr) {
        visit.arm_flag(Watch::SmemAlone);
    } else if instr.is_smem() {
        visit.arm_flag(Watch::SmemLoad);
        if visit.target.xnack {
            visit.arm(Watch::ClauseReads, instr.reads().chain(instr.writes()), None);
            visit.arm(Watch::ClauseWrites, instr.writes(), None);
        }
    } else if instr.is_valu() {
        if instr.writes_exec() {
            visit.arm_flag(Watch::ExecWrite);
        }
        if instr.definition_regs().any(|result| result.first.is_vcc()) {
            visit.arm_flag(Watch::VccWrite);
        }
    } else if instr.is_salu() && classes::first_result(instr).is_some_and(|result| result.first == Reg::M0) {
        visit.arm_flag(Watch::M0ForMessage);
        if visit.generation == Generation::Gfx9 {
            visit.arm_flag(Watch::M0ForLds);
            visit.arm_flag(Watch::M0ForMovrel);
        }
    } else if instr.is_setreg() {
        visit.arm_flag(Watch::Setreg);
        if sets_vskip(instr) {
            visit.arm_flag(Watch::Vskip);
        }
    } else if let Some(data) = classes::wide_store_data(instr) {
        visit.arm(Watch::StoreData, data.iter(), None);
    }
}

/// The immediate of `s_setreg` has the hardware register in its lowest 6 bits, and the first bit to set in the next 5.
fn sets_vskip(setreg: &Instr) -> bool {
    const MODE_REGISTER: i64 = 1;
    const VSKIP_BIT: i64 = 28;
    setreg.immediate().rem_euclid(1 << 11) == VSKIP_BIT << 6 | MODE_REGISTER
}

fn search_operands(visit: &mut Visit, instr: &Instr) -> Vec<Finding> {
    if instr.is_vector_memory() {
        let scalars = instr.operand_regs().filter(|operand| operand.first.is_scalar());
        return scalars.filter_map(|operand| search_operand(visit, SGPR_THEN_VMEM, operand)).collect();
    }
    let (searched, operand) = match instr {
        _ if instr.selects_lane() => (SGPR_THEN_LANE_SELECT, instr.operand_reg(1)),
        _ if instr.is_dpp() => (VGPR_THEN_DPP, instr.operand_reg(0)),
        _ => return Vec::new(),
    };
    operand.and_then(|operand| search_operand(visit, searched, operand)).into_iter().collect()
}

fn search_operand(visit: &mut Visit, searched: Searched, operand: RegRange) -> Option<Finding> {
    let run = |start: u16, end: u16| (start..end.min(u64::BITS as u16)).fold(0u64, |bits, bit| bits | 1 << bit);
    // A bit for each of the operand's registers that has not been seen overwritten.
    nearest_write(visit, visit.at, searched, run(0, operand.count), |fresh, instr| {
        let watched = RegRange::new(operand.first, (u64::BITS - fresh.leading_zeros()) as u16);
        let mut written = None;
        for result in instr.definition_regs().filter(|result| result.overlaps(watched)) {
            // A result that starts below the operand is taken to start with it, as the compiler does.
            let first = result.first.max(operand.first);
            let start = first.0 - operand.first.0;
            *fresh &= !run(start, start + result.count);
            written = written.or(Some(first));
        }
        (*fresh != 0 || classes::is_valu_or_interpolation(instr)).then_some(written)
    })
}

/// The nearest VALU or interpolation, over all paths, for which `written` names a register. Where `written` returns
/// nothing at all, the path ends.
fn nearest_write<Watched: Clone + Eq + Hash>(
    visit: &mut Visit,
    before: usize,
    (rule, required): Searched,
    watched: Watched,
    written: impl Fn(&mut Watched, &Instr) -> Option<Option<Reg>>,
) -> Option<Finding> {
    let mut nearest: Option<Finding> = None;
    visit.search(before, Reach::Unlimited, (0u8, watched), |(distance, watched), met| {
        let Some(reg) = written(watched, met.instr) else { return end_if(true) };
        let found = reg.is_some() && classes::is_valu_or_interpolation(met.instr);
        if found && nearest.as_ref().is_none_or(|other| *distance < other.distance) {
            let detail = Detail::WaitStatesRequired(required);
            nearest = Some(Finding { reg, detail, ..met.finding(rule, *distance, |_| true) });
        }
        *distance = distance.saturating_add(wait_states(met.instr));
        end_if(found || *distance >= required + NEAR_MISS)
    });
    nearest
}
