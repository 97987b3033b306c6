//! What a kernel's CI needs: groups, accepted findings and SARIF.

use serde_json::json;

use crate::harness::{Outcome, wavelens};

const LOAD: &str = "global_load_dword v1, v0, s[0:1]";
const USE: &str = "v_mov_b32 v2, v1";

fn check(flags: &str, code: &str) -> Outcome {
    wavelens(format!("check - --gpu vega10 {flags}").trim_end(), format!("{code}\ns_endpgm\n"))
}

/// The flag that accepts what `code` has.
fn baseline_of(name: &str, flags: &str, code: &str) -> String {
    let path = format!("{}/{name}.json", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, check(&format!("--format json {flags}"), code).stdout).unwrap();
    format!("--baseline {path}")
}

#[test]
fn like_findings_are_printed_once_and_all_are_counted() {
    let code = format!("{LOAD}\n{USE}\ns_waitcnt vmcnt(0)\n").repeat(12);
    let grouped = check("", &code).stdout;
    assert_eq!(grouped.matches("error[wait-read]").count(), 1, "{grouped}");
    assert!(grouped.contains("11 more like this, on lines 5, 8, 11, 14, 17, 20, 23 and 4 others."), "{grouped}");
    assert!(grouped.contains("12 waits or mitigations are missing"), "{grouped}");
    assert_eq!(check("--all", &code).stdout.matches("error[wait-read]").count(), 12);
}

#[test]
fn an_unknown_opcode_gets_one_warning_and_all_its_lines_are_left_out() {
    let outcome = check("--format json", "v_new_b32 v1, v0\nv_newer_b32 v1, v0\nv_new_b32 v2, v0\nv_new_b32 v3, v0");
    assert_eq!((outcome.status, outcome.stderr.matches("warning").count()), (2, 2));
    assert!(outcome.stderr.contains("(used 3 times)"), "{}", outcome.stderr);
    assert_eq!(outcome.json()["shaders"][0]["left_out"][0]["lines"], json!([1, 2, 3, 4]));
}

#[test]
fn a_comment_accepts_the_findings_of_its_line_and_its_rules() {
    for (comment, status) in [
        ("; wavelens: accept", 0),
        ("// wavelens: accept the value is never used", 0),
        ("; wavelens: accept wait-write, wait-read: the value is never used", 0),
        ("; wavelens: accept wait-write", 1),
        ("/* wavelens: accept wait-read*/", 0),
        ("; wavelens: accept wait_read", 1),
        ("; wavelens: accepted nothing", 1),
        ("\n; wavelens: accept", 1),
    ] {
        assert_eq!(check("", &format!("{LOAD}\n{USE} {comment}")).status, status, "{comment}");
    }
    let verdict = "Nothing new is missing under the known rules; 1 finding is accepted.";
    assert!(check("", &format!("{LOAD}\n{USE} ; wavelens: accept")).stdout.contains(verdict));
    assert!(check("", &format!("{LOAD}\n{USE} ; wavelens: accept wait_read")).stdout.contains("only `wait_read`"));
    // Accepting a fault does not make the rest whole.
    assert_eq!(check("", &format!("{LOAD}\n{USE} ; wavelens: accept\nv_new_b32 v9, v0")).status, 2);
}

#[test]
fn a_baseline_follows_moved_lines_and_accepts_nothing_new() {
    let fault = format!("{LOAD}\n{USE}\ns_waitcnt vmcnt(0)");
    let known = baseline_of("known", "", &fault);
    let moved = check(&format!("--format json {known}"), &format!("s_mov_b32 s9, 0\n{}", fault.replace(", ", ",   ")));
    assert_eq!((moved.status, &moved.json()["accepted"][0]["by"]), (0, &json!("baseline")));
    assert_eq!(check(&known, &format!("{fault}\n{fault}")).status, 1);
    assert_eq!(check(&known, &fault.replace("v2", "v3")).status, 1);
    // A baseline that was made with a baseline keeps what that one had.
    assert_eq!(check(&baseline_of("renewed", &known, &fault), &fault).status, 0);
    let commented = fault.replace(USE, &format!("{USE} ; wavelens: accept"));
    assert_eq!(check(&baseline_of("commented", "", &commented), &format!("{commented}\n{fault}")).status, 1);
}

#[test]
fn an_accepted_fault_hides_none_that_its_fix_would_have_mended() {
    let loads = format!("{LOAD}\nglobal_load_dword v4, v0, s[0:1]\nv_mov_b32 v3, v4");
    let matrix = "v_mfma_f32_32x32x8_f16 v[0:15], v[20:21], v[22:23], 0\nv_mov_b32 v30, v0";
    let expert = "; options: sched-mode=2\nv_mov_b32 v1, 0\nv_mov_b32 v2, 0\nds_store_b32 v0, v2";
    let cases =
        [("vega10", &*loads, USE), ("gfx942", matrix, "v_mov_b32 v31, v7"), ("gfx1201", expert, "ds_store_b32 v0, v1")];
    for (gpu, known, later) in cases {
        let run = |flags: &str, code: String| wavelens(&format!("check - --gpu {gpu} {flags}"), code + "\ns_endpgm");
        let baseline = |code: String| {
            let path = format!("{}/hiding.json", env!("CARGO_TARGET_TMPDIR"));
            std::fs::write(&path, run("--format json", code).stdout).unwrap();
            format!("--baseline {path}")
        };
        let both = format!("{known}\n{later}");
        assert_eq!(run("--format json", both.clone()).json()["shaders"][0]["totals"]["missing"], 1, "{gpu}");
        assert_eq!(run("", format!("{known} ; wavelens: accept")).status, 0, "{gpu}");
        assert_eq!(run("", format!("{known} ; wavelens: accept\n{later}")).status, 1, "{gpu}");
        assert_eq!(run(&baseline(known.into()), both.clone()).status, 1, "{gpu}");
        assert_eq!(run(&baseline(both.clone()), both).status, 0, "{gpu}");
    }
}

#[test]
fn a_stored_baseline_opens_and_a_wrong_file_is_refused() {
    assert_eq!(check("--baseline saved/baseline.json", &format!("{LOAD}\n{USE}")).status, 0);
    let refused = check("--baseline tiny-barrier.navi31.w32.final.aco", LOAD);
    assert!(refused.status == 2 && refused.stderr.contains("a baseline is the output of"), "{}", refused.stderr);
}

#[test]
fn sarif_has_findings_their_rules_and_what_was_left_out() {
    let code = format!("{LOAD}\n{USE}\nv_new_b32 v9, v0\n{LOAD}\nv_mov_b32 v3, v1 ; wavelens: accept");
    let outcome = check("--format sarif", &code);
    let run = &outcome.json()["runs"][0];
    let results = run["results"].as_array().unwrap().iter();
    let found = results.map(|it| json!([it["ruleId"], it["level"], it["locations"][0]["physicalLocation"]["region"]]));
    let expected = [("wait-read", 2), ("not-checked", 3)].map(|(id, line)| json!([id, "error", { "startLine": line }]));
    assert_eq!((outcome.status, found.collect::<Vec<_>>()), (1, expected.into()));
    assert_eq!(run["tool"]["driver"]["rules"][1]["id"], "wait-read");
    let with_accepted = check("--format sarif --all", &code).json();
    assert_eq!(with_accepted["runs"][0]["results"][1]["suppressions"], json!([{ "kind": "inSource" }]));
    assert_eq!(wavelens("run - --format sarif", LOAD).status, 2);
}

#[test]
fn pasted_text_stays_text_in_sarif() {
    const NAME: &str = "mark[a](https://example.org){0}<b>";
    let code = format!(
        "\"{NAME}\":\n.file 1 \"{NAME}\"\n.loc 1 2 0\n{LOAD}\n.include \"{NAME}\"\nv_new_b32 v9, v0\ns_endpgm\n\
         ;;#FILE \"{NAME}\" https://{NAME}\n{USE}"
    );
    let log = check("--format sarif --all no-such[file](1){0}", &code).json();
    let (mut open, mut marked) = (vec![&log], 0);
    while let Some(value) = open.pop() {
        open.extend(
            value.as_array().into_iter().flatten().chain(value.as_object().into_iter().flat_map(|it| it.values())),
        );
        assert!(value.get("markdown").is_none() && value.get("arguments").is_none());
        let text = value["text"].as_str().unwrap_or_default();
        assert!(!text.contains("](") && !text.replace("{{", "").replace("}}", "").contains(['{', '}']), "{text}");
        assert!(!value["uri"].as_str().unwrap_or_default().contains([':', '[', '{', '<']), "{value}");
        marked += usize::from(text.contains("{{0}}"));
    }
    assert!(marked >= 3, "{log}");
}
