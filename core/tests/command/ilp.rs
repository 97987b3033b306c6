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
    for (text, note) in [(data(LOG), "dump supplies 1 barrier"), (listing_alone(), "Paste the whole log")] {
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
    let expected = "`s_movk_i32` (line 27) moves up past 1 instruction: 2 other instructions are ready, but their \
        turn has not come. It is holding up the next load, `s_load_dwordx4` (line 28).";
    assert!(trace.lines().nth(1).unwrap().ends_with(expected), "{trace}");
}
