//! GFX11.5's workaround for exports: a second sweep, whose instructions go through no other rule.

use super::visit::nop;
use crate::ir::{BlockId, Instr, Opcode, Operand, Program, Reg, RegRange};
use crate::rules::HazardRule;
use crate::target::{Generation, HardwareStage, Target};
use crate::trace::Trace;
use crate::trace::hazards::{Event, Snapshot, What};

pub const RAISED: i64 = 2;
pub const LOWERED: i64 = 0;

pub fn applies(target: &Target) -> bool {
    target.generation() == Generation::Gfx11_5
        && matches!(target.stage.hardware, HardwareStage::Pixel | HardwareStage::NextGenGeometry)
}

pub fn sweep(program: &mut Program, target: &Target, trace: &mut Trace<Event>) {
    let record = |trace: &mut Trace<Event>, block, rule, what| {
        trace.record(block, || Event { rule, repeat: false, what, armed: Snapshot::default() });
    };
    for block in program.block_ids() {
        let mut at = 0;
        let starts_raised = program.instrs_of(block).next().is_some_and(|(_, first)| first.name() == "s_setprio");
        if block.index() == 0 && !target.continues && !starts_raised {
            let fix = trace.insert(program, block, 0, set_priority(RAISED));
            record(trace, block, HazardRule::ExportPriorityEntry, What::PriorityRaised { fix, from: None });
        }
        while let Some(&id) = program[block].instrs.get(at) {
            at += 1;
            let (instr, next) = (&program[id], program[block].instrs.get(at).map(|&next| &program[next]));
            if instr.name() == "s_setprio" && instr.immediate() < RAISED {
                let from = Some(instr.immediate());
                trace.rewrite(program, id, Instr { line: instr.line, ..set_priority(RAISED) });
                record(trace, block, HazardRule::ExportPriorityEntry, What::PriorityRaised { fix: id, from });
            } else if instr.is_export() && !next.is_some_and(Instr::is_export) {
                let ends_program = next.map_or_else(|| only_the_end_follows(program, block), Instr::ends_program);
                let fixes: Vec<_> = (at..)
                    .zip(step_aside(ends_program))
                    .map(|(at, fix)| trace.insert(program, block, at, fix))
                    .collect();
                at += fixes.len();
                record(
                    trace,
                    block,
                    HazardRule::ExportPriority,
                    What::SteppedAside { export: id, fixes, ends_program },
                );
            }
        }
    }
}

fn only_the_end_follows(program: &Program, block: BlockId) -> bool {
    let next = program.blocks[block.index() + 1..].iter().find(|later| !later.instrs.is_empty());
    next.is_some_and(|next| matches!(next.instrs[..], [only] if program[only].ends_program()))
}

fn step_aside(ends_program: bool) -> Vec<Instr> {
    if ends_program {
        return vec![set_priority(LOWERED), nop(1), nop(1)];
    }
    let null = vec![Operand::reading(RegRange::single(Reg::NULL))];
    let export_wait = Instr::new(Opcode::named("s_waitcnt_expcnt"), Vec::new(), null, ["imm:0"].into_iter().collect());
    vec![set_priority(LOWERED), export_wait, nop(1), nop(1), set_priority(RAISED)]
}

fn set_priority(priority: i64) -> Instr {
    Instr::bare("s_setprio", [format!("imm:{priority}")].into_iter().collect())
}
