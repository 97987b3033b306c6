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

#[test]
fn a_nop_whose_count_wraps_is_named() {
    let check = |count: u32| {
        let code = format!(
            "v_mfma_f32_16x16x16_f16 a[0:3], v[0:1], v[2:3], 0\ns_nop {count}\nv_accvgpr_read_b32 v8, a0\ns_endpgm"
        );
        wavelens("check - --gpu gfx942", code).stdout
    };
    let note =
        "`s_nop` (line 2) has the count 16, but the hardware reads only the low bits of it. So it acts as `s_nop 0`";
    assert!(check(16).contains(note), "{}", check(16));
    assert!(check(0).contains("Missing") && !check(0).contains("low bits"));
}

#[test]
fn a_lone_write_before_a_barrier_is_told_without_buffers() {
    let code = "ds_write_b32 v0, v1\ns_barrier\nds_read_b32 v2, v3\ns_endpgm";
    let said = wavelens("check - --gpu gfx942", code).stdout;
    assert!(said.contains("before any of its writes to LDS has finished") && !said.contains("buffer"), "{said}");
}

#[test]
fn a_finding_stands_where_refuting_it_would_take_too_long() {
    // Each load runs only if `s8` is not 1, and the read only if it is.
    let status = |compare: &str, loads: usize| {
        let load = |n| format!("{compare}\ns_cbranch_scc1 .L{n}\nglobal_load_dword v1, v0, s[0:1]\n.L{n}:\n");
        let loads: String = (0..loads).map(load).collect();
        let code = format!("{loads}{compare}\ns_cbranch_scc0 end\nv_mov_b32 v2, v1\nend:\ns_endpgm");
        wavelens("check - --gpu gfx942", code).status
    };
    assert_eq!([1, 20, 2000].map(|loads| status("s_cmp_eq_u32 s8, 1", loads)), [0, 0, 1]);
}
