//! The pairs that a row describes by spacings: their figures depend on the chip and on the two instructions.

use super::open::{End, NO_REGS, OpenHazard, Shape, Stage, end_if};
use super::step::Step;
use crate::check::code::need::{Doubt, Field, Hold, Need, common};
use crate::ir::{MatrixUnit, OpFlags, Reg, RegRange};
use crate::rules::HazardRule;
use crate::rules::hazards::{Dispute, Figure, Lapse, Measure, Meeting, Spacing, longest_matrix_wait};

const WRITTEN_SINCE: Option<Doubt> = Some(Doubt::Disputed(Dispute::WrittenSince));

pub(super) fn begin(step: &Step, out: &mut impl FnMut(OpenHazard)) {
    for &(rule, index) in &step.context.spacings {
        let spacing = &rule.row().spacings[usize::from(index)];
        if !spacing.first.accepts(step.instr) {
            continue;
        }
        let (stage, doubt) = (Stage::Spaced { index, source: step.id }, spacing.dispute.map(Doubt::Disputed));
        let mut open = |regs| out(OpenHazard { doubt, ..OpenHazard::new(rule, stage, step.id, regs) });
        if spacing.first.names_registers() {
            spacing.first.ranges(step.instr, step.wave).into_iter().for_each(open);
        } else {
            open(NO_REGS);
        }
    }
}

fn spacing_of(shape: &Shape, index: u8) -> &'static Spacing {
    &shape.rule.row().spacings[usize::from(index)]
}

pub(super) fn need(open: &OpenHazard, index: u8, step: &Step) -> Option<Need> {
    let (spacing, shape, second) = (spacing_of(&open.shape, index), &open.shape, step.instr);
    if !spacing.second.accepts(second) || (spacing.via.is_some() && open.others[0].is_none()) {
        return None;
    }
    let through = if spacing.first.names_registers() && spacing.second.names_registers() {
        spacing.second.ranges(second, step.wave).into_iter().find_map(|range| shape.at_stake(range))?
    } else {
        shape.regs
    };
    let meeting = Meeting { gpu: step.context.target.gpu, first: &step.context.program[open.source], second };
    lacking(open, spacing.wait_states(meeting), step, through)
}

/// What the jump or call `step` needs, once it has passed. Only a matrix result outlasts the way into other code.
pub(super) fn need_on_leaving(open: &OpenHazard, step: &Step) -> Option<Need> {
    let matrix = step.context.program[open.source].matrix(step.context.target.gpu)?;
    let regs = open.shape.at_stake(open.shape.regs).filter(|_| open.shape.rule == HazardRule::MfmaThenRead)?;
    lacking(open, matrix.read_wait, step, regs)
}

fn lacking(open: &OpenHazard, required: u8, step: &Step, regs: RegRange) -> Option<Need> {
    let lacking = required.checked_sub(open.shape.age).filter(|&lacking| lacking > 0)?;
    let need = open.need_of(step.id, regs)?;
    let is_padding = matches!(need.hold.field, Field::WaitStates | Field::Separator);
    Some(Need { hold: Hold { amount: if is_padding { lacking } else { 0 }, ..need.hold }, ..need })
}

pub(super) fn pass(open: &mut OpenHazard, index: u8, step: &Step, out: &mut impl FnMut(OpenHazard)) -> Result<(), End> {
    let spacing = spacing_of(&open.shape, index);
    if let Some(is_middle) = spacing.via.filter(|_| open.others[0].is_none() && step.wait_states > 0) {
        end_if(!is_middle(step.instr), End::Cleared)?;
        open.others[0] = Some(step.id);
    }
    let longest = match spacing.figure {
        Figure::Fixed(wait_states) => wait_states,
        Figure::Varies(_) => {
            let gpu = step.context.target.gpu;
            let by_producer = step.context.program[open.source].matrix(gpu).map(|it| longest_matrix_wait(gpu, it));
            open.shape.rule.row().window.limit().min(by_producer.unwrap_or(u8::MAX))
        }
    };
    let passing = match open.shape.rule.row().window.measure() {
        // LLVM, the only source for these, counts a copy between memory and LDS as a VALU.
        Some(Measure::Valus) => {
            u8::from(step.valu || (step.instr.is(OpFlags::ASYNC | OpFlags::TENSOR) && !step.instr.is_ds()))
        }
        Some(Measure::Salus) => u8::from((step.salu || step.valu) && step.instr.writes().any(Reg::is_scalar)),
        _ => step.wait_states,
    };
    open.shape.grow_older(passing, longest)?;

    let written = || step.results.iter().fold(0, |bits, &result| bits | open.shape.bits_of(result));
    let is_xdl = || step.instr.matrix(step.context.target.gpu).is_some_and(|it| it.unit == MatrixUnit::Xdl);
    let lapsed = !open.shape.spent
        & match spacing.lapse {
            Lapse::Overwritten if open.doubt != WRITTEN_SINCE => written(),
            Lapse::Rewritten if spacing.first.accepts(step.instr) => written(),
            Lapse::ReadAsC if is_xdl() => step.instr.matrix_c().map_or(0, |regs| open.shape.bits_of(regs)),
            _ => 0,
        };
    if lapsed == 0 {
        return Ok(());
    }
    // A writer of the first kind begins a hazard of its own, which needs more.
    if matches!(spacing.lapse, Lapse::Overwritten) && !spacing.first.accepts(step.instr) {
        out(OpenHazard { shape: Shape { spent: !lapsed, ..open.shape }, doubt: WRITTEN_SINCE, ..*open });
    }
    open.shape.spent |= lapsed;
    end_if(open.shape.at_stake(open.shape.regs).is_none(), End::Overwritten)
}

impl Shape {
    /// The bits of `spent` that stand for `range`.
    pub(super) fn bits_of(&self, range: RegRange) -> u32 {
        common(range, self.regs).into_iter().flat_map(RegRange::iter).fold(0, |bits, reg| bits | self.bit_of(reg))
    }

    fn bit_of(&self, reg: Reg) -> u32 {
        1u32.checked_shl(u32::from(reg.0 - self.regs.first.0)).unwrap_or(0)
    }

    /// The first run of registers in `range` that have not dropped out.
    pub(super) fn at_stake(&self, range: RegRange) -> Option<RegRange> {
        let is_spent = |reg: &Reg| self.spent & self.bit_of(*reg) != 0;
        let mut run = common(range, self.regs)?.iter().skip_while(is_spent).take_while(|reg| !is_spent(reg));
        Some(RegRange::new(run.next()?, 1 + run.count() as u16))
    }
}
