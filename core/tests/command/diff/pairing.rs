//! Which shaders `diff` pairs, and what it reports of them.

use serde_json::{Value, json};

use super::texts::{assembly, body, diff};
use crate::harness::{data, wavelens};

/// Each pair's two numbers and its bond, by the first number.
fn pairs(report: &Value) -> Vec<(u64, u64, &str)> {
    let shaders = report["shaders"].as_array().unwrap().iter();
    let number = |entry: &Value| entry["shader"].as_u64().unwrap();
    let mut pairs: Vec<_> =
        shaders.map(|it| (number(it), number(&it["partner"]), it["paired_by"].as_str().unwrap())).collect();
    pairs.sort_unstable();
    pairs
}

fn unpaired(report: &Value) -> Vec<String> {
    let entries = report["unpaired"].as_array().unwrap().iter();
    entries.map(|entry| format!("{} {}", entry["side"].as_str().unwrap(), entry["name"].as_str().unwrap())).collect()
}

#[test]
fn two_releases_are_paired_by_hash_and_have_the_figures_of_stats() {
    let files = ["25.0", "26.2"].map(|release| format!("logs/mesa-{release}.tiny-barrier.gfx1201.log"));
    let report = wavelens(&format!("diff {} --format json", files.join(" ")), "").json();
    assert_eq!(pairs(&report), [(1, 1, "hash")]);
    for (file, side) in files.iter().zip(["before", "after"]) {
        let stats = wavelens(&format!("stats {file} --format json"), "").json();
        for figure in ["latency", "instructions", "vgprs", "waves"] {
            assert!(stats[figure].is_u64());
            assert_eq!(report["shaders"][0]["figures"][figure][side], stats[figure], "{figure} {side}");
        }
    }
}

#[test]
fn the_json_has_every_field_of_compare_and_a_text_equals_itself() {
    let log = "tiny-interlock.navi31.w64.log";
    let compared = wavelens(&format!("compare {log} --set pops-rules=off --format json"), "").json();
    let report = wavelens(&format!("diff {log} {log} --format json"), "").json();
    for (theirs, ours) in [(&compared, &report), (&compared["shaders"][0], &report["shaders"][0])] {
        theirs.as_object().unwrap().keys().for_each(|key| assert!(ours.get(key).is_some(), "{key}"));
    }
    assert_eq!([&report["compared"], &report["affected"], &report["unpaired"]], [&json!(2), &json!(0), &json!([])]);
}

#[test]
fn a_name_pairs_unlike_code_and_likeness_pairs_other_names() {
    let function = |name: &str, seed, first| (name.to_owned(), body(seed, first));
    let before = assembly([function("kept", 1, 1), function("old_name", 2, 1), function("gone", 3, 1)]);
    let after = assembly([function("new", 4, 1), function("new_name", 2, 40), function("kept", 5, 1)]);
    let report = diff(&before, &after, "--format json").json();
    assert_eq!(pairs(&report), [(1, 3, "name"), (2, 2, "likeness")]);
    assert_eq!(unpaired(&report), ["before gone", "after new"]);
}

#[test]
fn seven_hundred_shuffled_renamed_and_edited_functions_find_their_partners() {
    let before = assembly((0..700).map(|seed| (format!("a{seed}"), body(seed, 1))));
    // The first twenty go, twenty others come, and one comes twice.
    let mut seeds: Vec<u64> = (20..720).chain([100]).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut seeds);
    let edited = |seed: u64| body(seed, 30) + if seed.is_multiple_of(2) { "v_mov_b32 v99, 0\n" } else { "" };
    let after = assembly(seeds.iter().enumerate().map(|(at, &seed)| (format!("b{at}"), edited(seed))));
    let report = diff(&before, &after, "--format json").json();
    let found = pairs(&report);
    assert_eq!((found.len(), unpaired(&report).len()), (680, 41));
    assert!(found.iter().all(|&(ours, theirs, _)| ours - 1 == seeds[theirs as usize - 1]));

    let text = diff(&before, &after, "").stdout;
    assert_eq!([text.matches("paired by").count(), text.matches("  only ").count()], [10, 10]);
    assert!(text.contains("And 670 more affected shaders. --all") && text.contains("And 31 more unpaired"), "{text}");
    assert_eq!(diff(&before, &after, "--all").stdout.matches("paired by").count(), 680);
}

#[test]
fn shaders_with_one_hash_are_told_apart_by_their_code() {
    let [old, new] = ["25.0", "26.2"].map(|release| data(&format!("logs/mesa-{release}.scalar-loads.renoir.log")));
    let report = diff(&[&*old, &new].concat(), &[&*new, &new, &old].concat(), "--format json").json();
    assert_eq!(pairs(&report), [(1, 3, "hash"), (2, 1, "hash")]);
    assert_eq!((&report["affected"], unpaired(&report).len()), (&json!(0), 1));
}

#[test]
fn unlike_shaders_are_compared_only_on_request() {
    let [before, after] = [1, 2].map(|seed| format!("; gpu: navi31\n{}", body(seed, 1)));
    assert!(diff(&before, &after, "").stdout.contains("No two are alike"));
    let lonely = diff(&before, &after, "--shader 1");
    assert!(lonely.status == 2 && lonely.stderr.contains("--with N names one"), "{}", lonely.stderr);
    assert_eq!(pairs(&diff(&before, &after, "--with 1 --format json").json()), [(1, 1, "user")]);
    assert!(diff(&before, &after, "--with 2").stderr.contains("there is no shader 2"));
}

#[test]
fn what_cannot_be_compared_is_said() {
    let code = format!("; gpu: navi31\n{}", body(1, 1));
    for (outcome, words) in [
        (diff(&code, &format!("{code}v_add_f32 v[, 1\n"), ""), "of the text after: line 22 could not be read"),
        (diff(&code, "Dear reader,\n", ""), ".s: "),
        (diff(&code, &code, "--set vmem.moves=1"), "diff runs no pass"),
        (wavelens("diff - -", &code), "only one of the two"),
    ] {
        assert!(outcome.status == 2 && outcome.stderr.contains(words), "{words}: {}", outcome.stderr);
    }
}
