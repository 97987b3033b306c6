//! The rules that search backwards for VALUs that may not have finished.

use smallvec::SmallVec;

use super::report;
use super::search::{Reach, end_if};
use super::visit::Visit;
use crate::ir::DepctrField::VaVdst;
use crate::ir::{Instr, InstrId, Reg};
use crate::rules::HazardRule;
use crate::rules::hazards::{classes, cure};
use crate::target::Generation;
use crate::trace::hazards::{Detail, Finding, What};

/// Whether no VALU is in flight any more once `instr` has started.
fn waits_for_valus(instr: &Instr, generation: Generation) -> bool {
    classes::implies_wait(instr, VaVdst, generation) || classes::stated_waits(instr).drains(VaVdst)
}

/// Finds the nearest VALU that uses the load's register. Only the VALUs after that one may stay in flight.
pub fn lds_direct_after_valu(visit: &mut Visit, rule: HazardRule, instr: &Instr) {
    if !instr.is_lds_direct() || visit.wait_for(VaVdst, instr).is_some() {
        return;
    }
    let Some(reg) = instr.writes().next() else { return };
    let (generation, mut lowest) = (visit.target.generation(), classes::stated_waits(instr).bound(VaVdst));
    let (mut cause, mut wait) = (None, None);
    visit.search(visit.at, Reach::Budgeted, (0u8, None), |(valus, transcendental), met| {
        let is_valu = met.instr.is_valu();
        if met.instr.is_transcendental() {
            transcendental.get_or_insert(met.id);
        }
        let uses_it = is_valu_using(met.instr, reg);
        *valus += u8::from(is_valu && !uses_it);
        if waits_for_valus(met.instr, generation) {
            wait.get_or_insert(met.id);
            return end_if(true);
        }
        // Transcendentals finish out of order, so with one in flight a count proves nothing.
        let bound = if transcendental.is_some() { 0 } else { *valus };
        if (uses_it || met.out_of_budget) && bound < lowest {
            lowest = bound;
            let found = if uses_it { met.finding(rule, *valus, Instr::is_valu) } else { met.gave_up(rule, *valus) };
            cause = Some(Finding { reg: Some(reg), partner: *transcendental, ..found });
        }
        end_if(uses_it || met.out_of_budget || *valus >= lowest)
    });
    if let Some(finding) = cause {
        visit.tighten(VaVdst, lowest, finding);
        return;
    }
    let mut recent = visit.program[visit.block].instrs[..visit.at].iter().rev().take(report::HORIZON);
    if let Some(&user) = recent.find(|&&id| is_valu_using(&visit.program[id], reg)) {
        visit.report(rule, |visit| What::AlreadyFinished { load: visit.current, user, wait });
    }
}

fn is_valu_using(instr: &Instr, reg: Reg) -> bool {
    instr.is_valu() && instr.reads().chain(instr.writes()).any(|used| used == reg)
}

/// What one path back from the reader has met.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Forwarding {
    /// A bit for each source whose latest write has been passed.
    accounted: u128,
    valus: u8,
    second: Option<SecondWrite>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SecondWrite {
    id: InstrId,
    reg: Reg,
    valus_after: u8,
    exec_write: Option<InstrId>,
}

/// Going backwards from the reader, looks for a write of one source, a write of `exec`, and a write of another source.
pub fn partial_forwarding(visit: &mut Visit, rule: HazardRule, instr: &Instr) {
    if !instr.is_valu() || instr.operands.len() < 2 || visit.wait_for(VaVdst, instr).is_some() {
        return;
    }
    let (generation, [safe_between_writes, safe_before_reader]) =
        (visit.target.generation(), rule.row().window.limits());
    if visit.is_sheltered(safe_between_writes + safe_before_reader, |it| it.is_salu() && it.writes_exec()) {
        return;
    }
    let mut sources: SmallVec<[Reg; 8]> = SmallVec::new();
    for reg in instr.reads().filter(|reg| reg.is_vector()) {
        if let Err(at) = sources.binary_search(&reg) {
            sources.insert(at, reg);
        }
    }
    sources.truncate(u128::BITS as usize);
    if sources.len() < 2 {
        return;
    }
    let mut hazard = None;
    visit.search(visit.at, Reach::Budgeted, Forwarding::default(), |path, met| {
        if hazard.is_some() || waits_for_valus(met.instr, generation) {
            return end_if(true);
        }
        if met.instr.is_valu() {
            match (path.account_for(met.instr, &sources), path.second) {
                (Some(reg), Some(SecondWrite { id, reg: second_reg, valus_after, exec_write: Some(exec_write) }))
                    if path.valus - valus_after - 1 < safe_between_writes =>
                {
                    let valus_between = path.valus - valus_after - 1;
                    let detail = Detail::Forwarding { exec_write, second_write: id, second_reg, valus_between };
                    let found = met.finding(rule, valus_after, Instr::is_valu);
                    hazard = Some(Finding { reg: Some(reg), detail, ..found });
                    return end_if(true);
                }
                (Some(reg), _) if path.valus < safe_before_reader => {
                    path.second = Some(SecondWrite { id: met.id, reg, valus_after: path.valus, exec_write: None });
                }
                _ => {}
            }
            path.valus += 1;
        } else if let Some(second) = path.second.as_mut().filter(|_| met.instr.is_salu() && met.instr.writes_exec()) {
            second.exec_write.get_or_insert(met.id);
        }
        let horizon = safe_before_reader + path.second.map_or(0, |_| safe_between_writes);
        let is_safe = path.accounted.count_ones() as usize == sources.len() || path.valus >= horizon;
        if met.out_of_budget && !is_safe {
            hazard = Some(met.gave_up(rule, path.valus));
        }
        end_if(is_safe || met.out_of_budget)
    });
    if let Some(finding) = hazard {
        visit.mitigate(cure::wait_for([VaVdst]), vec![finding]);
    }
}

impl Forwarding {
    /// Notes the sources that `valu` is the latest to write, and returns the first of them.
    fn account_for(&mut self, valu: &Instr, sources: &[Reg]) -> Option<Reg> {
        let before = self.accounted;
        valu.writes().filter_map(|reg| sources.binary_search(&reg).ok()).for_each(|index| self.accounted |= 1 << index);
        sources.get((self.accounted ^ before).trailing_zeros() as usize).copied()
    }
}

/// A VALU that unknown code could catch with its VGPRs still in use.
pub fn unfinished_valu(visit: &mut Visit, rule: HazardRule) -> Option<Finding> {
    const LOOK_BACK: u8 = 16;
    let (generation, mut found) = (visit.target.generation(), None);
    visit.search(visit.after_current(), Reach::Unlimited, 0u8, |passed, met| {
        if found.is_none() && !waits_for_valus(met.instr, generation) {
            *passed += 1;
            let vgpr = met.instr.writes().chain(met.instr.reads()).find(|reg| reg.is_vector());
            if met.instr.is_valu() && vgpr.is_some() {
                found = Some(Finding { reg: vgpr, ..met.finding(rule, 0, |_| false) });
            } else if *passed == LOOK_BACK {
                found = Some(met.gave_up(rule, LOOK_BACK));
            }
        }
        end_if(found.is_some() || waits_for_valus(met.instr, generation))
    });
    found
}
