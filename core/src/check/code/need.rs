//! What one instruction needs because of another, and what a wait or mitigation offers.

use smallvec::{SmallVec, smallvec};

use crate::ir::{Counter, DepctrField, Format, Instr, InstrId, Op, Reg, RegRange, Storage, WaitCounts};
use crate::rules::hazards::classes::stated_waits;
use crate::rules::hazards::{Cure, Dispute};
use crate::rules::{HazardRule, Rule, WaitRule};
use crate::target::Generation;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    Wait(WaitRule),
    Hazard(HazardRule),
}

impl Cause {
    pub fn rule(self) -> &'static Rule {
        match self {
            Self::Wait(rule) => rule.rule(),
            Self::Hazard(rule) => rule.rule(),
        }
    }

    /// Whether it is the work of a pass to meet it.
    pub fn concerns_passes(self) -> bool {
        !matches!(self, Self::Wait(rule) if rule.is_only_checked())
    }
}

/// One way of holding an instruction back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    Counter(Counter),
    Depctr(DepctrField),
    /// Those of `s_nop`.
    WaitStates,
    /// An ALU instruction that changes nothing, such as `v_nop`.
    Separator,
    /// The `s_setprio` sequences of GFX11.5.
    Priority,
}

/// A field with its bound, or its number of wait states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hold {
    pub field: Field,
    pub amount: u8,
}

impl Hold {
    pub const SEPARATOR: Self = Self { field: Field::Separator, amount: 1 };
    pub const PRIORITY: Self = Self { field: Field::Priority, amount: 1 };

    pub fn counter(counter: Counter, amount: u8) -> Self {
        Self { field: Field::Counter(counter), amount }
    }

    pub fn draining(field: DepctrField) -> Self {
        Self { field: Field::Depctr(field), amount: 0 }
    }

    pub fn wait_states(amount: u8) -> Self {
        Self { field: Field::WaitStates, amount }
    }

    /// Orders the holds on one field: the larger this is, the longer the wait.
    pub fn strictness(self) -> u8 {
        if matches!(self.field, Field::WaitStates | Field::Separator) { self.amount } else { u8::MAX - self.amount }
    }

    /// What `instr` spells out, as an instruction of its own or in a field.
    pub(crate) fn written_in(instr: &Instr, generation: Generation) -> SmallVec<[Self; 2]> {
        if instr.waits_until_idle(generation) {
            let exists =
                |it: &Counter| it.capacity(generation) > 0 && (*it <= Counter::Vs || generation >= Generation::Gfx12);
            let counters = Counter::ALL.into_iter().filter(exists);
            counters.map(|counter| Self::counter(counter, 0)).chain(DepctrField::ALL.map(Self::draining)).collect()
        } else if let Some(counts) = WaitCounts::of(instr) {
            let waiting = counts.iter().filter(|&(counter, count)| count < counter.capacity(generation));
            waiting.map(|(counter, count)| Self::counter(counter, count)).collect()
        } else if instr.op() == Op::S_WAITCNT_DEPCTR || instr.is_lds_direct() {
            // An LDS-direct load has a field for `vm_vsrc` only from GFX12 on.
            let exists =
                |field| field != DepctrField::VmVsrc || !instr.is_lds_direct() || generation >= Generation::Gfx12;
            let waits = stated_waits(instr).waits().filter(|&(field, _)| exists(field));
            waits.map(|(field, amount)| Self { field: Field::Depctr(field), amount }).collect()
        } else if instr.format() == Format::VinterpInreg {
            let count = instr.modifiers.number("wait_exp").and_then(|count| u8::try_from(count).ok());
            let waiting = count.filter(|&count| count < Counter::Exp.capacity(generation));
            waiting.map(|count| Self::counter(Counter::Exp, count)).into_iter().collect()
        } else if let Some(states) = instr.nop_states(generation) {
            smallvec![Self::wait_states(states)]
        } else if Cure::of_separator(instr).is_some() {
            smallvec![Self::SEPARATOR]
        } else {
            SmallVec::new()
        }
    }
}

/// The whole registers that two ranges share.
pub(super) fn common(one: RegRange, other: RegRange) -> Option<RegRange> {
    let first = one.first.0.max(other.first.0);
    let end = (one.first.0 + one.count).min(other.first.0 + other.count);
    (first < end).then(|| RegRange::new(Reg(first), end - first))
}

/// What two instructions have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Registers(RegRange),
    Storage(Storage),
    Nothing,
}

/// Why a need may not be real.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// This write of `exec` may have switched to other lanes.
    Lanes(InstrId),
    /// Only if the `s_nop`s that align the code are fewer than they seem.
    Alignment,
    /// Only if the address of this flat load lies in LDS.
    FlatAddress(InstrId),
    /// Only if a barrier, which the text does not show, releases the access.
    UnseenBarrier,
    /// This line was not understood, and may be the very wait.
    Unread(InstrId),
    /// Only if code outside the text has read the register.
    EarlierCode,
    /// Only if the code that is jumped to or called completes the pair.
    LaterCode,
    /// ACO takes the program before this one to have begun the pair. The need's source is only the start of the text.
    Entry,
    /// Nobody has published how close the two must be.
    WindowUnknown,
    /// A transcendental lies on one of several paths, where ACO's search may stop before it has seen the pair.
    SearchOrder,
    Lock(LockDoubt),
    /// Only if it holds for a VOPD pair as for other VALUs.
    DualIssue,
    /// The sources differ on whether it is needed.
    Disputed(Dispute),
    /// The two are further apart in a run of accesses than LLVM looks.
    LongRun,
    /// Only if the wave has no VGPR above the register.
    LastVgpr,
    Memory(MemoryDoubt),
    /// Only if these two branches, which hang on one value, can go as the path has them.
    Branches(InstrId, InstrId),
}

/// The doubts of the rules on barriers, fences and what LLVM's wait pass does otherwise than ACO's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemoryDoubt {
    /// Only if two accesses touch the same part of LDS.
    Addresses,
    /// Only if code before the text has put nothing in LDS.
    EarlierData,
    /// The write has left the wave, but the workgroup may span two compute units.
    TwoUnits,
    /// Only if a store without flags is the release.
    PlainStore,
    /// Only if no other code writes the scalar cache back.
    LaterWriteBack,
    /// LLVM takes a flat load and a later vector load to return from memory in order.
    FlatOrder,
    LlvmAlone,
}

/// The doubts of the rules of scheduling mode 2, and of `xcnt`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LockDoubt {
    /// Only if the mode that is set is mode 2.
    Mode,
    /// LLVM came to ask for it after release 22.
    LaterLlvm,
    /// LLVM 22 takes this wait, which is for other accesses, to be enough.
    UnrelatedWait(InstrId),
    /// Only if accesses are replayed after a page fault.
    Replay,
    /// The first instruction is older than the counter can tell.
    PastLargestCount,
}

/// Instructions that run one after another as they are listed, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    pub first: InstrId,
    pub last: InstrId,
}

/// One way from a source to its trigger, with a jump between each two legs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path {
    pub legs: Vec<Leg>,
    /// Further legs after the first are left out.
    pub shortened: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Need {
    pub cause: Cause,
    /// What started the operation or armed the hazard. For a rule about one instruction, the trigger again.
    pub source: InstrId,
    pub trigger: InstrId,
    /// The rule's further instructions: a barrier, a branch, an earlier read, or an `exec` write and a second result.
    pub others: [Option<InstrId>; 2],
    pub subject: Subject,
    /// The weakest that will do.
    pub hold: Hold,
    /// For a hazard, which instruction supplies that.
    pub cure: Cure,
    /// What lies between the two, in whatever the rule counts.
    pub distance: u8,
    pub doubt: Option<Doubt>,
    pub path: Path,
}

impl Need {
    /// A need with no subject, doubt or path.
    pub(super) fn by_rule(rule: WaitRule, source: InstrId, trigger: InstrId, hold: Hold) -> Self {
        Self {
            cause: Cause::Wait(rule),
            source,
            trigger,
            others: [None; 2],
            subject: Subject::Nothing,
            hold,
            cure: Cure::Nothing,
            distance: 0,
            doubt: None,
            path: Path::default(),
        }
    }

    /// A need that `instr` has wherever it stands.
    pub(super) fn of_one(rule: HazardRule, instr: InstrId, hold: Hold) -> Self {
        Self {
            cause: Cause::Hazard(rule),
            source: instr,
            trigger: instr,
            others: [None; 2],
            subject: Subject::Nothing,
            hold,
            cure: rule.row().cure,
            distance: 0,
            doubt: None,
            path: Path::default(),
        }
    }
}
