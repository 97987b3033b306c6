//! The example and the near miss of each rule that only `check` has.
//!
//! `static/examples/waits/ID.txt` has the form of a hazard's file. In a hit, `+` marks the lines that the fix adds. In a
//! miss, `~` marks the one line without which it would be a hit.

use wavelens::view::{CheckReport, Finding, FindingKind};

use super::{repaired, report};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../static/examples/waits");
/// What a wait that is there can be needed for, though its absence is no finding of the same rule.
const ONLY_CREDITED: [&str; 2] = ["barrier-same-path", "barrier-drains"];

fn without(mark: char, case: &str) -> String {
    let lines = case.lines().skip(1).filter(|line| !line.starts_with(mark));
    lines.flat_map(|line| [line.trim_start_matches(['+', '~']), "\n"]).collect()
}

fn cites(id: &str, CheckReport { findings, caveats, .. }: &CheckReport) -> bool {
    let is_about = |it: &Finding| it.rule == id && (it.kind == FindingKind::Needed) == ONLY_CREDITED.contains(&id);
    let mut notes = findings.iter().flat_map(|finding| &finding.notes).chain(caveats);
    findings.iter().any(is_about) || notes.any(|note| note.to_string().contains(&format!("({id})")))
}

#[test]
fn each_hit_cites_its_rule_and_gets_its_fix_and_no_near_miss_does() {
    let mut files = 0;
    for path in std::fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().path()) {
        let (id, file) = (path.file_stem().unwrap().to_str().unwrap(), std::fs::read_to_string(&path).unwrap());
        let (hit, miss) = file.split_once("== miss").unwrap();
        let (text, found) = (without('+', hit), report("", &without('+', hit)));
        assert!(cites(id, &found) && found.omissions.is_empty(), "{id}: {found:#?}");
        let finding = found.findings.iter().find(|finding| finding.rule == id && finding.fix.is_some());
        let fixed = finding.map(|finding| repaired("", &text, finding).unwrap());
        assert_eq!(fixed, hit.contains("\n+").then(|| without('~', hit)), "{id}");
        assert!(!cites(id, &report("", &without('+', miss))), "{id}");
        assert!(!miss.contains("\n~") || cites(id, &report("", &without('~', miss))), "{id}");
        files += 1;
    }
    assert_eq!(files, 14);
}
