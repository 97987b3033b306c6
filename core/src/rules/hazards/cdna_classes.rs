//! The kinds of instruction that the rules of CDNA tell apart.

use crate::ir::{Format, Instr, Op, OpFlags, Reg, RegRange};

/// `HW_REG_MODE` and `HW_REG_TRAPSTS`.
pub const MODE_REGISTER: u8 = 1;
pub const TRAP_STATUS_REGISTER: u8 = 3;
pub const FLAT_SCRATCH: RegRange = RegRange::new(Reg(102), 2);

/// A VGPR, as opposed to an accumulation register.
pub fn is_plain_vgpr(reg: Reg) -> bool {
    reg.is_vector() && !reg.is_accumulator()
}

/// A VALU that is no matrix instruction.
pub fn is_ordinary_valu(instr: &Instr) -> bool {
    instr.is_valu() && !instr.is_mfma()
}

pub fn is_dot(instr: &Instr) -> bool {
    instr.is(OpFlags::DOT)
}

pub fn is_dgemm(instr: &Instr) -> bool {
    instr.is(OpFlags::DGEMM)
}

pub fn is_double_fma(instr: &Instr) -> bool {
    matches!(instr.op(), Op::V_FMA_F64 | Op::V_FMAC_F64)
}

/// `v_readlane_b32` or `v_readfirstlane_b32`.
pub fn reads_one_lane(instr: &Instr) -> bool {
    instr.is(OpFlags::READLANE) || instr.op() == Op::V_READFIRSTLANE_B32
}

/// The number of the hardware register that an `s_setreg` or `s_getreg` names.
pub fn hardware_register(instr: &Instr) -> Option<u8> {
    (instr.is(OpFlags::SETREG) || instr.op() == Op::S_GETREG_B32).then(|| (instr.immediate() & 0x3f) as u8)
}

pub fn sends_m0(instr: &Instr) -> bool {
    instr.is(OpFlags::MESSAGE)
        || instr.op() == Op::S_TTRACEDATA
        || instr.is_gds()
        || (instr.is_ds() && instr.name().starts_with("ds_gws"))
}

pub fn addresses_lds_by_m0(instr: &Instr) -> bool {
    instr.is_fill()
        || instr.format() == Format::Vintrp
        || matches!(instr.op(), Op::DS_READ_ADDTID_B32 | Op::DS_WRITE_ADDTID_B32 | Op::BUFFER_STORE_LDS_DWORD)
}

/// The data of a store or atomic, if it is more than two registers wide. A buffer store counts only with a constant offset.
pub fn wide_store_data(instr: &Instr) -> Option<RegRange> {
    wide_data(instr).filter(|_| !has_sgpr_offset(instr))
}

/// The same for the buffer stores whose offset is an SGPR.
pub fn wide_store_data_with_sgpr_offset(instr: &Instr) -> Option<RegRange> {
    wide_data(instr).filter(|_| has_sgpr_offset(instr))
}

fn has_sgpr_offset(instr: &Instr) -> bool {
    instr.is_buffer() && instr.operands.get(2).is_some_and(|offset| !offset.is_constant())
}

fn wide_data(instr: &Instr) -> Option<RegRange> {
    let data = match &instr.operands[..] {
        [_, _, _, data] if instr.is_buffer() => data,
        [_, _, data] if instr.is_flat_like() => data,
        _ => return None,
    };
    data.reg().filter(|data| data.first.is_vector() && data.count > 2)
}

/// Whether it is a VALU whose result is moved to another position in its register.
pub fn is_part_write(instr: &Instr) -> bool {
    instr.is_valu()
        && (instr.modifiers.value("dst_sel").is_some_and(|part| part != "dword")
            || instr.modifiers.has("opsel_hi")
            || instr.is(OpFlags::NIBBLE_SELECT)
            || (instr.is(OpFlags::BYTE_SELECT)
                && [2, 3].iter().any(|&at| instr.modifiers.entry("op_sel", at) == Some(true)))
            || (instr.op() == Op::V_FMA_MIXHI_F16 && instr.modifiers.entry("op_sel_hi", 0) == Some(true)))
}

/// Whether LLVM takes it for a part write, though it is none. In a packed instruction, the bit that elsewhere selects the
/// result's half is the first of `op_sel_hi`.
pub fn passes_for_part_write(instr: &Instr) -> bool {
    let is_mixed = matches!(instr.op(), Op::V_FMA_MIX_F32 | Op::V_FMA_MIXLO_F16);
    let is_packed =
        instr.format() == Format::Vop3p && ["v_pk_", "v_dot2_"].iter().any(|it| instr.name().starts_with(it));
    (is_mixed || is_packed) && instr.modifiers.entry("op_sel_hi", 0).unwrap_or(is_packed)
}

/// The result of an instruction that fills one half and keeps the other. The text does not list it among the operands.
pub fn merged_result(instr: &Instr) -> Option<RegRange> {
    instr.definition_regs().next().filter(|_| matches!(instr.op(), Op::V_FMA_MIXLO_F16 | Op::V_FMA_MIXHI_F16))
}

/// The result of an SDWA instruction with `UNUSED_PRESERVE`.
pub fn preserved_result(instr: &Instr) -> Option<RegRange> {
    instr.definition_regs().next().filter(|_| instr.modifiers.has("dst_preserve"))
}

/// Whether operand `index` is the lane mask of a selection, or a carry-in.
pub fn is_mask_operand(instr: &Instr, index: usize) -> bool {
    index + 1 == instr.operands.len() && instr.is(OpFlags::SELECT | OpFlags::CARRY_IN | OpFlags::DIV_FMAS)
}

/// Whether it is a 64-bit shift, whose first operand is the amount.
pub fn is_wide_shift(instr: &Instr) -> bool {
    matches!(instr.op(), Op::V_LSHLREV_B64_E64 | Op::V_LSHRREV_B64 | Op::V_ASHRREV_I64)
}
