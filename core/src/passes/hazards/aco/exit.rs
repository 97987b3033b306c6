//! Leaving for unknown code, whose first instruction could be any trigger. Everything armed gets its cure now.

use super::visit::Visit;
use super::{in_flight, padding};
use crate::compilers::parts::hazards::{Padding, Tracking};
use crate::ir::DepctrField::{SaSdst, VaSdst, VaVcc, VaVdst, VmVsrc};
use crate::ir::{Counter, Reg};
use crate::rules::HazardRule;
use crate::rules::hazards::{Cure, cure};
use crate::sorting::Arrange;
use crate::trace::hazards::{Finding, Part};

/// Inserts the cures in the compiler's order, each once for all the rows that have it.
pub fn resolve(visit: &mut Visit, rule: HazardRule, rows: &[(HazardRule, Tracking)]) {
    // The program that follows sees to these itself.
    visit.state.remove(|entry| entry.watch.rule.row().on_entry.is_some());
    // The rows about VALUs in flight search backwards and arm nothing, so a search has to stand in for them.
    let minds_valus = rows.iter().any(|(rule, _)| rule.row().cure.field() == Some(VaVdst));
    let unfinished = if minds_valus { in_flight::unfinished_valu(visit, rule) } else { None };
    let start = visit.at;
    padding::resolve(visit, rule, rows);
    // The move is a VALU, which empties the queues. So is a `v_nop`, but the compiler does not count on that.
    if insert(visit, rule, Cure::SelfMove) {
        visit.state.remove(|entry| matches!(entry.watch.part, Part::Queued(_)));
    }
    insert(visit, rule, Cure::VectorNop);
    wait(visit, rule, unfinished);
    insert(visit, rule, Cure::NullMove);
    insert(visit, rule, Cure::Drain(Counter::Vs));
    // Any of those parts two neighbours as well as an `s_nop` does.
    if visit.at == start {
        insert(visit, rule, Cure::Nop);
    }
    if insert(visit, rule, Cure::RetireMask) {
        let culprit = Some(visit.program[visit.block].instrs[visit.at - 1]);
        let finding = Finding { culprit, reg: Some(Reg::FIRST_VGPR), ..Finding::bare(rule) };
        visit.resolve(rule, cure::wait_for([VaVdst]), vec![finding]);
    }
    let runs_on = |rule| rows.contains(&(rule, Tracking::Padded(Padding::CountdownPastCalls)));
    visit.state.remove(|entry| entry.cure() != Cure::Nothing && !runs_on(entry.watch.rule));
}

/// Inserts `cure` if something armed needs it. Returns whether it did.
fn insert(visit: &mut Visit, rule: HazardRule, cure: Cure) -> bool {
    let findings = visit.findings(|entry| entry.cure() == cure);
    cure.instr(None, visit.target.generation()).is_some_and(|fix| visit.resolve(rule, fix, findings))
}

/// Inserts one wait for an `unfinished` VALU and for each counter that something armed needs.
fn wait(visit: &mut Visit, rule: HazardRule, unfinished: Option<Finding>) {
    let (mut fields, mut findings) = (Vec::from_iter(unfinished.is_some().then_some(VaVdst)), Vec::new());
    for field in [SaSdst, VaVcc, VaSdst, VmVsrc] {
        let reasons = visit.findings(|entry| entry.cure().field() == Some(field));
        fields.extend((!reasons.is_empty()).then_some(field));
        findings.extend(reasons);
    }
    findings.arrange_by_key(|finding| finding.rule);
    visit.resolve(rule, cure::wait_for(fields), unfinished.into_iter().chain(findings).collect());
}
