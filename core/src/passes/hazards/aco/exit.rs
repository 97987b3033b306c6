//! Leaving for unknown code, whose first instruction could be any trigger. Everything armed gets its cure now.

use super::visit::Visit;
use super::{in_flight, padding};
use crate::compilers::hazards::Tracking;
use crate::ir::DepctrField::{self, SaSdst, VaSdst, VaVcc, VaVdst, VmVsrc};
use crate::ir::{Counter, Reg};
use crate::rules::HazardRule;
use crate::rules::hazards::{Cure, Exit, cure};
use crate::trace::hazards::{Finding, Part};

pub fn resolve(visit: &mut Visit, rule: HazardRule, order: Exit, rows: &[(HazardRule, Tracking)]) {
    match order {
        Exit::Gcn => padding::resolve(visit, rule, rows),
        Exit::Gfx10 => {
            let mut added = insert(visit, rule, Cure::SelfMove);
            if added {
                visit.state.remove(|entry| matches!(entry.watch.part, Part::Queued(_)));
            }
            added |= wait(visit, rule, None, &[VmVsrc, SaSdst]);
            added |= insert(visit, rule, Cure::NullMove);
            added |= insert(visit, rule, Cure::Drain(Counter::Vs));
            // Any of those parts two neighbours as well as an `s_nop` does.
            if !added {
                insert(visit, rule, Cure::Nop);
            }
        }
        Exit::Gfx11 => {
            let unfinished = in_flight::unfinished_valu(visit, rule);
            insert(visit, rule, Cure::VectorNop);
            wait(visit, rule, unfinished, &[SaSdst, VaVcc, VaSdst, VmVsrc]);
            if insert(visit, rule, Cure::RetireMask) {
                let culprit = Some(visit.program[visit.block].instrs[visit.at - 1]);
                wait(visit, rule, Some(Finding { culprit, reg: Some(Reg::FIRST_VGPR), ..Finding::bare(rule) }), &[]);
            }
        }
    }
    visit.state.remove(|entry| entry.cure() != Cure::Nothing);
}

/// Inserts `cure` if something armed needs it. Returns whether it did.
fn insert(visit: &mut Visit, rule: HazardRule, cure: Cure) -> bool {
    let findings = visit.findings(|entry| entry.cure() == cure);
    cure.instr(None, visit.target.generation()).is_some_and(|fix| visit.resolve(rule, fix, findings))
}

/// Inserts one wait for an `unfinished` VALU and for those of `fields` that something armed needs.
fn wait(visit: &mut Visit, rule: HazardRule, unfinished: Option<Finding>, fields: &[DepctrField]) -> bool {
    let mut needed = Vec::from_iter(unfinished.is_some().then_some(VaVdst));
    let mut findings = Vec::from_iter(unfinished);
    for &field in fields {
        let reasons = visit.findings(|entry| entry.cure().field() == Some(field));
        needed.extend((!reasons.is_empty()).then_some(field));
        findings.extend(reasons);
    }
    visit.resolve(rule, cure::wait_for(needed), findings)
}
