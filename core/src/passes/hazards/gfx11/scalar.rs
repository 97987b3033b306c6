//! The two hazards in which a VALU reads a scalar register, something overwrites it, and a third instruction reads it.

use smallvec::SmallVec;

use super::waits::Waits;
use crate::ir::DepctrField::{self, SaSdst, VaSdst, VaVcc, VaVdst};
use crate::ir::{Format, Instr, Operand, Reg, RegRange};
use crate::passes::hazards::classes::{self, is_general_scalar};
use crate::passes::hazards::state::Pending;
use crate::passes::hazards::triggers::pair_of;
use crate::passes::hazards::visit::{Visit, wait_for};
use crate::trace::hazards::{Relief, Watch};

/// On GFX12 a SALU may read a SALU's result at this age, one sooner than a VALU may.
const SAFE_AGE_FOR_SALU: u8 = 10;

/// GFX11 and GFX11.5, in wave64.
pub fn mask_write(visit: &mut Visit, instr: &Instr, waits: &mut Waits) {
    check_reads(visit, instr, waits);
    waits.clear(visit, VaVdst, &[Watch::ValuWritten], |_| true);
    clear_written(visit, waits);
    if instr.is_valu() && instr.reads().any(|reg| reg.is_scalar() && !reg.is_exec()) {
        visit.clear(&[Watch::Mask], Relief::ScalarOperand);
    }
    if let Some(mask) = visit.triggered(&[Watch::Mask], instr) {
        let result = if instr.is_salu() { classes::first_result(instr) } else { instr.definition_regs().next_back() };
        visit.arm(written_by(instr), result.into_iter().flat_map(RegRange::iter), mask.by);
    }
    if let Some(mask) = lane_mask(instr) {
        visit.arm(Watch::Mask, RegRange::new(mask, 2).iter(), None);
    }
}

/// GFX12.
pub fn read_sgpr(visit: &mut Visit, instr: &Instr, waits: &mut Waits) {
    check_reads(visit, instr, waits);
    if instr.is_valu() {
        let pairs = instr.reads().filter(|&reg| is_general_scalar(reg)).map(pair_of);
        let (known, new): (SmallVec<[_; 4]>, SmallVec<[_; 4]>) =
            pairs.partition(|&pair| visit.state.get(Watch::Exposed, Some(pair)).is_some());
        visit.arm_quietly(Watch::Exposed, known.into_iter());
        visit.arm(Watch::Exposed, new.into_iter(), None);
    }
    clear_written(visit, waits);
    if instr.is_salu() && instr.format() != Format::Sopp {
        visit.age(&[Watch::SaluWritten], visit.current, 1);
    }
    if let Some(result) = classes::first_result(instr).filter(|_| classes::is_alu(instr))
        && let Some(&exposed) = visit.state.get(Watch::Exposed, Some(pair_of(result.first)))
    {
        visit.arm(written_by(instr), result.iter(), exposed.by);
    }
}

fn written_by(instr: &Instr) -> Watch {
    if instr.is_salu() { Watch::SaluWritten } else { Watch::ValuWritten }
}

/// The counter that tells when the write is done.
fn counter_of(entry: &Pending) -> DepctrField {
    match entry.watch {
        Watch::SaluWritten => SaSdst,
        _ if entry.reg.is_some_and(Reg::is_vcc) => VaVcc,
        _ => VaSdst,
    }
}

/// The compiler does not ask here whether the instruction waits anyway.
fn check_reads(visit: &mut Visit, instr: &Instr, waits: &mut Waits) {
    let (mut fields, mut findings) = (SmallVec::<[_; 3]>::new(), Vec::new());
    for watch in [Watch::SaluWritten, Watch::ValuWritten] {
        for entry in visit.all_triggered(watch, instr) {
            let is_safe =
                !entry.reg.is_some_and(is_general_scalar) || (instr.is_salu() && entry.age >= SAFE_AGE_FOR_SALU);
            if !is_safe && !fields.contains(&counter_of(entry)) {
                fields.push(counter_of(entry));
                findings.push(visit.finding(*entry));
            }
        }
    }
    if !findings.is_empty() {
        waits.add(visit.mitigate(wait_for(fields.iter().copied()), findings), fields);
    }
}

fn clear_written(visit: &mut Visit, waits: &Waits) {
    for (field, watch) in [(SaSdst, Watch::SaluWritten), (VaVcc, Watch::ValuWritten), (VaSdst, Watch::ValuWritten)] {
        waits.clear(visit, field, &[watch], |entry| counter_of(entry) == field);
    }
}

/// The first register of the lane mask that `instr` reads, unless that is `exec`.
fn lane_mask(instr: &Instr) -> Option<Reg> {
    let selects = matches!(instr.name(), "v_cndmask_b32" | "v_cndmask_b16");
    let mask = instr.operands.last().filter(|_| selects || classes::takes_carry(instr) || classes::is_div_fmas(instr));
    mask.and_then(Operand::reg).map(|mask| mask.first).filter(|&first| first < Reg::EXEC_LO)
}
