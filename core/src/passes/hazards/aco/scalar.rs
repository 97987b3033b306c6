//! The two hazards in which a VALU reads a scalar register, something overwrites it, and a third instruction reads it.

use smallvec::SmallVec;

use super::state::Entry;
use super::triggers;
use super::visit::Visit;
use crate::ir::DepctrField::{SaSdst, VaSdst, VaVcc, VaVdst};
use crate::ir::{Instr, RegRange};
use crate::rules::HazardRule;
use crate::rules::hazards::classes::{self, is_general_scalar, pair_of};
use crate::rules::hazards::{Measure, Relief, Writer, cure};
use crate::trace::hazards::{Part, Watch};

const MASK: Watch = Watch { rule: HazardRule::ValuMaskWriteSalu, part: Part::Mask };
/// What a SALU has written, and what a VALU has.
const MASK_OVERWRITTEN: [Watch; 2] = [
    Watch { rule: HazardRule::ValuMaskWriteSalu, part: Part::MaskOverwritten(Writer::Salu) },
    Watch { rule: HazardRule::ValuMaskWriteValu, part: Part::MaskOverwritten(Writer::Valu) },
];
pub const EXPOSED: Watch = Watch { rule: HazardRule::ValuReadSgprSalu, part: Part::Exposed };
const EXPOSED_WRITTEN: [Watch; 2] = [
    Watch { rule: HazardRule::ValuReadSgprSalu, part: Part::ExposedWritten(Writer::Salu) },
    Watch { rule: HazardRule::ValuReadSgprValu, part: Part::ExposedWritten(Writer::Valu) },
];

/// A lane mask is watched from its read until another VALU reads a scalar register. A write meanwhile arms the hazard.
pub fn mask_write(visit: &mut Visit, instr: &Instr) {
    let [by_salu, by_valu] = MASK_OVERWRITTEN;
    test_reads(visit, MASK_OVERWRITTEN, instr);
    visit.clear_by_wait(by_valu.rule, VaVdst, instr, |_| true);
    clear_written(visit, MASK_OVERWRITTEN, instr);
    if classes::retires_masks(instr) {
        visit.clear(MASK.rule, visit.current, Relief::ScalarOperand, |entry| entry.watch == MASK);
    }
    if let Some(mask) = visit.youngest_triggered(MASK, instr) {
        let mut results = instr.definition_regs();
        let (watch, result) = if instr.is_salu() { (by_salu, results.next()) } else { (by_valu, results.next_back()) };
        visit.arm(Entry { partner: mask.by, ..visit.entry(watch) }, result.into_iter().flat_map(RegRange::iter));
    }
    if let Some(mask) = classes::lane_mask(instr) {
        visit.arm(visit.entry(MASK), mask.iter());
    }
}

/// A pair that a VALU has read is *exposed* for good. Any later first result there arms the hazard.
pub fn sgpr_read(visit: &mut Visit, instr: &Instr) {
    let [by_salu, by_valu] = EXPOSED_WRITTEN;
    test_reads(visit, EXPOSED_WRITTEN, instr);
    if instr.is_valu() {
        let pairs = instr.reads().filter(|&reg| is_general_scalar(reg)).map(|reg| pair_of(reg).first);
        let (known, new): (SmallVec<[_; 4]>, SmallVec<[_; 4]>) =
            pairs.partition(|&pair| visit.state.get(EXPOSED, Some(pair)).is_some());
        visit.arm_quietly(visit.entry(EXPOSED), known.into_iter());
        visit.arm(visit.entry(EXPOSED), new.into_iter());
    }
    clear_written(visit, EXPOSED_WRITTEN, instr);
    if classes::is_scalar_arithmetic(instr) && !visit.state.of(by_salu).is_empty() {
        visit.age(visit.current, 1, |entry| entry.watch == by_salu);
    }
    if let Some(result) = classes::first_result(instr).filter(|_| classes::is_alu(instr))
        && let Some(&exposed) = visit.state.get(EXPOSED, Some(pair_of(result.first).first))
    {
        let watch = if instr.is_salu() { by_salu } else { by_valu };
        let lifetime = instr.is_salu().then(|| watch.rule.row().window.limit());
        visit.arm(Entry { partner: exposed.by, lifetime, ..visit.entry(watch) }, result.iter());
    }
}

/// Inserts one wait for all the writes that `instr` reads too soon. The compiler does not ask whether it waits anyway.
fn test_reads(visit: &mut Visit, written: [Watch; 2], instr: &Instr) {
    let (mut fields, mut findings) = (SmallVec::<[_; 3]>::new(), Vec::new());
    let watched = written.map(|watch| visit.state.of(watch));
    for entry in
        watched.into_iter().filter(|it| !it.is_empty()).flat_map(|it| triggers::triggered(it, instr, visit.target.wave))
    {
        let window = entry.watch.rule.row().window;
        let [_, safe_for_salu] = window.limits();
        let is_old_enough = instr.is_salu() && window.measure() == Some(Measure::Salus) && entry.age >= safe_for_salu;
        if let Some(field) = entry.cure().field().filter(|field| !fields.contains(field))
            && entry.reg.is_some_and(is_general_scalar)
            && !is_old_enough
        {
            fields.push(field);
            findings.push(visit.finding(*entry));
        }
    }
    if !findings.is_empty() {
        visit.mitigate(cure::wait_for(fields), findings);
    }
}

/// Forgets the writes that `instr` waits for.
fn clear_written(visit: &mut Visit, [by_salu, by_valu]: [Watch; 2], instr: &Instr) {
    for (field, watch) in [(SaSdst, by_salu), (VaVcc, by_valu), (VaSdst, by_valu)] {
        visit.clear_by_wait(watch.rule, field, instr, |entry| entry.cure().field() == Some(field));
    }
}
