use super::*;
use crate::view::PanelBody;

fn two_loads_and_a_store(first: &str, second: &str) -> String {
    format!(
        "v1 = buffer_load_dword s[0-3], v0, 0 offen
         v2 = buffer_load_dword s[0-3], v0, 0 offset:4 offen
         buffer_store_dword s[0-3], v0, 0, v9 offset:8 offen
       + {first}
         v3 = v_add_f32 v1, v1
       + {second}
         v3 = v_add_f32 v2, v3"
    )
}

#[test]
fn the_count_is_the_number_of_younger_operations() {
    let said = check("navi21", &two_loads_and_a_store("s_waitcnt vmcnt(1)", "s_waitcnt vmcnt(0)"));
    assert_says(
        &said,
        "reads `v1`, which `buffer_load_dword` (line 1) may not have written yet. 1 vector load comes after",
    );
    check("vega10", &two_loads_and_a_store("s_waitcnt vmcnt(2)", "s_waitcnt vmcnt(1)"));
    check("gfx1201", &two_loads_and_a_store("s_wait_loadcnt imm:1", "s_wait_loadcnt imm:0"));
}

#[test]
fn the_queue_shows_what_is_awaited_and_the_link_leads_to_the_wait() {
    let target = target("vega10");
    let (input, trace) = assert_edits(run, &target, &two_loads_and_a_store("s_waitcnt vmcnt(2)", "s_waitcnt vmcnt(1)"));
    let explained = explanations(&input, &target, &trace);
    let awaited = |step: usize| match &explained[step].1.panels[0].body {
        PanelBody::Queue(entries) => entries.iter().map(|entry| entry.awaited).collect::<Vec<_>>(),
        other => panic!("{other:?}"),
    };
    assert_eq!((awaited(3), awaited(4)), (vec![true, false, false], vec![true, false]));
    let link = &explained[3].1.links[0];
    assert_eq!(
        (link.from, Some(link.to), &*link.label),
        (input.blocks[0].instrs[0], trace.steps()[3].event.gist().subject, "v1")
    );
}

#[test]
fn a_scalar_load_neither_ages_nor_is_aged() {
    let with = |first: &str, second: &str| {
        format!(
            "v1 = ds_read_b32 v0
             s4 = s_load_dword s[0-1], 0
             v2 = ds_read_b32 v0 offset0:4
           + {first}
             v3 = v_mov_b32 v1
           + {second}
             v4 = v_add_f32 s4, v2"
        )
    };
    let found = reasons("navi21", &with("s_waitcnt lgkmcnt(1)", "s_waitcnt lgkmcnt(0)"));
    assert_eq!(found, [("wait-read", Reason::Younger), ("wait-read", Reason::Unordered)]);
    check("gfx1201", &with("s_wait_dscnt imm:1", "s_wait_dscnt imm:0\n+ s_wait_kmcnt imm:0"));
}

#[test]
fn a_wait_is_hoisted_before_a_clause() {
    let said = check(
        "navi31",
        "v1 = global_load_dword v0, s[0-1]
         v2 = global_load_dword v0, s[0-1] offset:4
       + s_waitcnt vmcnt(0)
         v3 = ds_read_b32 v1
         v4 = ds_read_b32 v2",
    );
    assert_says(&said, "so as not to split their clause");
}

#[test]
fn an_interpolation_holds_its_wait_and_an_export_locks_its_operands() {
    check(
        "navi31",
        "v2 = lds_param_load m0 attr0.x
         v3 = lds_param_load m0 attr0.y
       - v4 = v_interp_p10_f32_inreg v2, v0, v2
       + v4 = v_interp_p10_f32_inreg v2, v0, v2 wait_exp:1
       + s_waitcnt expcnt(0)
         v5 = v_mov_b32 v3
         exp v4, v5,  v1: undef,  v1: undef en:rg** mrt0
         v6 = v_mov_b32 v4
       + s_waitcnt expcnt(0)
         v4 = v_mov_b32 0",
    );
}

#[test]
fn a_result_that_an_earlier_wait_settled_is_explained() {
    let said = check(
        "navi21",
        "v1 = global_load_dword v0, s[0-1]
         v2 = global_load_dword v0, s[0-1] offset:4
       + s_waitcnt vmcnt(0)
         v3 = v_mov_b32 v2
         v4 = v_mov_b32 v1",
    );
    assert_says(&said, "reads `v1` with no wait of its own: `s_waitcnt vmcnt(0)` has already proved");
}

#[test]
fn only_like_loads_may_overwrite_each_other() {
    let twice =
        |first: &str, wait: &str, second: &str| format!("v1 = {first}\nv9 = v_mov_b32 0\n{wait}\nv1 = {second}");
    let (plain, lds) = ("global_load_dword v0, s[0-1]", "ds_read_b32 v0");
    let (sample, msaa) =
        ("image_sample s[0-7], s[8-11], v1: undef, v0", "image_msaa_load s[0-7], s4: undef, v1: undef, v0");
    assert_says(&check("navi21", &twice(plain, "", plain)), "loads of one type write their results in order");
    assert_says(&check("navi21", &twice(lds, "", lds)), "LDS accesses write their results in order");
    check("navi21", &twice(lds, "+ s_waitcnt lgkmcnt(0)", "ds_read_b32 v0 gds"));
    check("navi21", &twice(sample, "+ s_waitcnt vmcnt(0)", plain));
    check("navi31", &twice(sample, "", sample));
    check("gfx1150", &twice(sample, "+ s_waitcnt vmcnt(0)", sample));
    check("gfx1201", &twice(plain, "+ s_wait_loadcnt imm:0", plain));
    check("navi31", &twice(msaa, "", plain));
    check("gfx1201", &twice(msaa, "+ s_wait_samplecnt imm:0", plain));
}

#[test]
fn a_flat_load_forces_zero_only_before_gfx10() {
    let with = |wait: &str| {
        format!(
            "v1 = flat_load_dword v[2-3], s1: undef
             v4 = flat_load_dword v[2-3], s1: undef offset:4
           + {wait}
             v5 = v_mov_b32 v1"
        )
    };
    check("vega10", &with("s_waitcnt lgkmcnt(0) vmcnt(0)"));
    check("navi21", &with("s_waitcnt lgkmcnt(1) vmcnt(1)"));
    let found = reasons(
        "vega10",
        "v1 = global_load_dword v0, s[0-1]
         v6 = global_load_dword v0, s[0-1]
         v4 = flat_load_dword v[2-3], s1: undef
       + s_waitcnt vmcnt(0)
         v5 = v_mov_b32 v1",
    );
    assert_eq!(found, [("wait-read", Reason::Flat)]);
}

#[test]
fn a_count_stops_at_the_largest() {
    let stores = "buffer_store_dword s[0-3], v0, 0, v9 offen\n".repeat(20);
    let diff = format!("v1 = buffer_load_dword s[0-3], v0, 0 offen\n{stores}+ s_waitcnt vmcnt(14)\nv2 = v_mov_b32 v1");
    assert_eq!(reasons("polaris10", &diff), [("wait-read", Reason::Capped)]);
}

#[test]
fn waits_in_the_code_are_merged_with_the_needed_ones() {
    check(
        "navi21",
        "v1 = global_load_dword v0, s[0-1]
         s4 = s_load_dword s[0-1], 0
       - s_waitcnt vmcnt(3)
       - s_waitcnt expcnt(2)
       - s_waitcnt vmcnt(63)
       - s_waitcnt_vscnt null imm:1
       + s_waitcnt_vscnt null imm:1
       + s_waitcnt expcnt(2) lgkmcnt(0) vmcnt(0)
         v2 = v_add_f32 s4, v1",
    );
}

#[test]
fn gfx12_pairs_the_lds_counter_with_another() {
    check(
        "gfx1201",
        "v1 = global_load_dword v0, s[0-1]
         v2 = ds_read_b32 v0
         s4 = s_load_dword s[0-1], 0
       + s_wait_loadcnt_dscnt dscnt(0) loadcnt(0)
       + s_wait_kmcnt imm:0
         v3 = v_fma_f32 s4, v1, v2",
    );
}
