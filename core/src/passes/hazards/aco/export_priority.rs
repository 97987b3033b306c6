//! GFX11.5's workaround for exports: a second sweep, whose instructions go through no other rule.

use super::plan::Plan;
use crate::ir::{BlockId, BlockKind, Instr, Op, Program};
use crate::rules::HazardRule;
use crate::rules::hazards::cure::{RAISED_PRIORITY, set_priority, step_aside};
use crate::target::Target;
use crate::trace::Trace;
use crate::trace::hazards::{Event, Snapshot, What};

pub fn sweep(program: &mut Program, target: &Target, plan: &Plan, trace: &mut Trace<Event>) {
    let [entry, export] = [HazardRule::ExportPriorityEntry, HazardRule::ExportPriority];
    let (raises, steps_aside) = (plan.has(entry), plan.has(export));
    let record = |trace: &mut Trace<Event>, block, rule, what| {
        trace.record(block, || Event { rule, repeat: false, what, armed: Snapshot::default() });
    };
    for block in program.block_ids().filter(|_| raises || steps_aside) {
        let mut at = 0;
        let starts_raised = program.instrs_of(block).next().is_some_and(|(_, first)| first.op() == Op::S_SETPRIO);
        if raises && block.index() == 0 && !target.continues && !starts_raised {
            let fix = trace.insert(program, block, 0, set_priority(RAISED_PRIORITY));
            record(trace, block, entry, What::PriorityRaised { fix, from: None });
        }
        while let Some(&id) = program[block].instrs.get(at) {
            at += 1;
            let (instr, next) = (&program[id], program[block].instrs.get(at).map(|&next| &program[next]));
            if raises && instr.op() == Op::S_SETPRIO && instr.immediate() < RAISED_PRIORITY {
                let from = Some(instr.immediate());
                trace.rewrite(program, id, Instr { line: instr.line, ..set_priority(RAISED_PRIORITY) });
                record(trace, block, entry, What::PriorityRaised { fix: id, from });
            } else if steps_aside && instr.is_export() && !next.is_some_and(Instr::is_export) {
                let ends_program = next.map_or_else(|| only_the_end_follows(program, block), Instr::ends_program);
                let loops_on = ends_program && next.is_none() && program[block].kind.contains(BlockKind::LOOP_LATCH);
                let fixes = (at..).zip(step_aside(ends_program));
                let fixes: Vec<_> = fixes.map(|(at, fix)| trace.insert(program, block, at, fix)).collect();
                at += fixes.len();
                record(trace, block, export, What::SteppedAside { export: id, fixes, ends_program, loops_on });
            }
        }
    }
}

fn only_the_end_follows(program: &Program, block: BlockId) -> bool {
    let next = program.blocks[block.index() + 1..].iter().find(|later| !later.instrs.is_empty());
    next.is_some_and(|next| matches!(next.instrs[..], [only] if program[only].ends_program()))
}
