//! The rules of `hazards`: how the program is walked, then each generation's hazards in the order they are tried.

use super::rule::catalogue;
use crate::target::Generation::*;
use crate::target::Generations;

const GFX8_AND_9: Generations = Generations::until(Gfx9);
const GFX10: Generations = Generations::only(Gfx10);
const GFX11_AND_11_5: Generations = Generations::between(Gfx11, Gfx11_5);
const FROM_GFX11: Generations = Generations::since(Gfx11);
const GFX12: Generations = Generations::only(Gfx12);
/// ACO 25.0 knows no hazard on GFX10.3.
const WALKED: Generations = Generations::until(Gfx10).or(FROM_GFX11);

catalogue! { HazardRule, "hazards":
    JoinPredecessors = "join-predecessors" {
        title: "Hazards follow every way in",
        generations: WALKED,
        when: "A block begins, and something was still armed at the end of one of its linear predecessors.",
        effect: "The block inherits all of it. Where two ways in disagree, the more dangerous one counts. The state is \
            taken at a predecessor's end, even if the branch stands in its middle.",
        why: "Which branch the wave took is only known at run time, so the code has to be safe for each.",
    }
    LoopSecondVisit = "loop-second-visit" {
        title: "A loop is visited twice",
        generations: WALKED,
        when: "The walk has finished the last block of a loop.",
        effect: "The header is visited again, now knowing what the back edges bring. If it ends in a different state, \
            the rest of the loop is visited once more too. There is no third round.",
        why: "The top of a loop also runs after its bottom, which the first visit had not seen yet.",
    }
    LoopExtent = "loop-extent" {
        title: "Where a loop ends",
        generations: WALKED,
        when: "The `loop-header` and `loop-exit` marks do not pair up, because an empty exit block was left out.",
        effect: "The loop is taken to end at its last back edge, at the end of an inner loop, or at a `break` block \
            that follows those, whichever comes last.",
        why: "The compiler repeats a loop at its exit block, even one that the listing no longer shows.",
    }
    SearchBudget = "search-budget" {
        title: "A search gives up",
        generations: FROM_GFX11,
        when: "A backward search has passed 256 instructions or 32 blocks on one path without an answer.",
        effect: "The rule assumes that the hazard is there. No instruction is to blame.",
        why: "An occasional needless wait is the price of keeping compilation fast.",
    }
    ImplicitWait = "implicit-wait" {
        title: "Waits that come for free",
        generations: FROM_GFX11,
        when: "Vector memory, LDS and export instructions wait for `va_vdst`. Memory instructions, and scalar ones \
            that touch an SGPR or `vcc`, wait for `va_sdst` or `va_vcc`.",
        effect: "Whatever that counter guards is cleared, just as by an `s_waitcnt_depctr`.",
        why: "The hardware holds these instructions back until the counter is zero anyway.",
    }
    ForceWaitdeps = "force-waitdeps" {
        title: "Wait for everything, everywhere",
        upstream: Some("ACO_DEBUG=force-waitdeps"),
        generations: GFX10.or(FROM_GFX11),
        when: "The switch is on, and the pass visits any instruction.",
        effect: "An `s_waitcnt_depctr` with every field at 0 goes in front of it. A repeat visit does so again, also \
            for the waits of the visit before. The ordinary rules still run.",
        why: "It is a debugging aid: a glitch that goes away with it points to a hazard that the compiler misses.",
    }

    ValuSgprThenVmem = "valu-sgpr-then-vmem" {
        title: "VALU writes an SGPR, memory reads it",
        generations: GFX8_AND_9,
        when: "A vector memory instruction reads a scalar register fewer than 5 wait states after a VALU wrote it.",
        effect: "An `s_nop` supplies the missing wait states.",
        why: "A VALU result takes several cycles to arrive in the scalar file, and nothing holds the reader back.",
        undocumented: true,
    }
    ValuSgprThenLaneSelect = "valu-sgpr-then-lane-select" {
        title: "VALU writes a lane number",
        generations: GFX8_AND_9,
        when: "`v_readlane_b32` or `v_writelane_b32` takes its lane number from a register fewer than 4 wait states \
            after a VALU wrote it.",
        effect: "An `s_nop` supplies the missing wait states.",
        why: "The lane is chosen as the instruction starts, when the register may still hold its old value.",
        undocumented: true,
    }
    ValuVgprThenDpp = "valu-vgpr-then-dpp" {
        title: "VALU writes a VGPR, DPP reads it",
        generations: GFX8_AND_9,
        when: "A DPP instruction's first operand was written by a VALU or an interpolation fewer than 2 wait states ago.",
        effect: "An `s_nop` supplies the missing wait states.",
        why: "A fresh result is passed on only within its own lane, and DPP fetches from other lanes.",
        undocumented: true,
    }
    ValuExecThenDpp = "valu-exec-then-dpp" {
        title: "VALU writes exec, DPP follows",
        generations: GFX8_AND_9,
        when: "A DPP instruction comes fewer than 5 wait states after a VALU wrote `exec`.",
        effect: "An `s_nop` supplies the missing wait states.",
        why: "DPP must know which lanes are active sooner than other instructions do.",
        undocumented: true,
    }
    ValuVccThenDivFmas = "valu-vcc-then-div-fmas" {
        title: "VALU writes vcc, v_div_fmas follows",
        generations: GFX8_AND_9,
        when: "`v_div_fmas_f32` or `v_div_fmas_f64` comes fewer than 4 wait states after a VALU wrote `vcc`.",
        effect: "An `s_nop` supplies the missing wait states.",
        why: "`v_div_fmas` reads `vcc` by a side route that sees only finished writes.",
        undocumented: true,
    }
    WideStoreThenDataWrite = "wide-store-then-data-write" {
        title: "A wide store's data is overwritten",
        generations: GFX8_AND_9,
        when: "A VALU or an interpolation overwrites a VGPR that the store just before it takes data from, and that \
            data is more than two VGPRs wide. Image stores, and buffer stores with an SGPR offset, do not count.",
        effect: "An `s_nop` goes between them.",
        why: "More than 64 bits per lane cannot all be fetched at once, so the last of them could already be new.",
        undocumented: true,
    }
    SaluM0ThenMessage = "salu-m0-then-message" {
        title: "SALU writes m0, a message follows",
        generations: GFX8_AND_9,
        when: "`s_sendmsg`, `s_ttracedata` or a GDS instruction directly follows a scalar write of `m0`.",
        effect: "An `s_nop` goes between them.",
        why: "These instructions pick up `m0` one cycle too soon to see the new value.",
        undocumented: true,
    }
    SaluM0ThenLds = "salu-m0-then-lds" {
        title: "SALU writes m0, LDS uses it",
        generations: Generations::only(Gfx9),
        when: "An interpolation, an `addtid` access or a transfer between memory and LDS directly follows a scalar \
            write of `m0`.",
        effect: "An `s_nop` goes between them.",
        why: "The LDS address comes from `m0`, and would be formed from its old value.",
        undocumented: true,
    }
    SaluM0ThenMovrel = "salu-m0-then-movrel" {
        title: "SALU writes m0, s_movrel uses it",
        generations: Generations::only(Gfx9),
        when: "`s_movrels` or `s_movreld` directly follows a scalar write of `m0`.",
        effect: "An `s_nop` goes between them.",
        why: "`m0` says which register to move, and the old value would pick the wrong one.",
        undocumented: true,
    }
    SetregThenGetsetreg = "setreg-then-getsetreg" {
        title: "Hardware registers in quick succession",
        generations: GFX8_AND_9,
        when: "`s_getreg` or `s_setreg` comes fewer than 2 wait states after an `s_setreg`, whichever registers they name.",
        effect: "An `s_nop` supplies the missing wait states.",
        why: "A write to a hardware register needs two more cycles to finish.",
        undocumented: true,
    }
    VskipThenVector = "vskip-then-vector" {
        title: "The VSKIP bit changes",
        generations: GFX8_AND_9,
        when: "Anything but a scalar instruction comes fewer than 2 wait states after an `s_setreg` of bit 28 of `MODE`.",
        effect: "An `s_nop` supplies the missing wait states.",
        why: "That bit decides whether vector instructions run at all, and the next two would go by its old value.",
        undocumented: true,
    }
    SmemClauseBreak = "smem-clause-break" {
        title: "Scalar stores stand alone",
        generations: GFX8_AND_9,
        when: "Two scalar memory instructions are neighbours, and one of them is an atomic or has no result.",
        effect: "An `s_nop` goes between them.",
        why: "Neighbours form a clause, whose members may run in any order or twice, which only plain loads can bear.",
        undocumented: true,
    }
    SmemClauseXnack = "smem-clause-xnack" {
        title: "A replayed clause needs its inputs",
        generations: GFX8_AND_9,
        when: "On an APU with XNACK, a scalar load reads a register written earlier in its run of loads, or writes one \
            that the run has read or written.",
        effect: "An `s_nop` ends the run, and the load starts a new one.",
        why: "After a page fault the whole run starts over, so it must not have changed its own addresses.",
    }
    ResolveAllGfx8 = "resolve-all-gfx8" {
        title: "Leaving for unknown code",
        generations: GFX8_AND_9,
        when: "Control leaves by `s_setpc_b64`, or runs off the end of the program, while wait states are still owed.",
        effect: "One `s_nop` covers the longest of them.",
        why: "The code that runs next was compiled separately and assumes that nothing is pending.",
    }

    VmemToScalarWrite = "vmem-to-scalar-write" {
        title: "Memory reads an SGPR, SALU overwrites it",
        upstream: Some("VMEMtoScalarWriteHazard"),
        generations: GFX10,
        when: "A scalar instruction writes a register, `exec` included, that an earlier vector memory or LDS \
            instruction reads, with no VALU and no wait for that access in between.",
        effect: "`s_waitcnt_depctr vm_vsrc(0)` goes in front of the write.",
        why: "The access may still be queued without having fetched its scalar operands, and would get the new value.",
        undocumented: true,
    }
    VcmpxPermlaneGfx10 = "vcmpx-permlane-gfx10" {
        title: "v_permlane after v_cmpx",
        upstream: Some("VcmpxPermlaneHazard"),
        generations: GFX10,
        when: "`v_permlane16_b32` or `v_permlanex16_b32` is the next VALU after a compare that writes `exec`. A \
            `v_nop` between them does not count.",
        effect: "A `v_mov_b32` of the permutation's first operand onto itself goes between them.",
        why: "The permutation could still see the lanes that were active before the compare.",
        undocumented: true,
    }
    VcmpxExecWar = "vcmpx-exec-war" {
        title: "SALU reads exec, VALU overwrites it",
        upstream: Some("VcmpxExecWARHazard"),
        generations: GFX10,
        when: "A VALU writes `exec` after an instruction of another unit named it as an operand, and no VALU has \
            written another scalar register since.",
        effect: "`s_waitcnt_depctr sa_sdst(0)` goes in front of the VALU.",
        why: "The two units run side by side, so the earlier reader could be handed the later mask.",
        undocumented: true,
    }
    SmemToVectorWrite = "smem-to-vector-write" {
        title: "SMEM reads an SGPR, VALU overwrites it",
        upstream: Some("SMEMtoVectorWriteHazard"),
        generations: GFX10,
        when: "A VALU writes a register that an earlier scalar memory instruction reads, with no scalar result and no \
            `lgkmcnt(0)` in between. A carry-out in the short encoding does not count.",
        effect: "`s_mov_b32` to `null` goes in front of the VALU.",
        why: "The scalar access could end up using the VALU's result as its address.",
        undocumented: true,
    }
    LdsBranchVmemWar = "lds-branch-vmem-war" {
        title: "LDS and memory across a branch",
        upstream: Some("LdsBranchVmemWARHazard"),
        generations: GFX10,
        when: "An LDS access and a vector memory access follow each other, in either order, with a branch between \
            them. Their registers and addresses do not matter.",
        effect: "`s_waitcnt_vscnt null, 0` goes in front of the second, even if both are loads.",
        why: "What keeps these two kinds of access in order does not survive a branch.",
        undocumented: true,
    }
    NsaToVmem = "nsa-to-vmem" {
        title: "A buffer access after a long image instruction",
        upstream: Some("NSAToVMEMBug"),
        generations: GFX10,
        when: "A buffer instruction whose offset has bit 1 or 2 set directly follows an image instruction with six or \
            more addresses that are not in consecutive registers.",
        effect: "An `s_nop` goes between them.",
        why: "Behind so long an encoding, the chip can misread the buffer instruction.",
        undocumented: true,
    }
    NsaAfterWritelane = "nsa-after-writelane" {
        title: "An NSA image instruction after v_writelane",
        upstream: Some("waNsaCannotFollowWritelane"),
        generations: GFX10,
        when: "An image instruction whose addresses are not in consecutive registers directly follows `v_writelane_b32`.",
        effect: "An `s_nop` goes between them.",
        why: "AMD names this pair as one to keep apart, and gives no reason.",
        undocumented: true,
    }
    ResolveAllGfx10 = "resolve-all-gfx10" {
        title: "Leaving for unknown code",
        generations: GFX10,
        when: "Control leaves by `s_setpc_b64`, or runs off the end of the program, while a hazard is armed.",
        effect: "Each armed hazard gets its mitigation now.",
        why: "The code that runs next was compiled separately and assumes that nothing is pending.",
    }

    DeallocVgprsNop = "dealloc-vgprs-nop" {
        title: "A pause before freeing the VGPRs",
        generations: FROM_GFX11,
        when: "`s_sendmsg sendmsg(dealloc_vgprs)` does not directly follow an `s_nop`.",
        effect: "An `s_nop` goes in front of it.",
        why: "Handing the registers back is only reliable after a cycle in which the wave did nothing.",
        undocumented: true,
    }
    VcmpxPermlaneGfx11 = "vcmpx-permlane-gfx11" {
        title: "v_permlane after v_cmpx",
        upstream: Some("VcmpxPermlaneHazard"),
        generations: FROM_GFX11,
        when: "A `v_permlane` instruction is the next VALU after a compare that writes `exec`.",
        effect: "A `v_nop` goes between them.",
        why: "The permutation could still see the lanes that were active before the compare.",
        undocumented: true,
    }
    LdsDirectValu = "lds-direct-valu" {
        title: "LDS-direct overwrites a VALU's register",
        upstream: Some("LdsDirectVALUHazard"),
        generations: FROM_GFX11,
        when: "An LDS-direct load writes a VGPR that a recent VALU reads or writes, and nothing between them waits \
            for `va_vdst`.",
        effect: "The load's `wait_vdst` becomes the number of VALUs between the two, or 0 if a transcendental is involved.",
        why: "The load does not queue behind VALU work, so it could replace a value that is still needed.",
        undocumented: true,
    }
    ValuTransUse = "valu-trans-use" {
        title: "A transcendental's result is read too soon",
        upstream: Some("VALUTransUseHazard"),
        generations: Generations::only(Gfx11),
        when: "A VALU reads the result of a transcendental with at most 5 VALUs, and at most 1 other transcendental, \
            between them, and nothing there waits for `va_vdst`.",
        effect: "`s_waitcnt_depctr va_vdst(0)` goes in front of the reader.",
        why: "Transcendentals take longer than other VALUs, and this generation may let a reader start before they end.",
        undocumented: true,
    }
    ValuPartialForwarding = "valu-partial-forwarding" {
        title: "Two fresh sources under different masks",
        upstream: Some("VALUPartialForwardingHazard"),
        generations: GFX11_AND_11_5,
        when: "In wave64, a VALU reads two VGPRs that were written on either side of a scalar write of `exec`, with at \
            most 2 VALUs between the writes and at most 4 after the second.",
        effect: "`s_waitcnt_depctr va_vdst(0)` goes in front of the reader.",
        why: "Fresh results are handed over 32 lanes at a time, and a change of mask between two of them confuses that.",
        undocumented: true,
    }
    ValuMaskWriteSalu = "valu-mask-write-salu" {
        title: "SALU overwrites a lane mask in use",
        upstream: Some("VALUMaskWriteHazard"),
        generations: GFX11_AND_11_5,
        when: "In wave64, a VALU reads a register as its lane mask, a SALU overwrites it before any other VALU has \
            read a scalar register, and then an ALU instruction reads it.",
        effect: "`s_waitcnt_depctr sa_sdst(0)` goes in front of the last reader.",
        why: "While the second half of the wave still needs the old mask, the hardware can miss that a new one is coming.",
        undocumented: true,
    }
    ValuMaskWriteValu = "valu-mask-write-valu" {
        title: "VALU overwrites a lane mask in use",
        upstream: Some("VALUMaskWriteHazard"),
        generations: GFX11_AND_11_5,
        when: "In wave64, a VALU reads a register as its lane mask, a VALU overwrites it before any other has read a \
            scalar register, and then an ALU instruction reads it.",
        effect: "`s_waitcnt_depctr` with `va_vcc(0)` for `vcc`, or else `va_sdst(0)`, goes in front of the last reader.",
        why: "While the second half of the wave still needs the old mask, the hardware can miss that a new one is coming.",
        undocumented: true,
    }
    ValuReadSgprSalu = "valu-read-sgpr-salu" {
        title: "SALU writes an SGPR that a VALU once read",
        upstream: Some("VALUReadSGPRHazard"),
        generations: GFX12,
        when: "A VALU has read either register of an SGPR pair at any earlier time, a SALU writes one of them, and it \
            is read within 10 SALUs by a VALU or within 9 by a SALU.",
        effect: "`s_waitcnt_depctr sa_sdst(0)` goes in front of the reader.",
        why: "A VALU's read can upset the record of pending writes to that pair, so a reader may not be made to wait.",
        undocumented: true,
    }
    ValuReadSgprValu = "valu-read-sgpr-valu" {
        title: "VALU writes an SGPR that a VALU once read",
        upstream: Some("VALUReadSGPRHazard"),
        generations: GFX12,
        when: "A VALU has read either register of an SGPR pair at any earlier time, a VALU's first result goes there, \
            and a VALU reads it before anything has waited for that write.",
        effect: "`s_waitcnt_depctr` with `va_vcc(0)` for `vcc`, or else `va_sdst(0)`, goes in front of the reader.",
        why: "A VALU's read can upset the record of pending writes to that pair, so a reader may not be made to wait.",
        undocumented: true,
    }
    LdsDirectVmem = "lds-direct-vmem" {
        title: "LDS-direct overwrites a memory operand",
        upstream: Some("LdsDirectVMEMHazard"),
        generations: GFX11_AND_11_5,
        when: "An LDS-direct load writes a VGPR that an earlier vector memory or LDS instruction uses, with no VALU, \
            export or wait for that access in between.",
        effect: "`s_waitcnt_depctr vm_vsrc(0)` goes in front of the load.",
        why: "The access may still be queued without having fetched that register, and would get the new value.",
        undocumented: true,
    }
    LdsDirectVmemGfx12 = "lds-direct-vmem-gfx12" {
        title: "LDS-direct overwrites a memory operand",
        upstream: Some("LdsDirectVMEMHazard"),
        generations: GFX12,
        when: "An LDS-direct load writes a VGPR that an earlier vector memory or LDS instruction uses, with no VALU, \
            export or wait for that access in between.",
        effect: "The load gets `wait_vsrc:0`, so no instruction is added.",
        why: "The access may still be queued without having fetched that register, and would get the new value.",
        undocumented: true,
    }
    WmmaResultAsInput = "wmma-result-as-input" {
        title: "A matrix product is multiplied at once",
        upstream: Some("WMMA hazards"),
        generations: FROM_GFX11,
        when: "The next VALU after a matrix multiply is another one, and takes that result as a factor or as its \
            sparse index.",
        effect: "A `v_nop` goes between them.",
        why: "Only the accumulator input has a direct path from the multiply before.",
        undocumented: true,
    }
    ResolveAllGfx11 = "resolve-all-gfx11" {
        title: "Leaving for unknown code",
        generations: FROM_GFX11,
        when: "Control leaves by `s_setpc_b64`, or runs off the end of the program, while a hazard is armed or a VALU \
            may be unfinished.",
        effect: "Each gets its mitigation now. A lane mask in use is retired by a `v_xor3_b32` that changes nothing.",
        why: "The code that runs next was compiled separately and assumes that nothing is pending.",
    }

    ExportPriorityEntry = "export-priority-entry" {
        title: "Exporting stages run at priority 2",
        upstream: Some("RequiredExportPriority"),
        generations: Generations::only(Gfx11_5),
        when: "A pixel or NGG shader starts without setting its priority, or sets it below 2.",
        effect: "`s_setprio 2` becomes the first instruction, and lower priorities are raised to 2.",
        why: "The workaround for exports lowers the priority for a moment, so it has to be high the rest of the time.",
        undocumented: true,
    }
    ExportPriority = "export-priority" {
        title: "Step aside after exporting",
        upstream: Some("RequiredExportPriority"),
        generations: Generations::only(Gfx11_5),
        when: "A run of exports ends in a pixel or NGG shader.",
        effect: "The wave drops to priority 0 and idles for two `s_nop`s. Unless the program ends there, it first \
            waits for the exports, and returns to priority 2 afterwards.",
        why: "This chip needs a wave that has just exported to give other waves a turn.",
        undocumented: true,
    }
}
