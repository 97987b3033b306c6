use super::*;
use crate::ir::Dialect;
use crate::testing::{self, aco, assert_edits, assert_edits_in, explanations, explanations_in, listing, target};
use crate::trace::Decision;

/// Also checks that a second run adds nothing, and that `strip` undoes the first. Returns the headlines.
#[track_caller]
fn check(gpu: &str, diff: &str) -> String {
    let target = target(gpu, 32);
    let (input, trace) = assert_edits(run, &target, diff);
    let (mut output, _) = testing::run(run, &input, &target, &Model::default());
    let (again, second_trace) = testing::run(run, &output, &target, &Model::default());
    assert_eq!(listing(&again), listing(&output));
    explanations(&output, &target, &second_trace);
    strip(&mut output);
    assert_eq!(listing(&output), listing(&input));
    explanations(&input, &target, &trace).iter().map(|(headline, _)| format!("{}\n", headline.sentence)).collect()
}

/// The rule of each step.
#[track_caller]
fn rules_in_mesa_26(gpu: &str, diff: &str) -> Vec<&'static str> {
    let (model, target) = (Model::mesa("26.1"), target(gpu, 32));
    let (input, trace) = assert_edits_in(model, run, &target, diff);
    explanations_in(model, &input, &target, &trace);
    trace.steps().iter().map(|step| step.event.gist().rule.id).collect()
}

#[test]
fn delays_name_their_producers_and_are_combined() {
    let said = check(
        "navi31",
        "v1 = v_add_f32 v0, v0
         v2 = v_mul_f32 v0, v0
       + s_delay_alu valu_dep_2 next valu_dep_1
         v3 = v_add_f32 v1, v0
         v4 = v_rcp_f32 v3
         v5 = v_mov_b32 0
       + s_delay_alu trans32_dep_1 valu_dep_1
         v6 = v_mul_f32 v4, v5
         s0, scc = s_add_u32 s1, 1
       + s_delay_alu salu_cycle_1
         s2, scc = s_lshl_b32 s0, 2",
    );
    assert!(said.contains("reads `v1` from `v_add_f32` (line 1), 2 VALU instructions back"), "{said}");
}

#[test]
fn forwarding_and_stalls_spare_delays() {
    let said = check(
        "navi31",
        "vcc_lo = v_cmp_lt_f32 v0, v1
         v2 = v_cndmask_b32 v0, v1, vcc_lo
         v3 = ds_read_b32 v2
         s0 = s_mov_b32 1
       + s_delay_alu salu_cycle_1 skip_4 valu_dep_1
         v4 = v_add_f32 s0, v2
       + s_clause imm:1
         v5 = global_load_dword v0, s[2-3]
         v6 = global_load_dword v0, s[2-3] offset:4
         v7 = v_mov_b32 0
         v8 = v_mov_b32 v7",
    );
    assert!(
        said.contains("hands a new lane mask straight to a `v_cndmask`") && said.contains("waits for all VALU results"),
        "{said}"
    );
}

#[test]
fn a_third_condition_is_dropped() {
    check(
        "navi31",
        "v1 = v_rcp_f32 v0
         v2 = v_mov_b32 0
         s0 = s_mov_b32 0
       + s_delay_alu trans32_dep_1 valu_dep_1
         v3 = v_fma_f32 v1, v2, s0",
    );
}

#[test]
fn a_new_mark_merges_with_an_old_one() {
    check("navi31", "v1 = v_rcp_f32 v0\nv1 = v_mov_b32 0\n+ s_delay_alu trans32_dep_1 valu_dep_1\nv2 = v_mov_b32 v1");
}

#[test]
fn double_and_scalar_transcendentals_count_as_such() {
    check("navi31", "v[2-3] = v_rcp_f64 v[0-1]\n+ s_delay_alu trans32_dep_1\nv4 = v_mov_b32 v2");
    check("gfx1201", "s2 = v_s_rcp_f32 s0\n+ s_delay_alu trans32_dep_1\nv4 = v_mov_b32 s2");
}

#[test]
fn a_matrix_multiplication_outlasts_every_mark() {
    check(
        "navi31",
        "v1 = v_rcp_f32 v0\nv[8-15] = v_wmma_f32_16x16x16_f16 v[16-23], v[24-31], 0\nv2 = v_add_f32 v1, v8",
    );
}

#[test]
fn from_mesa_26_matrix_and_double_results_are_announced_like_any_valus() {
    let wmma = "v[8-15] = v_wmma_f32_16x16x16_f16 v[16-23], v[24-31], 0\n+ s_delay_alu valu_dep_1\nv2 = v_mov_b32 v8";
    assert_eq!(rules_in_mesa_26("navi31", wmma), ["delay-wmma"]);
    let double = "v[2-3] = v_rcp_f64 v[0-1]\n+ s_delay_alu valu_dep_1\nv4 = v_mov_b32 v2";
    assert_eq!(rules_in_mesa_26("navi31", double), ["delay-double"]);
}

#[test]
fn a_latch_hands_its_marks_to_the_header_and_not_to_the_next_block() {
    let diff = "BB0
        /* logical preds: / linear preds: / kind: loop-preheader, */
        s_branch block:BB1
        BB1
        /* logical preds: BB0, BB2, / linear preds: BB0, BB2, / kind: loop-header, break, */
      + s_delay_alu valu_dep_1
        v2 = v_rcp_f32 v1
        s_cbranch_scc1 block:BB2
        BB2
        /* logical preds: BB1, / linear preds: BB1, / kind: loop-latch, */
        v1 = v_mov_b32 v2
        BB3
        /* logical preds: BB1, / linear preds: BB1, / kind: loop-exit, */
      + s_delay_alu trans32_dep_1
        v3 = v_add_f32 v1, v2";
    assert_eq!(rules_in_mesa_26("navi31", diff)[..2], ["delay-latch", "delay-emit"]);
}

#[test]
fn from_mesa_26_kinds_follow_the_return_path_and_typed_buffers_mix() {
    let samples = "v1 = image_sample s[0-7], s[8-11], v1: undef, v[4-5] 2d\n".repeat(2);
    check("gfx1150", &format!("+ s_clause imm:1\n{samples}"));
    assert_eq!(rules_in_mesa_26("gfx1150", &samples), ["clause-kind"; 2]);
    assert_eq!(rules_in_mesa_26("navi31", &format!("+ s_clause imm:1\n{samples}")), ["clause-emit"]);
    let atomic = "v1 = global_load_dword v0, s[0-1]\nv2 = global_atomic_pk_add_f16 v0, s[0-1], v3";
    assert_eq!(rules_in_mesa_26("gfx1201", atomic), ["clause-kind"]);
    let buffers = "v1 = buffer_load_dword s[0-3], v0, 0 offen\nv2 = tbuffer_load_format_x s[0-3], v0, 0 offen";
    check("navi31", buffers);
    assert_eq!(rules_in_mesa_26("navi31", &format!("+ s_clause imm:1\n{buffers}")), ["clause-alike"]);
}

#[test]
fn reading_the_first_lane_waits_for_exec() {
    let with = |compare: &str, delay: &str| {
        format!("v1 = v_mov_b32 0\n{compare} v0, v0\n{delay}\ns0 = v_readfirstlane_b32 v1")
    };
    check("navi31", &with("exec_lo = v_cmpx_lt_f32", ""));
    check("navi31", &with("s4 = v_cmp_lt_f32", "+ s_delay_alu valu_dep_2"));
}

#[test]
fn marks_fall_through_but_do_not_jump() {
    check("navi31", "BB0\nv1 = v_rcp_f32 v0\nBB1\n+ s_delay_alu trans32_dep_1\nv2 = v_mov_b32 v1");
    check("navi31", "BB0\nv1 = v_rcp_f32 v0\ns_branch block:BB1\nBB1\nv2 = v_mov_b32 v1");
}

#[test]
fn null_carries_no_dependency_in_assembly() {
    let mut input = aco("null = s_mov_b32 0\ns0 = s_mov_b32 null");
    input.dialect = Dialect::Assembly;
    run(&mut input, &target("navi31", 32), &Model::default(), &mut Trace::new(false));
    assert_eq!(input.instr_count(), 2);
}

#[test]
fn a_clause_needs_one_descriptor_and_before_gfx11_loads() {
    let with = |stores: &str| {
        format!(
            "+ s_clause imm:1
             v1 = buffer_load_dword s[0-3], v0, 0 offen
             v2 = buffer_load_dword s[0-3], v0, 0 offset:4 offen
             v3 = buffer_load_dword s[4-7], v0, 0 offen
             {stores}
             buffer_store_dword s[4-7], v0, 0, v8 offen
             buffer_store_dword s[4-7], v0, 0, v9 offset:4 offen"
        )
    };
    assert!(
        check("navi31", &with("+ s_clause imm:1"))
            .contains("it uses another descriptor (the registers that say which buffer or image), `s[4-7]`")
    );
    assert!(check("navi21", &with("")).contains("before GFX11 only loads get an `s_clause`"));
    check("vega10", &with("").replace("+ s_clause imm:1", ""));
}

#[test]
fn a_clause_has_a_longest_length() {
    let loads = |count| "v1 = global_load_dword v0, s[0-1]\n".repeat(count);
    check("navi21", &format!("+ s_clause imm:62\n{}+ s_clause imm:1\n{}", loads(63), loads(2)));
    check("navi31", &format!("+ s_clause imm:31\n{}", loads(33)));
}

#[test]
fn some_atomics_count_as_loads() {
    let after_load = |atomic: &str| format!("v1 = global_load_dword v0, s[0-1]\nv2 = {atomic} v0, s[0-1], v3");
    check("gfx1201", &after_load("global_atomic_add"));
    check("gfx1201", &format!("+ s_clause imm:1\n{}", after_load("global_atomic_pk_add_f16")));
}

#[test]
fn scattered_addresses_are_in_no_clause_on_gfx10() {
    let samples = "v1 = image_sample s[0-7], s[8-11], v1: undef, v4, v6 2d\n".repeat(2);
    assert!(check("navi10", &samples).contains("registers that are not consecutive"));
    check("navi21", &format!("+ s_clause imm:1\n{samples}"));
}
