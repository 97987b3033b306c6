//! Which instructions trigger each kind of armed hazard.

use super::classes::{self, Access};
use crate::ir::{Format, Instr, Operand, Reg};
use crate::target::Generation;
use crate::trace::hazards::Watch;

/// What an instruction of the right kind must do to the watched register.
#[derive(Clone, Copy)]
pub enum Contact {
    /// Nothing: the hazard is not about a register.
    Any,
    /// Read it in one of the first so many operands.
    Reads(usize),
    Writes,
    /// Put its first result in the pair that starts there.
    WritesPair,
}

impl Contact {
    const READS: Self = Self::Reads(usize::MAX);

    /// Nothing, if `instr` is not of the kind that triggers `watch`.
    pub fn of(watch: Watch, instr: &Instr, generation: Generation) -> Option<Self> {
        let name = instr.name();
        let (fits, contact) = match watch {
            Watch::ExecWrite => (instr.is_dpp(), Self::Any),
            Watch::VccWrite => (classes::is_div_fmas(instr), Self::Any),
            Watch::StoreData => (classes::is_valu_or_interpolation(instr), Self::Writes),
            Watch::M0ForMessage => (matches!(name, "s_sendmsg" | "s_ttracedata") || instr.is_gds(), Self::Any),
            Watch::M0ForLds => (addresses_lds_by_m0(instr), Self::Any),
            Watch::M0ForMovrel => (name.starts_with("s_movrels_b") || name.starts_with("s_movreld_b"), Self::Any),
            Watch::Setreg => (instr.is_setreg() || name == "s_getreg_b32", Self::Any),
            Watch::Vskip => (!instr.is_salu() && !instr.is_smem(), Self::Any),
            Watch::SmemLoad => (classes::is_smem_with_effect(instr), Self::Any),
            Watch::SmemAlone => (instr.is_smem(), Self::Any),
            Watch::ClauseReads => (instr.is_smem(), Self::Writes),
            Watch::ClauseWrites => (instr.is_smem(), Self::READS),
            Watch::Load | Watch::Store | Watch::Lds | Watch::Sample | Watch::Bvh => match generation {
                Generation::Gfx10 => (instr.is_salu() || instr.is_smem(), Self::Writes),
                _ => (instr.is_lds_direct(), Self::Writes),
            },
            Watch::Vcmpx => (name.starts_with("v_permlane"), Self::Any),
            Watch::ExecRead => (instr.is_valu() && instr.writes_exec(), Self::Any),
            Watch::SmemSource => (classes::has_long_scalar_result(instr), Self::Writes),
            Watch::LdsAccess | Watch::LdsBehindBranch => (Access::of(instr) == Some(Access::Vmem), Self::Any),
            Watch::VmemAccess | Watch::VmemBehindBranch => (Access::of(instr) == Some(Access::Lds), Self::Any),
            Watch::LongNsa => (instr.is_buffer() && has_fragile_offset(instr), Self::Any),
            Watch::Writelane => (instr.is_nsa(), Self::Any),
            Watch::TransResult | Watch::TransPipe => (instr.is_valu(), Self::READS),
            Watch::Mask => (classes::is_alu(instr), Self::Writes),
            Watch::Exposed => (classes::is_alu(instr), Self::WritesPair),
            Watch::ValuWritten if generation == Generation::Gfx12 => (instr.is_valu(), Self::READS),
            Watch::SaluWritten | Watch::ValuWritten => (classes::is_alu(instr), Self::READS),
            // Of three operands the last is the accumulator; of four, the third is the sparse index.
            Watch::Product => {
                (classes::is_matrix_multiply(instr), Self::Reads(2 + usize::from(instr.operands.len() == 4)))
            }
        };
        fits.then_some(contact)
    }

    pub fn touches(self, instr: &Instr, reg: Option<Reg>) -> bool {
        match (self, reg) {
            (Self::Any, _) | (_, None) => true,
            (Self::Reads(count), Some(reg)) => {
                instr.operands.iter().take(count).filter_map(Operand::reg).any(|range| range.contains(reg))
            }
            (Self::Writes, Some(reg)) => instr.definition_regs().any(|range| range.contains(reg)),
            (Self::WritesPair, Some(reg)) => {
                classes::first_result(instr).is_some_and(|range| pair_of(range.first) == reg)
            }
        }
    }
}

/// The even register of the pair that holds `reg`.
pub fn pair_of(reg: Reg) -> Reg {
    Reg(reg.0 - reg.0 % 2)
}

fn addresses_lds_by_m0(instr: &Instr) -> bool {
    match instr.format() {
        Format::Vintrp => true,
        Format::Global | Format::Scratch => instr.modifiers.has("lds"),
        _ => matches!(instr.name(), "ds_read_addtid_b32" | "ds_write_addtid_b32" | "buffer_store_lds_dword"),
    }
}

fn has_fragile_offset(instr: &Instr) -> bool {
    const BITS_1_AND_2: i64 = 0b110;
    instr.modifiers.number("offset").is_some_and(|offset| offset & BITS_1_AND_2 != 0)
}
