use super::*;

const STORE: &str = "global_store_dword v0, s[0-1], v1 storage:buffer";
const RELEASE: &str = "- p_barrier storage:buffer semantics:release scope:device exec_scope:invocation";
const STORES_DONE: &str = "+ s_waitcnt_vscnt null imm:0";

/// With LDS in use, a workgroup runs on one compute unit.
fn on_one_unit(gpu: &str) -> Target {
    Target { wgp_choice: Model::mesa("26.1").driver.wgp_choice(true), ..target(gpu) }
}

#[test]
fn workgroup_barriers_on_one_unit_only_see_accesses_off() {
    let twice = |first: &str, second: &str| {
        let barrier = "- p_barrier storage:buffer,shared semantics:release scope:workgroup exec_scope:workgroup";
        format!(
            "{STORE}\nds_write_b32 v0, v1 storage:shared\n{barrier}\n{first}\ns_barrier\n{barrier}\n{second}\ns_barrier"
        )
    };
    let sent_off = "+ s_waitcnt_depctr vm_vsrc(0)";
    let said = check_in("26.1", &on_one_unit("navi21"), &twice(sent_off, sent_off));
    assert_says(&said, "wait-barrier-same-path: Waits for `vm_vsrc(0)`");
    assert_says(&check_in("26.2", &on_one_unit("navi21"), &twice(sent_off, "")), "wait-barrier-source-once: ");
    check_in("26.1", &on_one_unit("vega10"), &twice("+ s_waitcnt lgkmcnt(0) vmcnt(0)", ""));
}

#[test]
fn a_release_is_paid_by_the_next_write_that_synchronises() {
    let with =
        |wait: &str, semantics: &str| format!("{STORE}\n{RELEASE}\nv2 = v_mov_b32 1\n{wait}\n{STORE} {semantics}");
    let said = check_in("26.1", &target("navi31"), &with(STORES_DONE, ""));
    assert_says(&said, "wait-barrier-debt: ");
    assert_says(&said, "wait-barrier-pay: ");
    check_in("26.1", &target("navi31"), &with("", "semantics:private"));
    assert_says(&check_in("26.2", &target("navi31"), &with("", "")), "wait-barrier-atomic-only: ");
    check_in("26.2", &target("navi31"), &with(STORES_DONE, "semantics:atomic"));
}

#[test]
fn an_acquire_owes_only_what_the_wave_has_observed() {
    let with = |semantics: &str, wait: &str| {
        format!(
            "v2 = global_load_dword v0, s[0-1] storage:buffer {semantics}
             {STORE}
           - p_barrier storage:buffer semantics:acquire scope:device
             v3 = v_mov_b32 0
             {wait}
             v4 = global_load_dword v3, s[4-5] storage:buffer"
        )
    };
    check_in("26.1", &target("navi31"), &with("", "+ s_waitcnt vmcnt(0)"));
    check_in("26.2", &target("navi31"), &with("", ""));
    check_in("26.2", &target("navi31"), &with("semantics:atomic", "+ s_waitcnt vmcnt(0)"));
}

#[test]
fn whatever_starts_other_waves_pays_a_release() {
    let before = |wait: &str, next: &str| format!("{STORE}\n{RELEASE}\n{wait}\n{next}");
    for (gpu, wait, next) in [
        ("navi21", STORES_DONE, "exp v4, v5, v6, v7 pos0"),
        ("vega10", "", "exp v4, v5, v6, v7 pos0"),
        ("navi21", "", "exp v4, v5, v6, v7 param0"),
        ("navi21", STORES_DONE, "s_sendmsg sendmsg(ordered_ps_done)"),
    ] {
        check_in("26.2", &target(gpu), &before(wait, next));
    }
}

#[test]
fn a_barrier_within_one_wave_pays_only_in_26_1() {
    let with = |wait: &str| format!("{STORE}\n{RELEASE}\n- p_barrier exec_scope:subgroup\n{wait}\ns_endpgm");
    check_in("26.1", &target("navi31"), &with(STORES_DONE));
    assert_says(&check_in("26.2", &target("navi31"), &with("")), "wait-barrier-subgroup: ");
}

#[test]
fn only_the_signal_of_a_split_barrier_pays() {
    let with = |half: &str, wait: &str| {
        format!("{STORE}\n{RELEASE}\n- p_barrier_{half} exec_scope:workgroup\n{wait}\ns_endpgm")
    };
    check_in("26.2", &target("gfx1201"), &with("signal", "+ s_wait_storecnt imm:0"));
    assert_says(&check_in("26.2", &target("gfx1201"), &with("wait", "")), "It is the second half of a barrier");
}

#[test]
fn only_26_1_narrows_the_barriers_of_a_lone_wave() {
    let one_wave = Target { workgroup_size: Some(64), ..target("navi31") };
    let barrier = "- p_barrier storage:buffer semantics:release scope:workgroup exec_scope:workgroup";
    assert_says(&check_in("26.1", &one_wave, &format!("{STORE}\n{barrier}\ns_endpgm")), "wait-barrier-narrow: ");
    check_in("26.2", &one_wave, &format!("{STORE}\n{barrier}\n{STORES_DONE}\ns_endpgm"));
}
