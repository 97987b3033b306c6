//! When `check` takes a write of `exec` for a switch to other lanes.

use crate::harness::wavelens;

fn first_finding(text: &str) -> String {
    let report = wavelens("check - --gpu navi21 --wave 32 --format json", text).json();
    report["findings"][0]["kind"].as_str().unwrap().into()
}

#[test]
fn a_reduction_does_not_hide_a_missing_wait() {
    let text = "global_load_dword v1, v0, s[0:1]
        s_or_saveexec_b32 s4, -1
        s_bfm_b32 exec_lo, 16, 16
        v_add_nc_u32 v3, v3, v4
        s_mov_b32 exec_lo, s4
        v_mov_b32 v2, v1
        s_endpgm";
    assert_eq!(first_finding(text), "missing");
}

#[test]
fn constant_masks_around_a_load_may_still_part_the_lanes() {
    let text = "s_mov_b32 s4, exec_lo
        s_mov_b32 exec_lo, 0xffff
        global_load_dword v1, v0, s[0:1]
        s_mov_b32 exec_lo, 0xffff0000
        v_mov_b32 v1, 0
        s_mov_b32 exec_lo, s4
        s_endpgm";
    assert_eq!(first_finding(text), "possible");
}
