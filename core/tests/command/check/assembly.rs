use super::{NOTHING, findings, first, notes, report, with_first_fix};

#[test]
fn the_fix_is_spelt_in_assembly_and_keeps_labels_and_line_endings() {
    let text = "\tv_mov_b32 v0, s0\r\n\ts_mov_b32 s0, 1\r\n.Lnext: v_mov_b32 v1, s0\r\n\ts_endpgm\r\n";
    let fixed = with_first_fix("gfx1201 32", text);
    assert!(
        fixed.contains(".Lnext:\r\n        s_wait_alu depctr_sa_sdst(0)\r\n        v_mov_b32 v1, s0\r\n"),
        "{fixed}"
    );
    assert_eq!(findings("gfx1201 32", &fixed), NOTHING);
}

#[test]
fn where_safety_rests_on_the_lanes_it_is_only_possible() {
    let text = "s_and_saveexec_b64 s[4:5], vcc\nglobal_load_dword v1, v0, s[0:1]\ns_andn2_b64 exec, s[4:5], exec\n\
        v_mov_b32 v1, 0\ns_endpgm";
    assert_eq!(findings("navi21", text), ["possible wait-overwrite 4"]);
    assert!(notes(&first("navi21", text)).contains("different lanes"));
    assert_eq!(findings("navi31", text), ["missing wait-overwrite 4"]);
    let rejoined = text.replace("s_andn2_b64 exec, s[4:5], exec", "s_mov_b64 exec, s[4:5]");
    assert_eq!(findings("navi21", &rejoined), ["missing wait-overwrite 4"]);
}

#[test]
fn llvms_calling_convention_is_not_a_bug() {
    let text = "f:\ns_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)\nglobal_store_dword v[0:1], v2, off\ns_setpc_b64 s[30:31]";
    assert_eq!(findings("navi21 32", text), ["differs wait-jump 4", "unknown wait-stronger 2"]);
    let call = "global_load_dword v1, v0, s[0:1]\ns_swappc_b64 s[30:31], s[2:3]\nv_mov_b32 v2, v1\ns_endpgm";
    assert_eq!(findings("navi21 32", call), NOTHING);
}

#[test]
fn a_scalar_write_that_a_load_has_waited_for_is_a_difference() {
    let text = "v_mov_b32 v0, s2\ns_mov_b32 s2, 0\ns_load_b32 s4, s[0:1], 0x0\nv_mov_b32 v1, s2\ns_endpgm";
    assert_eq!(findings("gfx1201 32", text), ["differs valu-read-sgpr-salu 4"]);
    assert_eq!(first("gfx1201 32", text).title.to_string(), "Only ACO would put `sa_sdst(0)` before `v_mov_b32`");
}

#[test]
fn padding_on_cdna_is_not_called_spare() {
    let text = "v_mfma_f32_16x16x16_f16 a[0:3], v[0:1], v[2:3], 0\ns_nop 6\nv_accvgpr_read_b32 v4, a0\ns_endpgm";
    assert_eq!(findings("gfx942", text), ["unknown wait-stronger 2"]);
    let caveats: String = report("gfx942", text).caveats.iter().map(ToString::to_string).collect();
    assert!(caveats.contains("Memory ordering is not checked"), "{caveats}");
}
