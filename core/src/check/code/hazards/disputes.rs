//! The cases in which ACO and LLVM read one of ACO's rules differently.
//!
//! Mesa's own code is held to ACO's reading. In any other, such a case is a difference between compilers.

use rustc_hash::FxHashSet;

use super::step::Step;
use crate::check::code::context::Context;
use crate::check::code::need::{Cause, Need, Subject};
use crate::ir::{DepctrField, Instr, RegRange};
use crate::rules::HazardRule;
use crate::rules::hazards::Dispute;
use crate::rules::hazards::cdna_classes::{hardware_register, is_mask_operand};
use crate::rules::hazards::classes::{first_result, is_queued, stated_waits};

/// The dispute that follows from what the two ends of `need` are. Those that arise on the way are noted there.
pub(super) fn about(need: &Need, trigger: &Step) -> Option<Dispute> {
    let (Cause::Hazard(rule), false) = (need.cause, trigger.context.target.is_mesas) else { return None };
    let (first, second) = (&trigger.context.program[need.source], trigger.instr);
    match (rule, need.subject) {
        (HazardRule::SetregThenGetsetreg, _) => {
            (hardware_register(first) != hardware_register(second)).then_some(Dispute::OtherHardwareRegister)
        }
        (HazardRule::ValuTransUse, _) => {
            (!second.operand_regs().any(|operand| writes_bytes_of(first, operand))).then_some(Dispute::OtherHalf)
        }
        (HazardRule::ValuPartialForwarding, _) => {
            (!forwards_partially(trigger, trigger.context)).then_some(Dispute::OtherForwarding)
        }
        (HazardRule::ValuReadSgprValu, Subject::Registers(regs)) => {
            let is_carry_in =
                |at| is_mask_operand(second, at) && second.operand_reg(at).is_some_and(|it| it.overlaps(regs));
            (!first_result(first)?.overlaps(regs) && !(0..second.operands.len()).any(is_carry_in))
                .then_some(Dispute::CarryOut)
        }
        _ => None,
    }
}

fn writes_bytes_of(writer: &Instr, operand: RegRange) -> bool {
    let read = operand.bytes();
    writer.definition_regs().map(RegRange::bytes).any(|written| written.start < read.end && read.start < written.end)
}

/// What a walk backwards from the reader has seen.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Seen {
    /// VALUs since the reader, or once there is a `written` source, since the nearest write of one.
    valus: u8,
    /// A bit for each source whose nearest write lies between the reader and the write of `exec`.
    written: u8,
    exec_changed: bool,
}

/// LLVM's form of `valu-partial-forwarding`. It goes by whole operands, and by the nearest write of each.
fn forwards_partially(reader: &Step, context: &Context) -> bool {
    let [between_writes, before_reader] = HazardRule::ValuPartialForwarding.row().window.limits();
    let sources: Vec<RegRange> = reader.operands.iter().copied().filter(|it| it.first.is_vector()).take(8).collect();
    let (graph, position) = (&context.graph, context.position(reader.id));
    let (mut open, mut entered) = (vec![(graph.index_at(position), position, Seen::default())], FxHashSet::default());
    'paths: while let Some((index, end, mut seen)) = open.pop() {
        let stretch = &graph.stretches[index];
        for instr in graph.order[stretch.positions.start..end].iter().rev().map(|&id| &context.program[id]) {
            let drains = stated_waits(instr).waits().any(|wait| wait == (DepctrField::VaVdst, 0));
            if drains || is_queued(instr) || instr.is_export() || !context.effort.spend(1) {
                continue 'paths;
            }
            seen.exec_changed |= seen.written != 0 && instr.is_salu() && instr.writes_exec();
            if !instr.is_valu() {
                continue;
            }
            let bit = |(at, &source): (usize, &RegRange)| u8::from(writes_bytes_of(instr, source)) << at;
            let fresh = sources.iter().enumerate().map(bit).sum::<u8>() & !seen.written;
            if fresh != 0 && seen.exec_changed {
                return true;
            }
            seen.valus = if fresh != 0 && seen.written == 0 { 0 } else { seen.valus + 1 };
            seen.written |= fresh;
            if seen.valus >= if seen.written == 0 { before_reader } else { between_writes } {
                continue 'paths;
            }
        }
        let Some(first) = stretch.first_way_in.filter(|first| context.effort.spend(stretch.last_way_in - first)) else {
            continue;
        };
        for from in first..=stretch.last_way_in {
            let before = &graph.stretches[from];
            if before.exits.iter().any(|exit| exit.for_wave && exit.to == index) && entered.insert((from, seen)) {
                open.push((from, before.positions.end, seen));
            }
        }
    }
    false
}
