//! Where functions start and end, the names of places in the code, and the data that code names.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::harness::{Outcome, wavelens};

/// `|` is a line break.
fn lines(text: &str) -> String {
    let text = text.replace("LOAD", "global_load_dword v1, v0, s[0:1]").replace("USE", "v_mov_b32 v2, v1");
    text.split('|').flat_map(|line| [line.trim(), "\n"]).collect()
}

fn check(text: &str) -> Outcome {
    wavelens("check - --gpu vega10 --all", lines(text))
}

fn run(text: &str) -> String {
    let outcome = wavelens("run - --gpu vega10 --pass waits", lines(text));
    assert_eq!(outcome.status, 0, "{text}: {}", outcome.stderr);
    outcome.stdout.lines().map(str::trim).collect::<Vec<_>>().join(" | ")
}

fn assemble(flags: &[&str], text: &str) -> Vec<u8> {
    let mut tool = Command::new("llvm-mc-22");
    tool.args(["-triple=amdgcn-amd-amdhsa", "-mcpu=gfx900", "-filetype=obj"]).args(flags);
    let mut child = tool.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(lines(text).as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{text}");
    output.stdout
}

/// In each, the load reaches its use.
const WAYS: [&str; 13] = [
    ".type a,@function | a: LOAD | .type b,@function | b: USE | s_endpgm",
    "LOAD | s_branch l | s_endpgm | l = . | USE | s_endpgm",
    ".set tgt, l | LOAD | s_branch tgt | s_endpgm | l: USE | s_endpgm",
    ".set tgt, via | .set via, 1f | LOAD | s_branch tgt | s_endpgm | 1: USE | s_endpgm",
    "l = . | s_nop 0 | s_cbranch_vccz l | l = . | USE | LOAD | s_cbranch_scc0 l | s_endpgm",
    "LOAD | s_getpc_b64 s[4:5] | 1: s_add_u32 s4, s4, there-1b | s_addc_u32 s5, s5, 0 | s_setpc_b64 s[4:5] | there: USE | s_endpgm",
    "LOAD | s_getpc_b64 s[4:5] | 1: s_add_u32 s4, s4, 1f-1b | s_addc_u32 s5, s5, 0 | s_setpc_b64 s[4:5] | 1: USE | s_endpgm",
    "LOAD | s_mov_b32 s4, 2f-1f | 1: USE | s_cbranch_scc0 1b | 2: s_endpgm",
    ".set size, 2f-1f | LOAD | s_mov_b32 s4, size | 1: USE | 2: s_endpgm",
    "a: LOAD | s_branch b | .type b,@function | b: USE | s_endpgm",
    "a: LOAD | s_branch c | .type b,@function | b: s_endpgm | .type c,@function | c: USE | s_endpgm",
    "a: s_call_b64 s[4:5], b | USE | s_endpgm | .type b,@function | b: LOAD | s_branch c | .type c,@function | c: s_setpc_b64 s[4:5]",
    "a: LOAD | s_cbranch_scc0 .Lshared | s_endpgm | .type b,@function | b: s_nop 0 | .Lshared: USE | s_endpgm",
];

const READ: &str =
    "s_getpc_b64 s[4:5] | p: s_add_u32 s4, s4, tab-p | s_addc_u32 s5, s5, 0 | s_load_dword s6, s[4:5], 0";

/// Each text, and a part of what `run` must print.
fn tables() -> [(String, &'static str); 6] {
    let linked = READ.replace("tab-p", "tab@rel32@lo+4");
    [
        (format!("k: {READ} | s_endpgm | tab: .long 5, 6"), "s_endpgm | tab: | .long 5, 6"),
        (format!("tab: .long 5 | k: {READ} | s_endpgm"), "tab: | .long 5 | .balign 4, 0 | .p2align 8 | k:"),
        (format!("k: {READ} | s_branch on | tab: .long on-tab | on: s_endpgm"), "tab: | .long on-tab | on:"),
        (
            format!("N = 7 | k: {READ} | s_endpgm | j: s_endpgm | .p2align 4 | tab: .long N"),
            ".p2align 4 | tab: | .long N",
        ),
        (format!("k: {READ} | s_mov_b32 s7, end-tab | s_endpgm | tab: .long 5 | end:"), "tab: | .long 5 | end:"),
        (
            format!("k: {linked} | s_endpgm | .section .rodata | tab: .long 5"),
            "s_endpgm | .section .rodata | tab: | .long 5",
        ),
    ]
}

#[test]
fn a_load_is_followed_to_a_place_by_any_name() {
    for text in WAYS {
        let outcome = check(text);
        assert!(outcome.status == 1 && !outcome.stderr.contains("target"), "{text}: {}", outcome.stderr);
        assert_eq!(check(&run(text)).status, 0, "{text}");
    }
    let earlier = ".type b,@function | b: USE | s_endpgm | .type a,@function | a: LOAD | s_branch b";
    assert_eq!(check(earlier).status, 1);
    assert_eq!(check("s_mov_b32 s4, 2f-1f | 1: s_endpgm").status, 2);
}

#[test]
fn a_function_whose_end_is_marked_does_not_run_into_the_next() {
    for end in [".Lfunc_end0:", ".size a, .-a", "s_trap 2"] {
        let text = format!(".type a,@function | a: LOAD | {end} | .type b,@function | b: USE | s_endpgm");
        assert_eq!(check(&text).status, 0, "{end}");
    }
}

#[test]
fn run_keeps_the_data_that_the_code_names() {
    for (text, part) in tables() {
        let printed = run(&text);
        assert!(printed.contains(part) && printed.matches("tab:").count() == 1, "{printed}");
        assert_eq!(run(&printed), printed);
    }
    assert_eq!(run("k: s_endpgm | tab: .long 5"), "k: | s_endpgm");
}

#[test]
fn a_spare_pause_is_put_down_to_dpp_only_before_dpp() {
    let says_dpp = |next: &str| check(&format!("v_mov_b32 v1, 0 | s_nop 1 | {next} | s_endpgm")).stdout.contains("DPP");
    assert!(says_dpp("v_add_f32 v2, v3, v1 row_shr:1"));
    assert!(!says_dpp("v_add_f32 v2, v3, v1"));
}

#[test]
#[ignore = "needs llvm-mc-22"]
fn llvm_mc_takes_what_run_prints_of_places_and_data() {
    for text in WAYS.map(String::from).into_iter().chain(tables().map(|(text, _)| text)) {
        assemble(&[], &text);
        assemble(&[], &run(&text));
    }
}

#[test]
#[ignore = "needs llvm-mc-22"]
fn llvm_mc_objects_keep_their_source_lines_and_tell_of_lost_relocations() {
    let object = assemble(&["-g", "-main-file-name=k.s"], "k: LOAD | USE | s_endpgm");
    let outcome = wavelens("check -", &object);
    assert!(outcome.status == 1 && outcome.stdout.contains("k.s:2"), "{}", outcome.stdout);
    assert!(!wavelens("run -", &object).stderr.contains("not the same code"));
    let call = "k: s_getpc_b64 s[4:5] | s_add_u32 s4, s4, f@rel32@lo+4 | s_endpgm";
    let Outcome { stdout, stderr, .. } = wavelens("run -", assemble(&[], call));
    assert!(stdout.contains("relocations are lost") && stderr.contains("not the same code"), "{stderr}");
}
