//! Safe, incomplete or missing, and the exit status of each.

use crate::harness::wavelens;

/// The status, the standing, and the lines that were left out.
fn judged(gpu: &str, text: &str) -> (i32, String, Vec<u64>) {
    let outcome = wavelens(&format!("check - --format json {gpu}"), text);
    let document = outcome.json();
    let omissions =
        document["shaders"].as_array().unwrap().iter().flat_map(|shader| shader["left_out"].as_array().unwrap());
    let lines = omissions.flat_map(|omission| omission["lines"].as_array().unwrap()).map(|line| line.as_u64().unwrap());
    (outcome.status, document["standing"].as_str().unwrap().into(), lines.collect())
}

fn around(line: &str) -> String {
    format!("v_mov_b32 v0, 0\n{line}\nv_mov_b32 v1, 0\ns_endpgm\n")
}

#[test]
fn restoring_a_saved_mask_that_was_moved_switches_to_no_other_lanes() {
    let code = |source| {
        format!(
            "s_mov_b64 s[6:7], exec\ns_mov_b64 s[32:33], {source}\nglobal_load_dword v1, v0, s[0:1]\n\
             s_mov_b64 exec, s[32:33]\nv_mov_b32 v2, v1\ns_endpgm"
        )
    };
    let status = |source| wavelens("check - --gpu vega10", code(source)).status;
    assert_eq!([status("s[6:7]"), status("s[8:9]")], [1, 0]);
}

#[test]
fn whatever_may_be_code_and_is_not_judged_makes_the_check_incomplete() {
    for line in [
        "...",
        "fetch 4",
        "FETCH",
        "Fetch 4",
        "fetch_tile v4",
        ".drain",
        ".if FAST",
        ".include \"more.inc\"",
        ".long 0xdc508000, 0x04000000",
        ".quad 0",
        ".fill 2, 4, 0",
        ".rept 2",
        "#if 0",
        "#  ifdef FAST",
        "#include \"more.inc\"",
        "#define v1 v2",
        "v_frobnicate_b32 v2, v3",
        "s_wait_loadcnt 0",
        "v_accvgpr_read_b32 v4, a0",
        "s_cbranch_scc0 .Lelsewhere",
        "s_setpc_b64 s[6:7]",
        "s_setpc_b64 s[30:31]",
        "v_mov_b32 v2, v[9",
    ] {
        assert_eq!(judged("--gpu vega10", &around(line)), (2, "incomplete".into(), vec![2]), "{line}");
        let said = wavelens("check - --gpu vega10", around(line)).stdout;
        assert!(
            said.contains("not checked: ") && said.contains("line 2") && !said.contains("Nothing is missing"),
            "{said}"
        );
    }
}

#[test]
fn aco_code_with_an_instruction_that_the_gpu_lacks_is_incomplete() {
    let text = "m0 = s_mov_b32 s5\nv2 = lds_param_load m0 attr2.w\ns_endpgm";
    assert_eq!(judged("--gpu vega10", text), (2, "incomplete".into(), vec![2]));
    assert_eq!(judged("--gpu navi31", text).0, 0);
}

#[test]
fn a_gpu_that_overrules_the_text_is_called_a_what_if() {
    let said = |gpu: &str| wavelens(&format!("check - --gpu {gpu}"), format!("; gpu: navi31\n{}", around(""))).stdout;
    assert!(said("navi21").contains("the text says that it is for navi31") && !said("navi33").contains("what-if"));
}

#[test]
fn what_cannot_be_code_leaves_the_check_whole() {
    let harmless = [
        "; ...and so on",
        "# if it is zero",
        "# include the sign",
        ".p2align 4",
        ".loc 1 2 3",
        ".set n, 4",
        ".size = 4",
        "-----",
        ".file 1 \"src/*.cl\"",
    ];
    let data = "k:\ns_endpgm\n.Lfunc_end0:\n.fill 96, 4, 0\n.section .rodata\ntable:\n.long 1\n.text\nf:\ns_setpc_b64 s[30:31]";
    for text in harmless.map(around).into_iter().chain([data.into()]) {
        assert_eq!(judged("--gpu vega10", &text), (0, "safe".into(), vec![]), "{text}");
    }
}

#[test]
fn words_and_macros_count_wherever_the_wave_can_get_to_them() {
    let cases = [
        (".long 0xbf800000\nv_mov_b32 v0, 0\ns_endpgm", 1),
        ("s_cbranch_scc0 .Lfar\ns_endpgm\n.Lfar:\n.long 0xbf810000", 4),
        (".macro v_nop\n.long 0\n.endm\nv_mov_b32 v0, 0\nv_nop\ns_endpgm", 2),
        (".type two,@function\none:\nv_mov_b32 v0, 0\ns_endpgm\ntwo:\nbody", 6),
        ("one:\nv_mov_b32 v0, 0\ns_endpgm\ntwo:\n.include \"body.inc\"", 5),
    ];
    for (text, line) in cases {
        assert_eq!(judged("--gpu vega10", text), (2, "incomplete".into(), vec![line]), "{text}");
    }
}

#[test]
fn a_chip_whose_rules_are_not_all_modelled_is_never_safe() {
    let judged = |chip| judged("", &format!(".amdgcn_target \"amdgcn-amd-amdhsa--{chip}\"\nv_mov_b32 v0, 0\ns_endpgm"));
    for chip in ["gfx1010:xnack+", "gfx1170"] {
        assert_eq!(judged(chip), (2, "incomplete".into(), vec![]), "{chip}");
    }
    for chip in ["gfx908", "gfx90a", "gfx942:xnack+", "gfx950", "gfx9-4-generic", "gfx906:xnack+"] {
        assert_eq!(judged(chip), (0, "safe".into(), vec![]), "{chip}");
    }
}

#[test]
fn gfx906_has_opcodes_that_the_rest_of_gfx9_lacks() {
    let code = "v_fmac_f32 v0, v1, v2\nv_xnor_b32 v0, v1, v2\nv_dot8_i32_i4 v0, v1, v2, v3\ns_endpgm";
    assert_eq!(["--gpu gfx906", "--gpu gfx900"].map(|gpu| judged(gpu, code).0), [0, 2]);
}

#[test]
fn a_guessed_cdna_chip_gives_a_verdict_only_if_all_that_fit_agree() {
    let code = |nop| {
        format!("v_mfma_f32_16x16x16_f16 a[0:3], v[6:7], v[4:5], 0\ns_nop {nop}\nv_accvgpr_read_b32 v2, a2\ns_endpgm")
    };
    assert_eq!([5, 6, 7].map(|nop| judged("", &code(nop)).0), [1, 2, 0]);
    assert!(wavelens("check -", code(6)).stdout.contains("(--gpu gfx950)"));
    assert_eq!(judged("--gpu gfx942", &code(6)).0, 0);
}

/// Only gfx942 and gfx950 need wait states between the two.
const SELECT: &str = "v_cmp_lt_f32 vcc, v0, v1\nv_cndmask_b32 v2, v0, v1, vcc";

#[test]
fn assembly_that_cdna_could_run_is_judged_on_those_chips_too() {
    // Several generations have the first, only GFX9 has the second, and plain GFX9 lacks the others.
    for line in [
        "global_store_dword v0, v2, s[0:1]",
        "v_add_u32 v3, v0, v1",
        "v_fmac_f32 v3, v0, v1",
        "v_fma_mix_f32 v3, v0, v1, v1",
    ] {
        let text = format!("{SELECT}\n{line}\ns_endpgm");
        for text in [format!("one:\n{text}\ntwo:\n{text}"), text] {
            let outcome = wavelens("check -", &text);
            assert_eq!(outcome.status, 2, "{text}");
            assert!(outcome.stdout.contains("CDNA3 (--gpu gfx942)       1 missing"), "{}", outcome.stdout);
            assert_eq!(judged("--gpu mi300", &text).0, 1);
        }
    }
}

#[test]
fn what_a_cdna_chip_lacks_rules_it_out() {
    for line in [
        "exp mrt0 v2, v2, v2, v2 done vm",
        "v_interp_p1_f32 v3, v0, attr0.x",
        "image_store v[4:7], v[0:1], s[0:7] dmask:0xf unorm",
        "global_store_dword v0, v2, s[0:1] glc",
        "global_store_dwordx2 v0, v[5:6], s[0:1]",
        "v_mad_f32 v3, v0, v1, v2",
        "v_add_nc_u32 v3, v0, v1",
        "v_add_u32 v3, vcc, v0, v1",
        "v_fma_f32 v3, 0x12345678, v0, v1",
        "BB1:",
        "; stage: pixel",
        "; gpu: vega10",
    ] {
        let said = wavelens("check -", format!("{SELECT}\n{line}\ns_endpgm")).stdout.to_lowercase();
        assert!(said.contains("nothing") && !said.contains("gfx942"), "{line}: {said}");
    }
}

#[test]
fn the_tiles_of_the_cdna_chips_stay_beside_the_generations_whichever_is_chosen() {
    let document = wavelens::Document::read(&format!("{SELECT}\ns_endpgm")).unwrap();
    for gpu in [None, Some("gfx942"), Some("navi21")] {
        let mut options = wavelens::Options::default();
        gpu.into_iter().for_each(|gpu| options.set("gpu", gpu).unwrap());
        let tiles = document.check_everywhere(0, &options).unwrap();
        let failing: Vec<_> = tiles.iter().filter(|it| it.tally.missing > 0).map(|it| &it.generation).collect();
        assert_eq!(failing, ["gfx942", "gfx950"]);
        assert_eq!((tiles.len(), &*tiles[1].gpu), (12, "vega10"));
    }
}

#[test]
fn the_targets_name_turns_xnack_on_and_off() {
    let clause = "s_load_dword s4, s[0:1], 0\ns_load_dwordx2 s[0:1], s[0:1], 8\ns_endpgm";
    let status = |chip| judged("", &format!(".amdgcn_target \"amdgcn-amd-amdhsa--{chip}\"\n{clause}")).0;
    assert_eq!(["gfx906", "gfx906:xnack+", "gfx90c", "gfx90c:xnack-"].map(status), [0, 1, 1, 0]);
}

#[test]
fn what_is_missing_outranks_what_was_left_out() {
    let text = "one:\nfetch 4\nv_mov_b32 v0, 0\ns_endpgm\ntwo:\nds_read_b32 v1, v0\nv_mov_b32 v2, v1\ns_endpgm";
    assert_eq!(judged("--gpu vega10", text), (1, "missing".into(), vec![2]));
    assert!(wavelens("check - --gpu vega10", text).stdout.ends_with("In all: 1 wait or mitigation is missing.\n"));
}

#[test]
fn no_part_of_a_line_is_passed_over() {
    let load = "global_load_dword v1, v0, s[0:1]";
    for (text, status) in [
        (format!("{load}\ns_waitcnt lgkmcnt(0) /* lds */ vmcnt(0)\nv_mov_b32 v2, v1"), 0),
        (format!("{load}\nx: /* a */ v_mov_b32 v2, v1"), 1),
        (format!("{load}\n/* a */ /* b */ v_mov_b32 v2, v1"), 1),
        (format!(".set n, 0\n.set n, max(n, 3)\n{load}\ns_waitcnt vmcnt(n)\nv_mov_b32 v2, v1"), 1),
        ("v_mov_b32 v1, v0\ns_nop 16\nv_mov_b32_dpp v2, v1 row_shr:1".into(), 1),
        (
            format!(
                "00 <k>:\n{load} // 000000000000: DC508000 01000000\n08 <loop>:\nv_mov_b32 v2, v1 // 000000000008: 7E040301"
            ),
            1,
        ),
    ] {
        assert_eq!(judged("--gpu vega10", &format!("{text}\ns_endpgm")).0, status, "{text}");
    }
}

#[test]
fn one_instruction_is_not_plural() {
    assert!(wavelens("check - --gpu vega10", "s_endpgm").stdout.contains("  1 instruction on"));
}

#[test]
fn a_rule_that_only_later_releases_have_does_not_fail_an_earlier_one() {
    let text = "exec_lo = s_mov_b32 s0
        v[8-11] = image_sample_d s[8-15], s[16-19], v1: undef, v0, v2, v4, v6, v1, v3 2d
        s_endpgm";
    for (release, status, kind) in [("25.0", 0, "possible"), ("26.1", 1, "missing")] {
        let run =
            wavelens(&format!("check - --gpu navi21 --wave 32 --format json --set compiler=mesa-{release}"), text);
        assert_eq!((run.status, run.json()["findings"][0]["kind"].as_str()), (status, Some(kind)));
    }
}
