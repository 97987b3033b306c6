//! What one instruction does to hazards: it begins some, completes some, and moves the others on or ends them.
//!
//! For a pair all three follow from its row. A staged hazard has code of its own in `vector` or `scalar`.

use super::open::{End, NO_REGS, OpenHazard, Shape, Stage, end_if};
use super::step::Step;
use super::{scalar, spaced, vector};
use crate::check::code::context::Context;
use crate::check::code::need::{Doubt, Field, Need, common};
use crate::ir::{InstrId, Op, OpFlags, Reg, RegRange};
use crate::rules::HazardRule;
use crate::rules::hazards::classes::{Access, Queue};
use crate::rules::hazards::{Backing, Case, Dispute, Kind, Staged, Window, Writer};

impl OpenHazard {
    /// Gives `out` every hazard that `step` begins by one of `rules`, or by a spacing.
    pub fn begin(step: &Step, rules: impl Iterator<Item = HazardRule>, out: &mut impl FnMut(Self)) {
        for rule in rules {
            match rule.row().kind {
                Kind::Pair(cases) => begin_pair(rule, cases, step, out),
                Kind::Staged(Staged::AccessesAcrossBranch) => vector::begin_access(rule, step, out),
                Kind::Staged(Staged::LdsDirectAfterValu) => vector::begin_use(rule, step, out),
                Kind::Staged(Staged::PartialForwarding) => vector::begin_forwarding(rule, step, out),
                Kind::Staged(Staged::MaskWrite(Writer::Salu)) => scalar::begin_mask_read(rule, step, out),
                Kind::Staged(Staged::SgprRead(Writer::Salu)) => scalar::begin_pair_read(step, out),
                // These branch off from the two above when a VALU writes the register.
                Kind::Staged(Staged::MaskWrite(Writer::Valu) | Staged::SgprRead(Writer::Valu)) => {}
                Kind::Spaced | Kind::Lock | Kind::Sequence(_) | Kind::Exit | Kind::ForcedWait | Kind::Habit => {}
            }
        }
        spaced::begin(step, out);
    }

    /// The pairs that a program which continues another one starts with. `first` is its first instruction.
    pub fn on_entry(first: InstrId, context: &Context) -> impl Iterator<Item = Self> {
        let rules = context.hazards.iter().filter(|rule| context.target.continues && rule.row().on_entry.is_some());
        let stage = Stage::Pair { case: 0, drain: None };
        rules.map(move |&rule| Self { doubt: Some(Doubt::Entry), ..Self::new(rule, stage, first, NO_REGS) })
    }

    /// The wait spelt out in `step` that ends it.
    pub fn waited_by(&self, step: &Step) -> Option<Field> {
        let cure = self.hold().map(|hold| hold.field);
        let drains = step.holds.iter().filter(|hold| hold.amount == 0).map(|hold| hold.field);
        drains.filter(|&field| self.is_drained_by(field)).max_by_key(|&field| Some(field) == cure)
    }

    /// What `step` needs if it completes the hazard. The need has no path yet.
    pub fn need(&self, step: &Step) -> Option<Need> {
        let Shape { rule, stage, regs, age, transcendentals, .. } = self.shape;
        let through = match stage {
            Stage::Pair { case, .. } => completes_pair(&rule.row().cases()[usize::from(case)], regs, step),
            Stage::Spaced { index, .. } => return spaced::need(self, index, step),
            Stage::BehindBranch(access) => (Access::of(step.instr) == Some(access.other())).then_some(NO_REGS),
            Stage::UsedByValu => step.writes(regs).filter(|_| step.instr.is_lds_direct()),
            Stage::SecondWrite(second) => vector::reads_both(regs, second, step),
            Stage::MaskOverwritten | Stage::PairOverwritten => scalar::reads_too_soon(&self.shape, step),
            Stage::Accessed(_) | Stage::FirstWrite | Stage::ExecChanged => None,
            Stage::MaskRead | Stage::PairRead | Stage::PairReadByUnseenCode => None,
        };
        let mut need = self.need_of(step.id, through?)?;
        // The VALUs in between may stay unfinished, unless a transcendental can finish out of turn.
        if stage == Stage::UsedByValu && transcendentals == 0 {
            need.hold.amount = age;
        }
        Some(need)
    }

    /// Moves it past `step`, or says how that ends it. A hazard that branches off from it goes to `out`.
    pub fn pass(&mut self, step: &Step, out: &mut impl FnMut(Self)) -> Result<(), End> {
        // What ACO asks for on entry is a precaution, for which it accepts no implied wait.
        let implied = if self.doubt == Some(Doubt::Entry) { &[][..] } else { step.implied() };
        if let Some(&field) = implied.iter().find(|&&field| self.is_drained_by(Field::Depctr(field))) {
            return Err(End::Implied(field));
        }
        if step.instr.is_opaque() {
            self.doubt.get_or_insert(Doubt::Unread(step.id));
        }
        match self.shape.stage {
            Stage::Pair { .. } if is_cleared_only_for_aco(self.shape.rule, step) => {
                // Its age tells it from the hazard that nothing has cleared.
                (self.shape.age, self.doubt) = (1, Some(Doubt::Disputed(Dispute::OnlyVectorNop)));
                Ok(())
            }
            Stage::Pair { .. } => pass_pair(&mut self.shape, step),
            Stage::Spaced { index, .. } => spaced::pass(self, index, step, out),
            Stage::Accessed(_) | Stage::BehindBranch(_) => vector::pass_access(self, step),
            Stage::UsedByValu => vector::pass_use(&mut self.shape, step),
            Stage::FirstWrite | Stage::ExecChanged | Stage::SecondWrite(_) => vector::pass_forwarding(self, step, out),
            Stage::MaskRead => scalar::pass_mask_read(self, step, out),
            Stage::MaskOverwritten => Ok(()),
            Stage::PairRead | Stage::PairReadByUnseenCode => {
                scalar::overwrite_pair(self, step, out);
                Ok(())
            }
            Stage::PairOverwritten => scalar::pass_pair_write(self, step),
        }
    }
}

fn begin_pair(rule: HazardRule, cases: &[Case], step: &Step, out: &mut impl FnMut(OpenHazard)) {
    for (index, Case { first, .. }) in cases.iter().enumerate() {
        if !first.accepts(step.instr) {
            continue;
        }
        let (row, case, ranges) = (rule.row(), index as u8, first.ranges(step.instr, step.wave));
        let (drain, second_drain) = match row.window {
            Window::Queued => {
                let (queue, second) = Queue::of(step.instr, step.context.generation, step.instr.is(OpFlags::BVH));
                (Some(queue.counter()), second.map(Queue::counter))
            }
            Window::Drained(counter) => (Some(counter), None),
            Window::WaitStates(_) | Window::Clause | Window::Valus { .. } | Window::Open | Window::Counted(..) => {
                (None, None)
            }
        };
        let doubt = (row.backing == Backing::WindowUnknown).then_some(Doubt::WindowUnknown);
        for drain in [drain].into_iter().chain(second_drain.map(Some)) {
            let mut open =
                |regs| out(OpenHazard { doubt, ..OpenHazard::new(rule, Stage::Pair { case, drain }, step.id, regs) });
            let ranges = ranges.iter().copied().filter(|range| range.first != Reg::NULL);
            if !first.names_registers() {
                open(NO_REGS);
            } else if row.ends_when_overwritten {
                // Each register may be overwritten on its own.
                ranges.flat_map(RegRange::iter).map(RegRange::single).for_each(open);
            } else {
                ranges.for_each(open);
            }
        }
    }
}

/// The registers through which `step` triggers a pair that is open on `regs`.
fn completes_pair(Case { first, second, .. }: &Case, regs: RegRange, step: &Step) -> Option<RegRange> {
    // The one is no code, and of the other nothing is known.
    if !second.accepts(step.instr) || step.instr.is_pseudo() || step.instr.is_opaque() {
        return None;
    }
    if !first.names_registers() || !second.names_registers() {
        return Some(regs);
    }
    second.ranges(step.instr, step.wave).iter().filter(|it| it.first != Reg::NULL).find_map(|&it| common(it, regs))
}

fn is_cleared_only_for_aco(rule: HazardRule, step: &Step) -> bool {
    rule == HazardRule::VcmpxPermlaneGfx11 && step.instr.op() == Op::V_NOP && !step.context.target.is_mesas
}

fn pass_pair(shape: &mut Shape, step: &Step) -> Result<(), End> {
    let row = shape.rule.row();
    end_if((row.cleared_by)(step.instr).is_some(), End::Cleared)?;
    end_if(row.ends_when_overwritten && step.writes(shape.regs).is_some(), End::Overwritten)?;
    match row.window {
        Window::Clause if step.instr.is_smem() => Ok(()),
        Window::WaitStates(_) | Window::Clause => shape.grow_older(step.wait_states, row.window.limit()),
        Window::Valus { valus, transcendentals } if step.valu => {
            shape.transcendentals += u8::from(step.instr.is_transcendental());
            end_if(shape.transcendentals >= transcendentals, End::Expired)?;
            shape.grow_older(1, valus)
        }
        Window::Valus { .. } | Window::Queued | Window::Drained(_) | Window::Open | Window::Counted(..) => Ok(()),
    }
}
