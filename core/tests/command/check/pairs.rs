use wavelens::Document;

use super::options;

fn why(target: &str, text: &str, lines: (u32, u32)) -> String {
    let answer = Document::read(text).unwrap().check_pair(0, &options(target), lines).unwrap();
    [answer.summary].iter().chain(&answer.reasons).map(|sentence| format!("{sentence}\n")).collect()
}

#[test]
fn it_says_what_applies_or_what_ended_it() {
    let five = "v9 = v_mov_b32 0\n".repeat(5);
    let cases = [
        ("navi31 32", "", "That needs `va_vdst(0)`"),
        ("navi31 32", &five, "5 VALUs lie between the two"),
        ("navi31 32", &format!("{five}v8 = v_mov_b32 0\n"), "`v_mov_b32` (line 7) puts enough distance"),
        ("navi31 32", "s_waitcnt_depctr va_vdst(0)\n", "(line 2) waits for `va_vdst` in time"),
        (
            "navi31 32",
            "ds_write_b32 v4, v5\n",
            "(line 2) waits for `va_vdst` by itself, as such instructions always do",
        ),
        ("navi21 32", "", "On GFX11, valu-trans-use would ask for something"),
        ("navi31 32", "s_endpgm\n", "No path leads"),
    ];
    for (target, middle, expected) in cases {
        let text = format!("v1 = v_rcp_f32 v0\n{middle}v2 = v_mul_f32 v1, v3\n");
        let answer = why(target, &text, (1, text.lines().count() as u32));
        assert!(answer.contains(expected), "{answer}");
    }
}

#[test]
fn it_knows_memory_waits_and_rules_of_three_instructions() {
    let loads =
        "v1 = global_load_dword v0, s[0-1]\nv1 = global_load_dword v0, s[0-1]\ns_waitcnt vmcnt(0)\nv2 = v_mov_b32 v1";
    assert!(why("navi21", loads, (1, 2)).contains("finish in order"));
    assert!(why("navi21", loads, (2, 4)).contains("(line 3) waits for `vmcnt` in time"));
    let scalar = "v0 = v_mov_b32 s0\ns1 = s_mov_b32 7\nv1 = v_mov_b32 s1\ns_endpgm";
    for lines in [(1, 3), (2, 3)] {
        assert!(why("gfx1201 32", scalar, lines).starts_with("Something is missing"));
    }
    assert!(why("gfx1201 32", &scalar.replace("s0", "s2"), (2, 3)).starts_with("No rule of GFX12"));
}

#[test]
fn in_a_loop_the_lower_instruction_may_come_first() {
    let text = "BB0\nv2 = v_mul_f32 v1, v3\nv1 = v_rcp_f32 v0\ns_cbranch_scc1 block:BB0\nBB1\ns_endpgm";
    assert!(why("navi31 32", text, (2, 3)).contains("missing between `v_rcp_f32` (line 3) and `v_mul_f32` (line 2)"));
}

#[test]
fn it_knows_the_figures_of_cdna() {
    let cases = [
        ("s_nop 2\n", "That needs 4 wait states. On gfx942, the two must be at least 7 wait states apart."),
        ("s_nop 6\n", "`s_nop` (line 2) puts enough distance"),
        ("s_nop 15\ns_nop 15\n", "`s_nop` (line 2) puts enough distance"),
        ("v_mfma_f32_4x4x4_16b_f16 v[0:3], v[20:21], v[22:23], 0\n", "(line 2) overwrites the register"),
    ];
    for (middle, expected) in cases {
        let text = format!("v_mfma_f32_16x16x16_f16 v[0:3], v[20:21], v[22:23], 0\n{middle}v_mov_b32 v8, v0\n");
        let answer = why("gfx942", &text, (1, text.lines().count() as u32));
        assert!(answer.contains(expected), "{answer}");
    }
    let clause = "global_load_dword v2, v0, s[0:1]\ns_nop 0\nglobal_load_dword v0, v1, s[0:1]";
    assert!(why("gfx90a", clause, (1, 3)).contains("(line 2) runs between them"));
    assert!(why("gfx90a", &clause.replace("s_nop 0\n", ""), (1, 2)).contains("only if XNACK is on"));
}

#[test]
fn it_knows_barriers_and_paths_that_cannot_run() {
    let open = "ds_write_b32 v1, v0\ns_barrier\nds_read_b32 v2, v3\ns_endpgm";
    assert!(why("gfx942", open, (1, 2)).starts_with("Something is missing"));
    let waited = open.replace("s_barrier", "s_waitcnt lgkmcnt(0)\ns_barrier");
    assert!(why("gfx942", &waited, (1, 3)).contains("(line 2) waits for `lgkmcnt` in time"));
    let tested_twice =
        "s_cbranch_scc1 a\nglobal_load_dword v4, v0, s[0:1]\na:\ns_cbranch_scc0 b\nv_mov_b32 v5, v4\nb:\ns_endpgm";
    assert!(why("gfx942", tested_twice, (2, 5)).contains("branches that contradict each other"));
}
