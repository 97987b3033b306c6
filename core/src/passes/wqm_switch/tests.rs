use super::*;
use crate::check::lanes::{self, Fault};
use crate::ir::Operand;
use crate::passes::ilp;
use crate::testing::{self, aco, listing, target};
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

fn undone(dump: &str, switched: &str) -> Vec<String> {
    let mut program = aco(&switched.replace('+', ""));
    ilp::restore_marks(&mut program, &aco(dump), &target("navi31", if switched.contains("exec_lo") { 32 } else { 64 }));
    listing(&program)
}

#[test]
fn the_dump_undoes_both_forms() {
    assert_eq!(undone(MARKED, PLAIN), [MARKED]);
    let dump = format!("s[2-3] = p_parallelcopy exec\n{AND}\nv1 = v_add_f32 v0, v0\n{MARKED}");
    assert_eq!(
        undone(&dump, &format!("v1 = v_add_f32 v0, v0\n{FOLDED}")),
        [COPY, AND, "v1 = v_add_f32 v0, v0", MARKED]
    );
    assert_eq!(undone(&format!("{AND}\n{MARKED}"), FOLDED), [AND, MARKED], "the copy is in another block");
}

#[test]
fn pairing_sinks_an_absorbed_and_as_soon_as_it_is_in_view() {
    let place = |opcode: &str, count: u32| {
        let work: String = (1..=count).map(|to| format!("v{to} = {opcode} v0\n")).collect();
        let dump = format!("s8, scc = s_and_b32 s0, exec_lo\n{work}exp v0, v1, v2, v3, s8, s2 mrt0");
        let switched = format!(
            "{work}s2, scc, exec_lo = s_and_saveexec_b32 s0, exec_lo
            exp v0, v1, v2, v3 mrt0
            s8, scc, exec_lo = s_or_saveexec_b32 s2, exec_lo"
        );
        undone(&dump, &switched).iter().position(|line| line.contains("s_and_b32"))
    };
    assert_eq!([place("v_mov_b32", 3), place("v_mov_b32", 18), place("v_rcp_f32", 3)], [Some(3), Some(15), Some(0)]);
}

#[test]
fn writes_of_exec_that_the_dump_does_not_call_for_stay() {
    let other_mask = PLAIN.replace("s[8-9]", "s[10-11]").replace('+', "");
    assert_eq!(undone(MARKED, &other_mask), listing(&aco(&other_mask)));
}
