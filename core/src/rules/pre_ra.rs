//! The rules of `pre-ra`.

use super::rule::catalogue;
use crate::target::Generation::*;
use crate::target::Generations;

const SKIPPED: &str = "It is skipped. A clause candidate or a downward LDS scan stops instead.";
const AT_A_BARRIER: &str = "The candidate is skipped. A clause candidate, a downward LDS scan, or any scan with \
    “Barriers” at “they stop the scan” stops instead.";

catalogue! { PreRaRule, "pre-ra":
    // Liveness and register demand
    NeedsExec = "needs-exec" {
        title: "Depends on the active lanes",
        upstream: Some("needs_exec_mask"),
        when: "The instruction works per lane or names `exec`. ACO assumes so of every pseudo-instruction that it \
            has no entry for, even a purely scalar one.",
        effect: "It is never moved across a write to `exec`.",
        why: "With another mask, it would compute or store for other lanes.",
    }
    LiveAcrossBlocks = "live-across-blocks" {
        title: "Liveness between blocks",
        upstream: Some("live_var_analysis"),
        when: "A later block reads a value, or a phi whose own result is live does.",
        effect: "The value is live on the way there: along linear edges if it is an SGPR or linear VGPR, along \
            logical edges otherwise.",
        why: "The wave walks both arms of a divergent branch, but a single lane's values only matter in the arm that \
            it takes.",
    }
    DeadDef = "dead-def" {
        title: "Unused result",
        when: "Nothing reads a result.",
        effect: "It counts towards the demand of its own instruction only.",
        why: "The hardware has to write it somewhere all the same.",
    }
    Kill = "kill" {
        title: "Last use",
        upstream: Some("isKill"),
        when: "An operand's value is not live below the instruction.",
        effect: "Its registers are free from there on.",
        why: "A value that nobody will read again needs no place.",
    }
    LateKill = "late-kill" {
        title: "Last use that outlasts the results",
        upstream: Some("isLateKill"),
        when: "The instruction may write a result before it has finished reading the operand, as when a GFX10+ VALU \
            instruction reads SGPRs and writes a 64-bit lane mask.",
        effect: "The operand and the results count together in its demand.",
        why: "In one register, the result would destroy an input that is still needed.",
    }
    TiedOperand = "tied-operand" {
        title: "Overwritten operand",
        upstream: Some("get_op_fixed_to_def"),
        when: "The result goes into an operand's register, as with the accumulator of `v_fmac_f32`, and that value \
            is read again later.",
        effect: "The instruction's demand includes a copy of the value.",
        why: "Later readers need the value that is about to be overwritten.",
    }
    FixedTwice = "fixed-twice" {
        title: "One value in two fixed registers",
        upstream: Some("isCopyKill"),
        when: "Several operands that are fixed to registers read the same value.",
        effect: "Each one after the first counts as a copy.",
        why: "The value has to be in all of those registers at once.",
    }
    Demand = "demand" {
        title: "Register demand",
        upstream: Some("RegisterDemand"),
        when: "For every instruction, in VGPRs and in SGPRs.",
        effect: "Its demand is the larger of what is live before it plus copies, and what is live after it plus \
            unused results and late kills.",
        why: "Inputs and outputs can share registers, so only the larger side counts.",
    }

    // Wave count and limits
    WavesByRegisters = "waves-by-registers" {
        title: "Waves that the registers allow",
        upstream: Some("update_vgpr_sgpr_demand"),
        when: "Once per program, from its highest VGPR demand before scheduling.",
        effect: "The register file is divided by that demand, rounded up to the allocation granule. The GPU's wave \
            cap still holds.",
        why: "All waves on a SIMD take their registers from one file.",
    }
    WavesTarget = "waves-target" {
        title: "Waves worth aiming for",
        upstream: Some("schedule_program"),
        when: "Once per program.",
        effect: "The aim is {pre_ra.occupancy.aims.0.waves} waves per 256 registers of the file; \
            {pre_ra.occupancy.aims.1.waves} from a demand of {pre_ra.occupancy.aims.1.from_vgprs} VGPRs, and \
            {pre_ra.occupancy.aims.2.waves} from {pre_ra.occupancy.aims.2.from_vgprs}.",
        why: "Past that point, spare registers for scheduling buy more speed than further waves do.",
    }
    WavesMinimum = "waves-minimum" {
        title: "Waves that a workgroup needs",
        upstream: Some("min_waves"),
        when: "One workgroup puts more waves on a SIMD than the aim.",
        effect: "The aim rises to that number, as far as the registers allow.",
        why: "The waves of a workgroup wait for each other, so all have to be resident.",
    }
    WavesByWorkgroups = "waves-by-workgroups" {
        title: "Waves in whole workgroups",
        upstream: Some("max_suitable_waves"),
        when: "Once per program.",
        effect: "The count is cut to whole workgroups, and to as many as the LDS and the workgroup slots can hold.",
        why: "Registers kept for a wave that can never launch would be wasted.",
    }
    WavesScaled = "waves-scaled" {
        title: "Scaled wave count",
        upstream: Some("wave_fac"),
        when: "The register file holds more than 256 VGPRs.",
        effect: "The wave count is divided by the file's size in units of 256, rounding down. The result, N, sets \
            each scan's reach and budget.",
        why: "The scheduler's constants date from GPUs with a file of 256.",
    }
    RegisterLimit = "register-limit" {
        title: "Register limit",
        upstream: Some("max_registers"),
        when: "Once per program, before any scan.",
        effect: "No move may need more VGPRs than a wave's share of the file, less {words.spare_vgprs}. The share \
            comes from the rounded N, so it can be larger than the wave count suggests.",
        why: "Going over the share would cost a wave, and the allocator needs a little room.",
    }
    WorkgroupFromSummary = "workgroup-from-summary" {
        title: "Workgroup size from the summary",
        when: "The driver chose the workgroup size, and the log has a `perfinfo` summary and statistics that the \
            stage's default does not explain.",
        effect: "Wavelens takes the smallest workgroup that gives the printed `num_waves` and `max_utilization`.",
        why: "The dump does not print the size, but the wave count depends on it.",
    }
    NggPositionFlag = "ngg-position-flag" {
        title: "Position exports in NGG",
        upstream: Some("schedule_pos_exports"),
        generations: Generations::between(Gfx10, Gfx10_3),
        when: "An NGG vertex or evaluation shader seems to cull (it has `ds_write_b8`) and exports its primitive \
            before its last position.",
        effect: "Its position exports are scanned. Wavelens infers this, since the dump does not show the driver's \
            flag.",
        why: "An early position is of no use while the primitive is still to come.",
    }
    TooMuchLive = "too-much-live" {
        title: "Too much is live",
        when: "Tens of millions of pairs of a value and a block that it is live across would have to be tracked.",
        effect: "Wavelens leaves the program as it is. The compiler has no such limit.",
        why: "No real shader comes near this, and the analysis would run out of memory.",
    }

    // The memory model
    SmemBufferOrdered = "smem-buffer-ordered" {
        title: "Scalar buffer loads keep their order",
        upstream: Some("get_sync_info_with_hack"),
        quirk: true,
        when: "An SMEM instruction loads through a buffer descriptor.",
        effect: "Whatever it prints, it counts as a private `buffer` access that may not be reordered.",
        why: "Correctness does not call for it; ACO just gets better schedules this way.",
    }
    PopsAcquire = "pops-acquire" {
        title: "Entering an interlock acquires",
        generations: Generations::since(Gfx9),
        when: "The instruction is `s_wait_event` or `p_pops_gfx9_overlapped_wave_wait_done`, and “Interlock rules” is \
            on.",
        effect: "It counts as an access that acquires `buffer` and `image` memory.",
        why: "Until the wait is over, an earlier pixel at the same place may still be writing.",
    }
    PopsRelease = "pops-release" {
        title: "Leaving an interlock releases",
        generations: Generations::between(Gfx9, Gfx10_3),
        when: "The instruction is `p_pops_gfx9_ordered_section_done`, and “Interlock rules” is on.",
        effect: "It counts as an access that releases `buffer` and `image` memory.",
        why: "From there on, the next pixel at the same place may read and write.",
    }

    // The hazard query
    DiscardDown = "hz-discard-down" {
        title: "A discard stays early",
        upstream: Some("hazard_fail_unreorderable"),
        when: "`p_exit_early_if_not` would move down.",
        effect: "The scan stops.",
        why: "A wave with no pixels left should not do any more work.",
    }
    PopsWaitUp = "hz-pops-wait-up" {
        title: "An interlock wait stays late",
        upstream: Some("hazard_fail_unreorderable"),
        generations: Generations::since(Gfx9),
        when: "`s_wait_event wait_export_ready` or `p_pops_gfx9_add_exiting_wave_id` would move up, and “Interlock rules” \
            is on.",
        effect: "The scan stops.",
        why: "Whatever it crossed would join the section in which overlapping pixels run one at a time.",
    }
    PopsDoneDown = "hz-pops-done-down" {
        title: "An interlock exit stays early",
        upstream: Some("hazard_fail_unreorderable"),
        generations: Generations::between(Gfx9, Gfx10_3),
        when: "`p_pops_gfx9_ordered_section_done` would move down, and “Interlock rules” is on.",
        effect: "The scan stops.",
        why: "Overlapping pixels cannot go on until it has run.",
    }
    ExecWrite = "hz-exec-write" {
        title: "Changes the exec mask",
        upstream: Some("hazard_fail_exec"),
        when: "The candidate writes `exec`, and would cross something that depends on `exec` or writes it.",
        effect: "The scan stops.",
        why: "A different set of lanes would execute the crossed instruction.",
    }
    ExecUse = "hz-exec-use" {
        title: "Would cross an exec change",
        upstream: Some("hazard_fail_exec"),
        when: "The candidate depends on `exec`, and would cross a write to it.",
        effect: "The scan stops.",
        why: "A different set of lanes would execute the candidate.",
    }
    Export = "hz-export" {
        title: "Exports do not move",
        upstream: Some("hazard_fail_export"),
        when: "The candidate is `exp` or `p_dual_src_export_gfx11`.",
        effect: SKIPPED,
        why: "The order of exports matters to the hardware, and they are cheapest back to back.",
    }
    Pinned = "hz-pinned" {
        title: "Pinned instruction",
        upstream: Some("hazard_fail_unreorderable"),
        when: "The candidate reads a clock or hardware state, sets the priority, sleeps, traps, sets up scratch or \
            leaves the shader.",
        effect: "The scan stops.",
        why: "Anywhere else it would measure or affect different code.",
    }
    AcquireAfterSync = "hz-acquire-after-sync" {
        title: "Acquire after a signal",
        upstream: Some("hazard_fail_barrier"),
        when: "A control barrier or atomic comes before a barrier that acquires.",
        effect: AT_A_BARRIER,
        why: "Acquiring is only of use once the other side's signal has arrived.",
    }
    AcquireThenBarrier = "hz-acquire-then-barrier" {
        title: "Barrier after an acquire",
        upstream: Some("hazard_fail_barrier"),
        when: "An acquire comes before a barrier on any storage.",
        effect: AT_A_BARRIER,
        why: "The later barrier may pass on what the acquire made visible.",
    }
    AcquireThenAccess = "hz-acquire-then-access" {
        title: "Access after an acquire of its storage",
        upstream: Some("hazard_fail_barrier"),
        when: "An acquire comes before an access to the same storage class that is not `private`.",
        effect: AT_A_BARRIER,
        why: "Ahead of the acquire, the access might not see what other invocations wrote.",
    }
    ReleaseBeforeSync = "hz-release-before-sync" {
        title: "Release before a signal",
        upstream: Some("hazard_fail_barrier"),
        when: "A barrier that releases comes before a control barrier or atomic.",
        effect: AT_A_BARRIER,
        why: "Whoever gets the signal expects the data to be there already.",
    }
    BarrierThenRelease = "hz-barrier-then-release" {
        title: "Barrier before a release",
        upstream: Some("hazard_fail_barrier"),
        when: "A barrier on any storage comes before a release.",
        effect: AT_A_BARRIER,
        why: "The release has to cover whatever the earlier barrier ordered.",
    }
    AccessThenRelease = "hz-access-then-release" {
        title: "Access before a release of its storage",
        upstream: Some("hazard_fail_barrier"),
        when: "An access that is not `private` comes before a release of the same storage class.",
        effect: AT_A_BARRIER,
        why: "Other invocations take the release to mean that the access is done.",
    }
    BarrierBarrier = "hz-barrier-barrier" {
        title: "Two memory barriers",
        upstream: Some("hazard_fail_barrier"),
        when: "Both sides are barriers with storage.",
        effect: AT_A_BARRIER,
        why: "ACO does not try to prove that two barriers are independent.",
    }
    ControlThenAccess = "hz-control-then-access" {
        title: "Access after a control barrier",
        upstream: Some("hazard_fail_barrier"),
        when: "A control barrier comes before a `buffer`, `image`, `shared` or `task_payload` access that is not \
            `private`.",
        effect: AT_A_BARRIER,
        why: "Many shaders rely on `barrier()` alone to keep their memory accesses apart.",
    }
    AliasLds = "hz-alias-lds" {
        title: "May be the same LDS address",
        upstream: Some("hazard_fail_reorder_ds"),
        when: "Both sides access `shared` memory without `reorder`.",
        effect: SKIPPED,
        why: "The scheduler never compares addresses, so any two might be equal.",
    }
    AliasMem = "hz-alias-mem" {
        title: "May be the same address",
        upstream: Some("hazard_fail_reorder_vmem_smem"),
        when: "Both sides access one storage class without `reorder`; `buffer` and `image` count as one. Two loads \
            conflict too, but SMEM never conflicts with VMEM.",
        effect: "Upward VMEM and LDS scans and position export scans skip the candidate. The others stop.",
        why: "The scheduler never compares addresses, so any two might be equal.",
    }
    Spill = "hz-spill" {
        title: "Spills keep their order",
        upstream: Some("hazard_fail_spill"),
        when: "Both sides are `p_spill` or `p_reload`.",
        effect: SKIPPED,
        why: "A spill slot is not an SSA value, so nothing else ties a reload to its spill.",
    }
    Sendmsg = "hz-sendmsg" {
        title: "Messages keep their order",
        upstream: Some("hazard_fail_reorder_sendmsg"),
        when: "Both sides are `s_sendmsg`.",
        effect: SKIPPED,
        why: "The receiver acts on messages in the order in which they arrive.",
    }
    BarrierStopsScan = "barrier-stops-scan" {
        title: "A barrier ends the scan",
        when: "“Barriers” is at “they stop the scan”, and one of the eight barrier rules refuses a candidate.",
        effect: "The scan stops, as it did before ACO learnt to skip barriers.",
        why: "The old scheduler kept no record of a barrier that it had passed, so it could not safely look \
            further.",
    }

    // The move checks
    MoveSsa = "move-ssa" {
        title: "Data dependency",
        upstream: Some("move_fail_ssa"),
        when: "The move would put a reader of a value above the instruction that defines it.",
        effect: "The candidate stays. Most scans go on past it.",
        why: "The value would not exist yet.",
    }
    MoveRar = "move-rar" {
        title: "Last reader would change",
        upstream: Some("move_fail_rar"),
        when: "The candidate and a crossed instruction read the same value, and the lower of the two is its last \
            reader.",
        effect: "The candidate stays. Most scans go on past it.",
        why: "The scheduler's register counts assume that each value keeps its last reader.",
    }
    MoveRarStrict = "move-rar-strict" {
        title: "Shared operand in an SMEM scan",
        upstream: Some("improved_rar"),
        quirk: true,
        when: "In an SMEM scan, the candidate and a crossed instruction read the same value, though neither is its \
            last reader.",
        effect: "The candidate is skipped.",
        why: "SMEM scans use a cruder test than the others, which ignores who reads last.",
    }
    MovePressure = "move-pressure" {
        title: "Register limit exceeded",
        upstream: Some("move_fail_pressure"),
        when: "After the move, the candidate or a crossed instruction would need more registers than the limit, even \
            if it already does.",
        effect: "The candidate stays. Downward VMEM scans and upward LDS scans go on; the others stop.",
        why: "Using more registers would leave room for fewer waves.",
    }
    MovedDown = "moved-down" {
        title: "Moved down",
        upstream: Some("downwards_move"),
        when: "A candidate above the anchor passes every check.",
        effect: "It goes directly below the anchor, or below the anchor's clause.",
        why: "The anchor is issued sooner, and the candidate runs while it is under way.",
    }
    MovedUp = "moved-up" {
        title: "Moved up",
        upstream: Some("upwards_move"),
        when: "A candidate below the first user passes every check.",
        effect: "It goes directly above the first user.",
        why: "The wave has more to do before it must wait for the result.",
    }

    // The scans
    ScanSmem = "scan-smem" {
        title: "Scan for a scalar load",
        upstream: Some("schedule_SMEM"),
        when: "The walk down the block reaches an SMEM load.",
        effect: "Work is moved in between the load and its first user, from above and then from below.",
        why: "A wave that needs a result too soon has to stall.",
    }
    ScanVmem = "scan-vmem" {
        title: "Scan for a vector load",
        upstream: Some("schedule_VMEM"),
        when: "The walk down the block reaches a VMEM instruction with a result.",
        effect: "Similar loads above it are gathered into a clause, and other work is moved in between it and its \
            first user.",
        why: "Vector memory takes hundreds of cycles to answer.",
    }
    ScanLds = "scan-lds" {
        title: "Scan for an LDS load",
        upstream: Some("schedule_LDS"),
        when: "The walk down the block reaches an LDS instruction with a result.",
        effect: "A little nearby work is moved in between it and its first user.",
        why: "LDS is quick, but not quick enough for the next instruction.",
    }
    ScanPosition = "scan-position-export" {
        title: "Scan for a position export",
        upstream: Some("schedule_position_export"),
        when: "The walk reaches a position export in the shader's last exporting block.",
        effect: "Work above it is moved below it.",
        why: "The rasteriser can start on a primitive as soon as it has the positions.",
    }
    ScanStores = "scan-stores" {
        title: "Scan for a store clause",
        upstream: Some("schedule_VMEM_store"),
        generations: Generations::since(Gfx11),
        when: "A block has two or more VMEM stores. They are visited last, from the bottom up.",
        effect: "Similar stores a short way above each one are moved down to it.",
        why: "These GPUs handle a run of stores better than scattered ones.",
    }
    UpSearch = "up-search" {
        title: "Looking for the first user",
        upstream: Some("upwards_check_deps"),
        when: "An upward scan has not yet met a reader of the anchor's result.",
        effect: "Instructions are passed over. In SMEM and VMEM scans, each one counts against the budget.",
        why: "They are between the load and its use already.",
    }
    StopBudget = "stop-budget" {
        title: "Budget used up",
        upstream: Some("max_moves"),
        when: "The scan has counted {pre_ra.smem.budget} instructions for SMEM, {pre_ra.vmem.budget} for VMEM, \
            {pre_ra.lds.budget} for LDS or {pre_ra.lds_direct_budget} for an LDS direct load; or a store scan has \
            skipped {pre_ra.store_budget}.",
        effect: "The scan stops.",
        why: "Further moves would tie up registers for little gain.",
    }
    StopWindow = "stop-window" {
        title: "Out of reach",
        upstream: Some("window_size"),
        when: "The candidate is further from where the anchor started than {pre_ra.smem.reach} positions for SMEM, \
            {pre_ra.vmem.reach} for VMEM, {pre_ra.lds.reach} for LDS, or {pre_ra.position_reach} for a position export \
            ({pre_ra.ngg_position_reach} in NGG).",
        effect: "The scan stops.",
        why: "Without a bound, long blocks would be slow to compile.",
    }
    StopBoundary = "stop-boundary" {
        title: "End of the movable code",
        when: "The scan meets `p_logical_start` or `p_logical_end`; or, where those are missing, a phi, a branch or \
            an end of the block.",
        effect: "The scan stops.",
        why: "What lies outside those markers steers the wave, and has to stay at the block's edges.",
    }
    StopUnknown = "stop-unknown" {
        title: "Unknown instruction",
        when: "The scan meets a line that Wavelens could not read or classify, or one that defines a value which is \
            defined elsewhere too.",
        effect: "The scan stops. The compiler has no such rule.",
        why: "Nothing shows that crossing it would be safe.",
    }
    SmemStallGuard = "smem-stall-guard" {
        title: "Protects an earlier scalar load",
        upstream: Some("last_SMEM_stall"),
        when: "The anchor is at or above the position where the last SMEM scan left its first user, and that load has \
            at most {pre_ra.smem_cover} instructions to cover it. The position is a bare number, which later moves do \
            not update.",
        effect: "The downward part of an SMEM or VMEM scan stops.",
        why: "ACO assumes that further moves would leave the earlier load with too little cover.",
    }
    SmemDownVmem = "smem-down-vmem" {
        title: "Vector memory goes first",
        when: "In an SMEM scan, a VMEM instruction would move below a scalar buffer load, or down by \
            {pre_ra.vmem_postponement} positions or more.",
        effect: "The scan stops.",
        why: "Vector memory is the slower of the two, so it gives way only to a nearby load that may fetch a \
            descriptor.",
    }
    SmemDownDescriptor = "smem-down-descriptor" {
        title: "Descriptor loads go first",
        when: "A scalar load through a pointer would move below a scalar buffer load.",
        effect: "The scan stops.",
        why: "It probably fetches a descriptor, which another load is waiting for.",
    }
    SmemDownLds = "smem-down-lds" {
        title: "LDS is not filler",
        when: "In an SMEM scan, a DS instruction would move down.",
        effect: "It is skipped.",
        why: "Starting it later would only swap one wait for another.",
    }
    SmemUpVmemUser = "smem-up-vmem-user" {
        title: "The first user is vector memory",
        when: "The first reader of a scalar load is a VMEM instruction.",
        effect: "The upward part stops, and the stall guard stays off.",
        why: "Putting work in front of it would hold up a slower access.",
    }
    SmemUpVmemDependent = "smem-up-vmem-dependent" {
        title: "Dependent vector memory",
        when: "In an upward SMEM scan, a VMEM instruction cannot move because it needs a value from the anchor or \
            from what it would cross.",
        effect: "The scan stops.",
        why: "The work below it is better spent covering that slower access.",
    }
    ClauseMates = "clause-mates" {
        title: "Clause mates",
        upstream: Some("should_form_clause"),
        when: "Two VMEM instructions of one family are both loads or both stores, and use the same descriptor if \
            they have one.",
        effect: "They may be placed side by side as a clause.",
        why: "Accesses to one resource are likely to hit the same cache lines.",
    }
    VmemClause = "vmem-clause" {
        title: "Joins the load clause",
        upstream: Some("part_of_clause"),
        when: "A mate of the anchor is fewer than {pre_ra.clause_reach} positions above the clause, plus one for each \
            move so far, and passes every check.",
        effect: "It goes directly above the clause, at no cost to the budget. If it is refused, the scan stops.",
        why: "Back to back, the loads can be served from the same cache lines.",
    }
    VmemDownLoad = "vmem-down-load" {
        title: "Loads are not filler",
        when: "In a VMEM scan, a VMEM load that cannot join the clause would move down.",
        effect: "It is skipped.",
        why: "The anchor would start sooner only by making that load start later.",
    }
    VmemTight = "vmem-tight" {
        title: "Tight mode",
        upstream: Some("only_clauses"),
        when: "A downward VMEM scan meets the register limit.",
        effect: "From there on it only gathers clause mates.",
        why: "Other moves would probably hit the limit too, but a clause is still worth having.",
    }
    VmemTightSkip = "vmem-tight-skip" {
        title: "Skipped in tight mode",
        upstream: Some("only_clauses"),
        when: "The scan is in tight mode, and the candidate cannot join the clause.",
        effect: "It is skipped without the move checks.",
        why: "The registers that are left are kept for the clause.",
    }
    VmemTightBiggerClause = "vmem-tight-bigger-clause" {
        title: "Would split a bigger clause",
        upstream: Some("prev_clause_size"),
        when: "In tight mode, the candidate ends a run of mates that is at least two longer than the anchor's \
            clause.",
        effect: "The scan stops.",
        why: "The registers may run out halfway, leaving two short clauses in place of a long one.",
    }
    VmemUpOtherLoads = "vmem-up-other-loads" {
        title: "Reads another load",
        when: "In an upward VMEM scan, an instruction reads the result of another VMEM load that the scan has \
            passed.",
        effect: "It is treated like a reader of the anchor: it can be the first user, and it is not moved up.",
        why: "Moving it up would make the wave wait for that other load sooner.",
    }
    LdsStopMemory = "lds-stop-memory" {
        title: "LDS gives way to memory",
        when: "An LDS scan meets a VMEM or SMEM instruction.",
        effect: "The scan stops.",
        why: "Those take far longer than LDS, so the code around them is left to their own scans.",
    }
    LdsDownLds = "lds-down-lds" {
        title: "LDS accesses stay in order",
        when: "A downward LDS scan meets another LDS instruction.",
        effect: "It is skipped without a query.",
        why: "As the work between them moves away, the LDS accesses end up side by side.",
    }
    PosStopMemory = "pos-stop-memory" {
        title: "An export gives way to memory",
        when: "A position export scan meets a VMEM or SMEM instruction.",
        effect: "The scan stops.",
        why: "An earlier export is not worth a later load.",
    }
    StoreClause = "store-clause" {
        title: "Joins the store clause",
        generations: Generations::since(Gfx11),
        when: "A mate of the anchor store passes every check.",
        effect: "It goes directly above the clause. If it is refused, the scan stops.",
        why: "Stores that leave back to back can be combined on their way to memory.",
    }
    StoreGap = "store-gap" {
        title: "Between two stores",
        upstream: Some("get_likely_cost"),
        generations: Generations::since(Gfx11),
        when: "A store scan meets anything but a mate.",
        effect: "It is skipped, and the number of hardware instructions that it will probably become counts against a \
            budget of {pre_ra.store_budget}.",
        why: "A store that is held back for long keeps its data in registers for as long.",
    }

    // Scores
    LoadDistance = "load-distance" {
        title: "Distance from a load to its use",
        when: "For each SMEM or VMEM instruction with a result, in the scheduled SSA.",
        effect: "The distance is one more than the number of real instructions before its first reader, looking \
            through vector splits and joins.",
        why: "It estimates how much work the wave has while the load is under way.",
    }
    LoadScore = "load-score" {
        title: "SMEM score and VMEM score",
        upstream: Some("statistic_vmem_score"),
        when: "A program has SMEM or VMEM loads. Mesa no longer prints these scores; Wavelens estimates them from \
            the SSA.",
        effect: "Distances are damped above 70 (SMEM) or 230 (VMEM), and averaged so that short ones weigh most. 10 \
            means that every result is used at once.",
        why: "One load that stalls costs time however well the others are covered.",
    }
}
