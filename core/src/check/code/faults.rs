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
const MOST_STEPS: usize = 256;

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
            HazardRule::LdsDirectValu | HazardRule::ValuPartialForwarding
                if comes_second_to_a_header(need, context) =>
            {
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
    let between = between.unwrap_or_default().iter().rev().take(MOST_STEPS);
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

/// Whether the path enters a loop, and later a block by another way than its first. Searching backwards, ACO tries the first
/// way first, and so has been past the header before.
fn comes_second_to_a_header(need: &Need, context: &Context) -> bool {
    let (stretches, index) = (&context.graph.stretches, |id| context.graph.index_at(context.position(id)));
    let way: Vec<_> =
        need.path.legs.iter().flat_map(|leg| index(leg.first)..=index(leg.last)).take(MOST_STEPS).collect();
    let mut in_loop = way.windows(2).skip_while(|edge| !stretches[edge[1]].starts_loop).skip(1);
    in_loop.any(|edge| stretches[edge[1]].first_way_in != Some(edge[0]))
}
