//! The hazards of GFX11, GFX11.5 and GFX12.

use super::classes::{any_reg, is_alu, is_exec_compare, is_queued};
use super::cure::Cure;
use super::row::{Kind::Pair, Regs::*, *};
use crate::ir::{Class, DepctrField::*, Instr, Op, OpFlags, Reg, RegRange};
use crate::target::Generation::*;
use crate::target::{Generations, HardwareStage, Target};

const GFX11_AND_11_5: Generations = Generations::between(Gfx11, Gfx11_5);
const FROM_GFX11: Generations = Generations::since(Gfx11);
const GFX12: Generations = Generations::only(Gfx12);

const LDS_DIRECT_AFTER_ACCESS: &[Case] = &[Case {
    first: Side(is_queued, &[Results(Reg::is_vector), Operands(Reg::is_vector)]),
    second: Side(Instr::is_lds_direct, &[Results(any_reg)]),
    armed: queued("may use @ some time after it starts, so for now an LDS-direct load into it is unsafe"),
}];
const LDS_DIRECT_VERBS: [&str; 2] = ["uses @", "overwrites @ straight from LDS"];
const MASK_WAY_OUT: &str = "Had another VALU read any scalar register but `exec` before the write, the mask would no longer have been watched.";

hazards! { Gfx11:
    DeallocVgprsNop = "dealloc-vgprs-nop" {
        title: "A pause before freeing the VGPRs",
        generations: Generations::between(Gfx11, Gfx12),
        when: "`s_sendmsg sendmsg(dealloc_vgprs)` does not directly follow an `s_nop`.",
        effect: "An `s_nop` goes in front of it.",
        why: "Handing the registers back is only reliable after a cycle in which the wave did nothing.",
        undocumented: true,
        => Kind::Sequence(Sequence::Deallocation),
        cure: Cure::Nop,
        backing: Backing::AcoAlone,
        verbs: ["", "frees the wave's VGPRs"],
        cause: "frees the wave's VGPRs, and needs an idle cycle before it",
        way_out: "An `s_nop` of any length directly before it would have been enough.",
    }
    VcmpxPermlaneGfx11 = "vcmpx-permlane-gfx11" {
        title: "v_permlane after v_cmpx",
        upstream: Some("VcmpxPermlaneHazard"),
        generations: FROM_GFX11,
        when: "A `v_permlane` instruction is the next VALU after a compare that writes `exec`.",
        effect: "A `v_nop` goes between them.",
        why: "`v_permlane` exchanges values between lanes, and could still go by the lanes that were active before \
            the compare.",
        undocumented: true,
        => Pair(&[Case {
            first: Side(is_exec_compare, &[]),
            second: Side(|it| it.is(OpFlags::PERMLANE), &[]),
            armed: armed("vcmpx", "`exec` written", "writes `exec`, so the next VALU must not be a `v_permlane`"),
        }]),
        cleared_by: |it| it.is_valu().then_some(Relief::Valu),
        cure: Cure::VectorNop,
        verbs: ["writes `exec`", "permutes lanes"],
        cause: "is the first VALU after {first} wrote `exec`, and could use the old mask",
        way_out: "Any other VALU between them would have done as well.",
    }
    LdsDirectValu = "lds-direct-valu" {
        title: "LDS-direct overwrites a VALU's register",
        upstream: Some("LdsDirectVALUHazard"),
        generations: Generations::between(Gfx11, Gfx12),
        when: "An LDS-direct load writes a VGPR that a recent VALU reads or writes, and nothing between them waits \
            for `va_vdst`.",
        effect: "The load's `wait_vdst` becomes the number of VALUs between the two, or 0 if a transcendental is involved.",
        why: "This load copies from LDS straight into a VGPR without waiting for earlier VALUs, so it could replace \
            a value that is still needed.",
        undocumented: true,
        => Kind::Staged(Staged::LdsDirectAfterValu),
        window: Window::Counted(Measure::Valus, [15, 0]),
        cure: Cure::Tighten(VaVdst),
        only_with: Some(Instr::is_lds_direct),
        verbs: LDS_DIRECT_VERBS,
        cause: "overwrites @, which {first} may still be using, {between}{out of order}",
        partner: "transcendental",
        way_out: "`wait_vdst` is how many of the latest VALUs may be unfinished when the load starts. A value of \
            {limit} means that the load does not wait at all.",
    }
    ValuTransUse = "valu-trans-use" {
        title: "A transcendental's result is read too soon",
        upstream: Some("VALUTransUseHazard"),
        generations: Generations::only(Gfx11),
        when: "A VALU reads the result of a transcendental with at most {limit-1} VALUs, and at most {other limit-1} other transcendental, \
            between them, and nothing there waits for `va_vdst`.",
        effect: "`s_waitcnt_depctr va_vdst(0)` goes in front of the reader.",
        why: "Transcendentals take longer than other VALUs, and this generation may let a reader start before they end.",
        undocumented: true,
        => Pair(&[Case {
            first: Side(Instr::is_transcendental, &[Results(Reg::is_vector)]),
            second: Side(Instr::is_valu, &[Operands(any_reg)]),
            armed: armed("trans-result", "transcendental result",
                "is transcendental, so @ is unsafe to read until {limit} VALUs or {other limit} transcendentals have passed"),
        }]),
        window: Window::Valus { valus: 6, transcendentals: 2 },
        cure: Cure::Depctr(VaVdst),
        verbs: ["computes @ in the transcendental unit", "reads @"],
        cause: "reads @, which the transcendental {first} wrote, {between}. On GFX11 it could get the old value",
    }
    ValuPartialForwarding = "valu-partial-forwarding" {
        title: "Two fresh sources under different masks",
        upstream: Some("VALUPartialForwardingHazard"),
        generations: GFX11_AND_11_5,
        when: "In wave64, a VALU reads two VGPRs that were written on either side of a scalar write of `exec`, with at \
            most {limit-1} VALUs between the writes and at most {other limit-1} after the second.",
        effect: "`s_waitcnt_depctr va_vdst(0)` goes in front of the reader.",
        why: "Results that were just computed take a short cut to their reader, 32 lanes at a time. If `exec` \
            changes between two such results, the reader can get wrong values.",
        undocumented: true,
        => Kind::Staged(Staged::PartialForwarding),
        needs: Target::is_wave64,
        // Between the two writes, and between the second write and the reader.
        window: Window::Counted(Measure::Valus, [3, 5]),
        only_with: Some(|it| it.is_salu() && it.writes_exec()),
        cure: Cure::Depctr(VaVdst),
        verbs: ["writes @", "reads both"],
        other_verbs: &["changes `exec`", "writes a second VGPR"],
        cause: "reads two fresh results, @ from {first} and {second result}, and {exec write} changed `exec` between the two",
    }
    ValuMaskWriteSalu = "valu-mask-write-salu" {
        title: "SALU overwrites a lane mask in use",
        upstream: Some("VALUMaskWriteHazard"),
        generations: GFX11_AND_11_5,
        when: "In wave64, a VALU reads a register as its lane mask, a SALU overwrites it before any other VALU has \
            read a scalar register, and then an ALU instruction reads it.",
        effect: "`s_waitcnt_depctr sa_sdst(0)` goes in front of the last reader.",
        why: "A wave of 64 lanes runs a VALU in two halves. While the second half still needs the old mask, the \
            hardware can miss that a new one is being written.",
        undocumented: true,
        => Kind::Staged(Staged::MaskWrite(Writer::Salu)),
        needs: Target::is_wave64,
        cure: Cure::Depctr(SaSdst),
        verbs: ["overwrites it", "reads @"],
        other_verbs: &["reads a lane mask"],
        cause: "reads @, which {first} overwrote while {partner} may still have needed its old lane mask",
        partner: "read the mask",
        way_out: MASK_WAY_OUT,
    }
    ValuMaskWriteValu = "valu-mask-write-valu" {
        title: "VALU overwrites a lane mask in use",
        upstream: Some("VALUMaskWriteHazard"),
        generations: GFX11_AND_11_5,
        when: "In wave64, a VALU reads a register as its lane mask, a VALU overwrites it before any other has read a \
            scalar register, and then an ALU instruction reads it.",
        effect: "`s_waitcnt_depctr` with `va_vcc(0)` for `vcc`, or else `va_sdst(0)`, goes in front of the last reader.",
        why: "A wave of 64 lanes runs a VALU in two halves. While the second half still needs the old mask, the \
            hardware can miss that a new one is being written.",
        undocumented: true,
        => Kind::Staged(Staged::MaskWrite(Writer::Valu)),
        needs: Target::is_wave64,
        cure: Cure::AwaitValuWrite,
        verbs: ["overwrites it", "reads @"],
        other_verbs: &["reads a lane mask"],
        cause: "reads @, which {first} overwrote while {partner} may still have needed its old lane mask",
        partner: "read the mask",
        way_out: MASK_WAY_OUT,
    }
    ValuReadSgprSalu = "valu-read-sgpr-salu" {
        title: "SALU writes an SGPR that a VALU once read",
        upstream: Some("VALUReadSGPRHazard"),
        generations: GFX12,
        when: "A VALU has read either register of an SGPR pair at any earlier time, a SALU writes one of them, and it \
            is read within {limit-1} SALUs by a VALU or within {other limit-1} by a SALU.",
        effect: "`s_waitcnt_depctr sa_sdst(0)` goes in front of the reader.",
        why: "The hardware notes unfinished writes to each pair of SGPRs, so that readers wait for them. A VALU's \
            read can upset that record, and a later reader may then get the old value.",
        undocumented: true,
        => Kind::Staged(Staged::SgprRead(Writer::Salu)),
        // Before a VALU may read the register, and before a SALU may.
        window: Window::Counted(Measure::Salus, [11, 10]),
        cure: Cure::Depctr(SaSdst),
        verbs: ["writes @", "reads @"],
        other_verbs: &["reads the SGPR pair that holds @"],
        cause: "reads @, which {first} wrote, {between}. GFX12 can miss that write, because {partner} read that SGPR \
            pair earlier",
        partner: "read the pair",
        way_out: "The hazard ends after {limit} SALUs if a VALU reads the register, and after {other limit} if a \
            SALU does. Branches, waits and other instructions that only steer the program do not count.",
    }
    ValuReadSgprValu = "valu-read-sgpr-valu" {
        title: "VALU writes an SGPR that a VALU once read",
        upstream: Some("VALUReadSGPRHazard"),
        generations: GFX12,
        when: "A VALU has read either register of an SGPR pair at any earlier time, a VALU's first result goes there, \
            and a VALU reads it before anything has waited for that write.",
        effect: "`s_waitcnt_depctr` with `va_vcc(0)` for `vcc`, or else `va_sdst(0)`, goes in front of the reader.",
        why: "The hardware notes unfinished writes to each pair of SGPRs, so that readers wait for them. A VALU's \
            read can upset that record, and a later reader may then get the old value.",
        undocumented: true,
        => Kind::Staged(Staged::SgprRead(Writer::Valu)),
        cure: Cure::AwaitValuWrite,
        verbs: ["writes @", "reads @"],
        other_verbs: &["reads the SGPR pair that holds @"],
        cause: "reads @, which {first} wrote. GFX12 can miss that write, because {partner} read that SGPR pair earlier",
        partner: "read the pair",
        way_out: "No distance is enough. A memory instruction between them would have waited for the write.",
    }
    ValuReadSgprEntry = "valu-read-sgpr-entry" {
        title: "The jump that led here",
        upstream: Some("VALUReadSGPRHazard"),
        generations: GFX12,
        when: "Another program jumps to this one, and this is the first SALU or VALU instruction that runs after the jump.",
        effect: "`s_waitcnt_depctr sa_sdst(0)` goes in front of it.",
        why: "A SALU may have written the address of the jump just before. Mesa waits for that as a precaution, without \
            proof that it must.",
        undocumented: true,
        => Pair(&[Case {
            first: Side(|_| false, &[]),
            second: Side(|it| is_alu(it) && !matches!(it.op(), Op::S_WAITCNT_DEPCTR | Op::S_CLAUSE | Op::S_DELAY_ALU), &[]),
            armed: armed("entry", "jump address written", "may have written the address of the jump that led here"),
        }]),
        on_entry: Some("is the first ALU instruction since the jump that led here, whose address may only just have been \
            written"),
        cure: Cure::Depctr(SaSdst),
        way_out: "A program that the hardware starts itself has no such wait.",
    }
    VopdSameParity = "vopd-same-parity" {
        title: "A VOPD pair reads two even or two odd VGPRs",
        generations: GFX11_AND_11_5,
        when: "Both halves of a VOPD pair have a VGPR as their first operand, or both as their second, and the two are both \
            even or both odd. A VALU wrote one of them fewer than {limit} VALUs earlier, and nothing has waited for \
            `va_vdst` since. The addend of `v_dual_fmamk_f32` does not count.",
        effect: "No hazard pass mends it. The pair has to be split, or `s_waitcnt_depctr va_vdst(0)` put in front of it.",
        why: "The check that holds an instruction back for a fresh result can miss one of the two registers if both \
            have even numbers, or both odd.",
        undocumented: true,
        => Pair(&[Case {
            first: Side(Instr::is_valu, &[Results(Reg::is_vector)]),
            second: Side(has_same_parity, &[
                Chosen(|it| Some(same_parity(it, 0)?[0])), Chosen(|it| Some(same_parity(it, 0)?[1])),
                Chosen(|it| Some(same_parity(it, 1)?[0])), Chosen(|it| Some(same_parity(it, 1)?[1])),
            ]),
            armed: None,
        }]),
        needs: |target| !target.is_wave64(),
        // The true window is not published. This is the most that `va_vdst` can count.
        window: Window::Valus { valus: 15, transcendentals: 15 },
        ends_when_overwritten: true,
        cure: Cure::Depctr(VaVdst),
        backing: Backing::WindowUnknown,
        only_with: Some(has_same_parity),
        verbs: ["writes @", "reads @, while its other half reads a VGPR whose number is likewise even or odd"],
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
        => Pair(LDS_DIRECT_AFTER_ACCESS),
        window: Window::Queued,
        cleared_by: valu_or_export,
        cure: Cure::Depctr(VmVsrc),
        only_with: Some(Instr::is_lds_direct),
        verbs: LDS_DIRECT_VERBS,
        cause: "overwrites @, which {first} may still be using",
        way_out: "Any VALU or export between them would have cleared it, as would a wait for the access to finish.",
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
        => Pair(LDS_DIRECT_AFTER_ACCESS),
        window: Window::Queued,
        cleared_by: valu_or_export,
        cure: Cure::Tighten(VmVsrc),
        only_with: Some(Instr::is_lds_direct),
        verbs: LDS_DIRECT_VERBS,
        cause: "overwrites @, which {first} may still be using",
        way_out: "Any VALU or export between them would have cleared it, as would a wait for the access to finish.",
    }
    WmmaResultAsInput = "wmma-result-as-input" {
        title: "A matrix product is multiplied at once",
        upstream: Some("WMMAHazards"),
        generations: FROM_GFX11,
        when: "The next VALU after a matrix multiply is another one, and takes that result as a factor or as its \
            sparse index.",
        effect: "A `v_nop` goes between them.",
        why: "A matrix multiply works out A × B + C. Only C, the accumulator, has a direct path from the multiply before.",
        undocumented: true,
        => Pair(&[Case {
            first: Side(|it| it.class() == Class::Wmma, &[Results(Reg::is_vector)]),
            // Of three operands the last is the accumulator. Of four, the third is the sparse index.
            second: Side(|it| it.class() == Class::Wmma,
                &[Operand(0), Operand(1), Chosen(|it| it.operand_reg(2).filter(|_| it.operands.len() == 4))]),
            armed: armed("product", "matrix product",
                "writes @, which the next matrix multiply may take only as its accumulator"),
        }]),
        cleared_by: |it| it.is_valu().then_some(Relief::Valu),
        cure: Cure::VectorNop,
        verbs: ["computes @", "takes @ as an input other than its accumulator"],
        cause: "takes @ straight from {first}, and not as its accumulator",
        way_out: "Any other VALU between them would have done as well.",
    }
    ResolveAllGfx11 = "resolve-all-gfx11" {
        title: "Leaving for unknown code",
        generations: FROM_GFX11,
        when: "The wave leaves by `s_setpc_b64`, or runs off the end of the program, while a hazard is armed or a VALU \
            may be unfinished.",
        effect: "Each gets its mitigation now. If a lane mask may still be in use, a `v_xor3_b32` that changes \
            nothing makes the hardware let go of it.",
        why: "The code that runs next was compiled separately and assumes that nothing is pending.",
        => Kind::Exit,
        verbs: EXIT_VERBS,
    }
    ExportPriorityEntry = "export-priority-entry" {
        title: "Exporting stages run at priority 2",
        upstream: Some("required_export_priority"),
        generations: Generations::only(Gfx11_5),
        when: "A pixel or NGG shader starts without setting its priority, or sets it below 2.",
        effect: "`s_setprio 2` becomes the first instruction, and lower priorities are raised to 2.",
        why: "The workaround for exports lowers the priority for a moment, so it has to be high the rest of the time.",
        undocumented: true,
        => Kind::Sequence(Sequence::EntryPriority),
        needs: has_exporting_stage,
        cure: Cure::RaisePriority,
        backing: Backing::AcoAloneWithoutExports,
        verbs: ["", "is at the start of a stage that exports"],
    }
    ExportPriority = "export-priority" {
        title: "Step aside after exporting",
        upstream: Some("required_export_priority"),
        generations: Generations::only(Gfx11_5),
        when: "A run of exports ends in a pixel or NGG shader.",
        effect: "The wave drops to priority 0 and idles for two `s_nop`s. Unless the program ends there, it first \
            waits for the exports, and returns to priority 2 afterwards.",
        why: "This chip needs a wave that has just exported to give other waves a turn.",
        undocumented: true,
        => Kind::Sequence(Sequence::ExportPriority),
        needs: has_exporting_stage,
        cure: Cure::StepAside,
        verbs: ["", "ends a run of exports"],
    }
}

/// Operand `index` of each half of a VOPD pair, if they are two even VGPRs or two odd ones.
fn same_parity(pair: &Instr, index: usize) -> Option<[RegRange; 2]> {
    let dual = pair.dual.as_ref()?;
    let (first, second) = pair.operands.split_at_checked(dual.first_operands)?;
    let [one, other] = [(pair.op(), first), (dual.second.op(), second)].map(|(op, operands)| {
        operands.get(index)?.reg().filter(|it| it.first.is_vector() && (op, index) != (Op::V_DUAL_FMAMK_F32, 1))
    });
    Some([one?, other?]).filter(|[one, other]| one.first.0 % 2 == other.first.0 % 2)
}

fn has_same_parity(instr: &Instr) -> bool {
    (0..2).any(|index| same_parity(instr, index).is_some())
}

fn valu_or_export(instr: &Instr) -> Option<Relief> {
    instr.is_valu().then_some(Relief::Valu).or(instr.is_export().then_some(Relief::Export))
}

fn has_exporting_stage(target: &Target) -> bool {
    matches!(target.stage.hardware, HardwareStage::Pixel | HardwareStage::NextGenGeometry)
}
