//! The rules of `delays`: ALU delays and hard clauses. All of them are about speed, and none about correctness.

use super::rule::catalogue;
use crate::target::Generation::{Gfx10, Gfx10_3, Gfx11};
use crate::target::Generations;

const DELAYS: Generations = Generations::since(Gfx11);
const CLAUSES: Generations = Generations::since(Gfx10);

catalogue! { DelayRule, "delays":
    Timing = "delay-timing" {
        title: "How long a result takes",
        upstream: Some("get_cycle_info"),
        generations: DELAYS,
        when: "An ALU result is read after its estimated latency has passed, or after 5 VALU instructions or 4 transcendentals, counting its own.",
        effect: "It is taken to be ready, and gets no delay. The estimates ignore wave64 and dual issue.",
        why: "Other work has filled the gap, and `s_delay_alu` cannot point further back than that.",
    }
    Implicit = "delay-implicit" {
        title: "Stalls that happen anyway",
        upstream: Some("parse_depctr_wait"),
        generations: DELAYS,
        when: "An instruction makes the hardware wait for a whole group of ALU results, as a memory access does for all VALU results.",
        effect: "The time until the last of them is ready counts as passed.",
        why: "After such a stall the results are there, so a hint would announce nothing.",
        undocumented: true,
    }
    Need = "delay-need" {
        title: "Who needs a delay",
        generations: DELAYS,
        when: "A VALU or SALU instruction reads an ALU result that is not ready.",
        effect: "It needs a delay for the youngest such result of each pipeline: VALU, transcendental and SALU.",
        why: "An ALU instruction that stalls holds up the ALU for every wave, which other readers do not.",
    }
    MaskForward = "delay-mask-forward" {
        title: "Forwarded lane mask",
        generations: DELAYS,
        when: "A `v_cndmask` selects by a lane mask that a VALU instruction has just written.",
        effect: "That operand needs no delay.",
        why: "The mask takes a short cut from the comparison to the select.",
        undocumented: true,
    }
    Emit = "delay-emit" {
        title: "Announcing a dependency",
        upstream: Some("insert_delay_alu"),
        generations: DELAYS,
        when: "An instruction needs a delay.",
        effect: "An `s_delay_alu` with up to two conditions goes before it. Older results of the same pipelines then count as ready.",
        why: "Told in advance, the hardware runs another wave until the result is there; without the hint the code is as correct, but slower.",
    }
    Mark = "delay-mark" {
        title: "Results in flight",
        generations: DELAYS,
        when: "A VALU or SALU instruction writes a register.",
        effect: "The register is marked with the instruction's pipeline and latency. Marks that it still has from earlier writers are merged in, not replaced.",
        why: "The mark tells a later reader how far back the producer is and how long it still needs.",
    }
    Advance = "delay-advance" {
        title: "Time and distance",
        generations: DELAYS,
        when: "An instruction issues.",
        effect: "Its issue time passes. A {words.counted_valu} adds one to the distance of each VALU result, and a \
            transcendental also to that of each transcendental result.",
        why: "`s_delay_alu` names a producer by how many instructions of its pipeline back it is.",
    }
    Blocks = "delay-blocks" {
        title: "From block to block",
        generations: DELAYS,
        when: "A block ends.",
        effect: "Results in flight carry over to the next block of the listing, unless this one ends in `s_branch` or has no successor.",
        why: "Jumping takes longer than any ALU result, so a dependency can only bite when the wave runs straight on.",
    }
    Combine = "delay-combine" {
        title: "Two delays in one",
        upstream: Some("combine_delay_alu"),
        generations: DELAYS,
        when: "Two `s_delay_alu` with one condition each have at most 5 instructions between them.",
        effect: "The later one becomes the second condition of the earlier one, with a count of the instructions to skip.",
        why: "It says the same with one instruction fewer.",
    }
    ClauseMates = "clause-alike" {
        title: "Accesses that belong together",
        upstream: Some("should_form_clause"),
        when: "Two accesses have the same format, both load or both store, and use the same descriptor or plain addresses.",
        effect: "They may share a clause.",
        why: "They are likely to touch the same cache lines.",
    }
    ClauseKind = "clause-kind" {
        title: "Kinds of clause",
        generations: CLAUSES,
        when: "A memory instruction is considered for a clause.",
        effect: "It is scalar or vector. From GFX11 the vector kind is split into load, store, atomic, sample and BVH.",
        why: "The hardware defines a clause only for instructions of one kind.",
    }
    ClauseNoNsa = "clause-no-nsa" {
        title: "No scattered addresses",
        generations: Generations::only(Gfx10),
        when: "An image instruction's address registers are not consecutive.",
        effect: "It joins no clause.",
        why: "It needs the longer NSA encoding, which this generation mishandles in a clause.",
        undocumented: true,
    }
    ClauseGroup = "clause-group" {
        title: "Gathering a clause",
        upstream: Some("form_hard_clauses"),
        generations: CLAUSES,
        when: "Memory instructions of one kind directly follow one another, each a mate of the first.",
        effect: "They form a group of at most {delays.longest_clause_gfx10}, or {delays.longest_clause_since_gfx11} \
            from GFX11. Any other instruction ends it.",
        why: "A clause is an unbroken run, so the pass can only find what the schedulers have already put side by side.",
    }
    ClauseEmit = "clause-emit" {
        title: "Marking a clause",
        generations: CLAUSES,
        when: "A group has two members or more.",
        effect: "`s_clause` goes before it, with the number of members less one.",
        why: "No other wave's accesses get in between to evict their cache lines; without the hint the code is as correct, but may be slower.",
    }
    ClauseNoStores = "clause-no-stores" {
        title: "No clauses of stores",
        generations: Generations::between(Gfx10, Gfx10_3),
        when: "A group's members have no results.",
        effect: "It gets no `s_clause`.",
        why: "The compiler expects a gain on these generations only from loads.",
    }
}
