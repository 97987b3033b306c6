//! The rules of `delays`: ALU delays and hard clauses. All of them are about speed, and none about correctness.

use super::rule::catalogue;
use crate::target::Generation::{Gfx10, Gfx10_3, Gfx11};
use crate::target::Generations;

const DELAYS: Generations = Generations::since(Gfx11);
const CLAUSES: Generations = Generations::since(Gfx10);

catalogue! { DelayRule, "delays":
    Timing = "delay-timing" { title: "How long a result takes", upstream: Some("get_cycle_info"), generations: DELAYS }
    Implicit = "delay-implicit" {
        title: "Stalls that happen anyway",
        upstream: Some("parse_depctr_wait"),
        generations: DELAYS,
        undocumented: true,
    }
    Need = "delay-need" { title: "Who needs a delay", generations: DELAYS }
    MaskForward = "delay-mask-forward" { title: "Forwarded lane mask", generations: DELAYS, undocumented: true }
    Emit = "delay-emit" { title: "Announcing a dependency", upstream: Some("insert_delay_alu"), generations: DELAYS }
    Mark = "delay-mark" { title: "Results in flight", generations: DELAYS }
    Advance = "delay-advance" { title: "Time and distance", generations: DELAYS }
    Wmma = "delay-wmma" { title: "Matrix results", generations: DELAYS }
    Double = "delay-double" { title: "64-bit transcendentals", generations: DELAYS }
    Blocks = "delay-blocks" { title: "From block to block", generations: DELAYS }
    Latch = "delay-latch" { title: "The latch comes before the header", generations: DELAYS }
    Combine = "delay-combine" { title: "Two delays in one", upstream: Some("combine_delay_alu"), generations: DELAYS }
    ClauseMates = "clause-alike" { title: "Accesses that belong together", upstream: Some("should_form_clause") }
    ClauseKind = "clause-kind" { title: "Kinds of clause", generations: CLAUSES }
    ClauseNoNsa = "clause-no-nsa" {
        title: "No scattered addresses",
        generations: Generations::only(Gfx10),
        undocumented: true,
    }
    ClauseGroup = "clause-group" {
        title: "Gathering a clause",
        upstream: Some("form_hard_clauses"),
        generations: CLAUSES,
    }
    ClauseEmit = "clause-emit" { title: "Marking a clause", generations: CLAUSES }
    ClauseNoStores = "clause-no-stores" {
        title: "No clauses of stores",
        generations: Generations::between(Gfx10, Gfx10_3),
    }
}
