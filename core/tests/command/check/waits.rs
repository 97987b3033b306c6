use wavelens::view::FixAction;

use super::{NOTHING, findings, first, notes, report, with_first_fix};

const TWO_LOADS: &str = "v1 = global_load_dword v0, s[0-1]\nv2 = global_load_dword v0, s[0-1] offset:4\n";

#[test]
fn a_missing_count_and_a_strong_one_are_each_reported_once() {
    let rest = "s4 = s_load_dword s[0-1], 0\ns_waitcnt vmcnt(0)\nv3 = v_add_f32 s4, v1\nv3 = v_add_f32 s4, v2";
    let text = format!("{TWO_LOADS}{rest}");
    assert_eq!(findings("navi21", &text), ["missing wait-read 5", "stronger wait-stronger 4"]);
    let found = report("navi21", &text).findings;
    assert_eq!(found[0].fix.as_ref().unwrap().code, ["s_waitcnt lgkmcnt(0)"]);
    assert_eq!(found[1].fix.as_ref().unwrap().code, ["s_waitcnt vmcnt(1)"]);
    assert!(notes(&found[1]).contains("also serves `v_add_f32` (line 6)"), "{}", notes(&found[1]));
}

#[test]
fn a_loose_count_is_tightened_in_place() {
    let text = format!("{TWO_LOADS}s_waitcnt vmcnt(1)\nv3 = v_add_f32 v1, v2\ns_endpgm");
    assert_eq!(report("navi21", &text).findings.len(), 1);
    let fix = first("navi21", &text).fix.unwrap();
    assert_eq!((fix.action, fix.line), (FixAction::Replace, 3));
    assert_eq!(findings("navi21", &with_first_fix("navi21", &text)), NOTHING);
}

#[test]
fn a_store_counts_with_loads_only_before_gfx10() {
    let text = "v1 = global_load_dword v0, s[0-1]\nglobal_store_dword v0, s[0-1], v9\ns_waitcnt vmcnt(1)\nv3 = v_mov_b32 v1\ns_endpgm";
    assert_eq!(findings("vega10", text), NOTHING);
    assert_eq!(findings("navi21", text)[0], "missing wait-read 4");
}

#[test]
fn unordered_loads_cannot_be_counted() {
    let scalar =
        "s4 = s_load_dword s[0-1], 0\ns5 = s_load_dword s[0-1], 4\ns_waitcnt lgkmcnt(1)\nv0 = v_mov_b32 s4\ns_endpgm";
    assert_eq!(findings("navi21", scalar)[0], "missing wait-read 4");
    let flat = format!("{TWO_LOADS}v4 = flat_load_dword v[8-9]\ns_waitcnt vmcnt(1)\nv3 = v_mov_b32 v1\ns_endpgm");
    assert_eq!(first("vega10", &flat).fix.unwrap().code, ["s_waitcnt vmcnt(0)"]);
}

#[test]
fn a_wait_moved_before_a_clause_is_needed() {
    let text = format!("{TWO_LOADS}s_waitcnt vmcnt(0)\nv3 = ds_read_b32 v1\nv4 = ds_read_b32 v2\ns_endpgm");
    assert_eq!(findings("navi31", &text), NOTHING);
    assert!(notes(&first("navi31", &text)).contains("before the whole clause"));
}

#[test]
fn like_loads_may_overwrite_each_other_before_gfx12() {
    let text = "v1 = global_load_dword v0, s[0-1]\nv1 = global_load_dword v0, s[2-3]\ns_endpgm";
    assert_eq!(findings("navi31", text), NOTHING);
    assert_eq!(findings("gfx1201", text), ["missing wait-overwrite 2"]);
}

#[test]
fn an_exported_register_may_be_read_but_not_written() {
    let text = "exp v4, v5, v6, v7 mrt0\nv8 = v_mov_b32 v4\nv4 = v_mov_b32 0\ns_endpgm";
    assert_eq!(findings("navi31", text), ["missing wait-overwrite 3"]);
}

#[test]
fn a_back_edge_tightens_the_count() {
    let body = "s_waitcnt vmcnt(1)\nv3 = v_add_f32 v1, v3\nv1 = global_load_dword v3, s[0-1]\ns_cbranch_scc1 block:BB1";
    assert_eq!(findings("navi21", &format!("BB0\n{TWO_LOADS}BB1\n{body}\nBB2\ns_endpgm"))[0], "missing wait-read 6");
}

#[test]
fn a_barrier_in_the_text_is_checked() {
    let text = "ds_write_b32 v0, v1 storage:shared\n\
        p_barrier storage:shared semantics:acquire,release scope:workgroup exec_scope:workgroup\ns_barrier\ns_endpgm";
    assert_eq!(findings("navi21", text), ["missing wait-barrier 3"]);
    assert_eq!(findings("navi21", &with_first_fix("navi21", text)), NOTHING);
    assert_eq!(findings("navi21", &text.replace(" scope:workgroup", " scope:subgroup")), NOTHING);
}

#[test]
fn a_wait_that_may_order_memory_is_not_called_waste() {
    let finding = first("navi21", "ds_write_b32 v0, v1\ns_waitcnt lgkmcnt(0)\ns_barrier\ns_endpgm");
    assert_eq!(finding.title.to_string(), "No register needs `lgkmcnt(0)`");
    assert!(notes(&finding).contains("also waits for `ds_write_b32` (line 1). That may be its purpose: at a barrier"));
    assert_eq!(finding.fix, None);
}

#[test]
fn rules_about_memory_rather_than_registers() {
    let store = "s_store_dword s[0-1], 0, s4 storage:buffer\n";
    let cases = [
        (
            "navi31",
            "scratch_store_dword v0, s0, v1 storage:scratch\ns_nop\ns_sendmsg sendmsg(dealloc_vgprs)",
            "missing wait-dealloc 3",
        ),
        ("navi21", "global_store_dword v0, s[0-1], v1\ns_sendmsg sendmsg(ordered_ps_done)", "missing wait-interlock 2"),
        ("navi21", &format!("{store}s_dcache_wb"), "missing wait-scalar-writeback 2"),
        ("navi21", &format!("{store}s5 = s_load_dword s[0-1], 0 storage:buffer"), "missing wait-scalar-store 2"),
        ("navi21", "global_store_dword v0, s[0-1], v1\ns_setpc_b64 s[2-3]", "possible wait-jump 2"),
    ];
    for (gpu, text, expected) in cases {
        assert_eq!(findings(gpu, text), [expected]);
    }
}

#[test]
fn the_two_sides_of_a_divergent_branch_share_a_register_only_before_gfx11() {
    let text = "BB0\n/* logical preds: / linear preds: / kind: branch, */\ns_cbranch_execz block:BB2\n\
        BB1\n/* logical preds: BB0, / linear preds: BB0, / kind: */\nv1 = global_load_dword v0, s[0-1]\n\
        BB2\n/* logical preds: / linear preds: BB0, BB1, / kind: invert, */\nexec, scc = s_andn2_b64 s[4-5], exec\n\
        BB3\n/* logical preds: BB0, / linear preds: BB2, / kind: */\nv1 = v_mov_b32 0\n\
        BB4\n/* logical preds: BB1, BB3, / linear preds: BB3, / kind: merge, */\ns_endpgm";
    assert_eq!(findings("navi21", text), NOTHING);
    assert_eq!(findings("navi31", text), ["missing wait-overwrite 12"]);
}

#[test]
fn a_wait_between_the_sides_of_a_divergent_branch_serves_the_lanes_that_skip_it() {
    let text = "BB0\n/* logical preds: / linear preds: / kind: branch, */\ns_cbranch_execz block:BB2\n\
        BB1\n/* logical preds: BB0, / linear preds: BB0, / kind: */\nv1 = global_load_dword v0, s[0-1]\n\
        BB2\n/* logical preds: / linear preds: BB0, BB1, / kind: invert, */\ns_waitcnt vmcnt(0)\n\
        BB3\n/* logical preds: BB0, BB1, / linear preds: BB2, / kind: merge, */\nv2 = v_mov_b32 v1\ns_endpgm";
    assert_eq!(findings("navi21", text), ["stronger wait-stronger 9"]);
    assert_eq!(findings("navi21", &text.replace("vmcnt", "lgkmcnt"))[0], "missing wait-read 12");
}

#[test]
fn a_line_that_is_not_understood_may_be_the_wait() {
    let text = "v1 = global_load_dword v0, s[0-1]\nv9 = mystery_op v8\nv2 = v_mov_b32 v1\ns_endpgm";
    assert_eq!(findings("navi21", text), ["possible wait-read 3"]);
    assert_eq!(report("navi21", text).omissions[0].lines, [2]);
}
