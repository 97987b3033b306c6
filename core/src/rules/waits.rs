//! The rules of `waits`, and those by which the waits of a listing are judged.

use super::rule::catalogue;
use crate::target::Generation::{Gfx9, Gfx10, Gfx10_3, Gfx11, Gfx11_5, Gfx12, Gfx12_5};
use crate::target::Generations;

catalogue! { WaitRule, "waits":
    Event = "wait-event" { title: "Kinds of operation", upstream: Some("wait_event") }
    LoadType = "wait-load-type" { title: "Types of vector load", upstream: Some("get_vmem_type"), undocumented: true }
    Entry = "wait-entry" { title: "State at the start" }
    Issue = "wait-issue" { title: "Counting operations", upstream: Some("update_counters") }
    Retire = "wait-retire" { title: "What a wait settles" }
    Read = "wait-read" { title: "Reading a pending result", upstream: Some("check_instr") }
    Overwrite = "wait-overwrite" { title: "Overwriting a pending register", upstream: Some("check_instr") }
    InOrderVmem = "wait-in-order-vmem" {
        title: "Two like loads into one register",
        generations: Generations::until(Gfx11_5),
    }
    InOrderDs = "wait-in-order-ds" { title: "Two LDS reads into one register" }
    Lanes = "wait-lanes" { title: "Pending in other lanes only" }
    OtherLanes = "wait-other-lanes" { title: "Two loads into different lanes" }
    OtherHalf = "wait-other-half" { title: "Two loads into different halves" }
    Barrier = "wait-barrier" { title: "Memory barrier", upstream: Some("perform_barrier") }
    BarrierDebt = "wait-barrier-debt" { title: "A barrier leaves a debt", upstream: Some("setup_barrier") }
    BarrierPay = "wait-barrier-pay" { title: "Paying a barrier's debt", upstream: Some("finish_barriers") }
    BarrierSamePath = "wait-barrier-same-path" { title: "Accesses that take one path" }
    BarrierSourceOnce = "wait-barrier-source-once" {
        title: "Accesses that have left the wave",
        generations: Generations::since(Gfx10),
    }
    BarrierAtomicOnly = "wait-barrier-atomic-only" { title: "Only atomics synchronise" }
    BarrierSubgroup = "wait-barrier-subgroup" { title: "Lanes of one wave meet" }
    BarrierSplit = "wait-barrier-split" { title: "A barrier in two halves", generations: Generations::since(Gfx12) }
    BarrierNarrow = "wait-barrier-narrow" { title: "Barrier within one wave" }
    BarrierOwnLds = "wait-barrier-own-lds" { title: "LDS of a one-wave workgroup" }
    BarrierSharedCache = "wait-barrier-shared-cache" {
        title: "Workgroup behind one cache",
        generations: Generations::until(Gfx10_3),
    }
    Acquire = "wait-acquire" { title: "After an acquire" }
    Dealloc = "wait-dealloc" { title: "Before releasing registers", generations: Generations::since(Gfx11) }
    Interlock = "wait-interlock" { title: "Leaving an ordered section", generations: Generations::since(Gfx9) }
    Jump = "wait-jump" { title: "Before another shader part" }
    OrderedCount = "wait-ordered-count" { title: "Ordered GDS counter", generations: Generations::until(Gfx11_5) }
    ScalarWriteback = "wait-scalar-writeback" {
        title: "Before a scalar cache write-back",
        generations: Generations::until(Gfx10_3),
    }
    ScalarStore = "wait-scalar-store" {
        title: "Scalar load after a scalar store",
        generations: Generations::since(Gfx10),
    }
    Flat = "wait-flat" { title: "Counting past a flat load", generations: Generations::until(Gfx9) }
    Explicit = "wait-explicit" { title: "A wait already in the code" }
    ClauseHoist = "wait-clause-hoist" { title: "Waiting before a clause" }
    FoldInterp = "wait-fold-interp" { title: "Wait inside an interpolation", generations: Generations::since(Gfx11) }
    Spelling = "wait-spelling" { title: "How a wait is written" }
    Join = "wait-join" { title: "Where paths meet" }
    Loop = "wait-loop" { title: "Round a loop" }
    LoopSticky = "wait-loop-sticky" { title: "Waits of an earlier walk stay", quirk: true }
    LoopBarrierOnce = "wait-loop-barrier-once" { title: "A barrier is seen once", quirk: true }
    DiscardBlock = "wait-discard-block" { title: "The early exit block" }
    Check = "wait-check" { title: "Judging a listing's waits" }
    Missing = "wait-missing" { title: "Missing wait" }
    Exact = "wait-exact" { title: "Exact wait" }
    Early = "wait-early" { title: "Wait moved before a clause" }
    Stronger = "wait-stronger" { title: "Stronger than the registers need" }
    Recover = "wait-recover" { title: "Kept from the listing" }
    // From here on, only `check` has them.
    FirstWrite = "barrier-first-write" {
        title: "No LDS write has finished before the barrier",
        why: "A barrier waits for waves and not for their accesses, so another wave may read LDS before the data is there.",
    }
    FirstFill = "first-fill-read" {
        title: "No load into LDS has finished before the first read",
        why: "A load into LDS has no register to wait for, and a read does not wait for it, so it finds the old contents.",
    }
    OpenWrite = "barrier-open-write" {
        title: "An LDS write is open at a barrier",
        why: "A barrier waits for waves and not for their accesses, so another wave may read LDS before the data is there.",
    }
    LeftWave = "barrier-same-path" {
        title: "An LDS write has left the wave",
        generations: Generations::since(Gfx10),
        why: "One compute unit keeps its LDS accesses in order once they have left their waves.",
    }
    BarrierDrains = "barrier-drains" {
        title: "Everything is done before a barrier",
        generations: Generations::until(Gfx9),
        why: "On these chips a wave cannot leave a barrier to handle a fault of an access that is still under way.",
    }
    LdsDma = "wait-lds-dma" {
        title: "LDS is used while a load fills it",
        why: "A load into LDS goes by way of memory, and LDS instructions overtake it.",
    }
    NeverWaited = "fill-never-waited" {
        title: "A loop never waits for its loads into LDS",
        why: "However many buffers there are, only a wait proves that one of them is full.",
    }
    ReleaseWriteback = "release-writeback" {
        title: "A release overtakes its write-back",
        why: "Whoever sees the release may read the data at once, while it is still in this device's cache.",
    }
    MayOrder = "wait-orders-memory" {
        title: "A wait that may order memory",
        why: "A fence leaves nothing in the code but such a wait, and the text does not say which accesses belong together.",
    }
    Gws = "wait-gws" {
        title: "After a global wave sync",
        generations: Generations::until(Gfx11_5),
        undocumented: true,
        why: "The instruction only sends a request, and it is the wait that holds the wave until the answer comes.",
    }
    VccHalf = "vcc-half-then-branch" {
        title: "Branching on a half-written `vcc`",
        generations: Generations::until(Gfx9),
        undocumented: true,
        why: "The branch tests a flag that is worked out only when both halves of `vcc` are written together.",
    }
    ScalarFlush = "scalar-store-then-end" {
        title: "A scalar store stays in its cache",
        generations: Generations::until(Gfx10),
        why: "The scalar cache keeps what is stored until it is told to write it back, and the end of a wave does not tell it.",
    }
    ExpertMode = "expert-mode" {
        title: "Scheduling mode 2",
        why: "The hardware's own guard is coarse, and holds the wave back more than a compiler knows to be needed.",
        generations: Generations::since(Gfx12),
    }
    VgprBanks = "vgpr-banks" {
        title: "Four banks of VGPRs",
        why: "The encodings are older than the large register file, and have no room for more bits.",
        generations: Generations::only(Gfx12_5),
    }
    PathRefute = "path-refute" {
        title: "A path that cannot run",
        why: "Generated kernels test one count many times, and no wave takes one test as true and the next as false.",
    }
    PathDoubt = "path-doubt" {
        title: "A path that may not run",
        why: "Two branches that hang on one value may always go together, in a way that comparing constants does not show.",
    }
}

impl WaitRule {
    /// Whether only `check` has it, and no pass adds what it asks for.
    pub fn is_only_checked(self) -> bool {
        self >= Self::FirstWrite
    }
}
