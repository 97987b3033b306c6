//! Guesses the format, class and flags of an opcode that the table lacks, from its name.
//!
//! Such names come from newer compilers and from MIR. An opcode of the table never comes here.

use super::names::{contains, starts};
use super::{Class, Format, OpFlags};

/// `b32`, `f16`, `u24`, `bf16` and so on.
fn is_type(part: &str) -> bool {
    let width = part.trim_start_matches(['b', 'f', 'i', 'u']);
    width.len() < part.len() && !width.is_empty() && width.bytes().all(|byte| byte.is_ascii_digit())
}

/// The flags that go with how a name starts.
const FLAGS: &[(OpFlags, &str)] = &[
    (OpFlags::CONDITIONAL_BRANCH, "s_cbranch"),
    (OpFlags::TESTS_SCC, "s_cbranch_scc"),
    (OpFlags::TESTS_VCC, "s_cbranch_vcc"),
    (OpFlags::TESTS_EXEC, "s_cbranch_exec"),
    (OpFlags::SUBVECTOR_LOOP, "s_subvector_loop"),
    (OpFlags::ENDS_PROGRAM, "s_endpgm"),
    (OpFlags::EARLY_EXIT, "p_exit_early_if"),
    (OpFlags::WORKGROUP_BARRIER, "s_barrier"),
    (OpFlags::COUNTER_WAIT, "s_waitcnt"),
    (OpFlags::MESSAGE, "s_sendmsg"),
    (OpFlags::AWAITS_REPLY, "s_sendmsg_rtn"),
    (OpFlags::HIDDEN_STATE, "s_getreg s_setreg s_setvskip s_set_gpr_idx s_alloc_vgpr"),
    (OpFlags::SETREG, "s_setreg"),
    (OpFlags::MOVREL, "s_movrel v_movrel"),
    (OpFlags::COMPARE, "v_cmp"),
    (OpFlags::DIV_FMAS, "v_div_fmas"),
    (OpFlags::READLANE, "v_readlane_b32"),
    (OpFlags::WRITELANE, "v_writelane_b32"),
    (OpFlags::PERMLANE, "v_permlane"),
    (OpFlags::WMMA, "v_wmma_ v_swmmac_"),
    (OpFlags::BVH, "image_bvh"),
    (OpFlags::SCALAR_BUFFER, "s_buffer_"),
    (OpFlags::SCALAR_BUFFER_LOAD, "s_buffer_load"),
    (OpFlags::POPS, "p_pops"),
    (OpFlags::SETS_EXEC, "v_cmpx"),
    (OpFlags::USES_SAMPLER, "image_sample image_gather image_get_lod"),
    (OpFlags::READS_RESULT, "s_addk s_mulk s_cmov s_bitset s_fmac v_mac v_fmac v_pk_fmac v_dual_fmac v_dual_dot2acc"),
    (OpFlags::READS_RESULT, "v_writelane v_swmmac v_smfmac v_cvt_pkaccum v_dot2c v_dot4c v_dot8c"),
];

pub(super) fn flags(name: &str) -> OpFlags {
    let mut flags: OpFlags = FLAGS.iter().filter(|(_, words)| starts(name, words)).map(|&(flag, _)| flag).collect();
    flags.set(OpFlags::ATOMIC, name.contains("atomic") && !name.starts_with("ds_"));
    flags.set(OpFlags::INVALIDATES_CACHE, name.contains("inv"));
    flags.set(OpFlags::WRITES_BACK_CACHE, name.contains("_wb"));
    if name.contains("_ld_scale") {
        flags -= OpFlags::WMMA;
    }
    if name.starts_with("s_wait_") && name.ends_with("cnt") {
        flags |= OpFlags::COUNTER_WAIT;
    }
    flags
}

pub(super) fn format(name: &str) -> Format {
    let (family, rest) = name.split_once('_').unwrap_or((name, ""));
    match family {
        "exp" => Format::Exp,
        _ if rest.is_empty() => Format::Unknown,
        "p" => pseudo_format(rest),
        "s" => scalar_format(rest),
        "v" if rest.starts_with("interp_") && !rest.ends_with("_inreg") => Format::Vintrp,
        "v" => vector_format(rest),
        "ds" => Format::Ds,
        "lds" => Format::Ldsdir,
        "buffer" => Format::Mubuf,
        "tbuffer" => Format::Mtbuf,
        "image" => Format::Mimg,
        "flat" => Format::Flat,
        "global" | "cluster" | "tensor" => Format::Global,
        "scratch" => Format::Scratch,
        _ => Format::Unknown,
    }
}

fn pseudo_format(name: &str) -> Format {
    match name {
        "constaddr_getpc" | "resumeaddr_getpc" | "load_symbol" | "s_cvt_f16_f32_rtne" => Format::Sop1,
        "v_cvt_f16_f32_rtne" => Format::Vop1,
        "v_cvt_pk_u8_f32" => Format::Vop3,
        "barrier" => Format::PseudoBarrier,
        _ if name.ends_with("_addlo") => Format::Sop2,
        _ if starts(name, "branch cbranch") => Format::PseudoBranch,
        _ if name == "reduce" || name.ends_with("_scan") => Format::PseudoReduction,
        _ => Format::Pseudo,
    }
}

fn scalar_format(name: &str) -> Format {
    const MEMORY: &str = "load store buffer scratch atomic dcache atc prefetch gl1 mem get_waveid";
    const IMMEDIATE: &str = "movk cmovk cmpk addk mulk getreg setreg call version subvector cbranch_i_";
    const UNARY: &str = "mov cmov not wqm brev bcnt ff flbit sext bitset bitreplicate quadmask abs_ getpc setpc \
        swappc alloc_vgpr rfe cvt ceil floor trunc rndne sendmsg_rtn barrier_signal barrier_init barrier_join get_barrier \
        wakeup_barrier sleep_var cbranch_join set_gpr_idx_idx";
    match name {
        _ if starts(name, MEMORY) => Format::Smem,
        _ if starts(name, IMMEDIATE) || (name.starts_with("waitcnt_") && name.ends_with("cnt")) => Format::Sopk,
        _ if starts(name, "cmp_ bitcmp setvskip set_gpr_idx_on") => Format::Sopc,
        _ if starts(name, "cvt_pk cbranch_g_ rfe_restore") => Format::Sop2,
        _ if starts(name, UNARY) || contains(name, "saveexec wrexec") => Format::Sop1,
        _ if name.rsplit('_').next().is_some_and(is_type) => Format::Sop2,
        _ => Format::Sopp,
    }
}

fn vector_format(name: &str) -> Format {
    const SHORT: &str = "pk_fmac dot2c dot4c dot8c cvt_pkrtz lshlrev_b64 readlane writelane mbcnt_hi ldexp_f16 cndmask_b32 mul_lo_u16 \
        add_nc_u64 sub_nc_u64";
    const UNARY: &str = "mov not nop bfrev ffb ceil floor trunc rndne fract frexp rcp rsq sqrt log exp sin cos tanh swap \
        sat readfirstlane permlane64 permlane16_swap permlane32_swap prng clrexcp pipeflush screen cvt_pk_f32 cvt_pk_f16_bf8 cvt_pk_f16_fp8 accvgpr";
    const BINARY: &str = "add addc sub subb subrev subbrev mul min max and or xor xnor lshl lshr ashr lshlrev lshrrev \
        ashrrev mac fmac madak madmk fmaak fmamk";
    let (operation, rest) = name.split_once('_').unwrap_or((name, ""));
    let only_types = rest.split('_').skip_while(|part| matches!(*part, "co" | "legacy")).all(is_type);
    match name {
        _ if operation == "dual" => Format::Vopd,
        _ if name.starts_with("cmp") => Format::Vopc,
        _ if name.ends_with("_inreg") => Format::VinterpInreg,
        _ if name.ends_with("_e64") || operation == "s" => Format::Vop3,
        _ if starts(name, SHORT) || (name.starts_with("mul_hi_") && name.ends_with("24")) => Format::Vop2,
        _ if starts(name, "pk_ fma_mix accvgpr_read accvgpr_write wmma swmmac mfma smfmac") => Format::Vop3p,
        _ if name.starts_with("dot") && starts(rest, "f32 i32 u32") => Format::Vop3p,
        _ if starts(name, UNARY) || (operation == "cvt" && !starts(rest, "pk sr scale")) => Format::Vop1,
        _ if starts(name, "add_i sub_i and_b16 or_b16 xor_b16 mul_lo mul_hi min_i64 min_u64 max_i64 max_u64") => {
            Format::Vop3
        }
        _ if starts(name, "lsh ash") && name.ends_with("64") => Format::Vop3,
        _ if only_types && BINARY.split(' ').any(|known| known == operation) => Format::Vop2,
        _ => Format::Vop3,
    }
}

pub(super) fn class(name: &str, format: Format) -> Class {
    use Format::*;
    let rest = name.get(2..).unwrap_or_default();
    match format {
        Pseudo | PseudoBranch | PseudoBarrier | PseudoReduction | Unknown => Class::Other,
        Smem => Class::Smem,
        Ds | Ldsdir => Class::Ds,
        Exp => Class::Exp,
        Mubuf | Mtbuf | Mimg | Flat | Global | Scratch => Class::Vmem,
        Sop1 | Sop2 | Sopc | Sopk | Sopp => scalar_class(rest),
        Vop1 | Vop2 | Vopc | Vop3 | Vop3p | Vopd | VinterpInreg | Vintrp => vector_class(rest, format),
    }
}

fn scalar_class(name: &str) -> Class {
    match name {
        "trap" => Class::Other,
        "sendmsg" | "sendmsghalt" => Class::Sendmsg,
        "wait_event" => Class::Salu,
        _ if starts(name, "branch cbranch setpc swappc call rfe subvector") => Class::Branch,
        _ if name.contains("barrier") => Class::Barrier,
        _ if starts(name, "wait delay_alu singleuse") => Class::Waitcnt,
        _ if contains(name, "_f16 _f32") => Class::Sfpu,
        _ => Class::Salu,
    }
}

fn vector_class(name: &str, format: Format) -> Class {
    let double = name.contains("f64") && !starts(name, "div_fixup minimum maximum");
    let transcendental = starts(name, "rcp rsq sqrt log exp sin cos tanh");
    match name {
        _ if name.contains("_ld_scale") => Class::Valu32,
        _ if starts(name, "wmma swmmac") => Class::Wmma,
        _ if starts(name, "mfma smfmac") => Class::Mfma,
        _ if name.starts_with("s_") => Class::ValuPseudoScalarTrans,
        _ if transcendental && double => Class::ValuDoubleTranscendental,
        _ if transcendental => Class::ValuTranscendental32,
        _ if double && name.starts_with("cvt") => Class::ValuDoubleConvert,
        _ if double && !name.starts_with("fmac") && (format == Format::Vop2 || name.starts_with("add")) => {
            Class::ValuDoubleAdd
        }
        _ if double => Class::ValuDouble,
        _ if contains(name, "_b64 _i64 _u64") => Class::Valu64,
        "mul_lo_u32" | "mul_lo_i32" | "mul_hi_u32" | "mul_hi_i32" | "mqsad_u32_u8" => Class::ValuQuarterRate32,
        "fma_f32" | "fma_legacy_f32" | "fma_legacy_f16" => Class::ValuFma,
        _ => Class::Valu32,
    }
}
