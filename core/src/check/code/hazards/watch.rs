//! A hazard that has begun and is not over. Each is a small automaton that steps through instructions on its own.

use super::step::Step;
use super::{gfx8, gfx10, gfx11, scalar};
use crate::check::code::context::Context;
use crate::check::code::need::{Cause, Doubt, Field, Hold, Need, Path, Subject};
use crate::check::code::solve::Fact;
use crate::ir::{Counter, DepctrField, InstrId, Reg, RegRange};
use crate::rules::HazardRule::{self, *};
use crate::target::Generation;

/// How far a hazard has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::check::code) enum Stage {
    /// The next trigger goes wrong.
    Armed,
    /// Its first instruction has run, and it takes another to arm it.
    Begun,
    /// Partial forwarding after the `exec` write.
    MaskChanged,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::check::code) struct Shape {
    pub rule: HazardRule,
    pub stage: Stage,
    pub regs: RegRange,
    /// The second register of partial forwarding.
    pub second: Option<Reg>,
    /// In whatever the rule counts.
    pub age: u8,
    /// Transcendentals, for the rules that count them too.
    pub transcendentals: u8,
    /// A memory counter that ends it when drained.
    pub drain: Option<Counter>,
    /// The rule's own distinction between two kinds of first instruction.
    pub variant: bool,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::check::code) struct Watch {
    pub shape: Shape,
    pub source: InstrId,
    pub others: [Option<InstrId>; 2],
    pub doubt: Option<Doubt>,
}

impl Fact for Watch {
    type Key = (Shape, bool);

    fn key(&self) -> Self::Key {
        (self.shape, self.doubt.is_some())
    }
}

/// How an ordinary instruction ends a hazard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// With it, enough has passed.
    Expired,
    Cleared,
    Overwritten,
    /// It waits for this counter by its nature.
    Implied(DepctrField),
}

/// For rules in which no register plays a part.
pub(super) const NO_REGS: RegRange = RegRange::new(Reg::NULL, 0);

impl Watch {
    pub(super) fn new(rule: HazardRule, source: InstrId, regs: RegRange) -> Self {
        let (regs, stage) = (RegRange { bits: None, ..regs }, Stage::Armed);
        let shape = Shape { rule, stage, regs, second: None, age: 0, transcendentals: 0, drain: None, variant: false };
        Self { shape, source, others: [None; 2], doubt: None }
    }

    pub(super) fn with(mut self, change: impl FnOnce(&mut Shape)) -> Self {
        change(&mut self.shape);
        self
    }

    pub(super) fn begun(self) -> Self {
        self.with(|shape| shape.stage = Stage::Begun)
    }

    /// Gives `out` every hazard that `step` begins.
    pub fn begin(step: &Step, context: &Context, out: &mut impl FnMut(Self)) {
        match context.generation {
            Generation::Gfx8 | Generation::Gfx9 => gfx8::begin(step, context, out),
            Generation::Gfx10 => gfx10::begin(step, context, out),
            Generation::Gfx10_3 => {}
            _ => {
                gfx11::begin(step, context, out);
                scalar::begin(step, context, out);
            }
        }
    }

    /// What would end it here. `None` if nothing does, or has to.
    pub fn cure(&self) -> Option<Hold> {
        let Shape { rule, stage, regs, age, .. } = self.shape;
        Some(match rule {
            ValuMaskWriteSalu if stage == Stage::Begun => Hold::SEPARATOR,
            ValuReadSgprSalu if stage == Stage::Begun => return None,
            VmemToScalarWrite | LdsDirectVmem | LdsDirectVmemGfx12 => Hold::draining(DepctrField::VmVsrc),
            VcmpxExecWar | ValuMaskWriteSalu | ValuReadSgprSalu => Hold::draining(DepctrField::SaSdst),
            ValuMaskWriteValu | ValuReadSgprValu if regs.first.is_vcc() => Hold::draining(DepctrField::VaVcc),
            ValuMaskWriteValu | ValuReadSgprValu => Hold::draining(DepctrField::VaSdst),
            LdsDirectValu | ValuTransUse | ValuPartialForwarding => Hold::draining(DepctrField::VaVdst),
            LdsBranchVmemWar => Hold::counter(Counter::Vs, 0),
            VcmpxPermlaneGfx10 | VcmpxPermlaneGfx11 | SmemToVectorWrite | WmmaResultAsInput => Hold::SEPARATOR,
            _ => Hold::wait_states(gfx8::wait_states(rule).saturating_sub(age)),
        })
    }

    /// Whether draining `field` ends it.
    fn is_drained_by(&self, field: Field) -> bool {
        self.shape.drain.is_some_and(|counter| field == Field::Counter(counter))
            || (self.shape.rule == ValuMaskWriteValu && field == Field::Depctr(DepctrField::VaVdst))
            || self.cure().is_some_and(|cure| cure.field == field)
    }

    /// The wait spelt out in `step` that ends it.
    pub fn waited_by(&self, step: &Step) -> Option<Field> {
        let cure = self.cure().map(|cure| cure.field);
        let drains = step.holds.iter().filter(|hold| hold.amount == 0).map(|hold| hold.field);
        drains.filter(|&field| self.is_drained_by(field)).max_by_key(|&field| Some(field) == cure)
    }

    /// What `step` needs if it completes the hazard. The need has no path yet.
    pub fn need(&self, step: &Step) -> Option<Need> {
        if self.shape.stage != Stage::Armed {
            return None;
        }
        let regs = match family(self.shape.rule) {
            Family::Gfx8 => gfx8::trigger(&self.shape, step),
            Family::Gfx10 | Family::Nsa => gfx10::trigger(&self.shape, step),
            Family::Gfx11 => gfx11::trigger(&self.shape, step),
            Family::Scalar => scalar::trigger(&self.shape, step),
        }?;
        let mut need = self.need_of(step.id, regs)?;
        if self.shape.rule == LdsDirectValu && self.shape.transcendentals == 0 {
            need.hold.amount = self.shape.age;
        }
        Some(need)
    }

    /// What `trigger` needs, supposing that it completes the hazard through `regs`.
    pub fn need_of(&self, trigger: InstrId, regs: RegRange) -> Option<Need> {
        Some(Need {
            cause: Cause::Hazard(self.shape.rule),
            source: self.source,
            trigger,
            others: self.others,
            subject: if regs.count == 0 { Subject::Nothing } else { Subject::Registers(regs) },
            hold: self.cure()?,
            distance: self.shape.age,
            doubt: self.doubt,
            path: Path::default(),
        })
    }

    /// Moves it past `step`, or says how that ends it. A hazard that `step` takes to its next stage goes to `out`.
    pub fn pass(&mut self, step: &Step, out: &mut impl FnMut(Self)) -> Result<(), End> {
        if let Some((field, _)) = step.implied.waits().find(|&(field, _)| self.is_drained_by(Field::Depctr(field))) {
            return Err(End::Implied(field));
        }
        if step.instr.is_opaque() {
            self.doubt.get_or_insert(Doubt::Unread(step.id));
        }
        match family(self.shape.rule) {
            Family::Gfx8 | Family::Nsa => gfx8::pass(&mut self.shape, step),
            Family::Gfx10 => gfx10::pass(self, step),
            Family::Gfx11 => gfx11::pass(self, step, out),
            Family::Scalar => scalar::pass(self, step, out),
        }
    }
}

/// Which module knows a rule.
enum Family {
    Gfx8,
    Gfx10,
    /// Rules of GFX10 that end after some wait states, as those of GFX8 do.
    Nsa,
    Gfx11,
    Scalar,
}

fn family(rule: HazardRule) -> Family {
    match rule {
        VmemToScalarWrite | VcmpxPermlaneGfx10 | VcmpxExecWar | SmemToVectorWrite | LdsBranchVmemWar => Family::Gfx10,
        NsaToVmem | NsaAfterWritelane => Family::Nsa,
        VcmpxPermlaneGfx11
        | LdsDirectValu
        | ValuTransUse
        | ValuPartialForwarding
        | LdsDirectVmem
        | LdsDirectVmemGfx12
        | WmmaResultAsInput => Family::Gfx11,
        ValuMaskWriteSalu | ValuMaskWriteValu | ValuReadSgprSalu | ValuReadSgprValu => Family::Scalar,
        _ => Family::Gfx8,
    }
}

impl Shape {
    /// Adds `amount` to its age, which ends it on reaching `limit`.
    pub(super) fn grow_older(&mut self, amount: u8, limit: u8) -> Result<(), End> {
        self.age = self.age.saturating_add(amount);
        end_if(self.age >= limit, End::Expired)
    }
}

pub(super) fn end_if(condition: bool, end: End) -> Result<(), End> {
    if condition { Err(end) } else { Ok(()) }
}
