//! Generated programs, on which the checker and the passes must agree without sharing any code.

use fastrand::Rng;
use wavelens::view::{Finding, FindingKind};
use wavelens::{Document, Pass};

use super::{options, report};

const TARGETS: [&str; 6] = ["vega10 64", "navi10 32", "navi21 32", "navi31 64", "gfx1150 32", "gfx1201 32"];

/// `V` and `S` stand for a VGPR and an SGPR, and `P` for a pair.
const SHAPES: [&str; 14] = [
    "V = v_add_f32 V, V",
    "V = v_mov_b32 S",
    "V = v_rcp_f32 V",
    "V = v_add_f32 V, V row_shr:1",
    "V = v_cndmask_b32 V, V, P",
    "S = v_readfirstlane_b32 V",
    "S = s_mov_b32 S",
    "exec_lo = s_mov_b32 -1",
    "S = s_load_dword P, 0",
    "V = global_load_dword V, P",
    "global_store_dword V, P, V",
    "V = ds_read_b32 V",
    "ds_write_b32 V, V",
    "exp V, V, V, V mrt0",
];

const SPARES: [&str; 6] = [
    "s_nop imm:1",
    "v_nop",
    "s_waitcnt vmcnt(0)",
    "s_waitcnt lgkmcnt(1)",
    "s_waitcnt_depctr va_vdst(0)",
    "s_waitcnt_depctr sa_sdst(0) vm_vsrc(0)",
];

/// A `wild` one has loops, and waits in random places.
fn program(random: &mut Rng, wild: bool) -> String {
    let mut text = String::new();
    for block in 0..5 {
        text += &format!("BB{block}\n");
        for _ in 0..random.usize(1..7) {
            for letter in SHAPES[random.usize(..SHAPES.len())].chars() {
                text += &match (letter, random.u8(..4)) {
                    ('V', number) => format!("v{number}"),
                    ('S', number) => format!("s{number}"),
                    ('P', number) => format!("s[{}-{}]", number / 2 * 2, number / 2 * 2 + 1),
                    _ => letter.into(),
                };
            }
            text += "\n";
            if wild && random.u8(..3) == 0 {
                text += &format!("{}\n", SPARES[random.usize(..SPARES.len())]);
            }
        }
        if random.bool() {
            text += &format!("s_cbranch_scc0 block:BB{}\n", random.usize(if wild { 0 } else { block + 1 }..6));
        }
    }
    text + "BB5\ns_endpgm\n"
}

fn of_kind(kind: FindingKind, target: &str, text: &str) -> Vec<Finding> {
    report(target, text).findings.into_iter().filter(|finding| finding.kind == kind).collect()
}

fn without(text: &str, lines: &[u32]) -> String {
    text.split_inclusive('\n').zip(1..).filter(|(_, number)| !lines.contains(number)).map(|(line, _)| line).collect()
}

fn cases(count: u64) -> impl Iterator<Item = (&'static str, Rng)> {
    (0..count).map(|seed| (TARGETS[seed as usize % TARGETS.len()], Rng::with_seed(seed)))
}

#[test]
fn the_passes_leave_nothing_missing() {
    let mut faulty = 0;
    for (target, mut random) in cases(150) {
        let text = program(&mut random, false);
        faulty += usize::from(!of_kind(FindingKind::Missing, target, &text).is_empty());
        let run = Document::read(&text).unwrap().run(0, &[Pass::Waits, Pass::Hazards], &options(target));
        let output = run.unwrap().output();
        assert_eq!(of_kind(FindingKind::Missing, target, &output), [], "{target}\n{output}");
    }
    assert!(faulty > 140, "only {faulty} programs needed anything");
}

#[test]
fn fixes_make_any_flow_safe_and_what_is_called_spare_can_go() {
    let mut spare_lines = 0;
    for (target, mut random) in cases(60) {
        let mut text = program(&mut random, true);
        for round in 0.. {
            let Some(gap) = of_kind(FindingKind::Missing, target, &text).pop() else { break };
            assert!(round < 100, "{target}\n{text}");
            text = gap.fix.unwrap().apply(&text);
        }
        // Before GFX10 even a spare memory wait is a wait state.
        let is_padding =
            |line: u32| target == TARGETS[0] && text.lines().nth(line as usize - 1).unwrap().starts_with("s_wait");
        let spare = of_kind(FindingKind::Unneeded, target, &text).into_iter().map(|finding| finding.line);
        let spare: Vec<u32> = spare.filter(|&line| !is_padding(line)).collect();
        spare_lines += spare.len();
        assert_eq!(of_kind(FindingKind::Missing, target, &without(&text, &spare)), [], "{target} {spare:?}\n{text}");
    }
    assert!(spare_lines > 50, "only {spare_lines} lines were spare");
}

#[test]
fn a_deep_nest_with_many_optional_waits_is_checked() {
    let depth = 400;
    let mut text = String::from("BB0\nv2 = v_cndmask_b32 v0, v1, s[0-1]\ns[0-1] = s_mov_b64 0\n");
    for level in 0..depth {
        let (head, wait) = (2 * level + 1, 2 * level + 2);
        text += &format!("BB{head}\ns_cbranch_scc0 block:BB{}\nBB{wait}\ns_waitcnt_depctr sa_sdst(0)\n", wait + 1);
    }
    for level in (0..depth).rev() {
        text += &format!("BB{}\ns_cbranch_scc1 block:BB{}\n", 3 * depth - level, 2 * level + 1);
    }
    text += "s2 = s_mov_b32 s0\ns_endpgm\n";
    let found = report("navi31 64", &text);
    assert_eq!((found.count(FindingKind::Missing), found.count(FindingKind::Unneeded)), (1, 0));
}
