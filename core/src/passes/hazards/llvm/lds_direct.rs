//! An LDS-direct load overwrites a register that an earlier instruction may still be using.

use super::rdna::finding;
use super::search::{Look, Reach, nearest};
use super::view::{is_drain, is_inline, is_memory, is_transcendental, is_valu, reads, waits_for, writes};
use super::visit::Visit;
use crate::ir::DepctrField::{VaVdst, VmVsrc};
use crate::ir::{Counter, Instr, Op, RegRange};
use crate::rules::HazardRule;
use crate::rules::hazards::classes::{drains, stated_waits};
use crate::rules::hazards::cure;
use crate::target::Generation;
use crate::trace::hazards::Finding;
use crate::trace::llvm_hazards::What;

fn result(instr: &Instr) -> Option<RegRange> {
    instr.definition_regs().next().filter(|_| instr.is_lds_direct())
}

pub fn after_valu(visit: &mut Visit, instr: &Instr) {
    let Some(result) = result(instr) else { return };
    let rule = HazardRule::LdsDirectValu;
    let (limit, mut transcendental) = (rule.row().window.limit(), None);
    let hits = visit.search(Reach::BlocksOnce, &mut |tally, id, it| {
        transcendental = transcendental.or(is_transcendental(it).then_some(id));
        if is_valu(it) && (reads(it, result) || writes(it, result)) {
            return Look::Found;
        }
        tally.count += u8::from(is_valu(it));
        if tally.count >= limit || is_drain(it) { Look::Ends } else { Look::Passes }
    });
    let hit = nearest(hits);
    let from = stated_waits(instr).bound(VaVdst);
    let to = if transcendental.is_some() { 0 } else { hit.as_ref().map_or(limit, |hit| hit.tally.count) };
    // A bound that the listing had, and that this rule does not explain, is kept.
    if to == from || (instr.recovered && to > from) {
        return;
    }
    let (load, mut changed) = (visit.current(), cure::with_bound(instr, VaVdst, to));
    if to == limit {
        changed.modifiers.remove(cure::bound_name(VaVdst));
    }
    visit.trace.rewrite(visit.program, load, changed);
    let found = hit.map_or(Finding::bare(rule), |hit| finding(visit, rule, Some(result), &hit));
    visit.report(rule, What::BoundSet { load, from, to, finding: Finding { partner: transcendental, ..found } });
}

pub fn after_access(visit: &mut Visit, instr: &Instr) {
    let Some(result) = result(instr) else { return };
    let has_field = visit.target.generation() >= Generation::Gfx12;
    let waits_itself = |it: &Instr| has_field && it.is_lds_direct() && stated_waits(it).drains(VmVsrc);
    let waits_for_all = |it: &Instr| {
        it.op() == Op::S_WAITCNT && [Counter::Vm, Counter::Exp, Counter::Lgkm].iter().all(|&c| drains(it, c))
    };
    let ends = |it: &Instr| {
        !is_inline(it)
            && (is_valu(it) || it.is_export() || waits_for(it, VmVsrc) || waits_for_all(it) || waits_itself(it))
    };
    let Some(hit) = visit.find(&|it| is_memory(it) && (reads(it, result) || writes(it, result)), &ends) else { return };
    if !has_field {
        return visit.mitigate(cure::wait_for([VmVsrc]), finding(visit, HazardRule::LdsDirectVmem, Some(result), &hit));
    }
    if !waits_itself(instr) {
        let (load, finding) = (visit.current(), finding(visit, HazardRule::LdsDirectVmemGfx12, Some(result), &hit));
        let changed = cure::with_bound(&visit.program[load], VmVsrc, 0);
        visit.trace.rewrite(visit.program, load, changed);
        visit.report(finding.rule, What::Mitigated { trigger: load, fix: load, finding });
    }
}
