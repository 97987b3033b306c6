//! The gaps that Mesa is known to leave in its own output.
//!
//! This decides no finding. It only recognises one, so that a reader can tell the compiler's fault from their own.

use super::context::Context;
use super::need::{Cause, Doubt, Need, Subject};
use crate::compilers::Model;
use crate::compilers::aco::finishing::{FIRST_GIVEN_UP, gives_up_sgprs};
use crate::ir::{Counter, Dialect, InstrId, Op, OpFlags};
use crate::rules::HazardRule;
use crate::rules::hazards::classes::{drains, first_result};

/// Bounds the work for one finding.
const LOOK_BACK: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The releases that lack this row, if any do.
    UnknownRule(HazardRule),
    CarryOut,
    /// This ray intersection is taken for an ordinary load.
    WrongQueue(Op),
    MaskBlindSpot,
    Latch,
    /// One path's bound ends the search of the others.
    SharedBound,
    /// A search passes each loop header only once.
    HeaderPassedOnce,
}

impl Fault {
    pub(super) fn behind(need: &Need, context: &Context) -> Option<Self> {
        let Cause::Hazard(rule) = need.cause else { return None };
        let (program, source) = (context.program, &context.program[need.source]);
        let regs = if let Subject::Registers(regs) = need.subject { Some(regs) } else { None };
        Some(match rule {
            _ if need.doubt == Some(Doubt::SearchOrder) => Self::SharedBound,
            _ if need.doubt.is_some() => return None,
            HazardRule::ValuReadSgprValu if !first_result(source)?.overlaps(regs?) => Self::CarryOut,
            HazardRule::LdsDirectVmemGfx12 if source.is(OpFlags::BVH) && waits_for_loads(need, context) => {
                Self::WrongQueue(source.op())
            }
            HazardRule::ValuMaskWriteSalu | HazardRule::ValuMaskWriteValu
                if regs?.first >= FIRST_GIVEN_UP && gives_up_sgprs(program, context.target) =>
            {
                Self::MaskBlindSpot
            }
            HazardRule::ExportPriority if ends_latch_with_short_form(need.trigger, context) => Self::Latch,
            HazardRule::LdsDirectValu | HazardRule::ValuPartialForwarding if enters_and_rounds_loop(need, context) => {
                Self::HeaderPassedOnce
            }
            _ => Self::UnknownRule(rule),
        })
    }

    pub fn is_in(self, model: &Model) -> bool {
        match self {
            Self::UnknownRule(rule) => !model.hazards.lists(rule),
            Self::CarryOut => !model.hazards.watches_carry_out,
            Self::WrongQueue(op) => model.load_paths.only_bvh.is_some_and(|known| known != op),
            Self::MaskBlindSpot => model.hazards.has_mask_blind_spot,
            Self::Latch => model.hazards.meets_latches,
            Self::SharedBound | Self::HeaderPassedOnce => true,
        }
    }
}

/// Whether a wait for all ordinary loads stands between the two in the listing.
fn waits_for_loads(need: &Need, context: &Context) -> bool {
    let between = context.graph.order.get(context.position(need.source)..context.position(need.trigger));
    let between = between.unwrap_or_default().iter().rev().take(LOOK_BACK);
    between.map(|&id| &context.program[id]).any(|instr| drains(instr, Counter::Vm))
}

/// A disassembly does not say which block is a latch, so there any block will do.
fn ends_latch_with_short_form(export: InstrId, context: &Context) -> bool {
    let (program, stretch) = (context.program, context.graph.stretch_at(context.position(export)));
    let after = &context.graph.order[context.position(export) + 1..stretch.positions.end];
    let ops = after.iter().map(|&id| program[id].op());
    (stretch.ends_latch || program.dialect == Dialect::Assembly)
        && after.len() >= 3
        && ops.enumerate().all(|(at, op)| op == if at == 0 { Op::S_SETPRIO } else { Op::S_NOP })
}

/// Whether the path begins above a loop and takes its back edge, so that it passes the header twice.
fn enters_and_rounds_loop(need: &Need, context: &Context) -> bool {
    need.path.legs.windows(2).any(|legs| {
        let (from, to) = (context.position(legs[0].last), context.position(legs[1].first));
        context.position(need.source) < to && to <= from
    })
}
