//! Runs every lesson against the engine, so that none can state what is not so. `docs/lessons.md` has the format.

mod page;
mod proof;
mod repairs;

use std::path::{Path, PathBuf};

use proof::prove;

fn in_static(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../static").join(path)
}

fn read(path: &str) -> Result<String, String> {
    std::fs::read_to_string(in_static(path)).map_err(|error| format!("{path}: {error}"))
}

fn names() -> Vec<String> {
    let names = std::fs::read_dir(in_static("lessons")).unwrap().map(|entry| entry.unwrap().file_name());
    names.map(|name| name.into_string().unwrap()).filter(|name| name.ends_with(".md")).collect()
}

#[test]
fn every_lesson_is_true() {
    let names = names();
    assert_eq!(names.len(), 26);
    let fault = |name: &String| Some(format!("{name}: {}", prove(&read(&format!("lessons/{name}")).unwrap()).err()?));
    let faults: Vec<_> = names.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_false_lesson_fails() {
    for (lesson, truth, lie, complaint) in [
        ("01-why-schedule", "[328]", "[327]", "the figure is 328"),
        ("01-why-schedule", "past 6 instructions", "past 7 instructions", "does not say"),
        ("01-why-schedule", "`global_load_b32` on line 9", "`global_load_b32` on line 8", "is not on line 8"),
        ("01-why-schedule", "step: ilp-issue-head", "step: ilp-issue-head 9", "no such step"),
        ("01-why-schedule", "before: ilp-issue-head", "step: ilp-issue-head", "gives its answer away"),
        ("01-why-schedule", "view: text", "veiw: text", "unknown key"),
        ("02-latency", "rule:move-ssa", "rule:move-sa", "no rule"),
        ("07-wait-counters", "<!-- `vmcnt(2)` -->", "<!-- `vmcnt(3)` -->", "does not bear out"),
        ("07-wait-counters", "<!-- `vmcnt(1)` -->", "<!-- `vmcnt(2)` -->", "bears out the wrong choice"),
        ("08-out-of-order", "scalar-loads.fixed.s", "scalar-loads.s", "does not pass"),
        ("08-out-of-order", "missing: wait-read", "missing: valu-trans-use", "does not miss"),
        ("23-realistic-latencies", "?latencies=realistic", "?latencies=legacy", "the figure is 45"),
    ] {
        let text = read(&format!("lessons/{lesson}.md")).unwrap();
        let fault = prove(&text.replace(truth, lie)).expect_err(lie);
        assert!(fault.contains(complaint), "{lie}: {fault}");
    }
}
