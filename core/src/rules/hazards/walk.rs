//! The rules about how the pass walks a program, whatever the hazard.

use super::row::{File, Hazard, HazardRule, Kind::*, hazards};
use crate::target::Generation::*;
use crate::target::Generations;

const GFX11_TO_12: Generations = Generations::between(Gfx11, Gfx12);

hazards! { Walk:
    JoinPredecessors = "join-predecessors" {
        title: "Hazards follow every way in",
        when: "A block begins, and something was still armed at the end of a block from which the wave can come here.",
        effect: "All of those hazards count as armed here too. Where two ways in disagree, the more dangerous one \
            counts. The pass goes by the end of the earlier block, even if the branch stands in its middle.",
        why: "Which branch the wave took is only known at run time, so the code has to be safe for each.",
        => Habit,
    }
    LoopSecondVisit = "loop-second-visit" {
        title: "A loop is visited twice",
        when: "The pass has finished the last block of a loop.",
        effect: "The loop's first block is visited again, now with the hazards that are armed at the jumps back to \
            it. If it ends with different hazards armed, \
            the rest of the loop is visited once more too. There is no third round.",
        why: "The top of a loop also runs after its bottom, which the first visit had not seen yet.",
        => Habit,
    }
    LoopExtent = "loop-extent" {
        title: "Where a loop ends",
        when: "The `loop-header` and `loop-exit` marks do not pair up, because an empty exit block was left out.",
        effect: "The loop is taken to end at its last jump back to the start, at the end of an inner loop, or at a \
            `break` block \
            that follows those, whichever comes last.",
        why: "The compiler starts its second visit to a loop when it reaches the block after the loop, even a block \
            that the listing no longer shows.",
        => Habit,
    }
    SearchBudget = "search-budget" {
        title: "A search gives up",
        generations: GFX11_TO_12,
        when: "A backward search has passed 256 instructions or 32 blocks on one path without an answer.",
        effect: "The rule assumes that the hazard is there. No instruction is to blame.",
        why: "An occasional needless wait is the price of keeping compilation fast.",
        => Habit,
    }
    LlvmSearch = "llvm-search" {
        title: "LLVM searches backwards",
        upstream: Some("getWaitStatesSince"),
        generations: Generations::since(Gfx9),
        why: "Entering each block once keeps the search short, at the price of missing a shorter path that comes later.",
        quirk: true,
        => Habit,
    }
    ImplicitWait = "implicit-wait" {
        title: "Waits that come for free",
        generations: GFX11_TO_12,
        when: "Vector memory, LDS and export instructions wait for `va_vdst`. Memory instructions, and scalar ones \
            that touch an SGPR or `vcc`, wait for `va_sdst` or `va_vcc`.",
        effect: "Every hazard that a wait for that counter would end is ended, just as by an `s_waitcnt_depctr`.",
        why: "The hardware holds these instructions back until the counter is zero anyway.",
        => Habit,
    }
    OwnWaitExcuses = "own-wait-excuses" {
        title: "The reader waits anyway",
        generations: GFX11_TO_12,
        when: "An instruction reads a scalar register too soon after a VALU wrote it, but already waits for `va_sdst` or \
            `va_vcc`, as a SALU does for the registers that it names.",
        effect: "It gets no `s_waitcnt_depctr` for that counter.",
        why: "The hardware holds it back until the write is done, so a second wait would add nothing.",
        => Habit,
    }
    MaskWriteBlindSpot = "mask-write-blind-spot" {
        title: "The highest lane masks go unwatched",
        generations: Generations::between(Gfx11, Gfx11_5),
        when: "An NGG shader has a `gds` instruction, as transform feedback does, and an overwritten lane mask is read from \
            `s104`, `s105` or `vcc`.",
        effect: "The wait that `valu-mask-write-salu` or `valu-mask-write-valu` asks for is left out. `check` reports it.",
        why: "The compiler keeps four SGPRs back in such a shader, and mistakes the lowered limit for the end of the \
            registers that can have this hazard.",
        quirk: true,
        => Habit,
    }
    ExportPriorityLatch = "export-priority-latch" {
        title: "A loop is mistaken for the end",
        generations: Generations::only(Gfx11_5),
        when: "A `loop-latch` block ends with an export, and the next block in the listing holds only `s_endpgm`.",
        effect: "`export-priority` writes its short form, which neither waits for the export nor returns to priority 2. \
            `check` reports it.",
        why: "The compiler looks down the listing, but the assembler moves a latch (the block that leads back to a \
            loop's start) to the top of its loop, so the loop runs next.",
        quirk: true,
        => Habit,
    }
    ForceWaitdeps = "force-waitdeps" {
        title: "Wait for everything, everywhere",
        upstream: Some("ACO_DEBUG=force-waitdeps"),
        generations: Generations::since(Gfx10),
        when: "The switch is on, and the pass visits any instruction. It visits none on GFX10.3.",
        effect: "An `s_waitcnt_depctr` with every field at 0 goes in front of it. A repeat visit does so again, also \
            for the waits of the visit before. The ordinary rules still run.",
        why: "It is a debugging aid: a glitch that goes away with it points to a hazard that the compiler misses.",
        => ForcedWait,
    }
}
