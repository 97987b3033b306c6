//! The rules of the cycle model.

use super::rule::catalogue;
use crate::target::Generation::{Gfx9, Gfx10, Gfx11};
use crate::target::Generations;

catalogue! { CycleRule, "cycles":
    Class = "cycle-class" { title: "Timing goes by class", upstream: Some("instr_class") }
    Cost = "cycle-cost" { title: "Latency and cost", upstream: Some("get_perf_info") }
    CostWmma = "cycle-cost-wmma" { title: "Matrix multiplications", generations: Generations::since(Gfx11) }
    CostMfma = "cycle-cost-mfma" { title: "CDNA's matrix unit", generations: Generations::only(Gfx9) }
    MemoryTime = "cycle-memory-time" { title: "Memory time", upstream: Some("get_wait_counter_info") }
    WaitExplicit = "cycle-wait-explicit" { title: "A wait sets a limit" }
    CounterFull = "cycle-counter-full" { title: "A full counter" }
    Drain = "cycle-drain" { title: "The end waits for everything" }
    StallCounter = "cycle-stall-counter" { title: "Stall on a counter" }
    StallRegister = "cycle-stall-register" { title: "Stall on a register", generations: Generations::since(Gfx10) }
    GcnCadence = "cycle-gcn-cadence" { title: "Every fourth cycle", generations: Generations::until(Gfx9) }
    StallUnit = "cycle-stall-unit" { title: "Stall on a unit" }
    Issue = "cycle-issue" { title: "Issue" }
    SecondPass = "cycle-second-pass" { title: "Wave64 runs twice", generations: Generations::since(Gfx10) }
    DualIssue = "cycle-dual-issue" {
        title: "Both halves at once",
        upstream: Some("is_dual_issue_capable"),
        generations: Generations::since(Gfx11),
    }
    Result = "cycle-result" { title: "When a result is ready" }
    Barrier = "cycle-barrier" { title: "Waiting for the other waves" }
    Join = "cycle-join" { title: "Work in flight crosses blocks" }
    Weight = "cycle-weight" { title: "How often a block runs" }
    Nesting = "cycle-nesting" { title: "Nesting from an earlier dump" }
    NestingGuess = "cycle-nesting-guess" { title: "Nesting guessed" }
    Latency = "cycle-latency" { title: "Latency", upstream: Some("collect_preasm_stats") }
    Throughput = "cycle-throughput" { title: "Inverse throughput" }
    Counts = "cycle-counts" { title: "Instruction counts" }
    Clauses = "cycle-clauses" { title: "Clause counts" }
}
