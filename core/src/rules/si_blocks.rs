//! The rules of `si-blocks`.

use super::rule::catalogue;

catalogue! { SiRule, "si-blocks":
    Region = "si-region" {
        title: "One region at a time",
        upstream: Some("isSchedulingBoundary"),
        when: "Two or more instructions stand between boundaries: branches, calls, writes of `exec`, mode changes or `SCHED_BARRIER 0`.",
        effect: "They are scheduled together, and the boundaries stay put.",
        why: "On the other side of a boundary, an instruction would run for other lanes, in another mode, or not at all.",
    }
    Variant = "si-variant" {
        title: "Choice of variant",
        upstream: Some("SIScheduleDAGMI::schedule"),
        when: "Always `alone-latency`. Three more variants if its peak is above 180 VGPRs, and five more if the best is still above 200.",
        effect: "The lowest peak wins; on a tie, the variant tried earlier. The peak is sampled only between blocks.",
        why: "The first variant covers the most waiting, so the others are worth having only when registers are about to run out.",
    }
    ForcedVariant = "si-variant-forced" {
        title: "Forced variant",
        when: "The switch “Variant” is not “as llc chooses”.",
        effect: "That variant is used whatever its peak. llc has no such option.",
        why: "llc groups loads only above 180 VGPRs, which no readable example reaches.",
    }
    LoadAlone = "si-load-alone" {
        title: "A colour for each load",
        upstream: Some("colorHighLatenciesAlone"),
        when: "The colouring is `alone` or `consecutive`, and the instruction is a buffer, image or flat load or atomic.",
        effect: "It gets a reserved colour that no other load shares.",
        why: "In a block of its own, a slow load can start the moment its address is known.",
    }
    GroupOpens = "si-group-opens" {
        title: "A group opens",
        upstream: Some("colorHighLatenciesGroups"),
        when: "The colouring is `grouped` and the open group is empty.",
        effect: "The load becomes its first member.",
        why: "Loads that start back to back overlap, so one wait serves them all.",
    }
    GroupJoins = "si-group-joins" {
        title: "A load joins the group",
        upstream: Some("colorHighLatenciesGroups"),
        when: "The candidate is compatible with every member.",
        effect: "It takes the group's colour, and so does everything between it and a member. The group closes when its counter reaches 2, or 3 in a region of over 6 loads, or 4 in one of over 12.",
        why: "Blocks run whole, so what must come between two loads of one block has to be in that block too.",
    }
    GroupRestarts = "si-group-restarts" {
        title: "A refused load starts a group",
        upstream: Some("colorHighLatenciesGroups"),
        when: "The candidate is incompatible with a member.",
        effect: "The group closes and the candidate opens the next one, but is not counted in it.",
        why: "The counter restarts at 0 rather than 1, so this group has room for one load more than the others.",
        quirk: true,
    }
    Independent = "si-independent" {
        title: "No path between the loads",
        when: "No chain of dependences leads from the member to the candidate.",
        effect: "They are compatible, under both grouping rules.",
        why: "Neither has to wait for the other.",
    }
    AnyPath = "si-any-path" {
        title: "Old rule: any path",
        upstream: Some("colorHighLatenciesGroups"),
        when: "With “Loads are kept apart by” at “any dependency”, a chain of dependences of any kind leads \
            from the member to the candidate.",
        effect: "They are incompatible.",
        why: "Until March 2017 the scheduler did not tell needing a load's value from merely having to follow it.",
    }
    TooManyBetween = "si-too-many-between" {
        title: "More than five between",
        when: "More than 5 instructions lie on the paths from the member to the candidate.",
        effect: "They are incompatible.",
        why: "All of them would be pulled into the loads' block, and be lost as work to fill the wait with.",
    }
    LoadBetween = "si-load-between" {
        title: "A load between",
        when: "A high-latency instruction lies on a path from the member to the candidate, even if it is a member too.",
        effect: "They are incompatible. So a chain of ordered loads forms pairs, whatever the group size.",
        why: "The group would have to take in a slow access as if it were ordinary work.",
    }
    ColourBetween = "si-colour-between" {
        title: "Another group between",
        when: "An instruction between the two has been absorbed by an earlier group.",
        effect: "They are incompatible.",
        why: "An instruction cannot be in two blocks.",
    }
    DataBetween = "si-data-between" {
        title: "The loaded value is used between",
        upstream: Some("hasDataDependencyPred"),
        when: "An instruction between the two reads the member's result.",
        effect: "They are incompatible.",
        why: "The wave would sit through the whole first load before it could start the second.",
    }
    DataDirect = "si-data-direct" {
        title: "The candidate uses the loaded value",
        upstream: Some("hasDataDependencyPred"),
        when: "The candidate reads the member's result, as in pointer chasing.",
        effect: "They are incompatible.",
        why: "The second load cannot start until the first has come back.",
    }
    OrderOnly = "si-order-only" {
        title: "Only their order is fixed",
        upstream: Some("AMDGPU/SI: Update SI scheduler colorHighLatenciesGroups"),
        when: "A path leads from the member to the candidate, but none of the objections applies.",
        effect: "They are compatible.",
        why: "The second load only has to be issued after the first, not after its data arrives.",
    }
    SameLoads = "si-same-loads" {
        title: "Same loads before and after",
        upstream: Some("colorAccordingToReservedDependencies"),
        when: "Uncoloured instructions have the same label for the loads above them, and the same for the loads below.",
        effect: "They share a free colour.",
        why: "The same loads unblock them and the same loads need them, so nothing is lost by moving them as one.",
    }
    LooseEnd = "si-loose-end" {
        title: "Work unrelated to any load",
        upstream: Some("colorEndsAccordingToDependencies"),
        when: "The region has a load, but no path joins this instruction to one.",
        effect: "It takes its successors' colour if they all share one and one of them is related to a load. Otherwise it gets a colour to itself.",
        why: "Such work is best kept next to its user, or left loose as filler for a wait.",
    }
    Runs = "si-runs" {
        title: "Split into runs",
        upstream: Some("colorForceConsecutiveOrderInGroup"),
        when: "The colouring is `consecutive`, and the instructions of a free colour were not neighbours in the input.",
        effect: "Each further run of neighbours gets a new colour.",
        why: "Staying close to the input's order usually keeps fewer values alive.",
    }
    NoUsers = "si-no-users" {
        title: "Nothing depends on them",
        upstream: Some("regroupNoUserInstructions"),
        when: "Instructions with a free colour have no successor in the region.",
        effect: "They all share one new colour.",
        why: "They hold nothing up, so one late block can take them all.",
    }
    Constant = "si-constant" {
        title: "A constant goes with its users",
        upstream: Some("colorMergeConstantLoadsNextGroup"),
        when: "An instruction with a free colour has no predecessor or is a scalar load, and all its successors share a colour.",
        effect: "It takes that colour.",
        why: "Made any earlier, its result would just occupy a register.",
    }
    Feeder = "si-feeder" {
        title: "A feeder goes with its load",
        upstream: Some("colorMergeIfPossibleNextGroupOnlyForReserved"),
        when: "All successors of an instruction with a free colour share one reserved colour.",
        effect: "It takes that colour.",
        why: "It exists only to let that load start.",
    }
    Exports = "si-exports" {
        title: "Exports stay together",
        upstream: Some("colorExports"),
        when: "The region has exports, and nothing but other exports depends on them.",
        effect: "They all share one new colour.",
        why: "The hardware handles a burst of exports at the end best.",
    }
    Blocks = "si-blocks-formed" {
        title: "Each colour becomes a block",
        upstream: Some("createBlocksForVariant"),
        when: "Colouring is done.",
        effect: "Dependences between instructions become links between blocks. A block is ready when all blocks that link to it are placed.",
        why: "Ordering a few blocks lets the scheduler look much further ahead than ordering single instructions.",
    }
    OnlyReady = "si-only-ready" {
        title: "The only one ready",
        when: "The ready list holds one block or instruction.",
        effect: "It is placed next.",
        why: "Everything else depends on something that is not placed yet.",
    }
    Freshness = "si-freshness" {
        title: "Waits for an older load",
        upstream: Some("tryCandidateLatency"),
        when: "Two ready blocks differ in freshness: how much later their newest load was placed than any load already waited for. A load placed at the very first step never counts.",
        effect: "The lower freshness wins.",
        why: "The longer ago a load started, the likelier its data is there.",
    }
    LoadFirst = "si-load-first" {
        title: "Holds a load",
        upstream: Some("tryCandidateLatency"),
        when: "Only one of two ready blocks holds a high-latency instruction.",
        effect: "That one wins.",
        why: "Everything placed after a load runs while the load is under way.",
    }
    LoadHeight = "si-load-height" {
        title: "The load with more behind it",
        upstream: Some("tryCandidateLatency"),
        when: "Both blocks hold a load, and they differ in height: the instructions on the longest chain of blocks after them.",
        effect: "The greater height wins.",
        why: "A late start of that load would delay more work.",
    }
    NoGrowth = "si-no-growth" {
        title: "Needs no more VGPRs",
        upstream: Some("tryCandidateRegUsage"),
        when: "Only one of two ready blocks leaves more VGPRs live than it found.",
        effect: "The other wins.",
        why: "It gets work done without raising the peak.",
    }
    HasSuccessors = "si-has-successors" {
        title: "Other blocks depend on it",
        upstream: Some("tryCandidateRegUsage"),
        when: "Only one of two ready blocks has successors.",
        effect: "That one wins.",
        why: "Placing it can widen the choice at the next step.",
    }
    Height = "si-height" {
        title: "More behind it",
        upstream: Some("tryCandidateRegUsage"),
        when: "Two ready blocks differ in height.",
        effect: "The greater height wins.",
        why: "The longest chain decides when the region can end.",
    }
    LeastGrowth = "si-least-growth" {
        title: "Adds fewer VGPRs",
        upstream: Some("tryCandidateRegUsage"),
        when: "Two ready blocks change the number of live VGPRs by different amounts.",
        effect: "The lower number wins.",
        why: "It keeps the peak down.",
    }
    FirstReady = "si-first-ready" {
        title: "Earlier in the ready list",
        when: "No test tells two ready blocks apart.",
        effect: "The one earlier in the ready list wins.",
        why: "Some choice has to be made, and this one is repeatable.",
    }
    FewerSgprs = "si-fewer-sgprs" {
        title: "Fewer SGPRs, above 60",
        upstream: Some("tryCandidateTopDown"),
        when: "The best instruction so far is predicted to leave more than 60 SGPRs live in its block.",
        effect: "The lower prediction wins.",
        why: "Loading still more constants before using these could spill SGPRs.",
    }
    NotWaiting = "si-not-waiting" {
        title: "Waits for no scalar load",
        upstream: Some("HasLowLatencyNonWaitedParent"),
        when: "Only one of two ready instructions depends on a scalar load of this block that nothing has waited for yet.",
        effect: "The other wins.",
        why: "It can run while the scalar load is under way.",
    }
    ScalarFirst = "si-scalar-first" {
        title: "Is a scalar load",
        upstream: Some("tryCandidateTopDown"),
        when: "Only one of two ready instructions is a scalar memory access.",
        effect: "That one wins.",
        why: "The rest of the block then covers its short wait.",
    }
    LowerOffset = "si-lower-offset" {
        title: "Lower offset",
        upstream: Some("LowLatencyOffset"),
        when: "Both instructions are scalar memory accesses, with different offsets.",
        effect: "The lower offset wins.",
        why: "Reading in address order makes good use of each cache line.",
    }
    FewerVgprs = "si-fewer-vgprs" {
        title: "Fewer VGPRs",
        upstream: Some("tryCandidateTopDown"),
        when: "Two ready instructions are predicted to leave different numbers of VGPRs live. The prediction is LLVM's, and can miss a freed register.",
        effect: "The lower prediction wins.",
        why: "The fewer VGPRs a wave needs, the more waves fit on the GPU.",
    }
    InputOrder = "si-input-order" {
        title: "Came first in the input",
        upstream: Some("NodeOrder"),
        when: "No other test tells two ready instructions apart.",
        effect: "The one that came first wins.",
        why: "There is no reason to swap them.",
    }
    HoistLoad = "si-hoist-load" {
        title: "Scalar loads move up",
        upstream: Some("moveLowLatencies"),
        when: "All blocks are placed, and the instruction is a scalar memory access.",
        effect: "It moves up, but not past what it depends on, an earlier scalar load or a user of one.",
        why: "One wait covers all scalar loads in flight, so passing a user would make that user wait for this load too.",
    }
    HoistCopy = "si-hoist-copy" {
        title: "A scalar load's copy moves up",
        upstream: Some("moveLowLatencies"),
        when: "A scalar load depends on a copy that itself depends on no scalar load.",
        effect: "The copy moves up to just after what it depends on.",
        why: "The load can rise no higher than the copy.",
    }
    Done = "si-region-done" {
        title: "The region is scheduled",
        when: "All blocks are placed and the scalar loads have moved.",
        effect: "The order is final.",
        why: "Registers are assigned only later, so the peak is an estimate of what the allocator will need.",
    }
    Cycle = "si-block-cycle" {
        title: "The blocks form a cycle",
        when: "The colours make blocks that depend on one another both ways.",
        effect: "Wavelens leaves the region as it is. LLVM assumes that this never happens.",
        why: "No order of such blocks keeps every dependence.",
    }
    TooLarge = "si-region-limit" {
        title: "The region is too large",
        when: "A region has more than 16,384 instructions.",
        effect: "Wavelens leaves it as it is. llc has no such limit.",
        why: "Each pick looks at everything that is ready, so the work grows with the square of the size.",
    }
}
