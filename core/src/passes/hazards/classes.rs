//! The kinds of instruction that the hazard rules tell apart.

use crate::ir::{Counter, Format, Instr, Operand, Reg, RegRange, WaitCounts};
use crate::target::Generation;
use crate::trace::hazards::Watch;

pub fn is_alu(instr: &Instr) -> bool {
    instr.is_salu() || instr.is_valu()
}

pub fn is_valu_or_interpolation(instr: &Instr) -> bool {
    instr.is_valu() || instr.format() == Format::Vintrp
}

pub fn first_result(instr: &Instr) -> Option<RegRange> {
    instr.definition_regs().next()
}

pub fn is_exec_compare(instr: &Instr) -> bool {
    instr.format() == Format::Vopc && first_result(instr).is_some_and(|result| result.first == Reg::EXEC_LO)
}

/// `s0` to `s105` and `vcc`.
pub fn is_general_scalar(reg: Reg) -> bool {
    reg <= Reg::VCC_HI
}

pub fn is_matrix_multiply(instr: &Instr) -> bool {
    instr.format() == Format::Vop3p && (instr.name().starts_with("v_wmma_") || instr.name().starts_with("v_swmmac_"))
}

pub fn takes_carry(instr: &Instr) -> bool {
    matches!(instr.name(), "v_addc_co_u32" | "v_subb_co_u32" | "v_subbrev_co_u32")
}

pub fn is_div_fmas(instr: &Instr) -> bool {
    matches!(instr.name(), "v_div_fmas_f32" | "v_div_fmas_f64")
}

/// A scalar memory instruction that would do harm if it ran twice.
pub fn is_smem_with_effect(instr: &Instr) -> bool {
    instr.is_smem() && (instr.definitions.is_empty() || instr.name().contains("atomic"))
}

/// The data of a store that is more than two VGPRs wide.
pub fn wide_store_data(instr: &Instr) -> Option<RegRange> {
    let data = match &instr.operands[..] {
        [_, _, offset, data] if instr.is_buffer() && offset.is_constant() => data,
        [_, _, data] if instr.is_flat_like() => data,
        _ => return None,
    };
    data.reg().filter(|data| data.count > 2)
}

/// Whether a VALU's scalar result counts for `smem-to-vector-write`.
pub fn has_long_scalar_result(instr: &Instr) -> bool {
    let in_vcc = |range: Option<RegRange>| range.is_some_and(|range| range.first == Reg::VCC_LO);
    // The text does not show encodings, so the short one is assumed wherever it fits.
    let is_short = || {
        takes_carry(instr)
            && in_vcc(instr.definition_regs().next_back())
            && in_vcc(instr.operands.last().and_then(Operand::reg))
            && instr.operand_reg(1).is_some_and(|range| range.first.is_vector())
            && !instr.modifiers.has("clamp")
    };
    instr.format() == Format::Vopc
        || instr.name().starts_with("v_readlane_b32")
        || instr.name() == "v_readfirstlane_b32"
        || (instr.is_valu() && instr.definitions.len() == 2 && !is_short())
}

/// The two kinds of access that `lds-branch-vmem-war` keeps apart.
#[derive(Clone, Copy, PartialEq, Eq)]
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

    pub fn seen(self) -> Watch {
        if self == Self::Lds { Watch::LdsAccess } else { Watch::VmemAccess }
    }

    pub fn behind_branch(self) -> Watch {
        if self == Self::Lds { Watch::LdsBehindBranch } else { Watch::VmemBehindBranch }
    }
}

pub fn is_call_or_jump(instr: &Instr) -> bool {
    matches!(instr.name(), "s_setpc_b64" | "s_swappc_b64" | "s_call_b64")
}

/// The compiler counts `s_getpc_b64` too, though it goes nowhere.
pub fn is_branch(instr: &Instr) -> bool {
    let name = instr.name();
    instr.is_salu()
        && (is_call_or_jump(instr)
            || matches!(name, "s_branch" | "s_getpc_b64")
            || name.starts_with("s_cbranch_")
            || name.starts_with("s_subvector_loop_"))
}

pub fn drains(instr: &Instr, counter: Counter) -> bool {
    WaitCounts::of(instr).is_some_and(|counts| counts.get(counter) == Some(0))
}

/// As GFX8 and GFX9 count them.
pub fn wait_states(instr: &Instr) -> u8 {
    instr.nop_states(Generation::Gfx9).unwrap_or(1)
}
