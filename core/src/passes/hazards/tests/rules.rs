//! What the rows' examples cannot show: rules that meet, the compiler's quirks, and the steps of the trace.

use super::{check, findings, forced, program};
use crate::explain::{Explain, Scene};
use crate::passes::hazards::{run, strip};
use crate::target::Target;
use crate::testing::{self, aco, listing, target};
use crate::trace::hazards::{Detail, What};
use crate::trace::{Decision, Outcome};
use crate::view::PanelBody;

#[test]
fn one_nop_serves_the_worst_rule_and_existing_nops_count() {
    let text = "vcc, exec = v_cmpx_lt_f32 v0, v1; s_nop imm:1; v2 = v_mov_b32 0
        +s_nop imm:1; v3 = v_mov_b32 v2 row_shr:1; v4 = v_mov_b32 v2 row_shr:1; s_endpgm";
    let trace = check(&target("vega10", 64), text);
    assert_eq!(findings(&trace).iter().map(|finding| finding.distance).collect::<Vec<_>>(), [0, 3]);
}

#[test]
fn a_result_that_transcendentals_outrun_gets_a_step() {
    let start = "v1 = v_rcp_f32 v0; v2 = v_rcp_f32 v0";
    let trace = check(&target("navi31", 32), &format!("{start}; v3 = v_rcp_f32 v0; v4 = v_mov_b32 v1; s_endpgm"));
    assert!(matches!(trace.steps(), [_, last] if matches!(last.event.what, What::Cleared { spared: Some(_), .. })));
}

#[test]
fn a_continuing_program_starts_with_every_pair_exposed() {
    let continuing = Target { continues: true, ..target("gfx1201", 32) };
    check(&continuing, "s8 = s_mov_b32 1; +s_waitcnt_depctr sa_sdst(0); v1 = v_mov_b32 s8; s_endpgm");
}

#[test]
fn a_search_assumes_the_worst_on_its_257th_instruction() {
    let text = |salus, wait| format!("{} {wait} v2 = v_add_f32 v0, v1; s_endpgm", "s0 = s_mov_b32 0;".repeat(salus));
    check(&target("navi31", 64), &text(256, ""));
    let trace = check(&target("navi31", 64), &text(257, "+s_waitcnt_depctr va_vdst(0);"));
    assert_eq!((findings(&trace)[0].detail, findings(&trace)[0].culprit), (Detail::OutOfBudget, None));
}

#[test]
fn a_mitigation_shows_its_cause_its_distance_and_its_immediate() {
    let (target, model) = (target("navi31", 32), Default::default());
    let input = aco("v8 = v_log_f32 v8\nv9 = v_log_f32 v9\nv1 = v_mov_b32 0\nv8 = v_mul_f32 s2, v8\ns_endpgm");
    let (program, trace) = testing::run(run, &input, &target, &model);
    let step = trace.steps().iter().find(|step| step.event.gist().outcome == Outcome::Changed).unwrap();
    let scene = Scene { program: &program, block: step.block, target: &target, model: &model };
    let evidence = step.event.evidence(&scene, &[]);
    let marks: Vec<_> = evidence.marks.iter().map(|mark| (program[mark.instr].line, &*mark.label)).collect();
    assert_eq!(
        marks,
        [
            (None, "inserted"),
            (Some(4), "triggers it"),
            (Some(1), "armed it"),
            (Some(2), "VALU 1 · transcendental 1"),
            (Some(3), "VALU 2")
        ]
    );
    let titles: Vec<_> = evidence.panels.iter().map(|panel| &*panel.title).collect();
    assert_eq!(titles, ["Distance", "s_waitcnt_depctr 0x0fff", "Armed at this step"]);
    let PanelBody::Table { rows, .. } = &evidence.panels[2].body else { panic!("not a table") };
    let ages: Vec<_> = rows.iter().map(|row| row[2].text.to_string()).collect();
    assert_eq!(ages, ["2 of 6 VALUs, 1 of 2 transcendentals", "1 of 6 VALUs, 0 of 2 transcendentals"]);
}

#[test]
fn an_open_end_gets_a_tail() {
    check(&target("navi31", 32), "v1 = v_mov_b32 0; +s_waitcnt_depctr va_vdst(0)");
    check(&target("navi10", 32), "v7 = v_writelane_b32_e64 s0, 0, v7; +s_nop");
    check(&target("vega10", 64), "v1 = v_mov_b32 0; +s_nop imm:1");
}

#[test]
fn arming_gets_no_step_when_nothing_ahead_could_trigger_it() {
    let trace = check(&target("navi31", 32), "v1 = buffer_load_dword s[4-7], v0, 0 offen; v2 = v_rcp_f32 v0; s_endpgm");
    assert!(trace.steps().is_empty());
}

#[test]
fn a_forced_wait_does_not_stop_a_check_that_comes_before_clearing() {
    let input = program("v0 = v_mov_b32 s0; s1 = s_mov_b32 7; v1 = v_mov_b32 s1; s_endpgm", false);
    let (output, _) = testing::run(run, &input, &target("gfx1201", 32), &forced());
    assert_eq!(listing(&output)[5], "s_waitcnt_depctr sa_sdst(0)");
}

#[test]
fn stripping_keeps_a_barriers_wait_for_stores() {
    let text = "ds_write_b32 v0, v1; s_waitcnt_vscnt null imm:0; buffer_store_dword s[4-7], v0, 0, v1; s_endpgm";
    let mut stripped = program(text, false);
    strip(&mut stripped, &target("navi10", 32), &Default::default());
    assert_eq!(stripped.instr_count(), 4);
}
