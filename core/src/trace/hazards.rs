//! The events of `hazards`.

use serde::{Serialize, Serializer};
use smallvec::SmallVec;

use super::{Decision, Gist, Outcome};
use crate::ir::{BlockId, DepctrField, InstrId, Reg, RegRange};
use crate::rules::HazardRule;
use crate::rules::hazards::classes::{Access, Queue};
use crate::rules::hazards::{Case, Relief, Writer};

#[derive(Clone, Debug, Serialize)]
pub struct Event {
    pub rule: HazardRule,
    /// Whether the walk has been in this block before.
    pub repeat: bool,
    #[serde(flatten)]
    pub what: What,
    /// What is armed at this step. A mitigation has not cleared anything yet.
    #[serde(skip)]
    pub armed: Snapshot,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum What {
    /// A block starts with hazards from its predecessors.
    Inherited {
        held: Vec<Held>,
    },
    /// The second visit of the loop from this block to `last` begins.
    LoopRevisited {
        last: BlockId,
        end_inferred: bool,
    },
    /// The header's second visit is over, and it ended with the `same` hazards armed or not.
    HeaderCompared {
        same: bool,
    },
    /// In assembly, a backward branch has brought something new to this block.
    Unsettled,
    /// `threat` is the next instruction of the kind that triggers it.
    Armed {
        held: Held,
        threat: InstrId,
    },
    Cleared {
        by: InstrId,
        relief: Relief,
        held: Vec<Held>,
        spared: Option<InstrId>,
        /// Whether `spared` is in another block, which other paths may lead to as well.
        elsewhere: bool,
    },
    /// `fix` was inserted for `trigger`, or is `trigger` itself with a tighter field.
    Mitigated {
        trigger: InstrId,
        fix: InstrId,
        findings: Vec<Finding>,
    },
    /// `fix` was inserted before a jump to unknown code, or at an open end.
    Resolved {
        jump: Option<InstrId>,
        fix: InstrId,
        findings: Vec<Finding>,
    },
    /// A backward search found the pair, but far enough apart.
    FarEnough {
        trigger: InstrId,
        finding: Box<Finding>,
    },
    /// `trigger` completes the hazard, and still gets no wait.
    LeftOut {
        trigger: InstrId,
        finding: Box<Finding>,
        reason: Omission,
    },
    /// A recent VALU used the register of an LDS-direct load, but `wait` or the load's own bound sees to it.
    AlreadyFinished {
        load: InstrId,
        user: InstrId,
        wait: Option<InstrId>,
    },
    Forced {
        before: InstrId,
        fix: InstrId,
    },
    /// `fix` is new, unless it had the priority `from`.
    PriorityRaised {
        fix: InstrId,
        from: Option<i64>,
    },
    SteppedAside {
        export: InstrId,
        fixes: Vec<InstrId>,
        ends_program: bool,
        /// The program only seems to end: the block is a latch, from which the wave goes round the loop again.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        loops_on: bool,
    },
}

/// Why a wait is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Omission {
    /// `by` is the reader itself, or the forced wait in front of it.
    OwnWait {
        by: InstrId,
        field: DepctrField,
    },
    BlindSpot,
}

/// One kind of thing that the pass remembers about earlier instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Watch {
    pub rule: HazardRule,
    pub part: Part,
}

/// Which of a rule's several things a `Watch` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// The first instruction of this case of a pair has run.
    Case(u8),
    /// The same, for a pair that lasts while that instruction is in this queue.
    Queued(Queue),
    /// The twin of a transcendental's result that ages by transcendentals and not by VALUs. The two join separately.
    TranscendentalAge,
    Seen(Access),
    BehindBranch(Access),
    /// A lane mask that a VALU has read.
    Mask,
    MaskOverwritten(Writer),
    /// The even register of a pair that a VALU has read.
    Exposed,
    ExposedWritten(Writer),
}

impl Watch {
    /// Nothing, if its rule is no pair.
    pub fn case(self) -> Option<&'static Case> {
        self.rule.row().cases().get(if let Part::Case(index) = self.part { usize::from(index) } else { 0 })
    }

    /// Whether it is only a VALU's read, so that the next instruction to touch it arms a hazard and triggers none.
    pub fn is_read(self) -> bool {
        matches!(self.part, Part::Mask | Part::Exposed)
    }
}

impl Serialize for Watch {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(match self.part {
            Part::Case(_) => self.case().and_then(|case| case.armed).unwrap_or_default().name,
            Part::Queued(queue) => ["load", "store", "lds", "sample", "bvh"][queue as usize],
            Part::TranscendentalAge => "trans-pipe",
            Part::Seen(access) => ["lds-access", "vmem-access"][access as usize],
            Part::BehindBranch(access) => ["lds-behind-branch", "vmem-behind-branch"][access as usize],
            Part::Mask => "mask",
            Part::Exposed => "exposed",
            Part::MaskOverwritten(by) | Part::ExposedWritten(by) => ["salu-written", "valu-written"][by as usize],
        })
    }
}

/// What one instruction has armed.
#[derive(Clone, Debug, Serialize)]
pub struct Held {
    pub watch: Watch,
    pub regs: SmallVec<[RegRange; 2]>,
    /// Nothing, if it was assumed of the program that this one continues.
    pub by: Option<InstrId>,
    /// The second instruction of a hazard that takes two to arm: a branch, or the VALU that read the register.
    pub partner: Option<InstrId>,
    pub age: u8,
    /// The age at which it runs out, if it does.
    #[serde(skip)]
    pub lifetime: Option<u8>,
    /// For a transcendental's result, how many more have been issued since.
    pub transcendentals: u8,
    /// The predecessor through which it came into this block.
    pub via: Option<BlockId>,
}

#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    pub held: Vec<Held>,
    pub cut_short: bool,
}

/// One reason for a mitigation.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub rule: HazardRule,
    pub reg: Option<Reg>,
    /// Nothing, if a search gave up or the program before this one is to blame.
    pub culprit: Option<InstrId>,
    /// As in `Held`. For `lds-direct-valu`, the transcendental.
    pub partner: Option<InstrId>,
    /// In the rule's own unit: wait states, VALUs or SALUs.
    pub distance: u8,
    /// The instructions that make up the distance, oldest first.
    pub counted: Vec<InstrId>,
    pub via: Option<BlockId>,
    pub detail: Detail,
}

impl Finding {
    /// With nothing to blame and nothing to measure.
    pub fn bare(rule: HazardRule) -> Self {
        let (counted, detail) = (Vec::new(), Detail::None);
        Self { rule, reg: None, culprit: None, partner: None, distance: 0, counted, via: None, detail }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Detail {
    None,
    WaitStatesRequired(u8),
    TranscendentalsSince(u8),
    /// The culprit is the first write, and the distance runs from the second to the reader.
    Forwarding {
        exec_write: InstrId,
        second_write: InstrId,
        second_reg: Reg,
        valus_between: u8,
    },
    /// The search gave up.
    OutOfBudget,
}

impl Decision for Event {
    fn gist(&self) -> Gist {
        use Outcome::*;
        let rule = self.rule.rule();
        let armer = |held: &[Held]| held.first().and_then(|held| held.by);
        let culprit = |findings: &[Finding]| findings.first().and_then(|finding| finding.culprit);
        match self.what {
            What::Inherited { ref held } => Started.by(rule).due_to(armer(held)),
            What::LoopRevisited { .. } | What::Unsettled => Started.by(rule),
            What::HeaderCompared { same } => if same { Stopped } else { Noted }.by(rule),
            What::FarEnough { trigger, ref finding } | What::LeftOut { trigger, ref finding, .. } => {
                Noted.by(rule).about(trigger).due_to(finding.culprit)
            }
            What::AlreadyFinished { load, user, .. } => Noted.by(rule).about(load).due_to(user),
            What::Armed { ref held, .. } => Armed.by(rule).about(held.by),
            What::Cleared { by, ref held, spared, .. } => {
                Cleared.by(rule).about(by).due_to(armer(held)).serving(spared)
            }
            What::Mitigated { fix, trigger, ref findings, .. } => {
                Changed.by(rule).about(fix).due_to(culprit(findings)).serving((trigger != fix).then_some(trigger))
            }
            What::Resolved { fix, jump, ref findings, .. } => {
                Changed.by(rule).about(fix).due_to(culprit(findings)).serving(jump)
            }
            What::Forced { fix, before, .. } => Changed.by(rule).about(fix).serving(before),
            What::PriorityRaised { fix, .. } => Changed.by(rule).about(fix),
            What::SteppedAside { ref fixes, export, .. } => {
                Changed.by(rule).about(fixes.first().copied()).due_to(export)
            }
        }
    }
}
