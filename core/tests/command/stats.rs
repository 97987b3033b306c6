//! The command `stats`.

use serde_json::json;

use crate::harness::{data, wavelens};

const FINAL: &str = "tiny-barrier.navi31.w32.final.aco";

/// Only the summary shows that this shader is wave32.
#[test]
fn the_figures_are_the_compilers() {
    let listing = data(FINAL);
    let columns = listing.lines().filter_map(|line| line.strip_prefix("\t(")?.split_once(" clk)"));
    let printed: Vec<u32> = columns.map(|(clk, _)| clk.trim().parse().unwrap()).collect();
    let report = wavelens(&format!("stats {FINAL} --gpu navi31 --format json"), "").json();
    assert_eq!(report["clk"], json!(printed));
    let figures = ["instructions", "latency", "inverse_throughput", "vmem_clauses", "smem_clauses"];
    assert_eq!(figures.map(|name| report[name].as_u64().unwrap()), [20, 683, 85, 2, 2]);
    assert_eq!(report["notes"], json!([]));
}

#[test]
fn legacy_latencies_cost_cycles() {
    let text = "s4 = s_load_dword s[0-1], 0
        s_waitcnt lgkmcnt(0)
        v1 = v_mul_f32 s4, v0
        v2 = v_rcp_f32 v0
        v3 = v_sqrt_f32 v2
        v1 = v_add_f32 v1, v3
        s_endpgm";
    let with = |latencies: &str| {
        let arguments = format!("stats - --gpu navi21 --wave 32 --pass ilp,waits --set latencies={latencies}");
        let report = wavelens(&format!("{arguments} --format json"), text).json();
        (report["clk"].clone(), report["latency"].clone())
    };
    assert_eq!(with("realistic"), (json!([1, 1, 10, 20, 1, 5, 5]), json!(43)));
    assert_eq!(with("legacy"), (json!([1, 1, 30, 1, 1, 10, 5]), json!(49)));
}

#[test]
fn ssa_has_demand_and_scores_but_no_times() {
    let text = "s4: %1:s[0-3], v1: %2:v[0] = p_startpgm
        v2: %3 = buffer_load_dwordx2 %1, %2, 0 offen
        buffer_store_dwordx2 %1, %2, 0, %3 offen";
    let report = wavelens("stats - --gpu navi21 --format json", text).json();
    let figures = ["instructions", "vgpr_demand", "vmem_score", "latency", "clk"].map(|name| report[name].clone());
    assert_eq!(json!(figures), json!([2, 3, 10, null, null]));
}

#[test]
fn the_table_has_a_column_for_each_pass() {
    let outcome = wavelens(
        "stats tiny-barrier.navi31.w32.unscheduled.log --gpu navi31 --wave 32 --pass ilp,waits,hazards,delays",
        "",
    );
    let row = |label: &str| {
        let line = outcome.stdout.lines().find_map(|line| line.strip_prefix(label)).unwrap();
        line.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect::<Vec<_>>()
    };
    assert_eq!(row(""), ["Given listing", "ILP scheduler", "Waits", "Hazards", "Delays and clauses"]);
    assert_eq!(row("Instructions"), ["20", "15", "18", "19", "20"]);
    assert_eq!([row("Latency")[0], row("Latency")[4]], ["684", "683"]);
}

#[test]
fn it_says_when_loops_are_found_from_the_branches() {
    let outcome =
        wavelens("stats - --gpu navi21", "BB0\ns0 = s_mov_b32 0\nBB1\ns_cbranch_scc1 block:BB1\nBB2\ns_endpgm");
    assert!(outcome.stderr.contains("Loops are found from the branches"), "{}", outcome.stderr);
}

/// The columns are what four waves of a workgroup on each SIMD give.
#[test]
fn the_clk_column_shows_how_many_waves_meet_at_a_barrier() {
    let code = [
        (1, "v1 = v_rcp_f32 v0"),
        (4, "v2 = v_sqrt_f32 v0"),
        (4, "v3 = v_rsq_f32 v0"),
        (39, "s_barrier"),
        (1, "s_endpgm"),
    ];
    let stats =
        |text: String| wavelens("stats - --gpu navi21 --wave 32 --set compiler=mesa-26.2 --format json", text).json();
    let timed = stats(code.map(|(clk, line)| format!("\t({clk:3} clk)   {line}\n")).concat());
    assert_eq!(timed["clk"], json!(code.map(|(clk, _)| clk)));
    assert!(timed["notes"].to_string().contains("4 waves of a workgroup on each SIMD, which reproduces"), "{timed}");
    let bare = stats(code.map(|(_, line)| line).join("\n"));
    assert!(bare["notes"].to_string().contains("nothing in the text confirms"), "{bare}");
}

/// No pass tells GFX11 from GFX11.5 here, but only the latter compares all 64 lanes at once.
#[test]
fn the_clk_column_breaks_a_tie_between_chips() {
    let log = data("permlane-branches.gfx1150.w64.log");
    let report = wavelens("stats - --format json", &log).json();
    assert!(log.contains(&format!("\nLatency: {}\n", report["latency"])), "{report}");
}
