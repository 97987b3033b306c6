//! `valu-mask-write-*`. LLVM waits after the write, whether or not anything reads the new value.

use super::search::{Look, Reach};
use super::view::{is_inline, is_salu, is_valu};
use super::visit::Visit;
use crate::ir::DepctrField::{SaSdst, VaSdst, VaVcc};
use crate::ir::{Depctr, Instr, OpFlags, RegRange};
use crate::rules::HazardRule;
use crate::rules::hazards::classes::{is_general_scalar, lane_mask};
use crate::trace::llvm_hazards::What;

pub fn overwritten(visit: &mut Visit, instr: &Instr) {
    let rule = if is_salu(instr) { HazardRule::ValuMaskWriteSalu } else { HazardRule::ValuMaskWriteValu };
    if !(is_salu(instr) || is_valu(instr)) || !rule.applies_to(visit.target) {
        return;
    }
    let Some(regs) = instr.definition_regs().find(|regs| is_general_scalar(regs.first)) else { return };
    let mut hits = visit.search(Reach::AnyPath, &mut |tally, _, it| {
        if is_valu(it) && lane_mask(it).is_some_and(|mask| mask.overlaps(regs)) {
            return Look::Found;
        }
        if strikes_off(&mut tally.count, it, regs) { Look::Ends } else { Look::Passes }
    });
    let Some(hit) = hits.pop() else { return };
    let Some(field) = rule.row().cure.on(regs.first).field() else { return };

    let (mut wait, mut absorbed, mut struck) = (Depctr::draining([field]), Vec::new(), 0);
    for at in (0..visit.at).rev().filter(|_| !reads_scalar(instr)) {
        let id = visit.program[visit.block].instrs[at];
        let earlier = &visit.program[id];
        if reads_scalar(earlier) || strikes_off(&mut struck, earlier, regs) {
            break;
        }
        // One that was kept from the listing stays where it is.
        let own = Depctr::of(earlier).filter(|_| !is_inline(earlier) && !earlier.recovered);
        if let Some(own) = own.filter(|own| own.waits().all(|(field, _)| matches!(field, SaSdst | VaSdst | VaVcc))) {
            wait = own.waits().fold(wait, |wait, (field, bound)| wait.with(field, bound.min(wait.bound(field))));
            visit.trace.remove(visit.program, visit.block, at);
            visit.at -= 1;
            absorbed.push(id);
        }
    }
    let fix = visit.append(vec![wait.to_instr()])[0];
    visit.report(rule, What::MaskAwaited { write: visit.current(), regs, mask_read: hit.instr, fix, absorbed });
}

/// Sets the bit in `struck` for each of `regs` that `instr` writes. Returns whether none is left.
fn strikes_off(struck: &mut u8, instr: &Instr, regs: RegRange) -> bool {
    let mut is_all = true;
    for (bit, reg) in (0..u8::BITS).zip(regs.iter()) {
        *struck |= u8::from(instr.definition_regs().any(|result| result.contains(reg))) << bit;
        is_all &= *struck & 1 << bit != 0;
    }
    is_all
}

fn reads_scalar(instr: &Instr) -> bool {
    instr.is(OpFlags::TESTS_VCC) || instr.operand_regs().any(|regs| is_general_scalar(regs.first))
}
