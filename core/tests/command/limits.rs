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

#[track_caller]
fn assert_refused(arguments: &str, text: &str, cause: &str) {
    let Outcome { status, stderr, .. } = wavelens(arguments, text);
    assert!(status == 2 && stderr.contains(cause), "{arguments}: exit {status}, {stderr:.300}");
}

fn numbered(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

#[test]
fn repeats_count_across_functions_shaders_and_versions() {
    let repeats = "v_mov_b32 v0, v1\n(then repeated 10000 times)\n";
    let code = repeats.repeat(24) + "s_endpgm\n";
    let looped = format!(".rept 24\n{repeats}.endr\ns_endpgm\n");
    let texts = [
        numbered(9, |n| format!("f{n}:\n{code}")),
        numbered(9, |n| format!("f{n}:\n{looped}")),
        format!("Compute Shader\ndisasm:\n{code}\n").repeat(9),
        format!("Compute Shader\ndisasm:\n{looped}\n").repeat(9),
        numbered(9, |n| code.lines().map(|line| format!("; GFX{n}-NEXT: {line}\n")).collect()),
        // Each function is read with a copy of the one that it branches to.
        numbered(9, |n| format!("f{n}:\ns_cbranch_scc0 g\ns_endpgm\n")) + ".type g,@function\ng:\n" + &code,
    ];
    for text in texts {
        for command in ["check", "run", "trace", "stats", "overview", "why --line 3", "compare --set force-waitdeps=on"]
        {
            assert_refused(&format!("{command} - --gpu gfx900"), &text, "limit of 2000000 lines");
        }
    }
}

#[test]
fn a_large_text_is_not_expanded_for_gpu_after_gpu() {
    let large = "v_mov_b32 v0, v1\n(then repeated 10000 times)\n".repeat(25);
    let text = format!("f:\ns_mov_b32 s0, .amdgcn.gfx_generation_number\ns_endpgm\ng:\n{large}s_endpgm");
    let mut options = wavelens::Options::default();
    options.set("gpu", "gfx900").unwrap();
    let check = |text: &str| wavelens::Document::read(text).unwrap().check(0, &options).map(drop);
    assert!(check(&text).unwrap_err().to_string().contains("limit of 250000 lines or 16 MB for trying another GPU"));
    check(&format!("; gpu: gfx900\n{text}")).unwrap();
    assert_eq!(wavelens("check - --gpu gfx900 --shader 1", &text).status, 0);
}

#[test]
fn macros_cannot_define_names_without_end() {
    let parameters = numbered(256, |n| format!(" p{n}"));
    let text = format!(".rept 2000\n.macro m\\+{parameters}\n.endm\n.endr\ns_endpgm");
    assert_refused("check -", &text, "limit of 500000 symbols");
}

#[test]
fn runaway_macros_end_at_their_limits() {
    for (text, cause) in [
        (".macro m\nm\nm\n.endm\nm", "limit of 20 macros and loops"),
        (".macro m a\nm \\a\\a\\a\\a\n.endm\nm xxxx", "limit of 65536 bytes"),
    ] {
        assert_refused("check - --gpu gfx900", &format!("{text}\ns_endpgm"), cause);
    }
}
