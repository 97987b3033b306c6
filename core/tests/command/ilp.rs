//! The ILP scheduler and the passes after it, from a finished listing to the compiler's.

use crate::harness::{data, wavelens};

const LOG: &str = "tiny-barrier.navi31.w32.unscheduled.log";
const OPTIONS: &str = "--gpu navi31 --wave 32 --workgroup-size 128 --set listing=unscheduled";

/// The instructions, without the clk column.
fn code(listing: &str) -> Vec<&str> {
    let lines = listing.lines().filter_map(|line| line.strip_prefix('\t'));
    lines.map(|line| line.split_once(" clk)").map_or(line, |(_, code)| code).trim()).collect()
}

fn listing_alone() -> String {
    data(LOG).split_once("After lowering to hw instructions:").unwrap().1.into()
}

#[test]
fn the_chain_rebuilds_the_compilers_listing_with_or_without_the_dump() {
    let expected = data("tiny-barrier.navi31.w32.final.aco");
    assert_ne!(code(&listing_alone()), code(&expected));
    for (text, note) in [(data(LOG), "an order that gives this listing"), (listing_alone(), "Paste the whole log")] {
        let outcome = wavelens(&format!("run - {OPTIONS}"), text);
        assert_eq!(code(&outcome.stdout), code(&expected));
        assert!(outcome.stderr.contains(note), "{}", outcome.stderr);
    }
}

#[test]
fn a_restored_barrier_has_the_dumps_text_and_line() {
    let document = wavelens(&format!("trace {LOG} --pass ilp --format json {OPTIONS}"), "").json();
    let barrier = "p_barrier storage:shared semantics:acquire,release scope:workgroup exec_scope:workgroup";
    let instructions = document["passes"][0]["instructions"].as_array().unwrap();
    assert!(instructions.iter().any(|instr| instr["text"] == barrier && instr["line"] == 13), "{instructions:?}");
    assert!(document["program"].as_str().unwrap().contains("\ts_waitcnt lgkmcnt(0)\n\ts_barrier\n"));
    let trace = wavelens(&format!("trace {LOG} --pass ilp {OPTIONS}"), "").stdout;
    assert!(trace.contains("`p_barrier` (line 13) goes next: it is a fence"), "{trace}");
}

#[test]
fn a_pick_says_why_it_won() {
    let trace = wavelens(&format!("trace {LOG} --pass ilp {OPTIONS}"), "").stdout;
    let expected = "`s_movk_i32` (line 27) moves up past 1 instruction: 2 other instructions are ready, but are \
        put off for now. It is holding up the next load, `s_load_dwordx4` (line 28).";
    assert!(trace.lines().nth(1).unwrap().ends_with(expected), "{trace}");
}

/// A pixel shader from Mesa 26.1, with both forms of switches and two setters of the rounding mode.
const LATE: &str = "tiny-late-passes.navi21.w64";
const LATE_OPTIONS: &str = "--gpu navi21 --wave 64 --format json";

/// Each pass that ran, with whether it matches the compiler and whether it passes its check.
fn verdicts(arguments: &str, text: &str) -> Vec<String> {
    let document = wavelens(&format!("run - {LATE_OPTIONS} {arguments}"), text).json();
    let passes = document["passes"].as_array().unwrap().iter();
    passes
        .map(|it| format!("{} {} {}", it["pass"].as_str().unwrap(), it["matches_compiler"], it["passes_check"]))
        .collect()
}

#[test]
fn the_lowering_passes_follow_the_scheduler_unasked() {
    let arguments = format!("run {LATE}.unscheduled.log {LATE_OPTIONS} --set compiler=mesa-26.1 --pass ilp");
    let document = wavelens(&arguments, "").json();
    let passes: Vec<_> = document["passes"].as_array().unwrap().iter().map(|pass| &pass["pass"]).collect();
    let expected = data(&format!("{LATE}.final.aco")).replace(",  ", ", ");
    assert_eq!(passes, ["ilp", "wqm-switch", "float-mode"]);
    assert_eq!(code(document["program"].as_str().unwrap()), code(&expected));
}

#[test]
fn the_lowering_passes_are_stages_of_a_whole_log_but_not_for_mesa_25() {
    let unscheduled = data(&format!("{LATE}.unscheduled.log"));
    let log = unscheduled.split_once("After lowering").unwrap().0.to_owned() + &data(&format!("{LATE}.final.aco"));
    let expected = ["ilp true true", "wqm-switch true true", "float-mode true true", "waits true true"];
    assert_eq!(verdicts("--set compiler=mesa-26.1", &log)[..4], expected);
    assert!(verdicts("--set compiler=mesa-25.0", &log)[1].starts_with("waits"));
}

#[test]
fn switches_and_setters_that_cannot_be_derived_again_stay() {
    let log = data(&format!("{LATE}.unscheduled.log"));
    let listing_alone = &log[log.find("After lowering").unwrap()..];
    let own_controls = log.replacen("s_round_mode imm:12", "s_round_mode imm:15", 1);
    for (text, why) in
        [(listing_alone, "Only the “After RA” dump shows"), (&own_controls, "its own way of handling floats")]
    {
        let outcome = wavelens("run - --gpu navi21 --wave 64 --set compiler=mesa-26.1 --pass ilp", text);
        let changes =
            |text| Vec::from_iter(code(text).into_iter().filter(|it| it.contains("_mode") || it.contains("saveexec")));
        assert_eq!(changes(&outcome.stdout), changes(&text[text.find("After lowering").unwrap()..]));
        assert!(outcome.stderr.contains(why), "{}", outcome.stderr);
    }
}
