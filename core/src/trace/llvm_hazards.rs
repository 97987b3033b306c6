//! The events of `hazards` when it follows LLVM, which searches backwards from each instruction and so arms nothing.

use serde::Serialize;

use super::hazards::Finding;
use super::{Decision, Gist, Outcome};
use crate::ir::{BlockId, InstrId, Reg, RegRange};
use crate::rules::HazardRule;

#[derive(Clone, Debug, Serialize)]
pub struct Event {
    pub rule: HazardRule,
    #[serde(flatten)]
    pub what: What,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum What {
    /// The `fixes` supply what the first of the `spacings` lacks, which is the most.
    Padded {
        trigger: InstrId,
        fixes: Vec<InstrId>,
        spacings: Vec<Spacing>,
    },
    /// A matrix result is used at the very first moment at which that is safe.
    FarEnough {
        spacing: Spacing,
    },
    /// Wait states are lacking, but a quirk hides that.
    Overlooked {
        spacing: Spacing,
    },
    /// `fix` was inserted for `trigger`, or is `trigger` itself with a tighter field.
    Mitigated {
        trigger: InstrId,
        fix: InstrId,
        finding: Finding,
    },
    /// An LDS-direct load's bound on unfinished VALUs changed. The finding may have no culprit.
    BoundSet {
        load: InstrId,
        from: u8,
        to: u8,
        finding: Finding,
    },
    /// `fix` follows a write of a lane mask in use, and takes the place of the `absorbed` waits.
    MaskAwaited {
        write: InstrId,
        regs: RegRange,
        mask_read: InstrId,
        fix: InstrId,
        absorbed: Vec<InstrId>,
    },
    /// `trigger` reads scalar registers whose writes GFX12 may have lost track of, or leaves while there are such.
    ScalarsAwaited {
        trigger: InstrId,
        fix: InstrId,
        is_merged: bool,
        leaves: bool,
        findings: Vec<Finding>,
    },
    /// `fix` now starts the program, because of an export or a call.
    PrioritySet {
        fix: InstrId,
        cause: InstrId,
    },
    PriorityRaised {
        fix: InstrId,
        from: i64,
    },
    SteppedAside {
        export: InstrId,
        fixes: Vec<InstrId>,
        ends_program: bool,
    },
    /// The `fixes` bring the shift's `amount` into `stand_in`, and back if that was in use.
    ShiftRewritten {
        shift: InstrId,
        amount: Reg,
        stand_in: Reg,
        fixes: Vec<InstrId>,
    },
}

/// Two instructions that must be some wait states apart.
#[derive(Clone, Debug, Serialize)]
pub struct Spacing {
    pub rule: HazardRule,
    pub producer: InstrId,
    /// For how many passes the producer keeps the matrix unit busy.
    pub passes: Option<u8>,
    pub consumer: InstrId,
    /// The third instruction of a rule that takes three.
    pub partner: Option<InstrId>,
    pub regs: Option<RegRange>,
    pub role: Usage,
    pub needed: u8,
    pub present: u8,
    /// The instructions between the two, oldest first.
    pub counted: Vec<InstrId>,
    /// The blocks from the producer's to the consumer's.
    pub path: Vec<BlockId>,
    pub quirk: Option<Quirk>,
}

impl Spacing {
    pub fn lacking(&self) -> u8 {
        self.needed.saturating_sub(self.present)
    }

    /// What a quirk hides: the wait states that are lacking by LLVM's own figures.
    pub fn owed(&self) -> u8 {
        match self.quirk {
            Some(Quirk::EnteredOnce { owed, .. } | Quirk::Limit { owed } | Quirk::FigureOf { owed, .. }) => owed,
            _ => 0,
        }
    }
}

/// What the consumer does with the registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Usage {
    /// The rule is about no register.
    None,
    Reads,
    /// It does not name them.
    Implies,
    /// It keeps a part of its result's old value.
    Tied,
    SelectsLane,
    /// An operand of a matrix instruction other than C.
    Factor,
    Accumulator,
    Writes,
}

/// A habit of LLVM's that decided a figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Quirk {
    /// The search came to a block by a longer path first, and so missed that `nearest` is only `distance` away.
    EnteredOnce { nearest: InstrId, distance: u8, owed: u8 },
    /// The search ended one wait state short of the producer.
    Limit { owed: u8 },
    /// The figure is that of `other`, where the producer's is `own`.
    FigureOf { other: InstrId, own: u8, owed: u8 },
    /// A branch counts that the path jumps over.
    UntakenBranch,
    /// The partner lies on another path than the producer.
    PartnerElsewhere,
    /// A load into LDS counts as a VALU.
    FillAsValu,
    /// A read of one half of `vcc` counts as one of both.
    AllOfVcc,
    /// A write by anything counts as a VALU's.
    AnyWriter,
    /// A packed instruction counts as writing part of its result.
    PackedAsPart,
    /// Inline assembly is one statement of no duration, whose results may be anything.
    InlineAssembly,
    /// A run of accesses goes by the listing.
    RunCrossesLabel,
}

impl Decision for Event {
    fn gist(&self) -> Gist {
        use Outcome::*;
        let changed = Changed.by(self.rule.rule());
        let other = |trigger: InstrId, fix: InstrId| (trigger != fix).then_some(trigger);
        match self.what {
            What::Padded { trigger, ref fixes, ref spacings } => {
                changed.about(fixes.first().copied()).due_to(spacings.first().map(|it| it.producer)).serving(trigger)
            }
            What::FarEnough { ref spacing } | What::Overlooked { ref spacing } => {
                Noted.by(self.rule.rule()).about(spacing.consumer).due_to(spacing.producer)
            }
            What::Mitigated { trigger, fix, ref finding } => {
                changed.about(fix).due_to(finding.culprit).serving(other(trigger, fix))
            }
            What::BoundSet { load, ref finding, .. } => changed.about(load).due_to(finding.culprit.or(finding.partner)),
            What::MaskAwaited { write, mask_read, fix, .. } => changed.about(fix).due_to(mask_read).serving(write),
            What::ScalarsAwaited { trigger, fix, ref findings, .. } => {
                changed.about(fix).due_to(findings.first().and_then(|it| it.culprit)).serving(trigger)
            }
            What::PrioritySet { fix, cause } => changed.about(fix).due_to(cause),
            What::PriorityRaised { fix, .. } => changed.about(fix),
            What::SteppedAside { export, ref fixes, .. } => changed.about(fixes.first().copied()).due_to(export),
            What::ShiftRewritten { shift, .. } => changed.about(shift),
        }
    }
}
