//! `why` and `compare`.

use crate::harness::{data, wavelens};

const BARRIER: &str = include_str!("../../../static/examples/barrier.aco");

fn why(text: &str, wanted: &str) -> String {
    let line = text.lines().position(|line| line.contains(wanted)).unwrap() + 1;
    let outcome = wavelens(&format!("why - --line {line}"), text);
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    outcome.stdout
}

#[test]
fn why_tells_each_move_and_each_refusal_with_its_culprit() {
    let story = why(BARRIER, "ds_write_b32");
    assert!(story.contains("[moved-down] (about it)"), "{story}");
    let refusal = story.lines().find(|line| line.contains("[hz-access-then-release]")).unwrap();
    assert!(refusal.contains("`p_barrier` (line 13)"), "{refusal}");
}

#[test]
fn why_follows_a_load_into_the_final_code() {
    let story = why(BARRIER, "buffer_load_dword");
    assert_eq!(story.matches("(ends its scan)").count(), 2, "{story}");
    assert!(story.contains("of its 320 cycles"), "{story}");
    assert!(story.lines().any(|line| line.contains("(caused by it)") && line.contains("vmcnt(0)")), "{story}");
}

#[test]
fn why_explains_a_mitigation_that_the_text_has() {
    let story = why(include_str!("../../../static/examples/trans-use.aco"), "s_waitcnt_depctr");
    assert!(story.contains("[valu-trans-use] (about it)"), "{story}");
}

#[test]
fn why_finds_the_shader_that_holds_the_line_and_refuses_other_lines() {
    let log = data("tiny-interlock.navi31.w64.log");
    assert!(why(&log, "= buffer_load_dwordx4").contains("Pre-RA scheduler"));
    let outcome = wavelens("why - --line 2", log);
    assert_eq!(outcome.status, 2);
    assert!(outcome.stderr.contains("line 2 holds no instruction"));
}

#[test]
fn compare_totals_only_the_affected_shaders() {
    let command = "compare tiny-interlock.navi31.w64.log --gpu navi31 --set pops-rules=off";
    let report = wavelens(&format!("{command} --format json"), "").json();
    assert_eq!((&report["version"], &report["compared"], &report["affected"]), (&1.into(), &2.into(), &1.into()));
    assert_eq!(report["shaders"][0]["name"], "Pixel Shader");
    assert_eq!(report["totals"], report["shaders"][0]["figures"]);
    assert!(wavelens(command, "").stdout.starts_with("Totals from 1 (50.00% of 2) affected shaders:"));
}

#[test]
fn compare_counts_what_a_switch_adds() {
    let outcome = wavelens("compare - --gpu navi10 --set force-waitdeps=on", "v1 = v_mov_b32 0\ns_endpgm\n");
    assert!(outcome.stdout.contains("Instructions: 2 -> 4 (+100.00%)"), "{}", outcome.stdout);
    assert!(outcome.stdout.contains("2 instructions differ"), "{}", outcome.stdout);
}

#[test]
fn compare_says_when_it_has_nothing_to_compare() {
    assert!(wavelens("compare -", BARRIER).stderr.contains("--set"));
    let outcome = wavelens("compare - --set barriers=stop", "v1 = v_mov_b32 0\n");
    assert_eq!(outcome.status, 2);
    assert!(outcome.stderr.contains("pre-ra does not run on it"), "{}", outcome.stderr);
}

#[test]
fn why_tells_repeated_refusals_once_and_its_json_lists_each() {
    let log = include_str!("../../../static/examples/matmul-tiled.log");
    let line = log.lines().position(|line| line.contains("= ds_read")).unwrap();
    let numbers = |text: &str| text.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect();
    let command = format!("why - --pass pre-ra --line {}", line + 1);
    let (mut told, mut repeated) = (Vec::new(), 0);
    for line in wavelens(&command, log).stdout.lines() {
        let steps: Vec<u64> = numbers(line);
        if line.starts_with("  step ") {
            told.push(steps[0]);
        } else if line.starts_with("    The same rule decides") {
            assert_eq!(steps[0], steps.len() as u64 - 1, "{line}");
            repeated += steps[0];
            told.extend(&steps[1..]);
        }
    }
    told.sort_unstable();
    let json = wavelens(&format!("{command} --format json"), log).json();
    let listed = json["passes"][0]["steps"].as_array().unwrap().iter().map(|entry| entry["step"].as_u64().unwrap());
    assert_eq!(told, listed.collect::<Vec<_>>());
    assert!(repeated > 1, "{repeated}");
}
