//! The rules of `ilp`, and of preparing its input.

use super::rule::catalogue;

catalogue! { IlpRule, "ilp":
    Strip = "ilp-strip" {
        title: "Take out what came later",
        when: "The scheduler is given a finished listing.",
        effect: "Waits, hazard fixes, `s_delay_alu` and `s_clause` are removed first. The memory waits of a \
            `discard_early_exit` block stay, since they were there before scheduling.",
        why: "Later passes derived them from the order, so the real scheduler never saw them.",
    }
    RestoreBarriers = "ilp-restore-barriers" {
        title: "Put barriers back",
        when: "A finished listing is scheduled. It shows no `p_barrier`, because the wait pass uses them up.",
        effect: "Each barrier of the \"After RA\" dump goes before its `s_barrier`, or else to the place that best \
            parts the code before it from the code after it. Without that dump, one goes before each `s_barrier`.",
        why: "A barrier holds instructions back and fills a slot, so the order comes out differently without it.",
    }
    HandOver = "chain-hand-over" {
        title: "Barriers reach the wait pass",
        when: "A barrier was restored from the \"After RA\" dump.",
        effect: "It keeps its storage, semantics and scopes, and the wait pass turns it into waits afresh.",
        why: "What a barrier has to wait for changes with the order of the code.",
    }
    BarrierOrder = "chain-barrier-order" {
        title: "Restored barriers keep their order",
        when: "Several barriers are restored in one block.",
        effect: "None goes above the one before it in the dump, or across an `s_barrier`.",
        why: "Each barrier asks for its own waits, so swapping two would move those waits.",
    }
    ListingAlone = "chain-listing-alone" {
        title: "Waits stand in for lost barriers",
        when: "A finished listing is scheduled without its \"After RA\" dump.",
        effect: "Waits that no register explains are kept. Those in one place act as one fence in one slot, together \
            with the barrier of an `s_barrier` that follows.",
        why: "Such a wait is the only trace that a memory barrier leaves in the listing.",
    }
    Window = "ilp-window" {
        title: "A window of 16",
        upstream: Some("schedule_ilp"),
        when: "A block is scheduled.",
        effect: "Its first 16 instructions fill slots 0 to 15. Each pick frees a slot, and the next instruction takes it.",
        why: "Looking at only 16 instructions keeps compilation quick, though useful work further down goes unseen.",
    }
    Free = "ilp-free" {
        title: "Arithmetic is free",
        upstream: Some("can_reorder"),
        when: "A vector or scalar ALU instruction enters, other than one that jumps or touches hardware state.",
        effect: "It may issue in any order that its registers allow.",
        why: "Its result registers are all that it changes.",
    }
    Load = "ilp-load" {
        title: "Loads pass arithmetic",
        when: "A memory instruction that returns a value, and is not volatile, enters.",
        effect: "It is pinned, but may overtake arithmetic that it does not depend on.",
        why: "The sooner memory is asked, the more of its delay other work can cover.",
    }
    Fence = "ilp-fence" {
        title: "Everything else is a fence",
        when: "A store, export, volatile access, barrier, branch or other instruction with side effects enters.",
        effect: "It is pinned, and issues only after everything before it.",
        why: "It acts on more than registers, which is all that this scheduler tracks.",
    }
    PinnedOrder = "ilp-pinned-order" {
        title: "Pinned instructions keep their order",
        when: "The window holds several loads or fences.",
        effect: "They form a queue, and only the oldest, its head, can issue.",
        why: "The scheduler cannot tell whether two accesses touch the same address.",
    }
    ClauseMates = "ilp-clause-mates" {
        title: "Mates",
        upstream: Some("should_form_clause"),
        when: "Two memory instructions have one format, both load or both store, and share a descriptor if they use one.",
        effect: "They are mates, which the scheduler tries to issue back to back as a clause.",
        why: "They probably touch neighbouring addresses, and the cache serves those best together.",
    }
    ImplicitReads = "ilp-implicit-reads" {
        title: "Unnamed reads",
        upstream: Some("needs_exec_mask"),
        when: "An instruction acts per lane, or is a scratch access on GFX8 or GFX9.",
        effect: "It counts as reading both halves of `exec`. Such a scratch access also reads `s102` and `s103`.",
        why: "The hardware consults these registers although no operand names them.",
    }
    Latency = "ilp-latency" {
        title: "Expected latency",
        upstream: Some("get_cycle_info_with_mem_latency"),
        when: "An instruction issues.",
        effect: "Its result is expected after {ilp.latencies.vmem} cycles for vector memory, {ilp.latencies.smem} for \
            a scalar load ({ilp.latencies.smem_cached} if probably cached), {ilp.latencies.lds} for LDS, \
            {ilp.latencies.lds_direct} for an LDS parameter load, and otherwise its class's latency. With “Memory \
            latencies” at “legacy”, the memory figures are {legacy.vmem}, {legacy.smem}, {legacy.lds} and \
            {legacy.lds_direct}.",
        why: "The longer a result is thought to take, the more other work is placed before its first use.",
    }
    DepRaw = "ilp-dep-raw" {
        title: "Read after write",
        when: "An entering instruction reads a register whose writer is still in the window.",
        effect: "The writer blocks it, and will pass its latency on to it.",
        why: "The value does not exist until the writer has run.",
    }
    DepWar = "ilp-dep-war" {
        title: "Write after read",
        when: "An entering instruction writes a register that one in the window reads, and they are not both pinned.",
        effect: "The reader blocks it.",
        why: "Going first would destroy the value that the reader needs.",
    }
    DepWaw = "ilp-dep-waw" {
        title: "Write after write",
        when: "An entering instruction writes a register that one in the window writes, and they are not both pinned.",
        effect: "The earlier writer blocks it.",
        why: "Swapped, they would leave the older value in the register.",
    }
    DepFence = "ilp-dep-fence" {
        title: "A fence waits for all arithmetic",
        when: "A fence enters.",
        effect: "Every free instruction in the window blocks it.",
        why: "That keeps earlier work from sinking below the fence.",
    }
    DepInherited = "ilp-dep-inherited" {
        title: "Blockers are inherited",
        when: "An entering instruction has a blocker that is itself blocked.",
        effect: "That one's blockers block it too.",
        why: "The whole chain of work that a load needs can then be read off the load.",
    }
    WaitInitial = "ilp-wait-initial" {
        title: "The first wait",
        when: "An entering instruction names a register whose writer has issued.",
        effect: "Its wait starts at the longest time that any such result still needs, or at 0.",
        why: "Having issued is not having finished.",
    }
    QuirkFirstRegister = "ilp-quirk-first-register" {
        title: "Wide operands go by their first register",
        when: "An operand spans several registers, and the writer of any of them is in the window.",
        effect: "Latency is taken from whoever now sits in the slot that the first register's writer once entered, \
            which can be an unrelated instruction. The blockers are still right.",
        why: "The compiler looks the slot up under the operand's first register only; this can cost time, never correctness.",
        quirk: true,
    }
    ContinueClause = "ilp-continue-clause" {
        title: "Finish the clause",
        when: "The head is ready, and is a mate of the instruction that has just issued.",
        effect: "The head is picked without looking at anything else.",
        why: "Any other instruction here would cut the clause in two.",
    }
    LeastWait = "ilp-least-wait" {
        title: "Lowest wait first",
        upstream: Some("select_instruction_ilp"),
        when: "Some candidates are ready.",
        effect: "The one with the lowest wait is picked. Waits keep falling below zero.",
        why: "It stalls the least; and among those that would not stall, it has been passed over the longest.",
    }
    TieSlot = "ilp-tie-slot" {
        title: "Ties go to the lower slot",
        when: "Ready candidates share the lowest wait.",
        effect: "The one in the lowest slot is picked. Slots are reused, so it need not be the oldest.",
        why: "The slots are searched upwards, and only a strictly lower wait replaces the best so far.",
    }
    KeepVintrp = "ilp-keep-vintrp" {
        title: "Keep interpolating",
        when: "An interpolation has just issued, and another one is a ready candidate.",
        effect: "Only interpolations compete for this pick.",
        why: "Alternating between interpolation and ordinary arithmetic is slower than doing each in a run.",
    }
    IssueHead = "ilp-issue-head" {
        title: "Issue the head",
        when: "No candidate is ready.",
        effect: "The oldest pinned instruction is picked, however long its wait.",
        why: "All that it depends on has issued, and delaying memory work gains nothing.",
    }
    CandidatesAll = "ilp-candidates-all" {
        title: "Nothing is pinned",
        when: "The window holds no load and no fence.",
        effect: "Every instruction in it is a candidate.",
        why: "No instruction is more urgent than another.",
    }
    CandidatesHead = "ilp-candidates-head" {
        title: "Work for the head",
        when: "The window holds a pinned instruction.",
        effect: "The blockers of the oldest one are candidates. Other arithmetic has to wait.",
        why: "Putting off all that a load does not need is how the load rises.",
    }
    CandidatesClause = "ilp-candidates-clause" {
        title: "Work for the whole clause",
        upstream: Some("collect_clause_dependencies"),
        when: "The head is followed in the queue by mates that need no result of the clause.",
        effect: "Their blockers are candidates too.",
        why: "With every address computed beforehand, nothing has to come between the accesses.",
    }
    CandidatesOpenClause = "ilp-candidates-open-clause" {
        title: "The clause may go on",
        when: "The planned clause ends with the memory instruction that entered last. This still holds for one pick \
            after the block's last instruction has entered.",
        effect: "Every free instruction in the window is a candidate.",
        why: "Issuing one frees a slot, which shows whether another mate follows.",
    }
    TimePasses = "ilp-time-passes" {
        title: "Time passes",
        when: "An instruction issues.",
        effect: "Every wait falls by its issue cost, plus its own wait if that was positive.",
        why: "Results in flight come closer while an instruction stalls or issues.",
    }
    ResultLatency = "ilp-result-latency" {
        title: "Users keep their distance",
        when: "An instruction issues, and others in the window read its result.",
        effect: "Their waits rise to at least its latency.",
        why: "That makes them lose the next picks to work that could run at once.",
    }
    CarryOver = "ilp-carry-over" {
        title: "Latencies carry into the next block",
        when: "A block ends, has a successor, and does not end in `s_branch`.",
        effect: "Results in flight still count in the next block of the listing, even if that is no successor.",
        why: "Most blocks run straight on into the next one.",
    }
}
