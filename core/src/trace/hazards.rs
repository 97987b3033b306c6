//! The events of `hazards`.

use serde::Serialize;
use smallvec::SmallVec;

use super::{Decision, Outcome};
use crate::ir::{BlockId, Counter, DepctrField, InstrId, Reg, RegRange};
use crate::rules::{HazardRule, Rule};
use crate::target::Generation;

/// How many VALUs, or else transcendentals, must pass before a transcendental's result may be read.
pub const TRANS_SAFE_VALUS: u8 = 6;
pub const TRANS_SAFE_TRANSCENDENTALS: u8 = 2;
/// From this many VALUs between the two writes, or between the second and the reader, forwarding is safe.
pub const SAFE_BETWEEN_WRITES: u8 = 3;
pub const SAFE_BEFORE_READER: u8 = 5;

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
    },
}

/// One kind of thing that the pass remembers about earlier instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Watch {
    ExecWrite,
    VccWrite,
    StoreData,
    M0ForMessage,
    M0ForLds,
    M0ForMovrel,
    Setreg,
    Vskip,
    SmemLoad,
    /// A scalar store or atomic.
    SmemAlone,
    ClauseReads,
    ClauseWrites,
    /// This and the next four: registers that a queued access uses, by the counter that it retires on.
    Load,
    Store,
    Lds,
    Sample,
    Bvh,
    Vcmpx,
    ExecRead,
    SmemSource,
    LdsAccess,
    VmemAccess,
    LdsBehindBranch,
    VmemBehindBranch,
    LongNsa,
    Writelane,
    /// A transcendental's result, which ages by VALUs.
    TransResult,
    /// The same, aged by transcendentals. The two join separately.
    TransPipe,
    Mask,
    /// The even register of a pair that a VALU has read.
    Exposed,
    SaluWritten,
    ValuWritten,
    Product,
}

impl Watch {
    /// The age at which it runs out, if it has one.
    pub fn lifetime(self, generation: Generation) -> Option<u8> {
        match self {
            Self::StoreData | Self::M0ForMessage | Self::M0ForLds | Self::M0ForMovrel => Some(1),
            Self::Setreg | Self::Vskip => Some(2),
            Self::TransPipe => Some(TRANS_SAFE_TRANSCENDENTALS),
            Self::VccWrite => Some(4),
            Self::ExecWrite => Some(5),
            Self::TransResult => Some(TRANS_SAFE_VALUS),
            Self::SaluWritten if generation == Generation::Gfx12 => Some(11),
            _ => None,
        }
    }

    pub fn rule(self, generation: Generation) -> HazardRule {
        use HazardRule::*;
        let gfx12 = generation == Generation::Gfx12;
        match self {
            Self::ExecWrite => ValuExecThenDpp,
            Self::VccWrite => ValuVccThenDivFmas,
            Self::StoreData => WideStoreThenDataWrite,
            Self::M0ForMessage => SaluM0ThenMessage,
            Self::M0ForLds => SaluM0ThenLds,
            Self::M0ForMovrel => SaluM0ThenMovrel,
            Self::Setreg => SetregThenGetsetreg,
            Self::Vskip => VskipThenVector,
            Self::SmemLoad | Self::SmemAlone => SmemClauseBreak,
            Self::ClauseReads | Self::ClauseWrites => SmemClauseXnack,
            Self::Load | Self::Store | Self::Lds | Self::Sample | Self::Bvh => match generation {
                Generation::Gfx10 => VmemToScalarWrite,
                Generation::Gfx12 => LdsDirectVmemGfx12,
                _ => LdsDirectVmem,
            },
            Self::Vcmpx if generation == Generation::Gfx10 => VcmpxPermlaneGfx10,
            Self::Vcmpx => VcmpxPermlaneGfx11,
            Self::ExecRead => VcmpxExecWar,
            Self::SmemSource => SmemToVectorWrite,
            Self::LdsAccess | Self::VmemAccess | Self::LdsBehindBranch | Self::VmemBehindBranch => LdsBranchVmemWar,
            Self::LongNsa => NsaToVmem,
            Self::Writelane => NsaAfterWritelane,
            Self::TransResult | Self::TransPipe => ValuTransUse,
            Self::Exposed => ValuReadSgprSalu,
            Self::SaluWritten if gfx12 => ValuReadSgprSalu,
            Self::ValuWritten if gfx12 => ValuReadSgprValu,
            Self::Mask | Self::SaluWritten => ValuMaskWriteSalu,
            Self::ValuWritten => ValuMaskWriteValu,
            Self::Product => WmmaResultAsInput,
        }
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

/// Why something is no longer armed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Relief {
    Wait(DepctrField),
    ImplicitWait(DepctrField),
    Drained(Counter),
    Valu,
    Export,
    /// An ALU instruction wrote a scalar register.
    ScalarResult,
    /// A VALU read one.
    ScalarOperand,
    /// Only the latest memory access counts.
    NewerAccess,
    /// The hazard needs direct neighbours.
    Parted,
    Expired,
    /// Two more transcendentals have been issued.
    Outrun,
}

/// One reason for a mitigation.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub rule: HazardRule,
    pub reg: Option<Reg>,
    /// Nothing, if a search gave up.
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
    fn rule(&self) -> &'static Rule {
        self.rule.rule()
    }

    fn outcome(&self) -> Outcome {
        match self.what {
            What::Inherited { .. } | What::LoopRevisited { .. } | What::Unsettled => Outcome::Started,
            What::HeaderCompared { same: true } => Outcome::Stopped,
            What::HeaderCompared { .. } | What::FarEnough { .. } | What::AlreadyFinished { .. } => Outcome::Noted,
            What::Armed { .. } => Outcome::Armed,
            What::Cleared { .. } => Outcome::Cleared,
            What::Mitigated { .. }
            | What::Resolved { .. }
            | What::Forced { .. }
            | What::PriorityRaised { .. }
            | What::SteppedAside { .. } => Outcome::Changed,
        }
    }

    fn subject(&self) -> Option<InstrId> {
        match &self.what {
            What::Inherited { .. } | What::LoopRevisited { .. } | What::HeaderCompared { .. } | What::Unsettled => None,
            What::Armed { held, .. } => held.by,
            What::Cleared { by: id, .. }
            | What::FarEnough { trigger: id, .. }
            | What::AlreadyFinished { load: id, .. }
            | What::Mitigated { fix: id, .. }
            | What::Resolved { fix: id, .. }
            | What::Forced { fix: id, .. }
            | What::PriorityRaised { fix: id, .. } => Some(*id),
            What::SteppedAside { fixes, .. } => fixes.first().copied(),
        }
    }

    fn culprit(&self) -> Option<InstrId> {
        match &self.what {
            What::Inherited { held } | What::Cleared { held, .. } => held.first()?.by,
            What::Mitigated { findings, .. } | What::Resolved { findings, .. } => findings.first()?.culprit,
            What::FarEnough { finding, .. } => finding.culprit,
            What::SteppedAside { export: id, .. } | What::AlreadyFinished { user: id, .. } => Some(*id),
            _ => None,
        }
    }

    fn anchor(&self) -> Option<InstrId> {
        match self.what {
            What::Mitigated { trigger, fix, .. } => (trigger != fix).then_some(trigger),
            What::Forced { before, .. } => Some(before),
            What::Resolved { jump, .. } => jump,
            What::Cleared { spared, .. } => spared,
            _ => None,
        }
    }
}
