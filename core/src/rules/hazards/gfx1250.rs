//! The hazards of GFX12.5, for which LLVM is the only source. `data/rules/gfx12.md` has their longer texts.

use super::cdna::VECTOR_RESULTS;
use super::classes::{any_reg, is_queued};
use super::coexecution::*;
use super::cure::Cure;
use super::row::{
    Kind::{Pair, Spaced},
    Regs::*,
    *,
};
use super::spacing::{Chips::Every, Dispute, apart, apart_by};
use crate::ir::DepctrField::{SaSdst, VaSdst, VmVsrc};
use crate::ir::{HardwareField, Instr, Op, OpFlags, Reg, RegRange};
use crate::target::{Generation, Generations};

const GFX12_5: Generations = Generations::only(Generation::Gfx12_5);
const ONE_VALU: Window = Window::Counted(Measure::Valus, [1, 0]);
const AFTER_WMMA: Window = Window::Counted(Measure::Valus, [17, 0]);
const TEN_WRITES: Window = Window::Counted(Measure::Salus, [10, 0]);
const WMMA_RESULT: Side = Side(runs_beside_valus, VECTOR_RESULTS);
const SCRATCH_VERBS: [&str; 2] = ["writes @", "reads the half of the scratch base that shares its path"];
const SCRATCH_WHY: &str =
    "A fresh value of `s102` or `s103` can be handed on by mistake as the base of scratch memory.";
const ARRIVAL: Side = Side(|it| it.op() == Op::DS_ATOMIC_ASYNC_BARRIER_ARRIVE_B64, &[]);

/// The SGPR that is mistaken for a half of the scratch base, if `instr` writes it.
fn mistaken<const HALF: u16>(instr: &Instr) -> Option<RegRange> {
    instr.writes().find(|&reg| reg == Reg(102 + HALF)).map(RegRange::single)
}

fn reads_scratch_base<const HALF: u16>(instr: &Instr) -> bool {
    instr.reads().any(|reg| reg == Reg(230 + HALF))
        || HardwareField::read_by(instr).is_some_and(|field| field.register == 20 + HALF)
}

hazards! { Gfx1250:
    TransResultThenValu = "trans-result-then-valu" {
        title: "A VALU reads beside a transcendental",
        upstream: Some("fixVALUTransCoexecutionHazards"),
        generations: GFX12_5,
        why: "The next VALU runs alongside a transcendental, and is not held back for its result.",
        undocumented: true,
        => Spaced,
        spacings: &[apart_by(Every, Side(Instr::is_transcendental, &[Results(any_reg)]),
            Side(follows_transcendental, &[Operands(any_reg)]), |it| share_bytes(it.first, it.second).into())],
        window: ONE_VALU,
        cure: Cure::VectorNop,
        verbs: ["computes @ in the transcendental unit", "reads @"],
    }
    TransSourceThenWrite = "trans-source-then-write" {
        title: "A VALU writes beside a transcendental",
        upstream: Some("fixVALUTransCoexecutionHazards"),
        generations: GFX12_5,
        why: "The next VALU runs alongside a transcendental, and can overwrite a source that it has not finished reading.",
        undocumented: true,
        => Spaced,
        spacings: &[apart_by(Every, Side(Instr::is_transcendental, &[Operands(any_reg)]),
            Side(follows_transcendental, &[Results(Reg::is_vector), Chosen(copied_lane)]),
            |it| share_bytes(it.second, it.first).into())],
        window: ONE_VALU,
        cure: Cure::VectorNop,
        verbs: ["reads @ in the transcendental unit", "overwrites @"],
    }
    WmmaThenValu = "wmma-then-valu" {
        title: "A VALU uses a running WMMA's result",
        upstream: Some("fixWMMACoexecutionHazards"),
        generations: GFX12_5,
        why: "Several VALUs can run alongside a matrix multiplication, and they are not held back for its result.",
        undocumented: true,
        => Spaced,
        spacings: &[apart_by(Every, WMMA_RESULT,
            Side(follows_wmma, &[Operands(Reg::is_vector), Results(Reg::is_vector)]), most_valus)],
        window: AFTER_WMMA,
        cure: Cure::VectorNop,
        verbs: ["starts to compute @", "uses @"],
    }
    WmmaSourceThenWrite = "wmma-source-then-write" {
        title: "A VALU overwrites a running WMMA's source",
        upstream: Some("fixWMMACoexecutionHazards"),
        generations: GFX12_5,
        why: "A matrix multiplication goes on reading its factors while later VALUs run alongside it.",
        undocumented: true,
        => Spaced,
        spacings: &[apart_by(Every, Side(runs_beside_valus, &[Picked(is_factor)]), Side(follows_wmma, VECTOR_RESULTS), most_valus)],
        window: AFTER_WMMA,
        cure: Cure::VectorNop,
        verbs: ["starts to read @", "overwrites @"],
    }
    WmmaThenWmma = "wmma-then-wmma" {
        title: "A WMMA multiplies a running WMMA's result",
        upstream: Some("fixWMMACoexecutionHazards"),
        generations: GFX12_5,
        why: "A matrix multiplication works out A × B + C. The hardware waits for an earlier result only if that is \
            C, not if it is A or B.",
        undocumented: true,
        => Spaced,
        spacings: &[apart_by(Every, WMMA_RESULT, Side(runs_beside_valus, &[Picked(is_factor)]), most_valus)],
        window: AFTER_WMMA,
        cure: Cure::VectorNop,
        verbs: ["starts to compute @", "multiplies @"],
    }
    SaluThenScratchBase = "salu-then-scratch-base" {
        title: "SALU writes s102 or s103, the scratch base is read",
        upstream: Some("fixScratchBaseForwardingHazard"),
        generations: GFX12_5,
        why: SCRATCH_WHY,
        undocumented: true,
        => Spaced,
        spacings: &[
            apart(Every, Side(Instr::is_salu, &[Chosen(mistaken::<0>)]), Side(reads_scratch_base::<0>, &[]), 10),
            apart(Every, Side(Instr::is_salu, &[Chosen(mistaken::<1>)]), Side(reads_scratch_base::<1>, &[]), 10),
        ],
        window: TEN_WRITES,
        cure: Cure::Depctr(SaSdst),
        verbs: SCRATCH_VERBS,
    }
    ValuThenScratchBase = "valu-then-scratch-base" {
        title: "VALU writes s102 or s103, the scratch base is read",
        upstream: Some("fixScratchBaseForwardingHazard"),
        generations: GFX12_5,
        why: SCRATCH_WHY,
        undocumented: true,
        => Spaced,
        spacings: &[
            apart(Every, Side(Instr::is_valu, &[Chosen(mistaken::<0>)]), Side(reads_scratch_base::<0>, &[]), 10),
            apart(Every, Side(Instr::is_valu, &[Chosen(mistaken::<1>)]), Side(reads_scratch_base::<1>, &[]), 10),
        ],
        window: TEN_WRITES,
        cure: Cure::Depctr(VaSdst),
        verbs: SCRATCH_VERBS,
    }
    AsyncArrivalAlone = "async-arrival-alone" {
        title: "An asynchronous arrival among other accesses",
        upstream: Some("fixDsAtomicAsyncBarrierArriveB64"),
        generations: GFX12_5,
        why: "It works only while no other instruction shares the queue in which accesses wait to read their registers.",
        undocumented: true,
        => Pair(&[
            Case { first: Side(is_queued, &[]), second: ARRIVAL, armed: None },
            Case { first: ARRIVAL, second: Side(|it| !it.is_bare_wait(), &[]), armed: None },
        ]),
        cure: Cure::Depctr(VmVsrc),
        only_with: Some(ARRIVAL.0),
        verbs: ["may not have read its registers yet", "must not issue before it has"],
    }
    IdleThenGetreg = "idle-then-getreg" {
        title: "A status register is read",
        upstream: Some("fixGetRegWaitIdle"),
        generations: GFX12_5,
        why: "Unfinished instructions may still change these registers, and nothing waits for them.",
        undocumented: true,
        => Kind::Sequence(Sequence::StatusRead),
        verbs: ["", "reads a status register, which takes a wait for every field of `s_wait_alu`"],
    }
    NopsThenSetMode = "nops-then-set-mode" {
        title: "The mode is written",
        upstream: Some("fixSetRegMode"),
        generations: GFX12_5,
        why: "The new mode could otherwise reach VALUs that were issued before it.",
        undocumented: true,
        => Kind::Sequence(Sequence::ModeWrite),
        cure: Cure::VectorNop,
        verbs: ["", "writes `HW_REG_WAVE_MODE`"],
    }
    SetModeThenBanks = "set-mode-then-banks" {
        title: "Banks are chosen right after the mode",
        upstream: Some("AMDGPULowerVGPREncoding"),
        generations: GFX12_5,
        why: "Both write the bits that choose the banks of VGPRs, and the second write is lost.",
        undocumented: true,
        => Spaced,
        spacings: &[apart(Every,
            Side(|it| it.op() == Op::S_SETREG_IMM32_B32 && HardwareField::written_by(it, HardwareField::MODE).is_some(), &[]),
            Side(|it| it.op() == Op::S_SET_VGPR_MSB, &[]), 1).disputed(Dispute::DroppedBanks)],
        window: Window::WaitStates(1),
        cure: Cure::Nop,
        verbs: ["writes `HW_REG_WAVE_MODE`", "chooses banks"],
    }
}

/// The SGPR into which a lane is copied.
fn copied_lane(instr: &Instr) -> Option<RegRange> {
    instr.definition_regs().next().filter(|_| instr.is(OpFlags::READLANE) || instr.op() == Op::V_READFIRSTLANE_B32)
}
