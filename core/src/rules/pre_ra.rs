//! The rules of `pre-ra`.

use super::rule::catalogue;
use crate::target::Generation::*;
use crate::target::Generations;

catalogue! { PreRaRule, "pre-ra":
    // Liveness and register demand
    NeedsExec = "needs-exec" { title: "Depends on the active lanes", upstream: Some("needs_exec_mask") }
    LiveAcrossBlocks = "live-across-blocks" { title: "Liveness between blocks", upstream: Some("live_var_analysis") }
    DeadDef = "dead-def" { title: "Unused result" }
    Kill = "kill" { title: "Last use", upstream: Some("isKill") }
    LateKill = "late-kill" { title: "Last use that outlasts the results", upstream: Some("isLateKill") }
    TiedOperand = "tied-operand" { title: "Overwritten operand", upstream: Some("get_op_fixed_to_def") }
    FixedTwice = "fixed-twice" { title: "One value in two fixed registers", upstream: Some("isCopyKill") }
    VectorTwice = "vector-twice" { title: "One value in two vector places", upstream: Some("isVectorAligned") }
    Demand = "demand" { title: "Register demand", upstream: Some("RegisterDemand") }

    // Wave count and limits
    WavesByRegisters = "waves-by-registers" {
        title: "Waves that the registers allow",
        upstream: Some("update_vgpr_sgpr_demand"),
    }
    WavesTarget = "waves-target" { title: "Waves worth aiming for", upstream: Some("schedule_program") }
    WavesMinimum = "waves-minimum" { title: "Waves that a workgroup needs", upstream: Some("min_waves") }
    WavesByWorkgroups = "waves-by-workgroups" {
        title: "Waves in whole workgroups",
        upstream: Some("max_suitable_waves"),
    }
    WavesScaled = "waves-scaled" { title: "Scaled wave count", upstream: Some("wave_fac") }
    RegisterLimit = "register-limit" { title: "Register limit", upstream: Some("max_registers") }
    WorkgroupFromSummary = "workgroup-from-summary" { title: "Workgroup size from the summary" }
    NggPositionFlag = "ngg-position-flag" {
        title: "Position exports in NGG",
        upstream: Some("schedule_pos_exports"),
        generations: Generations::between(Gfx10, Gfx10_3),
    }
    TooMuchLive = "too-much-live" { title: "Too much is live" }

    // The memory model
    SmemBufferOrdered = "smem-buffer-ordered" {
        title: "Scalar buffer loads keep their order",
        upstream: Some("get_sync_info_with_hack"),
        quirk: true,
    }
    PopsAcquire = "pops-acquire" { title: "Entering an interlock acquires", generations: Generations::since(Gfx9) }
    PopsRelease = "pops-release" {
        title: "Leaving an interlock releases",
        generations: Generations::between(Gfx9, Gfx10_3),
    }
    PopsControl = "pops-control" { title: "An interlock's ends synchronise", generations: Generations::since(Gfx9) }

    // The hazard query
    DiscardDown = "hz-discard-down" { title: "A discard stays early", upstream: Some("hazard_fail_unreorderable") }
    PopsWaitUp = "hz-pops-wait-up" {
        title: "An interlock wait stays late",
        upstream: Some("hazard_fail_unreorderable"),
        generations: Generations::since(Gfx9),
    }
    PopsDoneDown = "hz-pops-done-down" {
        title: "An interlock exit stays early",
        upstream: Some("hazard_fail_unreorderable"),
        generations: Generations::between(Gfx9, Gfx10_3),
    }
    ExecWrite = "hz-exec-write" { title: "Changes the exec mask", upstream: Some("hazard_fail_exec") }
    ExecUse = "hz-exec-use" { title: "Would cross an exec change", upstream: Some("hazard_fail_exec") }
    Export = "hz-export" { title: "Exports do not move", upstream: Some("hazard_fail_export") }
    Pinned = "hz-pinned" { title: "Pinned instruction", upstream: Some("hazard_fail_unreorderable") }
    AcquireAfterSync = "hz-acquire-after-sync" {
        title: "Acquire after a signal",
        upstream: Some("hazard_fail_barrier"),
    }
    AcquireThenBarrier = "hz-acquire-then-barrier" {
        title: "Barrier after an acquire",
        upstream: Some("hazard_fail_barrier"),
    }
    AcquireThenAccess = "hz-acquire-then-access" {
        title: "Access after an acquire of its storage",
        upstream: Some("hazard_fail_barrier"),
    }
    ReleaseBeforeSync = "hz-release-before-sync" {
        title: "Release before a signal",
        upstream: Some("hazard_fail_barrier"),
    }
    BarrierThenRelease = "hz-barrier-then-release" {
        title: "Barrier before a release",
        upstream: Some("hazard_fail_barrier"),
    }
    AccessThenRelease = "hz-access-then-release" {
        title: "Access before a release of its storage",
        upstream: Some("hazard_fail_barrier"),
    }
    BarrierBarrier = "hz-barrier-barrier" { title: "Two memory barriers", upstream: Some("hazard_fail_barrier") }
    ControlThenAccess = "hz-control-then-access" {
        title: "Access after a control barrier",
        upstream: Some("hazard_fail_barrier"),
    }
    AliasLds = "hz-alias-lds" { title: "May be the same LDS address", upstream: Some("hazard_fail_reorder_ds") }
    AliasMem = "hz-alias-mem" { title: "May be the same address", upstream: Some("hazard_fail_reorder_vmem_smem") }
    Spill = "hz-spill" { title: "Spills keep their order", upstream: Some("hazard_fail_spill") }
    Sendmsg = "hz-sendmsg" { title: "Messages keep their order", upstream: Some("hazard_fail_reorder_sendmsg") }
    BarrierHalves = "hz-barrier-halves" {
        title: "The halves of a barrier keep their order",
        generations: Generations::since(Gfx12),
    }
    BarrierStopsScan = "barrier-stops-scan" { title: "A barrier ends the scan" }

    // The move checks
    MoveSsa = "move-ssa" { title: "Data dependency", upstream: Some("move_fail_ssa") }
    MoveRar = "move-rar" { title: "Last reader would change", upstream: Some("move_fail_rar") }
    MoveRarStrict = "move-rar-strict" {
        title: "Shared operand in an SMEM scan",
        upstream: Some("improved_rar"),
        quirk: true,
    }
    MovePressure = "move-pressure" { title: "Register limit exceeded", upstream: Some("move_fail_pressure") }
    MovedDown = "moved-down" { title: "Moved down", upstream: Some("downwards_move") }
    MovedUp = "moved-up" { title: "Moved up", upstream: Some("upwards_move") }

    // The scans
    ScanSmem = "scan-smem" { title: "Scan for a scalar load", upstream: Some("schedule_SMEM") }
    ScanVmem = "scan-vmem" { title: "Scan for a vector load", upstream: Some("schedule_VMEM") }
    ScanLds = "scan-lds" { title: "Scan for an LDS load", upstream: Some("schedule_LDS") }
    ScanPosition = "scan-position-export" {
        title: "Scan for a position export",
        upstream: Some("schedule_position_export"),
    }
    ScanStores = "scan-stores" {
        title: "Scan for a store clause",
        upstream: Some("schedule_VMEM_store"),
        generations: Generations::since(Gfx11),
    }
    ScanSignal = "scan-signal" { title: "Scan for a barrier's signal", generations: Generations::since(Gfx12) }
    ScanWait = "scan-wait" { title: "Scan for a barrier's wait", generations: Generations::since(Gfx12) }
    UpSearch = "up-search" { title: "Looking for the first user", upstream: Some("upwards_check_deps") }
    StopBudget = "stop-budget" { title: "Budget used up", upstream: Some("max_moves") }
    StopWindow = "stop-window" { title: "Out of reach", upstream: Some("window_size") }
    StopBoundary = "stop-boundary" { title: "End of the movable code" }
    StopPinned = "stop-pinned" { title: "Nothing crosses a pinned instruction" }
    StopUnknown = "stop-unknown" { title: "Unknown instruction" }
    SmemStallGuard = "smem-stall-guard" { title: "Protects an earlier scalar load", upstream: Some("last_SMEM_stall") }
    SmemDownVmem = "smem-down-vmem" { title: "Vector memory goes first" }
    SmemDownDescriptor = "smem-down-descriptor" { title: "Descriptor loads go first" }
    SmemDownLds = "smem-down-lds" { title: "LDS is not filler" }
    SmemUpVmemUser = "smem-up-vmem-user" { title: "The first user is vector memory" }
    SmemUpVmemDependent = "smem-up-vmem-dependent" { title: "Dependent vector memory" }
    ClauseMates = "clause-mates" { title: "Clause mates", upstream: Some("should_form_clause") }
    VmemClause = "vmem-clause" { title: "Joins the load clause", upstream: Some("part_of_clause") }
    VmemClauseFar = "vmem-clause-far" { title: "The nearest mate is too far" }
    ClauseRun = "clause-run" { title: "A clause moves as one" }
    ClauseTakesKill = "clause-takes-kill" { title: "A clause becomes the last reader" }
    VmemDownLoad = "vmem-down-load" { title: "Loads are not filler" }
    VmemTight = "vmem-tight" { title: "Registers are short", upstream: Some("only_clauses") }
    VmemTightSkip = "vmem-tight-skip" { title: "Skipped, as registers are short", upstream: Some("only_clauses") }
    VmemTightBiggerClause = "vmem-tight-bigger-clause" {
        title: "Would split a bigger clause",
        upstream: Some("prev_clause_size"),
    }
    VmemUpOtherLoads = "vmem-up-other-loads" { title: "Reads another load" }
    LdsStopMemory = "lds-stop-memory" { title: "LDS gives way to memory" }
    LdsDownLds = "lds-down-lds" { title: "LDS accesses stay in order" }
    PosStopMemory = "pos-stop-memory" { title: "An export gives way to memory" }
    StoreClause = "store-clause" { title: "Joins the store clause", generations: Generations::since(Gfx11) }
    StoreGap = "store-gap" {
        title: "Between two stores",
        upstream: Some("get_likely_cost"),
        generations: Generations::since(Gfx11),
    }
    StoreNear = "store-near" { title: "No store is near", generations: Generations::since(Gfx11) }
    StoreStopMemory = "store-stop-memory" {
        title: "A store stays above other accesses",
        generations: Generations::since(Gfx11),
    }
    SignalNeedsWait = "signal-needs-wait" { title: "The signal brings a wait", generations: Generations::since(Gfx12) }
    WaitStopLoad = "wait-stop-load" { title: "A load ends the wait's scan", generations: Generations::since(Gfx12) }

    // Scores
    LoadDistance = "load-distance" { title: "Distance from a load to its use" }
    LoadScore = "load-score" { title: "SMEM score and VMEM score" }
}
