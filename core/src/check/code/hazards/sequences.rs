//! The rules that ask for fixed instructions beside another one, whatever came before.

use crate::check::code::context::Context;
use crate::check::code::ledger::Ledger;
use crate::check::code::need::{Doubt, Field, Hold, Need, Subject};
use crate::ir::{Counter, Instr, InstrId, Op, Reg, RegRange};
use crate::rules::HazardRule;
use crate::rules::hazards::cdna_classes::{is_plain_vgpr, is_wide_shift};
use crate::rules::hazards::cure::{LOWERED_PRIORITY, RAISED_PRIORITY};
use crate::rules::hazards::{Kind, Sequence};

pub(super) fn check(context: &Context, ledger: &mut Ledger) {
    let code = || context.program.instrs().filter(|(_, it)| !matches!(it.op(), Op::S_DELAY_ALU | Op::P_DEBUG_INFO));
    for &rule in &context.hazards {
        let Kind::Sequence(sequence) = rule.row().kind else { continue };
        match sequence {
            Sequence::Deallocation => check_deallocation(rule, context, ledger),
            Sequence::EntryPriority => check_entry(rule, &code().collect::<Vec<_>>(), context, ledger),
            // `replay` serves scalar memory too.
            Sequence::Replay => {}
            Sequence::ShiftAmount => check_shifts(rule, context, ledger),
            Sequence::StatusRead => super::gfx1250::check_status_reads(rule, context, ledger),
            Sequence::ModeWrite => super::gfx1250::check_mode_writes(rule, context, ledger),
            Sequence::ExportPriority => {
                let code: Vec<_> = code().collect();
                for (at, &(export, _)) in code.iter().enumerate().filter(|(_, (_, instr))| instr.is_export()) {
                    let (stretch, following) = (context.graph.stretch_at(context.position(export)), &code[at + 1..]);
                    let runs_next =
                        |&(id, _): &(InstrId, _)| !stretch.ends_latch || context.position(id) < stretch.positions.end;
                    let following = &following[..following.partition_point(runs_next)];
                    check_export(
                        Need::of_one(rule, export, Hold::PRIORITY),
                        following,
                        stretch.ends_latch,
                        context,
                        ledger,
                    );
                }
            }
        }
    }
}

fn check_deallocation(rule: HazardRule, context: &Context, ledger: &mut Ledger) {
    for block in context.program.block_ids() {
        let mut nop = None;
        for (id, instr) in context.program.instrs_of(block) {
            if instr.message() == Some("dealloc_vgprs") {
                let need = Need::of_one(rule, id, Hold::wait_states(1));
                match nop {
                    Some(nop) => _ = ledger.credit(nop, need),
                    None => ledger.lack(need),
                }
            }
            // `force-waitdeps` puts its wait between the two.
            if instr.op() != Op::S_WAITCNT_DEPCTR {
                nop = (instr.op() == Op::S_NOP).then_some(id);
            }
        }
    }
}

fn check_shifts(rule: HazardRule, context: &Context, ledger: &mut Ledger) {
    const GRANULE: u16 = 8;
    let instrs = || context.program.instrs();
    let mut is_used = vec![false; Reg::COUNT + 1];
    instrs().flat_map(|(_, it)| it.reads().chain(it.writes())).for_each(|reg| is_used[reg.index()] = true);
    let may_be_last = |amount: &RegRange| {
        is_plain_vgpr(amount.first) && amount.first.0 % GRANULE == GRANULE - 1 && !is_used[amount.first.index() + 1]
    };
    for (id, shift) in instrs().filter(|(_, instr)| is_wide_shift(instr)) {
        if let Some(amount) = shift.operand_reg(0).filter(may_be_last) {
            let need = Need::of_one(rule, id, Hold::SEPARATOR);
            ledger.lack(Need { subject: Subject::Registers(amount), doubt: Some(Doubt::LastVgpr), ..need });
        }
    }
}

fn check_entry(rule: HazardRule, code: &[(InstrId, &Instr)], context: &Context, ledger: &mut Ledger) {
    let Some(&(first, _)) = code.first().filter(|_| !context.starts_midway) else { return };
    let need = Need::of_one(rule, first, Hold::PRIORITY);
    match code.iter().take_while(|(_, instr)| !instr.is_export()).find(|(_, instr)| raises_priority(instr)) {
        Some(&(raise, _)) => _ = ledger.credit(raise, Need { source: raise, trigger: raise, ..need }),
        None => ledger.lack(need),
    }
}

fn raises_priority(instr: &Instr) -> bool {
    instr.op() == Op::S_SETPRIO && instr.immediate() >= RAISED_PRIORITY
}

/// Looks for the parts of the sequence, in order, among the waits and `s_nop`s that follow the last export of a run.
fn check_export(need: Need, following: &[(InstrId, &Instr)], in_latch: bool, context: &Context, ledger: &mut Ledger) {
    let is_part =
        |instr: &Instr| matches!(instr.op(), Op::S_SETPRIO | Op::S_NOP | Op::S_WAITCNT_EXPCNT | Op::S_WAITCNT);
    let (run, rest) = following.split_at(following.iter().take_while(|(_, instr)| is_part(instr)).count());
    if following.first().is_some_and(|(_, next)| next.is_export()) {
        return;
    }
    let holds =
        |instr: &Instr, field| Hold::written_in(instr, context.generation).iter().any(|hold| hold.field == field);
    let lowers = |instr: &Instr| instr.op() == Op::S_SETPRIO && instr.immediate() == LOWERED_PRIORITY;
    let drains = |instr: &Instr| holds(instr, Field::Counter(Counter::Exp));
    let idles = |instr: &Instr| holds(instr, Field::WaitStates);
    let short: [&dyn Fn(&Instr) -> bool; 3] = [&lowers, &idles, &idles];
    let long: [&dyn Fn(&Instr) -> bool; 5] = [&lowers, &drains, &idles, &idles, &raises_priority];
    let find = |wanted: &[&dyn Fn(&Instr) -> bool]| {
        let mut run = run.iter();
        wanted.iter().map(|fits| run.find(|(_, instr)| fits(instr)).copied()).collect::<Option<Vec<_>>>()
    };
    let ends = rest.first().map_or(!in_latch, |(_, next)| next.ends_program());
    match find(&long).or_else(|| find(&short).filter(|_| ends)) {
        Some(parts) => {
            for (id, instr) in parts {
                let hold = Hold::written_in(instr, context.generation).first().copied().unwrap_or(Hold::PRIORITY);
                ledger.credit(id, Need { hold, ..need.clone() });
            }
        }
        None => ledger.lack(need),
    }
}
