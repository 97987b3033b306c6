//! Inputs at the stated limits, and just past them.

use crate::harness::{Outcome, wavelens};

fn run(text: &str) -> Outcome {
    wavelens("run - --gpu navi31", text)
}

#[test]
fn the_last_register_is_read_and_the_next_is_an_error() {
    for (text, last) in [
        ("BB0\ns# = s_mov_b32 0", 255),
        ("BB0\nv# = v_mov_b32 0", 1023),
        ("s_mov_b32 s#, 0", 105),
        ("v_mov_b32 v#, 0", 255),
        ("v_accvgpr_write_b32 a#, v0", 255),
        ("bb.0:\n$sgpr# = S_MOV_B32 0", 105),
        ("bb.0:\n$vgpr# = V_MOV_B32_e32 0", 1023),
        ("bb.0:\n$agpr# = COPY $vgpr0", 255),
    ] {
        let status = |number: u32| run(&text.replace('#', &number.to_string())).status;
        assert_eq!([last, last + 1].map(status), [0, 2], "{text}");
    }
}

#[test]
fn a_temporary_may_have_any_number() {
    let name = format!("%{}", "9".repeat(100));
    for text in
        ["BB0\nv1: # = v_mov_b32 0\nv1: %1 = v_mov_b32 #", "bb.0:\n#:vgpr_32 = V_MOV_B32_e32 0\nS_NOP 0, implicit #"]
    {
        let outcome = wavelens("run - --gpu navi31 --pass si-blocks", text.replace('#', &name));
        assert_eq!((outcome.status, outcome.stdout.matches(&name).count()), (0, 2), "{}", outcome.stderr);
    }
}

#[test]
fn far_too_many_instructions_are_refused_in_each_dialect() {
    for line in ["v_nop\nv0 = v_mov_b32 0\n", "s_nop 0\ns_nop 1\n", "$vgpr0 = COPY $vgpr1\n%0 = COPY %1\n"] {
        let Outcome { status, stderr, .. } = run(&line.repeat(200_001));
        assert!(status == 2 && stderr.contains("limit of 250000 instructions"), "{line}: {stderr}");
    }
}

#[test]
fn each_of_many_loads_into_one_register_gets_its_wait() {
    let outcome = wavelens("run - --gpu navi31 --pass waits", "s4 = s_load_dword s[0-1], 0\n".repeat(600));
    assert_eq!(outcome.stdout.matches("lgkmcnt(0)").count(), 599, "{}", outcome.stderr);
}
