use super::run;
use crate::compilers::Model;
use crate::testing::{self, aco, listing, target};
use crate::trace::allocate::Event;

/// `result` is the listing without `p_startpgm`, with `; ` between its lines.
#[track_caller]
fn check(ssa: &str, result: &str) {
    let (input, target) = (aco(ssa), target("navi31", 64));
    let (output, trace) = testing::run(run, &input, &target, &Model::default());
    let lines: Vec<_> = listing(&output).into_iter().filter(|line| !line.contains("p_startpgm")).collect();
    assert_eq!(lines.join("; "), result);
    for (headline, evidence) in testing::explanations(&input, &target, &trace) {
        assert!(format!("{}{}", headline.sentence, evidence.detail).contains("illustration"));
    }
}

#[test]
fn a_result_reuses_the_register_of_a_dying_operand() {
    check(
        "v1: %1:v[0], v1: %2:v[1] = p_startpgm
        v1: %3 = v_add_f32 (kill)%1, %2
        v1: %4 = v_mul_f32 %3, %2
        ds_write_b32 %3, %4",
        "v0 = v_add_f32 v0, v1; v1 = v_mul_f32 v0, v1; ds_write_b32 v0, v1",
    );
}

#[test]
fn a_tied_operand_is_copied_only_if_it_lives_on() {
    check(
        "v1: %1:v[0], v1: %2:v[1] = p_startpgm
        v1: %3 = v_fmac_f32 %1, %1, %2
        v1: %4 = v_fmac_f32 %1, %3, %2",
        "v2 = v_mov_b32 v1; v2 = v_fmac_f32 v0, v0, v2; v1 = v_fmac_f32 v0, v2, v1",
    );
}

#[test]
fn scc_is_saved_only_if_something_overwrites_it() {
    check(
        "s1: %1:s[0] = p_startpgm
        s1: %2:scc = s_cmp_eq_u32 %1, 0
        s1: %3:scc = s_cmp_eq_u32 %1, 1
        s1: %4 = s_cselect_b32 1, 2, %3:scc
        s1: %5 = s_cselect_b32 %4, 3, %2:scc",
        "scc = s_cmp_eq_u32 s0, 0; s1 = s_mov_b32 scc; scc = s_cmp_eq_u32 s0, 1; s0 = s_cselect_b32 1, 2, scc; \
         scc = s_cmp_lg_u32 s1, 0; s0 = s_cselect_b32 s0, 3, scc",
    );
}

#[test]
fn a_swap_goes_through_a_spare_register() {
    check(
        "s1: %1:s[0], s1: %2:s[1] = p_startpgm
        s2: %3 = p_create_vector %2, %1
        s1: %4 = s_load_dword %3, 0",
        "s2 = s_mov_b32 s0; s0 = s_mov_b32 s1; s1 = s_mov_b32 s2; s0 = s_load_dword s[0-1], 0",
    );
}

#[test]
fn halves_are_shifted_out_of_and_into_a_register() {
    check(
        "v1: %1:v[0] = p_startpgm
        v2b: %2, v2b: %3 = p_split_vector %1
        v1: %4 = p_create_vector %3, %2
        ds_write_b32 %4, %4",
        "v1 = v_mov_b32 v0; v2 = v_lshrrev_b32 16, v0; v0 = v_mov_b32 v2; v0 = v_lshlrev_b32 16, v0; \
         v0 = v_alignbyte_b32 v1, v0, 2; ds_write_b32 v0, v0",
    );
}

#[test]
fn a_wide_constant_keeps_its_value() {
    check(
        "v2: %1 = p_parallelcopy 1.0\ns2: %0:exec = p_parallelcopy -1\nds_write_b64 %1",
        "v0 = v_mov_b32 0; v1 = v_mov_b32 0x3ff00000; exec = s_mov_b64 -1; ds_write_b64 v[0-1]",
    );
}

#[test]
fn a_lanes_phi_is_fed_before_exec_changes_and_branches_become_real() {
    check(
        "BB0
        /* logical preds: / linear preds: / kind: top-level, */
        v1: %1:v[0] = p_startpgm
        p_logical_end
        s2: %0:exec = p_parallelcopy 1
        p_branch BB1
        BB1
        /* logical preds: BB0, BB2, / linear preds: BB0, BB2, / kind: loop-header, */
        v1: %2 = p_phi 7, %3
        s1: %4:scc = s_cmp_eq_u32 0, 1
        p_cbranch_nz %4:scc BB3, BB2
        BB2
        /* logical preds: BB1, / linear preds: BB1, / kind: continue, */
        v1: %3 = v_add_u32 1, %2
        p_barrier storage:buffer
        p_branch BB1
        BB3
        /* logical preds: BB1, / linear preds: BB1, / kind: loop-exit, */
        s_endpgm",
        "v0 = v_mov_b32 7; exec = s_mov_b64 1; scc = s_cmp_eq_u32 0, 1; s_cbranch_scc1 block:BB3; v0 = v_add_u32 1, v0; \
         p_barrier storage:buffer; s_branch block:BB1; s_endpgm",
    );
}

#[test]
fn it_goes_on_past_the_hardwares_registers_and_says_so() {
    let input = aco("v200: %1 = p_unit_test\nv100: %2 = p_unit_test\np_unit_test %1, %2");
    let (output, trace) = testing::run(run, &input, &target("navi31", 64), &Model::default());
    assert_eq!(listing(&output)[2], "p_unit_test v[0-199], v[200-299]");
    assert!(matches!(trace.steps().last().unwrap().event, Event::Overflowed));
}
