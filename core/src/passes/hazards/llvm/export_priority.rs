//! GFX11.5's workaround for exports.

use super::visit::Visit;
use crate::ir::{BlockId, Instr, InstrId, Op};
use crate::rules::HazardRule;
use crate::rules::hazards::cure::{LOWERED_PRIORITY, RAISED_PRIORITY, set_priority, step_aside};
use crate::target::HardwareStage;
use crate::trace::llvm_hazards::What;

const HIGHEST_PRIORITY: i64 = 3;

pub fn keep(visit: &mut Visit, instr: &Instr) {
    // A function may be called from any stage.
    let is_compute = visit.is_entry && visit.target.stage.hardware == HardwareStage::Compute;
    if is_compute || !HazardRule::ExportPriority.rule().generations.contains(visit.target.generation()) {
        return;
    }
    if let Some(call) = visit.first_call.filter(|_| instr.ends_program()) {
        start_raised(visit, call);
    } else if instr.op() == Op::S_SETPRIO {
        raise(visit, instr);
    } else if instr.is_export() {
        let export = visit.current();
        start_raised(visit, export);
        let next = visit.neighbour(1);
        if !next.is_some_and(|next| next.is_export() || sets(next) == Some(LOWERED_PRIORITY)) {
            let ends_program = next.is_some_and(|next| next.op() == Op::S_ENDPGM);
            let fixes = visit.append(step_aside(ends_program));
            visit.report(HazardRule::ExportPriority, What::SteppedAside { export, fixes, ends_program });
        }
    }
}

fn sets(instr: &Instr) -> Option<i64> {
    (instr.op() == Op::S_SETPRIO && instr.inline_asm.is_none()).then(|| instr.immediate())
}

fn raise(visit: &mut Visit, instr: &Instr) {
    let from = instr.immediate();
    let steps_aside = from == LOWERED_PRIORITY && visit.neighbour(-1).is_some_and(Instr::is_export);
    if from < RAISED_PRIORITY && !steps_aside {
        let (fix, raised) = (visit.current(), set_priority((from + RAISED_PRIORITY).min(HIGHEST_PRIORITY)));
        visit.trace.rewrite(visit.program, fix, Instr { line: instr.line, ..raised });
        visit.report(HazardRule::ExportPriorityEntry, What::PriorityRaised { fix, from });
    }
}

fn start_raised(visit: &mut Visit, cause: InstrId) {
    let entry = BlockId(0);
    if visit.program.instrs_of(entry).next().and_then(|(_, first)| sets(first)) >= Some(RAISED_PRIORITY) {
        return;
    }
    let fix = visit.trace.insert(visit.program, entry, 0, set_priority(RAISED_PRIORITY));
    visit.at += usize::from(visit.block == entry);
    let here = std::mem::replace(&mut visit.block, entry);
    visit.report(HazardRule::ExportPriorityEntry, What::PrioritySet { fix, cause });
    visit.block = here;
}
