//! The pairs that are carried in the state and do not count wait states. All that is known of each comes from its row.

use super::state::Entry;
use super::triggers;
use super::visit::Visit;
use crate::compilers::parts::hazards::{ForcedWaitCounts, Tracking};
use crate::ir::{Instr, InstrId, RegRange, WaitCounts};
use crate::rules::HazardRule;
use crate::rules::hazards::classes::Queue;
use crate::rules::hazards::{Cure, Relief, Window};
use crate::trace::hazards::{Detail, Finding, Part, Watch};

/// Tests `instr` as a trigger, then lets it clear the hazard, then lets it arm it.
pub fn carry(visit: &mut Visit, rule: HazardRule, forced_wait: ForcedWaitCounts, instr: &Instr) {
    let row = rule.row();
    let notices_wait = || match forced_wait {
        ForcedWaitCounts::Always => true,
        ForcedWaitCounts::AtScalarWork => (instr.is_salu() || instr.is_smem()) && WaitCounts::of(instr).is_none(),
        ForcedWaitCounts::AtBystanders => !instr.is_valu() && !instr.names_exec(),
    };
    let wait = row.cure.field().and_then(|field| visit.wait_for(field, instr)).filter(|_| notices_wait());
    if visit.state.may_have(rule) {
        let cured = wait.or_else(|| cure(visit, rule, visit.finding(visit.triggered(rule, instr)?), instr));
        let renews_flag = || row.cases().iter().any(|case| case.first.accepts(instr) && triggers::is_flag(case));
        match (row.cleared_by)(instr).map(|relief| (visit.current, relief)).or(cured) {
            // A flag that is set again just stays set.
            Some(_) if wait.is_none() && renews_flag() => {}
            Some((by, relief)) => visit.clear(rule, by, relief, |_| true),
            None => drain(visit, rule, instr),
        }
    }
    // Behind a wait for the rule's counter the compiler arms nothing, though the wait came too early to help.
    if wait.is_none() {
        visit.arm_pair(rule, instr, None);
    }
}

/// Applies the row's cure. Returns the instruction that thereby ends the hazard, and as what.
fn cure(visit: &mut Visit, rule: HazardRule, finding: Finding, trigger: &Instr) -> Option<(InstrId, Relief)> {
    let row = rule.row();
    let fix = match row.cure {
        Cure::Tighten(field) => visit.tighten(field, 0, finding),
        cure => visit.mitigate(cure.instr(Some(trigger), visit.target.generation())?, vec![finding]),
    };
    Some((fix, row.cure.field().map(Relief::Wait).or_else(|| (row.cleared_by)(&visit.program[fix]))?))
}

/// If `instr` is a memory wait, clears what it shows to be over.
fn drain(visit: &mut Visit, rule: HazardRule, instr: &Instr) {
    let (window, Some(counts)) = (rule.row().window, WaitCounts::of(instr)) else { return };
    let mut drain = |counter, part: Option<Part>| {
        if counts.get(counter) == Some(0) {
            let is_over = |entry: &Entry| part.is_none_or(|part| entry.watch.part == part);
            visit.clear(rule, visit.current, Relief::Drained(counter), is_over);
        }
    };
    if let Window::Drained(counter) = window {
        drain(counter, None);
    } else if window == Window::Queued {
        Queue::ALL.into_iter().for_each(|queue| drain(queue.counter(), Some(Part::Queued(queue))));
    }
}

/// For the rows that only the very next instruction can trigger.
pub fn part_neighbours(visit: &mut Visit, rows: &[(HazardRule, Tracking)], instr: &Instr) {
    if rows.iter().any(|&(rule, _)| visit.state.may_have(rule)) {
        if let Some(entry) = rows.iter().find_map(|&(rule, _)| visit.triggered(rule, instr)) {
            cure(visit, entry.watch.rule, visit.finding(entry), instr);
        }
        visit.clear_where(visit.current, Relief::Parted, |entry| rows.iter().any(|row| row.0 == entry.watch.rule));
    }
    rows.iter().for_each(|&(rule, _)| visit.arm_pair(rule, instr, None));
}

/// For a window of VALUs and transcendentals: a result's age in the one, and its age in the other.
fn ages(rule: HazardRule) -> [Watch; 2] {
    [Part::Case(0), Part::TranscendentalAge].map(|part| Watch { rule, part })
}

pub fn test_ages(visit: &mut Visit, rule: HazardRule, instr: &Instr) {
    // Where paths have joined, the two ages can be those of different registers.
    if let [Some(by_valus), Some(by_transcendentals)] = ages(rule).map(|watch| visit.youngest_triggered(watch, instr))
        && rule.row().cure.field().is_none_or(|field| visit.wait_for(field, instr).is_none())
    {
        let detail = Detail::TranscendentalsSince(by_transcendentals.age);
        cure(visit, rule, Finding { detail, ..visit.finding(by_valus) }, instr);
    }
}

pub fn advance_ages(visit: &mut Visit, rule: HazardRule, instr: &Instr) {
    let (row, [by_valus, by_transcendentals]) = (rule.row(), ages(rule));
    row.cure.field().inspect(|&field| visit.clear_by_wait(rule, field, instr, |_| true));
    if instr.is_valu() && visit.state.may_have(rule) {
        visit.age(visit.current, 1, |entry| entry.watch == by_valus);
        if instr.is_transcendental() {
            visit.age(visit.current, 1, |entry| entry.watch == by_transcendentals);
            visit.report_outrun(by_valus);
        }
    }
    let [valus, transcendentals] = row.window.limits();
    for case in row.cases().iter().filter(|case| case.first.accepts(instr)) {
        let twin = Entry { lifetime: Some(transcendentals), ..visit.entry(by_transcendentals) };
        visit.arm_quietly(twin, case.first.ranges(instr, visit.target.wave).into_iter().flat_map(RegRange::iter));
    }
    visit.arm_pair(rule, instr, Some(valus));
}
