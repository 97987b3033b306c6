//! Hazards in control flow, and verdicts on mitigations. Each single rule is tested by its file of examples.

use super::{NOTHING, findings, first, notes};

#[test]
fn a_hazard_is_followed_round_a_loop_and_its_path_is_given() {
    let text =
        "BB0\nv1 = v_mov_b32 0\nBB1\nv2 = v_mul_f32 v1, v3\nv1 = v_rcp_f32 v0\ns_cbranch_scc1 block:BB1\nBB2\ns_endpgm";
    let finding = first("navi31 32", text);
    assert_eq!((&*finding.rule, finding.line, &finding.path[..]), ("valu-trans-use", 4, &[(5, 6), (4, 4)][..]));
}

#[test]
fn one_unguarded_path_is_enough() {
    let text = "BB0\nv1 = v_rcp_f32 v0\ns_cbranch_scc0 block:BB2\nBB1\nds_write_b32 v4, v5\nBB2\nv2 = v_mul_f32 v1, v3\ns_endpgm";
    assert_eq!(first("navi31 32", text).path, [(2, 3), (7, 7)]);
    assert_eq!(findings("navi31 32", &text.replace("s_cbranch_scc0 block:BB2", "s0 = s_mov_b32 0")), NOTHING);
}

#[test]
fn a_jump_from_the_middle_of_a_block_skips_the_wait_after_it() {
    let text = "BB0\nv1 = v_rcp_f32 v0\ns_cbranch_scc0 block:BB1\ns_waitcnt_depctr va_vdst(0)\ns_endpgm\nBB1\nv2 = v_mul_f32 v1, v3\ns_endpgm";
    assert_eq!(findings("navi31 32", text), ["missing valu-trans-use 7", "unneeded wait-stronger 4"]);
}

#[test]
fn there_is_no_search_budget() {
    let filler = "s0 = s_mov_b32 0\n".repeat(1000);
    let text = format!("v2 = v_mul_f32 v1, v0\n{filler}v1 = lds_param_load m0 attr0.x\ns_endpgm");
    assert_eq!(findings("navi31 32", &text), ["missing lds-direct-valu 1002"]);
    assert_eq!(findings("navi31 32", &text.replace("v1, v0", "v0, v0")), NOTHING);
}

#[test]
fn the_weakest_form_of_a_mitigation_is_given() {
    let weakest = |target, text| first(target, text).fix.unwrap().code;
    let dpp = "v1 = v_mov_b32 v0\ns0 = s_mov_b32 0\ns_nop imm:4\nv2 = v_add_f32 v1, v3 row_shr:1\ns_endpgm";
    assert_eq!(weakest("vega10", dpp), ["s_nop"]);
    let trans = "v1 = v_rcp_f32 v0\ns_waitcnt_depctr va_vdst(0) vm_vsrc(0)\nv2 = v_mul_f32 v1, v3\ns_endpgm";
    assert_eq!(weakest("navi31 32", trans), ["s_waitcnt_depctr va_vdst(0)"]);
    let lds = "v2 = v_mul_f32 v1, v0\nv3 = v_mov_b32 0\nv1 = lds_param_load m0 attr0.x wait_vdst:0\ns_endpgm";
    assert_eq!(weakest("navi31 32", lds), ["v1 = lds_param_load m0 attr0.x wait_vdst:1"]);
}

#[test]
fn of_two_waits_that_would_each_do_only_one_is_called_spare() {
    let wait = "s_waitcnt_depctr va_vdst(0)\n";
    let text = format!("v1 = v_rcp_f32 v0\n{wait}{wait}v2 = v_mul_f32 v1, v3\ns_endpgm");
    assert_eq!(findings("navi31 32", &text), ["unneeded wait-stronger 2"]);
}

#[test]
fn what_aco_omits_and_llvm_does_not_is_a_difference() {
    let carry = "v0 = v_mov_b32 s0\nv1, s0 = v_add_co_u32_e64 v1, v2\nv3, s2 = v_addc_co_u32 v3, v4, s0\ns_endpgm";
    assert_eq!(findings("gfx1201 32", carry), ["differs valu-read-sgpr-valu 3"]);

    let start = "BB0\nv2 = v_mul_f32 v1, v0\ns_cbranch_scc0 block:BB2\nBB1\nv3 = v_rcp_f32 v0\ns_branch block:BB3\n";
    let end = "BB2\nv3 = v_mov_b32 0\nBB3\nv1 = lds_param_load m0 attr0.x wait_vdst:1\ns_endpgm";
    assert_eq!(findings("gfx1201 32", &format!("{start}{end}")), ["differs lds-direct-valu 10"]);
    let straight = "v2 = v_mul_f32 v1, v0\nv3 = v_rcp_f32 v0\nv1 = lds_param_load m0 attr0.x wait_vdst:1\ns_endpgm";
    assert_eq!(findings("gfx1201 32", straight)[0], "missing lds-direct-valu 3");
}

#[test]
fn what_came_before_a_fragment_is_unknown() {
    let text = "s0 = s_mov_b32 1\nv0 = v_mov_b32 s0";
    assert_eq!(findings("gfx1201 32", text), ["possible valu-read-sgpr-salu 2"]);
    assert!(notes(&first("gfx1201 32", text)).contains("outside the text"));
    assert_eq!(findings("gfx1201 32", &format!("{text}\ns_endpgm")), NOTHING);
    assert_eq!(findings("navi31 32", "s_waitcnt_depctr va_vdst(0)\nv0 = v_mov_b32 v1"), ["unknown wait-stronger 1"]);
}
