//! The ways in which one instruction may be written.

use crate::harness::wavelens;

fn status(gpu: &str, text: &str) -> i32 {
    wavelens(&format!("check - --gpu {gpu}"), format!("s_nop 0\n{text}\ns_endpgm")).status
}

#[test]
fn every_register_of_a_result_must_be_waited_for() {
    let cases = [
        ("gfx900", "ds_read_b64 [v2,v3], v0", "v3"),
        ("gfx900", "image_sample [v4,v5,v6,v7], v[0:1], s[0:7], s[8:11] dmask:0xf", "v7"),
        ("gfx900", "s_load_dwordx2 [vcc_lo, vcc_hi], [s0,s1]", "vcc_hi"),
        ("gfx1100", "ds_add_gs_reg_rtn v[5:6], v1 offset:32 gds", "v6"),
        ("gfx1100", "ds_bvh_stack_rtn_b32 v0, v1, v2, v[4:7]", "v1"),
        ("gfx1200", "image_bvh8_intersect_ray v[0:9], [v[10:11], v[12:13], v[14:16], v[17:19], v20], s[0:3]", "v19"),
        ("gfx1200", "global_load_block v[0:31], v32, s[0:1]", "v31"),
        ("gfx1200", "ds_bpermute_fi_b32 v0, v1, v2", "v0"),
        ("gfx1200", "buffer_atomic_cond_sub_u32 v0, off, s[0:3], s4 th:TH_ATOMIC_RETURN", "v0"),
        ("gfx900", "image_gather4h v[0:3], v[4:5], s[0:7], s[8:11] dmask:1", "v3"),
        ("gfx1030", "image_sample_cd_g16 v0, v[4:6], s[0:7], s[8:11] dmask:1 dim:1D", "v0"),
    ];
    for (gpu, producer, result) in cases {
        assert_eq!(status(gpu, &format!("{producer}\nv_mov_b32 v40, {result}")), 1, "{producer}");
        assert_eq!(status(gpu, &format!("{producer}\nv_mov_b32 v40, v41")), 0, "{producer}");
    }
}

#[test]
fn the_last_count_of_a_counter_wins() {
    let text = |counts: &str| format!("global_load_dword v1, v0, s[0:1]\ns_waitcnt {counts}\nv_mov_b32 v2, v1");
    assert_eq!(["vmcnt(0) vmcnt(5)", "vmcnt(5) vmcnt(0)"].map(|counts| status("gfx900", &text(counts))), [1, 0]);
}

#[test]
fn a_garbled_operand_is_still_an_error() {
    let lines = [
        "ds_read_b64 [v2,v4], v0",
        "v_mov_b32 v0, vcc_l",
        "v_mov_b32 v0, v",
        "v_mov_b32 v0, v1x",
        "v_cmp_eq_u32 s[0:1], v0,",
        "v_add_f32 v0, v1,",
        "global_load_dword v1, address, s[0:1]",
        "s_waitcnt vmcnt(0) lgkmcnt(",
        "s_getreg_b32 s0, {number: 1}",
    ];
    for line in lines {
        assert_eq!(status("gfx900", line), 2, "{line}");
    }
}

#[test]
fn a_name_that_is_no_label_is_left_to_the_linker_with_a_note() {
    let outcome = wavelens(
        "check - --gpu gfx900",
        "s_mov_b32 s0, table+4\ns_mov_b32 s1, last\nfirst: s_load_dword s2, s[4:5], last-first\nlast: s_endpgm",
    );
    assert_eq!(
        (outcome.status, outcome.stderr.matches("that the linker supplies").count()),
        (0, 1),
        "{}",
        outcome.stderr
    );
}

#[test]
fn a_mir_test_is_read_by_its_code_and_not_by_its_check_lines() {
    let body = "bb.0:\n; CHECK: $vgpr1 = V_MOV_B32_e32 $vgpr0, implicit $exec\n$vgpr1 = COPY $vgpr0\n";
    for text in [format!("---\nname: f\nbody: |\n{body}...\n"), body.into()] {
        let printed = wavelens("run - --gpu gfx900", text).stdout;
        assert!(printed.contains("$vgpr1 = COPY $vgpr0"), "{printed}");
    }
}
