//! Mitigations that the text has already.

use crate::harness::wavelens;

const NEEDLESS: &str = "v1 = v_mov_b32 v0\ns_waitcnt_depctr va_vdst(0)\nv2 = v_mul_f32 v1, v3\ns_endpgm";

#[test]
fn a_needless_mitigation_is_kept_since_it_may_be_for_an_unknown_hazard() {
    let keeps_it = |existing| {
        let outcome = wavelens(&format!("run - --gpu navi31 --pass hazards --set existing={existing}"), NEEDLESS);
        assert!(outcome.stdout.contains("v_mul_f32"), "{}", outcome.stderr);
        outcome.stdout.contains("s_waitcnt_depctr")
    };
    assert_eq!([keeps_it("keep"), keeps_it("rederive")], [true, true]);
}

#[test]
fn a_pass_that_gives_up_is_an_error_and_prints_no_program() {
    let outcome = wavelens("run - --gpu navi31 --pass allocate", "s256: %1 = p_unit_test");
    assert_eq!((outcome.status, outcome.stdout.as_str()), (2, ""));
    assert!(outcome.stderr.contains("gave up, because the program needs more registers"), "{}", outcome.stderr);
}
