//! Scheduling mode 2, and GFX12.5. Each rule has its examples in `static/examples/hazards`.

use wavelens::Document;
use wavelens::view::FindingKind;

use super::{NOTHING, findings, first, options, report, with_first_fix};
use crate::harness::{data, wavelens};

const MODE: &str = "s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2";
const PAIR: &str = "v_mov_b32 v1, 0\nds_store_b32 v0, v1";

fn on_gfx1201(text: &str) -> Vec<String> {
    findings("gfx1201 32", text)
}

fn on_gfx1250(text: &str) -> Vec<String> {
    findings("gfx1250", text)
}

#[test]
fn the_mode_is_known_in_every_spelling_and_in_doubt_otherwise() {
    for (setter, found) in [
        (MODE, "missing"),
        ("s_setreg_imm32_b32 hwreg(26, 0, 2), 2", "missing"),
        ("s_setreg_imm32_b32 0x81a, 2", "missing"),
        ("s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE), 0x12", "missing"),
        ("; options: sched-mode=2", "missing"),
        ("s_setreg_b32 0x81a, s0", "possible"),
        ("s_setreg_imm32_b32 0x81a, 1", "possible"),
    ] {
        assert_eq!(
            on_gfx1201(&format!("{setter}\n{PAIR}\ns_endpgm")),
            [format!("{found} expert-result 3")],
            "{setter}"
        );
    }
    for other in ["hwreg(26, 0, 2), 0", "hwreg(26, 4, 1), 1", "hwreg(HW_REG_MODE, 0, 2), 2"] {
        assert_eq!(on_gfx1201(&format!("s_setreg_imm32_b32 {other}\n{PAIR}\ns_endpgm")), NOTHING, "{other}");
    }
}

#[test]
fn the_mode_travels_along_edges() {
    let looping =
        format!("top:\nv_mov_b32 v1, 0\nglobal_store_b32 v0, v1, s[0:1]\n{MODE}\ns_cbranch_scc1 top\ns_endpgm");
    assert_eq!(on_gfx1201(&looping), ["missing expert-source 2", "missing expert-result 3"]);
    let elsewhere = format!("s_cbranch_scc1 other\n{MODE}\ns_endpgm\nother:\n{PAIR}\ns_endpgm");
    assert_eq!(on_gfx1201(&elsewhere), NOTHING);
}

#[test]
fn a_path_that_cannot_run_gives_no_finding() {
    let text = |second: u32| {
        let write = "s_cmp_eq_u32 s0, 1\ns_cbranch_scc1 skip\nv_mov_b32 v1, 0\nskip:";
        let wait = format!("s_cmp_eq_u32 s0, {second}\ns_cbranch_scc1 store\ns_wait_alu depctr_va_vdst(0)\nstore:");
        format!("{MODE}\n{write}\n{wait}\nds_store_b32 v0, v1\ns_endpgm")
    };
    assert_eq!([1, 2].map(|second| on_gfx1201(&text(second))), [vec![], vec!["missing expert-result 10"]]);
}

#[test]
fn a_wait_is_judged_by_the_mode() {
    let filler = "s_mov_b32 s0, 0\n".repeat(20);
    let text = |start: &str, count, end: &str| {
        format!(
            "{start}\n{filler}v_mov_b32 v1, 0\nv_mov_b32 v2, 0\ns_wait_alu depctr_va_vdst({count})\nds_store_b32 v0, v1\n{end}"
        )
    };
    assert_eq!(on_gfx1201(&text(MODE, 1, "s_endpgm")), NOTHING);
    assert_eq!(on_gfx1201(&text("", 1, "s_endpgm")), ["unneeded wait-stronger 24"]);
    assert_eq!(on_gfx1201(&text("", 1, "")), ["unknown wait-stronger 24"]);
    for (count, found) in [(0, "stronger expert-result 24"), (2, "missing expert-result 25")] {
        let text = text(MODE, count, "s_endpgm");
        assert_eq!(on_gfx1201(&text), [found]);
        assert_eq!(with_first_fix("gfx1201 32", &text), text.replace(&format!("va_vdst({count})"), "va_vdst(1)"));
    }
    let doubles = text(MODE, 0, "v_add_f64 v[4:5], v[4:5], v[4:5]\ns_endpgm");
    assert_eq!(on_gfx1201(&doubles), ["unknown expert-result 24"]);
}

#[test]
fn counts_go_by_kind_and_end_at_the_largest() {
    let needed = |writer: &str, between: &str| {
        let finding = first("gfx1250", &format!("{MODE}\n{writer}\n{between}ds_store_b32 v40, v1\ns_endpgm"));
        (finding.kind, finding.fix.unwrap().code.join("; "))
    };
    let (plain, scaled) =
        ("v_mov_b32 v50, 0\n", "v_wmma_scale_f32_32x16x128_f4 v[64:79], v[80:95], v[96:103], v[64:79], v41, v42\n");
    let wmma = "v_wmma_f32_16x16x32_f16 v[0:7], v[8:15], v[16:23], v[0:7]";
    for (writer, between, kind, count) in [
        ("v_mov_b32 v1, 0", plain.repeat(14), FindingKind::Missing, 14),
        ("v_mov_b32 v1, 0", plain.repeat(15), FindingKind::Differs, 14),
        ("v_mov_b32 v1, 0", "v_dual_mov_b32 v50, 0 :: v_dual_mov_b32 v51, 0\nv_nop\n".into(), FindingKind::Missing, 2),
        (wmma, plain.repeat(3), FindingKind::Missing, 0),
        (wmma, scaled.into(), FindingKind::Missing, 2),
        // The later writer takes the register over.
        ("v_rcp_f32 v1, v2", format!("v_mov_b32 v1, 0\n{plain}"), FindingKind::Missing, 1),
    ] {
        assert_eq!(
            needed(writer, &between),
            (kind, format!("s_wait_alu depctr_va_vdst({count})")),
            "{writer} {between}"
        );
    }
}

#[test]
fn a_wait_for_other_accesses_only_casts_doubt() {
    let text = format!(
        "{MODE}\nds_load_b32 v2, v3\nglobal_store_b32 v0, v1, s[0:1]\ns_wait_dscnt 0\nv_mov_b32 v1, v2\ns_endpgm"
    );
    assert_eq!(on_gfx1201(&text), ["possible expert-source 5"]);
}

#[test]
fn a_pair_is_told_what_applies_between_its_two() {
    let why = |text: String, last| {
        let answer = Document::read(&text).unwrap().check_pair(0, &options("gfx1201 32"), (2, last)).unwrap();
        format!("{} {}", answer.summary, answer.reasons[0])
    };
    let open = why(format!("{MODE}\n{PAIR}\ns_endpgm"), 3);
    assert!(open.starts_with("Something is missing") && open.contains("expert-result"), "{open}");
    let waited = why(format!("{MODE}\n{}\ns_endpgm", PAIR.replace('\n', "\ns_wait_alu 0xf9f\n")), 4);
    assert!(waited.contains("it is met") && waited.contains("waits for `va_vdst`"), "{waited}");
}

#[test]
fn each_operand_takes_its_bank_from_its_own_slot() {
    // Each line uses `v1` once. The load has `v257`, so only one slot of the four makes the line wait for it.
    for (line, slot) in [
        ("v_fma_f32 v0, v1, v2, v3", 0),
        ("v_fma_f32 v0, v2, v1, v3", 1),
        ("v_fma_f32 v0, v2, v3, v1", 2),
        ("v_fmac_f32 v1, v2, v3", 3),
        ("v_fmamk_f32 v0, v2, 0x1234, v1", 2),
        ("v_dual_fmac_f32 v0, v2, v3 :: v_dual_mul_f32 v5, v4, v1", 1),
        ("v_swap_b32 v0, v1", 0),
        ("ds_store_2addr_b32 v0, v2, v1 offset1:1", 2),
        ("global_store_b32 v0, v1, s[0:1]", 1),
        ("flat_store_b32 v1, v0, s[0:1]", 0),
        ("global_load_async_to_lds_b32 v1, v0, s[0:1]", 3),
        ("global_store_async_from_lds_b32 v0, v1, s[0:1]", 1),
        ("buffer_store_b32 v1, v0, s[0:3], null offen", 3),
        ("buffer_store_b32 v0, v1, s[0:3], null offen", 0),
    ] {
        let waits = |slot: &u32| {
            let text =
                format!("s_set_vgpr_msb 64\nds_load_b32 v1, v9\ns_set_vgpr_msb {}\n{line}\ns_endpgm", 1 << (2 * slot));
            on_gfx1250(&text).contains(&"missing wait-read 4".into())
        };
        assert_eq!((0..4).filter(waits).collect::<Vec<_>>(), [slot], "{line}");
    }
}

#[test]
fn banks_follow_the_mode_register_and_ranges_reach_into_the_next() {
    let reader = "s_set_vgpr_msb 1\nv_mov_b32 v0, v1\ns_endpgm";
    let by_mode = format!("s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 0, 4), 0x1000\nds_load_b32 v1, v9\n{reader}");
    assert_eq!(first("gfx1250", &by_mode).parts[0].label.to_string(), "starts to load `v257`");
    let crossing = format!("s_nop 0\nds_load_b128 v[254:257], v9\n{reader}");
    assert_eq!(on_gfx1250(&crossing)[0], "missing wait-read 4");
    assert!(wavelens("check - --gpu gfx1201", crossing).stderr.contains("no such register"));
}

#[test]
fn a_bank_that_depends_on_the_path_leaves_the_verdict_incomplete() {
    let left_out = |line: &str| {
        let report = report("gfx1250", &format!("s_cbranch_scc1 end\ns_set_vgpr_msb 4\nend:\n{line}\ns_endpgm"));
        report.omissions.into_iter().flat_map(|omission| omission.lines).collect::<Vec<_>>()
    };
    assert_eq!([left_out("v_add_f32 v0, v1, v2"), left_out("v_add_f32 v0, v1, s2")], [vec![4], vec![]]);
}

#[test]
fn no_fix_moves_a_value_between_banks() {
    let text = "s_set_vgpr_msb 1\nv_cmpx_eq_u32 v0, v1\nv_nop\nv_permlane16_b32 v2, v3, s0, s1\ns_endpgm";
    assert_eq!(with_first_fix("gfx1250", text), text.replace("v_nop", "v_nop\nv_cmp_eq_u32 null, 0, 0"));
}

#[test]
fn copies_into_lds_and_prefetches_do_not_count_as_loads() {
    for (other, ages) in [
        ("global_load_async_to_lds_b128 v4, v5, s[0:1]", false),
        ("tensor_load_to_lds s[4:7], s[8:15]", false),
        ("global_prefetch_b8 v4, s[0:1]", false),
        ("cluster_load_b32 v4, v5, s[0:1] scale_offset nv", true),
    ] {
        let found = on_gfx1250(&format!(
            "global_load_b32 v1, v0, s[0:1]\n{other}\ns_wait_loadcnt 1\nv_mov_b32 v2, v1\ns_endpgm"
        ));
        assert_eq!(found.contains(&"missing wait-read 4".into()), !ages, "{other}");
    }
}

#[test]
fn only_its_own_opcodes_suggest_the_chip() {
    let packed = "v_pk_add_f32 v[0:1], v[2:3], v[4:5]";
    for (text, gpu) in [
        ("s_wait_xcnt 0".into(), "gfx1250"),
        (format!("{packed}\ns_wait_loadcnt 0"), "gfx1250"),
        (packed.into(), "gfx942"),
        ("s_wait_loadcnt 0\nv_exp_f32 v1, v0\nv_mov_b32 v2, v1".into(), "gfx1201"),
    ] {
        let report = report("", &text);
        assert_eq!((&*report.gpu, report.depends_on_gpu()), (gpu, false), "{text}");
    }
    assert!(wavelens("check - --gpu gfx1250 --wave 64", "v_nop").stderr.contains("has no wave64"));
}

#[test]
fn what_llc_writes_is_safe_and_stays_as_it_is() {
    let text = data("asm/banks.gfx1250.s");
    let checked = wavelens("check - --format json", &text);
    assert_eq!(checked.status, 0, "{}", checked.stdout);
    for rule in ["expert-result", "expert-source", "wait-xcnt", "wmma-then-valu"] {
        assert!(
            report("", &text).findings.iter().any(|it| it.kind == FindingKind::Needed && it.rule == rule),
            "{rule}"
        );
    }
    // Of each instruction, the code without spaces and comments, and the true numbers that its comments give.
    let read = |text: &str| -> Vec<(String, Vec<String>)> {
        let lines = text.lines().filter(|line| line.starts_with('\t') && !line.starts_with("\t."));
        let split = |line: &str| {
            let (code, comment) = line.split_once(';').unwrap_or((line, ""));
            let parts: Vec<&str> = code.split("/*").flat_map(|part| part.split("*/")).collect();
            let named = parts.iter().copied().skip(1).step_by(2).chain(comment.split(',').map(str::trim));
            let mut named: Vec<String> = named.filter(|name| name.starts_with('v')).map(Into::into).collect();
            named.sort();
            named.dedup();
            (parts.iter().step_by(2).flat_map(|part| part.split_whitespace()).collect(), named)
        };
        lines.map(split).collect()
    };
    for passes in ["", "--pass ilp", "--pass waits"] {
        let printed = wavelens(&format!("run - {passes}"), &text);
        assert_eq!(read(&printed.stdout), read(&text), "{passes}");
        assert!(printed.stderr.contains("left as it is"), "{}", printed.stderr);
    }
}

#[test]
fn no_pass_changes_code_in_mode_2() {
    let code = format!(
        "{MODE}\nv_mov_b32 v1, 0\nv_mov_b32 v2, v1\ns_wait_alu depctr_va_vdst(1)\nds_store_b32 v0, v1\ns_endpgm"
    );
    let printed = wavelens("run - --gpu gfx1201 --pass ilp", &code).stdout;
    assert_eq!(printed.lines().map(str::trim).collect::<Vec<_>>(), code.lines().collect::<Vec<_>>());
}
