//! Rules and limits that real shaders seldom or never reach.

use super::*;
use crate::compilers::parts::pre_ra::ByWaves;
use crate::passes::pre_ra::store_cost;

const START: &str = "s4: %1:s[0-3], v1: %2:v[0], s2: %3:s[4-5] = p_startpgm\np_logical_start";
const LOAD: &str = "v1: %4 = buffer_load_dword %1, %2, 0 offen";
const FREE: &str = "s1: %5 = s_mov_b32 0";

#[test]
fn the_last_position_within_reach_is_examined() {
    let lds = "v1: %4 = ds_read_b32 %2 storage:shared";
    for (anchor, skipped, reach) in [(LOAD, "exp 0, 0, 0, 0 mrt0\n", 1023 - 64 * 7), (lds, "ds_write_b32 0, 0\n", 64)] {
        let moves = |between| {
            let run = schedule("navi21", &format!("{START}\n{FREE}\n{}{anchor}", skipped.repeat(between)));
            (run.firings("moved-down").len(), run.firings("stop-window").len())
        };
        assert_eq!([moves(reach - 1), moves(reach)], [(1, 1), (0, 1)]);
    }
}

#[test]
fn another_reach_changes_the_result_and_its_words() {
    let code = format!("{START}\n{FREE}\ns1: %6 = s_mov_b32 1\n{LOAD}");
    let reach = ByWaves { base: 8, per_wave: -1, is_users: false };
    let near = schedule_with("navi21", &code, Model::changed(|model| model.pre_ra.vmem.reach = reach));
    assert_eq!([schedule("navi21", &code).order(), near.order()], ["0 1 4 2 3", "0 1 2 4 3"]);
    assert!(near.explain(3).0.sentence.to_string().ends_with("looks no further than 1 instruction."));
}

#[test]
fn spills_and_messages_keep_their_order() {
    let user = "v1: %6 = v_mov_b32 %4";
    let spills = schedule("navi21", &format!("{START}\n{LOAD}\n{user}\np_spill %6, 0\nv1: %7 = p_reload 0"));
    assert_eq!(spills.firings("hz-spill"), [(5, Some(4))]);
    let first = "s1: %7 = v_readfirstlane_b32 %4\ns_sendmsg %7:m0 sendmsg(gs_alloc_req)";
    let messages = schedule("navi21", &format!("{START}\n{LOAD}\n{first}\ns_sendmsg sendmsg(gs, emit, 0)"));
    assert_eq!(messages.firings("hz-sendmsg"), [(5, Some(4))]);
}

#[test]
fn reading_the_exiting_wave_id_stays_late() {
    let code = format!("{START}\n{LOAD}\nv1: %6 = v_mov_b32 %4\ns1: %7 = p_pops_gfx9_add_exiting_wave_id 0");
    assert_eq!(schedule("vega10", &code).firings("hz-pops-wait-up"), [(4, None)]);
}

#[test]
fn real_instructions_with_a_pseudo_name_cross_exec_writes() {
    for (instr, moves) in [("p_load_symbol 0", 1), ("p_s_cvt_f16_f32_rtne 0", 1), ("p_constaddr 0", 0)] {
        let user = "s2: %0:exec, s1: %6:scc = s_and_b64 %4, -1";
        let run = schedule("gfx1150", &format!("{START}\ns2: %4 = s_load_dwordx2 %3, 0\n{user}\ns1: %7 = {instr}"));
        assert_eq!((run.firings("moved-up").len(), run.firings("hz-exec-use").len()), (moves, 1 - moves), "{instr}");
    }
}

#[test]
fn a_mate_that_crosses_nothing_still_meets_the_limit() {
    let code = format!("{START}\nv4: %5 = buffer_load_dwordx4 %1, %2, 0 offen\n{LOAD}");
    let limited = |limit| schedule_with("navi21", &code, Model::changed(|model| model.pre_ra.vgpr_limit = Some(limit)));
    assert_eq!(limited(5).firings("vmem-clause"), [(2, None)]);
    assert_eq!(limited(4).firings("move-pressure"), [(2, Some(2))]);
}

#[test]
fn constants_fill_what_is_left_of_a_vector() {
    let program =
        aco("v1: %1, s1: %2 = p_startpgm\nv4: %3 = p_create_vector %1, %1, 0\nv2: %4 = p_create_vector %2, 0");
    let instrs: Vec<_> = program.instrs().map(|(_, instr)| instr).collect();
    let cost = |index: usize| store_cost::of(instrs[index], &instrs[0].temps_defined().collect::<Vec<_>>());
    assert_eq!([cost(1), cost(2), store_cost::of(instrs[1], &[])], [3, 2, 4]);
}

#[test]
fn nothing_crosses_what_is_not_understood() {
    let mut program = aco(&format!("{START}\n{FREE}\ns_nop\n{LOAD}"));
    *program.instr_mut(crate::ir::InstrId(3)) = crate::ir::Instr::unreadable("?", 4);
    let (output, trace) = testing::run(crate::passes::pre_ra::run, &program, &target("navi21", 64), &Model::default());
    assert_eq!(testing::listing(&output), testing::listing(&program));
    assert_eq!(trace.steps()[2].event.gist().rule.id, "stop-unknown");
    assert_eq!(schedule("navi21", &format!("{START}\n{FREE}\n{FREE}\n{LOAD}")).firings("stop-unknown"), [(3, None)]);
}

#[test]
fn absurd_settings_and_undefined_values_are_harmless() {
    let code = "v1: %1 = v_add_f32 %2, %1\ns1: %3 = s_load_dword %9, 0\nv1: %2 = buffer_load_dword\nbuffer_store_dword";
    for (waves, vgpr_limit) in [(0, 0), (u32::MAX, u32::MAX)] {
        let model = Model::changed(|model| {
            model.pre_ra.waves = Some(waves);
            model.pre_ra.vgpr_limit = Some(vgpr_limit);
        });
        let run = schedule_with("navi31", code, model);
        assert_eq!((run.output.instr_count(), run.warnings().len()), (4, 0));
    }
}

#[test]
fn a_scalar_load_with_little_cover_keeps_it() {
    let guard = |cover: usize| {
        let work: String = (10..10 + cover).map(|temp| format!("s1: %{temp} = s_mov_b32 0\n")).collect();
        let code = format!("{START}\ns1: %5 = s_load_dword %3, 0\n{work}{LOAD}\nv1: %6 = v_add_f32 %5, %4");
        let run = schedule("navi21", &code);
        (run.firings("moved-down").len(), run.firings("smem-stall-guard")[0].1)
    };
    // N is 7, so the guard holds from a cover of 3, of which the vector load is one.
    assert_eq!([guard(2), guard(4)], [(0, Some(2)), (2, Some(2))]);
}

#[test]
fn the_register_limit_turns_on_tight_mode() {
    let code = format!(
        "{START}
        v1: %8 = v_mov_b32 1
        v1: %9 = v_mov_b32 2
        v1: %5 = v_mul_f32 %8, %9
        v4: %6 = buffer_load_dwordx4 %1, %2, 0 offen
        buffer_store_dwordx4 %1, %5, 0, %6 offen"
    );
    let run = schedule_with("navi21", &code, Model::changed(|model| model.pre_ra.vgpr_limit = Some(5)));
    assert_eq!(run.firings("vmem-tight-skip"), [(3, Some(4)), (2, Some(4))]);
}
