//! What the hazards of GFX12.5 need beyond their rows.

use super::step::Step;
use crate::check::code::context::Context;
use crate::check::code::ledger::Ledger;
use crate::check::code::need::{Cause, Doubt, Hold, Need};
use crate::ir::{Class, DepctrField, HardwareField, InstrId, Op, OpFlags};
use crate::rules::HazardRule;
use crate::rules::hazards::{Meeting, dispute_after_wmma};

/// `STATUS`, `STATE_PRIV`, `EXCP_FLAG_PRIV` and `EXCP_FLAG_USER`.
const STATUS_REGISTERS: [u16; 4] = [2, 4, 17, 18];

pub(super) fn doubt(need: &Need, step: &Step) -> Option<Doubt> {
    let meeting =
        Meeting { gpu: step.context.target.gpu, first: &step.context.program[need.source], second: step.instr };
    match need.cause {
        Cause::Hazard(HazardRule::TransSourceThenWrite) => step.instr.dual.is_some().then_some(Doubt::DualIssue),
        Cause::Hazard(HazardRule::WmmaThenValu | HazardRule::WmmaSourceThenWrite | HazardRule::WmmaThenWmma) => {
            dispute_after_wmma(meeting, need.distance).map(Doubt::Disputed)
        }
        _ => None,
    }
}

/// The instructions that always run directly before `id`, nearest first, without hints.
fn before<'a>(id: InstrId, context: &'a Context) -> impl Iterator<Item = InstrId> + 'a {
    let position = context.position(id);
    let earlier = &context.graph.order[context.graph.stretch_at(position).positions.start..position];
    earlier.iter().rev().copied().filter(|&id| context.program[id].op() != Op::S_DELAY_ALU)
}

pub(super) fn check_status_reads(rule: HazardRule, context: &Context, ledger: &mut Ledger) {
    let is_status = |field: HardwareField| STATUS_REGISTERS.contains(&field.register);
    for (id, _) in context.program.instrs().filter(|(_, it)| HardwareField::read_by(it).is_some_and(is_status)) {
        let waits: Vec<_> =
            before(id, context).take_while(|&it| context.program[it].class() == Class::Waitcnt).collect();
        for hold in DepctrField::ALL.map(Hold::draining) {
            let has_it =
                |&&wait: &&InstrId| Hold::written_in(&context.program[wait], context.generation).contains(&hold);
            match waits.iter().find(has_it) {
                Some(&wait) => _ = ledger.credit(wait, Need::of_one(rule, id, hold)),
                // One finding stands for all fields, and its fix waits for them all.
                None => {
                    ledger.lack(Need::of_one(rule, id, hold));
                    break;
                }
            }
        }
    }
}

/// LLVM pads only a write of the lowest bit alone. AMD's tools pad any, so their `v_nop`s get the credit.
pub(super) fn check_mode_writes(rule: HazardRule, context: &Context, ledger: &mut Ledger) {
    const NOPS: usize = 2;
    for (id, instr) in context.program.instrs().filter(|(_, it)| it.is(OpFlags::SETREG)) {
        let Some(field) = HardwareField::written_by(instr, HardwareField::MODE) else { continue };
        let nops: Vec<_> =
            before(id, context).take(NOPS).take_while(|&it| context.program[it].op() == Op::V_NOP).collect();
        nops.iter().for_each(|&nop| _ = ledger.credit(nop, Need::of_one(rule, id, Hold::SEPARATOR)));
        if nops.len() < NOPS && field.mask() == 1 {
            ledger.lack(Need::of_one(rule, id, Hold { amount: (NOPS - nops.len()) as u8, ..Hold::SEPARATOR }));
        }
    }
}
