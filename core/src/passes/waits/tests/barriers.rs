use super::*;

fn barrier(scope: &str, waits: &str) -> String {
    format!(
        "global_store_dword v0, s[0-1], v1 storage:buffer
         ds_write_b32 v0, v1 storage:shared
       - p_barrier storage:buffer,shared semantics:acquire,release scope:{scope} exec_scope:workgroup
         {waits}
         s_barrier"
    )
}

#[test]
fn a_barrier_waits_for_its_storage_classes() {
    check("navi21", &barrier("workgroup", "+ s_waitcnt_vscnt null imm:0\n+ s_waitcnt lgkmcnt(0)"));
    check("vega10", &barrier("workgroup", "+ s_waitcnt lgkmcnt(0)"));
    check("vega10", &barrier("device", "+ s_waitcnt lgkmcnt(0) vmcnt(0)"));
    assert_says(&check("navi21", &barrier("subgroup", "")), "it orders memory only within this wave");
}

#[test]
fn a_workgroup_of_one_wave_needs_less() {
    let one_wave = Target { workgroup_size: Some(64), ..target("navi21") };
    assert_says(
        &check_for(&one_wave, &barrier("workgroup", "")),
        "it orders memory only within the workgroup, which is this one wave",
    );
    check_for(&one_wave, &barrier("device", "+ s_waitcnt_vscnt null imm:0"));
}

#[test]
fn an_unknown_workgroup_size_is_guessed_from_the_s_barrier() {
    let unknown = testing::target("navi21", 64);
    let diff = barrier("workgroup", "+ s_waitcnt_vscnt null imm:0\n+ s_waitcnt lgkmcnt(0)");
    let (input, trace) = assert_edits(run, &unknown, &diff);
    let warnings: Vec<_> =
        explanations(&input, &unknown, &trace).iter().map(|(_, evidence)| evidence.warning.to_string()).collect();
    assert_says(&warnings, "the guess that a workgroup has several waves");
    check_for(&unknown, &barrier("workgroup", "").replace("s_barrier", "s_endpgm"));
}

#[test]
fn mixed_kinds_stop_the_counting() {
    let found = reasons(
        "navi21",
        "s4 = s_buffer_load_dword s[0-3], 0 storage:buffer
         v1 = global_load_dword v0, s[0-1] storage:buffer
         v2 = global_load_dword v0, s[0-1]
       - p_barrier storage:buffer semantics:release scope:device
       + s_waitcnt lgkmcnt(0) vmcnt(0)
         s_endpgm",
    );
    assert_eq!(found, [("wait-barrier", Reason::Unordered), ("wait-barrier", Reason::Mixed)]);
}

#[test]
fn an_access_can_release_and_acquire() {
    check(
        "navi31",
        "global_store_dword v0, s[0-1], v1 storage:buffer
       + s_waitcnt_vscnt null imm:0
         v2 = global_atomic_add v0, s[0-1], v1 glc storage:buffer semantics:acquire,release,atomic,rmw scope:device
       + s_waitcnt vmcnt(0)
         v3 = v_mov_b32 0",
    );
}

#[test]
fn scratch_is_settled_before_registers_are_released() {
    check(
        "navi31",
        "scratch_store_dword v0, s1: undef, v1 storage:scratch semantics:private
         global_store_dword v0, s[0-1], v1 storage:buffer
       + s_waitcnt_vscnt null imm:1
         s_sendmsg sendmsg(dealloc_vgprs)",
    );
}

#[test]
fn an_ordered_section_ends_with_scalar_loads_drained_only_if_they_read_buffers() {
    let pixel = Target { stage: Stage::NAMED[1].1, ..target("navi21") };
    let with = |load: &str, counts: &str| {
        format!(
            "s4 = {load}
             v1 = global_load_dword v0, s[0-1]
           + s_waitcnt {counts}
             s_sendmsg sendmsg(ordered_ps_done)"
        )
    };
    check_for(&pixel, &with("s_load_dword s[0-1], 0", "vmcnt(0)"));
    check_for(&pixel, &with("s_buffer_load_dword s[0-3], 0", "lgkmcnt(0) vmcnt(0)"));
}

#[test]
fn scalar_stores_are_settled_before_a_load_or_a_write_back() {
    let after_store =
        |wait: &str, next: &str| format!("s_buffer_store_dword s[0-3], 0, s4 storage:buffer\n{wait}\n{next}");
    check("navi10", &after_store("+ s_waitcnt lgkmcnt(0)", "s5 = s_buffer_load_dword s[0-3], 0 storage:buffer"));
    check("navi10", &after_store("", "s5 = s_buffer_load_dword s[0-3], 0 storage:buffer semantics:reorder"));
    check("vega10", &after_store("", "s5 = s_buffer_load_dword s[0-3], 0 storage:buffer"));
    check("vega10", &after_store("+ s_waitcnt lgkmcnt(0)", "s_dcache_wb"));
}

#[test]
fn an_ordered_count_waits_before_or_after_itself() {
    check(
        "navi21",
        "v1 = ds_ordered_count v0, m0 gds storage:gds
       + s_waitcnt lgkmcnt(0)
         ds_add_u32 v2, v3, m0 gds storage:gds
       + s_waitcnt lgkmcnt(0)
         v4 = ds_ordered_count v0, m0 offset1:1 gds storage:gds
         s_endpgm",
    );
}
