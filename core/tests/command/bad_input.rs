//! Text that is broken, huge or odd gives a result or a message.

use std::io;
use std::process::{Command, Stdio};

use crate::harness::{Outcome, command, wavelens};

const COMMANDS: [&str; 6] = ["run", "trace", "stats", "check", "why --line 3", "compare --set force-waitdeps=on"];

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

#[track_caller]
fn assert_refused(text: impl AsRef<[u8]>, cause: &str) {
    let Outcome { status, stderr, .. } = wavelens("run - --gpu navi31", text);
    assert!(status == 2 && stderr.contains(cause), "{cause}: exit {status}, {}", stderr.lines().next().unwrap_or(""));
}

/// It must print a result, with an exit status that the result explains, or else be refused for one of `causes`.
#[track_caller]
fn assert_survives(command: &str, text: &str, causes: &[&str]) {
    let Outcome { status, stdout, stderr } = wavelens(&format!("{command} -"), text);
    let names_a_line = stderr.contains("error: ") && stderr.contains("--> <stdin>:");
    let is_explained = match status {
        0 => true,
        1 => stdout.contains("error["),
        2 => names_a_line || stdout.contains("not checked: "),
        _ => false,
    };
    // A trace is empty where there is nothing to decide.
    let has_result = is_explained && (!stdout.is_empty() || command.starts_with("trace"));
    let is_refused = status == 2 && causes.iter().any(|cause| stderr.contains(cause));
    assert!(has_result || is_refused, "{command}: exit {status}\n{stderr}\n{text}");
}

#[track_caller]
fn assert_every_command_survives(text: &str, causes: &[&str]) {
    COMMANDS.into_iter().chain(["trace --pass si-blocks"]).for_each(|command| assert_survives(command, text, causes));
}

const NO_SSA: &str = "si-blocks needs SSA";
const NO_HARDWARE_CODE: &str = "`check` needs hardware code";

#[test]
fn empty_and_binary_files_are_named() {
    for empty in ["", "\n\n", "\u{feff}", "; a comment\n"] {
        assert_refused(empty, "found no instructions");
    }
    assert_refused([0; 4096], "binary data");
    assert_refused(b"\x7fELF\x02\x01", "an ELF object");
    assert_refused([0xff, 0xfe, 0x00, 0xd8, 0x41], "found no instructions");
    let mut random = fastrand::Rng::with_seed(7);
    assert_refused((0..20_000).map(|_| random.u8(..)).collect::<Vec<_>>(), "found no instructions");
}

#[test]
fn a_cycle_of_copies_that_reads_the_spare_register() {
    let text = "v1: %25:v[0], v1: %26:v[1], v1: %30:v[5], v1: %33:v[8] = p_startpgm
        BB7
        /* logical preds: BB6, / linear preds: / kind: uniform, */
        exp %26:v[0]
        BB8
        /* logical preds: / linear preds: / kind: invert, */
        v1: %11:v[5] = v_add_u32 %30:s[5]
        exp %41:v[4], %42:v[5], %43:v[6], %44:v[7] pos0
        BB6
        exp %25:v[0]
        /* logical preds: / linear preds: / kind: uniform, */";
    assert_survives("run --pass allocate --gpu navi31", text, &[]);
}

#[test]
fn a_second_dump_in_ssa_with_more_values_than_the_first() {
    let text = "After Spilling:\nBB0\nv1: %1 = v_mov_b32 0\ns_endpgm\n
        After RA:\nBB0\nv1: %1 = v_mov_b32 0\nv1: %2 = v_add_f32 %1, %1\nv1: %3 = v_add_f32 %2, %2\ns_endpgm";
    assert_survives("overview --gpu navi31", text, &[]);
}

#[test]
fn a_recovered_barrier_that_names_temporaries() {
    let start = "ACO shader stage: SW (CS), HW (COMPUTE_SHADER)\nBB0";
    let text = format!(
        "After RA:\n{start}\np_logical_start\nv1: %1:v[0] = v_mov_b32 0\nv1: %2:v[1] = p_barrier 0, %1:v[0]\ns_endpgm\n
        After lowering to hw instructions:\n{start}\nv0 = v_mov_b32 0\ns_endpgm"
    );
    assert_survives("trace --gpu navi31 --format json", &text, &[]);
}

#[test]
fn deep_loop_nests() {
    let heads = lines(60, |depth| format!(".L{depth}:\nv_mov_b32 v2, v{}", 3 + depth));
    let tails = lines(60, |up| format!("global_load_b32 v{}, v0, s[0:1]\ns_cbranch_scc1 .L{}", 3 + up, 59 - up));
    assert_every_command_survives(&format!("; gpu: navi31\n{heads}{tails}s_endpgm"), &[NO_SSA]);
}

#[test]
fn irreducible_flow() {
    let block = |n| {
        format!(".L{n}:\nglobal_load_b32 v{n}, v0, s[0:1]\nv_rcp_f32 v{}, v1\ns_cbranch_scc1 .L{}", n / 2, n * 7 % 30)
    };
    assert_every_command_survives(&format!("; gpu: navi31\n{}s_endpgm", lines(30, block)), &[NO_SSA]);
}

#[test]
fn cyclic_and_undefined_values() {
    for text in [
        "BB0\nv1: %1 = v_add_f32 %2, %9\nv1: %2 = v_add_f32 %1, %2\nv1: %2 = p_phi %2, %2, %2\ns_endpgm",
        "BB0\n/* logical preds: BB0, BB7, / linear preds: BB0, BB7, / kind: loop-header, */\ns1: %1 = p_linear_phi %1",
        "bb.0:\n%0:vgpr_32 = V_MOV_B32_e32 %1, implicit $exec\n%1:vgpr_32 = V_MOV_B32_e32 %0, implicit %7\nS_BRANCH %bb.9",
        ".set a, b\n.set b, a\nv_mov_b32 v[a], b\ns_branch a",
    ] {
        assert_every_command_survives(
            text,
            &[NO_SSA, NO_HARDWARE_CODE, "line 3 holds no instruction", "does not run on it"],
        );
    }
}

#[test]
fn huge_numbers() {
    let texts = [
        "BB#\nv1: %# = v_mov_b32 #\nv#: %2 = p_create_vector %#\np_branch BB#",
        "BB0\ns_nop imm:#\nv# = v_mov_b32 s[0-#]\ns_waitcnt vmcnt(#)\ns_clause imm:#\ns_branch block:BB#\nnum_waves: #",
        "s_nop #\ns_waitcnt vmcnt(#)\nv_mov_b32 v[#:#], -# / -1\ns_clause #\ns_delay_alu #\ns_branch 1 << #",
        "bb.#:\n%#:vreg_# = GLOBAL_LOAD_DWORD $vgpr#, #, 0 :: (load (s#) from %ir.p + #, addrspace #)\nS_BRANCH %bb.#",
    ];
    for number in ["255", "65535", "4294967295", "9223372036854775808", "1000000000000000000000000000000"] {
        for text in texts.map(|text| text.replace('#', number)) {
            ["trace", "stats", "check --gpu navi31"]
                .into_iter()
                .for_each(|command| assert_survives(command, &text, &[NO_HARDWARE_CODE]));
        }
    }
}

#[test]
fn too_many_blocks_are_refused_in_each_dialect() {
    let limit = "limit of 50000 blocks";
    assert_refused(format!("BB0\nv0 = v_mov_b32 0\n{}", lines(50_000, |n| format!("BB{}", n + 1))), limit);
    assert_refused(lines(50_001, |n| format!("bb.{n}:")), limit);
    assert_refused(format!(".L:\n{}", ".rept 10000\ns_branch .L\n.endr\n".repeat(6)), limit);
}

#[test]
fn too_many_shaders_are_refused() {
    assert_refused("disasm:\n".repeat(100_001), "limit of 100000 shaders");
}

#[test]
fn too_many_check_prefixes_are_refused() {
    assert_refused(lines(65, |n| format!("; GFX{n}: s_nop 0")), "limit of 64 check prefixes");
}

#[test]
fn a_short_text_cannot_repeat_itself_into_a_huge_one() {
    let long = format!("s_nop 0{}", "+0".repeat(10_000));
    for text in [
        format!(".rept 10000\n{long}\n.endr"),
        format!("{long}\n(then repeated 10000 times)"),
        format!(".rept 100\n{long}\n(then repeated 100 times)\n.endr"),
        "```\ns_nop 0\n.rept 24\n.rept 10000\ns_nop 0\n.endr\n.endr\n```\n".repeat(100),
    ] {
        assert_refused(text, "with its repeats written out");
    }
}

#[test]
fn bad_settings_in_comments_are_not_listed_without_end() {
    let outcome = wavelens("check - --gpu navi31 --format json", format!("; options:{}\ns_endpgm", " x".repeat(999)));
    assert_eq!(outcome.json()["shaders"][0]["diagnostics"].as_array().unwrap().len(), 100);
}

/// A pipe that nobody reads.
fn closed() -> Stdio {
    io::pipe().unwrap().1.into()
}

#[test]
fn a_closed_pipe_ends_each_command_quietly() {
    let on_file = COMMANDS.map(|name| format!("{} tiny-barrier.navi31.w32.final.aco", name.replace('3', "8")));
    for arguments in on_file.iter().map(String::as_str).chain(["rules", "--help"]) {
        for format in ["text", "json"] {
            let arguments = format!("{arguments} --gpu navi31 --format {format}");
            let (open, cut) =
                (command(&arguments).output().unwrap(), command(&arguments).stdout(closed()).output().unwrap());
            assert!(!open.stdout.is_empty(), "{arguments}");
            assert_eq!((cut.status, cut.stderr), (open.status, open.stderr), "{arguments}");
            assert_eq!(command(&arguments).stdout(closed()).stderr(closed()).status().unwrap(), open.status);
        }
    }
}

/// Sets the window's title, clears the screen in two ways, rubs out a letter, and reorders the line in three.
const MISCHIEF: &str = "\x1b]0;x\x07\x1b[2J\u{9b}2J\x08\u{202e}\u{2067}\u{61c}";

#[track_caller]
fn assert_inert(printed: &str) {
    assert!(printed.contains("mark"), "the test's text is not shown: {printed:?}");
    assert!(!printed.contains(|c: char| !c.is_ascii_graphic() && MISCHIEF.contains(c)), "{printed:?}");
}

#[test]
fn pasted_text_cannot_command_the_terminal() {
    let texts = [
        "With mark@ it:\n.Lmark@:\nv_mov_b32 v0, v1 ; @\nv_mark@ v0\ns_branch .Lmark@\nWith mark@ not:\ns_endpgm",
        "; options: mark@\nBB0\nv0 = v_mov_b32 v1 mark@\nv0 = v_mark@ v1\ns_endpgm",
        "name: mark@\nbody: |\n  %0:vgpr_32 = V_MARK 0 :: (load (s32) from %ir.mark@)\n  %mark@ =\n",
    ];
    for text in texts.map(|text| text.replace('@', MISCHIEF)) {
        for format in ["text", "json"] {
            let outcomes = COMMANDS.map(|name| wavelens(&format!("{name} - --gpu navi31 --format {format}"), &text));
            assert_inert(&outcomes.map(|outcome| outcome.stdout + &outcome.stderr).concat());
        }
    }
}

#[cfg(unix)]
#[test]
fn names_and_arguments_cannot_command_the_terminal() {
    let printed = |command: &mut Command| {
        let output = command.output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let path = format!("{}/mark{MISCHIEF}.s", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, "; gpu: navi31\nglobal_load_b32 v1, v0, s[0:1]\nv_mov_b32 v2, v1\ns_endpgm").unwrap();
    for arguments in ["check", "check --format json", "compare --set force-waitdeps=on", "why --line 99", "rules"] {
        assert_inert(&printed(command(arguments).arg(&path)));
    }
    for option in ["--", "--pass=", "--set=", "--gpu=", "no-such-file-"] {
        assert_inert(&printed(
            command("run").arg(format!("{option}mark{MISCHIEF}")).args(option.ends_with('=').then_some(&path)),
        ));
    }
}
