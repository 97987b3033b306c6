//! The small programs of `tests/data/check`. Each single hazard has its own, in `static/examples/hazards`.
//!
//! A case starts with `== GPU WAVE: remark`. After its code, a line `-> kind rule line` stands for each finding but those
//! of what is needed. A line `?> words` gives words of the finding above it or, before the first, of the whole report.
//! With a line that starts with `=>`, nothing may be left once the first finding's fix is made.

use wavelens::count;
use wavelens::view::{CheckReport, Finding, FindingKind};

use super::{NOTHING, findings, report, with_first_fix};
use crate::harness::data;

fn describe(Finding { title, notes, path, fix, .. }: &Finding) -> String {
    let fix = fix.as_ref().map_or("no fix".into(), |fix| format!("fix: {:?} {} {:?}", fix.action, fix.line, fix.code));
    let notes: String = notes.iter().map(|note| format!("{note}\n")).collect();
    format!("{title}\n{notes}path: {path:?}\n{fix}\n")
}

fn describe_all(CheckReport { findings, caveats, omissions, .. }: &CheckReport) -> String {
    let left_out = omissions.iter().map(|omission| format!("left out: {:?}", omission.lines));
    let parts = findings.iter().map(describe).chain(caveats.iter().map(ToString::to_string)).chain(left_out);
    parts.collect::<String>() + &count(findings.len(), "finding") + " in all"
}

#[test]
fn each_case_gets_the_findings_written_under_it() {
    let names = ["assembly", "barriers", "cdna", "counters", "hazards", "ordering", "paths", "purposes", "waits"];
    let files = names.map(|name| data(&format!("check/{name}.txt"))).concat();
    for (heading, case) in files.split("== ").filter_map(|case| case.split_once('\n')) {
        let (expected, code): (Vec<_>, Vec<_>) = case.lines().partition(|line| line.starts_with(['-', '?', '=']));
        let (target, text) = (heading.split(':').next().unwrap(), code.join("\n"));
        let wanted: Vec<_> = expected.iter().filter_map(|line| line.strip_prefix("-> ")).collect();
        assert_eq!(findings(target, &text), wanted, "{heading}");
        let report = report(target, &text);
        let mut listed = report.findings.iter().filter(|finding| finding.kind != FindingKind::Needed);
        let mut said = describe_all(&report);
        for line in expected {
            match line.split_at(3) {
                ("-> ", _) => said = describe(listed.next().unwrap()),
                ("?> ", words) => assert!(said.contains(words), "{heading}: {said}"),
                _ => assert_eq!(findings(target, &with_first_fix(target, &text)), NOTHING, "{heading}"),
            }
        }
    }
}

#[test]
fn there_is_no_search_budget() {
    let filler = "s0 = s_mov_b32 0\n".repeat(1000);
    let text = format!("v2 = v_mul_f32 v1, v0\n{filler}v1 = lds_param_load m0 attr0.x\ns_endpgm");
    assert_eq!(findings("navi31 32", &text), ["missing lds-direct-valu 1002"]);
    assert_eq!(findings("navi31 32", &text.replace("v1, v0", "v0, v0")), NOTHING);
}

#[test]
fn past_their_limits_fills_share_a_finding_and_no_wait_is_called_spare() {
    let read = "ds_read_b32 v2, v3\n";
    let fills = |count| {
        let optional = |at| format!("s_cbranch_vccz l{at}\nbuffer_load_dword v1, s[0:3], s8 offen lds\nl{at}:\n");
        format!("{read}{}{read}s_endpgm", (0..count).map(optional).collect::<String>())
    };
    assert_eq!([40, 600].map(|count| report("gfx942", &fills(count)).count(FindingKind::Possible)), [40, 1]);
    let writes = "ds_write_b32 v1, v0\ns_waitcnt lgkmcnt(0)\n".repeat(300) + "s_barrier\ns_endpgm";
    let found = report("gfx942", &writes);
    assert_eq!([FindingKind::Needed, FindingKind::Unknown].map(|kind| found.count(kind)), [256, 44]);
}
