//! What Mesa 26 does differently, where the rows' examples cannot show it.

use super::{check, check_in, program};
use crate::compilers::Model;
use crate::passes::hazards::{run, strip};
use crate::target::{HardwareStage, Stage, Target};
use crate::testing::{self, explanations_in, listing, target};

const LONG_NSA: &str = "v[8-11] = image_sample_d s[8-15], s[16-19], v1: undef, v0, v2, v4, v6, v1, v3 2d";
const CALL: &str = "s[30-31] = s_swappc_b64 s[0-1]";
const SOURCE_WAIT: &str = "s_waitcnt_depctr vm_vsrc(0)";

/// Checks the result, and returns each step as "rule: sentence warning".
#[track_caller]
fn told(target: &Target, text: &str) -> String {
    let model = Model::mesa("26.1");
    let trace = check_in(model, target, text);
    let steps = trace.steps().iter().zip(explanations_in(model, &program(text, false), target, &trace));
    steps.map(|(step, (head, more))| format!("{:?}: {} {}\n", step.event.rule, head.sentence, more.warning)).collect()
}

#[track_caller]
fn assert_tells(target: &Target, text: &str, words: &str) {
    let told = told(target, text);
    assert!(told.contains(words), "{told}");
}

fn ngg(gpu: &str, lanes: u32) -> Target {
    Target { stage: Stage { hardware: HardwareStage::NextGenGeometry, ..Stage::COMPUTE }, ..target(gpu, lanes) }
}

#[test]
fn a_continuing_program_may_follow_a_write_of_exec_so_leaving_needs_nothing() {
    let continuing = Target { continues: true, ..target("navi21", 32) };
    assert_tells(&continuing, &format!("+s_nop; {LONG_NSA}; s_endpgm"), "the program before this one may just have");
    told(&continuing, &format!("v0 = v_mov_b32 0; {LONG_NSA}; s_endpgm"));
    told(&target("navi21", 32), "exec_lo = s_mov_b32 s0");
}

#[test]
fn a_wait_just_inserted_does_not_part_a_write_of_exec_from_a_long_image_instruction() {
    let text = format!(
        "ds_write_b32 v0, v1; v0 = v_mov_b32 0; s_cbranch_scc0 block:BB1
        exec_lo = s_mov_b32 s0; +s_nop; +s_waitcnt_vscnt null imm:0; {LONG_NSA}; s_endpgm"
    );
    told(&target("navi10", 32), &text);
}

#[test]
fn the_padding_before_a_call_does_not_end_an_atomics_countdown() {
    let text = format!(
        "buffer_atomic_fmax s[4-7], v0, 0, v1 offen; +s_nop imm:1; {CALL}; +s_nop imm:1; s_denorm_mode imm:12; s_endpgm"
    );
    assert_tells(&target("navi21", 32), &text, "calls unknown code");
}

#[test]
fn the_walk_goes_on_from_what_a_call_has_settled() {
    told(
        &target("navi31", 32),
        &format!("v1 = v_rcp_f32 v0; +s_waitcnt_depctr va_vdst(0); {CALL}; v2 = v_mov_b32 v1; s_endpgm"),
    );
}

#[test]
fn a_call_exposes_every_pair() {
    let text = |wait| format!("{CALL}; s8 = s_mov_b32 7; {wait} v0 = v_mov_b32 s8; s_endpgm");
    assert_tells(&target("gfx1201", 32), &text("+s_waitcnt_depctr sa_sdst(0);"), "the code called by");
    check(&target("gfx1201", 32), &text(""));
}

#[test]
fn each_path_through_a_continuing_program_waits_once_for_its_jump() {
    let text = "BB0 after; s4 = s_load_dword s[0-1], 0
        BB1 after 0; +s_waitcnt_depctr sa_sdst(0); v0 = v_mov_b32 0; v1 = v_mov_b32 0
        BB2 after 0 1; +s_waitcnt_depctr sa_sdst(0); s_endpgm";
    assert_tells(&Target { continues: true, ..target("gfx1201", 32) }, text, "valu-read-sgpr-entry: ");
}

const MASK_OVERWRITTEN: &str = "v2 = v_cndmask_b32 v0, v1, vcc; vcc = v_cmp_lt_f32 v3, v4";

#[test]
fn a_wait_that_is_left_out_gets_a_step_under_the_rule_that_leaves_it_out() {
    let by_salu = format!("{MASK_OVERWRITTEN}; s0 = s_mov_b32 vcc_lo; s_endpgm");
    assert_tells(&target("navi31", 64), &by_salu, "own-wait-excuses: ");
    let text = |access, wait| format!("{access}; {MASK_OVERWRITTEN}; {wait} v5 = v_mov_b32 vcc_lo; s_endpgm");
    let (gds, wait) = ("ds_write_b32 v8, v9 gds", "+s_waitcnt_depctr va_vcc(0);");
    assert_tells(&ngg("navi31", 64), &text(gds, ""), "mask-write-blind-spot: ");
    told(&ngg("navi31", 64), &text("ds_write_b32 v8, v9", wait));
    told(&target("navi31", 64), &text(gds, wait));
    told(
        &ngg("navi31", 64),
        &text(gds, "+s_waitcnt_depctr va_sdst(0);").replace("vcc_lo", "s102").replace("vcc", "s[102-103]"),
    );
}

#[test]
fn the_short_form_in_a_latch_is_explained_as_a_fault() {
    let text = |kind| {
        format!(
            "BB0 after; s_setprio imm:3; BB1 after 0 2 loop-header; s_cbranch_scc0 block:BB3
            BB2 after 1 {kind}; exp v0, v1, v2, v3 pos0; +s_setprio imm:0; +s_nop; +s_nop; BB3 after 1 loop-exit; s_endpgm"
        )
    };
    let warns = |kind| told(&ngg("gfx1150", 32), &text(kind)).contains("export-priority-latch");
    assert_eq!([warns("loop-latch"), warns("")], [true, false]);
}

#[test]
fn stripping_leaves_a_barriers_wait_to_the_wait_pass_and_takes_out_a_hazards() {
    let text = format!(
        "ds_write_b32 v0, v1; {SOURCE_WAIT}; s_barrier; buffer_store_dword s[4-7], v0, 0, v1
        exec_hi = s_mov_b32 0; +{SOURCE_WAIT}; s4 = s_mov_b32 0; {SOURCE_WAIT}; s5 = s_mov_b32 0; s_endpgm"
    );
    let stripped = |release| {
        let mut code = program(&text, true);
        strip(&mut code, &target("navi10", 32), Model::mesa(release));
        assert_eq!(listing(&code), listing(&program(&text, false)));
        code.instrs().filter(|(_, instr)| instr.is_kept_mitigation()).count()
    };
    assert_eq!([stripped("26.1"), stripped("25.0")], [0, 2]);
}

#[test]
fn a_forced_wait_stands_in_for_no_barriers_wait() {
    let mut model = Model::mesa("26.1").clone();
    model.hazards.force_waitdeps = true;
    let mut code = program(&format!("{SOURCE_WAIT}; s0 = s_mov_b32 0; s_endpgm"), false);
    strip(&mut code, &target("navi10", 32), &model);
    assert!(listing(&testing::run(run, &code, &target("navi10", 32), &model).0).contains(&SOURCE_WAIT.into()));
}
