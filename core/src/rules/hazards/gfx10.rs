//! The hazards of GFX10.

use super::classes::{any_reg, is_exec_compare, is_queued};
use super::cure::Cure;
use super::row::{Kind::Pair, Regs::*, *};
use crate::ir::{Counter, DepctrField::*, Instr, Op, OpFlags, Reg, RegRange};
use crate::target::Generation::*;
use crate::target::Generations;

const GFX10: Generations = Generations::only(Gfx10);
const GFX10_AND_10_3: Generations = Generations::between(Gfx10, Gfx10_3);

hazards! { Gfx10:
    VmemToScalarWrite = "vmem-to-scalar-write" {
        title: "Memory reads an SGPR, SALU overwrites it",
        upstream: Some("VMEMtoScalarWriteHazard"),
        generations: GFX10,
        when: "A scalar instruction writes a register, `exec` included, that an earlier vector memory or LDS \
            instruction reads, with no VALU and no wait for that access in between.",
        effect: "`s_waitcnt_depctr vm_vsrc(0)` goes in front of the write.",
        why: "The access may still be queued without having fetched its scalar operands, and would get the new value.",
        undocumented: true,
        => Pair(&[Case {
            first: Side(is_queued, &[Operands(Reg::is_scalar), LaneMask]),
            second: Side(|it| it.is_salu() || it.is_smem(), &[Results(any_reg)]),
            armed: queued("may read @ some time after it starts, so for now a scalar write there is unsafe"),
        }]),
        window: Window::Queued,
        cleared_by: |it| it.is_valu().then_some(Relief::Valu),
        cure: Cure::Depctr(VmVsrc),
        verbs: ["reads @", "overwrites @"],
        cause: "overwrites @, which {first} may not have read yet{implied exec}",
        way_out: "Any VALU between them would have cleared it, as would a wait for the access to finish.",
    }
    VcmpxPermlaneGfx10 = "vcmpx-permlane-gfx10" {
        title: "v_permlane after v_cmpx",
        upstream: Some("VcmpxPermlaneHazard"),
        generations: GFX10,
        when: "`v_permlane16_b32` or `v_permlanex16_b32` is the next VALU after a compare that writes `exec`. A \
            `v_nop` between them does not count.",
        effect: "A `v_mov_b32` that copies the first operand of `v_permlane` onto itself goes between them.",
        why: "`v_permlane` exchanges values between lanes, and could still go by the lanes that were active before \
            the compare.",
        undocumented: true,
        => Pair(&[Case {
            first: Side(is_exec_compare, &[]),
            second: Side(|it| matches!(it.op(), Op::V_PERMLANE16_B32 | Op::V_PERMLANEX16_B32), &[]),
            armed: armed("vcmpx", "`exec` written", "writes `exec`, so the next VALU must not be a `v_permlane`"),
        }]),
        // This chip discards a `v_nop` before it reaches the ALU.
        cleared_by: |it| (it.is_valu() && it.op() != Op::V_NOP).then_some(Relief::Valu),
        cure: Cure::SelfMove,
        verbs: ["writes `exec`", "permutes lanes"],
        cause: "is the first VALU after {first} wrote `exec`, and could use the old mask",
        way_out: "Any VALU but `v_nop` between them would have been enough, so the compiler adds a move that changes \
            nothing.",
    }
    VcmpxExecWar = "vcmpx-exec-war" {
        title: "SALU reads exec, VALU overwrites it",
        upstream: Some("VcmpxExecWARHazard"),
        generations: GFX10,
        when: "A VALU writes `exec` after an instruction of another unit named it as an operand, and no VALU has \
            written another scalar register since.",
        effect: "`s_waitcnt_depctr sa_sdst(0)` goes in front of the VALU.",
        why: "The two units run side by side, so the earlier instruction could get the new value of `exec` in place \
            of the old.",
        undocumented: true,
        => Pair(&[Case {
            first: Side(|it| !it.is_valu() && it.names_exec(), &[Exec]),
            second: Side(|it| it.is_valu() && it.writes_exec(), &[Results(any_reg)]),
            armed: armed("exec-read", "`exec` read", "reads `exec`, so for now it is unsafe for a VALU to write it"),
        }]),
        cleared_by: |it| (it.is_valu() && it.writes().any(Reg::is_scalar)).then_some(Relief::ScalarResult),
        cure: Cure::Depctr(SaSdst),
        verbs: ["reads @", "overwrites @"],
        cause: "overwrites `exec`, which {first} may not have read yet",
        way_out: "A VALU between them that writes another scalar register would have cleared it.",
    }
    SmemToVectorWrite = "smem-to-vector-write" {
        title: "SMEM reads an SGPR, VALU overwrites it",
        upstream: Some("SMEMtoVectorWriteHazard"),
        generations: GFX10,
        when: "A VALU writes a register that an earlier scalar memory instruction reads, with no scalar result and no \
            `lgkmcnt(0)` in between. The carry that an addition writes to `vcc` does not count if the addition has \
            its short, 32-bit encoding.",
        effect: "An `s_mov_b32` to `null`, which changes nothing, goes in front of the VALU.",
        why: "The scalar access could end up using the VALU's result as its address.",
        undocumented: true,
        => Pair(&[Case {
            first: Side(Instr::is_smem, &[Operands(Reg::is_scalar)]),
            second: Side(encodes_scalar_result, &[Results(any_reg)]),
            armed: armed("smem-source", "read by SMEM", "may read @ some time after it starts, so for now a VALU's \
                write there is unsafe"),
        }]),
        window: Window::Drained(Counter::Lgkm),
        cleared_by: |it| (it.is_salu() && !it.definitions.is_empty()).then_some(Relief::ScalarResult),
        cure: Cure::NullMove,
        verbs: ["reads @", "overwrites @"],
        cause: "overwrites @, which {first} may not have read yet",
        way_out: "Any SALU with a result between them would have cleared it, as would `lgkmcnt(0)`.",
    }
    LdsBranchVmemWar = "lds-branch-vmem-war" {
        title: "LDS and memory across a branch",
        upstream: Some("LdsBranchVmemWARHazard"),
        generations: GFX10,
        when: "An LDS access and a vector memory access follow each other, in either order, with a branch between \
            them. Their registers and addresses do not matter.",
        effect: "`s_waitcnt_vscnt null, 0` goes in front of the second, even if both are loads.",
        why: "The hardware normally keeps these two kinds of access in order, but loses track of that at a branch.",
        undocumented: true,
        => Kind::Staged(Staged::AccessesAcrossBranch),
        cure: Cure::Drain(Counter::Vs),
        verbs: ["accesses {memory}", "accesses {memory}"],
        other_verbs: &["branches"],
        cause: "accesses {memory} after {first} accessed {first's memory}, and the branch {partner} lies between them",
        partner: "the branch",
        way_out: "Without the branch nothing would be needed. What the two access plays no part.",
    }
    NsaToVmem = "nsa-to-vmem" {
        title: "A buffer access after a long image instruction",
        upstream: Some("NSAToVMEMBug"),
        generations: GFX10,
        when: "A buffer instruction whose offset has bit 1 or 2 set directly follows an image instruction with six or \
            more addresses that are not in consecutive registers.",
        effect: "An `s_nop` goes between them.",
        why: "Such an image instruction takes up unusually many bytes, and the chip can misread the buffer \
            instruction that follows it.",
        undocumented: true,
        => Pair(&[Case {
            first: Side(is_long_nsa, &[]),
            second: Side(|it| it.is_buffer() && it.modifiers.number("offset").is_some_and(|by| by & 0b110 != 0), &[]),
            armed: armed("long-nsa", "long encoding",
                "has a very long encoding, which some buffer instructions must not follow directly"),
        }]),
        window: Window::WaitStates(1),
        cure: Cure::Nop,
        verbs: ["has six or more scattered addresses", "has an offset with bit 1 or 2 set"],
        cause: "directly follows the long image instruction {first}, and its offset {offset} has bit 1 or 2 set",
        way_out: "Any instruction between them would have done as well.",
    }
    NsaAfterWritelane = "nsa-after-writelane" {
        title: "An NSA image instruction after v_writelane",
        upstream: Some("waNsaCannotFollowWritelane"),
        generations: GFX10,
        when: "An image instruction whose addresses are not in consecutive registers directly follows `v_writelane_b32`.",
        effect: "An `s_nop` goes between them.",
        why: "AMD names this pair as one to keep apart, and gives no reason.",
        undocumented: true,
        => Pair(&[Case {
            first: Side(|it| it.is(OpFlags::WRITELANE), &[]),
            second: Side(Instr::is_nsa, &[]),
            armed: armed("writelane", "lane written",
                "must not be directly followed by an image instruction with scattered addresses"),
        }]),
        window: Window::WaitStates(1),
        cure: Cure::Nop,
        backing: Backing::AcoAlone,
        verbs: ["writes one lane", "has scattered addresses"],
        cause: "has its addresses in scattered registers (NSA), and directly follows {first}",
        way_out: "Any instruction between them would have done as well.",
    }
    FpAtomicThenDenormMode = "fp-atomic-then-denorm-mode" {
        title: "A float atomic, then a new denormal mode",
        upstream: Some("FPAtomicToDenormModeHazard"),
        generations: GFX10_AND_10_3,
        when: "`s_denorm_mode` comes fewer than {wait states} after a floating-point atomic on memory, with no VALU \
            and no memory wait in between. Atomics on LDS do not count.",
        effect: "An `s_nop` for the missing wait states goes in front of `s_denorm_mode`.",
        why: "The atomic looks up how to treat denormals (floats very close to zero) only after it has started, and \
            could find the new mode.",
        undocumented: true,
        => Pair(&[Case {
            first: Side(is_float_atomic, &[]),
            second: Side(|it| it.op() == Op::S_DENORM_MODE, &[]),
            armed: armed("float-atomic", "mode not yet read", "reads the denormal mode late, so for now that mode \
                must not change"),
        }]),
        window: Window::WaitStates(3),
        cleared_by: |it| {
            (it.is_valu() || it.is(OpFlags::COUNTER_WAIT) || it.op() == Op::S_WAIT_IDLE).then_some(Relief::Parted)
        },
        cure: Cure::Nop,
        verbs: ["needs the denormal mode", "changes that mode"],
        cause: "changes the denormal mode, which {first} may not have read yet",
        way_out: "Any VALU or memory wait between them would have cleared it.",
    }
    SaluExecThenNsa = "salu-exec-then-nsa" {
        title: "A long image instruction after a write of exec",
        generations: GFX10_AND_10_3,
        when: "An image instruction with six or more addresses that are not in consecutive registers directly follows a \
            SALU that writes `exec`, or comes first in a program that continues another one.",
        effect: "An `s_nop` goes in front of it.",
        why: "Such an image instruction takes up unusually many bytes. If no lane was active until just before it, \
            that can make the chip hang.",
        undocumented: true,
        => Pair(&[Case {
            first: Side(|it| it.is_salu() && it.writes_exec(), &[]),
            second: Side(is_long_nsa, &[]),
            armed: armed("exec-written", "`exec` written",
                "writes `exec`, so no image instruction with a very long encoding may follow it directly"),
        }]),
        window: Window::WaitStates(1),
        on_entry: Some("has six or more scattered addresses, and the program before this one may just have written `exec`"),
        cure: Cure::Nop,
        backing: Backing::AcoAlone,
        verbs: ["writes `exec`", "has six or more scattered addresses"],
        cause: "has six or more scattered addresses, and directly follows {first}, which writes `exec`",
        way_out: "Any other instruction directly before it would have done as well.",
    }
    ResolveAllGfx10 = "resolve-all-gfx10" {
        title: "Leaving for unknown code",
        generations: GFX10_AND_10_3,
        when: "The wave leaves by `s_setpc_b64`, or runs off the end of the program, while a hazard is armed.",
        effect: "Each armed hazard gets its mitigation now.",
        why: "The code that runs next was compiled separately and assumes that nothing is pending.",
        => Kind::Exit,
        verbs: EXIT_VERBS,
    }
}

/// Operands that are bracketed into one vector are one address.
fn is_long_nsa(instr: &Instr) -> bool {
    instr.image_addresses().iter().filter(|address| !address.joins_next).count() >= 6 && instr.is_nsa()
}

fn is_float_atomic(instr: &Instr) -> bool {
    let is_float = || ["_fmin", "_fmax", "_fcmpswap"].iter().any(|operation| instr.name().contains(operation));
    instr.is(OpFlags::ATOMIC) && is_float()
}

/// Whether it is a VALU whose encoding has a field for a scalar result.
fn encodes_scalar_result(instr: &Instr) -> bool {
    let is_vcc = |range: Option<RegRange>| range.is_some_and(|range| range.first == Reg::VCC_LO);
    // The text does not show encodings, so the short one, whose carries are `vcc`, is assumed wherever it fits.
    let is_short = || {
        instr.is(OpFlags::CARRY_IN)
            && is_vcc(instr.definition_regs().next_back())
            && is_vcc(instr.operand_reg(2))
            && instr.operand_reg(1).is_some_and(|range| range.first.is_vector())
            && !instr.modifiers.has("clamp")
    };
    instr.is(OpFlags::COMPARE | OpFlags::READLANE)
        || instr.op() == Op::V_READFIRSTLANE_B32
        || (instr.is_valu() && instr.definitions.len() == 2 && !is_short())
}
