//! The rules of the cycle model.

use super::rule::catalogue;
use crate::target::Generation::{Gfx9, Gfx10, Gfx11};
use crate::target::Generations;

catalogue! { CycleRule, "cycles":
    Class = "cycle-class" {
        title: "Timing goes by class",
        upstream: Some("instr_class"),
        when: "An instruction is timed.",
        effect: "Its opcode decides its class. An unknown opcode is classed by its name.",
        why: "Opcodes that run on the same circuits take the same time.",
    }
    Cost = "cycle-cost" {
        title: "Latency and cost",
        upstream: Some("get_perf_info"),
        when: "An instruction is timed.",
        effect: "Its class gives a latency, and a cost on each unit that it uses. Arguments play no part, so every \
            `s_nop` costs the same.",
        why: "A pipelined unit takes new work well before the earlier result comes out.",
    }
    MemoryTime = "cycle-memory-time" {
        title: "Memory time",
        upstream: Some("get_wait_counter_info"),
        when: "A memory instruction issues.",
        effect: "Its counter gains an entry that completes after {cycles.latencies.vmem} cycles for vector memory, \
            {cycles.latencies.smem} for scalar memory ({cycles.latencies.smem_cached} if probably cached), \
            {cycles.latencies.lds} for LDS, {cycles.export_latency} for an export or {cycles.latencies.lds_direct} for \
            an LDS parameter load.",
        why: "Real times depend on caches and load, which a compiler cannot know, so it assumes typical ones.",
    }
    WaitExplicit = "cycle-wait-explicit" {
        title: "A wait sets a limit",
        when: "An instruction names a counter and a count.",
        effect: "Only that many of the counter's entries may stay unfinished.",
        why: "This is how a program makes sure that memory has answered.",
    }
    CounterFull = "cycle-counter-full" {
        title: "A full counter",
        when: "A memory instruction finds its counter at capacity.",
        effect: "It stalls until the oldest entry completes.",
        why: "The counter has only so many bits.",
    }
    Drain = "cycle-drain" {
        title: "The end waits for everything",
        when: "`s_endpgm` is reached.",
        effect: "It stalls until every counter is empty and every register is written.",
        why: "Work still in flight is part of the time that the wave takes.",
    }
    StallCounter = "cycle-stall-counter" {
        title: "Stall on a counter",
        when: "A counter has more entries than an instruction's limit allows.",
        effect: "The clock moves on to when all the older entries are complete.",
        why: "The wave cannot go on before memory answers, so a load's delay shows on the wait and not on the load.",
    }
    StallRegister = "cycle-stall-register" {
        title: "Stall on a register",
        generations: Generations::since(Gfx10),
        when: "An operand's value is not ready yet.",
        effect: "The clock moves on to when it is.",
        why: "RDNA can issue every cycle, while even simple vector arithmetic takes five to finish.",
    }
    GcnCadence = "cycle-gcn-cadence" {
        title: "Every fourth cycle",
        generations: Generations::until(Gfx9),
        when: "An instruction is due at a time that is not a multiple of 4.",
        effect: "The clock is rounded up to one.",
        why: "A GCN compute unit serves its four SIMDs in turn.",
    }
    StallUnit = "cycle-stall-unit" {
        title: "Stall on a unit",
        when: "A unit that the instruction needs is still busy.",
        effect: "The clock moves on to when it is free. The instruction then holds it for its own cost.",
        why: "Two instructions cannot use one unit at once.",
    }
    Issue = "cycle-issue" {
        title: "Issue",
        when: "An instruction has started.",
        effect: "The clock moves on by 1 on RDNA, and by the whole latency on GCN.",
        why: "RDNA overlaps one wave's instructions, and GCN does not.",
    }
    SecondPass = "cycle-second-pass" {
        title: "Wave64 runs twice",
        generations: Generations::since(Gfx10),
        when: "A vector, memory or export instruction runs in wave64, in a workgroup of more than 32 invocations.",
        effect: "It takes its units and issues a second time.",
        why: "The hardware handles 32 lanes at once.",
    }
    DualIssue = "cycle-dual-issue" {
        title: "Both halves at once",
        upstream: Some("is_dual_issue_capable"),
        generations: Generations::since(Gfx11),
        when: "A simple floating-point, 16-bit or move instruction without DPP runs in wave64.",
        effect: "It runs once instead of twice.",
        why: "A second, simpler ALU does the upper 32 lanes at the same time.",
    }
    Result = "cycle-result" {
        title: "When a result is ready",
        when: "An instruction that writes registers has issued.",
        effect: "They are ready at its start plus its latency, or plus its memory time if that is longer.",
        why: "Readers of those registers stall until then.",
    }
    Join = "cycle-join" {
        title: "Work in flight crosses blocks",
        when: "A block has predecessors earlier in the listing.",
        effect: "Each register, unit and counter entry starts with the latest time that any of them leaves it.",
        why: "The model does not know which way the wave came, so it takes the slowest.",
    }
    Weight = "cycle-weight" {
        title: "How often a block runs",
        when: "Blocks are added up.",
        effect: "One loop counts a block 8 times, two 32 times, and each further one doubles that. A uniform `if` arm \
            halves it, and a divergent one takes three quarters.",
        why: "Trip counts and branch odds are unknown when compiling, so fixed guesses stand in.",
    }
    Nesting = "cycle-nesting" {
        title: "Nesting from an earlier dump",
        when: "The text has a dump of the same shader from before lowering.",
        effect: "The loops and `if` arms around each block are read from that dump's block kinds and edges.",
        why: "No dump prints the depths, and the final listing has lost its empty blocks.",
    }
    NestingGuess = "cycle-nesting-guess" {
        title: "Nesting guessed",
        when: "There is only a final listing.",
        effect: "The first structure that fits its block numbers and kinds is taken. If none fits, nothing is nested.",
        why: "Blocks keep their numbers when others are removed, which usually leaves one structure that fits.",
    }
    Latency = "cycle-latency" {
        title: "Latency",
        upstream: Some("collect_preasm_stats"),
        when: "All blocks have been timed.",
        effect: "Each block's cycles are multiplied by its weight and added up.",
        why: "It estimates the time of one wave that has the GPU to itself.",
    }
    Throughput = "cycle-throughput" {
        title: "Inverse throughput",
        when: "The latency is known.",
        effect: "It is divided by the number of waves that can overlap, and scaled to 64 busy lanes. That number is \
            limited by the waves that fit, or by the busiest unit.",
        why: "While one wave stalls, others can use the units.",
    }
    Counts = "cycle-counts" {
        title: "Instruction counts",
        when: "Statistics are collected.",
        effect: "Each instruction counts once, wherever it is. A VOPD pair is one instruction.",
        why: "They measure the size of the code rather than its time.",
    }
    Clauses = "cycle-clauses" {
        title: "Clause counts",
        when: "Memory instructions follow one another with nothing in between.",
        effect: "Each that has no mate earlier in that run counts as one clause.",
        why: "For the same accesses, fewer clauses mean better use of the cache.",
    }
}
