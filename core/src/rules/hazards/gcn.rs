//! GFX8 and GFX9, where the hardware checks certain dependencies not at all, and the code must leave wait states.

use super::cdna::VALU_WRITES_SGPR;
use super::cdna_classes::wide_store_data;
use super::classes::{any_reg, first_result, is_scalar_load};
use super::cure::Cure;
use super::inherited;
use super::row::{Kind::Pair, Regs::*, *};
use crate::ir::{Format, Instr, Op, OpFlags, Reg};
use crate::target::Generation::*;
use crate::target::{Generations, Xnack};

const GFX8_AND_9: Generations = Generations::until(Gfx9);
const SALU_WRITES_M0: Side = Side(Instr::is_salu, &[Chosen(|it| first_result(it).filter(|to| to.first == Reg::M0))]);

hazards! { Gcn:
    ValuSgprThenVmem = "valu-sgpr-then-vmem" {
        title: "VALU writes an SGPR, memory reads it",
        generations: GFX8_AND_9,
        when: "A vector memory instruction reads a scalar register fewer than {limit} wait states after a VALU wrote it.",
        effect: "An `s_nop` supplies the missing wait states.",
        why: "A VALU's result takes several cycles to arrive in a scalar register, and nothing holds the reader back.",
        undocumented: true,
        => Pair(&[Case {
            first: VALU_WRITES_SGPR,
            second: Side(Instr::is_vector_memory, &[Operands(Reg::is_scalar)]),
            armed: None,
        }]),
        spacings: inherited::SGPR_THEN_VMEM,
        window: Window::WaitStates(5),
        ends_when_overwritten: true,
        cure: Cure::Nop,
        verbs: ["writes @", "reads @"],
        cause: "reads @, which the VALU {first} wrote",
    }
    ValuSgprThenLaneSelect = "valu-sgpr-then-lane-select" {
        title: "VALU writes a lane number",
        generations: GFX8_AND_9,
        when: "`v_readlane_b32` or `v_writelane_b32` takes its lane number from a register fewer than {limit} wait states \
            after a VALU wrote it.",
        effect: "An `s_nop` supplies the missing wait states.",
        why: "The lane is chosen as the instruction starts, when the register may still hold its old value.",
        undocumented: true,
        => Pair(&[Case { first: VALU_WRITES_SGPR, second: Side(Instr::selects_lane, &[Operand(1)]), armed: None }]),
        spacings: inherited::SGPR_THEN_LANE_SELECT,
        window: Window::WaitStates(4),
        ends_when_overwritten: true,
        cure: Cure::Nop,
        verbs: ["writes @", "takes its lane number from @"],
        cause: "takes its lane number from @, which the VALU {first} wrote",
    }
    ValuVgprThenDpp = "valu-vgpr-then-dpp" {
        title: "VALU writes a VGPR, DPP reads it",
        generations: GFX8_AND_9,
        when: "A DPP instruction's first operand was written by a VALU or an interpolation fewer than {limit} wait states ago.",
        effect: "An `s_nop` supplies the missing wait states.",
        why: "A result that was just computed takes a short cut to the next instruction, but only within its own \
            lane, and DPP fetches from other lanes.",
        undocumented: true,
        => Pair(&[Case {
            first: Side(is_valu_or_interpolation, &[Results(Reg::is_vector)]),
            second: Side(Instr::is_dpp, &[Operand(0)]),
            armed: None,
        }]),
        spacings: inherited::VGPR_THEN_DPP,
        window: Window::WaitStates(2),
        ends_when_overwritten: true,
        cure: Cure::Nop,
        verbs: ["writes @", "reads @ from other lanes"],
        cause: "uses DPP to fetch @ from other lanes, after {first} wrote it",
    }
    ValuExecThenDpp = "valu-exec-then-dpp" {
        title: "VALU writes exec, DPP follows",
        generations: GFX8_AND_9,
        when: "A DPP instruction comes fewer than {limit} wait states after a VALU wrote `exec`.",
        effect: "An `s_nop` supplies the missing wait states.",
        why: "DPP must know which lanes are active sooner than other instructions do.",
        undocumented: true,
        => Pair(&[Case {
            first: Side(Instr::is_valu, &[Results(Reg::is_exec)]),
            second: Side(Instr::is_dpp, &[]),
            armed: armed("exec-write", "`exec` written", "writes `exec`, so DPP must stay {wait states} away"),
        }]),
        spacings: inherited::EXEC_THEN_DPP,
        window: Window::WaitStates(5),
        cure: Cure::Nop,
        verbs: ["writes @", "uses DPP, which looks at @ early"],
        cause: "uses DPP after the VALU {first} wrote `exec`",
    }
    ValuVccThenDivFmas = "valu-vcc-then-div-fmas" {
        title: "VALU writes vcc, v_div_fmas follows",
        generations: GFX8_AND_9,
        when: "`v_div_fmas_f32` or `v_div_fmas_f64` comes fewer than {limit} wait states after a VALU wrote `vcc`.",
        effect: "An `s_nop` supplies the missing wait states.",
        why: "`v_div_fmas` reads `vcc` by a separate path, which does not see a write that is still under way.",
        undocumented: true,
        => Pair(&[Case {
            first: Side(Instr::is_valu, &[Results(Reg::is_vcc)]),
            second: Side(|it| it.is(OpFlags::DIV_FMAS), &[]),
            armed: armed("vcc-write", "`vcc` written", "writes `vcc`, so `v_div_fmas` must stay {wait states} away"),
        }]),
        spacings: inherited::VCC_THEN_DIV_FMAS,
        window: Window::WaitStates(4),
        cure: Cure::Nop,
        verbs: ["writes @", "uses @"],
        cause: "reads `vcc`, which the VALU {first} wrote",
    }
    WideStoreThenDataWrite = "wide-store-then-data-write" {
        title: "A wide store's data is overwritten",
        generations: GFX8_AND_9,
        when: "A VALU or an interpolation overwrites a VGPR that the store just before it takes data from, and that \
            data is more than two VGPRs wide. Image stores, and buffer stores with an SGPR offset, do not count. \
            On gfx942 and gfx950 the data is unsafe for 2 wait states.",
        effect: "An `s_nop` goes between them. On CDNA, `check` calls two further cases differences: a load into the data, \
            which AMD's guides list, and from gfx942 on an SGPR offset, for which releases of LLVM after 22 add wait \
            states.",
        why: "A store cannot fetch more than 64 bits per lane at once, so the rest of its data could be overwritten \
            before it is fetched.",
        undocumented: true,
        => Pair(&[Case {
            first: Side(Instr::is_vector_memory, &[Chosen(wide_store_data)]),
            second: Side(is_valu_or_interpolation, &[Results(any_reg)]),
            armed: armed("store-data", "store data",
                "is a wide store of @, so a VALU that overwrites its data must stay {wait states} away"),
        }]),
        spacings: inherited::WIDE_STORE_THEN_WRITE,
        window: Window::WaitStates(1),
        cure: Cure::Nop,
        verbs: ["stores more than two VGPRs, including @", "overwrites @"],
        cause: "overwrites @, which {first} is still storing",
    }
    SaluM0ThenMessage = "salu-m0-then-message" {
        title: "SALU writes m0, a message follows",
        generations: GFX8_AND_9,
        when: "`s_sendmsg`, `s_ttracedata` or a GDS instruction directly follows a scalar write of `m0`.",
        effect: "An `s_nop` goes between them.",
        why: "These instructions pick up `m0` one cycle too soon to see the new value.",
        undocumented: true,
        => Pair(&[Case {
            first: SALU_WRITES_M0,
            second: Side(|it| matches!(it.op(), Op::S_SENDMSG | Op::S_TTRACEDATA) || it.is_gds(), &[]),
            armed: armed("m0-for-message", "`m0`, for messages",
                "writes `m0`, so messages and GDS must stay {wait states} away"),
        }]),
        spacings: inherited::M0_THEN_MESSAGE,
        window: Window::WaitStates(1),
        cure: Cure::Nop,
        verbs: ["writes @", "uses @"],
        cause: "uses `m0`, which {first} wrote",
    }
    SaluM0ThenLds = "salu-m0-then-lds" {
        title: "SALU writes m0, LDS uses it",
        generations: Generations::only(Gfx9),
        when: "An interpolation, an `addtid` access or a transfer between memory and LDS directly follows a scalar \
            write of `m0`.",
        effect: "An `s_nop` goes between them.",
        why: "The LDS address comes from `m0`, and would be formed from its old value.",
        undocumented: true,
        => Pair(&[Case {
            first: SALU_WRITES_M0,
            second: Side(addresses_lds_by_m0, &[]),
            armed: armed("m0-for-lds", "`m0`, for LDS",
                "writes `m0`, so whatever takes an LDS address from it must stay {wait states} away"),
        }]),
        spacings: inherited::M0_THEN_LDS,
        window: Window::WaitStates(1),
        cure: Cure::Nop,
        verbs: ["writes @", "uses @"],
        cause: "uses `m0`, which {first} wrote",
    }
    SaluM0ThenMovrel = "salu-m0-then-movrel" {
        title: "SALU writes m0, s_movrel uses it",
        generations: Generations::only(Gfx9),
        when: "`s_movrels` or `s_movreld` directly follows a scalar write of `m0`.",
        effect: "An `s_nop` goes between them.",
        why: "`m0` says which register to move, and the old value would pick the wrong one.",
        undocumented: true,
        => Pair(&[Case {
            first: SALU_WRITES_M0,
            second: Side(|it| it.is_salu() && it.is(OpFlags::MOVREL), &[]),
            armed: armed("m0-for-movrel", "`m0`, for `s_movrel`", "writes `m0`, so `s_movrel` must stay {wait states} away"),
        }]),
        spacings: inherited::M0_THEN_MOVREL,
        window: Window::WaitStates(1),
        cure: Cure::Nop,
        verbs: ["writes @", "uses @"],
        cause: "uses `m0`, which {first} wrote",
    }
    SetregThenGetsetreg = "setreg-then-getsetreg" {
        title: "Hardware registers in quick succession",
        generations: GFX8_AND_9,
        when: "`s_getreg` or `s_setreg` comes fewer than {limit} wait states after an `s_setreg`, whichever registers they name. \
            AMD's guides and LLVM ask for it only if they name the same one.",
        effect: "An `s_nop` supplies the missing wait states.",
        why: "A write to a hardware register needs two more cycles to finish.",
        undocumented: true,
        => Pair(&[Case {
            first: Side(|it| it.is(OpFlags::SETREG), &[]),
            second: Side(|it| it.is(OpFlags::SETREG) || it.op() == Op::S_GETREG_B32, &[]),
            armed: armed("setreg", "hardware register set",
                "sets a hardware register, so `s_getreg` and `s_setreg` must stay {wait states} away"),
        }]),
        spacings: inherited::SETREG_THEN_GETSETREG,
        window: Window::WaitStates(2),
        cure: Cure::Nop,
        verbs: ["sets a hardware register", "uses a hardware register"],
        cause: "accesses a hardware register after {first} set one",
    }
    VskipThenVector = "vskip-then-vector" {
        title: "The VSKIP bit changes",
        generations: GFX8_AND_9,
        when: "Anything but a scalar instruction comes fewer than {limit} wait states after an `s_setreg` of bit 28 of `MODE`.",
        effect: "An `s_nop` supplies the missing wait states.",
        why: "That bit decides whether vector instructions run at all, and the next two would go by its old value.",
        undocumented: true,
        => Pair(&[Case {
            first: Side(sets_vskip, &[]),
            second: Side(|it| !it.is_salu() && !it.is_smem(), &[]),
            armed: armed("vskip", "VSKIP set", "sets the VSKIP bit, so vector instructions must stay {wait states} away"),
        }]),
        window: Window::WaitStates(2),
        cure: Cure::Nop,
        backing: Backing::AcoAlone,
        verbs: ["sets the VSKIP bit", "depends on that bit"],
        cause: "follows {first}, which sets the bit that skips vector instructions",
    }
    SmemClauseBreak = "smem-clause-break" {
        title: "Scalar stores stand alone",
        generations: GFX8_AND_9,
        when: "Two scalar memory instructions are neighbours, and one of them is an atomic or has no result.",
        effect: "An `s_nop` goes between them.",
        why: "Neighbouring scalar accesses form a clause, whose members may run in any order, or twice. That is \
            harmless only for plain loads.",
        undocumented: true,
        => Pair(&[
            Case {
                first: Side(is_scalar_load, &[]),
                second: Side(is_scalar_store_or_atomic, &[]),
                armed: armed("smem-load", "open scalar clause",
                    "is a scalar load, which no scalar store or atomic may follow directly"),
            },
            Case {
                first: Side(is_scalar_store_or_atomic, &[]),
                second: Side(Instr::is_smem, &[]),
                armed: armed("smem-alone", "open scalar clause",
                    "is not a plain load, so no scalar memory instruction may follow it directly"),
            },
        ]),
        window: Window::WaitStates(1),
        cure: Cure::Nop,
        backing: Backing::AcoAlone,
        verbs: ["starts a scalar clause", "would join it, though not both are plain loads"],
        cause: "would share a clause with {first}, and not both are plain loads",
    }
    SmemClauseXnack = "smem-clause-xnack" {
        title: "A replayed clause needs its inputs",
        generations: GFX8_AND_9,
        when: "On a GPU built into a processor (an APU) with XNACK, which runs loads again after a page fault, a \
            scalar load reads a register written earlier in its run of loads, or writes one \
            that the run has read or written. LLVM treats scalar runs as it does those of `vmem-clause-xnack`, on any chip \
            whose XNACK may be on.",
        effect: "An `s_nop` ends the run, and the load starts a new one.",
        why: "After a page fault the whole run starts over, so it must not have changed its own addresses.",
        => Pair(&[
            Case {
                first: Side(Instr::is_smem, &[Operands(any_reg), Results(any_reg)]),
                second: Side(Instr::is_smem, &[Results(any_reg)]),
                armed: armed("clause-reads", "used in clause",
                    "may be replayed, so the rest of its clause must not overwrite @"),
            },
            Case {
                first: Side(Instr::is_smem, &[Results(any_reg)]),
                second: Side(Instr::is_smem, &[Operands(any_reg)]),
                armed: armed("clause-writes", "written in clause",
                    "may be replayed, so the rest of its clause must not read @"),
            },
        ]),
        needs: |target| target.xnack == Xnack::On,
        window: Window::Clause,
        cure: Cure::Nop,
        verbs: ["uses @ in a clause that may be replayed", "would join that clause, although one writes @ and the \
            other uses it"],
        cause: "would share a clause with {first}, but one writes @ and the other uses it",
    }
    ResolveAllGfx8 = "resolve-all-gfx8" {
        title: "Leaving for unknown code",
        generations: GFX8_AND_9,
        when: "The wave leaves by `s_setpc_b64`, or runs off the end of the program, while a hazard still needs more \
            wait states.",
        effect: "One `s_nop` supplies enough wait states for the hazard that needs the most.",
        why: "The code that runs next was compiled separately and assumes that nothing is pending.",
        => Kind::Exit,
        verbs: EXIT_VERBS,
    }
}

fn is_valu_or_interpolation(instr: &Instr) -> bool {
    instr.is_valu() || instr.format() == Format::Vintrp
}

fn addresses_lds_by_m0(instr: &Instr) -> bool {
    match instr.format() {
        Format::Vintrp => true,
        Format::Global | Format::Scratch => instr.modifiers.has("lds"),
        _ => matches!(instr.op(), Op::DS_READ_ADDTID_B32 | Op::DS_WRITE_ADDTID_B32 | Op::BUFFER_STORE_LDS_DWORD),
    }
}

/// The immediate of `s_setreg` has the hardware register in its lowest 6 bits, and the first bit to set in the next 5.
fn sets_vskip(instr: &Instr) -> bool {
    const MODE_REGISTER: i64 = 1;
    const VSKIP_BIT: i64 = 28;
    instr.is(OpFlags::SETREG) && instr.immediate().rem_euclid(1 << 11) == VSKIP_BIT << 6 | MODE_REGISTER
}

fn is_scalar_store_or_atomic(instr: &Instr) -> bool {
    instr.is_smem() && !is_scalar_load(instr)
}
