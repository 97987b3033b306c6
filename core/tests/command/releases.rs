//! ACO's text as other releases print it.

use crate::harness::wavelens;

fn result(pass: &str, text: &str) -> String {
    let outcome = wavelens(&format!("run - --gpu navi31 --wave 64 --pass {pass}"), text);
    assert!(outcome.status == 0 && !outcome.stderr.contains("warning"), "{text}: {}", outcome.stderr);
    outcome.stdout
}

/// Each line is `another release => Mesa 25.0`, with `\` for a line break.
fn assert_same(pass: &str, table: &str) {
    for (other, baseline) in table.lines().map(|line| line.split_once(" => ").unwrap()) {
        assert_eq!(result(pass, &other.replace('\\', "\n")), result(pass, &baseline.replace('\\', "\n")));
    }
}

#[test]
fn older_and_newer_ssa_reads_as_the_baseline() {
    assert_same(
        "pre-ra",
        r"v1: %5 = buffer_load_dword %1, %2, 0 offen reorder => v1: %5 = buffer_load_dword %1, %2, 0 offen semantics:reorder
        v1: %1 = v_mov_b32 0\p_memory_barrier_shared => v1: %1 = v_mov_b32 0\p_barrier storage:shared semantics:acquire,release scope:workgroup exec_scope:invocation
        s1: %4 = s_load_dword %2, 0 storage: semantics: scope:invocation => s1: %4 = s_load_dword %2, 0
        ds_write_b32 %1, %2 storage:buffer,atomic_counter => ds_write_b32 %1, %2 storage:buffer,gds
        v1: %6 = v_add_u32 sext(%2)[0:7], %3[16:31] => v1: %6 = v_add_u32 %2, %3 src0_sel:sbyte0 src1_sel:uword1
        BB0\live out: %3 %7\v1: %3 = v_mov_b32 0 => v1: %3 = v_mov_b32 0
        BB0\/* logical preds: / linear preds: / kind: uses_demote, uniform, */\v1: %3 = v_mov_b32 0 => BB0\/* logical preds: / linear preds: / kind: uniform, */\v1: %3 = v_mov_b32 0
        p_parallelcopy\v1: %4 = %1\v1: %5 = (kill)%2\s1: %6 = 7\v1: %7 = v_mov_b32 %4 => v1: %4, v1: %5, s1: %6 = p_parallelcopy %1, (kill)%2, 7\v1: %7 = v_mov_b32 %4",
    );
}

#[test]
fn older_and_newer_hardware_code_reads_as_the_baseline() {
    assert_same(
        "hazards",
        "s_waitcnt_depctr imm:65507 => s_waitcnt_depctr vm_vsrc(0)
        s_delay_alu imm:1 => s_delay_alu valu_dep_1
        s_waitcnt_vscnt imm:0 => s_waitcnt_vscnt null imm:0
        s1: %0:exec = s_mov_b32 -1 => s1: %0:exec_lo = s_mov_b32 -1
        s_wait_event export_ready => s_wait_event wait_export_ready
        v1: %0:v[0] = v_add_u32 %0:v[1][8:15], %0:v[2] => v1: %0:v[0] = v_add_u32 %0:v[1], %0:v[2] src0_sel:ubyte1",
    );
}

#[test]
fn forms_without_a_counterpart_are_kept() {
    for line in [
        "v1: (no-contract)(SzInfNaNPreserve)%7 = v_pk_add_f16 %3*[-1,-1], neg(0.5)",
        "v4: %9 = image_sample %1, %2, v1: undef, ((lateKill)%5, %6, %7), %8 2d",
        "exp %1, v1: undef, v1: undef, v1: undef en:r*** done prim",
        "v1: %7 = flat_load_dword %3,  s1: undef may_use_lds",
        "v1: %7 = p_wqm %3",
        "s2: %30 = p_branch BB4",
    ] {
        assert!(result("pre-ra", line).contains(&line.replace(",  ", ", ")), "{line}");
    }
}

#[test]
fn a_stage_may_be_one_word() {
    for (word, stage) in [
        ("fragment_fs", "SW (FS), HW (PIXEL_SHADER)"),
        ("vertex_geometry_ngg", "SW (VS+GS+), HW (NEXT_GEN_GEOMETRY_SHADER)"),
        ("ngg_vertex_gs", "SW (VS), HW (NEXT_GEN_GEOMETRY_SHADER)"),
        ("vertex_tess_control_hs", "SW (VS+TCS+), HW (HULL_SHADER)"),
    ] {
        let dump = format!("ACO shader stage: {word}\nBB0\ns_endpgm\n\n");
        assert_eq!(wavelens("overview - --format json", dump).json()["shaders"][0]["name"], stage);
    }
}

#[test]
fn final_code_headed_after_ra_belongs_to_the_same_shader() {
    let dump = |code| format!("After RA:\nACO shader stage: compute_cs\nBB0\n{code}\n\n");
    let log = dump("p_logical_start\ns_endpgm") + &dump("(  1 clk)   v_nop\n(  0 clk)   s_endpgm");
    let outcome = wavelens("run - --pass waits", log);
    assert!(outcome.stdout.contains("v_nop") && !outcome.stderr.contains("shader 1 of"), "{}", outcome.stderr);
}

#[test]
fn dumps_without_headings_are_split() {
    let log = "shader: MESA_SHADER_COMPUTE\nimpl main {\n}\nBB0\nv0 = v_mov_b32 1\n\nBB0\nv0 = v_mov_b32 2\n";
    assert!(result("waits --shader 1", log).ends_with("v0 = v_mov_b32 1\n"));
    assert!(result("waits --shader 2", log).ends_with("v0 = v_mov_b32 2\n"));
}
