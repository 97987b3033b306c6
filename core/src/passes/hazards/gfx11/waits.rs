//! Which counters an instruction waits for, in so many words or by its nature.

use crate::ir::DepctrField::{self, VaSdst, VaVcc, VaVdst, VmVsrc};
use crate::ir::{Depctr, Format, Instr, InstrId};
use crate::passes::hazards::classes;
use crate::passes::hazards::state::Pending;
use crate::passes::hazards::visit::Visit;
use crate::trace::hazards::{Relief, Watch};

/// For each counter that is zero when the current instruction starts, the instruction that sees to it.
pub struct Waits([Option<(InstrId, Relief)>; DepctrField::ALL.len()]);

impl Waits {
    pub fn of(id: InstrId, instr: &Instr) -> Self {
        let stated = stated(instr);
        Self(DepctrField::ALL.map(|field| match field {
            _ if stated.drains(field) => Some((id, Relief::Wait(field))),
            _ => is_implied(instr, field).then_some((id, Relief::ImplicitWait(field))),
        }))
    }

    pub fn has(&self, field: DepctrField) -> bool {
        self.0[field as usize].is_some()
    }

    pub fn add(&mut self, wait: InstrId, fields: impl IntoIterator<Item = DepctrField>) {
        fields.into_iter().for_each(|field| self.0[field as usize] = Some((wait, Relief::Wait(field))));
    }

    /// If `field` is waited for, clears the entries of `watches` that it `covers`.
    pub fn clear(&self, visit: &mut Visit, field: DepctrField, watches: &[Watch], covers: impl Fn(&Pending) -> bool) {
        if let Some((by, relief)) = self.0[field as usize] {
            visit.clear_where(watches, by, relief, covers);
        }
    }
}

/// Whether no VALU is in flight any more once `instr` has started.
pub fn waits_for_valus(instr: &Instr) -> bool {
    is_implied(instr, VaVdst) || stated(instr).drains(VaVdst)
}

/// The bounds in an `s_waitcnt_depctr`, or in the fields of an LDS-direct load.
pub fn stated(instr: &Instr) -> Depctr {
    let bound = |name| instr.modifiers.number(name).and_then(|bound| u8::try_from(bound).ok()).unwrap_or(u8::MAX);
    match instr.format() {
        Format::Ldsdir => Depctr::NO_WAIT.with(VaVdst, bound("wait_vdst")).with(VmVsrc, bound("wait_vsrc")),
        Format::Sopp => Depctr::of(instr).unwrap_or(Depctr::NO_WAIT),
        _ => Depctr::NO_WAIT,
    }
}

fn is_implied(instr: &Instr, field: DepctrField) -> bool {
    let named = || instr.operand_regs().chain(instr.definition_regs()).map(|range| range.first);
    match field {
        VaVdst => instr.is_vector_memory() || instr.is_ds() || instr.is_export(),
        VaSdst | VaVcc if !instr.is_salu() => instr.is_vector_memory() || instr.is_smem(),
        VaSdst | VaVcc if classes::is_call_or_jump(instr) => false,
        VaSdst => named().any(|reg| reg.is_plain_sgpr()),
        VaVcc => named().any(|reg| reg.is_vcc()) || instr.name().starts_with("s_cbranch_vcc"),
        _ => false,
    }
}
