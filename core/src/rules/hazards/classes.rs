//! The kinds of instruction that several rows, or the code of several walkers, tell apart.

use super::cure::{OWN_BOUNDS, bound_name};
use crate::ir::DepctrField::{self, SaSdst, VaSdst, VaVcc, VaVdst};
use crate::ir::{Counter, Depctr, Format, Instr, Op, OpFlags, Reg, RegRange, WaitCounts};
use crate::target::Generation;

pub fn any_reg(_: Reg) -> bool {
    true
}

/// `s0` to `s105` and `vcc`.
pub fn is_general_scalar(reg: Reg) -> bool {
    reg <= Reg::VCC_HI
}

/// An even register and the next, of which `reg` is one.
pub fn pair_of(reg: Reg) -> RegRange {
    RegRange::new(Reg(reg.0 - reg.0 % 2), 2)
}

pub fn first_result(instr: &Instr) -> Option<RegRange> {
    instr.definition_regs().next()
}

pub fn is_alu(instr: &Instr) -> bool {
    instr.is_salu() || instr.is_valu()
}

/// A SALU that is not program control.
pub fn is_scalar_arithmetic(instr: &Instr) -> bool {
    instr.is_salu() && instr.format() != Format::Sopp
}

/// Scalar memory that can run twice without harm.
pub fn is_scalar_load(instr: &Instr) -> bool {
    instr.is_smem() && !instr.definitions.is_empty() && !instr.is(OpFlags::ATOMIC)
}

pub fn is_exec_compare(instr: &Instr) -> bool {
    instr.is(OpFlags::COMPARE) && first_result(instr).is_some_and(|result| result.first.is_exec())
}

/// The two registers of the lane mask that `instr` reads, unless that is `exec`.
pub fn lane_mask(instr: &Instr) -> Option<RegRange> {
    let operand =
        instr.operands.last().filter(|_| instr.is(OpFlags::SELECT | OpFlags::CARRY_IN | OpFlags::DIV_FMAS))?;
    operand.reg().filter(|mask| mask.first < Reg::EXEC_LO).map(|mask| RegRange::new(mask.first, 2))
}

/// Whether `instr` makes the hardware let go of the lane masks that earlier VALUs have read.
pub fn retires_masks(instr: &Instr) -> bool {
    instr.is_valu() && instr.reads().any(|reg| reg.is_scalar() && !reg.is_exec())
}

/// Vector memory or LDS: an access that waits in a `Queue`, and reads its registers only when it leaves that.
pub fn is_queued(instr: &Instr) -> bool {
    instr.is_vector_memory() || instr.is_ds()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Queue {
    Load,
    Store,
    Lds,
    Sample,
    Bvh,
}

impl Queue {
    pub const ALL: [Self; 5] = [Self::Load, Self::Store, Self::Lds, Self::Sample, Self::Bvh];

    /// The queue of `access`, and the second one that a `flat_*` access may be in instead. Compilers differ in what
    /// they take for a ray intersection, so the caller says whether it `is_bvh`.
    pub fn of(access: &Instr, generation: Generation, is_bvh: bool) -> (Self, Option<Self>) {
        let queue = match access.op() {
            _ if access.is_ds() => Self::Lds,
            _ if access.definitions.is_empty() => Self::Store,
            _ if generation < Generation::Gfx12 => Self::Load,
            _ if is_bvh => Self::Bvh,
            op if op == Op::IMAGE_MSAA_LOAD || access.has_sampler() => Self::Sample,
            _ => Self::Load,
        };
        (queue, (access.format() == Format::Flat).then_some(Self::Lds))
    }

    /// The queue is empty once this is 0.
    pub fn counter(self) -> Counter {
        [Counter::Vm, Counter::Vs, Counter::Lgkm, Counter::Sample, Counter::Bvh][self as usize]
    }
}

/// The two kinds of access that `lds-branch-vmem-war` keeps apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Access {
    Lds,
    Vmem,
}

impl Access {
    pub fn of(instr: &Instr) -> Option<Self> {
        match instr.format() {
            Format::Ds => Some(Self::Lds),
            Format::Flat => None,
            _ => instr.is_vector_memory().then_some(Self::Vmem),
        }
    }

    pub fn other(self) -> Self {
        if self == Self::Lds { Self::Vmem } else { Self::Lds }
    }
}

/// Whether `instr` is a memory wait for `counter` to reach 0.
pub fn drains(instr: &Instr, counter: Counter) -> bool {
    WaitCounts::of(instr).is_some_and(|counts| counts.get(counter) == Some(0))
}

/// The bounds that `instr` spells out: those of an `s_waitcnt_depctr`, or an LDS-direct load's own.
pub fn stated_waits(instr: &Instr) -> Depctr {
    if !instr.is_lds_direct() {
        return Depctr::of(instr).unwrap_or(Depctr::NO_WAIT);
    }
    let bound = |field| instr.modifiers.number(bound_name(field)).and_then(|bound| u8::try_from(bound).ok());
    OWN_BOUNDS.into_iter().fold(Depctr::NO_WAIT, |waits, field| waits.with(field, bound(field).unwrap_or(u8::MAX)))
}

/// Whether the hardware holds `instr` back until `field` is 0 without being told to. This is `implicit-wait`.
pub fn implies_wait(instr: &Instr, field: DepctrField, generation: Generation) -> bool {
    let named = || instr.operand_regs().chain(instr.definition_regs()).map(|range| range.first);
    match field {
        _ if generation < Generation::Gfx11 => false,
        VaVdst => is_queued(instr) || instr.is_export(),
        SaSdst if instr.is_valu() => instr.writes().any(Reg::is_scalar),
        SaSdst if instr.is_salu() => {
            instr.is(OpFlags::TESTS_VCC) || matches!(instr.op(), Op::S_CBRANCH_SCC0 | Op::S_CBRANCH_SCC1)
        }
        SaSdst | VaSdst | VaVcc if !instr.is_salu() => instr.is_vector_memory() || instr.is_smem(),
        VaSdst | VaVcc if instr.op() == Op::S_SETPC_B64 || instr.is(OpFlags::CALL) => false,
        VaSdst => named().any(Reg::is_plain_sgpr),
        VaVcc => named().any(Reg::is_vcc) || instr.is(OpFlags::TESTS_VCC),
        _ => false,
    }
}
