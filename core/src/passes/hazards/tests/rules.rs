//! The edges of single rules, and the rules that no example covers.

use super::{check, findings, forced, program};
use crate::passes::hazards::{run, strip};
use crate::target::Target;
use crate::testing::{self, listing, target};
use crate::trace::hazards::{Detail, What};

#[test]
fn an_xnack_clause_must_not_overwrite_its_inputs() {
    let load = "s4 = s_load_dword s[0-1], 0";
    check(&target("raven", 64), &format!("{load}; +s_nop; s0 = s_load_dword s[2-3], 0; s_endpgm"));
    check(&target("raven", 64), &format!("{load}; +s_nop; s5 = s_load_dword s[2-3], s4; s_endpgm"));
    check(&target("raven", 64), &format!("{load}; s5 = s_load_dword s[2-3], 0; s_endpgm"));
    check(&target("vega10", 64), &format!("{load}; s0 = s_load_dword s[2-3], 0; s_endpgm"));
}

#[test]
fn one_nop_serves_the_worst_rule_and_existing_nops_count() {
    let text = "vcc, exec = v_cmpx_lt_f32 v0, v1; s_nop imm:1; v2 = v_mov_b32 0
        +s_nop imm:1; v3 = v_mov_b32 v2 row_shr:1; v4 = v_mov_b32 v2 row_shr:1; s_endpgm";
    let trace = check(&target("vega10", 64), text);
    assert_eq!(findings(&trace).iter().map(|finding| finding.distance).collect::<Vec<_>>(), [0, 3]);
}

#[test]
fn a_scalar_overwrite_hides_an_earlier_valu_write() {
    let (write, load) = ("s4 = v_readfirstlane_b32 v0", "v1 = global_load_dword v0, s[4-5]; s_endpgm");
    check(&target("vega10", 64), &format!("{write}; s[4-5] = s_mov_b64 0; {load}"));
    check(&target("vega10", 64), &format!("{write}; s5 = s_mov_b32 0; +s_nop imm:3; {load}"));
}

#[test]
fn a_short_carry_out_does_not_count_as_overwriting_an_address() {
    let load = "s4 = s_load_dword vcc, 0";
    check(&target("navi10", 64), &format!("{load}; v0, vcc = v_addc_co_u32 v0, v1, vcc; s_endpgm"));
    check(&target("navi10", 64), &format!("{load}; +null = s_mov_b32 0; v0, vcc = v_addc_co_u32 v0, 1, vcc; s_endpgm"));
}

#[test]
fn two_later_transcendentals_make_a_result_safe() {
    let start = "v1 = v_rcp_f32 v0; v2 = v_rcp_f32 v0";
    check(&target("navi31", 32), &format!("{start}; +s_waitcnt_depctr va_vdst(0); v4 = v_mov_b32 v1; s_endpgm"));
    let trace = check(&target("navi31", 32), &format!("{start}; v3 = v_rcp_f32 v0; v4 = v_mov_b32 v1; s_endpgm"));
    assert!(matches!(trace.steps(), [_, last] if matches!(last.event.what, What::Cleared { spared: Some(_), .. })));
}

#[test]
fn a_salu_may_read_one_instruction_sooner_than_a_valu() {
    let after = |salus: usize, rest: &str| {
        let filler = "s20 = s_mov_b32 0;".repeat(salus);
        check(&target("gfx1201", 32), &format!("v0 = v_mov_b32 s0; s0 = s_mov_b32 1; {filler} {rest}; s_endpgm"));
    };
    after(9, "+s_waitcnt_depctr sa_sdst(0); s21 = s_mov_b32 s0");
    after(10, "s21 = s_mov_b32 s0");
    after(10, "+s_waitcnt_depctr sa_sdst(0); v1 = v_mov_b32 s0");
    after(11, "v1 = v_mov_b32 s0");
}

#[test]
fn a_continuing_program_starts_with_every_pair_exposed() {
    let continuing = Target { continues: true, ..target("gfx1201", 32) };
    check(&continuing, "s8 = s_mov_b32 1; +s_waitcnt_depctr sa_sdst(0); v1 = v_mov_b32 s8; s_endpgm");
    check(&target("gfx1201", 32), "s8 = s_mov_b32 1; v1 = v_mov_b32 s8; s_endpgm");
}

#[test]
fn a_search_assumes_the_worst_on_its_257th_instruction() {
    let text = |salus, wait| format!("{} {wait} v2 = v_add_f32 v0, v1; s_endpgm", "s0 = s_mov_b32 0;".repeat(salus));
    check(&target("navi31", 64), &text(256, ""));
    let trace = check(&target("navi31", 64), &text(257, "+s_waitcnt_depctr va_vdst(0);"));
    assert_eq!((findings(&trace)[0].detail, findings(&trace)[0].culprit), (Detail::OutOfBudget, None));
}

#[test]
fn a_transcendental_in_flight_makes_lds_direct_wait_for_all() {
    let input = program("v2 = v_mov_b32 v1; v3 = v_rcp_f32 v0; v1 = lds_param_load m0 attr0.x; s_endpgm", false);
    let (output, _) = testing::run(run, &input, &target("gfx1201", 32), &Default::default());
    assert_eq!(listing(&output)[2], "v1 = lds_param_load m0 attr0.x wait_vdst:0");
}

#[test]
fn an_open_end_gets_a_tail() {
    check(&target("navi31", 32), "v1 = v_mov_b32 0; +s_waitcnt_depctr va_vdst(0)");
    check(&target("navi10", 32), "v7 = v_writelane_b32_e64 s0, 0, v7; +s_nop");
    check(&target("vega10", 64), "v1 = v_mov_b32 0; +s_nop imm:1");
}

#[test]
fn arming_gets_no_step_when_nothing_ahead_could_trigger_it() {
    let trace = check(&target("navi31", 32), "v1 = buffer_load_dword s[4-7], v0, 0 offen; v2 = v_rcp_f32 v0; s_endpgm");
    assert!(trace.steps().is_empty());
}

#[test]
fn a_forced_wait_does_not_stop_a_check_that_comes_before_clearing() {
    let input = program("v0 = v_mov_b32 s0; s1 = s_mov_b32 7; v1 = v_mov_b32 s1; s_endpgm", false);
    let (output, _) = testing::run(run, &input, &target("gfx1201", 32), &forced());
    assert_eq!(listing(&output)[5], "s_waitcnt_depctr sa_sdst(0)");
}

#[test]
fn stripping_keeps_a_barriers_wait_for_stores() {
    let text = "ds_write_b32 v0, v1; s_waitcnt_vscnt null imm:0; buffer_store_dword s[4-7], v0, 0, v1; s_endpgm";
    let mut stripped = program(text, false);
    strip(&mut stripped, &target("navi10", 32), &Default::default());
    assert_eq!(stripped.instr_count(), 4);
}
