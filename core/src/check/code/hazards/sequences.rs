//! The rules that ask for fixed instructions beside another one, whatever came before.

use crate::check::code::context::Context;
use crate::check::code::ledger::Ledger;
use crate::check::code::need::{Field, Hold, Need};
use crate::ir::{Instr, InstrId};
use crate::rules::HazardRule;
use crate::target::{Generation, HardwareStage};

pub(in crate::check::code) const RAISED_PRIORITY: i64 = 2;

pub(super) fn check(context: &Context, ledger: &mut Ledger) {
    let code = context.program.instrs().filter(|(_, instr)| !matches!(instr.name(), "s_delay_alu" | "p_debug_info"));
    let code: Vec<(InstrId, &Instr)> = code.collect();
    if context.generation >= Generation::Gfx11 {
        check_deallocation(context, ledger);
    }
    let exports = matches!(context.target.stage.hardware, HardwareStage::Pixel | HardwareStage::NextGenGeometry);
    if context.generation == Generation::Gfx11_5 && exports {
        check_entry(&code, context, ledger);
        for (at, &(export, _)) in code.iter().enumerate().filter(|(_, (_, instr))| instr.is_export()) {
            check_export(export, &code[at + 1..], context, ledger);
        }
    }
}

fn check_deallocation(context: &Context, ledger: &mut Ledger) {
    for block in context.program.block_ids() {
        let mut nop = None;
        for (id, instr) in context.program.instrs_of(block) {
            if instr.message() == Some("dealloc_vgprs") {
                let need = Need::of_one(HazardRule::DeallocVgprsNop, id, Hold::wait_states(1));
                match nop {
                    Some(nop) => _ = ledger.credit(nop, need),
                    None => ledger.lack(need),
                }
            }
            // `force-waitdeps` puts its wait between the two.
            if instr.name() != "s_waitcnt_depctr" {
                nop = (instr.name() == "s_nop").then_some(id);
            }
        }
    }
}

fn check_entry(code: &[(InstrId, &Instr)], context: &Context, ledger: &mut Ledger) {
    let Some(&(first, _)) = code.first().filter(|_| !context.starts_midway) else { return };
    let need = Need::of_one(HazardRule::ExportPriorityEntry, first, Hold::PRIORITY);
    match code.iter().take_while(|(_, instr)| !instr.is_export()).find(|(_, instr)| raises_priority(instr)) {
        Some(&(raise, _)) => _ = ledger.credit(raise, Need { source: raise, trigger: raise, ..need }),
        None => ledger.lack(need),
    }
}

fn raises_priority(instr: &Instr) -> bool {
    instr.name() == "s_setprio" && instr.immediate() >= RAISED_PRIORITY
}

fn check_export(export: InstrId, following: &[(InstrId, &Instr)], context: &Context, ledger: &mut Ledger) {
    let is_part = |instr: &Instr| matches!(instr.name(), "s_setprio" | "s_nop" | "s_waitcnt_expcnt" | "s_waitcnt");
    let (run, rest) = following.split_at(following.iter().take_while(|(_, instr)| is_part(instr)).count());
    if following.first().is_some_and(|(_, next)| next.is_export()) {
        return;
    }
    let holds =
        |instr: &Instr, field| Hold::written_in(instr, context.generation).iter().any(|hold| hold.field == field);
    let lowers = |instr: &Instr| instr.name() == "s_setprio" && instr.immediate() == 0;
    let drains = |instr: &Instr| holds(instr, Field::Counter(crate::ir::Counter::Exp));
    let idles = |instr: &Instr| holds(instr, Field::WaitStates);
    let short: [&dyn Fn(&Instr) -> bool; 3] = [&lowers, &idles, &idles];
    let long: [&dyn Fn(&Instr) -> bool; 5] = [&lowers, &drains, &idles, &idles, &raises_priority];
    let find = |wanted: &[&dyn Fn(&Instr) -> bool]| {
        let mut run = run.iter();
        wanted.iter().map(|fits| run.find(|(_, instr)| fits(instr)).copied()).collect::<Option<Vec<_>>>()
    };
    let ends = rest.first().is_none_or(|(_, next)| next.ends_program());
    let need = Need::of_one(HazardRule::ExportPriority, export, Hold::PRIORITY);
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
