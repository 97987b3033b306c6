//! The hazards of CDNA's matrix instructions, dot products and accumulation registers. `data/rules/cdna.md` has their
//! longer texts.
//!
//! A matrix instruction works out D = A × B + C. It reads C and writes D a piece at a time over all its passes, and nothing
//! holds other instructions back meanwhile.

use super::cdna::{GFX9, VALU_WRITES_EXEC, VALU_WRITES_VGPR, VECTOR_READS, VECTOR_RESULTS};
use super::cdna_classes::*;
use super::classes::{first_result, is_queued};
use super::cure::Cure;
use super::matrix_waits::{MatrixUse, matrix_wait_states};
use super::row::{Kind::Spaced, Regs::*, *};
use super::spacing::{CDNA, CDNA1, CDNA2, CDNA3, FROM_CDNA2};
use super::spacing::{Dispute::*, Lapse::*, Meeting, Spacing, apart, apart_by};
use crate::ir::{Instr, MatrixUnit, OpFlags};

const MFMA_D: Side = Side(Instr::is_mfma, VECTOR_RESULTS);
const MFMA_C: Side = Side(Instr::is_mfma, &[Chosen(Instr::matrix_c)]);
const MFMA_FACTORS: Side = Side(Instr::is_mfma, &[Picked(|it, at| it.matrix_c_index() != Some(at))]);
const MFMA_READS: Side = Side(Instr::is_mfma, VECTOR_READS);
const VALU_WRITES: Side = Side(is_ordinary_valu, VECTOR_RESULTS);
const MEMORY_WRITES: Side = Side(is_queued, VECTOR_RESULTS);
const DOT: Side = Side(is_dot, VECTOR_RESULTS);
const ACC_WRITE: Side = Side(|it| it.is(OpFlags::ACC_WRITE), VECTOR_RESULTS);
const FEEDS_MATRIX_UNIT: fn(&Instr) -> bool = |it| it.is_mfma() || it.is(OpFlags::ACC_WRITE);
const VALU_OR_MEMORY: fn(&Instr) -> bool = |it| is_ordinary_valu(it) || is_queued(it);
/// On CDNA1, LLVM exempts the accesses that depend on `m0`.
const PLAIN_ACCESS_READS: Side = Side(|it| is_queued(it) && !sends_m0(it) && !addresses_lds_by_m0(it), VECTOR_READS);
const LONGEST: Window = Window::WaitStates(20);

hazards! { Matrix:
    ValuExecThenMfma = "valu-exec-then-mfma" {
        title: "VALU writes exec, a matrix instruction follows",
        upstream: Some("checkMAIHazards"),
        generations: GFX9,
        why: "The matrix unit must know which lanes are active sooner than other instructions do.",
        undocumented: true,
        => Spaced,
        spacings: &[
            apart(CDNA1, VALU_WRITES_EXEC, Side(FEEDS_MATRIX_UNIT, &[]), 4),
            apart(FROM_CDNA2, VALU_WRITES_EXEC, Side(Instr::is_mfma, &[]), 4),
        ],
        window: Window::WaitStates(4),
        cure: Cure::Nop,
        verbs: ["writes @", "runs in the matrix unit, which looks at @ early"],
    }
    ValuVgprThenMfma = "valu-vgpr-then-mfma" {
        title: "VALU writes a register, a matrix instruction reads it",
        upstream: Some("checkMAIHazards"),
        generations: GFX9,
        why: "The matrix unit fetches from the register file, and misses a result that is still on its way there.",
        undocumented: true,
        => Spaced,
        spacings: &[
            apart(CDNA1, VALU_WRITES_VGPR, Side(FEEDS_MATRIX_UNIT, VECTOR_READS), 2).until(Overwritten),
            apart(FROM_CDNA2, Side(|it| is_ordinary_valu(it) && !is_dot(it), VECTOR_RESULTS), MFMA_READS, 2)
                .until(Overwritten),
        ],
        window: Window::WaitStates(2),
        cure: Cure::Nop,
        verbs: ["writes @", "reads @ in the matrix unit"],
    }
    MfmaThenMfmaC = "mfma-then-mfma-c" {
        title: "A matrix result is accumulated into",
        upstream: Some("checkMAIHazards"),
        generations: GFX9,
        why: "A matrix instruction works out A × B + C. Its result is handed straight on only to a similar \
            instruction that takes exactly those registers as its C.",
        undocumented: true,
        => Spaced,
        spacings: &[
            after_result(MFMA_C, accumulation),
            Spacing { chips: CDNA3, ..after_result(MFMA_C, sgemm_into_xdl).disputed(Cdna3Guide) },
            Spacing { chips: FROM_CDNA2, ..after_result(MFMA_C, unlike_accumulation).disputed(UnlikeAccumulation) },
        ],
        window: Window::WaitStates(18),
        cure: Cure::Nop,
        verbs: ["writes @ over {passes}", "takes @ as its C"],
    }
    MfmaThenMfmaAb = "mfma-then-mfma-ab" {
        title: "A matrix result is multiplied",
        upstream: Some("checkMAIHazards"),
        generations: GFX9,
        why: "A matrix instruction works out A × B + C. It fetches A and B at its start, when the earlier result is \
            not yet all in its registers.",
        undocumented: true,
        => Spaced,
        spacings: &[after_result(MFMA_FACTORS, |pair| figure(pair, MatrixUse::Factor))],
        window: LONGEST,
        cure: Cure::Nop,
        verbs: ["writes @ over {passes}", "takes @ as an input other than its C"],
    }
    MfmaThenRead = "mfma-then-read" {
        title: "A matrix result is read too soon",
        upstream: Some("checkMAIVALUHazards"),
        generations: GFX9,
        why: "A matrix instruction works in several steps, called passes, and writes its result a piece at a time. \
            Nothing holds a reader back meanwhile.",
        undocumented: true,
        => Spaced,
        spacings: &[after_result(Side(|it| VALU_OR_MEMORY(it) || it.is_export(), VECTOR_READS), |pair| {
            figure(pair, if pair.second.is_valu() { MatrixUse::ValuRead } else { MatrixUse::MemoryRead })
        })],
        window: LONGEST,
        cure: Cure::Nop,
        verbs: ["writes @ over {passes}", "reads @"],
    }
    MfmaThenWrite = "mfma-then-write" {
        title: "A matrix result is overwritten too soon",
        upstream: Some("checkMAIVALUHazards"),
        generations: GFX9,
        why: "The matrix instruction would finish last, and put its result over the newer value.",
        undocumented: true,
        => Spaced,
        spacings: &[
            after_result(VALU_WRITES, |pair| figure(pair, MatrixUse::Write)),
            after_result(MEMORY_WRITES, |pair| figure(pair, MatrixUse::Write)).disputed(LoadOverwrites),
        ],
        window: LONGEST,
        cure: Cure::Nop,
        verbs: ["writes @ over {passes}", "overwrites @"],
    }
    MfmaCThenWrite = "mfma-c-then-write" {
        title: "A matrix instruction's C is overwritten",
        upstream: Some("checkMAIVALUHazards"),
        generations: GFX9,
        why: "A matrix instruction works out A × B + C, and reads C a piece at a time. So the last pieces could be \
            overwritten before it reads them.",
        undocumented: true,
        => Spaced,
        spacings: &[
            apart_by(CDNA, MFMA_C, VALU_WRITES, |pair| figure(pair, MatrixUse::WriteOfC)).until(ReadAsC),
            apart_by(CDNA, MFMA_C, MEMORY_WRITES, |pair| figure(pair, MatrixUse::WriteOfC))
                .until(ReadAsC).disputed(LoadOverwrites),
        ],
        window: Window::WaitStates(15),
        cure: Cure::Nop,
        verbs: ["reads @ as its C over {passes}", "overwrites @"],
    }
    DotThenRead = "dot-then-read" {
        title: "A dot product is read too soon",
        upstream: Some("checkMAIVALUHazards"),
        generations: GFX9,
        why: "A dot product takes longer than other VALUs, and is handed straight on only to another dot product \
            that adds to it.",
        undocumented: true,
        => Spaced,
        spacings: &[
            apart(FROM_CDNA2, DOT, Side(VALU_OR_MEMORY, &[Picked(|_, at| at != 2), Chosen(merged_result)]), 3)
                .until(Rewritten),
            apart_by(FROM_CDNA2, DOT, Side(VALU_OR_MEMORY, &[Operand(2)]), unless_same_dot).until(Rewritten),
        ],
        window: Window::WaitStates(3),
        cure: Cure::Nop,
        verbs: ["computes @ as a dot product", "reads @"],
    }
    DotThenWrite = "dot-then-write" {
        title: "A dot product is overwritten too soon",
        upstream: Some("checkMAIVALUHazards"),
        generations: GFX9,
        why: "The dot product would finish last, and put its result over the newer value.",
        undocumented: true,
        => Spaced,
        spacings: &[apart_by(FROM_CDNA2, DOT, Side(VALU_OR_MEMORY, VECTOR_RESULTS), unless_same_dot).until(Rewritten)],
        window: Window::WaitStates(3),
        cure: Cure::Nop,
        verbs: ["computes @ as a dot product", "overwrites @"],
    }
    DotThenMfma = "dot-then-mfma" {
        title: "A matrix instruction reads a dot product",
        generations: GFX9,
        why: "A dot product takes longer than other VALUs, and nothing holds the matrix unit back for it.",
        undocumented: true,
        => Spaced,
        spacings: &[apart(FROM_CDNA2, DOT, MFMA_READS, 3).until(Rewritten).disputed(AmdAlone)],
        window: Window::WaitStates(3),
        cure: Cure::Nop,
        verbs: ["computes @ as a dot product", "reads @ in the matrix unit"],
    }
    DgemmThenFma64 = "dgemm-then-fma64" {
        title: "A 64-bit FMA after a 64-bit matrix instruction",
        upstream: Some("checkMAIVALUHazards"),
        generations: GFX9,
        why: "The two may share their multipliers.",
        undocumented: true,
        => Spaced,
        spacings: &[apart(FROM_CDNA2, Side(is_dgemm, &[]), Side(is_double_fma, &[]), 2).disputed(LlvmAlone)],
        window: Window::WaitStates(2),
        cure: Cure::Nop,
        verbs: ["multiplies matrices of doubles", "multiplies doubles too"],
    }
    DgemmHidesValuWrite = "dgemm-hides-valu-write" {
        title: "A 64-bit matrix instruction hides a write from memory",
        upstream: Some("checkMAIVALUHazards"),
        generations: GFX9,
        why: "A memory instruction normally waits for an unfinished result by itself, but on this chip it fails to \
            if the matrix instruction stands between them.",
        undocumented: true,
        => Spaced,
        spacings: &[apart(CDNA2, Side(Instr::is_valu, VECTOR_RESULTS), Side(is_queued, VECTOR_READS), 2).via(is_dgemm)],
        window: Window::WaitStates(2),
        cure: Cure::Nop,
        verbs: ["writes @", "reads @"],
        other_verbs: &["hides that write"],
    }
    AccWriteThenRead = "acc-write-then-read" {
        title: "An accumulation register is written, then read",
        upstream: Some("checkMAIHazards908"),
        generations: GFX9,
        why: "The move goes through the matrix unit, and nothing holds a reader back until it is done.",
        undocumented: true,
        => Spaced,
        spacings: &[
            apart(CDNA1, ACC_WRITE, MFMA_FACTORS, 3),
            apart(CDNA1, ACC_WRITE, MFMA_C, 1),
            apart(CDNA1, ACC_WRITE, Side(|it| it.is(OpFlags::ACC_READ), VECTOR_READS), 3),
        ],
        window: Window::WaitStates(3),
        cure: Cure::Nop,
        verbs: ["writes @", "reads @"],
    }
    AccWriteThenWrite = "acc-write-then-write" {
        title: "An accumulation register is written twice",
        upstream: Some("checkMAIHazards908"),
        generations: GFX9,
        why: "LLVM tests the second move's result as it would an operand. No need of the hardware is known.",
        quirk: true,
        => Spaced,
        spacings: &[apart(CDNA1, ACC_WRITE, ACC_WRITE, 3).disputed(LlvmAlone)],
        window: Window::WaitStates(3),
        cure: Cure::Nop,
        verbs: ["writes @", "writes @ again"],
    }
    AccReadThenMemory = "acc-read-then-memory" {
        title: "Memory reads a copy of an accumulation register",
        upstream: Some("checkMAILdStHazards"),
        generations: GFX9,
        why: "The copy comes from the matrix unit, and a memory instruction does not wait for that unit's results by \
            itself.",
        undocumented: true,
        => Spaced,
        spacings: &[
            apart(CDNA1, Side(|it| it.is(OpFlags::ACC_READ), VECTOR_RESULTS), PLAIN_ACCESS_READS, 2).until(Overwritten),
        ],
        window: Window::WaitStates(2),
        cure: Cure::Nop,
        verbs: ["copies an accumulation register to @", "reads @"],
    }
    AccMoveHidesValuWrite = "acc-move-hides-valu-write" {
        title: "An accumulation move hides a write from memory",
        upstream: Some("checkMAILdStHazards"),
        generations: GFX9,
        why: "A memory instruction normally waits for an unfinished result by itself, but on this chip it fails to \
            if the move stands between them.",
        undocumented: true,
        => Spaced,
        // The move is the first of the two wait states.
        spacings: &[apart(CDNA1, VALU_WRITES, PLAIN_ACCESS_READS, 2).via(|it| it.is(OpFlags::ACC_READ | OpFlags::ACC_WRITE))],
        window: Window::WaitStates(2),
        cure: Cure::Nop,
        verbs: ["writes @", "reads @"],
        other_verbs: &["hides that write"],
    }
}

const fn after_result(second: Side, figure: fn(Meeting) -> u8) -> Spacing {
    apart_by(CDNA, MFMA_D, second, figure).until(Rewritten)
}

fn figure(Meeting { gpu, first, .. }: Meeting, used: MatrixUse) -> u8 {
    first.matrix(gpu).map_or(0, |producer| matrix_wait_states(gpu, producer, used))
}

fn accumulates_in_place(pair: Meeting) -> bool {
    pair.second.matrix_c() == first_result(pair.first)
}

fn accumulation(pair: Meeting) -> u8 {
    let used = if accumulates_in_place(pair) { MatrixUse::SameC } else { MatrixUse::OverlappingC };
    pair.second.matrix(pair.gpu).map_or(0, |next| figure(pair, used(next)))
}

fn sgemm_into_xdl(Meeting { gpu, first, second }: Meeting) -> u8 {
    match (first.matrix(gpu), second.matrix(gpu).map(|next| next.unit)) {
        (Some(producer), Some(MatrixUnit::Xdl)) if producer.unit == MatrixUnit::Sgemm => producer.passes,
        _ => 0,
    }
}

/// An accumulation in place by another opcode, or with other passes, counts as an overlap.
fn unlike_accumulation(pair @ Meeting { gpu, first, second }: Meeting) -> u8 {
    let is_unlike = first.op() != second.op() || first.matrix(gpu) != second.matrix(gpu);
    let next = second.matrix(gpu).filter(|_| is_unlike && accumulates_in_place(pair));
    next.map_or(0, |next| figure(pair, MatrixUse::OverlappingC(next)))
}

fn unless_same_dot(pair: Meeting) -> u8 {
    3 * u8::from(pair.first.op() != pair.second.op())
}
