use super::{flawless, in_aco_terms, read};
use crate::ir::{AluDelay, Counter, Delay, Depctr, DepctrField, InstrId, WaitCounts};
use crate::testing;
use crate::text::{Severity, print};

/// Each line is `assembly => ACO`.
fn assert_meanings(gpu: &str, lanes: u32, table: &str) {
    for (assembly, aco) in table.lines().map(|line| line.split_once(" => ").unwrap()) {
        assert_eq!(in_aco_terms(&flawless(assembly, gpu, lanes)), [aco]);
    }
}

#[test]
fn a_mnemonic_depends_on_the_generation() {
    assert_meanings(
        "polaris10",
        64,
        "v_add_u32_e32 v1, vcc, s0, v0 => v1, vcc = v_add_co_u32 s0, v0
        ds_read_b32 v0, v1 offset:16 => v0 = ds_read_b32 v1, m0 offset0:16
        v_cmpx_eq_u32 vcc, 0, v4 => vcc, exec = v_cmpx_eq_u32 0, v4",
    );
    assert_meanings("vega10", 64, "v_add_u32_e32 v1, s0, v0 => v1 = v_add_u32 s0, v0");
    assert_meanings(
        "navi21",
        32,
        "v_cmpx_ne_u32_e32 0, v4 => exec_lo = v_cmpx_lg_u32 0, v4
        v_interp_p2_f32_e32 v6, v1, attr0.y => v6 = v_interp_p2_f32 v1, m0, v6 attr0.y",
    );
    assert_meanings(
        "navi31",
        32,
        "v_interp_p2_f32 v5, v2, v1, v4 => v5 = v_interp_p2_f32_inreg v2, v1, v4 wait_exp:0
        global_load_dword v0, v1, s[0:1] => v0 = global_load_dword v1, s[0-1]",
    );
    assert_meanings("gfx1201", 32, "s_add_co_ci_u32 s1, s1, 0 => s1, scc = s_addc_u32 s1, 0, scc");
}

#[test]
fn implied_registers_are_supplied() {
    assert_meanings("navi31", 32, "s_and_saveexec_b32 s0, s1 => s0, scc, exec_lo = s_and_saveexec_b32 s1, exec_lo
        s_cmov_b32 s0, s1 => s0 = s_cmov_b32 s1, s0, scc
        s_addk_i32 s3, 0x8000 => s3, scc = s_addk_i32 s3 imm:-32768
        s_setreg_b32 hwreg(HW_REG_MODE, 0, 8), s0 => s_setreg_b32 s0 imm:14337
        v_fmamk_f32 v0, v1, 0x41200000, v2 => v0 = v_fmamk_f32 v1, v2, 0x41200000
        v_div_fmas_f32 v0, v1, v2, v3 => v0 = v_div_fmas_f32 v1, v2, v3, vcc_lo
        v_swap_b32 v0, v1 => v0, v1 = v_swap_b32 v1, v0
        v_cmp_lt_f32 v0, v1 => vcc_lo = v_cmp_lt_f32 v0, v1
        v_cndmask_b32 v0, v1, v2 => v0 = v_cndmask_b32 v1, v2, vcc_lo
        v_add_co_ci_u32 v0, v1, v2 => v0, vcc_lo = v_addc_co_u32 v1, v2, vcc_lo
        v_dual_fmac_f32 v0, v1, v2 :: v_dual_cndmask_b32 v3, v4, v5 => v0 = v_dual_fmac_f32 v1, v2, v0 :: v3 = v_dual_cndmask_b32 v4, v5, vcc_lo");
}

#[test]
fn memory_operands_take_the_compilers_order() {
    assert_meanings("navi31", 32, "global_atomic_add_u32 v2, v7, v6, s[4:5] glc => v2 = global_atomic_add v7, s[4-5], v6 glc
        global_atomic_add_u32 v7, v6, s[4:5] => global_atomic_add v7, s[4-5], v6
        flat_store_b32 v[0:1], v2 => flat_store_dword v[0-1], undef, v2
        s_load_b32 s0, s[2:3], s12 offset:0x20 => s0 = s_load_dword s[2-3], 32, s12
        s_load_b32 s0, s[2:3], null => s0 = s_load_dword s[2-3], 0
        buffer_load_b32 v[0:1], off, s[4:7], 0 tfe => v[0-1] = buffer_load_dword s[4-7], undef, 0, v[0-1] tfe
        image_load v3, [v2, v6], s[8:15] dmask:0x1 dim:SQ_RSRC_IMG_2D unorm => v3 = image_load s[8-15], undef, undef, v2, v6 dmask:x 2d unrm
        lds_param_load v2, attr0.z => v2 = lds_param_load m0 attr0.z wait_vdst:0");
    assert_meanings(
        "vega10",
        64,
        "s_store_dword s4, s[0:1], 0x10 => s_store_dword s[0-1], 16, s4
        buffer_load_dword v1, s[4:7], 0 offen lds => buffer_load_dword s[4-7], v1, 0, m0 offen lds
        exp mrt0 v0, v0, v1, v1 done compr vm => exp v0, v1, undef, undef done compr vm mrt0",
    );
    assert_meanings("gfx1201", 32, "global_atomic_add_u32 v2, v7, v6, s[4:5] th:TH_ATOMIC_RETURN scope:SCOPE_DEV => v2 = global_atomic_add v7, s[4-5], v6 atomic_return device
        ds_param_load v2, attr0.z wait_va_vdst:15 => v2 = lds_param_load m0 attr0.z wait_vsrc:0");
    assert_meanings("gfx942", 64, "v_mfma_f32_16x16x16_f16 a[0:3], v[0:1], v[2:3], a[0:3] => a[0-3] = v_mfma_f32_16x16x16_f16 v[0-1], v[2-3], a[0-3]
        v_accvgpr_read_b32 v0, a16 => v0 = v_accvgpr_read_b32 a16");
}

#[test]
fn waits_have_many_spellings() {
    assert_meanings("navi31", 64, "s_waitcnt 0x3f7 => s_waitcnt vmcnt(0)
        s_waitcnt 0xfc07 => s_waitcnt lgkmcnt(0)
        s_waitcnt vmcnt_sat(99) & lgkmcnt(1), expcnt(7) => s_waitcnt lgkmcnt(1)
        s_waitcnt_vscnt null, 0x0 => s_waitcnt_vscnt null imm:0
        s_waitcnt_depctr 0xfff => s_waitcnt_depctr va_vdst(0)
        s_waitcnt_depctr 0xfffe => s_waitcnt_depctr sa_sdst(0)
        s_waitcnt_depctr 0xff9e => s_waitcnt_depctr sa_sdst(0)
        s_delay_alu 0x91 => s_delay_alu valu_dep_1 next valu_dep_1
        s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(SALU_CYCLE_1) => s_delay_alu valu_dep_2 skip_1 salu_cycle_1
        s_sendmsg 3 => s_sendmsg sendmsg(dealloc_vgprs)
        s_wait_event 0 => s_wait_event wait_export_ready");
    assert_meanings(
        "gfx1201",
        32,
        "s_wait_alu depctr_va_vdst(0) => s_waitcnt_depctr va_vdst(0)
        s_wait_loadcnt_dscnt 0x100 => s_wait_loadcnt_dscnt dscnt(0) loadcnt(1)
        s_wait_event 0 => s_wait_event",
    );
}

#[test]
fn people_write_loosely() {
    assert_meanings(
        "navi21",
        64,
        "V_ADD_F32 V0, -|V1|, 1.5 MUL:2 => v0 = v_add_f32 -|v1|, 0x3fc00000 *2
        buffer_load_dword v0, v1, s[4:7], 0, offen offset: 4 * 2 => v0 = buffer_load_dword s[4-7], v1, 0 offen offset:8
        s_nop 0   <-- why? => s_nop
        exp pos0, v0, v1, v2, v3 done => exp v0, v1, v2, v3 done pos0",
    );
}

#[test]
fn a_high_half_is_not_a_high_register() {
    assert_meanings(
        "navi31",
        32,
        "v_cvt_f16_f32_e32 v155, v147 => v27[16:32] = v_cvt_f16_f32 v147
        v_cvt_f16_f32_e64 v155, v19 => v155 = v_cvt_f16_f32 v19
        v_cvt_f32_f16_e32 v155, v3.h => v155 = v_cvt_f32_f16 v3[16:32]",
    );
}

#[test]
fn only_a_disassemblers_image_ranges_are_resized() {
    let line = "image_sample_c_d v9, v[16:31], s[8:15], s[20:23] dmask:0x3 dim:SQ_RSRC_IMG_2D";
    let sizes = |text: &str| {
        let program = flawless(text, "navi21", 64);
        (program[InstrId(0)].writes().count(), program[InstrId(0)].operand_reg(3).unwrap().count)
    };
    assert_eq!(sizes(line), (1, 16));
    assert_eq!(sizes(&format!("{line} ; f0a80108 00a20910")), (2, 7));
}

#[test]
fn an_address_that_a_gfx12_disassembly_leaves_out_is_not_guessed() {
    let line = "image_store v4, v1, s[8:15] dmask:0x1 dim:SQ_RSRC_IMG_2D ; d0418001 00001004 00000001";
    let addresses = |gpu| flawless(line, gpu, 32)[InstrId(0)].operand_reg(3).unwrap().count;
    assert_eq!(["navi31", "gfx1201"].map(addresses), [2, 1]);
}

#[test]
fn a_faulty_line_is_named_and_cannot_be_crossed() {
    for (text, column, cause) in [
        ("v_fma_f32 v0, v1", 1, "cut short"),
        ("v_add_f32 v0, v1,", 1, "cut short"),
        ("s_load_b64 s[0:", 12, "not closed"),
        ("global_load_b32 v0", 1, "cut short"),
        ("s_waitcnt", 1, "cut short"),
        ("s_waitcnt vmcnt(", 11, "brackets"),
        ("v_dual_mov_b32 v0, v1", 1, "half of"),
        ("v_mov_b32 v256, 0", 11, "no such register"),
        ("v_mov_b32 v[acc+1], 0", 13, "`acc` has no value"),
        ("v_mov_b32 4, v0", 11, "register to write"),
        ("v_mov_b32 v0, 1/0", 15, "no value"),
        ("s_endpgm[1]  812 abort", 1, "mixed"),
    ] {
        let (program, diagnostics) = read(&format!("v_nop\n{text}"), "navi31", 32);
        assert!(program[InstrId(1)].is_opaque(), "{text}");
        let [only] = &diagnostics[..] else { panic!("{text}: {diagnostics:?}") };
        assert_eq!((only.severity, only.line, only.column), (Severity::Error, 2, column), "{text}");
        assert!(only.message.contains(cause), "{text}: {}", only.message);
    }
}

#[test]
fn new_instructions_are_spelt_for_the_generation() {
    let mut counts = WaitCounts::single(Counter::Vm, 1);
    counts.tighten(Counter::Lgkm, 0);
    counts.tighten(Counter::Vs, 2);
    let delay = AluDelay { first: Some(Delay::Valu(2)), skip: 1, second: Some(Delay::SaluCycles(1)) };
    let others = testing::aco("s_nop\ns_clause imm:2\nnull = s_mov_b32 0\nv3 = v_mov_b32 v3\nv_nop");
    for (gpu, waits) in [
        ("navi31", "s_waitcnt_vscnt null, 0x2; s_waitcnt vmcnt(1) lgkmcnt(0); s_waitcnt_depctr"),
        ("gfx1201", "s_wait_loadcnt_dscnt 0x100; s_wait_storecnt 0x2; s_wait_alu"),
    ] {
        let program = flawless("s_endpgm", gpu, 32);
        let mut made = counts.to_instrs(program.spelling.unwrap());
        made.extend([Depctr::draining([DepctrField::VaVdst]).to_instr(), delay.to_instr()]);
        made.extend(others.instrs().map(|(_, instr)| instr.clone()));
        let lines: Vec<_> = made.iter().map(|instr| print::instruction(&program, instr)).collect();
        let rest = "depctr_va_vdst(0); s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(SALU_CYCLE_1); \
            s_nop 0; s_clause 0x2; s_mov_b32 null, 0; v_mov_b32 v3, v3; v_nop";
        assert_eq!(lines.join("; "), format!("{waits} {rest}"));
        let again = flawless(&lines.join("\n"), gpu, 32);
        assert!(again.instrs().zip(&made).all(|((_, read), made)| read.same_as(made)));
    }
}

#[test]
fn a_changed_field_is_patched_into_the_text() {
    for (gpu, text, name, count, expected) in [
        (
            "navi31",
            "v_interp_p10_f32 v9, v3, v0, v3 wait_exp:7",
            "wait_exp",
            Some(1),
            "v_interp_p10_f32 v9, v3, v0, v3 wait_exp:1",
        ),
        ("navi31", "lds_param_load v2, attr0.z", "wait_vdst", None, "lds_param_load v2, attr0.z wait_vdst:15"),
        (
            "gfx1201",
            "ds_direct_load v2 wait_vm_vsrc:1",
            "wait_vdst",
            Some(2),
            "ds_direct_load v2 wait_va_vdst:2 wait_vm_vsrc:1",
        ),
        ("gfx1201", "ds_direct_load v2 wait_vm_vsrc:1", "wait_vsrc", Some(0), "ds_direct_load v2 wait_vm_vsrc:0"),
    ] {
        let mut program = flawless(text, gpu, 32);
        let modifiers = &mut program.instr_mut(InstrId(0)).modifiers;
        modifiers.remove(name);
        count.into_iter().for_each(|count| modifiers.push(format!("{name}:{count}")));
        assert_eq!(testing::listing(&program), [expected]);
    }
}

#[test]
fn an_instruction_of_another_generation_is_reported_once() {
    let text = "v_mov_b32 v0, v1\ns_wait_kmcnt 0x0\ns_wait_kmcnt 0x1";
    let (program, diagnostics) = read(text, "navi31", 32);
    assert_eq!(program.instr_count(), 3);
    let [warning] = &diagnostics[..] else { panic!("{diagnostics:?}") };
    assert_eq!(warning.line, 2);
    assert!(
        warning.message.starts_with("`s_wait_kmcnt` exists on GFX12, GFX12.5 but not on GFX11"),
        "{}",
        warning.message
    );
    flawless(text, "gfx1200", 32);
    flawless("v_fmaak_f32 v0, v1, v2, 0x1234", "gfx942", 64);
}

/// Each line is `rare => usual`.
fn assert_alike(gpu: &str, symbols: &str, table: &str) {
    for (rare, usual) in table.lines().map(|line| line.split_once(" => ").unwrap()) {
        let [rare, usual] = [rare, usual].map(|line| in_aco_terms(&flawless(&format!("{symbols}\n{line}"), gpu, 64)));
        assert_eq!(rare, usual);
    }
}

#[test]
fn rare_spellings_mean_the_same_as_the_usual_ones() {
    assert_alike(
        "vega10",
        ".set n, 5\n.set lds, 16",
        "global_load_dwordx2 [v2,v3], v0, [s0, s1] => global_load_dwordx2 v[2:3], v0, s[0:1]
        v_add_f64 [v0,v1], -[v2,v3], abs([v4,v5]) => v_add_f64 v[0:1], -v[2:3], |v[4:5]|
        s_mov_b64 [exec_lo,exec_hi], [ttmp4,ttmp5] => s_mov_b64 exec, ttmp[4:5]
        buffer_load_dword v0, off, s[0:3], 0 noglc => buffer_load_dword v0, off, s[0:3], 0
        v_add_f32_e64 v0, v1, v2 noclamp => v_add_f32_e64 v0, v1, v2
        image_load v0, v1, s[0:7] dmask:1 noa16 => image_load v0, v1, s[0:7] dmask:1
        v_mov_b32 v0, .5 => v_mov_b32 v0, 0.5
        v_mov_b32 v0, 1E3 => v_mov_b32 v0, 0x447a0000
        v_mov_b32 v0, -0x1.8p1 => v_mov_b32 v0, -3.0
        v_add_f32 v0, - v1, abs (v2) => v_add_f32 v0, -v1, |v2|
        v_add_f32_e64 v0, v1, | v2 | clamp => v_add_f32_e64 v0, v1, |v2| clamp
        v_mov_b32 v [1], s [2] => v_mov_b32 v1, s2
        ds_read_b32 v0, v1 offset : 16 => ds_read_b32 v0, v1 offset:16
        v_mov_b32 v0, lds => v_mov_b32 v0, 16
        buffer_load_dword off, s[0:3], lds lds => buffer_load_dword off, s[0:3], 16 lds
        s_waitcnt vmcnt (0) => s_waitcnt vmcnt(0)
        s_waitcnt vmcnt(0)lgkmcnt((1)) => s_waitcnt vmcnt(0) lgkmcnt(1)
        s_waitcnt vmcnt_sat(100000) lgkmcnt(0) => s_waitcnt lgkmcnt(0)
        s_waitcnt n*(0) => s_waitcnt 0
        s_getreg_b32 s0, {id: 1} => s_getreg_b32 s0, hwreg(HW_REG_MODE)
        s_setreg_b32 {size: 4, id: HW_REG_MODE, offset: 2}, s0 => s_setreg_b32 hwreg (1, 2, 4), s0
        s_load_dword s4, s[0:1] => s_load_dword s4, s[0:1], 0
        v_mov_b32 v0, v1, => v_mov_b32 v0, v1
        s_nop 1, => s_nop 1",
    );
}

#[test]
fn rare_registers_and_opcodes_are_known() {
    let program =
        flawless("s_mov_b64 tba, tma\ns_mov_b32 tba_hi, tma_lo\ns_mov_b64 ttmp[0:1], ttmp[2:3]", "polaris10", 64);
    let [whole, half, temporaries] = [0, 1, 2].map(|id| program[InstrId(id)].definition_regs().next().unwrap());
    assert!(whole.overlaps(half) && !whole.overlaps(temporaries));
    assert_meanings(
        "gfx1201",
        32,
        "s_alloc_vgpr s4 => scc = s_alloc_vgpr s4
        v_illegal => v_illegal
        scratch_store_block v32, v[0:31], s0 => scratch_store_block v32, s0, v[0-31], m0",
    );
    assert_eq!(flawless("s_mov_b32 s0, done\ndone: s_endpgm", "vega10", 64)[InstrId(0)].operands.len(), 1);
}
