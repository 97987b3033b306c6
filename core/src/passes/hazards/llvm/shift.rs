//! `shift64-last-vgpr`: the shift gets its amount from another register.

use super::view::is_vgpr;
use super::visit::Visit;
use crate::ir::{
    Counter, Definition, Dialect, Instr, InstrId, Modifiers, Op, Operand, Reg, RegRange, Value, WaitCounts,
};
use crate::rules::HazardRule;
use crate::rules::hazards::cdna_classes::is_wide_shift;
use crate::trace::llvm_hazards::What;

/// VGPRs are handed out in blocks of this many.
const GRANULE: u16 = 8;

/// Leaves `visit.at` at the first of the instructions that it put in front, and returns how many those are.
pub fn rewrite(visit: &mut Visit, id: InstrId) -> usize {
    let (rule, old) = (HazardRule::Shift64LastVgpr, visit.program.shared(id));
    let is_last = |regs: &RegRange| {
        is_vgpr(*regs)
            && (regs.first.0 - Reg::FIRST_VGPR.0) % GRANULE == GRANULE - 1
            && !visit.uses(Reg(regs.first.0 + 1))
    };
    let amount = old.operand_reg(0).filter(|_| is_wide_shift(&old) && rule.applies_to(visit.target)).filter(is_last);
    let Some((amount, result)) = amount.map(|regs| regs.first).zip(old.definition_regs().next()) else { return 0 };

    let (mut shift, mut before, mut after) = (Instr { written: None, ..Instr::clone(&old) }, Vec::new(), Vec::new());
    let mut stand_in = result.first;
    if old.operand_reg(1) == Some(result) {
        let width = 1 + u16::from(result.contains(amount));
        let is_free = |regs: &RegRange| !regs.overlaps(result) && !regs.contains(amount);
        let mut candidates = (0..GRANULE).map(|index| RegRange::new(Reg::vgpr(index * width), width));
        let Some(free) = candidates.find(is_free) else { return 0 };
        // The free register may be waiting for a load.
        let mut all = WaitCounts::default();
        [Counter::Vm, Counter::Exp, Counter::Lgkm].into_iter().for_each(|counter| all.tighten(counter, 0));
        before = all.to_instrs(visit.target.generation());
        for (ours, theirs) in RegRange::new(Reg(amount.0 + 1 - width), width).iter().zip(free.iter()) {
            before.push(swap(theirs, ours, visit.program.dialect));
            after.push(swap(ours, theirs, visit.program.dialect));
            stand_in = theirs;
        }
        if width > 1 {
            (shift.definitions[0], shift.operands[1].value) = (Definition::new(free), Value::Place(free.into()));
        }
    } else {
        before.push(Instr::new(Op::V_MOV_B32, vec![writing(stand_in)], vec![reading(amount)], Modifiers::default()));
    }
    shift.operands[0] = reading(stand_in);

    let (added, start) = (before.len(), visit.at);
    let mut fixes: Vec<InstrId> = before.into_iter().map(|instr| visit.insert(instr)).collect();
    visit.trace.rewrite(visit.program, id, shift);
    fixes.extend(visit.append(after));
    visit.report(rule, What::ShiftRewritten { shift: id, amount, stand_in, fixes });
    visit.at = start;
    added
}

fn reading(reg: Reg) -> Operand {
    Operand::reading(RegRange::single(reg))
}

fn writing(reg: Reg) -> Definition {
    Definition::new(RegRange::single(reg))
}

/// Assembly names each side only once.
fn swap(one: Reg, other: Reg, dialect: Dialect) -> Instr {
    let written = (dialect == Dialect::Assembly).then(|| format!("v_swap_b32 {one}, {other}").into());
    let (results, operands) = (vec![writing(one), writing(other)], vec![reading(other), reading(one)]);
    Instr { written, ..Instr::new(Op::V_SWAP_B32, results, operands, Modifiers::default()) }
}
