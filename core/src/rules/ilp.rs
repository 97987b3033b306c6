//! The rules of `ilp`, and of preparing its input.

use super::rule::catalogue;

catalogue! { IlpRule, "ilp":
    Strip = "ilp-strip" { title: "Take out what came later" }
    Recover = "ilp-recover" { title: "Recover the order before scheduling" }
    Unrecovered = "ilp-unrecovered" { title: "A block whose order was not recovered" }
    RestoreBarriers = "ilp-restore-barriers" { title: "Put barriers back" }
    UndoWqm = "ilp-undo-wqm" { title: "Undo the switches of helper lanes" }
    HandOver = "chain-hand-over" { title: "Barriers reach the wait pass" }
    BarrierOrder = "chain-barrier-order" { title: "Restored barriers keep their order" }
    ListingAlone = "chain-listing-alone" { title: "Waits stand in for lost barriers" }
    Window = "ilp-window" { title: "A window of 16", upstream: Some("schedule_ilp") }
    Free = "ilp-free" { title: "Arithmetic is free", upstream: Some("can_reorder") }
    Load = "ilp-load" { title: "Loads pass arithmetic" }
    Fence = "ilp-fence" { title: "Everything else is a fence" }
    PinnedOrder = "ilp-pinned-order" { title: "Pinned instructions keep their order" }
    ClauseMates = "ilp-clause-mates" { title: "Mates", upstream: Some("should_form_clause") }
    ImplicitReads = "ilp-implicit-reads" { title: "Unnamed reads", upstream: Some("needs_exec_mask") }
    Latency = "ilp-latency" { title: "Expected latency", upstream: Some("get_cycle_info_with_mem_latency") }
    DepRaw = "ilp-dep-raw" { title: "Read after write" }
    DepWar = "ilp-dep-war" { title: "Write after read" }
    DepWaw = "ilp-dep-waw" { title: "Write after write" }
    DepFence = "ilp-dep-fence" { title: "A fence waits for all arithmetic" }
    DepInherited = "ilp-dep-inherited" { title: "Blockers are inherited" }
    WaitInitial = "ilp-wait-initial" { title: "The first wait" }
    QuirkFirstRegister = "ilp-quirk-first-register" { title: "Wide operands go by their first register", quirk: true }
    ContinueClause = "ilp-continue-clause" { title: "Finish the clause" }
    LeastWait = "ilp-least-wait" { title: "Lowest wait first", upstream: Some("select_instruction_ilp") }
    TieSlot = "ilp-tie-slot" { title: "Ties go to the lower slot" }
    KeepVintrp = "ilp-keep-vintrp" { title: "Keep interpolating" }
    IssueHead = "ilp-issue-head" { title: "Issue the head" }
    CandidatesAll = "ilp-candidates-all" { title: "Nothing is pinned" }
    CandidatesHead = "ilp-candidates-head" { title: "Work for the head" }
    CandidatesClause = "ilp-candidates-clause" {
        title: "Work for the whole clause",
        upstream: Some("collect_clause_dependencies"),
    }
    CandidatesOpenClause = "ilp-candidates-open-clause" { title: "The clause may go on" }
    TimePasses = "ilp-time-passes" { title: "Time passes" }
    ResultLatency = "ilp-result-latency" { title: "Users keep their distance" }
    CarryOver = "ilp-carry-over" { title: "Latencies carry into the next block" }
}
