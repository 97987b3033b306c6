//! The rules of `waits`, and those by which the waits of a listing are judged.

use super::rule::catalogue;
use crate::target::Generation::{Gfx9, Gfx10, Gfx10_3, Gfx11, Gfx11_5};
use crate::target::Generations;

catalogue! { WaitRule, "waits":
    Event = "wait-event" {
        title: "Kinds of operation",
        upstream: Some("wait_event"),
        when: "A memory instruction, export or message issues.",
        effect: "It raises the counter of its kind until it is done. Its results are pending meanwhile, and an export or GDS access also locks the registers that it has yet to read.",
        why: "A counter only says how many operations are unfinished, so it tells which ones only among those that finish in the order of issue.",
    }
    LoadType = "wait-load-type" {
        title: "Types of vector load",
        upstream: Some("get_vmem_type"),
        when: "A buffer, image, global or scratch instruction loads.",
        effect: "It is a sampler, ray intersection (BVH) or plain load. On GFX11.5 `image_sample`, `image_sample_l` and `image_sample_lz` are both sampler and plain.",
        why: "The three types use different hardware, so a later load of one type can fill a register before an earlier load of another.",
        undocumented: true,
    }
    Entry = "wait-entry" {
        title: "State at the start",
        when: "The program starts.",
        effect: "Nothing is pending. The compiler makes an exception for vertex inputs that a separate prolog loads; a listing does not show those, so Wavelens assumes that there are none.",
        why: "A wave starts with empty counters, but a prolog hands over while its loads are in flight.",
    }
    Issue = "wait-issue" {
        title: "Counting operations",
        upstream: Some("update_counters"),
        when: "An operation issues while older ones of the same kind are unfinished.",
        effect: "The count that proves each older one finished goes up by one. Its own results and storage classes start at count 0.",
        why: "Operations of one kind finish in order, so when only the younger ones remain, the older one is done.",
    }
    Retire = "wait-retire" {
        title: "What a wait settles",
        when: "A wait for count N takes effect.",
        effect: "Everything on that counter whose count is N or more is known to be finished, and needs no wait of its own.",
        why: "Waiting for one operation also waits for all that were ahead of it in the queue.",
    }
    Read = "wait-read" {
        title: "Reading a pending result",
        upstream: Some("check_instr"),
        when: "An instruction reads a register that an unfinished operation will write.",
        effect: "A wait for that operation goes before it.",
        why: "The hardware does not track loads per register, so without a wait the instruction reads the old value.",
    }
    Overwrite = "wait-overwrite" {
        title: "Overwriting a pending register",
        upstream: Some("check_instr"),
        when: "An instruction writes a register that an unfinished operation will write, or has yet to read.",
        effect: "A wait for that operation goes before it.",
        why: "Otherwise the load lands on top of the newer value, or the export sends the newer value out.",
    }
    InOrderVmem = "wait-in-order-vmem" {
        title: "Two like loads into one register",
        generations: Generations::until(Gfx11_5),
        when: "A vector load writes a register that is pending only from loads of the same single type.",
        effect: "It needs no `vmcnt` wait for that register.",
        why: "Loads of one type fill their registers in the order of issue, so the later value is the one that stays.",
    }
    InOrderDs = "wait-in-order-ds" {
        title: "Two LDS reads into one register",
        when: "An LDS or GDS instruction writes a register that is pending only from its own kind.",
        effect: "It needs no LDS wait for that register.",
        why: "LDS results come back in the order of issue, so the later value is the one that stays.",
    }
    Barrier = "wait-barrier" {
        title: "Memory barrier",
        upstream: Some("perform_barrier"),
        when: "A `p_barrier` acquires or releases, or an access releases, while accesses to a storage class that it names are unfinished.",
        effect: "A wait for those accesses takes the place of the `p_barrier`, or goes before the access.",
        why: "Another wave that passes the barrier may look at that memory at once.",
    }
    BarrierNarrow = "wait-barrier-narrow" {
        title: "Barrier within one wave",
        when: "A barrier's scope is `subgroup` or less, or it is `workgroup` and the workgroup fits in one wave.",
        effect: "It needs no wait.",
        why: "No other wave is involved, and a wave's own accesses already appear to it in program order.",
    }
    BarrierOwnLds = "wait-barrier-own-lds" {
        title: "LDS of a one-wave workgroup",
        when: "A barrier covers LDS accesses, and the workgroup fits in one wave.",
        effect: "It does not wait for them, however wide its scope.",
        why: "LDS is private to the workgroup, which here is this wave alone.",
    }
    BarrierSharedCache = "wait-barrier-shared-cache" {
        title: "Workgroup behind one cache",
        generations: Generations::until(Gfx10_3),
        when: "A barrier of scope `workgroup` covers vector or scalar memory accesses, and the workgroup runs on one compute unit.",
        effect: "It does not wait for them, unless their storage class has other unfinished accesses too.",
        why: "All waves of the workgroup use the same first-level cache, which serves them in order.",
    }
    Acquire = "wait-acquire" {
        title: "After an acquire",
        when: "An access with `acquire` semantics, or an `s_wait_event`, has issued.",
        effect: "The next instruction gets the wait that a barrier of the same storage and scope would need.",
        why: "What follows an acquire may rely on what it saw, so it has to be complete first.",
    }
    Dealloc = "wait-dealloc" {
        title: "Before releasing registers",
        generations: Generations::since(Gfx11),
        when: "`sendmsg(dealloc_vgprs)` comes while scratch or spill accesses are unfinished.",
        effect: "A wait for them goes before it.",
        why: "The wave gives up its scratch memory with its registers, and another wave may get it next.",
    }
    Interlock = "wait-interlock" {
        title: "Leaving an ordered section",
        generations: Generations::since(Gfx9),
        when: "A shader with pixel interlock sends `ordered_ps_done`, or from GFX11 makes an export marked `done`.",
        effect: "It first waits for all vector loads and stores, and for all scalar loads if the shader reads buffers with them.",
        why: "That signal lets in the next wave that covers the same pixel, which must find this wave's accesses complete.",
    }
    Jump = "wait-jump" {
        title: "Before another shader part",
        when: "The program jumps away with `s_setpc_b64`, or reaches the end of a block of kind `end_with_regs`.",
        effect: "Every counter in use is drained.",
        why: "The code that runs next was compiled apart, and assumes that nothing is in flight.",
    }
    OrderedCount = "wait-ordered-count" {
        title: "Ordered GDS counter",
        generations: Generations::until(Gfx11_5),
        when: "A `ds_ordered_count` comes.",
        effect: "If it releases the counter, it first waits for the GDS accesses before it. If not, the next instruction waits for it.",
        why: "It takes or passes on the waves' turn at GDS, and the accesses must stay inside the turn.",
    }
    ScalarWriteback = "wait-scalar-writeback" {
        title: "Before a scalar cache write-back",
        generations: Generations::until(Gfx10_3),
        when: "`s_dcache_wb` comes while `lgkmcnt` is in use.",
        effect: "`lgkmcnt(0)` goes before it.",
        why: "A scalar store that is still on its way would miss the write-back.",
    }
    ScalarStore = "wait-scalar-store" {
        title: "Scalar load after a scalar store",
        generations: Generations::since(Gfx10),
        when: "A scalar load that may not be reordered follows such a scalar store.",
        effect: "`lgkmcnt(0)` goes before the load.",
        why: "Scalar accesses finish in any order, so the load might see the memory as it was before the store.",
    }
    Flat = "wait-flat" {
        title: "Counting past a flat load",
        generations: Generations::until(Gfx9),
        when: "A wait names `vmcnt` or `lgkmcnt` while a `flat_` load may be unfinished on that counter.",
        effect: "The count becomes 0.",
        why: "A flat address may lie in LDS or in memory, so the load can leave either queue out of turn.",
    }
    Explicit = "wait-explicit" {
        title: "A wait already in the code",
        when: "The code has a wait, from its author or from an earlier walk over a loop.",
        effect: "It takes effect like one of the pass's own, and is merged with whatever the next instruction needs.",
        why: "The pass cannot know what the wait is for, and one instruction can serve both purposes.",
    }
    ClauseHoist = "wait-clause-hoist" {
        title: "Waiting before a clause",
        when: "Memory instructions that could form a clause follow one another, and a later one needs a wait.",
        effect: "The wait goes before the first of them.",
        why: "Any instruction between them, even a wait, would end the clause.",
    }
    FoldInterp = "wait-fold-interp" {
        title: "Wait inside an interpolation",
        generations: Generations::since(Gfx11),
        when: "A `v_interp_…_inreg` needs a wait on `expcnt`.",
        effect: "The count goes in its `wait_exp:` field.",
        why: "That saves an instruction for each attribute of a pixel shader.",
    }
    Spelling = "wait-spelling" {
        title: "How a wait is written",
        when: "The counts for one place are known.",
        effect: "Up to GFX11.5 they become one `s_waitcnt`, after an `s_waitcnt_vscnt` for stores. GFX12 has an instruction per counter, and two that pair `dscnt` with `loadcnt` or `storecnt`.",
        why: "Each generation has its own wait instructions, and the pass uses as few as it can.",
    }
    Join = "wait-join" {
        title: "Where paths meet",
        when: "A block has several predecessors.",
        effect: "What is pending on any path is pending here, with the smallest count. Before GFX11, VGPRs follow only the paths that a single lane can take.",
        why: "One wait has to serve every path, but the two sides of a divergent `if` touch different lanes of a VGPR.",
    }
    Loop = "wait-loop" {
        title: "Round a loop",
        when: "More is pending at the end of a loop than was assumed at its top.",
        effect: "Its blocks are walked again, until nothing changes.",
        why: "An iteration starts with whatever the one before left in flight.",
    }
    LoopSticky = "wait-loop-sticky" {
        title: "Waits of an earlier walk stay",
        when: "A block is walked again.",
        effect: "Its waits can be tightened, but none is loosened or removed, even if a new wait makes it needless.",
        why: "Each walk works on the result of the last, and takes its waits for part of the program.",
        quirk: true,
    }
    LoopBarrierOnce = "wait-loop-barrier-once" {
        title: "A barrier is seen once",
        when: "A block that had a `p_barrier` is walked again.",
        effect: "The barrier does not wait for accesses that reach it only from the previous iteration.",
        why: "The first walk replaced the barrier with its wait, so later walks do not meet it.",
        quirk: true,
    }
    DiscardBlock = "wait-discard-block" {
        title: "The early exit block",
        when: "A block is of kind `discard_early_exit`.",
        effect: "It is left as it is.",
        why: "Jumps to it leave from the middle of other blocks, so it was made with waits that are safe from anywhere.",
    }
    Check = "wait-check" {
        title: "Judging a listing's waits",
        when: "Code has its waits already.",
        effect: "At each instruction, the count listed for each counter is compared with the count needed.",
        why: "A count that is too large is a race, and one that is too small stalls the wave for longer than it must.",
    }
    Missing = "wait-missing" {
        title: "Missing wait",
        when: "An instruction needs a smaller count than the waits before it give.",
        effect: "The finding names the instruction, the register, the operation that it races with and the count needed.",
        why: "The code works only as long as memory happens to answer in time.",
    }
    Exact = "wait-exact" {
        title: "Exact wait",
        when: "A listed count is the one that the next instruction needs.",
        effect: "The finding names what it waits for.",
        why: "A larger count would be unsafe, and a smaller one would stall for longer.",
    }
    Early = "wait-early" {
        title: "Wait moved before a clause",
        when: "A listed count is needed not by the next instruction, but by a later one of the same clause.",
        effect: "It counts as needed.",
        why: "Waiting a little early is the price of keeping the clause in one piece.",
    }
    Stronger = "wait-stronger" {
        title: "Stronger than the registers need",
        when: "A listed count is smaller than any register calls for.",
        effect: "The finding gives the count that would do, if one is needed at all.",
        why: "It may be waste, but it may also order memory for a barrier or work round a hazard, which the registers do not show.",
    }
    Recover = "wait-recover" {
        title: "Kept from the listing",
        when: "A finished listing has a wait that is stronger than its registers need.",
        effect: "That count is kept as it stands, and all other waits are taken out and derived again.",
        why: "A memory barrier is no machine instruction, so such a wait is all that a listing shows of it.",
    }
}
