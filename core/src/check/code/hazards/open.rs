//! A hazard that has begun and is not over.

use crate::check::code::need::{Cause, Doubt, Field, Hold, Need, Path, Subject};
use crate::check::code::solve::Fact;
pub(super) use crate::check::code::trials::NO_REGS;
use crate::ir::{Counter, DepctrField, InstrId, Reg, RegRange};
use crate::rules::HazardRule;
use crate::rules::hazards::classes::Access;
use crate::rules::hazards::{Cure, Dispute};

#[derive(Clone, Copy, Debug)]
pub(in crate::check::code) struct OpenHazard {
    pub shape: Shape,
    /// The first instruction, and the further ones of a staged hazard.
    pub source: InstrId,
    pub others: [Option<InstrId>; 2],
    pub doubt: Option<Doubt>,
}

/// All that decides what becomes of a hazard. Of two with the same shape, only one needs to be followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::check::code) struct Shape {
    pub rule: HazardRule,
    pub stage: Stage,
    pub regs: RegRange,
    /// In whatever the rule counts.
    pub age: u8,
    /// How many transcendentals have passed, for the rules that count them too.
    pub transcendentals: u8,
    /// A bit for each of `regs`, from the first, that has dropped out of the hazard.
    pub spent: u32,
}

/// How far a hazard has come. A pair has one stage, and a staged hazard goes through those listed under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::check::code) enum Stage {
    /// `case` is an index into the row's cases. A wait for `drain` to reach 0 ends it.
    Pair {
        case: u8,
        drain: Option<Counter>,
    },
    /// `index` is one into the row's spacings. What it needs depends on its `source`.
    Spaced {
        index: u8,
        source: InstrId,
    },
    // Accesses across a branch.
    Accessed(Access),
    BehindBranch(Access),
    // An LDS-direct load after a VALU.
    UsedByValu,
    // Partial forwarding.
    FirstWrite,
    ExecChanged,
    SecondWrite(Reg),
    // A lane mask is overwritten.
    MaskRead,
    MaskOverwritten,
    // An SGPR pair that a VALU has read, in the text or outside it, is overwritten.
    PairRead,
    PairReadByUnseenCode,
    PairOverwritten,
}

impl Fact for OpenHazard {
    type Key = (Shape, bool);

    fn key(&self) -> Self::Key {
        (self.shape, self.doubt.is_some())
    }

    fn origin(&self) -> Option<(InstrId, RegRange)> {
        Some((self.source, self.shape.regs))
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

impl OpenHazard {
    pub(super) fn new(rule: HazardRule, stage: Stage, source: InstrId, regs: RegRange) -> Self {
        // Of the rules on registers, only this one may tell their halves apart.
        let bits = regs.bits.filter(|_| rule == HazardRule::ValuTransUse);
        let shape = Shape { rule, stage, regs: RegRange { bits, ..regs }, age: 0, transcendentals: 0, spent: 0 };
        Self { shape, source, others: [None; 2], doubt: None }
    }

    pub fn is_spaced(&self) -> bool {
        matches!(self.shape.stage, Stage::Spaced { .. })
    }

    /// What would end it here.
    pub fn cure(&self) -> Cure {
        match self.shape.stage {
            Stage::MaskRead => Cure::RetireMask,
            _ if self.doubt == Some(Doubt::Disputed(Dispute::OnlyVectorNop)) => Cure::SelfMove,
            Stage::PairRead | Stage::PairReadByUnseenCode => Cure::Nothing,
            _ => self.shape.rule.row().cure.on(self.shape.regs.first),
        }
    }

    /// The same as a hold. `None` if nothing ends it, or has to.
    pub fn hold(&self) -> Option<Hold> {
        Some(match self.cure() {
            Cure::Nop => Hold::wait_states(self.shape.rule.row().window.limit().saturating_sub(self.shape.age)),
            Cure::VectorNop | Cure::SelfMove | Cure::NullMove | Cure::RetireMask => Hold::SEPARATOR,
            Cure::Depctr(field) | Cure::Tighten(field) => Hold::draining(field),
            Cure::Drain(counter) => Hold::counter(counter, 0),
            Cure::RaisePriority | Cure::StepAside => Hold::PRIORITY,
            Cure::Nothing | Cure::AwaitValuWrite => return None,
        })
    }

    /// Whether a wait for `field` to reach 0 ends it.
    pub(super) fn is_drained_by(&self, field: Field) -> bool {
        matches!(self.shape.stage, Stage::Pair { drain: Some(counter), .. } if field == Field::Counter(counter))
            || (self.shape.rule == HazardRule::ValuMaskWriteValu && field == Field::Depctr(DepctrField::VaVdst))
            || self.hold().is_some_and(|hold| hold.field == field)
    }

    /// What `trigger` needs, supposing that it completes the hazard through `regs`. The need has no path yet.
    pub fn need_of(&self, trigger: InstrId, regs: RegRange) -> Option<Need> {
        Some(Need {
            cause: Cause::Hazard(self.shape.rule),
            source: self.source,
            trigger,
            others: self.others,
            subject: if regs.count == 0 { Subject::Nothing } else { Subject::Registers(regs) },
            hold: self.hold()?,
            cure: self.cure(),
            distance: self.shape.age,
            doubt: self.doubt,
            path: Path::default(),
        })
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
