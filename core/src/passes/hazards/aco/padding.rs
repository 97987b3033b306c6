//! The pairs that need a number of wait states between them.
//!
//! For each instruction, every row works out how many are still lacking on the worst path. One `s_nop` supplies the
//! largest figure, and then counts towards all later distances.

use std::cmp::Reverse;
use std::hash::Hash;

use super::search::{Reach, end_if};
use super::state::Entry;
use super::triggers;
use super::visit::Visit;
use crate::compilers::parts::hazards::{Padding, Tracking};
use crate::ir::{Instr, InstrId, Reg, RegRange};
use crate::rules::HazardRule;
use crate::rules::hazards::{Relief, Side, classes, cure};
use crate::sorting::Arrange;
use crate::trace::hazards::{Detail, Finding, What};

type Rows = [(HazardRule, Tracking)];

/// Searches look this much further than they must, to tell of near misses.
const NEAR_MISS: u8 = 2;

pub fn apply(visit: &mut Visit, rows: &Rows, instr: &Instr) {
    let (mut findings, wave) = (Vec::new(), visit.target.wave);
    for &(rule, tracking) in rows {
        if tracking == Tracking::Padded(Padding::Searched) {
            for case in rule.row().cases().iter().filter(|case| case.second.accepts(instr)) {
                let operands = case.second.ranges(instr, wave).into_iter();
                findings.extend(operands.filter_map(|operand| search_operand(visit, rule, case.first, operand)));
            }
        } else if visit.state.may_have(rule) {
            for entries in visit.state.by_watch(rule) {
                findings.extend(triggers::youngest(entries, instr, wave).map(|entry| shortfall(visit, &entry)));
            }
        }
    }
    findings.arrange_by_key(|finding| Reverse(lacking(finding)));
    match findings.first().map(lacking) {
        None => {}
        Some(0) => {
            let (trigger, finding) = (visit.current, Box::new(findings.swap_remove(0)));
            visit.report(finding.rule, |_| What::FarEnough { trigger, finding });
        }
        Some(most) => {
            findings.retain(|finding| lacking(finding) > 0);
            let fix = visit.mitigate(cure::nop(most), findings);
            pass_time(visit, rows, fix);
        }
    }
    pass_time(visit, rows, visit.current);
    for &(rule, tracking) in rows {
        if let Tracking::Padded(Padding::Countdown | Padding::CountdownPastCalls) = tracking {
            visit.arm_pair(rule, instr, Some(rule.row().window.limit()));
        } else if tracking == Tracking::Padded(Padding::Clause)
            || (tracking == Tracking::Padded(Padding::ClauseOfLoads) && classes::is_scalar_load(instr))
        {
            visit.arm_pair(rule, instr, None);
        }
    }
}

/// Inserts one `s_nop` for the most that any instruction of unknown code could lack.
pub fn resolve(visit: &mut Visit, exit: HazardRule, rows: &Rows) {
    let (mut findings, mut searched, wave) = (Vec::new(), Vec::<Finding>::new(), visit.target.wave);
    for &(rule, tracking) in rows {
        if let Tracking::Padded(Padding::Countdown | Padding::CountdownPastCalls | Padding::Clause) = tracking {
            findings.extend(visit.state.by_watch(rule).map(|entries| shortfall(visit, &entries[0])));
        } else if tracking == Tracking::Padded(Padding::Searched) {
            for first in rule.row().cases().iter().map(|case| case.first) {
                let written = |_: &mut (), instr: &Instr| Some(first.ranges(instr, wave).first().map(|it| it.first));
                let found = nearest_write(visit, visit.after_current(), rule, first, (), written);
                // A write that several rows watch is told of once.
                let is_new =
                    |new: &Finding| searched.iter().all(|old| (old.culprit, old.reg) != (new.culprit, new.reg));
                searched.extend(found.filter(is_new));
            }
        }
    }
    findings.append(&mut searched);
    findings.retain(|finding| lacking(finding) > 0);
    findings.arrange_by_key(|finding| Reverse(lacking(finding)));
    visit.resolve(exit, cure::nop(findings.first().map_or(0, lacking)), findings);
}

fn lacking(finding: &Finding) -> u8 {
    finding.rule.row().window.limit().saturating_sub(finding.distance)
}

fn shortfall(visit: &Visit, entry: &Entry) -> Finding {
    Finding { detail: Detail::WaitStatesRequired(entry.watch.rule.row().window.limit()), ..visit.finding(*entry) }
}

/// Lets the instruction `by` clear entries, run down the countdowns and end a clause.
fn pass_time(visit: &mut Visit, rows: &Rows, by: InstrId) {
    if visit.state.entries().is_empty() {
        return;
    }
    for &(rule, _) in rows {
        (rule.row().cleared_by)(&visit.program[by]).inspect(|&relief| visit.clear(rule, by, relief, |_| true));
    }
    let is_ours = |entry: &Entry| rows.iter().any(|&(rule, _)| rule == entry.watch.rule);
    let wait_states = visit.program[by].nop_states(visit.target.generation()).unwrap_or(1);
    visit.age(by, wait_states, |entry| entry.lifetime.is_some() && is_ours(entry));
    if !visit.program[by].is_smem() {
        visit.clear_where(by, Relief::Parted, |entry| entry.lifetime.is_none() && is_ours(entry));
    }
}

/// The nearest instruction of the `first` kind that has written part of `operand`, unless others have written all since.
fn search_operand(visit: &mut Visit, rule: HazardRule, first: Side, operand: RegRange) -> Option<Finding> {
    let run = |start: u16, end: u16| (start..end.min(u64::BITS as u16)).fold(0u64, |bits, bit| bits | 1 << bit);
    // A bit for each of the operand's registers that has not been seen overwritten.
    nearest_write(visit, visit.at, rule, first, run(0, operand.count), |fresh, instr| {
        let watched = RegRange::new(operand.first, (u64::BITS - fresh.leading_zeros()) as u16);
        let mut written = None;
        for result in instr.definition_regs().filter(|result| result.overlaps(watched)) {
            // A result that starts below the operand is taken to start with it, as the compiler does.
            let lowest = result.first.max(operand.first);
            let start = lowest.0 - operand.first.0;
            *fresh &= !run(start, start + result.count);
            written = written.or(Some(lowest));
        }
        (*fresh != 0 || first.accepts(instr)).then_some(written)
    })
}

/// The nearest instruction of the `first` kind, over all paths, for which `written` names a register. Where `written`
/// returns nothing at all, the path ends.
fn nearest_write<Watched: Clone + Eq + Hash>(
    visit: &mut Visit,
    before: usize,
    rule: HazardRule,
    first: Side,
    watched: Watched,
    written: impl Fn(&mut Watched, &Instr) -> Option<Option<Reg>>,
) -> Option<Finding> {
    let (required, generation) = (rule.row().window.limit(), visit.target.generation());
    let mut nearest: Option<Finding> = None;
    visit.search(before, Reach::Unlimited, (0u8, watched), |(distance, watched), met| {
        let Some(reg) = written(watched, met.instr) else { return end_if(true) };
        let found = reg.is_some() && first.accepts(met.instr);
        if found && nearest.as_ref().is_none_or(|other| *distance < other.distance) {
            let detail = Detail::WaitStatesRequired(required);
            nearest = Some(Finding { reg, detail, ..met.finding(rule, *distance, |_| true) });
        }
        *distance = distance.saturating_add(met.instr.nop_states(generation).unwrap_or(1));
        end_if(found || *distance >= required + NEAR_MISS)
    });
    nearest
}
