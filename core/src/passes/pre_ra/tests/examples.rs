//! A small program for each scan and each switch.

use super::*;
use crate::compilers::aco::scores::Scores;
use crate::view::{CheckVerdict, PanelBody, Role};

const START: &str = "s4: %1:s[0-3], v1: %2:v[0], v1: %3:v[1], v1: %20:v[2] = p_startpgm\np_logical_start";

fn without_pops_rules() -> Model {
    Model::changed(|model| model.pre_ra.pops_rules = false)
}

/// A read-modify-write after `entry`.
fn guarded_update(entry: &str, exit: &str) -> String {
    format!(
        "{START}
        v1: %4 = v_sqrt_f32 %3
        {entry}
        v1: %5 = buffer_load_dword %1, %2, 0 offen glc storage:buffer
        v1: %6 = v_add_f32 %5, %4
        buffer_store_dword %1, %2, 0, %6 offen glc storage:buffer
        {exit}
        p_logical_end"
    )
}

const BARRIER: &str = "p_barrier storage:buffer semantics:acquire,release scope:device exec_scope:invocation";

#[test]
fn smem_and_a_vmem_clause() {
    let run = schedule(
        "navi21",
        "s2: %1:s[0-1], v1: %2:v[0], v1: %3:v[1] = p_startpgm
        p_logical_start
        v1: %4 = v_mul_f32 %3, %3
        s4: %5 = s_load_dwordx4 %1, 0
        v1: %6 = buffer_load_dword %5, %2, 0 offen
        v1: %7 = v_add_f32 1.0, %4
        v1: %8 = buffer_load_dword %5, %2, 0 offset:4 offen
        v1: %9 = v_mul_f32 %6, %8
        v1: %10 = v_sqrt_f32 %7
        exp %9, %10, v1: undef, v1: undef en:rg** mrt0
        p_logical_end",
    );
    assert_eq!(run.order(), "0 1 3 4 6 2 5 8 7 9 10");
    assert_eq!(run.firings("smem-up-vmem-user"), [(4, None)]);
    assert_eq!(run.firings("vmem-clause"), [(4, None)]);
    assert_eq!(Scores::of(&run.output), Scores { smem: Some(10), vmem: Some(45) });
}

#[test]
fn the_register_limit_refuses_a_move() {
    let code = format!(
        "{START}
        v1: %5 = v_mul_f32 %3, %20
        v4: %6 = buffer_load_dwordx4 %1, %2, 0 offen
        buffer_store_dwordx4 %1, %5, 0, %6 offen storage:buffer
        p_logical_end"
    );
    assert_eq!(schedule("navi21", &code).order(), "0 1 3 2 4 5");
    let run = schedule_with("navi21", &code, Model::changed(|model| model.pre_ra.vgpr_limit = Some(5)));
    assert_eq!(run.order(), "0 1 2 3 4 5");
    assert_eq!(
        run.explain(2).0.sentence.to_string(),
        "`v_mul_f32` (line 5) cannot move down: `buffer_load_dwordx4` (line 6) would then need 6 VGPRs (not 5), and \
         the limit is 5."
    );
}

#[test]
fn any_refusal_stops_the_downward_lds_scan() {
    let run = schedule(
        "navi21",
        "v1: %1:v[0], v1: %2:v[1], v1: %3:v[2] = p_startpgm
        p_logical_start
        v1: %4 = v_sqrt_f32 %3
        v1: %5 = v_add_u32 4, %1
        v1: %6 = v_rcp_f32 %2
        v1: %7 = ds_read_b32 %5 storage:shared
        v1: %8 = v_add_f32 %7, %6
        ds_write_b32 %5, %4 storage:shared
        v1: %9 = v_mul_f32 %4, %4
        exp %8, %9, v1: undef, v1: undef en:rg** mrt0
        p_logical_end",
    );
    assert_eq!(run.order(), "0 1 2 3 5 4 7 8 6 9 10");
    assert_eq!(run.firings("move-ssa"), [(3, Some(5))]);
}

#[test]
fn a_position_export_goes_first() {
    let code = "v1: %1:v[0], v1: %2:v[1] = p_startpgm
        p_logical_start
        v1: %3 = v_sqrt_f32 %2
        v1: %4 = v_mul_f32 %1, %1
        exp %4, %4, 0, 1.0 done pos0
        exp %3, v1: undef, v1: undef, v1: undef en:r*** param0
        p_logical_end";
    assert_eq!(schedule("vega10", code).order(), "0 1 3 4 2 5 6");
}

#[test]
fn stores_form_a_clause_from_gfx11() {
    let code = |between: &str| {
        format!(
            "{START}
            buffer_store_dword %1, %2, 0, %3 offen storage:buffer
            v1: %5 = v_mul_f32 {between}, {between}
            buffer_store_dword %1, %2, 0, %5 offset:4 offen storage:buffer
            p_logical_end"
        )
    };
    assert_eq!(schedule("navi31", &code("%20")).order(), "0 1 3 2 4 5");
    assert_eq!(schedule("navi21", &code("%20")).order(), "0 1 2 3 4 5");
    assert_eq!(schedule("navi31", &code("%3")).firings("move-rar"), [(2, Some(3))]);
}

#[test]
fn a_barrier_is_skipped_or_stops_the_scan() {
    let code = guarded_update(BARRIER, "");
    let skip = schedule("navi21", &code);
    assert_eq!((skip.order().as_str(), Scores::of(&skip.output).vmem), ("0 1 3 4 2 5 6 7", Some(20)));
    assert_eq!(skip.firings("hz-acquire-then-access"), [(3, Some(4))]);
    let stop = schedule_with("navi21", &code, Model::changed(|model| model.pre_ra.barriers_stop_scans = true));
    assert_eq!((stop.order().as_str(), Scores::of(&stop.output).vmem), ("0 1 2 3 4 5 6 7", Some(10)));
    assert_eq!(stop.firings("barrier-stops-scan"), [(3, Some(4))]);
}

#[test]
fn a_refusal_shows_its_rule_its_culprit_and_the_storage_class() {
    let run = schedule("navi21", &guarded_update(BARRIER, ""));
    let (headline, evidence) = run.explain(2);
    assert_eq!(headline.badge, "Skipped: barrier");
    let roles: Vec<_> = evidence.marks.iter().take(2).map(|mark| (mark.instr.0, mark.role)).collect();
    assert_eq!(roles, [(3, Role::Refused), (4, Role::Culprit)]);
    let PanelBody::Checklist(checks) = &evidence.panels[0].body else { panic!("no checklist") };
    let first_objection = checks.iter().find(|check| check.verdict != CheckVerdict::Passed).unwrap();
    assert_eq!(
        (first_objection.rule.as_str(), first_objection.verdict),
        ("hz-acquire-then-access", CheckVerdict::Failed)
    );
    let PanelBody::Table { rows, .. } = &evidence.panels[1].body else { panic!("no table") };
    let lit: Vec<_> = rows.iter().filter(|row| row[1].role.is_some()).map(|row| row[0].text.to_string()).collect();
    assert_eq!(lit, ["candidate: acquires", "in its way: accesses"]);
    assert_eq!(
        run.explain(3).1.detail.to_string(),
        "If the switch “Barriers” were set to “they stop the scan”, this part would have ended 1 step ago."
    );
}

#[test]
fn without_the_pops_rules_accesses_leave_the_section() {
    let code = guarded_update("p_pops_gfx9_overlapped_wave_wait_done", "p_pops_gfx9_ordered_section_done");
    let on = schedule("vega10", &code);
    assert_eq!(on.order(), "0 1 3 4 2 5 6 7 8");
    assert_eq!(on.firings("hz-access-then-release"), [(7, Some(6))]);
    assert_eq!(on.warnings(), [""; 0]);
    let off = schedule_with("vega10", &code, without_pops_rules());
    assert_eq!(off.order(), "0 1 4 2 3 7 5 6 8");
    assert_eq!(off.warnings().iter().filter(|warning| warning.contains("make the program wrong")).count(), 2);

    let code = guarded_update("s_wait_event wait_export_ready", "");
    assert_eq!(schedule("navi31", &code).order(), "0 1 3 4 2 5 6 7");
    assert_eq!(schedule_with("navi31", &code, without_pops_rules()).order(), "0 1 4 2 3 5 6 7");
}

#[test]
fn without_the_pops_rules_the_section_grows() {
    let code = "s4: %1:s[0-3], v1: %2:v[0], s2: %3:s[4-5] = p_startpgm
        p_logical_start
        s1: %4 = s_load_dword %3, 0
        v1: %5 = v_mul_f32 %4, %2
        s_wait_event wait_export_ready
        buffer_store_dword %1, %2, 0, %5 offen glc storage:buffer
        p_logical_end";
    let on = schedule("navi31", code);
    assert_eq!((on.order().as_str(), on.firings("hz-pops-wait-up")), ("0 1 2 3 4 5 6", vec![(4, None)]));
    let off = schedule_with("navi31", code, without_pops_rules());
    assert_eq!(off.order(), "0 1 2 4 3 5 6");
    assert!(off.warnings()[0].starts_with("This move lengthens"));
}
