//! The pre-RA scheduler on the dumps of a log.

use crate::harness::wavelens;

/// A hull shader's log, from the instructions of each of its three dumps.
fn log(ssa: &str, allocated: &str, listing: &str) -> String {
    let top =
        "ACO shader stage: SW (TCS), HW (HULL_SHADER)\nBB0\n/* logical preds: / linear preds: / kind: top-level, */";
    let dumps = [("Spilling", ssa), ("RA", allocated), ("lowering to hw instructions", listing)];
    dumps.map(|(name, code)| format!("After {name}:\n{top}\n{code}\n\n")).concat()
}

fn run(text: &str) -> serde_json::Value {
    wavelens("trace - --gpu navi31 --wave 64 --pass pre-ra --set compiler=mesa-25.0 --format json", text).json()
}

#[test]
fn a_barrier_that_became_no_instruction_shows_a_workgroup_of_one_wave() {
    let barrier = "p_barrier storage:shared semantics:acquire,release scope:workgroup exec_scope:workgroup";
    let waves = |barrier: &str, listing: &str| {
        let code = format!("v1: %1:v[0] = p_startpgm\n{barrier}\ns_endpgm");
        let trace = run(&log(&code, &code, listing)).to_string();
        trace.split("\"waves_per_workgroup\":").nth(1).expect(&trace)[..1].to_owned()
    };
    let write = "v1: %0:v[0] = v_mov_b32 0";
    let [lone, several] = [format!("{write}\ns_endpgm"), format!("{write}\ns_barrier\ns_endpgm")];
    assert_eq!([waves(barrier, &lone), waves(barrier, &several)], ["1", "3"]);
    // Neither a listing that is cut short nor a narrower barrier shows anything.
    assert_eq!([waves(barrier, write), waves(&barrier.replace("workgroup", "subgroup"), &lone)], ["3", "3"]);
}

#[test]
fn an_instruction_that_the_allocator_gave_another_opcode_still_matches() {
    let ssa = "s1: %1:s[0] = p_startpgm\ns1: %2, s1: %3:scc = s_or_b32 %1, 16\ns1: %4 = s_mov_b32 0";
    let (set, other) = ("s1: %2:s[0] = s_bitset1_b32 4, %1:s[0]", "s1: %4:s[1] = s_mov_b32 0");
    let differs = |first: &str, second: &str| {
        let text = log(ssa, &format!("s1: %1:s[0] = p_startpgm\n{first}\n{second}"), "s_endpgm");
        wavelens("run - --gpu navi31 --pass pre-ra --set compiler=mesa-26.2", text).stderr.contains("Differs")
    };
    assert_eq!([differs(set, other), differs(other, set)], [false, true]);
}
