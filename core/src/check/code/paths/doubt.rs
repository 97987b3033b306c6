//! Finds two branches on a path that may always go together, in a way that `refute` cannot work out.

use super::condition::{Transfer, results, writes_unnamed};
use crate::check::code::context::Context;
use crate::check::code::need::Path;
use crate::ir::{InstrId, OpFlags, Reg};

/// Bounds the work for each instruction of the path.
const MOST_BRANCHES: usize = 32;
const SCC: u128 = 1 << 127;
const PLAIN_SGPRS: u128 = (1 << Reg::VCC_LO.0) - 1;

/// A branch on `scc`, traced back to some earlier place.
struct Trace {
    branch: InstrId,
    /// The registers that decide it there, a bit for each.
    deciders: u128,
    /// Whether the way to it leads through an instruction whose values are not followed.
    is_obscure: bool,
    /// Another branch that one of those registers has decided too.
    partner: Option<InstrId>,
}

fn bits(regs: impl Iterator<Item = Reg>) -> u128 {
    let bit = |reg: Reg| match reg {
        Reg::SCC => SCC,
        _ if reg <= Reg::M0 => 1 << reg.0,
        _ => 0,
    };
    regs.fold(0, |all, reg| all | bit(reg))
}

/// The two, in the order of the listing.
pub(super) fn linked_branches(path: &Path, context: &Context) -> Option<(InstrId, InstrId)> {
    let mut traces: Vec<Trace> = Vec::new();
    for (index, leg) in path.legs.iter().enumerate().rev() {
        let (first, last) = (context.position(leg.first), context.position(leg.last));
        // A comparison may come before the source, and its branch after it.
        let start = if index == 0 { context.graph.stretch_at(first).positions.start } else { first };
        let ids = context.graph.order.get(start..=last).filter(|ids| context.trials.effort.spend(ids.len()))?;
        // The path only arrives at its last instruction.
        for &id in ids.iter().rev().skip(usize::from(index + 1 == path.legs.len())) {
            step_back(id, &mut traces, context);
            if let Some((one, other)) =
                traces.iter().find_map(|it| Some((it.branch, it.partner.filter(|_| it.is_obscure)?)))
            {
                return Some(if context.position(one) < context.position(other) { (one, other) } else { (other, one) });
            }
        }
        if index == 1 && path.shortened {
            traces.clear();
        }
    }
    None
}

fn step_back(id: InstrId, traces: &mut Vec<Trace>, context: &Context) {
    let instr = &context.program[id];
    if instr.is(OpFlags::TESTS_SCC) && traces.len() < MOST_BRANCHES {
        traces.push(Trace { branch: id, deciders: SCC, is_obscure: false, partner: None });
    }
    let written = if writes_unnamed(instr) { u128::MAX } else { bits(results(instr)) };
    if traces.iter().all(|trace| trace.deciders & written == 0) {
        return;
    }
    // What another unit or unseen code has made is a value of its own.
    let is_traced = instr.is_salu() && !writes_unnamed(instr);
    let is_followed = match Transfer::of(instr) {
        // The carry of an addition is not.
        Some(Transfer::Move { .. }) => !SCC,
        Some(Transfer::Compare { .. }) => SCC,
        None => 0,
    };
    for trace in traces.iter_mut().filter(|trace| trace.deciders & written != 0) {
        trace.is_obscure |= is_traced && trace.deciders & written & !is_followed != 0;
        trace.deciders = trace.deciders & !written | if is_traced { bits(instr.reads()) } else { 0 };
    }
    for at in 0..traces.len() {
        let Trace { branch, deciders, partner, .. } = traces[at];
        let shares = |other: &&Trace| other.branch != branch && other.deciders & deciders & PLAIN_SGPRS != 0;
        traces[at].partner = partner.or(traces.iter().find(shares).map(|other| other.branch));
    }
    traces.retain(|trace| trace.deciders != 0 || (trace.is_obscure && trace.partner.is_some()));
}
