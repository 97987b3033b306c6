//! The hardware passes on assembly.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::harness::{data, wavelens};

/// Built by clang 22: the file, its GPU, and how many functions it has.
const SAMPLES: [(&str, &str, usize); 6] = [
    ("asm/halves.gfx1100.whole-registers.s", "gfx1100", 2),
    ("asm/lds-reduce.gfx1030.s", "gfx1030", 2),
    ("asm/loops.gfx1100.objdump", "gfx1100", 2),
    ("asm/matrix.gfx942.s", "gfx942", 2),
    ("asm/stack-call.gfx1201.s", "gfx1201", 3),
    ("asm/trans-chain.gfx1100.s", "gfx1100", 2),
];

fn code(arguments: &str, input: &str) -> Vec<String> {
    let outcome = wavelens(arguments, input);
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    outcome.stdout.lines().map(|line| line.trim().to_owned()).collect()
}

#[test]
fn a_compilers_listing_loads_without_complaint() {
    for (file, _, functions) in SAMPLES {
        for shader in 1..=functions {
            let outcome = wavelens(&format!("run {file} --shader {shader}"), "");
            assert!(outcome.status == 0 && !outcome.stderr.contains("warning"), "{file}: {}", outcome.stderr);
            assert_eq!(outcome.stderr.contains("is a guess"), file.ends_with("objdump"), "{}", outcome.stderr);
        }
        assert_eq!(wavelens(&format!("run {file} --shader {}", functions + 1), "").status, 2);
    }
}

#[test]
fn each_pass_answers_in_assembly() {
    let text = "global_load_b32 v0, v1, s[0:1]\nv_rcp_f32 v2, v0\nv_add_f32 v3, v2, v2\nv_mov_b32 v4, 0\ns_endpgm";
    let run = |options: &str| code(&format!("run - {options}"), text);
    assert_eq!(run("--gpu gfx1100 --pass waits")[1], "s_waitcnt vmcnt(0)");
    assert_eq!(run("--gpu gfx1201 --pass waits")[1], "s_wait_loadcnt 0x0");
    assert_eq!(run("--gpu gfx1100 --pass hazards")[2], "s_waitcnt_depctr depctr_va_vdst(0)");
    assert_eq!(run("--gpu gfx1201 --pass delays")[2], "s_delay_alu instid0(TRANS32_DEP_1)");
    assert_eq!(run("--gpu gfx1100 --pass ilp")[1], "v_mov_b32 v4, 0");
}

#[test]
fn scheduling_keeps_memory_accesses_in_order() {
    let text = "v_rcp_f32 v2, v2\nds_store_b32 v1, v2\ns_load_b32 s4, s[0:1], 0\nglobal_load_b32 v0, v3, s[0:1]\nds_load_b32 v5, v6";
    let scheduled = code("run - --gpu gfx1100 --pass ilp", text);
    let accesses: Vec<_> = scheduled.iter().filter(|line| !line.starts_with("v_")).collect();
    assert_eq!(accesses, text.lines().skip(1).collect::<Vec<_>>());
}

#[test]
fn a_numeric_target_stays_right_after_an_insertion() {
    let text = "s_cbranch_scc1 3\nds_load_b32 v0, v1\nv_mov_b32 v2, v0\ns_endpgm";
    let result = code("run - --gpu gfx1100 --pass waits", text);
    assert_eq!(
        result[..5],
        ["s_cbranch_scc1 .Lline4", "ds_load_b32 v0, v1", "s_waitcnt lgkmcnt(0)", "v_mov_b32 v2, v0", ".Lline4:"]
    );
}

#[test]
fn the_gpu_decides_how_the_text_is_read() {
    let text = "ds_read_b32 v0, v1\ns_waitcnt 0xc07f\nv_mov_b32 v2, v0";
    assert_eq!(code("run - --gpu gfx900 --pass waits", text), text.lines().collect::<Vec<_>>());
    assert_ne!(code("run - --gpu gfx1100 --pass waits", text), text.lines().collect::<Vec<_>>());
    let old = wavelens("run -", ".amdgcn_target \"amdgcn-amd-amdhsa--gfx700\"\nv_mov_b32 v0, 0");
    assert!(old.status == 2 && old.stderr.contains("line 1 names the GPU `gfx700`"), "{}", old.stderr);
}

#[test]
#[ignore = "needs llvm-mc-22"]
fn llvm_mc_assembles_what_is_printed() {
    let plans = ["--pass hazards --set force-waitdeps=on", "--pass ilp,waits,hazards,delays --set existing=rederive"];
    for ((file, gpu, functions), plan) in SAMPLES.into_iter().flat_map(|sample| plans.map(|plan| (sample, plan))) {
        for shader in 1..=functions {
            let printed = code(&format!("run - --gpu {gpu} --shader {shader} {plan}"), &data(file)).join("\n");
            if plan.contains("force") && !matches!(gpu, "gfx942" | "gfx1030") {
                assert!(printed.contains("depctr_va_vdst(0) depctr_va_sdst(0)"), "{printed}");
            }
            // One sample was built without `.l` and `.h`, and its assembler has to be told so.
            let features = if file.contains("whole-registers") { "-mattr=-real-true16" } else { "-mattr=" };
            let mut assembler = Command::new("llvm-mc-22")
                .args(["-triple=amdgcn-amd-amdhsa", &format!("-mcpu={gpu}"), features, "-filetype=obj", "-o", "-"])
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()
                .expect("llvm-mc-22 is not installed; `./dev setup` installs it");
            writeln!(assembler.stdin.take().unwrap(), "{printed}").unwrap();
            let output = assembler.wait_with_output().unwrap();
            assert!(output.status.success(), "{file} {shader} {plan}: {}", String::from_utf8_lossy(&output.stderr));
            assert!(output.stdout.starts_with(b"\x7fELF"));
        }
    }
}

#[test]
fn padding_before_a_loop_is_no_difference() {
    let verdicts = |before: &str, inside: &str| {
        let text = format!(
            "s_load_dword s0, s[2:3], 0 ; f4000001 fa000000\ns_waitcnt lgkmcnt(0)\ns_add_u32 s0, s0, 1\n{before}BB1:\n{inside}\
             s_sub_u32 s0, s0, 1\ns_cbranch_scc0 BB1\ns_endpgm"
        );
        wavelens("run - --gpu navi21 --format json", text).stdout
    };
    let padded = verdicts("s_nop 0\n(then repeated 3 times)\n", "");
    assert!(padded.contains("aligns loops") && !padded.contains("First difference"), "{padded}");
    assert!(verdicts("", "s_nop 0\n").contains("First difference"));
}

#[test]
fn a_disassembly_matches_with_padding_on_gfx9_and_with_the_priorities_of_an_export() {
    let on_gfx9 = "s_mov_b32 s0, 2 ; be800082\ns_nop 0\nBB1:\ns_sub_u32 s0, s0, 1\ns_cbranch_scc0 BB1\ns_endpgm";
    let export =
        "BB0:\ns_setprio 2 ; bfb50002\nexp mrt0 v0, v1, off, off done\ns_setprio 0\ns_nop 0\ns_nop 0\ns_endpgm";
    for (gpu, text) in [("vega10", on_gfx9), ("gfx1150", export)] {
        let report = wavelens(&format!("run - --gpu {gpu} --format json"), text).json();
        assert!(report["passes"].as_array().unwrap().iter().all(|pass| pass["matches_compiler"] == true), "{report}");
    }
}

#[test]
fn a_repeated_line_is_one_finding() {
    let text = "v_mov_b32 v0, 0\ns_nop 0\n(then repeated 3 times)\nv_mov_b32 v1, 0\ns_endpgm";
    let report = wavelens("check - --gpu navi21 --format json", text).stdout;
    assert_eq!(report.matches("No known hazard needs").count(), 1, "{report}");
}
