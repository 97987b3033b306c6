//! LLVM's cycle counts, which the block scheduler uses only to break ties. Measured on gfx900, gfx1030 and gfx1100.

use super::facts::Family;
use crate::ir::RegClass;
use crate::ir::names::{contains, starts};
use crate::target::Generation;

/// Up to GFX9, for GFX10, and from GFX11.
type Row = [u32; 3];

const SCALAR: Row = [1, 2, 2];
const VECTOR: Row = [1, 5, 5];
const WIDE_VECTOR: Row = [2, 6, 6];

fn pick(row: Row, generation: Generation) -> u32 {
    row[usize::from(generation >= Generation::Gfx10) + usize::from(generation >= Generation::Gfx11)]
}

pub fn of_scalar(generation: Generation) -> u32 {
    pick(SCALAR, generation)
}

/// A copy's cost goes by what it writes.
pub fn of_copy(result: RegClass, generation: Generation) -> u32 {
    let vector = if result.dwords() > 1 { WIDE_VECTOR } else { VECTOR };
    pick(if result.is_scalar() { SCALAR } else { vector }, generation)
}

pub fn of_opcode(name: &str, family: Family, generation: Generation) -> u32 {
    let row = match family {
        Family::Scalar | Family::Lds => [5, 20, 20],
        Family::Export => [4, 16, 16],
        Family::Other => match name {
            "IMPLICIT_DEF" | "KILL" => [0; 3],
            "INLINEASM" => [1; 3],
            _ if name.starts_with("S_BARRIER") => [500, 2000, 2000],
            _ if name.starts_with("S_MOV_B64_IMM") => WIDE_VECTOR,
            _ if name.starts_with("S_") => SCALAR,
            _ => name.strip_prefix("V_").map_or(VECTOR, vector_row),
        },
        _ => [80, 320, 320],
    };
    pick(row, generation)
}

fn vector_row(name: &str) -> Row {
    const CONVERSIONS: &str = "CVT_F32_I32 CVT_F32_U32 CVT_F32_F16 CVT_I32_F32 CVT_U32_F32 CVT_F16_F32";
    match name {
        _ if starts(name, "MOV_B64 LSHL_B64 LSHR_B64 ASHR_I64 LSHLREV_B64 LSHRREV_B64 ASHRREV_I64") => WIDE_VECTOR,
        _ if name.starts_with("CMP") && contains(name, "_I64 _U64") => WIDE_VECTOR,
        _ if starts(name, "RCP_F64 RSQ_F64 SQRT_F64") => [16, 24, 40],
        _ if starts(name, "DIV_SCALE_F64 DIV_FMAS_F64 TRIG_PREOP_F64") => [16, 22, 38],
        _ if starts(name, "DIV_SCALE_F32 DIV_FMAS_F32") => [16, 5, 5],
        _ if name.contains("F64") => [if name.starts_with("CVT") { 4 } else { 8 }, 22, 38],
        _ if starts(name, "RCP_ RSQ_ SQRT_ EXP_ LOG_ SIN_ COS_") => [4, 10, 10],
        _ if starts(name, "MUL_LO_I32 MUL_LO_U32 MUL_HI_I32 MUL_HI_U32 MAD_I64 MAD_U64") && !name.contains("24") => {
            [4, 8, 8]
        }
        _ if starts(name, CONVERSIONS) => [4, 5, 5],
        _ => VECTOR,
    }
}
