//! The two hazards in which a VALU reads a scalar register, something overwrites it, and a third instruction reads it.

use smallvec::SmallVec;

use super::state::Entry;
use super::triggers;
use super::visit::Visit;
use crate::compilers::aco::finishing::FIRST_GIVEN_UP;
use crate::ir::DepctrField::{self, SaSdst, VaSdst, VaVcc, VaVdst};
use crate::ir::{Instr, InstrId, Reg, RegRange};
use crate::rules::HazardRule;
use crate::rules::hazards::classes::{self, is_general_scalar, pair_of};
use crate::rules::hazards::{Measure, Relief, Writer, cure};
use crate::trace::hazards::{Omission, Part, Watch};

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
const ENTRY: Watch = Watch { rule: HazardRule::ValuReadSgprEntry, part: Part::Case(0) };

/// A lane mask is watched from its read until another VALU reads a scalar register. A write meanwhile arms the hazard.
pub fn mask_write(visit: &mut Visit, instr: &Instr) {
    let [by_salu, by_valu] = MASK_OVERWRITTEN;
    test_reads(visit, MASK_OVERWRITTEN, None, instr);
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

/// A pair that a VALU has read is *exposed* for good. A later write there arms the hazard.
pub fn sgpr_read(visit: &mut Visit, instr: &Instr) {
    let [by_salu, by_valu] = EXPOSED_WRITTEN;
    let entry = visit.state.get(ENTRY, None).copied().filter(|_| classes::is_alu(instr));
    test_reads(visit, EXPOSED_WRITTEN, entry, instr);
    if entry.is_some() {
        visit.state.remove(|entry| entry.watch == ENTRY);
    }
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
    let (mut results, hazards) = (instr.definition_regs(), &visit.model.hazards);
    let result = if instr.is_valu() && hazards.watches_carry_out { results.next_back() } else { results.next() };
    if let Some(result) = result.filter(|_| classes::is_alu(instr))
        && let Some(&exposed) = visit.state.get(EXPOSED, Some(pair_of(result.first).first))
    {
        let watch = if instr.is_salu() { by_salu } else { by_valu };
        let lifetime = instr.is_salu().then(|| watch.rule.row().window.limit());
        visit.arm(Entry { partner: exposed.by, lifetime, ..visit.entry(watch) }, result.iter());
    }
    if instr.calls_outside() && hazards.minds_calls {
        expose_all(visit, Some(visit.current));
    }
}

/// Code that the text does not show may have read any pair: the program before this one, or what `call` calls.
pub fn expose_all(visit: &mut Visit, call: Option<InstrId>) {
    for pair in (0..=Reg::VCC_LO.0).step_by(2).map(Reg) {
        // A reader in the text is better evidence than a call.
        if call.is_none() || visit.state.get(EXPOSED, Some(pair)).is_none() {
            visit.state.put(Entry { reg: Some(pair), ..Entry::new(EXPOSED, call) });
        }
    }
}

/// Inserts one wait for all the writes that `instr` reads too soon, and for `entry`.
fn test_reads(visit: &mut Visit, written: [Watch; 2], entry: Option<Entry>, instr: &Instr) {
    let watched = written.map(|watch| visit.state.of(watch)).into_iter().filter(|it| !it.is_empty());
    let is_too_soon = |entry: &&Entry| {
        let window = entry.watch.rule.row().window;
        let [_, safe_for_salu] = window.limits();
        let is_old_enough = instr.is_salu() && window.measure() == Some(Measure::Salus) && entry.age >= safe_for_salu;
        entry.reg.is_some_and(is_general_scalar) && !is_old_enough
    };
    let read = watched.flat_map(|it| triggers::triggered(it, instr, visit.target.wave)).filter(is_too_soon);
    let (mut fields, mut findings, mut left_out) = (SmallVec::<[_; 3]>::new(), Vec::new(), Vec::new());
    for entry in read.chain(&entry) {
        let Some(field) = entry.cure().field().filter(|field| !fields.contains(field)) else { continue };
        match reason_to_leave_out(visit, entry, field, instr) {
            Some(reason) => left_out.push((*entry, field, reason)),
            None => {
                fields.push(field);
                findings.push(visit.finding(*entry));
            }
        }
    }
    if let Some(&(entry, _, reason)) = left_out.iter().find(|(_, field, _)| !fields.contains(field)) {
        visit.report_left_out(entry, reason);
    }
    if !findings.is_empty() {
        visit.mitigate(cure::wait_for(fields), findings);
    }
}

/// Why the compiler does not wait for `field`, though `instr` reads the register of `entry` too soon.
fn reason_to_leave_out(visit: &Visit, entry: &Entry, field: DepctrField, instr: &Instr) -> Option<Omission> {
    let is_mask = matches!(entry.watch.part, Part::MaskOverwritten(_));
    let own_wait = visit.wait_for(field, instr).filter(|_| field != SaSdst && visit.model.hazards.own_wait_excuses);
    let is_unseen = is_mask && visit.has_blind_spot && entry.reg >= Some(FIRST_GIVEN_UP);
    own_wait.map(|(by, _)| Omission::OwnWait { by, field }).or(is_unseen.then_some(Omission::BlindSpot))
}

/// Forgets the writes that `instr` waits for.
fn clear_written(visit: &mut Visit, [by_salu, by_valu]: [Watch; 2], instr: &Instr) {
    for (field, watch) in [(SaSdst, by_salu), (VaVcc, by_valu), (VaSdst, by_valu)] {
        visit.clear_by_wait(watch.rule, field, instr, |entry| entry.cure().field() == Some(field));
    }
}
