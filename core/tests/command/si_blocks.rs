//! `si-blocks` against stored results of llc 22.

use crate::harness::{data, wavelens};

/// The instructions of a body, without what llc rewrites: liveness flags, comments, block numbers, memory operands.
fn instructions(text: &str) -> Vec<String> {
    let lines = text.lines().skip_while(|line| !line.starts_with("body:")).filter(|line| line.starts_with("    "));
    let plain = |line: &str| {
        let words = line.split_whitespace().take_while(|word| !["::", "/*"].contains(word));
        words
            .filter(|word| !["killed", "dead", "undef"].contains(word) && !word.starts_with("%bb."))
            .collect::<Vec<_>>()
            .join(" ")
    };
    lines.map(plain).filter(|line| !line.starts_with("successors:") && !line.starts_with("liveins:")).collect()
}

#[test]
fn the_order_is_llcs() {
    let cases = "store_between.gfx900 store_restrict.gfx1030 grouped_counter.gfx1030 branch_divergent.gfx1100 export_3.gfx900 scalar_table.gfx1100";
    for case in cases.split(' ') {
        let outcome = wavelens(&format!("run mir/{case}.mir"), "");
        let expected = instructions(&data(&format!("mir/{case}.expected.mir")));
        assert_ne!(instructions(&data(&format!("mir/{case}.mir"))), expected, "{case} needs no scheduling");
        assert_eq!((outcome.status, instructions(&outcome.stdout)), (0, expected), "{case}");
    }
}

#[test]
fn llc_groups_by_itself_under_pressure() {
    let trace = wavelens("trace mir/grouped_counter.gfx1030.mir", "").stdout;
    assert!(trace.contains("`grouped-latency` wins with a peak of"), "{trace}");
    assert!(trace.contains("[si-group-restarts]"));
}

#[test]
fn each_example_groups_more_under_the_current_rule() {
    for name in ["ordered-loads", "absorbed-store", "pointer-chase", "limit-of-five"] {
        let file = format!("../../../static/examples/si/{name}.mir");
        let [new, old] =
            ["data", "order"].map(|rule| wavelens(&format!("trace {file} --set grouping={rule}"), "").stdout);
        assert!(new.contains("[si-order-only]") && !new.contains("[si-any-path]"), "{new}");
        assert!(old.contains("[si-any-path]") && !old.contains("[si-order-only]"), "{old}");
        assert!(new.matches("[si-group-joins]").count() > old.matches("[si-group-joins]").count(), "{name}");
    }
}

#[test]
fn a_result_that_is_not_llcs_says_so() {
    let note = |options: &str| wavelens(&format!("run mir/grouped_counter.gfx1030.mir {options}"), "").stderr;
    assert!(!note("").contains("llc"));
    assert!(note("--set variant=alone-latency").contains("not the order that llc would pick"));
    let on_aco = wavelens("run tiny-interlock.navi31.w64.log --pass si-blocks", "");
    assert!(on_aco.stderr.contains("what the SI scheduler would do"));
}

#[test]
fn a_dump_from_after_the_scheduler_gives_a_verdict() {
    let (copy, load) = ("%1:vgpr_32 = COPY $vgpr0", "%2:sgpr_32 = S_LOAD_DWORD_IMM $sgpr0_sgpr1, 0, 0");
    let dump = |when: &str, [first, second]: [&str; 2]| {
        format!(
            "# *** IR Dump {when} (machine-scheduler) ***:\n# Machine code for function k:\nbb.0:\n{first}\n{second}\n# End machine code\n"
        )
    };
    let verdict = |after| wavelens("run - --format json", dump("Before", [copy, load]) + &dump("After", after)).stdout;
    assert!(verdict([load, copy]).contains("Every instruction stands where"));
    assert!(verdict([copy, load]).contains("First difference"));
}

#[test]
fn indexing_into_registers_orders_memory_as_in_llc() {
    for gpu in ["gfx900", "gfx1030"] {
        let report = wavelens(&format!("run mir/indexed.{gpu}.log --gpu {gpu} --format json"), "").json();
        assert_eq!(report["passes"][0]["matches_compiler"], true, "{gpu}");
    }
}
