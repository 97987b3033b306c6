//! The rules that search backwards for VALUs that may not have finished.

use smallvec::SmallVec;

use super::waits::{self, Waits, waits_for_valus};
use crate::ir::DepctrField::VaVdst;
use crate::ir::{Instr, InstrId, Reg};
use crate::passes::hazards::search::{Reach, end_if};
use crate::passes::hazards::visit::{Visit, wait_for};
use crate::passes::hazards::{classes, report};
use crate::rules::HazardRule::{LdsDirectValu, ResolveAllGfx11, ValuPartialForwarding};
use crate::trace::hazards::{Detail, Finding, SAFE_BEFORE_READER, SAFE_BETWEEN_WRITES, What};

pub fn lds_direct_valu(visit: &mut Visit, instr: &Instr, waits: &mut Waits) {
    let Some(result) = classes::first_result(instr).filter(|_| instr.is_lds_direct() && !waits.has(VaVdst)) else {
        return;
    };
    let (reg, mut lowest) = (result.first, waits::stated(instr).bound(VaVdst));
    let (mut cause, mut wait) = (None, None);
    visit.search(visit.at, Reach::Budgeted, (0u8, None), |(valus, transcendental), met| {
        let is_valu = met.instr.is_valu();
        if met.instr.is_transcendental() {
            transcendental.get_or_insert(met.id);
        }
        let uses_it = is_valu_using(met.instr, reg);
        *valus += u8::from(is_valu && !uses_it);
        if waits_for_valus(met.instr) {
            wait.get_or_insert(met.id);
            return end_if(true);
        }
        // Transcendentals finish out of order, so with one in flight a count proves nothing.
        let bound = if transcendental.is_some() { 0 } else { *valus };
        if (uses_it || met.out_of_budget) && bound < lowest {
            lowest = bound;
            let found = if uses_it {
                met.finding(LdsDirectValu, *valus, Instr::is_valu)
            } else {
                met.gave_up(LdsDirectValu, *valus)
            };
            cause = Some(Finding { reg: Some(reg), partner: *transcendental, ..found });
        }
        end_if(uses_it || met.out_of_budget || *valus >= lowest)
    });
    match cause {
        Some(finding) => visit.tighten("wait_vdst", lowest, finding),
        None => report_near_miss(visit, reg, wait),
    }
    if lowest == 0 {
        waits.add(visit.current, [VaVdst]);
    }
}

fn is_valu_using(instr: &Instr, reg: Reg) -> bool {
    instr.is_valu() && instr.reads().chain(instr.writes()).any(|used| used == reg)
}

fn report_near_miss(visit: &mut Visit, reg: Reg, wait: Option<InstrId>) {
    let mut recent = visit.program[visit.block].instrs[..visit.at].iter().rev().take(report::HORIZON);
    if let Some(&user) = recent.find(|&&id| is_valu_using(&visit.program[id], reg)) {
        visit.report(LdsDirectValu, |visit| What::AlreadyFinished { load: visit.current, user, wait });
    }
}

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

pub fn partial_forwarding(visit: &mut Visit, instr: &Instr, waits: &mut Waits) {
    if !instr.is_valu() || waits.has(VaVdst) || instr.operands.len() < 2 {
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
        if hazard.is_some() || waits_for_valus(met.instr) {
            return end_if(true);
        }
        if met.instr.is_valu() {
            match (path.account_for(met.instr, &sources), path.second) {
                (Some(reg), Some(SecondWrite { id, reg: second_reg, valus_after, exec_write: Some(exec_write) }))
                    if path.valus - valus_after - 1 < SAFE_BETWEEN_WRITES =>
                {
                    let valus_between = path.valus - valus_after - 1;
                    let detail = Detail::Forwarding { exec_write, second_write: id, second_reg, valus_between };
                    let found = met.finding(ValuPartialForwarding, valus_after, Instr::is_valu);
                    hazard = Some(Finding { reg: Some(reg), detail, ..found });
                    return end_if(true);
                }
                (Some(reg), _) if path.valus < SAFE_BEFORE_READER => {
                    path.second = Some(SecondWrite { id: met.id, reg, valus_after: path.valus, exec_write: None });
                }
                _ => {}
            }
            path.valus += 1;
        } else if let Some(second) = path.second.as_mut().filter(|_| met.instr.is_salu() && met.instr.writes_exec()) {
            second.exec_write.get_or_insert(met.id);
        }
        let horizon = SAFE_BEFORE_READER + path.second.map_or(0, |_| SAFE_BETWEEN_WRITES);
        let is_safe = path.accounted.count_ones() as usize == sources.len() || path.valus >= horizon;
        if met.out_of_budget && !is_safe {
            hazard = Some(met.gave_up(ValuPartialForwarding, path.valus));
        }
        end_if(is_safe || met.out_of_budget)
    });
    if let Some(finding) = hazard {
        waits.add(visit.mitigate(wait_for([VaVdst]), vec![finding]), [VaVdst]);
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
pub fn unfinished_valu(visit: &mut Visit) -> Option<Finding> {
    const LOOK_BACK: u8 = 16;
    let mut found = None;
    visit.search(visit.after_current(), Reach::Unlimited, 0u8, |passed, met| {
        if found.is_none() && !waits_for_valus(met.instr) {
            *passed += 1;
            let vgpr = met.instr.writes().chain(met.instr.reads()).find(|reg| reg.is_vector());
            if met.instr.is_valu() && vgpr.is_some() {
                found = Some(Finding { reg: vgpr, ..met.finding(ResolveAllGfx11, 0, |_| false) });
            } else if *passed == LOOK_BACK {
                found = Some(met.gave_up(ResolveAllGfx11, LOOK_BACK));
            }
        }
        end_if(found.is_some() || waits_for_valus(met.instr))
    });
    found
}
