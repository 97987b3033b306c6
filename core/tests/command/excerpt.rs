//! One shader as a text of its own, and Markdown of it.

use std::path::{Path, PathBuf};

use serde_json::Value;
use wavelens::saved::{Bookmark, Saved};
use wavelens::view::{Extent, Metric, Position, Prose, Source, Span, Topic};
use wavelens::{Document, Options, Pass};

use crate::harness::data;

fn place(shader: usize) -> Bookmark {
    Bookmark { name: "game.log".into(), shader: shader as u32, ..Bookmark::default() }
}

fn excerpt(document: &Document, shader: usize, extent: Extent) -> (Saved, Extent) {
    document.excerpt(&place(shader), &Options::default(), extent).unwrap()
}

/// All that a run and a check say, but for line numbers and what is named after them.
fn results(document: &Document, shader: usize, options: &Options) -> Vec<String> {
    let without_lines = |text: &str| {
        let parts =
            text.split("line").map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit() || "s ,".contains(c)));
        parts.collect::<String>()
    };
    let pick = |items: &Value, keys: &[&str]| -> Vec<String> {
        let fields = |item: &Value| without_lines(&keys.iter().map(|&key| item[key].to_string()).collect::<String>());
        items.as_array().into_iter().flatten().map(fields).collect()
    };
    let mut json = Vec::new();
    match document.run(shader, &[], options) {
        Ok(session) => session.write_trace_json(&mut json).unwrap(),
        Err(error) => return vec![without_lines(&error.to_string())],
    }
    let json: Value = serde_json::from_slice(&json).unwrap();
    let mut all = pick(&json["settings"], &["key", "value", "source"]);
    all.extend(pick(&json["passes"], &["pass", "matches_compiler", "passes_check"]));
    for pass in json["passes"].as_array().unwrap() {
        all.extend(pick(&pass["instructions"], &["id", "text"]));
        all.extend(pick(&pass["steps"], &["block", "rule", "outcome", "subject", "culprit", "anchor", "text"]));
    }
    if let Ok(report) = document.check(shader, options) {
        all.push(format!("{:?}", report.tally));
        all.extend(report.findings.iter().map(|finding| format!("{:?} {}", finding.kind, finding.rule)));
    }
    all
}

/// Returns the shaders that could not be cut out.
fn assert_alike(name: &str, text: &str, options: &Options) -> Vec<usize> {
    let document = Document::read(text).unwrap();
    let mut uncut = Vec::new();
    for shader in (0..document.shader_count()).filter(|&shader| document.run(shader, &[], options).is_ok()) {
        let expected = results(&document, shader, options);
        for wanted in [Extent::Shader, Extent::Lean] {
            let (saved, extent) = document.excerpt(&place(shader), options, wanted).unwrap();
            uncut.extend((extent != wanted).then_some(shader));
            let found = results(&Document::read(&saved.text).unwrap(), saved.place.shader as usize, options);
            let difference = expected.iter().zip(&found).find(|(a, b)| a != b);
            assert_eq!((difference, found.len()), (None, expected.len()), "{name}, shader {shader}, {wanted:?}");
        }
    }
    uncut.dedup();
    uncut
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// `WAVELENS_SAMPLES` names a folder to take in place of the project's own.
#[test]
fn every_shader_of_every_sample_gives_the_same_results_alone() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let own = vec![root.join("tests/data"), root.join("../static/examples")];
    let folders = std::env::var_os("WAVELENS_SAMPLES").map_or(own, |folder| vec![folder.into()]);
    let (mut shaders, mut uncut) = (0, Vec::new());
    // The files of cases for `check` are no listings.
    for path in folders.iter().flat_map(|folder| files_in(folder)) {
        let text = std::fs::read_to_string(&path).unwrap_or_default();
        let count = Document::read(&text).map_or(0, |document| document.shader_count());
        if count > 1 && !(path.starts_with(root) && path.extension().is_some_and(|it| it == "txt")) {
            let name = path.display().to_string();
            let left = assert_alike(&name, &text, &Options::default());
            uncut.extend((!left.is_empty()).then_some((name, left)));
            shaders += count;
        }
    }
    println!("{shaders} shaders");
    assert!(shaders >= 6, "{shaders}");
    assert_eq!(uncut, []);
}

fn joined(names: &[&str]) -> String {
    let lines =
        |name: &&str| data(name).lines().filter(|line| !line.starts_with(';')).collect::<Vec<_>>().join("\n") + "\n";
    names.iter().map(lines).collect()
}

fn two_shaders() -> String {
    joined(&["logs/mesa-26.2.many-registers.navi33.log", "logs/mesa-26.2.tiny-hide-load.navi33.log"])
}

#[test]
fn what_the_other_shaders_showed_of_the_chip_goes_along() {
    let gpu = |text: &str, shader| {
        let session = Document::read(text).unwrap().run(shader, &[], &Options::default()).unwrap();
        session.facts().iter().find(|fact| fact.key == "gpu").map(|fact| (fact.value.clone(), fact.source)).unwrap()
    };
    // Without its statistics, the second could be for a chip with more registers.
    let log = two_shaders();
    let log = &log[..log.rfind("Compute Shader:").unwrap()];
    let alone = excerpt(&Document::read(log).unwrap(), 1, Extent::Lean).0.text;
    assert_eq!(gpu(&alone, 0), gpu(log, 1));
    let (note, rest) = alone.split_once('\n').unwrap();
    assert!(note.starts_with("; whole log:") && !rest.contains("impl main"), "{alone}");
    assert_ne!(gpu(rest, 0).0, gpu(log, 1).0);

    // The note is evidence and no setting, so a guess stays one.
    let unsure = "; whole log: compiler=mesa-26.2 gpu=navi33 fit=navi21,navi33 left=navi21,navi33";
    assert_eq!(gpu(&format!("{unsure}\n{rest}"), 0), ("navi33".into(), Source::Guess));
    for damaged in ["gpu= fit= left=", "since=26.2 until=20.0", "compiler=llvm gpu=mi300 fit=, left=x", "until=255.3"] {
        gpu(&format!("; whole log: {damaged}\n{rest}"), 0);
    }
}

#[test]
fn noise_and_settings_leave_the_results_alone() {
    let log = two_shaders();
    let prefixed: String = log.lines().map(|line| format!("game[412]: {line}\n")).collect();
    let commented = format!("; options: force-waitdeps\n{log}; gpu: navi31\n");
    let captions = "Before:\nv_rcp_f32 v1, v0\nv_mul_f32 v2, v1, v1\nAfter:\nv_rcp_f32 v1, v0\ns_endpgm\n";
    let diff = "; gpu: navi31\n v_rcp_f32 v1, v0\n-v_mul_f32 v2, v1, v1\n+v_add_f32 v2, v1, v1\n s_endpgm\n";
    let mir = data("mir/export_3.gfx900.mir") + &data("mir/store_between.gfx900.mir");
    let mixed = joined(&["logs/mesa-25.0.tiny-barrier.gfx1201.log", "logs/mesa-26.2.source-lines.navi31.log"]);
    for text in [&prefixed, &commented, captions, diff, &mir, &mixed] {
        assert_eq!(assert_alike(&text[..30], text, &Options::default()), [0; 0], "{}", &text[..30]);
    }
    let mut options = Options::default();
    options.set("gpu", "navi21").unwrap();
    assert_eq!(assert_alike("another GPU", &log, &options), [0; 0]);
}

const KERNELS: &str = "\
.amdgcn_target \"amdgcn-amd-amdhsa--gfx1100\"
.set first, 4
.macro fetch to
  global_load_b32 v[\\to], v0, s[0:1]
.endm
.globl one
.type one,@function
one:
  .rept 2
  v_mov_b32 v77, 0
  .endr
  fetch 9
  .set second, first + 1
  s_endpgm
.amdhsa_kernel one
  .amdhsa_group_segment_fixed_size 111
.end_amdhsa_kernel
.globl two
.type two,@function
two:
  fetch second
  v_mov_b32 v1, v[second]
  s_endpgm
.amdhsa_kernel two
  .amdhsa_group_segment_fixed_size 2048
.end_amdhsa_kernel
.amdgpu_metadata
amdhsa.kernels:
  - .symbol: one.kd
    .reqd_workgroup_size: [ 32, 1, 1 ]
  - .symbol: two.kd
    .reqd_workgroup_size: [ 256, 1, 1 ]
.end_amdgpu_metadata
";

#[test]
fn a_function_takes_its_macros_symbols_and_descriptor() {
    assert_eq!(assert_alike("kernels", KERNELS, &Options::default()), [0; 0]);
    let text = excerpt(&Document::read(KERNELS).unwrap(), 1, Extent::Shader).0.text;
    assert!(["second, first", "2048", "256, 1"].iter().all(|part| text.contains(part)), "{text}");
    assert!(!["one", "v77", "111", "32, 1"].iter().any(|part| text.contains(part)), "{text}");
}

#[test]
fn a_function_that_needs_the_others_keeps_them() {
    let counted = KERNELS.replace(".endm", ".set first, first + 2\n.endm");
    assert_eq!(assert_alike("counted", &counted, &Options::default()), [1]);
    let branching = "; gpu: navi31\nshared:\n v_mov_b32_e32 v2, v1\n s_endpgm\n.type idle,@function\nidle:\n v_nop\n s_endpgm\n\
        .type main,@function\nmain:\n v_rcp_f32 v1, v0\n s_branch shared\n";
    assert_eq!(assert_alike("branching", branching, &Options::default()), [0; 0]);
    let saved = excerpt(&Document::read(branching).unwrap(), 2, Extent::Shader).0;
    assert_eq!((saved.place.shader, saved.text.contains("idle")), (1, false));
}

#[test]
fn a_place_keeps_its_own_options_and_lines() {
    let mut place = place(1);
    let options = [("trips.BB4", "2"), ("trips.BB4@2", "8"), ("trips.BB7@1", "3"), ("wave", "32")];
    place.options = options.map(|(key, value)| (key.into(), value.into())).into();
    place.details.insert("check.lines".into(), "21-22".into());
    let saved = Document::read(KERNELS).unwrap().excerpt(&place, &Options::default(), Extent::Shader).unwrap().0;
    assert_eq!(saved.place.options, [("trips.BB4".into(), "8".into()), ("wave".into(), "32".into())].into());
    assert_eq!((saved.place.shader, &*saved.place.name), (0, "two, from game.log"));
    let first: usize = saved.place.details["check.lines"].split('-').next().unwrap().parse().unwrap();
    assert_eq!(saved.text.lines().nth(first - 1), Some("  fetch second"));
}

#[test]
fn a_trip_count_gives_the_same_cycles_alone() {
    let latency = |saved: &Saved| {
        let mut options = Options::default();
        saved.place.options.iter().for_each(|(key, value)| options.set(key, value).unwrap());
        let session = Document::read(&saved.text).unwrap().run(saved.place.shader as usize, &[], &options).unwrap();
        session.statistics().columns[0].number(Metric::Latency).unwrap()
    };
    let function =
        |name| format!(".type {name},@function\n{name}:\ns_nop 0\nv_mov_b32_e32 v1, v0\ns_cbranch_scc1 -2\ns_endpgm\n");
    let text = format!("; gpu: navi31\n{}{}", function("one"), function("two"));
    let plain = Saved { place: place(1), text };
    let (mut set, mut commented, mut foreign) = (plain.clone(), plain.clone(), plain.clone());
    set.place.options.insert("trips..Lline11@2".into(), "100".into());
    foreign.place.options.insert("trips..Lline11@1".into(), "100".into());
    commented.text = commented.text.replace("v_mov", "again: v_mov").replace("-2", "again");
    commented.text += "; options: trips.again@2=100 trips.again@1=3\n";
    for (whole, is_changed) in [(set, true), (commented, true), (foreign, false)] {
        let document = Document::read(&whole.text).unwrap();
        let (alone, extent) = document.excerpt(&whole.place, &Options::default(), Extent::Shader).unwrap();
        assert_eq!((latency(&alone), extent), (latency(&whole), Extent::Shader), "{}", alone.text);
        assert_eq!(latency(&whole) != latency(&plain), is_changed);
    }
}

#[test]
fn a_shader_of_a_log_that_is_too_long_for_a_link_has_one() {
    let log = two_shaders().repeat(200);
    assert_eq!(Saved { place: place(0), text: log.clone() }.to_link(), None);
    let (link, _) = Document::read(&log).unwrap().link_to(&place(399), &Options::default()).unwrap().unwrap();
    assert!(link.len() < Saved::SAFE_LINK_CHARACTERS);
    assert_eq!(Document::read(&Saved::from_link(&link).unwrap().text).unwrap().shader_count(), 1);
}

fn markdown(text: &str, place: &Bookmark, topic: &Topic, link: &str) -> (String, bool) {
    let document = Document::read(text).unwrap();
    let brief = document.run(place.shader as usize, &[], &Options::default()).unwrap().brief(topic);
    document.markdown(place, brief, Some((link, Extent::Lean))).unwrap()
}

#[test]
fn markdown_tells_a_decision_with_its_rows() {
    let log = data("logs/mesa-26.2.source-lines.navi31.log");
    let topic = Topic::Step(Position { pass: Pass::PreRa, step: 1 });
    let (text, has_link) = markdown(&log, &place(0), &topic, "https://example.org/#v2.x");
    assert!(has_link && text.contains("(<https://example.org/#v2.x>)"), "{text}");
    assert!(text.contains("`tiny-hide-load.comp` · compute shader · navi31 · wave64 · Mesa 26.2"), "{text}");
    let row = text.lines().find(|row| row.contains(" = s_load_dwordx4") && row.contains("<--")).expect(&text);
    assert!(row.ends_with("tiny-hide-load.comp:10"), "{row}");
    let line: usize = row.split_whitespace().next().unwrap().parse().unwrap();
    assert!(log.lines().nth(line - 1).unwrap().contains("s_load_dwordx4"));
    let (text, has_link) = markdown(&log, &place(0), &topic, &"x".repeat(70_000));
    assert!(!has_link && !text.contains("Open it"));
}

#[test]
fn pasted_text_stays_text_in_markdown() {
    let code = "; gpu: navi31\nv_mov_b32 v0, 0 ; ```` <img src=x>\ns_endpgm\n";
    let place = Bookmark { name: "a`b\n# [c](d)".into(), ..Bookmark::default() };
    let spans = vec![Span::Text("1. <b>*x*</b> @you ".into()), Span::Code("`y".into()), Span::Code("z".into())];
    let topic = Topic::Finding { heading: "[h](i)\n".into(), text: Prose(spans), lines: vec![2, 0, u32::MAX] };
    let text = markdown(code, &place, &topic, "").0;
    assert!(text.starts_with("### \\[h\\](i) \n\n`` a`b # [c](d) `` · "), "{text}");
    assert!(text.contains("\n1\\. \\<b\\>\\*x\\*\\</b\\> `@you` `` `y `` `z`\n"), "{text}");
    assert!(text.contains("\n`````text\n2  v_mov_b32 v0, 0 ; ```` <img src=x>\n`````\n"), "{text}");
}

#[test]
fn pasted_words_become_no_links_or_mentions_in_markdown() {
    for word in ["https://example.org/a", "(www.example.org)", "me@example.org", "@you", "#12", "GH-12", ":tada:"] {
        let topic = Topic::Finding { heading: format!("in {word} here"), text: word.into(), lines: Vec::new() };
        let text = markdown("; gpu: navi31\ns_endpgm\n", &place(0), &topic, "").0;
        assert!(
            text.starts_with(&format!("### in `{word}` here\n")) && text.contains(&format!("\n`{word}`\n")),
            "{text}"
        );
    }
}

#[test]
fn shaders_are_called_by_what_the_log_states() {
    let summary = |text: &str| {
        let first = Document::read(text).unwrap().shaders().swap_remove(0);
        (first.title, first.hash, first.stage.unwrap())
    };
    let (log, hash) = (data("logs/mesa-26.2.source-lines.navi31.log"), Some("730b64e108f5f31a".to_string()));
    let named = ("tiny-hide-load.comp".to_string(), hash.clone(), "compute".to_string());
    assert_eq!(summary(&log), named);
    assert_eq!(summary(&log.replace("name: tiny-hide-load.comp\n", "")), named);
    let old = data("logs/mesa-25.0.source-lines.navi31.log");
    assert_eq!(summary(&old), ("730b64e1".into(), hash, "compute".into()));
    let unhashed = old.replace("0x730b64e1, 0x08f5f31a", "0x00000000, 0x00000000");
    assert_eq!(summary(&unhashed), ("1559835670".into(), None, "compute".into()));
    assert_eq!(summary(&data("tiny-barrier.navi31.w32.final.aco")).0, "Compute shader");
    assert_eq!(summary(KERNELS), ("one".into(), None, "compute".into()));
}

#[test]
fn a_command_lists_ten_further_shaders() {
    let errors = crate::harness::wavelens("run -", data("logs/mesa-26.2.source-lines.navi31.log").repeat(14)).stderr;
    assert_eq!(errors.matches("  tiny-hide-load.comp (compute, line ").count(), 10, "{errors}");
    assert!(errors.contains("3 more; `wavelens overview`"), "{errors}");
}
