//! A fix changes only what it says, or is not offered.

use wavelens::view::{Finding, FindingKind};

use super::{NOTHING, findings, first, repaired, report, with_first_fix};
use crate::generated::{as_assembly, cases, program};
use crate::harness::wavelens;

const GPU: &str = "navi21 32";
const LOAD: &str = "global_load_dword v1, v0, s[0:1]";
const WAIT: &str = "s_waitcnt vmcnt(0)";

#[track_caller]
fn refusal(text: &str) -> String {
    repaired(GPU, text, &first(GPU, text)).unwrap_err()
}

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
fn a_wait_goes_below_a_label_whatever_the_comment_says() {
    let text = format!("{LOAD}\nloop: v_add_f32 v4, v1, v4 ; sum = sum + x\ns_cbranch_scc0 loop\ns_endpgm");
    let wanted = format!(
        "{LOAD}\nloop:\n      {WAIT}\n      v_add_f32 v4, v1, v4 ; sum = sum + x\ns_cbranch_scc0 loop\ns_endpgm"
    );
    assert_eq!(with_first_fix(GPU, &text), wanted);
}

#[test]
fn a_wait_goes_after_a_comment_that_ends_on_the_line() {
    let text = |wait: &str| format!("{LOAD}\n/* a\nb */{wait} v_mov_b32 v2, v1\ns_endpgm");
    assert_eq!(with_first_fix(GPU, &text("")), text(&format!("\n     {WAIT}\n    ")));
}

#[test]
fn a_replaced_wait_keeps_its_label_and_comment() {
    let text = |count| format!("{LOAD}\nx:\ts_waitcnt vmcnt({count})  // for v1\r\nv_mov_b32 v2, v1\ns_endpgm");
    assert_eq!(with_first_fix(GPU, &text(1)), text(0));
}

#[test]
fn a_new_line_takes_on_the_prefix_and_the_ending_of_its_neighbour() {
    for (prefix, ending) in
        [("game[412]: \t", "\n"), ("; GFX10-NEXT:    ", "\n"), ("> > ", "\r\n"), ("\x1b[0m\u{a0} ", "\r")]
    {
        let text = |lines: &[&str]| lines.iter().map(|line| format!("{prefix}{line}{ending}")).collect::<String>();
        let fixed = with_first_fix(GPU, &text(&[LOAD, "v_mov_b32 v2, v1", "s_endpgm"]));
        assert_eq!(fixed, text(&[LOAD, WAIT, "v_mov_b32 v2, v1", "s_endpgm"]));
    }
}

#[test]
fn a_diff_is_not_edited() {
    assert!(refusal(&format!("@@ -1,3 +1,3 @@\n {LOAD}\n v_mov_b32 v2, v1\n-s_nop 0\n+s_nop 1")).contains("is a diff"));
}

#[test]
fn nothing_is_put_where_a_number_counts_across_it() {
    for text in [
        format!("{LOAD}\ns_cbranch_execz 2\nv_mov_b32 v2, v1\nv_mov_b32 v3, 0\ns_endpgm"),
        format!("v_mov_b32 v2, v1\nv_mov_b32 v3, 0\n{LOAD}\ns_cbranch_scc0 -5\ns_endpgm"),
        "s_load_dword s4, s[2:3], 0\ns_getpc_b64 s[0:1]\ns_add_u32 s0, s4, f@rel32@lo+4\ns_endpgm".into(),
    ] {
        assert!(refusal(&text).contains("holds a distance"), "{text}");
        let finding = &wavelens("check - --gpu navi21 --format json", &text).json()["findings"][0];
        assert!(finding["fix"].is_null() && finding["suggestion"]["code"].is_array(), "{finding}");
    }
    let outside = format!("s_cbranch_execz 1\nv_mov_b32 v3, 0\n{LOAD}\nv_mov_b32 v2, v1\ns_endpgm");
    assert!(with_first_fix(GPU, &outside).contains(WAIT));
}

#[test]
fn a_wait_is_not_weakened_while_something_counts_on_it() {
    let loads = format!("{LOAD}\nglobal_load_dword v2, v0, s[0:1]\n");
    let text = format!("{loads}{WAIT}\nv_mov_b32 v3, v1\nv_mov_b32 v4, v2\ns_endpgm");
    assert!(refusal(&text).contains("would then need a wait"));
    let store = "ds_read_b32 v1, v0\nds_write_b32 v0, v5\ns_waitcnt lgkmcnt(0)\nv_mov_b32 v3, v1\ns_barrier\ns_endpgm";
    assert_eq!(findings(GPU, store), NOTHING);
    assert!(with_first_fix(GPU, &format!("{loads}{WAIT}\nv_mov_b32 v3, v1\ns_endpgm")).contains("vmcnt(1)"));
}

/// Puts each label on its instruction's line, and a comment on every line.
fn crowded(assembly: &str) -> String {
    assembly.replace(":\n\t", ": ").replace('\n', " ; x = y\n")
}

/// The labels and instructions that do work, as words.
fn work(text: &str) -> Vec<String> {
    let code = text.lines().flat_map(|line| line.split(" ;").next().unwrap().split_inclusive(": ")).map(str::trim);
    let is_idle = |code: &&str| {
        let words: Vec<_> = code.split([' ', ',', '=']).filter(|word| !word.is_empty()).collect();
        let moves_nothing = matches!(words[..], ["v_mov_b32", a, b] | [a, "v_mov_b32", b] if a == b);
        let idle = ["s_wait", "_nop", "s_setprio", "null", "v_xor3"];
        moves_nothing || idle.iter().any(|part| code.contains(part))
    };
    code.filter(|code| !is_idle(code)).map(Into::into).collect()
}

#[test]
fn after_any_offered_fix_the_finding_is_gone_and_all_else_is_as_it_was() {
    let (mut offered, mut fixable) = (0, 0);
    for (target, mut random) in cases(36) {
        let aco = program(&mut random, true);
        for text in [crowded(&as_assembly(&aco)), aco] {
            let before = report(target, &text).findings;
            let grave = |findings: &[Finding], kind| findings.iter().filter(|finding| finding.kind == kind).count();
            for finding in before.iter().filter(|finding| finding.fix.is_some()) {
                fixable += 1;
                let Ok(fixed) = repaired(target, &text, finding) else { continue };
                offered += 1;
                let after = report(target, &fixed).findings;
                for kind in [FindingKind::Missing, FindingKind::Possible] {
                    let most = grave(&before, kind) - usize::from(finding.kind == kind);
                    assert!(
                        grave(&after, kind) <= most,
                        "{target}, {}, line {}:\n{fixed}",
                        finding.title,
                        finding.line
                    );
                }
                assert_eq!(work(&fixed), work(&text));
                assert_eq!(fixed.matches("x = y").count(), text.matches("x = y").count());
            }
        }
    }
    assert!(offered > 300 && offered * 10 > fixable * 9, "{offered} of {fixable} fixes were offered");
}
