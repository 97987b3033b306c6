//! Text as people paste it gives the result of clean text, or a message that names the line and the cause.

use crate::harness::{Outcome, data, wavelens};

const ACO: &str = "v0 = global_load_dword v1, s[0-1]\nv2 = v_rcp_f32 -v0\nv3 = v_add_f32 v2, v2\ns_endpgm\n";
const ASSEMBLY: &str = "global_load_b32 v0, v1, s[0:1]\nv_rcp_f32 v2, -v0\nv_add_f32 v3, v2, v2\ns_endpgm\n";

fn run(text: &str) -> Outcome {
    run_shader(1, text)
}

fn run_shader(number: usize, text: &str) -> Outcome {
    wavelens(&format!("run - --gpu navi31 --wave 32 --pass waits,hazards --shader {number}"), text)
}

fn each_line(text: &str, change: impl Fn(usize, &str) -> String) -> String {
    text.lines().zip(8..).map(|(line, number)| change(number, line) + "\n").collect()
}

fn assert_harmless(wrap: impl Fn(&str) -> String) {
    for clean in [ACO, ASSEMBLY] {
        let (expected, wrapped) = (run(clean), run(&wrap(clean)));
        assert!(expected.stdout.contains("vmcnt(0)"));
        assert_eq!(
            (wrapped.status, wrapped.stdout, wrapped.stderr),
            (0, expected.stdout, expected.stderr),
            "{}",
            wrap(clean)
        );
    }
}

/// The first diagnostic has this level, says `cause`, and points at `place`.
fn assert_reported(text: &str, level: &str, cause: &str, place: &str) -> Outcome {
    let outcome = run(text);
    let mut lines = outcome.stderr.lines();
    let (title, location) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
    let is_right = title.starts_with(level) && title.contains(cause) && location.ends_with(&format!(">:{place}"));
    assert!(is_right, "{text}\n{}", outcome.stderr);
    outcome
}

#[test]
fn whitespace_and_line_endings() {
    assert_harmless(|text| text.replace('\n', "\r\n"));
    assert_harmless(|text| text.replace('\n', "\r"));
    assert_harmless(|text| text.replace('\n', "\n\n\t"));
    assert_harmless(|text| format!("\u{feff}{}", text.replace(' ', "\u{a0}")));
    assert_harmless(|text| text.replace(' ', "\t").replace("-v0", "\u{2212}\u{200b}v0"));
}

#[test]
fn colour_codes() {
    assert_harmless(|text| each_line(text, |_, line| format!("\x1b[1;32m{line}\x1b[0m")));
    assert_harmless(|text| text.replace("rcp", "\x1b[01;31m\x1b[Krcp\x1b[m\x1b[K").replace("add", "^[[31madd^[[0m"));
}

#[test]
fn markdown_and_quoting() {
    assert_harmless(|text| format!("Hi all, this hangs my GPU:\n\n```asm\n{text}```\n\nIs s_nop enough? Thanks!"));
    assert_harmless(|text| format!("~~~\n{text}~~~"));
    assert_harmless(|text| format!("```{}```", text.trim_end()));
    assert_harmless(|text| each_line(text, |_, line| format!("`{line}`")));
    assert_harmless(|text| each_line(&format!("```\n{text}```"), |_, line| format!("> > {line}")));
}

#[test]
fn shell_and_driver_lines() {
    assert_harmless(|text| {
        format!("$ ./game\nWARNING: radv is not a conformant Vulkan implementation\n{text}Aborted (core dumped)")
    });
}

#[test]
fn log_prefixes() {
    for prefix in [
        "2026-03-02T09:14:#Z ",
        "game[4#]: ",
        "Mar 02 09:14:# box game[412]: ",
        "[  #.50] ",
        "  #\t",
        "03-02 09:14:07.1# 412 412 I MESA : ",
    ] {
        assert_harmless(|text| each_line(text, |number, line| prefix.replace('#', &number.to_string()) + line));
    }
    let log = data("tiny-interlock.navi31.w64.log");
    let stamped = each_line(&log, |number, line| format!("2026-03-02T09:14:07.{number}Z {line}"));
    assert_eq!(wavelens("run -", stamped).stdout, wavelens("run -", log).stdout);
}

#[test]
fn an_instruction_after_a_message() {
    assert_harmless(|text| format!("Unsupported opcode:  {text}"));
}

#[test]
fn remarks() {
    for remark in ["   <-- why?", " ← here", " // slow", " ; slow", " # slow"] {
        assert_harmless(|text| text.replacen('\n', &format!("{remark}\n"), 2));
    }
}

#[test]
fn check_lines() {
    assert_harmless(|text| {
        format!(
            "; RUN: llc\ndefine void @f() {{\n{}ret void\n}}",
            each_line(text, |_, line| format!("; GFX11-NEXT:    {line}"))
        )
    });
    assert_harmless(|text| each_line(text, |_, line| format!("//! {line}\nbld.sopp(aco_opcode::s_nop, 0);")));
    assert_harmless(|text| format!("; CHECK: v_nop\n{text}"));
    let named = wavelens(
        "run - --pass pre-ra",
        "//>> v1: %a, v1: %b = p_startpgm\n//! v1: %sum = v_add_f32 %a, %b\n//! v1: %_ = v_mov_b32 %sum",
    );
    assert!(named.status == 0 && named.stdout.contains("v1: %sum = v_add_f32 %a, %b"), "{}", named.stderr);
    assert_reported("; CHECK: v_mov_b32 v0, 0\n; CHECK: v_nop", "warning", "other code before", "2:10");
}

#[test]
fn each_check_prefix_is_a_shader() {
    let test = "; GFX10-LABEL: f:\n; GFX10: v_mov_b32 v0, 10\n; GFX10-NOT: v_nop\n; GFX11-LABEL: f:\n; GFX11: v_mov_b32 v0, 11";
    assert!(wavelens("run -", test).stderr.contains("2  f (GFX11) (line 4)"));
    assert_eq!(wavelens("run - --pass waits --shader 1", test).stdout, "f:\n\tv_mov_b32 v0, 10\n");
    assert_eq!(wavelens("run - --pass waits --shader 2", test).stdout, "f:\n\tv_mov_b32 v0, 11\n");
}

#[test]
fn the_sides_of_a_diff_are_two_shaders() {
    for diff in [
        "diff --git a/k.s b/k.s\nindex 1..2\n--- a/k.s\n+++ b/k.s\n@@ -1,2 +1,2 @@\n \tv_nop\n-\ts_nop 0\n+\ts_nop 1",
        "v_nop\n- s_nop 0\n+ s_nop 1",
        "1,2c1,2\n< v_nop\n< s_nop 0\n---\n> v_nop\n> s_nop 1",
        " ; GFX11-NEXT: v_nop\n-; GFX11-NEXT: s_nop 0\n+; GFX11-NEXT: s_nop 1",
    ] {
        let listed = wavelens("run -", diff).stderr;
        assert!(listed.contains("1 of 2, Code (old side)") && listed.contains("2  Code (new side)"), "{listed}");
        assert_eq!(run_shader(1, diff).stdout, "\tv_nop\n\ts_nop 0\n");
        assert_eq!(run_shader(2, diff).stdout, "\tv_nop\n\ts_nop 1\n");
    }
    assert_reported("@@ -1 +1 @@\n-s_nop 0\n@@ -9 +9 @@\n v_nop", "warning", "left out", "3:1");
}

#[test]
fn captions_and_fences_split_versions() {
    for text in
        [format!("Before:\n{ACO}With the patch:\n{ASSEMBLY}"), format!("```\n{ACO}```\nbecomes\n```\n{ASSEMBLY}```")]
    {
        assert_eq!(
            [1, 2].map(|number| run_shader(number, &text).stdout),
            [ACO, ASSEMBLY].map(|clean| run(clean).stdout)
        );
    }
    for code in ["s_nop 1", "s_nop imm:1"] {
        assert_reported(&format!("{code}\nAnd this is what I get now\n{code}"), "note", "read as one program", "2:1");
        assert_reported(&format!("{code}\ns_nop is needed here\n{code}"), "warning", "skipped", "2:1");
        assert_reported(&format!("{code}\nlgkmcnt(0)"), "warning", "skipped", "2:1");
    }
}

#[test]
fn code_before_the_first_heading_is_a_shader_too() {
    let log = format!("{ACO}\n{}", data("tiny-interlock.navi31.w64.log"));
    assert_eq!(run(&log).stdout, format!("; compiler: mesa-25.0\n{}", run(ACO).stdout));
}

#[test]
fn nothing_crosses_an_elision() {
    for gap in ["...", "…", "[...]", "<snip>", "; ...", "v_fma_f32 ..."] {
        for [slow, user, free] in [
            ["v0 = v_rcp_f32 v0", "v1 = v_mov_b32 v0", "v2 = v_mov_b32 0"],
            ["v_rcp_f32 v0, v0", "v_mov_b32 v1, v0", "v_mov_b32 v2, 0"],
        ] {
            let text = format!("{slow}\n{user}\n{gap}\n{free}\n");
            assert_reported(&text, "warning", "left out", "3:1");
            let scheduled = wavelens("run - --gpu navi31 --pass ilp", &text).stdout;
            assert!(scheduled.replace('\t', "").ends_with(&text), "{scheduled}");
        }
    }
}

#[test]
fn truncated_and_glued_lines_are_named() {
    assert_reported("v0 = v_mov_b32 0\nv1 = v_fma_f32 v0, v0", "warning", "cut short", "2:6");
    assert_reported("v0 = v_mov_b32 0\nv1 = v_fma_f32 v0,", "error", "expected an operand", "2:19");
    assert_reported("v0 = v_mov_b32 0\nv1: %5:v[", "error", "expected an opcode", "2:1");
    assert_reported("v0 = v_mov_b32 0\nexp v0, v0, v0, v0 mrt0[1]  812 abort", "error", "other output", "2:20");
    assert_reported("v0 = v_mov_b32 0\ns_nop s_endpgm", "error", "other output", "2:7");
}

#[test]
fn a_fragment_may_lack_values_and_blocks() {
    let outcome = wavelens("run - --gpu navi31 --pass pre-ra", "v1: %7 = v_add_f32 %5, %6\np_branch BB9");
    assert_eq!(outcome.status, 0);
    assert!(outcome.stderr.contains("`%5` is not defined") && outcome.stderr.contains("BB9 is not in the text"));
}

#[test]
fn positions_are_those_of_the_text_as_pasted() {
    assert_reported("```\r\n> [1.5] v_nop\r\n> [1.6]\u{a0}v_mov_b32 v9999, 0", "error", "no such register", "3:19");
    assert_reported("\x1b[1mv_mov_b32\x1b[0m v9999, 0", "error", "no such register", "1:19");
    assert_reported("Before:\n-\tv0 = v_mov_b32 v9999", "error", "no such register", "2:18");
}

#[test]
fn other_languages_are_named_with_the_way_to_a_dump() {
    for (text, name, cure) in [
        ("shader: MESA_SHADER_FRAGMENT\nimpl main {\n32 %1 = load_const (0x0)\n}", "NIR", "RADV_DEBUG=shaders"),
        ("vec1 32 ssa_2 = fadd ssa_0, ssa_1", "NIR", "RADV_DEBUG=shaders"),
        ("OpCapability Shader\n%1 = OpExtInstImport \"GLSL.std.450\"", "SPIR-V", "RADV_DEBUG=shaders"),
        ("\x03\x02\x23\x07\0\0\x01\0", "a SPIR-V binary", "RADV_DEBUG=shaders"),
        ("#version 450\nin vec4 v_color;\nvoid main() {\nv_uv = v_color.xy;\n}", "GLSL", "RADV_DEBUG=shaders"),
        ("define amdgpu_ps float @f(float %a) {\n%b = fadd float %a, %a\nret float %b\n}", "LLVM IR", "llc"),
        ("__kernel void k(__global int *p) {}", "OpenCL", "clang -S"),
    ] {
        let Outcome { status, stderr, .. } = run(text);
        assert!(status == 2 && stderr.contains(&format!("looks like {name}")) && stderr.contains(cure), "{stderr}");
    }
    assert!(run("").stderr.contains("found no instructions"));
}

#[test]
fn limits_are_refused_by_name() {
    for (text, cause) in [
        (format!("v_nop\n{}", "v".repeat(70_000)), "line 2 is longer than the limit"),
        ("v_nop\n".repeat(400_001), "limit of 250000 instructions"),
        ("s_nop 0\n(then repeated 10000 times)\n".repeat(30), "limit of 250000 instructions"),
        ("s_nop 0\n(then repeated 4000000000 times)".into(), "limit of 10000 repeats"),
        (format!("s_nop 0\ns_nop {}", "(".repeat(9000)), "nested too deeply"),
    ] {
        let outcome = run(&text);
        assert!(outcome.status == 2 && outcome.stderr.contains(cause), "{cause}");
    }
}

#[test]
fn damaged_text_never_panics() {
    let samples = ["asm/bindless.navi31.s", "asm/bindless.navi10.aco", "asm/loops.gfx1100.objdump"].map(data);
    let splinters =
        ["[", "]", "(", ")", ":", ",", "-", "|", "é", "\x1b[", "99999999999999999999", "::", "\n+", "`", ".", " ", "="];
    let mut random = fastrand::Rng::with_seed(5);
    for round in 0..60 {
        let lines = samples[round % 3].lines().take(60).map(|line| {
            let [a, b] = [(); 2].map(|()| random.usize(..=line.len().min(50)));
            format!("{}{}{}\n", &line[..a.min(b)], random.choice(splinters).unwrap(), &line[a.max(b)..])
        });
        let text: String = lines.collect();
        assert!(matches!(wavelens("run -", &text).status, 0 | 2), "{text}");
    }
}
