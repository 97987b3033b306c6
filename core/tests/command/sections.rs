//! What stands around the code: sections, metadata, targets, and lines outside any function.

use crate::harness::wavelens;

const CLEAN: i32 = 0;
const MISSING: i32 = 1;
const REFUSED: i32 = 2;
/// The command exits with 2 for these too, but it reports on the code.
const INCOMPLETE: i32 = -2;

/// `|` parts the lines.
fn source(text: &str) -> String {
    text.replace('|', "\n").replace("LOAD", "global_load_dword v1, v0, s[0:1]").replace("USE", "v_mov_b32 v2, v1")
}

fn status(text: &str) -> i32 {
    let outcome = wavelens("check - --gpu vega10 --format json", source(text));
    if outcome.status == REFUSED && outcome.json()["shaders"][0].is_object() { INCOMPLETE } else { outcome.status }
}

fn printed(text: &str) -> String {
    wavelens("run - --gpu vega10 --pass hazards", source(text)).stdout
}

#[test]
fn code_runs_on_in_its_own_section() {
    for (away, home) in [
        (".subsection 1", ".subsection 0"),
        (".text 2", ".text"),
        (".pushsection .text, 1", ".popsection"),
        (".pushsection .text.cold,\"ax\"", ".popsection"),
        (".section .text.cold,\"ax\"", ".previous"),
        (".section .cold,\"ax\",@progbits", ".section \".text\""),
        (".section .text,\"ax\",@progbits,unique,1", ".text"),
    ] {
        for [cold, back, to_cold, to_back] in [["cold", "back", "cold", "back"], ["1", "1", "1f", "1f"]] {
            let kernel = |wait: &str| {
                format!(
                    "k: LOAD|s_cbranch_scc0 {to_cold}|{away}|{cold}: s_waitcnt vmcnt(0)|s_branch {to_back}|{home}|{wait}|\
                     {back}: USE|s_endpgm|other: s_endpgm"
                )
            };
            assert_eq!(status(&kernel("")), MISSING, "{away}");
            assert_eq!(status(&printed(&kernel(""))), MISSING, "{away}");
            assert_eq!(status(&kernel("s_waitcnt vmcnt(0)")), CLEAN, "{away}");
        }
    }
    assert_eq!(status("k: LOAD|.subsection 2|USE|s_endpgm|.subsection 1|s_waitcnt vmcnt(0)"), CLEAN);
    assert_eq!(status("k: LOAD|.data|s_waitcnt vmcnt(0)|.text|USE|s_endpgm"), MISSING);
}

#[test]
fn code_does_not_run_into_another_section() {
    let text = "k: LOAD|.section .text.cold,\"ax\"|s_waitcnt vmcnt(0)|USE|s_endpgm";
    assert_eq!(status(text), INCOMPLETE);
    assert!(printed(text).contains("s[0:1]\n\t.section .text.cold,\"ax\"\n"), "{}", printed(text));
}

#[test]
fn unread_lines_outside_functions_are_reported() {
    for rest in [".KERNEL k2, 3", ".rodata|.KERNEL k2, 3", ".KERNEL k2, 3|other: s_endpgm", "/* open|other: LOAD|USE"] {
        assert_eq!(status(&format!("k: v_mov_b32 v0, 0|s_endpgm|{rest}")), INCOMPLETE, "{rest}");
    }
    assert_eq!(status(".KERNEL k2, 3|k: v_mov_b32 v0, 0|s_endpgm"), INCOMPLETE);
    assert!(printed("k: v_mov_b32 v0, 0|s_endpgm|.KERNEL k2, 3").contains(".KERNEL k2, 3"));
    assert_eq!(status("k: v_mov_b32 v0, 0|s_endpgm|.section .debug_info|.uleb128 3|.dc.l 1"), CLEAN);
}

#[test]
fn a_size_belongs_to_its_own_entry() {
    let code = |name: &str| {
        format!(".type {name},@function|{name}: ds_write_b32 v0, v1|s_barrier|ds_read_b32 v2, v0|s_endpgm|")
    };
    for entry in [
        "  - .name: N|    .symbol: N.kd|    .max_flat_workgroup_size: S",
        "  - .max_flat_workgroup_size: S|    .symbol: N.kd",
        "  - .symbol: N.kd|    .args:|      - .name: x|        .size: 8|    .reqd_workgroup_size: [S, 1, 1]",
        "  - .reqd_workgroup_size:|      - 1|      - S|      - 1|    .symbol: 'N.kd'",
        "  -|    .symbol: N.kd|    .max_flat_workgroup_size: S",
        "  - { .symbol: N.kd, .max_flat_workgroup_size: S }",
        "- .name: N|.max_flat_workgroup_size: S|.args:|- .name: x|- .size: 8|.symbol: N.kd",
    ] {
        let [a, b] = [("a", "64"), ("b", "256")].map(|(name, size)| entry.replace('N', name).replace('S', size));
        let metadata = format!(".amdgpu_metadata|---|amdhsa.kernels:|{a}|{b}|...|.end_amdgpu_metadata");
        for (name, expected) in [("a", CLEAN), ("b", MISSING)] {
            let text = source(&(code(name) + &metadata));
            assert_eq!(wavelens("check - --gpu gfx90a", &text).status, expected, "{name} of {entry}");
            let output = wavelens("run - --gpu gfx90a", &text).stdout;
            assert_eq!(output.contains("workgroup-size: 64"), name == "a", "{output}");
            assert!(name == "b" || wavelens("check - --gpu gfx90a", output).status == CLEAN);
        }
    }
}

#[test]
fn an_unknown_chip_is_refused() {
    for header in ["gfx9999", "gfx90b", "gfx1037", "gfx1252", "gfx11-9-generic"]
        .map(|chip| format!(".amdgcn_target \"amdgcn-amd-amdhsa--{chip}\""))
        .into_iter()
        .chain([".gpu GFX999".into(), ".hsa_code_object_isa 9, 9, 9".into()])
    {
        assert_eq!(status(&format!("{header}|v_mov_b32 v0, 0|s_endpgm")), REFUSED, "{header}");
    }
}

#[test]
fn the_version_is_that_of_the_name() {
    for (name, version) in [
        ("gfx805", 805),
        ("tongapro", 805),
        ("gfx802", 802),
        ("gfx9-4-generic", 940),
        ("gfx11-generic", 1103),
        ("gfx12-generic", 1200),
    ] {
        let text = source(&format!(
            ".set v, .amdgcn.gfx_generation_number*100+.amdgcn.gfx_generation_minor*10+.amdgcn.gfx_generation_stepping|\
             .if v != {version}|.err|.endif|s_mov_b32 s0, 0|s_endpgm"
        ));
        assert_eq!(wavelens(&format!("check - --gpu {name}"), &text).status, CLEAN, "{name}");
        for header in [format!(".amdgcn_target \"amdgcn-amd-amdhsa--{name}\""), format!("; gpu: {name}")] {
            assert_eq!(wavelens("check -", format!("{header}\n{text}")).status, CLEAN, "{header}");
        }
    }
}

#[test]
fn counts_that_only_an_assembler_reads_make_a_fragment_assembly() {
    for counts in
        ["vmcnt (0)", "vmcnt( 0 )", "vmcnt(0)lgkmcnt(0)", "vmcnt_sat(99)", "vmcnt(0), lgkmcnt(0)", "vmcnt(1-1)"]
    {
        let outcome = wavelens("run - --gpu vega10 --pass hazards", format!("s_waitcnt {counts}\ns_endpgm"));
        assert_eq!((outcome.status, outcome.stdout), (CLEAN, format!("\ts_waitcnt {counts}\n\ts_endpgm\n")));
    }
}
