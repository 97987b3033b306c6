//! Registers that one instruction has yet to read or write, and that the hardware does not guard.

use super::queue::{Places, Push, Queue, VA_VDST, VM_VSRC, XCNT, largest};
use crate::check::code::need::{Cause, Doubt, Field, Hold, LockDoubt, Need, Path, Subject, common};
use crate::check::code::solve::Fact;
use crate::ir::{Instr, InstrId, Reg, RegRange};
use crate::rules::HazardRule;
use crate::rules::hazards::Cure;

#[derive(Clone, Copy, Debug)]
pub(super) struct Lock {
    pub source: InstrId,
    pub claim: Claim,
    pub places: Places,
    pub doubt: Option<Doubt>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Locked {
    ValuResult,
    ValuSource,
    MemorySource,
    /// All that an access reads, until its address is translated.
    Replayed,
}

/// What is locked, and against whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Claim {
    pub what: Locked,
    pub regs: RegRange,
    /// A bit for each of `regs`, from the first, that no younger instruction has taken over.
    held: u32,
}

impl Fact for Lock {
    type Key = (Claim, Places, bool);

    fn key(&self) -> Self::Key {
        (self.claim, self.places, self.doubt.is_some())
    }

    fn origin(&self) -> Option<(InstrId, RegRange)> {
        Some((self.source, self.claim.regs))
    }
}

impl Claim {
    pub fn new(what: Locked, regs: RegRange) -> Self {
        let regs = RegRange::new(regs.first, regs.count.clamp(1, 32));
        Self { what, regs, held: u32::MAX >> (32 - regs.count) }
    }

    fn bits_of(&self, range: RegRange) -> u32 {
        common(range, self.regs)
            .map_or(0, |it| (u32::MAX >> (32 - it.count.max(1))) << (it.first.0 - self.regs.first.0))
    }

    /// The first run of its registers that lies in one of `ranges`.
    pub fn among(&self, ranges: &[RegRange]) -> Option<RegRange> {
        let bits = ranges.iter().map(|&range| self.bits_of(range) & self.held).find(|&bits| bits != 0)?;
        let skipped = bits.trailing_zeros();
        Some(RegRange::new(Reg(self.regs.first.0 + skipped as u16), (bits >> skipped).trailing_ones() as u16))
    }

    /// Lets go of `ranges`, and says whether anything is left.
    pub fn release(&mut self, ranges: &[RegRange]) -> bool {
        for &range in ranges {
            if range.overlaps(self.regs) {
                self.held &= !self.bits_of(range);
            }
        }
        self.held != 0
    }
}

/// One instruction, with the answers that every lock wants from it.
pub(super) struct Issue<'a> {
    pub id: InstrId,
    pub instr: &'a Instr,
    pub kind: Option<Queue>,
    pub places: Places,
    pub push: Push,
    pub reads: Vec<RegRange>,
    pub writes: Vec<RegRange>,
}

impl Issue<'_> {
    pub fn is_memory(&self) -> bool {
        self.kind.is_some_and(|kind| kind.field() == VM_VSRC)
    }
}

impl Lock {
    /// The counter that is there to end it. Others may end it too.
    pub fn field(&self) -> Field {
        match self.claim.what {
            Locked::ValuResult | Locked::ValuSource => VA_VDST,
            Locked::MemorySource => VM_VSRC,
            Locked::Replayed => XCNT,
        }
    }

    pub fn age(&self) -> u8 {
        self.places.age_on(self.field()).unwrap_or(0)
    }

    /// The registers through which `issue` must wait for it.
    pub fn clash(&self, issue: &Issue) -> Option<RegRange> {
        let written = || self.claim.among(&issue.writes);
        match self.claim.what {
            Locked::ValuResult if issue.is_memory() || issue.instr.is_export() => {
                self.claim.among(&issue.reads).or_else(written)
            }
            Locked::ValuSource if issue.is_memory() => written(),
            Locked::ValuResult | Locked::ValuSource => None,
            Locked::MemorySource | Locked::Replayed => written(),
        }
    }

    /// What `trigger` needs on `field`, where the lock has `age`. The need has no path yet.
    pub fn need(&self, trigger: InstrId, regs: RegRange, field: Field, age: u8) -> Need {
        let rule = match self.claim.what {
            Locked::ValuResult => HazardRule::ExpertResult,
            Locked::MemorySource => HazardRule::ExpertSource,
            Locked::ValuSource => HazardRule::ExpertValuSource,
            Locked::Replayed => HazardRule::WaitXcnt,
        };
        let is_far = age > largest(field) && matches!(field, Field::Depctr(_));
        Need {
            cause: Cause::Hazard(rule),
            source: self.source,
            trigger,
            others: [None; 2],
            subject: Subject::Registers(regs),
            hold: Hold { field, amount: age.min(largest(field)) },
            cure: Cure::Nothing,
            distance: age,
            doubt: if is_far { Some(Doubt::Lock(LockDoubt::PastLargestCount)) } else { self.doubt },
            path: Path::default(),
        }
    }

    /// Moves it past `issue`, and says whether anything is left of it.
    pub fn pass(&mut self, issue: &Issue) -> bool {
        let Some(kind) = issue.kind else { return true };
        self.places.fall_back(&issue.push);
        match self.claim.what {
            Locked::ValuResult if !issue.is_memory() => {
                // The hardware does hold a VALU back for a result, so the reader is done later.
                if self.claim.among(&issue.reads).is_some() {
                    self.places.follow(issue.places.only(|queue| queue == kind));
                }
                self.claim.release(&issue.writes)
            }
            Locked::ValuSource if !issue.is_memory() => {
                self.claim.release(&issue.reads) && self.claim.release(&issue.writes)
            }
            Locked::MemorySource if self.places.has(kind) => {
                self.places.follow(issue.places);
                self.claim.release(&issue.reads)
            }
            // Addresses are translated in order.
            Locked::Replayed if issue.places.has(Queue::VectorAddresses) => {
                self.places.follow(issue.places.only(|queue| matches!(queue, Queue::Load | Queue::Store)));
                true
            }
            _ => true,
        }
    }
}
