//! The waits that the hardware leaves to the program in two of its modes. `data/rules/gfx12.md` has their longer texts.

use super::row::{Kind::Lock, *};
use crate::target::Generation::{Gfx12, Gfx12_5};
use crate::target::Generations;

hazards! { Locks:
    ExpertResult = "expert-result" {
        title: "Memory uses a VALU's result in mode 2",
        upstream: Some("SIInsertWaitcnts, VA_VDST"),
        generations: Generations::since(Gfx12),
        why: "In scheduling mode 2 the hardware does not hold a memory instruction back until the VALU has written its registers.",
        => Lock,
        verbs: ["writes @", "uses @"],
    }
    ExpertSource = "expert-source" {
        title: "A memory source is overwritten in mode 2",
        upstream: Some("SIInsertWaitcnts, VM_VSRC"),
        generations: Generations::since(Gfx12),
        why: "A memory instruction reads its VGPRs only when it leaves its queue, and in scheduling mode 2 nothing waits for that.",
        => Lock,
        verbs: ["reads @ some time after it issues", "overwrites @"],
    }
    ExpertValuSource = "expert-valu-source" {
        title: "A load overwrites a VALU's source in mode 2",
        upstream: Some("SIInsertWaitcnts, VA_VDST_RD"),
        generations: Generations::since(Gfx12),
        why: "A VALU may still be queued behind slow ones when the load returns, and would then read the new value.",
        undocumented: true,
        => Lock,
        verbs: ["reads @", "loads into @"],
    }
    WaitXcnt = "wait-xcnt" {
        title: "A register that a replay needs is overwritten",
        upstream: Some("SIInsertWaitcnts, X_CNT"),
        generations: Generations::only(Gfx12_5),
        why: "After a page fault an access is replayed, and reads its registers again.",
        => Lock,
        verbs: ["reads @, and again if it is replayed", "overwrites @"],
    }
}
