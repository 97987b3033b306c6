use super::*;
use crate::check;
use crate::testing::{self, aco, listing, target};
use crate::trace::Decision;

/// Also puts the result to the checker. Returns the steps' rules.
#[track_caller]
fn assert_edits(release: &str, gpu: &str, diff: &str) -> Vec<&'static str> {
    let (model, target) = (Model::mesa(release), target(gpu, 64));
    let (input, trace) = testing::assert_edits_in(model, run, &target, diff);
    assert_eq!(check::rounding::check(&input, &testing::run(run, &input, &target, model).0), Ok(()));
    trace.steps().iter().map(|step| step.event.gist().rule.id).collect()
}

const NEAREST: &str = "v2 = v_add_f16 v0, v0";
const UP: &str = "-v1 = p_v_cvt_f16_f32_rtpi v0\n+v1 = v_cvt_f16_f32 v0";
const DOWN: &str = "-v1 = p_v_cvt_f16_f32_rtni v0\n+v1 = v_cvt_f16_f32 v0";

fn block(number: u32, preds: &str, kind: &str) -> String {
    format!("BB{number}\n/* logical preds: {preds} / linear preds: {preds} / kind: {kind}, */")
}

#[test]
fn one_rounding_needs_no_setter() {
    let exact = "v3 = v_add_f32 v0, v0\nv3 = v_max_f16 v0, v1\nv3 = v_cvt_f32_f16 v1";
    let rules = assert_edits("26.1", "navi21", &format!("{UP}\n{exact}\n{UP}"));
    assert_eq!(rules, ["float-mode-suffix", "float-mode-suffix", "float-mode-start"]);
}

#[test]
fn a_setter_directly_follows_the_instruction_that_clashes() {
    let diff = |[nearest, up]: [&str; 2]| format!("{DOWN}\n+{nearest}\nv3 = v_mov_b32 0\n{NEAREST}\n+{up}\n{UP}");
    let rules = assert_edits("26.1", "navi21", &diff(["s_round_mode", "s_round_mode imm:4"]));
    assert_eq!(rules, ["float-mode-suffix", "float-mode-clash", "float-mode-clash", "float-mode-start"]);
    assert_edits("26.1", "vega10", &diff(["s_setreg_imm32_b32 0xc0 imm:14337", "s_setreg_imm32_b32 0xc4 imm:14337"]));
}

#[test]
fn of_two_successors_that_disagree_the_later_sets_the_mode() {
    let [fork, then, otherwise] = [block(0, "", "branch"), block(1, "BB0,", "uniform"), block(2, "BB0,", "uniform")];
    let rules =
        assert_edits("26.1", "navi21", &format!("{fork}\n{then}\n{UP}\n{otherwise}\n+s_round_mode imm:8\n{DOWN}"));
    assert_eq!(rules[2..], ["float-mode-successors", "float-mode-successors", "float-mode-start"]);
}

#[test]
fn the_target_of_a_branch_counts_as_the_later_successor() {
    let [fork, taken, other] = [block(0, "", "break"), block(1, "BB0,", "uniform"), block(2, "BB0,", "uniform")];
    let diff = format!("{fork}\ns_cbranch_scc1 block:BB1\n{taken}\n+s_round_mode imm:4\n{UP}\n{other}\n{DOWN}");
    assert_edits("26.1", "navi21", &diff);
}

#[test]
fn only_a_loop_that_changes_the_mode_sets_it_in_its_header() {
    let [entry, header, latch] =
        [block(0, "", "uniform"), block(1, "BB0, BB2,", "loop-header"), block(2, "BB1,", "uniform")];
    let changing = format!("{entry}\n{header}\n+s_round_mode imm:4\n{UP}\n+s_round_mode\n{latch}\n{NEAREST}");
    assert!(assert_edits("26.1", "navi21", &changing).contains(&"float-mode-loop"));
    assert_edits("26.1", "navi21", &format!("{entry}\n{header}\n{UP}\n{latch}\n{UP}"));
}

#[test]
fn a_pair_has_needs_from_26_2() {
    let pair = "v5 = v_dual_add_f32 v2, v3 :: v4 = v_dual_mul_f32 v0, v1";
    let needs = |release| Needs::of(&aco(pair)[InstrId(0)], Model::mesa(release).lowering.pairs_need_mode);
    assert_eq!([needs("26.1").rounding_32, needs("26.2").rounding_32], [false, true]);
}

#[test]
fn an_addition_of_doubles_gets_the_encoding_of_its_generation() {
    for (gpu, name) in [("navi31", "v_add_f64_e64"), ("gfx1201", "v_add_f64")] {
        assert_edits("26.2", gpu, &format!("-v[0-1] = p_v_add_f64_rtne v[2-3], 0\n+v[0-1] = {name} v[2-3], 0"));
    }
}

#[test]
fn the_checker_finds_a_missing_setter() {
    let input = aco(&format!("v1 = p_v_cvt_f16_f32_rtpi v0\n{NEAREST}"));
    let (mut output, _) = testing::run(run, &input, &target("navi21", 64), Model::mesa("26.1"));
    output.retain(|_, instr| !rounding::sets_mode(instr));
    assert_eq!(check::rounding::check(&input, &output), Err((InstrId(1), Rounding::NearestEven)));
}

#[test]
fn setters_are_taken_out_only_if_all_come_back() {
    let dump = format!("v1 = p_v_cvt_f16_f32_rtpi v0\n{NEAREST}");
    let stripped = |text: &str| {
        let mut program = aco(text);
        strip(&mut program, &aco(&dump), &target("navi21", 64), Model::mesa("26.1"));
        listing(&program).join("\n")
    };
    let derivable = format!("v1 = v_cvt_f16_f32 v0\ns_round_mode\n{NEAREST}");
    assert_eq!(stripped(&derivable), dump);
    for own in [format!("s_denorm_mode imm:15\n{derivable}"), derivable.replace("s_round_mode", "s_round_mode imm:3")] {
        assert_eq!(stripped(&own), own);
    }
}
