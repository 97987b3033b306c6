//! Generated programs, on which the checker and the passes must agree without sharing any code.

use wavelens::view::{Finding, FindingKind};
use wavelens::{Document, Pass};

use super::{options, repaired, report};
use crate::generated::{TARGETS, cases, program};

fn of_kind(kind: FindingKind, target: &str, text: &str) -> Vec<Finding> {
    report(target, text).findings.into_iter().filter(|finding| finding.kind == kind).collect()
}

fn without(text: &str, lines: &[u32]) -> String {
    text.split_inclusive('\n').zip(1..).filter(|(_, number)| !lines.contains(number)).map(|(line, _)| line).collect()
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
            let gaps = of_kind(FindingKind::Missing, target, &text);
            if gaps.is_empty() {
                break;
            }
            assert!(round < 100, "{target}\n{text}");
            let fixed = gaps.iter().rev().find_map(|gap| repaired(target, &text, gap).ok());
            text = fixed.unwrap_or_else(|| panic!("no fix is offered: {target}\n{text}"));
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
    // The branches test `exec`, since one that tests `scc` would itself wait for the write.
    let depth = 400;
    let mut text = String::from("BB0\nv2 = v_cndmask_b32 v0, v1, s[0-1]\ns[0-1] = s_mov_b64 0\n");
    for level in 0..depth {
        let (head, wait) = (2 * level + 1, 2 * level + 2);
        text += &format!("BB{head}\ns_cbranch_execz block:BB{}\nBB{wait}\ns_waitcnt_depctr sa_sdst(0)\n", wait + 1);
    }
    for level in (0..depth).rev() {
        text += &format!("BB{}\ns_cbranch_execnz block:BB{}\n", 3 * depth - level, 2 * level + 1);
    }
    text += "s2 = s_mov_b32 s0\ns_endpgm\n";
    let found = report("navi31 64", &text);
    assert_eq!((found.count(FindingKind::Missing), found.count(FindingKind::Unneeded)), (1, 0));
}
