//! What `scc` and single SGPRs must hold for the wave to go a certain way, and how that reads one instruction earlier.

use super::values::Values;
use crate::check::code::graph::is_call;
use crate::ir::{Instr, Op, OpFlags, Reg};

/// A scalar instruction whose effect on values is followed.
pub(super) enum Transfer {
    /// Sets `scc` if the register lies below, at or above the bound, as far as each is true here.
    Compare { reg: Reg, bound: u32, holds: [bool; 3], is_signed: bool },
    /// `to` becomes `from`, or else 0, plus `amount`.
    Move { to: Reg, from: Option<Reg>, amount: u32 },
}

impl Transfer {
    pub fn of(instr: &Instr) -> Option<Self> {
        let reg = |at| instr.operand_reg(at).map(|regs| regs.first).filter(|reg| reg.is_plain_sgpr());
        let constant = |at: usize| Some(instr.operands.get(at)?.constant_bits(4)? as u32);
        // A register and a constant, and whether the constant comes first.
        let mixed = || reg(0).zip(constant(1)).map(|it| (it, false)).or(reg(1).zip(constant(0)).map(|it| (it, true)));
        let short =
            |is_signed| if is_signed { instr.immediate() as i16 as u32 } else { (instr.immediate() as u16).into() };
        let (from, amount) = match instr.op() {
            Op::S_MOV_B32 => reg(0).map(|from| (Some(from), 0)).or(constant(0).map(|value| (None, value)))?,
            Op::S_MOVK_I32 => (None, short(true)),
            Op::S_ADDK_I32 => (Some(reg(0)?), short(true)),
            Op::S_ADD_I32 | Op::S_ADD_U32 => mixed().map(|((from, amount), _)| (Some(from), amount))?,
            Op::S_SUB_I32 | Op::S_SUB_U32 => (Some(reg(0)?), constant(1)?.wrapping_neg()),
            _ => {
                let (form, rest) = instr.name().strip_prefix("s_cmp")?.split_once('_')?;
                let (relation, kind) = rest.split_once('_').filter(|(_, kind)| ["i32", "u32"].contains(kind))?;
                let is_signed = kind == "i32";
                let ((reg, bound), is_mirrored) =
                    if form == "k" { ((reg(0)?, short(is_signed)), false) } else { mixed()? };
                let among = |relations: [&str; 3]| relations.contains(&relation);
                let mut holds = [among(["lg", "lt", "le"]), among(["eq", "le", "ge"]), among(["lg", "gt", "ge"])];
                if is_mirrored {
                    holds.reverse();
                }
                return Some(Self::Compare { reg, bound, holds, is_signed });
            }
        };
        Some(Self::Move { to: instr.writes().next()?, from, amount })
    }
}

/// Whether it may write scalar registers that it does not name.
pub(super) fn writes_unnamed(instr: &Instr) -> bool {
    is_call(instr) || instr.is_opaque() || (instr.is_salu() && (instr.is(OpFlags::MOVREL) || !instr.opcode.is_listed()))
}

/// The results of `instr`, with an `scc` that the text may have left out.
pub(super) fn results(instr: &Instr) -> impl Iterator<Item = Reg> {
    let slots = instr.op().signature().filter(|_| instr.is_salu()).map_or(&[][..], |signature| signature.results);
    instr.writes().chain(slots.iter().filter_map(|slot| Some(slot.implied()?.first)))
}

/// A register that is absent may hold anything.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Condition(Vec<(Reg, Values)>);

/// No values meet the condition.
pub(super) struct Dead;

impl Condition {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn take(&mut self, reg: Reg) -> Option<Values> {
        let at = self.0.iter().position(|(held, _)| *held == reg)?;
        Some(self.0.remove(at).1)
    }

    pub fn narrow(&mut self, reg: Reg, values: Values) -> Result<(), Dead> {
        let values = self.take(reg).map(|known| known.and(&values)).unwrap_or(values);
        if values.is_empty() {
            return Err(Dead);
        }
        self.0.extend((!values.is_everything()).then_some((reg, values)));
        Ok(())
    }

    /// Turns the condition after `instr` into the one before it.
    pub fn step_back(&mut self, instr: &Instr) -> Result<(), Dead> {
        if self.is_empty() {
            return Ok(());
        }
        if writes_unnamed(instr) {
            self.0.clear();
        }
        let mut written = Self::default();
        results(instr).for_each(|reg| written.0.extend(self.take(reg).map(|values| (reg, values))));
        match Some(instr).filter(|_| !written.is_empty()).and_then(Transfer::of) {
            Some(Transfer::Compare { reg, bound, holds, is_signed }) => {
                let Some(scc) = written.take(Reg::SCC) else { return Ok(()) };
                self.narrow(reg, Values::around(bound, holds.map(|holds| scc.contains(holds.into())), is_signed))
            }
            Some(Transfer::Move { to, from, amount }) => match (written.take(to), from) {
                (Some(values), Some(from)) => self.narrow(from, values.shifted(amount.wrapping_neg())),
                (Some(values), None) if !values.contains(amount) => Err(Dead),
                _ => Ok(()),
            },
            None => Ok(()),
        }
    }

    /// Makes it hold wherever `other` does too, and returns whether that changed it. With `is_hasty`, a register that
    /// would change is dropped instead, so that a loop is not walked once for each of its rounds.
    pub fn widen(&mut self, other: &Self, is_hasty: bool) -> bool {
        let mut has_changed = false;
        self.0.retain_mut(|(reg, values)| {
            let both = other.0.iter().find(|(theirs, _)| theirs == reg).map(|(_, theirs)| values.or(theirs));
            if both.as_ref() == Some(values) {
                return true;
            }
            has_changed = true;
            both.filter(|both| !is_hasty && !both.is_everything()).map(|both| *values = both).is_some()
        });
        has_changed
    }
}
