//! The rules of `si-blocks`.

use super::rule::catalogue;

catalogue! { SiRule, "si-blocks":
    Region = "si-region" { title: "One region at a time", upstream: Some("isSchedulingBoundary") }
    Variant = "si-variant" { title: "Choice of variant", upstream: Some("SIScheduleDAGMI::schedule") }
    ForcedVariant = "si-variant-forced" { title: "Forced variant" }
    LoadAlone = "si-load-alone" { title: "A colour for each load", upstream: Some("colorHighLatenciesAlone") }
    GroupOpens = "si-group-opens" { title: "A group opens", upstream: Some("colorHighLatenciesGroups") }
    GroupJoins = "si-group-joins" { title: "A load joins the group", upstream: Some("colorHighLatenciesGroups") }
    GroupRestarts = "si-group-restarts" {
        title: "A refused load starts a group",
        upstream: Some("colorHighLatenciesGroups"),
        quirk: true,
    }
    Independent = "si-independent" { title: "No path between the loads" }
    AnyPath = "si-any-path" { title: "Old rule: any path", upstream: Some("colorHighLatenciesGroups") }
    TooManyBetween = "si-too-many-between" { title: "More than five between" }
    LoadBetween = "si-load-between" { title: "A load between" }
    ColourBetween = "si-colour-between" { title: "Another group between" }
    DataBetween = "si-data-between" {
        title: "The loaded value is used between",
        upstream: Some("hasDataDependencyPred"),
    }
    DataDirect = "si-data-direct" {
        title: "The candidate uses the loaded value",
        upstream: Some("hasDataDependencyPred"),
    }
    OrderOnly = "si-order-only" {
        title: "Only their order is fixed",
        upstream: Some("AMDGPU/SI: Update SI scheduler colorHighLatenciesGroups"),
    }
    SameLoads = "si-same-loads" {
        title: "Same loads before and after",
        upstream: Some("colorAccordingToReservedDependencies"),
    }
    LooseEnd = "si-loose-end" {
        title: "Work unrelated to any load",
        upstream: Some("colorEndsAccordingToDependencies"),
    }
    Runs = "si-runs" { title: "Split into runs", upstream: Some("colorForceConsecutiveOrderInGroup") }
    NoUsers = "si-no-users" { title: "Nothing depends on them", upstream: Some("regroupNoUserInstructions") }
    Constant = "si-constant" {
        title: "A constant goes with its users",
        upstream: Some("colorMergeConstantLoadsNextGroup"),
    }
    Feeder = "si-feeder" {
        title: "A feeder goes with its load",
        upstream: Some("colorMergeIfPossibleNextGroupOnlyForReserved"),
    }
    Exports = "si-exports" { title: "Exports stay together", upstream: Some("colorExports") }
    Blocks = "si-blocks-formed" { title: "Each colour becomes a block", upstream: Some("createBlocksForVariant") }
    OnlyReady = "si-only-ready" { title: "The only one ready" }
    Freshness = "si-freshness" { title: "Waits for an older load", upstream: Some("tryCandidateLatency") }
    LoadFirst = "si-load-first" { title: "Holds a load", upstream: Some("tryCandidateLatency") }
    LoadHeight = "si-load-height" { title: "The load with more behind it", upstream: Some("tryCandidateLatency") }
    NoGrowth = "si-no-growth" { title: "Needs no more VGPRs", upstream: Some("tryCandidateRegUsage") }
    HasSuccessors = "si-has-successors" { title: "Other blocks depend on it", upstream: Some("tryCandidateRegUsage") }
    Height = "si-height" { title: "More behind it", upstream: Some("tryCandidateRegUsage") }
    LeastGrowth = "si-least-growth" { title: "Adds fewer VGPRs", upstream: Some("tryCandidateRegUsage") }
    FirstReady = "si-first-ready" { title: "Earlier in the ready list" }
    FewerSgprs = "si-fewer-sgprs" { title: "Fewer SGPRs, above 60", upstream: Some("tryCandidateTopDown") }
    NotWaiting = "si-not-waiting" { title: "Waits for no scalar load", upstream: Some("HasLowLatencyNonWaitedParent") }
    ScalarFirst = "si-scalar-first" { title: "Is a scalar load", upstream: Some("tryCandidateTopDown") }
    LowerOffset = "si-lower-offset" { title: "Lower offset", upstream: Some("LowLatencyOffset") }
    FewerVgprs = "si-fewer-vgprs" { title: "Fewer VGPRs", upstream: Some("tryCandidateTopDown") }
    InputOrder = "si-input-order" { title: "Came first in the input", upstream: Some("NodeOrder") }
    HoistLoad = "si-hoist-load" { title: "Scalar loads move up", upstream: Some("moveLowLatencies") }
    HoistCopy = "si-hoist-copy" { title: "A scalar load's copy moves up", upstream: Some("moveLowLatencies") }
    Done = "si-region-done" { title: "The region is scheduled" }
    Cycle = "si-block-cycle" { title: "The blocks form a cycle" }
    TooLarge = "si-region-limit" { title: "The region is too large" }
}
