use super::*;
use crate::check::lanes::{self, Fault};
use crate::ir::Operand;
use crate::testing::{self, aco, target};
use crate::trace::Decision;

/// Also puts the result to the checker. Returns each step's rule and all of its words.
#[track_caller]
fn assert_edits(lanes: u32, diff: &str) -> Vec<(&'static str, String)> {
    let (model, target) = (Model::mesa("26.1"), target("navi31", lanes));
    let (input, trace) = testing::assert_edits_in(model, run, &target, diff);
    assert_eq!(lanes::check(&input, &testing::run(run, &input, &target, model).0), Ok(()));
    let explanations = testing::explanations_in(model, &input, &target, &trace);
    let words = explanations.iter().map(|(headline, evidence)| {
        let lines = evidence.panels.iter().flat_map(|panel| match &panel.body {
            crate::view::PanelBody::Lines(lines) => lines,
            other => panic!("{other:?}"),
        });
        lines.fold(headline.sentence.to_string(), |words, line| format!("{words} {line}"))
    });
    trace.steps().iter().map(|step| step.event.gist().rule.id).zip(words).collect()
}

#[test]
fn a_row_with_the_same_masks_shares_its_switches() {
    let steps = assert_edits(
        32,
        "-buffer_store_dword s[4-7], v0, 0, v1, s0, s1 offen disable_wqm
        -exp v0, v1, v2, v3, s0, s1 mrt0
        -exp v0, v1, v2, v3, s2, s1 mrt1
        +exec_lo = s_mov_b32 s0
        +buffer_store_dword s[4-7], v0, 0, v1 offen
        +exp v0, v1, v2, v3 mrt0
        +exec_lo = s_mov_b32 s1
        +exec_lo = s_mov_b32 s2
        +exp v0, v1, v2, v3 mrt1
        +exec_lo = s_mov_b32 s1",
    );
    assert_eq!(steps.iter().map(|step| step.0).collect::<Vec<_>>(), ["wqm-switch"; 2]);
    assert!(steps[0].1.contains("`exec` is set from `s0` before, and from `s1` after"), "{steps:?}");
}

const COPY: &str = "s[2-3] = s_mov_b64 exec";
const AND: &str = "s[8-9], scc = s_and_b64 s[0-1], exec";
const MARKED: &str = "buffer_store_dword s[4-7], v0, 0, v1, s[8-9], s[2-3] offen disable_wqm";
const FOLDED: &str = "+s[2-3], scc, exec = s_and_saveexec_b64 s[0-1], exec
    +buffer_store_dword s[4-7], v0, 0, v1 offen
    +s[8-9], scc, exec = s_or_saveexec_b64 s[2-3], exec";
const PLAIN: &str = "+exec = s_mov_b64 s[8-9]\n+buffer_store_dword s[4-7], v0, 0, v1 offen\n+exec = s_mov_b64 s[2-3]";

#[test]
fn the_switches_absorb_what_made_the_masks() {
    let steps = assert_edits(64, &format!("-{COPY}\n-{AND}\nv1 = v_mov_b32 0\n-{MARKED}\n{FOLDED}"));
    assert_eq!(steps[0].0, "wqm-fold");
    assert!(steps[0].1.contains("`s_mov_b64` (line 1) and `s_and_b64` (line 2), which are deleted"), "{steps:?}");
}

#[test]
fn a_copy_that_has_been_read_stays() {
    assert_edits(64, &format!("{COPY}\n-{AND}\nv1 = v_mov_b32 s3\n-{MARKED}\n{FOLDED}"));
}

#[test]
fn an_and_that_cannot_move_down_is_not_folded_and_the_step_says_why() {
    for (between, why) in [
        ("v1 = v_mov_b32 s9", "reads `s9` in between"),
        ("s10 = s_cselect_b32 1, 0, scc", "reads `scc` in between"),
        ("s10, scc = s_add_u32 s10, 1", "writes `scc` in between"),
        ("s0 = s_mov_b32 0", "writes `s0` in between"),
    ] {
        let steps = assert_edits(64, &format!("{COPY}\n{AND}\n{between}\n-{MARKED}\n{PLAIN}"));
        assert!(steps[0].0 == "wqm-switch" && steps[0].1.contains(why), "{steps:?}");
    }
}

#[test]
fn mesa_25_has_no_such_pass() {
    testing::assert_edits(run, &target("navi31", 64), MARKED);
}

#[test]
fn the_checker_finds_a_wrong_mask_and_a_missing_switch() {
    let input = aco(&format!("{MARKED}\nv1 = v_mov_b32 0"));
    let (output, _) = testing::run(run, &input, &target("navi31", 64), Model::mesa("26.1"));
    let [off, store, on, after] = output[BlockId(0)].instrs[..] else { panic!() };
    let mut wrong = output.clone();
    wrong.instr_mut(off).operands[0] = Operand::reading(output[on].operand_reg(0).unwrap());
    assert_eq!(lanes::check(&input, &wrong), Err(Fault::Sees(store, Reg::EXEC_LO)));
    let mut wrong = output.clone();
    wrong.retain(|id, _| id != on);
    assert_eq!(lanes::check(&input, &wrong), Err(Fault::Sees(after, Reg::EXEC_LO)));
}
