//! `compiler=llvm`: when it is the default, and what becomes of LLVM's listings.

use serde_json::Value;

use crate::harness::{data, wavelens};

fn example(name: &str) -> String {
    data(&format!("../../../static/examples/{name}.s"))
}

fn for_gpu(gpu: &str, code: &str) -> String {
    format!(".amdgcn_target \"amdgcn-amd-amdhsa--{gpu}\"\n{code}\ns_endpgm\n")
}

fn compiler(options: &str, text: &str) -> String {
    let report = wavelens(&format!("run - --format json {options}"), text).json();
    let fact = report["settings"].as_array().unwrap().iter().find(|fact| fact["key"] == "compiler").unwrap();
    fact["value"].as_str().unwrap().into()
}

fn matches(report: &Value) -> Vec<Value> {
    report["passes"].as_array().unwrap().iter().map(|pass| pass["matches_compiler"].clone()).collect()
}

/// The lines of `run`'s output, without its heading.
fn run(options: &str, text: &str) -> Vec<String> {
    let output = wavelens(&format!("run - {options}"), text).stdout;
    let is_heading = |line: &&str| line.starts_with("; compiler") || line.starts_with('.') || line.starts_with("; %bb");
    output.lines().map(str::trim).filter(|line| !is_heading(line)).map(Into::into).collect()
}

#[test]
fn it_is_the_default_for_cdna_and_for_llvms_text_where_it_is_modelled() {
    let (plain, marked) = ("v_mov_b32 v0, 0", "; %bb.0:\nv_mov_b32 v0, 0");
    for (gpu, code, expected) in [
        ("gfx942", plain, "llvm"),
        ("gfx1100", marked, "llvm"),
        ("gfx1100", plain, "mesa-26.2"),
        ("gfx900", marked, "mesa-26.2"),
        ("gfx1010", marked, "mesa-26.2"),
        ("gfx1250", marked, "mesa-26.2"),
    ] {
        assert_eq!(compiler("", &for_gpu(gpu, code)), expected, "{gpu}: {code}");
    }
    let printed = wavelens("run -", for_gpu("gfx1100", &format!("main:\n{marked}"))).stdout;
    assert_eq!(compiler("", &printed), "llvm", "{printed}");
}

#[test]
fn where_it_is_not_modelled_a_note_says_so_and_no_mitigation_is_lost() {
    let text = for_gpu("gfx900", "v_mov_b32 v1, 0\ns_nop 1\nv_add_f32 v2, v3, v1 row_shr:1");
    let outcome = wavelens("run - --set compiler=llvm", &text);
    assert!(outcome.stderr.contains("LLVM's hazard pass is not modelled for vega10"), "{}", outcome.stderr);
    assert!(outcome.stdout.contains("s_nop 1"));
    assert_eq!(compiler("--set compiler=llvm", &text), "mesa-26.2");
}

#[test]
fn a_finished_listing_gets_its_mitigations_back_and_only_those_are_compared() {
    let text = example("matrix-attention");
    let outcome = wavelens("run - --format json", &text);
    assert_eq!(matches(&outcome.json()), [Value::Null, true.into(), Value::Null]);
    assert!(outcome.stderr.contains("waits: The pass “Waits” is ACO's") && !outcome.stderr.contains("warning"));
    let trace = wavelens("trace - --pass hazards", &text).stdout;
    assert_eq!(trace.matches("Inserted").count(), text.matches("s_nop").count());

    // A longer pause is kept, and cannot pass for the compiler's.
    let longer = text.replace("s_nop 6", "s_nop 9");
    assert!(run("", &longer).contains(&"s_nop 9".into()));
    assert_eq!(matches(&wavelens("run - --format json", &longer).json())[1], false);
    assert_eq!(run("", &text.replace("\ts_nop 6\n", "")), run("", &text));
}

#[test]
fn acos_waits_and_delays_are_no_mismatch() {
    for name in ["trans-chain.gfx1100.s", "stack-call.gfx1201.s"] {
        let text = data(&format!("asm/{name}"));
        let outcome = wavelens("run - --format json", &text);
        assert_eq!(matches(&outcome.json()), [Value::Null, true.into(), Value::Null], "{name}");
        assert!(!outcome.stderr.contains("warning") && !outcome.stderr.contains("kept"), "{}", outcome.stderr);
    }
}

#[test]
fn a_wait_that_llvm_leaves_out_is_llvms_fault() {
    let outcome = wavelens("trace - --pass hazards", example("matrix-short-path"));
    assert_eq!(outcome.status, 0);
    assert!(outcome.stdout.contains("enters each block only once"), "{}", outcome.stdout);
    assert!(outcome.stderr.contains("LLVM 22 leaves this wait out"), "{}", outcome.stderr);
}

#[test]
fn a_matrix_instructions_pause_survives_under_either_compiler() {
    let code = "v_mfma_f32_16x16x16_f16 a[0:3], v[6:7], v[4:5], a[0:3]\ns_nop 6\nv_accvgpr_read_b32 v2, a2";
    for options in ["", "--set compiler=mesa-26.2", "--pass ilp"] {
        assert_eq!(run(options, &for_gpu("gfx942", code))[..3], code.lines().collect::<Vec<_>>(), "{options}");
    }
}

#[test]
fn a_bound_that_llvm_would_loosen_is_kept() {
    let text = for_gpu("gfx1100", "; %bb.0:\nv_mov_b32 v1, 0\nlds_param_load v2, attr0.x wait_vdst:1");
    assert!(run("", &text).concat().contains("wait_vdst:1s_"), "{:?}", run("", &text));
    assert!(run("--pass hazards", &text).concat().contains("wait_vdst:15"));
}

#[test]
fn inline_assembly_stays_as_it_is() {
    let statement = ";;#ASMSTART\nglobal_load_b32 v1, v0, s[0:1]\nglobal_load_b32 v2, v0, s[0:1] offset:4\ns_waitcnt vmcnt(0)\n\
        s_waitcnt lgkmcnt(0)\nv_rcp_f32 v3, v1\ns_waitcnt_depctr 0xfff\nv_mul_f32 v4, v3, v2\ns_delay_alu instid0(VALU_DEP_1)\n\
        v_mul_f32 v4, v4, v4\nv_mul_f32 v4, v4, v4\n;;#ASMEND";
    let text = for_gpu(
        "gfx1100",
        &format!("; %bb.0:\nv_mov_b32 v5, 0\n{statement}\nv_mov_b32 v6, 0\ns_load_b32 s4, s[0:1], 0"),
    );
    for options in ["", "--pass ilp", "--set compiler=mesa-26.2"] {
        let output = run(options, &text).join("\n");
        assert!(output.contains(&format!("v_mov_b32 v5, 0\n{statement}\nv_mov_b32 v6, 0")), "{options}: {output}");
    }
}

#[test]
fn nothing_is_scheduled_across_a_fence_in_a_comment() {
    let code = |fence: &str| for_gpu("gfx1030", &format!("; %bb.0:\nv_mov_b32 v5, 0\n{fence}\nds_read_b32 v1, v0"));
    assert_eq!(run("--pass ilp", &code(""))[0], "ds_read_b32 v1, v0");
    for fence in ["; wave barrier", "; sched_barrier mask(0x00000000)"] {
        assert_eq!(run("--pass ilp", &code(fence))[..3], ["v_mov_b32 v5, 0", fence, "ds_read_b32 v1, v0"]);
    }
}
