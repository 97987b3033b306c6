//! What ends a hazard, and the instructions that spell it.

use compact_str::format_compact;

use crate::ir::{Counter, Definition, Depctr, DepctrField, Instr, Modifiers, Op, Operand, Reg, RegRange, WaitCounts};
use crate::target::Generation;

pub const RAISED_PRIORITY: i64 = 2;
pub const LOWERED_PRIORITY: i64 = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cure {
    Nothing,
    /// An `s_nop` for the wait states that are lacking.
    Nop,
    VectorNop,
    /// A move of the trigger's first operand onto itself.
    SelfMove,
    /// A scalar move to `null`.
    NullMove,
    /// A VALU that reads an SGPR and changes nothing. A wait for that VALU follows it.
    RetireMask,
    Depctr(DepctrField),
    /// A wait for whichever counter tells that a VALU has written the scalar register at stake.
    AwaitValuWrite,
    /// The trigger, an LDS-direct load, gets a bound in its own field for this counter.
    Tighten(DepctrField),
    Drain(Counter),
    RaisePriority,
    /// See `step_aside`.
    StepAside,
}

impl Cure {
    /// What it comes to when `reg` is at stake.
    pub fn on(self, reg: Reg) -> Self {
        match self {
            Self::AwaitValuWrite => Self::Depctr(if reg.is_vcc() { DepctrField::VaVcc } else { DepctrField::VaSdst }),
            cure => cure,
        }
    }

    /// The counter of `s_waitcnt_depctr` that it waits for.
    pub fn field(self) -> Option<DepctrField> {
        if let Self::Depctr(field) | Self::Tighten(field) = self { Some(field) } else { None }
    }

    /// The one instruction that it puts in front of `trigger`, or in front of unknown code.
    pub fn instr(self, trigger: Option<&Instr>, generation: Generation) -> Option<Instr> {
        let alu = |op: Op, result: Reg, operands| {
            Instr::new(op, vec![Definition::new(RegRange::single(result))], operands, Modifiers::default())
        };
        Some(match self {
            Self::Nop => nop(1),
            Self::VectorNop => Instr::bare(Op::V_NOP, Modifiers::default()),
            // A move could read from one bank of VGPRs and write to another, so this names none.
            Self::SelfMove if generation >= Generation::Gfx12_5 => {
                alu(Op::V_CMP_EQ_U32, Reg::NULL, vec![Operand::constant(0); 2])
            }
            Self::SelfMove => {
                let vgpr = trigger.and_then(|it| it.reads().find(|reg| reg.is_vector())).unwrap_or(Reg::FIRST_VGPR);
                alu(Op::V_MOV_B32, vgpr, vec![reading(vgpr)])
            }
            Self::NullMove => alu(Op::S_MOV_B32, Reg::NULL, vec![Operand::constant(0)]),
            Self::RetireMask => {
                alu(Op::V_XOR3_B32, Reg::FIRST_VGPR, [Reg::FIRST_VGPR, Reg(0), Reg(0)].map(reading).into())
            }
            Self::Depctr(field) => wait_for([field]),
            Self::Drain(counter) => WaitCounts::single(counter, 0).to_instrs(generation).pop()?,
            Self::RaisePriority => set_priority(RAISED_PRIORITY),
            Self::Nothing | Self::AwaitValuWrite | Self::Tighten(_) | Self::StepAside => return None,
        })
    }

    /// Which cure `instr` is, if it is a *separator*: an ALU instruction that changes nothing.
    pub fn of_separator(instr: &Instr) -> Option<Self> {
        let result = || instr.definition_regs().next();
        let copies_itself =
            || result().is_some() && result() == instr.operand_reg(0) && instr.modifiers.iter().next().is_none();
        let cancels_out = || instr.operand_reg(1).is_some() && instr.operand_reg(1) == instr.operand_reg(2);
        match instr.op() {
            Op::V_NOP => Some(Self::VectorNop),
            Op::V_MOV_B32 if copies_itself() => Some(Self::SelfMove),
            Op::V_XOR3_B32 if copies_itself() && cancels_out() => Some(Self::RetireMask),
            Op::S_MOV_B32 if result()?.first == Reg::NULL => Some(Self::NullMove),
            _ => None,
        }
    }
}

fn reading(reg: Reg) -> Operand {
    Operand::reading(RegRange::single(reg))
}

pub fn nop(wait_states: u8) -> Instr {
    Instr::bare(Op::S_NOP, (wait_states > 1).then(|| format_compact!("imm:{}", wait_states - 1)).into_iter().collect())
}

/// A pause of any length. Before GFX12 the hardware reads only four bits of a count, and LLVM never writes more.
pub fn nops(wait_states: u8) -> impl Iterator<Item = Instr> {
    const LONGEST: u8 = 16;
    (0..wait_states).step_by(LONGEST.into()).map(move |given| nop(LONGEST.min(wait_states - given)))
}

pub fn wait_for(fields: impl IntoIterator<Item = DepctrField>) -> Instr {
    Depctr::draining(fields).to_instr()
}

pub fn set_priority(priority: i64) -> Instr {
    Instr::bare(Op::S_SETPRIO, Modifiers::from_iter([format_compact!("imm:{priority}")]))
}

/// What follows a run of exports on GFX11.5.
pub fn step_aside(ends_program: bool) -> Vec<Instr> {
    if ends_program {
        return vec![set_priority(LOWERED_PRIORITY), nop(1), nop(1)];
    }
    let wait = Instr::new(Op::S_WAITCNT_EXPCNT, Vec::new(), vec![reading(Reg::NULL)], Modifiers::from_iter(["imm:0"]));
    vec![set_priority(LOWERED_PRIORITY), wait, nop(1), nop(1), set_priority(RAISED_PRIORITY)]
}

/// The counters for which an LDS-direct load has a bound of its own.
pub const OWN_BOUNDS: [DepctrField; 2] = [DepctrField::VaVdst, DepctrField::VmVsrc];

/// The modifier that holds one of `OWN_BOUNDS`.
pub fn bound_name(field: DepctrField) -> &'static str {
    if field == DepctrField::VaVdst { "wait_vdst" } else { "wait_vsrc" }
}

/// The LDS-direct `load` with another bound, which stands where ACO prints it.
pub fn with_bound(load: &Instr, field: DepctrField, bound: u8) -> Instr {
    let (mut load, name) = (load.clone(), bound_name(field));
    load.modifiers.remove(name);
    let follows = |word: &str| ["wait_vsrc:", "storage:", "semantics:", "scope:"].iter().any(|it| word.starts_with(it));
    load.modifiers.insert_before(format_compact!("{name}:{bound}"), follows);
    load
}
