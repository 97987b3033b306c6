//! Operands that cannot share a register with a result, and operands that a result overwrites.

use crate::ir::{Bank, Format, Instr, Place, RegClass};
use crate::target::Generation;

/// Whether operand `index`, at `place`, is still being read when the results are written.
pub fn is_killed_late(instr: &Instr, index: usize, place: Place, generation: Generation) -> bool {
    let defines = |bank| instr.definitions.iter().any(|definition| definition.place.class.bank == bank);
    let writes_wide_mask = || {
        let last = instr.definitions.last().map(|definition| definition.place.class);
        generation >= Generation::Gfx10 && instr.is_valu() && last == Some(RegClass::new(Bank::Scalar, 2))
    };
    match instr.name() {
        _ if place.class.bank == Bank::LinearVector && defines(Bank::Vector) => true,
        "v_addc_co_u32" | "v_subb_co_u32" | "v_subbrev_co_u32" if index == 2 => false,
        _ if place.class.is_scalar() && writes_wide_mask() => true,
        "p_bpermute_readlane" | "p_bpermute_permlane" | "p_bpermute_shared_vgpr" => true,
        "p_dual_src_export_gfx11" | "v_mqsad_u32_u8" => true,
        "p_interp_gfx11" => instr.operands.len() == 7 && index == 5,
        "p_init_scratch" => index + 1 == instr.operands.len(),
        name => index < 2 && (name.starts_with("v_wmma_") || name.starts_with("v_swmmac_")),
    }
}

/// The operand whose register the encoding reuses for the result.
pub fn tied_operand(instr: &Instr) -> Option<usize> {
    let one_result = instr.definitions.len() == 1;
    match instr.name() {
        "v_interp_p2_f32"
        | "v_mac_f32"
        | "v_mac_f16"
        | "v_mac_legacy_f32"
        | "v_fmac_f32"
        | "v_fmac_f16"
        | "v_fmac_legacy_f32"
        | "v_pk_fmac_f16"
        | "v_dot4c_i32_i8"
        | "v_writelane_b32"
        | "v_writelane_b32_e64"
        | "s_fmac_f32"
        | "s_fmac_f16" => Some(2),
        "s_addk_i32" | "s_mulk_i32" | "s_cmovk_i32" => Some(0),
        _ if one_result && instr.format() == Format::Mubuf && instr.operands.len() == 4 => Some(3),
        _ if one_result && instr.format() == Format::Mimg => Some(2),
        _ => None,
    }
}

/// Whether `place` is fixed to a register that a result is fixed to as well, as with `scc` in and `scc` out.
pub(super) fn is_overwritten_in_place(instr: &Instr, place: Place) -> bool {
    place.reg.is_some_and(|read| instr.definition_regs().any(|written| written.overlaps(read)))
}
