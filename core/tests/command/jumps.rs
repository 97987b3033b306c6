//! Long branches, calls and returns.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::harness::wavelens;

const LOAD: &str = "global_load_dword v4, v0, s[0:1]";
const USE: &str = "v_add_f32 v6, v4, v6";

/// In these texts, `|` is a line break.
fn lines(text: &str) -> String {
    text.split('|').flat_map(|line| [line.trim(), "\n"]).collect()
}

/// The exit status, and the lines at which something is missing.
fn check(gpu: &str, text: &str) -> (i32, Vec<u64>) {
    let outcome = wavelens(&format!("check - --gpu {gpu} --format json"), lines(text));
    let report = outcome.json();
    let missing = report["findings"].as_array().unwrap().iter().filter(|finding| finding["kind"] == "missing");
    (outcome.status, missing.map(|finding| finding["line"].as_u64().unwrap()).collect())
}

fn run(options: &str, text: &str) -> String {
    let outcome = wavelens(&format!("run - {options}"), lines(text));
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    outcome.stdout.lines().map(str::trim).collect::<Vec<_>>().join(" | ")
}

/// Each goes to `far`, which stands 4 bytes behind it.
const WRITERS: [&str; 7] = [
    "s_getpc_b64 s[6:7] | .Lhere: s_add_u32 s6, s6, (far-.Lhere)&4294967295 | s_addc_u32 s7, s7, (far-.Lhere)>>32 | s_setpc_b64 s[6:7]",
    "s_getpc_B64 s[6:7] | s_add_i32 s8, far, 4 | s_add_u32 s6, s6, s8 | s_addc_u32 s7, s7, 0 | s_setpc_b64 s[6:7]",
    "s_getpc_b64 s[6:7] | s_add_i32 s8, far, 0x4 | s_cmp_ge_i32 s8, 0 | s_cbranch_scc1 ahead | s_abs_i32 s8, s8 | s_sub_u32 s6, s6, s8
     | s_subb_u32 s7, s7, 0 | s_setpc_b64 s[6:7] | ahead: s_add_u32 s6, s6, s8 | s_addc_u32 s7, s7, 0 | s_setpc_b64 s[6:7]",
    "s_getpc_b64 s[6:7] | s_add_u32 s6, s6, far@rel32@lo+4 | s_addc_u32 s7, s7, far@rel32@hi+12 | s_setpc_b64 s[6:7]",
    "s_getpc_b64 s[6:7] | s_add_u32 s6, s6, far-. | s_addc_u32 s7, s7, 0 | s_mov_b64 s[8:9], s[6:7] | s_setpc_b64 s[8:9]",
    "s_getpc_b64 s[6:7] | s_add_u32 s6, s6, 16 | s_addc_u32 s7, s7, 0 | s_setpc_b64 s[6:7]",
    "s_getpc_b64 s[6:7] | s_add_i32 s8, lit(0x14), 4 | s_add_u32 s6, s6, s8 | s_addc_u32 s7, s7, 0 | s_setpc_b64 s[6:7]",
];

fn around(jump: &str, wait: &str) -> String {
    format!("{LOAD} | {jump} | s_waitcnt vmcnt(0) | far: {wait} | {USE} | s_endpgm")
}

#[test]
fn a_load_is_followed_through_every_writers_long_branch() {
    for jump in WRITERS {
        let line = jump.split('|').count() as u64 + 4;
        assert_eq!(check("gfx900", &around(jump, "s_nop 0")), (1, vec![line]), "{jump}");
        assert_eq!(check("gfx900", &around(jump, "s_waitcnt vmcnt(0)")), (0, vec![]), "{jump}");
    }
}

#[test]
fn a_long_branch_may_close_a_loop() {
    let back =
        "s_getpc_b64 s[6:7] | s_add_i32 s8, top, 4 | s_abs_i32 s8, s8 | s_sub_u32 s6, s6, s8 | s_subb_u32 s7, s7, 0";
    let text =
        format!("s_nop 0 | top: {USE} | s_cbranch_scc0 out | {LOAD} | {back} | s_setpc_b64 s[6:7] | out: s_endpgm");
    assert_eq!(check("gfx900", &text), (1, vec![2]));
}

#[test]
fn a_disassembly_is_followed_by_its_addresses_past_a_symbol() {
    let text = format!(
        "0000000000000100 <k>: | {LOAD} // 000000000100: DC508000 04000000 | s_getpc_b64 s[6:7] // 000000000108: BE861C00
         | s_add_u32 s6, s6, lit(0x10) // 00000000010C: 8006FF06 00000010 | s_addc_u32 s7, s7, 0 // 000000000114: 82078007
         | s_setpc_b64 s[6:7] // 000000000118: BE801D06 | 000000000000011c <rest>: | {USE} // 00000000011C: 020C0D04
         | s_endpgm // 000000000120: BF810000"
    );
    assert_eq!(check("gfx900", &text), (1, vec![8]));
}

#[test]
fn a_pair_may_hold_one_of_several_addresses() {
    let text = |second: &str| {
        format!(
            "s_getpc_b64 s[6:7] | here: s_mov_b32 s8, one-here | s_cbranch_scc0 chosen | s_mov_b32 s8, {second}
             | chosen: s_add_u32 s6, s6, s8 | s_addc_u32 s7, s7, 0 | {LOAD} | s_setpc_b64 s[6:7]
             | one: {USE} | s_endpgm | two: {USE} | s_endpgm"
        )
    };
    assert_eq!(check("gfx900", &text("two-here")), (1, vec![9, 11]));
    assert_eq!(check("gfx900", &text("s9")).0, 2);
}

#[test]
fn a_jump_that_is_not_followed_is_said_under_the_verdict() {
    // A distance from memory, a place inside an instruction, an object that is not linked, and a high half that is lost.
    for (low, high) in [("s8", "s7"), ("14", "s7"), ("lit(0x0)", "s7"), ("16", "s9")] {
        let jump =
            format!("s_getpc_b64 s[6:7] | s_add_u32 s6, s6, {low} | s_addc_u32 s7, {high}, 0 | s_setpc_b64 s[6:7]");
        let outcome = wavelens("check - --gpu gfx900", lines(&around(&jump, "s_waitcnt vmcnt(0)")));
        assert!(
            outcome.status == 2 && outcome.stdout.contains("A jump that was not followed: line 5"),
            "{}",
            outcome.stdout
        );
        let printed = wavelens("run - --gpu gfx900 --pass waits", lines(&around(&jump, "s_nop 0")));
        assert!(printed.stderr.contains("The jump on line 5 was not followed"), "{}", printed.stderr);
    }
}

#[test]
fn a_label_may_be_named_like_a_register_that_is_cut_short() {
    assert_eq!(check("gfx900", &around(WRITERS[1], "s_nop 0").replace("far", "s2_exit")), (1, vec![9]));
}

#[test]
fn a_numeric_distance_is_counted_in_the_sizes_of_its_generation() {
    let skipped = [
        ("gfx1201", "global_load_b32 v1, v0, s[0:1]", 3),
        ("gfx1030", "image_sample v1, [v2,v5], s[0:7], s[8:11] dmask:1 dim:2D", 3),
        ("gfx1100", "v_add_f32_e64_dpp v1, v2, v3 row_mirror", 3),
        ("gfx1250", "s_or_b64 s[2:3], s[4:5], 0xfc00000000000000", 3),
        ("gfx1250", "v_dual_mov_b32 v2, s0 :: v_dual_mov_b32 v4, v3", 3),
        ("gfx900", "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 2), 1", 2),
        ("gfx900", "v_add_f16 v1, 0x3c00, v1", 1),
    ];
    for (gpu, instruction, words) in skipped {
        let text = format!("s_cbranch_scc0 {words} | {instruction} | s_nop 0 | s_nop 0 | s_endpgm");
        let printed = run(&format!("--gpu {gpu} --pass delays"), &text);
        assert!(printed.contains("s_cbranch_scc0 .Lline3"), "{printed}");
    }
}

#[test]
fn a_tail_call_leaves_a_function() {
    let call = "s_getpc_b64 s[6:7] | s_add_u32 s6, s6, other@rel32@lo+4 | s_addc_u32 s7, s7, other@rel32@hi+12 | s_setpc_b64 s[6:7]";
    assert_eq!(check("gfx900", call), (0, vec![]));
    assert_eq!(check("gfx900", &format!("s_cbranch_scc0 out | {call} | out: s_endpgm")).0, 2);
}

#[test]
fn facts_go_into_a_subroutine_and_come_back_only_to_their_own_call() {
    let address = "s_getpc_b64 s[6:7] | s_add_i32 s8, sub, 4 | s_add_u32 s6, s6, s8 | s_addc_u32 s7, s7, 0";
    for call in ["s_swappc_b64 s[10:11], s[6:7]", "s_call_b64 s[10:11], sub"] {
        let text = |inside: &str, after: &str| {
            format!(
                "{address} | {call} | {USE} | {LOAD} | {call} | {after} | s_endpgm | sub: {inside} | s_setpc_b64 s[10:11]"
            )
        };
        assert_eq!(check("gfx900", &text("s_nop 0", "s_nop 0")), (0, vec![]), "{call}");
        assert_eq!(check("gfx900", &text("s_nop 0", USE)), (1, vec![9]), "{call}");
        assert_eq!(check("gfx900", &text(USE, "s_nop 0")), (1, vec![11]), "{call}");
        assert_eq!(check("gfx900", &text("s_waitcnt vmcnt(0)", USE)), (0, vec![]), "{call}");
    }
}

#[test]
fn a_subroutine_may_have_thousands_of_calls() {
    let calls = format!("{LOAD} | s_call_b64 s[10:11], sub | s_waitcnt vmcnt(0) | s_call_b64 s[10:11], sub | {USE} |");
    assert_eq!(check("gfx900", &(calls.repeat(1000) + "s_endpgm | sub: s_setpc_b64 s[10:11]")), (0, vec![]));
}

#[test]
fn run_writes_a_numeric_distance_with_labels() {
    let printed = run("--gpu gfx900 --pass waits", &around(WRITERS[6], "s_nop 0"));
    assert!(printed.contains("s[6:7] | .Laddressc: | s_add_i32 s8, far-.Laddressc-4, 4 |"), "{printed}");
    assert!(
        printed.contains("s_setpc_b64 s[6:7] | s_waitcnt vmcnt(0) | far: | s_nop 0 | s_waitcnt vmcnt(0)"),
        "{printed}"
    );
    assert_eq!(check("gfx900", &printed), (0, vec![]));
}

#[test]
fn run_corrects_a_bare_label_that_it_moves_from_the_program_counter() {
    let text = format!("s_load_dword s8, s[0:1], 0 | {} | far: s_endpgm", WRITERS[1]);
    let printed = run("--gpu gfx900 --pass waits", &text);
    assert!(printed.contains("s_waitcnt lgkmcnt(0) | s_add_i32 s8, far+4, 4"), "{printed}");
    assert_eq!(check("gfx900", &printed), (0, vec![]));
}

#[test]
fn a_fix_inside_a_numeric_distance_is_only_suggested() {
    let fix = |jump: &str| {
        let text = format!("{LOAD} | s_cbranch_scc0 near | {jump} | near: {USE} | far: s_endpgm");
        wavelens("check - --gpu gfx900 --format json", lines(&text)).json()["findings"][0].clone()
    };
    assert!(fix(WRITERS[0])["fix"].is_object());
    assert!(fix(WRITERS[5])["suggestion"]["but"].as_str().unwrap().contains("holds a distance"));
}

#[test]
#[ignore = "needs llvm-mc-22"]
fn llvm_mc_keeps_a_long_branch_on_its_target_after_run() {
    let pipe = |tool: &str, arguments: &[&str], input: &[u8]| {
        let mut child =
            Command::new(tool).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        child.wait_with_output().unwrap().stdout
    };
    // The address of `@rel32` is the linker's to fill in.
    for jump in WRITERS.into_iter().filter(|jump| !jump.contains('@')) {
        // `run` adds a wait before `far`, which a jump that fell short would pass.
        let text = format!(
            "s_load_dword s8, s[0:1], 0 | {LOAD} | s_cbranch_scc0 near | {jump} | near: {USE} | far: v_mov_b32 v7, v4 | s_endpgm"
        );
        let printed = run("--gpu gfx900 --pass waits", &text);
        let spoilt = printed.replace("far: | s_waitcnt vmcnt(0)", "far: | s_nop 0");
        for (source, status) in [(printed, 0), (spoilt, 1)] {
            let object = pipe(
                "llvm-mc-22",
                &["-triple=amdgcn-amd-amdhsa", "-mcpu=gfx900", "-filetype=obj"],
                lines(&source).as_bytes(),
            );
            let outcome = wavelens("check - --gpu gfx900", pipe("llvm-objdump-22", &["-d", "-"], &object));
            assert_eq!(outcome.status, status, "{source}: {}{}", outcome.stdout, outcome.stderr);
        }
    }
}
