//! The verdicts of the checkers of `waits` and `hazards`.

use crate::harness::wavelens;

/// `passes_check` of each pass, and what the command said.
fn checked(arguments: &str, text: &str) -> (Vec<Option<bool>>, String) {
    let outcome = wavelens(&format!("run - --format json {arguments}"), text);
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    let passes = outcome.json()["passes"].as_array().unwrap().clone();
    (passes.iter().map(|pass| pass["passes_check"].as_bool()).collect(), outcome.stderr)
}

const LACKS_BOTH: &str = "ds_load_b32 v0, v2\nv_rcp_f32 v1, v0\nv_mul_f32 v2, v1, v3\ns_endpgm";

#[test]
fn each_pass_answers_only_for_its_own_kind_of_gap() {
    assert_eq!(checked("--gpu navi31", LACKS_BOTH).0, [Some(true), Some(true), None]);
    for pass in ["waits", "hazards"] {
        assert_eq!(checked(&format!("--gpu navi31 --pass {pass}"), LACKS_BOTH).0, [Some(true)]);
    }
}

#[test]
fn code_that_is_not_wholly_judged_gets_no_tick() {
    assert_eq!(checked("--gpu navi31", &format!("my_macro v1\n{LACKS_BOTH}")).0, [None; 3]);
    assert_eq!(checked("--gpu gfx1170", "v_mov_b32 v0, 0\ns_endpgm").0, [None; 3]);
}

#[test]
fn a_missing_wait_says_why_it_is_needed() {
    assert!(wavelens("check - --gpu navi31", LACKS_BOTH).stdout.contains("Why: The hardware does not track loads"));
}

#[test]
fn a_gap_that_the_compiler_leaves_fails_the_check_and_is_named() {
    let text = "global_atomic_fmax v0, v1, s[2:3]\ns_denorm_mode 12\ns_endpgm";
    let (verdicts, said) = checked("--gpu navi21 --set compiler=mesa-25.0", text);
    assert_eq!(verdicts, [Some(true), Some(false), None]);
    assert!(said.contains("`s_denorm_mode` (line 2) [fp-atomic-then-denorm-mode]"), "{said}");
}

#[test]
fn a_wait_that_only_keeps_two_instructions_apart_is_not_called_unneeded() {
    let (atomic, mode) = ("global_atomic_fmax v0, v1, s[2:3]", "s_denorm_mode 12");
    let (write, dpp) = ("v_mov_b32 v1, v0", "v_mov_b32_dpp v2, v1 row_shr:1");
    for (gpu, first, between, second, is_needed) in [
        ("navi21", atomic, "s_waitcnt lgkmcnt(0)", mode, true),
        ("navi21", atomic, "s_waitcnt_depctr 0xffe3\ns_nop 1", mode, true),
        ("navi21", atomic, "s_waitcnt_depctr 0xffe3\ns_nop 2", mode, false),
        ("navi21", atomic, "s_waitcnt lgkmcnt(0)\nv_mov_b32 v5, 0", mode, false),
        ("vega10", write, "s_nop 0\ns_waitcnt vmcnt(0)", dpp, true),
        ("vega10", write, "s_nop 1\ns_waitcnt vmcnt(0)", dpp, false),
    ] {
        let said =
            wavelens(&format!("check - --all --gpu {gpu}"), format!("{first}\n{between}\n{second}\ns_endpgm")).stdout;
        assert_eq!(
            (said.contains("keeps two instructions apart"), said.contains("unneeded[")),
            (is_needed, !is_needed),
            "{said}"
        );
    }
}
