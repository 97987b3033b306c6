//! The scans for the signal and the wait of a barrier.

use super::*;
use crate::target::WgpChoice;

const START: &str = "v1: %1:v[0], v1: %2:v[1] = p_startpgm\np_logical_start";
const SIGNAL: &str = "p_barrier_signal storage:shared semantics:release scope:workgroup exec_scope:workgroup";
const WAIT: &str = "p_barrier_wait storage:shared semantics:acquire scope:workgroup exec_scope:workgroup";

fn on_one_unit() -> Target {
    Target { wgp_choice: WgpChoice::Never, ..target("gfx1201", 64) }
}

fn split(code: &str) -> Scheduled {
    schedule_for(on_one_unit(), &format!("{START}\n{code}"), Model::mesa("26.2").clone())
}

fn work(count: u32) -> String {
    (10..10 + count).map(|temp| format!("s1: %{temp} = s_mov_b32 0\n")).collect()
}

#[test]
fn work_gathers_between_the_halves() {
    let code = format!(
        "ds_write_b32 %1, %2 storage:shared
        v1: %3 = v_sqrt_f32 %2
        {SIGNAL}
        {WAIT}
        v1: %4 = v_xor_b32 4, %1
        v1: %5 = ds_read_b32 %4 storage:shared
        v1: %6 = v_add_f32 %5, %3
        ds_write_b32 %1, %6 storage:shared"
    );
    let run = split(&code);
    assert_eq!(run.order(), "0 1 2 4 3 6 5 7 8 9");
    assert_eq!(run.firings("wait-stop-load"), [(7, Some(5)); 2]);
    let earlier = schedule_for(on_one_unit(), &format!("{START}\n{code}"), Model::mesa("26.1").clone());
    assert_eq!(earlier.order(), "0 1 2 3 4 5 6 7 8 9");
}

#[test]
fn a_signal_that_brings_a_wait_gets_no_scan() {
    let is_scanned = |wgp_choice, fields: &str| {
        let code = format!("{START}\n{}p_barrier_signal {fields} exec_scope:workgroup", work(1));
        let run = schedule_for(Target { wgp_choice, ..on_one_unit() }, &code, Model::mesa("26.2").clone());
        assert_eq!(run.firings("signal-needs-wait").len() + run.firings("moved-down").len(), 1);
        run.order() == "0 1 3 2"
    };
    let spanning = WgpChoice::WherePossible;
    for (fields, expected) in [
        ("storage:shared semantics:release scope:device", [true, false]),
        ("storage:buffer semantics:release scope:workgroup", [true, false]),
        ("storage:buffer semantics:release scope:device", [false, false]),
        ("storage:buffer semantics:release scope:subgroup", [true, true]),
        ("storage:buffer scope:device", [true, true]),
    ] {
        assert_eq!([is_scanned(WgpChoice::Never, fields), is_scanned(spanning, fields)], expected, "{fields}");
    }
}

#[test]
fn a_signal_rises_within_reach_but_a_wait_sinks_any_distance() {
    let run = split(&format!("{}{SIGNAL}", work(130)));
    assert_eq!((run.firings("moved-down").len(), run.firings("stop-window").len()), (128, 1));
    let run = split(&format!("{WAIT}\n{}", work(130)));
    assert_eq!((run.firings("moved-up").len(), run.firings("scan-wait").len()), (130, 3));
}

#[test]
fn halves_without_storage_keep_their_order() {
    let halves = "p_barrier_signal exec_scope:workgroup\np_barrier_wait exec_scope:workgroup";
    let run = split(&format!("{halves}\n{halves}"));
    assert_eq!(run.order(), "0 1 2 3 4 5");

    // The atomic holds the wait back, so the load's scan meets the signal with that in its way.
    let run = split(&format!(
        "v1: %3 = global_load_dword %1, s2: undef
        ds_add_u32 %1, %3 storage:shared semantics:atomic,rmw
        {WAIT}
        p_barrier_signal exec_scope:workgroup"
    ));
    assert_eq!((run.order().as_str(), run.firings("hz-barrier-halves")[0]), ("0 1 2 3 4 5", (5, Some(4))));
}

#[test]
fn the_barrier_switch_ends_a_waits_scan_too() {
    let code = format!("{START}\n{WAIT}\nds_write_b32 %1, %2 storage:shared\n{}", work(1));
    let order = |barriers_stop_scans| {
        let mut model = Model::mesa("26.2").clone();
        model.pre_ra.barriers_stop_scans = barriers_stop_scans;
        schedule_for(on_one_unit(), &code, model).order()
    };
    assert_eq!([order(false), order(true)], ["0 1 4 2 3", "0 1 2 3 4"]);
}
