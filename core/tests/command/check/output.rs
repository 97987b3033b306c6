use crate::harness::wavelens;

const TRANS: &str = "v1 = v_rcp_f32 v0\nv2 = v_mul_f32 v1, v3\ns_endpgm\n";

#[test]
fn a_finding_looks_like_a_compilers_diagnostic() {
    let outcome = wavelens("check - --gpu navi31 --wave 32", TRANS);
    assert_eq!(outcome.status, 1);
    let expected = [
        "error[valu-trans-use]: Missing `va_vdst(0)` before `v_mul_f32`",
        "--> <stdin>:2:1",
        "computes `v1` in the transcendental unit",
        "help: Insert before line 2: s_waitcnt_depctr va_vdst(0)",
        "1 wait or mitigation is missing",
    ];
    expected.iter().for_each(|part| assert!(outcome.stdout.contains(part), "{}", outcome.stdout));
}

#[test]
fn json_has_findings_and_true_totals() {
    let document = wavelens("check - --gpu navi31 --format json", TRANS.repeat(30).replace("s_endpgm\n", "")).json();
    assert_eq!(document["version"], 1);
    assert_eq!(document["shaders"][0]["totals"]["missing"], 30);
    let finding = &document["findings"][0];
    assert_eq!(
        (&finding["kind"], &finding["rule"], &finding["line"]),
        (&"missing".into(), &"valu-trans-use".into(), &2.into())
    );
    assert_eq!(finding["fix"]["action"], "insert-before");
}

#[test]
fn a_guessed_gpu_decides_nothing() {
    let outcome = wavelens("check -", TRANS);
    assert_eq!(outcome.status, 2);
    assert!(outcome.stderr.contains("--gpu") && outcome.stdout.contains("GFX11 (--gpu navi31)"), "{}", outcome.stdout);
    assert_eq!(wavelens("check -", "v1 = v_mov_b32 0\ns_endpgm").status, 0);
    assert_eq!(wavelens("check -", "v1 = ds_swizzle_b32 v0\nv2 = v_mov_b32 v1\ns_endpgm").status, 1);
}

#[test]
fn every_file_is_checked_and_the_worst_status_counts() {
    let log = "tiny-interlock.navi31.w64.log";
    assert_eq!(wavelens(&format!("check {log} --gpu navi31"), "").status, 0);
    assert_eq!(wavelens(&format!("check - {log} --gpu navi31"), TRANS).status, 1);
    let outcome = wavelens(&format!("check absent.s {log} --gpu navi31"), "");
    assert_eq!(outcome.status, 2);
    assert!(outcome.stdout.contains("Nothing is missing"));
}

#[test]
fn text_that_cannot_be_checked_does_not_pass() {
    assert_eq!(wavelens("check - --gpu navi21", "v1 = v_mov_b32 v[9\ns_endpgm").status, 2);
    assert_eq!(wavelens("check - --gpu navi21", "v1: %1 = v_mov_b32 0").status, 2);
}
