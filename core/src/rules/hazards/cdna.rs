//! The hazards that CDNA chips add to GFX9's, apart from those of matrices. `data/rules/cdna.md` has their longer texts.

use super::cdna_classes::*;
use super::cure::Cure;
use super::row::{Kind::Spaced, Regs::*, *};
use super::spacing::{Dispute::*, Lapse, *};
use crate::ir::{Format, Instr, Op, OpFlags, Reg, RegRange};
use crate::target::Generation::Gfx9;
use crate::target::{Features, Generations};

pub(super) const GFX9: Generations = Generations::only(Gfx9);
pub(super) const VALU_WRITES_SGPR: Side = Side(Instr::is_valu, &[Results(Reg::is_scalar)]);
pub(super) const VALU_WRITES_VGPR: Side = Side(Instr::is_valu, &[Results(is_plain_vgpr)]);
pub(super) const VALU_WRITES_EXEC: Side = Side(Instr::is_valu, &[Results(Reg::is_exec)]);
pub(super) const VALU_WRITES_VCC: Side = Side(Instr::is_valu, &[Results(Reg::is_vcc)]);
pub(super) const VECTOR_READS: &[Regs] = &[Operands(Reg::is_vector), Chosen(merged_result)];
pub(super) const VECTOR_RESULTS: &[Regs] = &[Results(Reg::is_vector)];

const TRANSCENDENTAL: Side = Side(Instr::is_transcendental, VECTOR_RESULTS);
const PART_WRITE: Side = Side(is_part_write, VECTOR_RESULTS);
const FILL: Side = Side(Instr::is_fill, VECTOR_READS);
const LANE_SWAP: fn(&Instr) -> bool = |it| it.is(OpFlags::LANE_SWAP);
const VCCZ: Reg = Reg(251);
const EXECZ: Reg = Reg(252);

hazards! { Cdna:
    ValuExecThenVmem = "valu-exec-then-vmem" {
        title: "VALU writes exec, memory follows",
        upstream: Some("checkVMEMHazards"),
        generations: GFX9,
        why: "A memory instruction reads `exec` without naming it, and a VALU's result takes several cycles to get there.",
        undocumented: true,
        => Spaced,
        spacings: &[apart(CDNA, VALU_WRITES_SGPR, Side(Instr::is_vector_memory, &[
            Exec,
            Chosen(|it| (it.is_flat_like() && it.format() != Format::Global).then_some(FLAT_SCRATCH)),
            Chosen(|it| addresses_lds_by_m0(it).then_some(RegRange::single(Reg::M0))),
        ]), 5).disputed(ImpliedRead)],
        window: Window::WaitStates(5),
        cure: Cure::Nop,
        verbs: ["writes @", "uses @ without naming it"],
    }
    ValuMaskThenZeroTest = "valu-mask-then-zero-test" {
        title: "VALU writes a mask, VALU reads its zero flag",
        generations: GFX9,
        why: "The flag that says whether a lane mask is zero is worked out only once the whole mask has arrived in \
            the scalar unit.",
        undocumented: true,
        => Spaced,
        spacings: &[
            apart(FROM_CDNA2, VALU_WRITES_VCC, Side(|it| reads_flag(it, VCCZ), &[]), 5).disputed(AmdAlone),
            apart(FROM_CDNA2, VALU_WRITES_EXEC, Side(|it| reads_flag(it, EXECZ), &[]), 5).disputed(AmdAlone),
        ],
        window: Window::WaitStates(5),
        cure: Cure::Nop,
        verbs: ["writes @", "asks whether @ is zero"],
    }
    SetvskipThenGetreg = "setvskip-then-getreg" {
        title: "VSKIP changes, the mode is read",
        generations: GFX9,
        why: "A write to a hardware register needs two more cycles to finish.",
        undocumented: true,
        => Spaced,
        spacings: &[apart(FROM_CDNA2, Side(|it| it.op() == Op::S_SETVSKIP, &[]),
            Side(|it| it.op() == Op::S_GETREG_B32 && hardware_register(it) == Some(MODE_REGISTER), &[]), 2)
            .disputed(AmdAlone)],
        window: Window::WaitStates(2),
        cure: Cure::Nop,
        verbs: ["sets the VSKIP bit of `MODE`", "reads `MODE`"],
    }
    SetregThenRfe = "setreg-then-rfe" {
        title: "The trap status changes, the handler returns",
        upstream: Some("checkRFEHazards"),
        generations: GFX9,
        why: "The return looks at the trap status one cycle too soon to see the new value.",
        undocumented: true,
        => Spaced,
        spacings: &[apart(CDNA,
            Side(|it| it.is(OpFlags::SETREG) && hardware_register(it) == Some(TRAP_STATUS_REGISTER), &[]),
            Side(|it| it.op() == Op::S_RFE_B64, &[]), 1)],
        window: Window::WaitStates(1),
        cure: Cure::Nop,
        verbs: ["sets `TRAPSTS`", "returns from the trap handler"],
    }
    TransThenValu = "trans-then-valu" {
        title: "A transcendental's result is read at once",
        upstream: Some("hasTransForwardingHazard"),
        generations: GFX9,
        why: "Transcendentals run in a unit of their own, whose results reach the other VALUs one cycle late.",
        undocumented: true,
        => Spaced,
        spacings: &[
            apart(FROM_CDNA3, TRANSCENDENTAL, Side(|it| it.is_valu() && !it.is_transcendental(), VECTOR_READS), 1),
            apart(FROM_CDNA3, TRANSCENDENTAL, FILL, 1).disputed(FillAsValu),
        ],
        window: Window::WaitStates(1),
        cure: Cure::Nop,
        verbs: ["computes @ in the transcendental unit", "reads @"],
    }
    PartWriteThenValu = "part-write-then-valu" {
        title: "Part of a register is written, then used",
        upstream: Some("hasDstSelForwardingHazard"),
        generations: GFX9,
        why: "A result that fills only part of a register is handed to the next VALU before it has been shifted into \
            that part.",
        undocumented: true,
        => Spaced,
        spacings: &[
            apart(FROM_CDNA3, PART_WRITE,
                Side(Instr::is_valu, &[Operands(Reg::is_vector), Chosen(merged_result), Chosen(preserved_result)]), 1),
            apart(FROM_CDNA3, PART_WRITE, Side(Instr::is_valu, VECTOR_RESULTS), 1).disputed(OnlyOverwrites),
            apart(FROM_CDNA3, PART_WRITE, FILL, 1).disputed(FillAsValu),
            apart(FROM_CDNA3, Side(passes_for_part_write, VECTOR_RESULTS),
                Side(|it| it.is_valu() || it.is_fill(), &[Operands(Reg::is_vector), Results(Reg::is_vector)]), 1)
                .disputed(PackedResult),
        ],
        window: Window::WaitStates(1),
        cure: Cure::Nop,
        verbs: ["writes only part of @", "uses @"],
    }
    ValuSgprThenValu = "valu-sgpr-then-valu" {
        title: "VALU writes an SGPR, VALU reads it",
        upstream: Some("hasVDecCoExecHazard"),
        generations: GFX9,
        why: "From CDNA3 on, a VALU fetches its scalar operands while the two before it are still at work.",
        undocumented: true,
        => Spaced,
        spacings: &[
            apart(FROM_CDNA3, VALU_WRITES_SGPR, Side(Instr::is_valu, &[Picked(is_scalar_source)]), 2)
                .until(Lapse::Overwritten),
            apart(FROM_CDNA3, VALU_WRITES_SGPR, Side(Instr::is_valu, &[Picked(is_mask_operand)]), 2).disputed(MaskOperand),
            apart_by(FROM_CDNA3, Side(Instr::is_valu, &[Chosen(whole_vcc_written)]),
                Side(Instr::is_valu, &[Operands(Reg::is_vcc)]), across_halves_of_vcc).disputed(OtherHalfOfVcc),
        ],
        window: Window::WaitStates(2),
        cure: Cure::Nop,
        verbs: ["writes @", "reads @"],
    }
    ValuExecThenLane = "valu-exec-then-lane" {
        title: "VALU writes exec, one lane is accessed",
        upstream: Some("hasVDecCoExecHazard"),
        generations: GFX9,
        why: "An instruction that picks one lane does so as it starts, before the new mask has arrived.",
        undocumented: true,
        => Spaced,
        spacings: &[apart(FROM_CDNA3, VALU_WRITES_EXEC, Side(|it| reads_one_lane(it) || it.selects_lane(), &[]), 4)],
        window: Window::WaitStates(4),
        cure: Cure::Nop,
        verbs: ["writes @", "accesses a single lane"],
    }
    ValuVgprThenReadlane = "valu-vgpr-then-readlane" {
        title: "VALU writes a VGPR, one lane is read",
        upstream: Some("hasVDecCoExecHazard"),
        generations: GFX9,
        why: "A result that was just computed takes a short cut to the next instruction, but only within its own \
            lane, and not to the scalar side.",
        undocumented: true,
        => Spaced,
        spacings: &[apart(FROM_CDNA3, VALU_WRITES_VGPR, Side(reads_one_lane, &[Operand(0)]), 1).until(Lapse::Overwritten)],
        window: Window::WaitStates(1),
        cure: Cure::Nop,
        verbs: ["writes @", "reads one lane of @"],
    }
    VcmpxThenLaneSwap = "vcmpx-then-lane-swap" {
        title: "A lane swap after v_cmpx",
        upstream: Some("checkPermlaneHazards"),
        generations: GFX9,
        why: "The swap could still see the lanes that were active before the compare.",
        undocumented: true,
        => Spaced,
        spacings: &[apart(CDNA4, Side(|it| it.is(OpFlags::SETS_EXEC), &[]), Side(LANE_SWAP, &[]), 4)],
        window: Window::WaitStates(4),
        cure: Cure::Nop,
        verbs: ["writes `exec`", "swaps lanes"],
    }
    ValuVgprThenLaneSwap = "valu-vgpr-then-lane-swap" {
        title: "VALU writes a VGPR, a lane swap reads it",
        upstream: Some("checkPermlaneHazards"),
        generations: GFX9,
        why: "A result that was just computed takes a short cut to the next instruction, but only within its own \
            lane, and the swap fetches from other lanes.",
        undocumented: true,
        => Spaced,
        spacings: &[apart(CDNA4, VALU_WRITES_VGPR, Side(LANE_SWAP, VECTOR_READS), 2).until(Lapse::Overwritten)],
        window: Window::WaitStates(2),
        cure: Cure::Nop,
        verbs: ["writes @", "swaps lanes of @"],
    }
    VmemClauseXnack = "vmem-clause-xnack" {
        title: "A replayed run of accesses needs its inputs",
        upstream: Some("checkSoftClauseHazards"),
        generations: Generations::until(Gfx9),
        why: "After a page fault the whole run starts over, so no member may have destroyed what another reads.",
        => Kind::Sequence(Sequence::Replay),
        needs: |target| target.xnack.may_be_on(),
        window: Window::Clause,
        cure: Cure::Nop,
        verbs: ["uses @ in a clause that may be replayed", "would join that clause, although one writes @ and the \
            other uses it"],
    }
    Shift64LastVgpr = "shift64-last-vgpr" {
        title: "A 64-bit shift by the last VGPR",
        upstream: Some("fixShift64HighRegBug"),
        generations: GFX9,
        why: "The shift fetches the number of bits to shift by as if that were two registers wide, and the second \
            register does not belong to this wave.",
        undocumented: true,
        => Kind::Sequence(Sequence::ShiftAmount),
        needs: |target| target.gpu.has(Features::CDNA2) && !target.gpu.has(Features::CDNA3),
        verbs: ["", "takes its shift amount from @, which may be the wave's last VGPR"],
    }
}

fn reads_flag(instr: &Instr, flag: Reg) -> bool {
    instr.is_valu() && instr.reads().any(|reg| reg == flag)
}

fn whole_vcc_written(instr: &Instr) -> Option<RegRange> {
    instr.writes().any(Reg::is_vcc).then_some(RegRange::VCC)
}

fn across_halves_of_vcc(Meeting { first, second, .. }: Meeting) -> u8 {
    2 * u8::from(!first.writes().any(|half| half.is_vcc() && second.reads().any(|read| read == half)))
}

/// Whether the wait for operand `index` is beyond dispute. AMD exempts a carry-in, and does not say whether a selection's
/// mask is one. So the exemption is taken to hold for all masks but the `vcc` that the short `v_cndmask_b32` implies.
fn is_scalar_source(instr: &Instr, index: usize) -> bool {
    let is_short_selection = || {
        let is_long = |text: &str| text.split_whitespace().next().is_some_and(|it| it.ends_with("_e64"));
        instr.is(OpFlags::SELECT)
            && instr.operand_reg(index) == Some(RegRange::VCC)
            && !instr.written.as_deref().is_some_and(is_long)
    };
    !is_mask_operand(instr, index) || is_short_selection()
}
