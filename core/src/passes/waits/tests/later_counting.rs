//! Where Mesa 26 counts otherwise than 25.0.

use super::*;

/// At its `?`, `diff` gets the wait `old` from 25.0 and `new` from the later releases. Returns what 26.1 says.
#[track_caller]
fn differ(gpu: &str, diff: &str, [old, new]: [&str; 2]) -> Vec<String> {
    let with = |wait: &str| diff.replace('?', &if wait.is_empty() { String::new() } else { format!("+ {wait}") });
    check_in("25.0", &target(gpu), &with(old));
    check_in("26.2", &target(gpu), &with(new));
    check_in("26.1", &target(gpu), &with(new))
}

#[test]
fn a_flat_load_is_counted_unless_it_may_use_lds() {
    let loads = "v1 = flat_load_dword v[8-9]\nv2 = flat_load_dword v[8-9]\n?\nv3 = v_mov_b32 v1";
    let drained = "s_waitcnt lgkmcnt(0) vmcnt(0)";
    differ("polaris10", loads, [drained, "s_waitcnt vmcnt(1)"]);
    differ("polaris10", &loads.replace("v[8-9]", "v[8-9] may_use_lds"), [drained; 2]);
}

#[test]
fn loads_may_fill_the_two_halves_of_a_register() {
    let loads = "v1 = global_load_short_d16 v0, s[0-1]\n?\nv1 = global_load_short_d16_hi v0, s[2-3]";
    let wait = "s_wait_loadcnt imm:0";
    assert_says(&differ("gfx1201", loads, [wait, ""]), "wait-other-half: ");
    differ("gfx1201", &loads.replace("_hi", ""), [wait; 2]);
}

#[test]
fn loads_on_the_two_sides_of_an_if_may_share_a_register() {
    let sides = "BB0
        /* logical preds: / linear preds: / kind: top-level, branch, */
        s_cbranch_execz block:BB2
        BB1
        /* logical preds: BB0, / linear preds: BB0, / kind: uniform, */
        v1 = global_load_dword v0, s[0-1]
        BB2
        /* logical preds: / linear preds: BB0, BB1, / kind: invert, */
        exec, scc = s_andn2_b64 s[4-5], exec
        BB3
        /* logical preds: BB0, / linear preds: BB2, / kind: uniform, */
        ?
        v1 = global_load_dword v0, s[2-3]";
    let wait = "s_wait_loadcnt imm:0";
    assert_says(&differ("gfx1201", sides, [wait, ""]), "wait-other-lanes: ");
    differ("gfx1201", &sides.replace("global_load_dword v0, s[2-3]", "v_mov_b32 0"), [wait; 2]);
}

#[test]
fn every_result_of_a_ray_intersection_is_pending() {
    let diff =
        "v[11-13], v[14-16], v[30-39] = image_bvh8_intersect_ray s[8-11], s4: undef, v1: undef, v[26-29], v[11-17] 1d
        + s_wait_bvhcnt imm:0
        v0 = v_mov_b32 v39";
    check_in("26.1", &target("gfx1201"), diff);
}

#[test]
fn a_multisample_load_goes_through_the_sampler() {
    let loads =
        "v[4-7] = image_msaa_load s[8-15], s4: undef, v1: undef, v[0-2] 2dmsaa\n?\nv4 = global_load_dword v0, s[0-1]";
    differ("navi31", loads, ["", "s_waitcnt vmcnt(0)"]);
}

#[test]
fn a_primitive_export_does_not_age_a_parameter_export() {
    let exports =
        "exp v4, v5, v6, v7 param0\nexp v8, v1: undef, v1: undef, v1: undef en:r*** prim\n?\nv4 = v_mov_b32 0";
    differ("navi21", exports, ["s_waitcnt expcnt(1)", "s_waitcnt expcnt(0)"]);
}

#[test]
fn a_message_does_not_age_one_with_an_answer() {
    let messages =
        "s4 = s_sendmsg_rtn_b32 sendmsg(rtn_get_doorbell)\ns_sendmsg sendmsg(gs_alloc_req)\n?\ns5 = s_mov_b32 s4";
    differ("navi31", messages, ["s_waitcnt lgkmcnt(1)", "s_waitcnt lgkmcnt(0)"]);
}

#[test]
fn jumps_and_calls_wait_for_registers_but_not_for_stores() {
    differ("navi21", "global_store_dword v0, s[0-1], v1\n?\ns_setpc_b64 s[2-3]", ["s_waitcnt_vscnt null imm:0", ""]);
    differ("navi21", "v1 = global_load_dword v0, s[0-1]\n?\ns[4-5] = s_swappc_b64 s[2-3]", ["", "s_waitcnt vmcnt(0)"]);
}

#[test]
fn scalar_stores_are_no_longer_ordered() {
    differ("vega10", "s_buffer_store_dword s[0-3], 0, s4 storage:buffer\n?\ns_dcache_wb", ["s_waitcnt lgkmcnt(0)", ""]);
}

#[test]
fn a_wait_moves_before_mixed_buffer_loads_but_not_before_lds_reads() {
    let pair = |first: &str, second: &str, [early, late]: [&str; 2]| {
        format!("v1 = global_load_dword v0, s[0-1]\n{early}\nv2 = {first}\n{late}\nv3 = {second}")
    };
    let (early, late) = (["+ s_waitcnt vmcnt(0)", ""], ["", "+ s_waitcnt vmcnt(0)"]);
    let lds = |waits| pair("ds_read_b32 v0", "ds_read_b32 v1", waits);
    check_in("25.0", &target("navi31"), &lds(early));
    assert_says(&check_in("26.1", &target("navi31"), &lds(late)), "LDS accesses form no clause");
    let buffers =
        |waits| pair("buffer_load_dword s[4-7], v0, 0 offen", "tbuffer_load_format_x s[4-7], v1, 0 offen", waits);
    check_in("26.1", &target("navi31"), &buffers(early));
}

#[test]
fn a_memory_wait_goes_above_an_alu_wait() {
    let diff =
        "v1 = global_load_dword v0, s[0-1]\n+ s_waitcnt vmcnt(0)\ns_waitcnt_depctr va_vdst(0)\nv2 = v_mov_b32 v1";
    check_in("26.1", &target("navi31"), diff);
}
